//! Runs the server as a process, and talks to it.

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Child, Command, ExitStatus},
    sync::{Arc, Mutex},
    time::Duration,
};

use serde_json::{Value, json};
use sqlx::{AnyConnection, AssertSqlSafe, Connection};
use tempfile::TempDir;
use tokio::time;

use crate::{json_client::JsonClient, postgres};

pub(crate) const GAME: &str = "five-point-five";
pub(crate) const METRICS: (&str, &str) = ("SEEDCADE_METRICS_BIND", "127.0.0.1:0");
pub(crate) const MEMBERS_ONLY: (&str, &str) = ("SEEDCADE_MEMBERS_ONLY", "on");
pub(crate) const ADMIN_TOKEN: &str = "an-admin-token-for-tests";
const TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seedcade-server"));
    command.env_clear();
    command
}

/// Runs a test once on each database, with metrics and the admin routes turned on.
pub(crate) async fn on_both_databases(test: impl AsyncFn(TestServer)) {
    for url in [String::new(), postgres::fresh().await.url] {
        test(TestServer::with_admin(&[("DATABASE_URL", &url), METRICS]).await).await;
    }
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

/// The id of a player, a season or an event.
pub(crate) fn id(thing: &Value) -> &str {
    thing["id"].as_str().unwrap()
}

/// Starts a server that must fail, and returns its one line of error.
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

/// The log is kept in memory, so that a server with a full disk still has one.
type CapturedLog = Arc<Mutex<String>>;

pub(crate) struct TestServer {
    process: Child,
    log: CapturedLog,
    /// The signals to ignore, separated by commas. Unless XFSZ is ignored, [`TestServer::fill_disk`] kills
    /// the server.
    pub(crate) ignored_signals: &'static str,
    pub(crate) address: String,
    pub(crate) folder: TempDir,
    environment: Vec<(String, String)>,
    /// New players show this.
    pub(crate) invite: Option<String>,
}

pub(crate) struct HttpAnswer {
    pub(crate) status: u16,
    pub(crate) headers: ureq::http::HeaderMap,
    pub(crate) bytes: Vec<u8>,
    pub(crate) json: Value,
}

impl HttpAnswer {
    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    /// The status and the code of an error.
    pub(crate) fn refusal(&self) -> (u16, &str) {
        (self.status, self.json["code"].as_str().unwrap_or_default())
    }
}

impl TestServer {
    pub(crate) async fn start(environment: &[(&str, &str)]) -> Self {
        Self::start_in(TempDir::new().unwrap(), environment).await
    }

    pub(crate) async fn with_admin(environment: &[(&str, &str)]) -> Self {
        Self::start(&[environment, &[("SEEDCADE_ADMIN_TOKEN", ADMIN_TOKEN)]].concat()).await
    }

    /// Starts a members-only server, on which [`TestServer::player`] still makes players.
    pub(crate) async fn club(environment: &[(&str, &str)]) -> Self {
        let mut server = Self::with_admin(&[environment, &[MEMBERS_ONLY]].concat()).await;
        server.invite =
            Some(text(&server.admin("POST", "invites", &json!({"uses": 100})).json["invite"]).into());
        server
    }

    /// Changes a setting for the next start.
    pub(crate) fn set(&mut self, name: &str, value: &str) {
        self.environment.retain(|(other, _)| other != name);
        self.environment.push((name.into(), value.into()));
    }

    pub(crate) async fn start_in(folder: TempDir, environment: &[(&str, &str)]) -> Self {
        let environment: Vec<_> =
            environment.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let ignored_signals = "XFSZ";
        let (process, log) = Self::spawn(&folder, &environment, ignored_signals);
        let mut server =
            Self { process, log, ignored_signals, address: String::new(), folder, environment, invite: None };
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

    /// Makes every write to a file fail, by limiting the size of the server's files to zero.
    pub(crate) fn fill_disk(&self) {
        self.limit_file_size("0");
    }

    pub(crate) fn free_disk(&self) {
        self.limit_file_size("unlimited");
    }

    fn limit_file_size(&self, bytes: &str) {
        let limit = format!("--fsize={bytes}:");
        let limited =
            Command::new("prlimit").args([&limit, "--pid", &self.process.id().to_string()]).status();
        assert!(limited.unwrap().success());
    }

    /// Starts this stopped server again, expects it to fail, and returns its error.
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

    fn spawn(
        folder: &TempDir,
        environment: &[(String, String)],
        ignored_signals: &str,
    ) -> (Child, CapturedLog) {
        let ((output, input), log) = (std::io::pipe().unwrap(), CapturedLog::default());
        let mut command = Command::new("env");
        command
            // This resets the signals first, since the tests may themselves be running under `nohup`.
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

    /// Reads one metric. The server must have been started with [`METRICS`].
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
        time::timeout(TIMEOUT, held)
            .await
            .unwrap_or_else(|_| panic!("no {what:?}; the log has: {}", self.log()));
    }

    pub(crate) async fn wait_for_log(&self, words: &str) {
        self.until(words, |server| server.log().contains(words)).await;
    }

    pub(crate) fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub(crate) fn request(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> HttpAnswer {
        // A key in a page's address leads to a cookie, which this client would not keep.
        let redirects = if path.contains("key=") { 0 } else { 10 };
        let request =
            ureq::http::Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let config = ureq::config::Config::builder()
            .http_status_as_error(false)
            .max_redirects(redirects)
            .timeout_global(Some(TIMEOUT));
        let (parts, body) = config.build().new_agent().run(request.body(body).unwrap()).unwrap().into_parts();
        let mut bytes = Vec::new();
        body.into_reader().read_to_end(&mut bytes).unwrap();
        let json = serde_json::from_slice(&bytes).unwrap_or_default();
        HttpAnswer { status: parts.status.as_u16(), headers: parts.headers, bytes, json }
    }

    pub(crate) fn get(&self, path: &str) -> HttpAnswer {
        self.request("GET", path, &[], "")
    }

    pub(crate) fn write(&self, method: &str, path: &str, token: &str, body: &Value) -> HttpAnswer {
        self.request(method, path, &[("authorization", &format!("Bearer {token}"))], &body.to_string())
    }

    pub(crate) fn get_as(&self, secret: &str, path: &str) -> HttpAnswer {
        self.write("GET", path, secret, &Value::Null)
    }

    /// Checks that neither the log nor a file in the data folder holds this secret.
    pub(crate) fn assert_not_kept(&self, secret: &str) {
        assert!(!self.log().contains(secret));
        for file in fs::read_dir(self.folder.path()).unwrap().flatten().filter(|file| file.path().is_file()) {
            assert!(!String::from_utf8_lossy(&fs::read(file.path()).unwrap()).contains(secret));
        }
    }

    pub(crate) fn player(&self, new: &Value) -> Value {
        let mut new = new.clone();
        self.invite.iter().for_each(|invite| new["invite"] = invite.as_str().into());
        self.request("POST", "/api/v1/players", &[], &new.to_string()).json
    }

    pub(crate) fn players<const N: usize>(&self) -> [Value; N] {
        [(); N].map(|()| self.player(&json!({})))
    }

    /// Calls an admin route. The server must come from [`on_both_databases`] or [`TestServer::with_admin`].
    pub(crate) fn admin(&self, method: &str, path: &str, body: &Value) -> HttpAnswer {
        self.write(method, &format!("/api/v1/admin/{path}"), ADMIN_TOKEN, body)
    }

    /// Calls an admin route that answers with no content.
    pub(crate) fn as_admin(&self, method: &str, path: &str) {
        assert_eq!(self.admin(method, path, &Value::Null).status, 204);
    }

    pub(crate) fn token(&self) -> String {
        self.player(&json!({}))["token"].as_str().unwrap().into()
    }

    pub(crate) fn room(&self, mut config: Value) -> String {
        config.as_object_mut().unwrap().entry("game").or_insert(GAME.into());
        self.write("POST", "/api/v1/rooms", &self.token(), &config).json["code"].as_str().unwrap().into()
    }

    pub(crate) async fn socket(&self, query: &str) -> JsonClient {
        JsonClient::connect(&self.address, query).await
    }

    pub(crate) async fn hello(&self, token: &str) -> JsonClient {
        self.socket("?format=json").await.hello(token).await
    }

    pub(crate) async fn seated(&self, room: &str) -> JsonClient {
        self.seated_as(room, &self.token()).await
    }

    pub(crate) async fn seated_as(&self, room: &str, token: &str) -> JsonClient {
        self.hello(token).await.join(room).await
    }

    /// Starts a match between two new players. Returns the room's code and their clients.
    pub(crate) async fn duel(&self) -> (String, [JsonClient; 2]) {
        self.duel_of([&self.token(), &self.token()]).await
    }

    pub(crate) async fn duel_of(&self, tokens: [&str; 2]) -> (String, [JsonClient; 2]) {
        let clients = self.play(json!({}), &tokens.map(|token| json!({"token": token}))).await;
        (clients[0].room.clone(), clients)
    }

    /// Starts a match between these players in a new room, and returns their clients.
    pub(crate) async fn play<const N: usize>(&self, config: Value, players: &[Value; N]) -> [JsonClient; N] {
        let (room, mut clients) = (self.room(config), Vec::new());
        for player in players {
            let mut client = self.seated_as(&room, player["token"].as_str().unwrap()).await;
            client.send(json!("ready")).await;
            clients.push(client);
        }
        clients[N - 1].next("view").await;
        clients.try_into().ok().unwrap()
    }

    /// Plays a match that `loser` leaves, and returns its id once it is stored.
    pub(crate) async fn win(&self, winner: &Value, loser: &Value) -> Value {
        let [mut winner, mut loser] = self.play(json!({}), &[winner.clone(), loser.clone()]).await;
        loser.send(json!("leave")).await;
        winner.next("saved").await["match"].clone()
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
