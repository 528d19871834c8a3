//! A server with an arcade of its own. A process has one arcade, so these tests have a program to themselves.

#![expect(clippy::unwrap_used, reason = "test helpers fail by panicking")]

#[path = "../binary/embedded.rs"]
mod embedded;
mod fragile;
#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "../binary/json_client.rs"]
mod json_client;

use std::{path::Path, sync::Once, time::Duration};

use seedcade_server::browser_client;
use seedcade_shared::Arcade;
use serde_json::json;
use sqlx::{Connection, SqliteConnection};
use tokio::time;

use crate::{embedded::EmbeddedServer, fragile::Fragile, json_client::JsonClient};

async fn start_den(folder: &Path) -> EmbeddedServer {
    static INSTALL: Once = Once::new();
    let arcade = Arcade::new("den", "Ada's <Den>").built_in("hoshi").real_time::<Fragile>();
    INSTALL.call_once(|| seedcade_server::install(arcade, browser_client!()).unwrap());
    EmbeddedServer::start(folder).await
}

async fn start_match(den: &EmbeddedServer) -> JsonClient {
    let mut player = den.hello(&den.new_token().await).await;
    player.ask(json!({"quick": {"game": "fragile"}}), "view").await;
    player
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
    let den = start_den(folder.path()).await;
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
    den.stop().await.unwrap();
}

#[tokio::test]
async fn it_starts_despite_a_room_that_panics_and_lists_an_earlier_release_s_match_of_a_game_that_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let den = start_den(folder.path()).await;
    let (mut leaver, _stayer) = (start_match(&den).await, start_match(&den).await);
    leaver.send(json!("leave")).await;
    let is_stored = async {
        while den.json("GET", "api/v1/matches").await["matches"] == json!([]) {
            time::sleep(Duration::from_millis(20)).await;
        }
    };
    time::timeout(Duration::from_secs(30), is_stored).await.unwrap();
    den.stop().await.unwrap();
    let file = format!("sqlite:{}/seedcade.sqlite", folder.path().display());
    let mut database = SqliteConnection::connect(&file).await.unwrap();
    sqlx::raw_sql("UPDATE matches SET game = 'dungeon'").execute(&mut database).await.unwrap();
    database.close().await.unwrap();

    let den = start_den(folder.path()).await;
    start_match(&den).await;
    let listed = den.json("GET", "api/v1/matches?game=dungeon").await["matches"].take();
    assert_eq!(listed.as_array().unwrap().len(), 1);
    den.stop().await.unwrap();
}
