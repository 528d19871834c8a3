//! A server inside the test's own process.

use std::path::Path;

use seedcade_server::{Config, ServerError};
use serde_json::Value;
use tokio::{
    net::TcpListener,
    sync::oneshot,
    task::{self, JoinHandle},
};

use crate::json_client::JsonClient;

pub(crate) struct EmbeddedServer {
    pub(crate) address: String,
    shutdown: oneshot::Sender<()>,
    pub(crate) task: JoinHandle<Result<(), ServerError>>,
}

impl EmbeddedServer {
    pub(crate) async fn start(folder: &Path) -> Self {
        let config = Config::from_flags(["--data-dir", folder.to_str().unwrap()]).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (shutdown, signal) = oneshot::channel();
        Self { address, shutdown, task: tokio::spawn(seedcade_server::run(config, listener, signal)) }
    }

    pub(crate) async fn stop(self) -> Result<(), ServerError> {
        self.shutdown.send(()).ok();
        self.task.await.unwrap()
    }

    pub(crate) async fn ask(&self, method: &str, path: &str) -> String {
        let request =
            ureq::http::Request::builder().method(method).uri(format!("http://{}/{path}", self.address));
        // The server runs on this thread, so the request must block another.
        let ask = || ureq::run(request.body("").unwrap()).unwrap().body_mut().read_to_string().unwrap();
        task::spawn_blocking(ask).await.unwrap()
    }

    pub(crate) async fn json(&self, method: &str, path: &str) -> Value {
        serde_json::from_str(&self.ask(method, path).await).unwrap()
    }

    pub(crate) async fn new_token(&self) -> String {
        self.json("POST", "api/v1/players").await["token"].as_str().unwrap().into()
    }

    pub(crate) async fn hello(&self, token: &str) -> JsonClient {
        JsonClient::connect(&self.address, "?format=json").await.hello(token).await
    }
}
