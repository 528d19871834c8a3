//! A whole server on the test's own thread, with a clock that moves only when the test says so.

use std::{future::pending, path::Path, sync::mpsc, thread, time::Duration};

use seedcade_shared::{Refusal, room::RoomConfig};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::{net::TcpListener, task, time};

use super::json_client::JsonClient;
use crate::{
    app::{AppState, DatabaseStatus},
    config::Config,
    limits::ClientLimiter,
    ranking::PlayerKind,
    rooms::RoomThreads,
    server::Server,
};

/// A test that takes longer than this in real time has hung.
const REAL_TIME_LIMIT: Duration = Duration::from_secs(60);
/// The clock moves in steps this small, so that the server does not take one for a stall.
const STEP: Duration = Duration::from_millis(250);

/// Use it in a `#[tokio::test(start_paused = true)]`.
pub(super) struct PausedServer {
    pub(super) app: AppState,
    address: String,
    folder: TempDir,
    _clock_hold: mpsc::Sender<()>,
}

impl PausedServer {
    pub(super) async fn start(flags: &[&str]) -> Self {
        // A paused clock normally jumps to the next timer whenever all tasks wait, even if they wait for a
        // socket or for SQLite. Tokio does not do that while a blocking task runs, so one runs until this
        // server is dropped.
        let (clock_hold, dropped) = mpsc::channel();
        task::spawn_blocking(move || dropped.recv_timeout(REAL_TIME_LIMIT));

        let folder = TempDir::new().unwrap();
        let config =
            Config::from_flags([&["--data-dir", folder.path().to_str().unwrap()], flags].concat()).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let server = Server::new(config, listener, RoomThreads::on_current_runtime()).unwrap();
        let app = server.app.clone();
        tokio::spawn(server.run_until(pending::<()>()));
        assert_eq!(app.wait_for_database(STEP).await, DatabaseStatus::Open);
        Self { app, address, folder, _clock_hold: clock_hold }
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(super) async fn connect(&self) -> JsonClient {
        self.connect_in("json").await
    }

    pub(super) async fn connect_in(&self, format: &str) -> JsonClient {
        JsonClient::connect(&self.address, &format!("?format={format}")).await
    }

    /// Waits until the server has seen all that was sent before. A new connection's answer comes after that.
    pub(super) async fn let_packets_arrive(&self) {
        self.connect().await;
    }

    pub(super) async fn new_token(&self) -> String {
        self.app.players.create(None, PlayerKind::People, None).await.unwrap().1
    }

    /// Connects as a new player, and says hello.
    pub(super) async fn new_player(&self) -> JsonClient {
        self.connect().await.hello(&self.new_token().await).await
    }

    pub(super) fn client(&self) -> ClientLimiter {
        self.app.limiter.connect([127, 0, 0, 1].into()).unwrap().client(&mut Default::default())
    }

    /// Opens a room, and returns its code.
    pub(super) async fn new_room(&self, game: &str) -> String {
        self.app.router.create::<Refusal>(&RoomConfig::new(game), &self.client()).await.unwrap().to_string()
    }

    /// Starts a match between two new players.
    pub(super) async fn duel(&self, game: &str) -> [JsonClient; 2] {
        let room = self.new_room(game).await;
        let mut players =
            [self.new_player().await.join(&room).await, self.new_player().await.join(&room).await];
        for player in &mut players {
            player.send(json!("ready")).await;
        }
        players[1].next("view").await;
        players
    }

    /// Waits in real time, with the clock standing still, for work that other threads do.
    pub(super) async fn wait_until(&self, holds: impl Fn(&AppState) -> bool) {
        let began = std::time::Instant::now();
        while !holds(&self.app) {
            assert!(began.elapsed() < REAL_TIME_LIMIT, "the condition never held");
            task::spawn_blocking(|| thread::sleep(Duration::from_millis(5))).await.unwrap();
        }
    }
}

/// Every message that the server has sent so far. The answer to a ping marks where they end.
pub(super) async fn catch_up(client: &mut JsonClient) -> Vec<Value> {
    client.send(json!("ping")).await;
    let mut messages = Vec::new();
    loop {
        let message: Value = serde_json::from_slice(&client.frame().await.expect("an open socket")).unwrap();
        assert!(message.get("error").is_none(), "{message}");
        if message.get("pong").is_some() {
            return messages;
        }
        messages.push(message);
    }
}

/// Moves the clock forward, and lets the server act on every timer on the way.
pub(super) async fn pass_seconds(seconds: u64) {
    let end = time::Instant::now() + Duration::from_secs(seconds);
    run_ready_tasks().await;
    while time::Instant::now() < end {
        time::advance(STEP).await;
        run_ready_tasks().await;
    }
}

/// One timer can wake a short chain of tasks, and each link needs a turn.
async fn run_ready_tasks() {
    for _ in 0..4 {
        task::yield_now().await;
    }
}
