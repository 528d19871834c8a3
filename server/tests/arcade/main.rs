//! A server with an arcade of its own. A process has one arcade, so these tests have a program to themselves.

#![expect(clippy::unwrap_used, reason = "test helpers fail by panicking")]

mod fragile;
#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "../binary/json_client.rs"]
mod json_client;

use std::{path::Path, sync::Once, time::Duration};

use seedcade_server::{Config, ServerError, browser_client};
use seedcade_shared::Arcade;
use serde_json::{Value, json};
use sqlx::{Connection, SqliteConnection};
use tokio::{
    net::TcpListener,
    sync::oneshot,
    task::{self, JoinHandle},
    time,
};

use crate::{fragile::Fragile, json_client::JsonClient};

struct Den {
    address: String,
    shutdown: oneshot::Sender<()>,
    task: JoinHandle<Result<(), ServerError>>,
}

impl Den {
    async fn start(folder: &Path) -> Self {
        static INSTALL: Once = Once::new();
        let arcade = Arcade::new("den", "Ada's <Den>").built_in("hoshi").real_time::<Fragile>();
        INSTALL.call_once(|| seedcade_server::install(arcade, browser_client!()).unwrap());
        let config = Config::from_flags(["--data-dir", folder.to_str().unwrap()]).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, (shutdown, signal)) = (listener.local_addr().unwrap().to_string(), oneshot::channel());
        Self { address, shutdown, task: tokio::spawn(seedcade_server::run(config, listener, signal)) }
    }

    async fn stop(self) {
        self.shutdown.send(()).unwrap();
        self.task.await.unwrap().unwrap();
    }

    async fn ask(&self, method: &str, path: &str) -> String {
        let request =
            ureq::http::Request::builder().method(method).uri(format!("http://{}/{path}", self.address));
        // The server runs on this thread, so the request must block another.
        let ask = || ureq::run(request.body("").unwrap()).unwrap().body_mut().read_to_string().unwrap();
        task::spawn_blocking(ask).await.unwrap()
    }

    async fn json(&self, method: &str, path: &str) -> Value {
        serde_json::from_str(&self.ask(method, path).await).unwrap()
    }

    async fn start_match(&self) -> JsonClient {
        let token = self.json("POST", "api/v1/players").await["token"].take();
        let mut player =
            JsonClient::connect(&self.address, "?format=json").await.hello(token.as_str().unwrap()).await;
        player.ask(json!({"quick": {"game": "fragile"}}), "view").await;
        player
    }
}

#[test]
fn two_games_with_one_id_stop_the_start() {
    let twice = Arcade::new("den", "The Den").built_in("hoshi").built_in("hoshi");
    let error = seedcade_server::install(twice, browser_client!()).unwrap_err().to_string();
    assert!(error.contains("the game \"Hoshi\" (hoshi) cannot be added"), "{error}");
}

#[tokio::test]
async fn an_arcade_has_its_own_name_and_only_its_own_games() {
    let folder = tempfile::tempdir().unwrap();
    let den = Den::start(folder.path()).await;
    let games = den.json("GET", "api/v1/games").await["games"].take();
    assert_eq!(
        Vec::from_iter(games.as_array().unwrap().iter().map(|game| &game["id"])),
        ["hoshi", "fragile"]
    );
    assert_eq!(den.json("GET", "manifest.webmanifest").await["name"], "Ada's <Den>");
    for page in ["", "leaderboard", "leaderboard/overall", "leaderboard/matches", "leaderboard/seasons"] {
        let html = den.ask("GET", page).await;
        assert!(html.contains("&lt;Den&gt;") && !html.contains("<Den>"), "/{page}: {html}");
        assert!(!html.contains("Five Point Five"), "/{page}: {html}");
    }
    den.stop().await;
}

#[tokio::test]
async fn it_starts_despite_a_room_that_panics_and_lists_an_earlier_release_s_match_of_a_game_that_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let den = Den::start(folder.path()).await;
    let (mut leaver, _stayer) = (den.start_match().await, den.start_match().await);
    leaver.send(json!("leave")).await;
    let is_stored = async {
        while den.json("GET", "api/v1/matches").await["matches"] == json!([]) {
            time::sleep(Duration::from_millis(20)).await;
        }
    };
    time::timeout(Duration::from_secs(30), is_stored).await.unwrap();
    den.stop().await;
    let file = format!("sqlite:{}/seedcade.sqlite", folder.path().display());
    let mut database = SqliteConnection::connect(&file).await.unwrap();
    sqlx::raw_sql("UPDATE matches SET game = 'dungeon'").execute(&mut database).await.unwrap();
    database.close().await.unwrap();

    let den = Den::start(folder.path()).await;
    den.start_match().await;
    let listed = den.json("GET", "api/v1/matches?game=dungeon").await["matches"].take();
    assert_eq!(listed.as_array().unwrap().len(), 1);
    den.stop().await;
}
