//! A server process, and a JSON program to talk to it.

use std::{
    fs::{self, File},
    io::Read,
    process::{Child, Command},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{net::TcpStream, time};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, tungstenite::Message};

pub(crate) const GAME: &str = "five-point-five";
pub(crate) const METRICS: (&str, &str) = ("SEEDCADE_METRICS_BIND", "127.0.0.1:0");
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seedcade-server"));
    command.env_clear();
    command
}

pub(crate) struct Server {
    process: Child,
    pub(crate) address: String,
    pub(crate) folder: TempDir,
    environment: Vec<(String, String)>,
}

pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) headers: ureq::http::HeaderMap,
    pub(crate) bytes: Vec<u8>,
    pub(crate) json: Value,
}

impl Server {
    pub(crate) async fn start(environment: &[(&str, &str)]) -> Self {
        Self::start_in(TempDir::new().unwrap(), environment).await
    }

    pub(crate) async fn start_in(folder: TempDir, environment: &[(&str, &str)]) -> Self {
        let environment: Vec<_> =
            environment.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let process = Self::spawn(&folder, &environment);
        let mut server = Self { process, address: String::new(), folder, environment };
        server.wait_until_up().await;
        server
    }

    /// Sends SIGTERM, after which a server has five seconds to exit cleanly.
    pub(crate) async fn terminate(&mut self) {
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {}", self.process.id())])
                .status()
                .unwrap()
                .success()
        );
        let exited = async {
            while self.process.try_wait().unwrap().is_none() {
                time::sleep(Duration::from_millis(20)).await;
            }
        };
        time::timeout(Duration::from_secs(5), exited).await.expect("an exit within five seconds");
        assert!(self.process.wait().unwrap().success(), "{}", self.log());
    }

    /// Kills the server if it is still running, and starts it again.
    pub(crate) async fn restart(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        self.process = Self::spawn(&self.folder, &self.environment);
        self.wait_until_up().await;
    }

    fn spawn(folder: &TempDir, environment: &[(String, String)]) -> Child {
        let log = File::create(folder.path().join("log")).unwrap();
        let mut command = command();
        command
            .args(["--bind", "127.0.0.1:0", "--data-dir"])
            .arg(folder.path())
            .envs(environment.iter().cloned());
        command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap()
    }

    async fn wait_until_up(&mut self) {
        self.wait_for_log("Seedcade is at").await;
        self.address = self.logged_after("listening on ");
    }

    fn logged_after(&self, words: &str) -> String {
        self.log().split_once(words).unwrap().1.split(['\n', '"']).next().unwrap().into()
    }

    /// Needs `SEEDCADE_METRICS_BIND`.
    pub(crate) fn metric(&self, name: &str) -> f64 {
        let all = ureq::get(self.logged_after("metrics are at "))
            .call()
            .unwrap()
            .body_mut()
            .read_to_string()
            .unwrap();
        let line = all.lines().find_map(|line| line.strip_prefix(&format!("seedcade_{name} ")));
        line.unwrap_or_else(|| panic!("no {name} in {all}")).parse().unwrap()
    }

    pub(crate) fn memory_mib(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1).unwrap().parse::<u64>().unwrap()
            >> 10
    }

    pub(crate) async fn until(&self, what: &str, holds: impl Fn(&Self) -> bool) {
        let held = async {
            while !holds(self) {
                time::sleep(Duration::from_millis(20)).await;
            }
        };
        time::timeout(PATIENCE, held)
            .await
            .unwrap_or_else(|_| panic!("no {what:?}; the log has: {}", self.log()));
    }

    pub(crate) async fn wait_for_log(&self, words: &str) {
        self.until(words, |server| server.log().contains(words)).await;
    }

    pub(crate) fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join("log")).unwrap()).into()
    }

    pub(crate) fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let request =
            ureq::http::Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let config =
            ureq::config::Config::builder().http_status_as_error(false).timeout_global(Some(PATIENCE));
        let (parts, body) = config.build().new_agent().run(request.body(body).unwrap()).unwrap().into_parts();
        let mut bytes = Vec::new();
        body.into_reader().read_to_end(&mut bytes).unwrap();
        let json = serde_json::from_slice(&bytes).unwrap_or_default();
        Answer { status: parts.status.as_u16(), headers: parts.headers, bytes, json }
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.request("GET", path, &[], "")
    }

    pub(crate) fn write(&self, method: &str, path: &str, token: &str, body: &Value) -> Answer {
        self.request(method, path, &[("authorization", &format!("Bearer {token}"))], &body.to_string())
    }

    /// Neither the log nor the database holds this.
    pub(crate) fn assert_not_kept(&self, secret: &str) {
        for file in fs::read_dir(self.folder.path()).unwrap().flatten().filter(|file| file.path().is_file()) {
            assert!(!String::from_utf8_lossy(&fs::read(file.path()).unwrap()).contains(secret));
        }
    }

    pub(crate) fn player(&self, new: &Value) -> Value {
        self.request("POST", "/api/v1/players", &[], &new.to_string()).json
    }

    pub(crate) fn token(&self) -> String {
        self.player(&json!({}))["token"].as_str().unwrap().into()
    }

    pub(crate) fn room(&self, mut config: Value) -> String {
        config.as_object_mut().unwrap().entry("game").or_insert(GAME.into());
        self.write("POST", "/api/v1/rooms", &self.token(), &config).json["code"].as_str().unwrap().into()
    }

    pub(crate) async fn socket(&self, query: &str) -> Program {
        let (socket, _) =
            tokio_tungstenite::connect_async(format!("ws://{}/ws{query}", self.address)).await.unwrap();
        Program { socket, token: String::new(), id: Value::Null }
    }

    pub(crate) async fn hello(&self, token: &str) -> Program {
        let mut program = self.socket("?format=json").await;
        let id = program.ask(json!({"hello": {"token": token}}), "welcome").await["player"]["id"].clone();
        Program { token: token.into(), id, ..program }
    }

    pub(crate) async fn seated(&self, room: &str) -> Program {
        self.seated_as(room, &self.token()).await
    }

    pub(crate) async fn seated_as(&self, room: &str, token: &str) -> Program {
        let mut program = self.hello(token).await;
        program.ask(json!({"join": {"room": room}}), "lobby").await;
        program
    }

    /// A room's code, and two programs whose match in it has just started.
    pub(crate) async fn duel(&self) -> (String, [Program; 2]) {
        self.duel_of([&self.token(), &self.token()]).await
    }

    pub(crate) async fn duel_of(&self, tokens: [&str; 2]) -> (String, [Program; 2]) {
        let room = self.room(json!({}));
        let (mut first, mut second) =
            (self.seated_as(&room, tokens[0]).await, self.seated_as(&room, tokens[1]).await);
        first.say(json!("ready")).await;
        second.ask(json!("ready"), "view").await;
        (room, [first, second])
    }

    /// The id of a stored match that `loser` walked out of.
    pub(crate) async fn win(&self, winner: &Value, loser: &Value) -> Value {
        let (_, [mut winner, mut loser]) =
            self.duel_of([winner, loser].map(|one| one["token"].as_str().unwrap())).await;
        loser.say(json!("leave")).await;
        winner.next("saved").await["match"].clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub(crate) struct Program {
    pub(crate) socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub(crate) token: String,
    pub(crate) id: Value,
}

impl Program {
    pub(crate) async fn say(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
    }

    pub(crate) async fn ask(&mut self, message: Value, kind: &str) -> Value {
        self.say(message).await;
        self.next(kind).await
    }

    pub(crate) async fn next(&mut self, kind: &str) -> Value {
        self.until(kind, |_| true).await
    }

    /// The next message of this kind that is `wanted`. An error that was not asked for fails the test.
    pub(crate) async fn until(&mut self, kind: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let found = async {
            loop {
                let message: Value =
                    serde_json::from_slice(&self.frame().await.expect("an open socket")).unwrap();
                match message.get(kind) {
                    Some(found) if wanted(found) => return found.clone(),
                    _ => assert!(message.get("error").is_none(), "waiting for {kind}, got {message}"),
                }
            }
        };
        time::timeout(PATIENCE, found).await.unwrap_or_else(|_| panic!("no {kind} came"))
    }

    /// The next data frame, or none once the socket has closed.
    pub(crate) async fn frame(&mut self) -> Option<Vec<u8>> {
        loop {
            match time::timeout(PATIENCE, self.socket.next()).await.unwrap()?.ok()? {
                message @ (Message::Text(_) | Message::Binary(_)) => return Some(message.into_data().into()),
                Message::Close(_) => return None,
                _ => {}
            }
        }
    }
}
