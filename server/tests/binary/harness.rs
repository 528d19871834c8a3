//! A server process, and a JSON program to talk to it.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Child, Command, ExitStatus},
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;
use tokio::{net::TcpStream, time};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, tungstenite::Message};

use crate::postgres;

pub(crate) const GAME: &str = "five-point-five";
pub(crate) const METRICS: (&str, &str) = ("SEEDCADE_METRICS_BIND", "127.0.0.1:0");
const ADMIN_TOKEN: &str = "an-admin-token-for-tests";
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seedcade-server"));
    command.env_clear();
    command
}

/// Runs a test on each database, with metrics and the admin routes on.
pub(crate) async fn on_both(test: impl AsyncFn(Server)) {
    for url in [String::new(), postgres::fresh().await.url] {
        test(Server::start(&[("DATABASE_URL", &url), ("SEEDCADE_ADMIN_TOKEN", ADMIN_TOKEN), METRICS]).await)
            .await;
    }
}

/// The one line with which a start fails.
pub(crate) fn refusal_to_start(folder: &Path, environment: &[(String, String)]) -> String {
    let mut command = Command::new("timeout");
    command
        .args(["20", env!("CARGO_BIN_EXE_seedcade-server"), "--bind", "127.0.0.1:0", "--data-dir"])
        .arg(folder);
    let output = command.env_clear().envs(environment.iter().cloned()).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), said.lines().count()), (Some(1), 1), "{said}");
    said
}

/// Not a file, so that a server with a full disk still has a log.
type Log = Arc<Mutex<String>>;

pub(crate) struct Server {
    process: Child,
    log: Log,
    /// With commas between. Without XFSZ, a full disk as [`Server::set_disk_full`] makes it would kill the server.
    pub(crate) ignored_signals: &'static str,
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
        let ignored_signals = "XFSZ";
        let (process, log) = Self::spawn(&folder, &environment, ignored_signals);
        let mut server = Self { process, log, ignored_signals, address: String::new(), folder, environment };
        server.wait_until_up().await;
        server
    }

    pub(crate) fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub(crate) async fn terminate(&mut self) {
        assert!(self.stop("TERM").await.success(), "{}", self.log());
    }

    /// Sends a signal, after which a server has five seconds to exit.
    pub(crate) async fn stop(&mut self, signal: &str) -> ExitStatus {
        self.signal(signal);
        let exited = async {
            while self.process.try_wait().unwrap().is_none() {
                time::sleep(Duration::from_millis(20)).await;
            }
        };
        time::timeout(Duration::from_secs(5), exited).await.expect("an exit within five seconds");
        self.process.wait().unwrap()
    }

    /// With a limit of no bytes on the size of its files, every write to one fails.
    pub(crate) fn set_disk_full(&self, is_full: bool) {
        let limit = format!("--fsize={}:", if is_full { "0" } else { "unlimited" });
        let limited =
            Command::new("prlimit").args([&limit, "--pid", &self.process.id().to_string()]).status();
        assert!(limited.unwrap().success());
    }

    /// What a stopped server says when it cannot start again.
    pub(crate) fn refusal_to_start(&self) -> String {
        refusal_to_start(self.folder.path(), &self.environment)
    }

    fn postgres_url(&self) -> Option<&String> {
        self.environment
            .iter()
            .find(|(name, url)| name == "DATABASE_URL" && !url.is_empty())
            .map(|(_, url)| url)
    }

    pub(crate) fn is_on_postgres(&self) -> bool {
        self.postgres_url().is_some()
    }

    pub(crate) async fn database(&self) -> AnyConnection {
        sqlx::any::install_default_drivers();
        let file = format!("sqlite:{}/seedcade.sqlite", self.folder.path().display());
        AnyConnection::connect(self.postgres_url().unwrap_or(&file)).await.unwrap()
    }

    pub(crate) async fn sql(&self, statements: &str) {
        let mut database = self.database().await;
        sqlx::raw_sql(AssertSqlSafe(statements)).execute(&mut database).await.unwrap();
        database.close().await.unwrap();
    }

    /// Kills the server if it is still running, and starts it again.
    pub(crate) async fn restart(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
        (self.process, self.log) = Self::spawn(&self.folder, &self.environment, self.ignored_signals);
        self.wait_until_up().await;
    }

    fn spawn(folder: &TempDir, environment: &[(String, String)], ignored_signals: &str) -> (Child, Log) {
        let ((output, input), log) = (std::io::pipe().unwrap(), Log::default());
        let mut command = Command::new("env");
        command
            // The tests may themselves be running under `nohup`.
            .args(["--default-signal", &format!("--ignore-signal={ignored_signals}")])
            .args([env!("CARGO_BIN_EXE_seedcade-server"), "--bind", "127.0.0.1:0", "--data-dir"])
            .arg(folder.path())
            .env_clear()
            .envs(environment.iter().cloned());
        let (lines, kept) = (BufReader::new(output).lines().map_while(Result::ok), log.clone());
        std::thread::spawn(move || lines.for_each(|line| *kept.lock().unwrap() += &format!("{line}\n")));
        (command.stdout(input.try_clone().unwrap()).stderr(input).spawn().unwrap(), log)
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
        self.log.lock().unwrap().clone()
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
        assert!(!self.log().contains(secret));
        for file in fs::read_dir(self.folder.path()).unwrap().flatten().filter(|file| file.path().is_file()) {
            assert!(!String::from_utf8_lossy(&fs::read(file.path()).unwrap()).contains(secret));
        }
    }

    pub(crate) fn player(&self, new: &Value) -> Value {
        self.request("POST", "/api/v1/players", &[], &new.to_string()).json
    }

    pub(crate) fn players<const N: usize>(&self) -> [Value; N] {
        [(); N].map(|()| self.player(&json!({})))
    }

    /// For a server of [`on_both`].
    pub(crate) fn as_admin(&self, method: &str, path: &str) {
        assert_eq!(
            self.write(method, &format!("/api/v1/admin/{path}"), ADMIN_TOKEN, &Value::Null).status,
            204
        );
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
        Program::over(socket)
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
        Program { room: room.into(), ..program }
    }

    /// A room's code, and two programs whose match in it has just started.
    pub(crate) async fn duel(&self) -> (String, [Program; 2]) {
        self.duel_of([&self.token(), &self.token()]).await
    }

    pub(crate) async fn duel_of(&self, tokens: [&str; 2]) -> (String, [Program; 2]) {
        let programs = self.play(json!({}), &tokens.map(|token| json!({"token": token}))).await;
        (programs[0].room.clone(), programs)
    }

    /// Programs whose match in a new room has just started.
    pub(crate) async fn play<const N: usize>(&self, config: Value, players: &[Value; N]) -> [Program; N] {
        let (room, mut programs) = (self.room(config), Vec::new());
        for player in players {
            let mut program = self.seated_as(&room, player["token"].as_str().unwrap()).await;
            program.say(json!("ready")).await;
            programs.push(program);
        }
        programs[N - 1].next("view").await;
        programs.try_into().ok().unwrap()
    }

    /// The id of a stored match that `loser` walked out of.
    pub(crate) async fn win(&self, winner: &Value, loser: &Value) -> Value {
        let [mut winner, mut loser] = self.play(json!({}), &[winner.clone(), loser.clone()]).await;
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
    pub(crate) room: String,
}

impl Program {
    pub(crate) fn over(socket: WebSocketStream<MaybeTlsStream<TcpStream>>) -> Self {
        Self { socket, token: String::new(), id: Value::Null, room: String::new() }
    }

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
