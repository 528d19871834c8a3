//! The server inside another program, through the library's public API.

use std::path::Path;

use seedcade_server::{Config, ServerError};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::oneshot,
    task::{self, JoinHandle},
};

use crate::{harness::GAME, json_client::JsonClient};

struct EmbeddedServer {
    address: String,
    shutdown: oneshot::Sender<()>,
    task: JoinHandle<Result<(), ServerError>>,
}

impl EmbeddedServer {
    async fn start(folder: &Path) -> Self {
        let config = Config::from_flags(["--data-dir", folder.to_str().unwrap()]).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (shutdown, signal) = oneshot::channel();
        Self { address, shutdown, task: tokio::spawn(seedcade_server::run(config, listener, signal)) }
    }

    async fn stop(self) -> Result<(), ServerError> {
        self.shutdown.send(()).ok();
        self.task.await.unwrap()
    }

    async fn new_token(&self) -> String {
        let request = ureq::post(format!("http://{}/api/v1/players", self.address));
        // The server runs on this thread, so the request must block another.
        let answer = task::spawn_blocking(|| request.send_empty().unwrap().body_mut().read_to_vec().unwrap());
        serde_json::from_slice::<Value>(&answer.await.unwrap()).unwrap()["token"].as_str().unwrap().into()
    }

    async fn hello(&self, token: &str) -> JsonClient {
        JsonClient::connect(&self.address, "?format=json").await.hello(token).await
    }
}

#[tokio::test]
async fn run_stops_on_shutdown_and_the_next_run_resumes_its_rooms() {
    let folder = TempDir::new().unwrap();
    let first = EmbeddedServer::start(folder.path()).await;
    let mut player = first.hello(&first.new_token().await).await;
    let room = player.ask(json!({"quick": {"game": GAME}}), "lobby").await["room"].clone();

    let address = first.address.clone();
    first.stop().await.unwrap();
    assert_eq!(player.next("error").await["code"], "restarting");
    assert!(TcpStream::connect(address).await.is_err());

    let second = EmbeddedServer::start(folder.path()).await;
    second.hello(&player.token).await.join(room.as_str().unwrap()).await;
    second.stop().await.unwrap();
}

#[tokio::test]
async fn run_fails_while_another_server_has_the_data_folder() {
    let folder = TempDir::new().unwrap();
    let first = EmbeddedServer::start(folder.path()).await;
    first.new_token().await;
    let error = EmbeddedServer::start(folder.path()).await.stop().await.unwrap_err();
    assert!(error.to_string().contains("another server is using the data folder"), "{error}");
    first.stop().await.unwrap();
}

#[tokio::test]
async fn rooms_do_not_play_on_after_run_is_dropped() {
    let folder = TempDir::new().unwrap();
    let server = EmbeddedServer::start(folder.path()).await;
    let mut player = server.hello(&server.new_token().await).await;
    player.ask(json!({"quick": {"game": GAME}}), "lobby").await;
    server.task.abort();
    assert_eq!(player.next("error").await["code"], "restarting");
}
