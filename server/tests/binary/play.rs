//! Matches played through the server.

use std::fs;

use serde_json::{Value, json};

use crate::{
    harness::{GAME, TestServer, command},
    postgres,
};

async fn a_result_is_stored_ranked_and_outlives_the_server(mut server: TestServer) {
    let (_, [mut winner, mut quitter]) = server.duel().await;
    winner.send(json!({"input": {"fire": true}})).await;
    quitter.until("view", |view| view["state"]["ships"][0]["controls"] == 8).await;
    quitter.ask(json!("leave"), "left").await;
    let result = winner.next("result").await;
    assert_eq!(winner.next("saved").await["match"], result["match"]);
    assert_eq!(
        (&result["standings"][0]["player"], &result["standings"][1]["place"]),
        (&winner.id, &json!(2))
    );
    server.assert_not_kept(&winner.token[4..]);

    server.restart().await;
    let board = server.get(&format!("/api/v1/leaderboards/{GAME}")).json;
    assert_eq!((&board["total"], &board["entries"][0]["match"]), (&json!(2), &result["match"]));
    assert!(board["entries"][0]["at"].as_str().unwrap().ends_with('Z'));
    let path = format!("/api/v1/matches/{}", result["match"].as_str().unwrap());
    assert_eq!(server.get(&path).json["standings"], result["standings"]);
    assert_eq!(server.hello(&winner.token).await.id, winner.id);

    let (file, replay) = (server.folder.path().join("replay"), server.get(&format!("{path}/replay")).bytes);
    fs::write(&file, &replay).unwrap();
    let verified = command().arg("verify").arg(&file).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&verified.stdout).unwrap()["standings"], result["standings"]);
    fs::write(&file, &replay[..replay.len() - 1]).unwrap();
    let damaged = command().arg("verify").arg(&file).output().unwrap();
    assert!(!damaged.status.success() && String::from_utf8_lossy(&damaged.stderr).contains("damaged"));

    server.assert_not_kept(&winner.token[4..]);
}

#[tokio::test]
async fn a_rooms_bots_have_the_level_that_its_maker_asks_for() {
    let server = TestServer::start(&[]).await;
    for (asked, level) in [(json!(null), "medium"), (json!("easy"), "easy"), (json!("hard"), "hard")] {
        let room = server.room(json!({"bots": 2, "bot_level": asked}));
        let lobby = server.hello(&server.token()).await.ask(json!({"join": {"room": room}}), "lobby").await;
        assert_eq!([1, 2].map(|seat| &lobby["seats"][seat]["bot"]), [level; 2]);
    }
    let refused = server.write(
        "POST",
        "/api/v1/rooms",
        &server.token(),
        &json!({"game": "acorn", "bot_level": "expert"}),
    );
    let detail = refused.json["detail"].as_str().unwrap();
    assert!(detail.contains("expert") && detail.contains("medium"), "{detail}");
}

#[tokio::test]
async fn results_go_to_sqlite_by_default() {
    let server = TestServer::start(&[("DATABASE_URL", "")]).await;
    assert!(server.folder.path().join("seedcade.sqlite").exists());
    a_result_is_stored_ranked_and_outlives_the_server(server).await;
}

#[tokio::test]
async fn results_go_to_postgres_when_there_is_a_url() {
    let server = TestServer::start(&[("DATABASE_URL", &postgres::fresh().await.url)]).await;
    assert!(!server.folder.path().join("seedcade.sqlite").exists());
    a_result_is_stored_ranked_and_outlives_the_server(server).await;
}

#[tokio::test]
async fn one_connection_watches_leaves_and_joins_another_room() {
    let server = TestServer::start(&[]).await;
    let (room, _players) = server.duel().await;
    let other = server.room(json!({}));
    let mut client = server.hello(&server.token()).await;
    assert_eq!(client.ask(json!({"watch": {"room": room}}), "lobby").await["seat"], Value::Null);
    client.next("view").await;
    client.send(json!("leave")).await;
    client
        .send(json!({"join": {"room": format!("http://example.org/?room={}", other.to_lowercase())}}))
        .await;
    client.next("left").await;
    assert_eq!(client.next("lobby").await["room"], other);
}

#[tokio::test]
async fn the_newest_connection_wins_and_the_older_is_told() {
    let server = TestServer::start(&[]).await;
    let (room, [mut older, _other]) = server.duel().await;
    let mut newer = server.hello(&older.token).await;
    assert_eq!(newer.ask(json!({"join": {"room": room}}), "lobby").await["seat"], 0);
    assert_eq!(older.next("error").await["code"], "replaced");
    assert_eq!(older.frame().await, None);
    drop(older);
    newer.send(json!({"input": {"left": true}})).await;
    newer.until("view", |view| view["state"]["ships"][0]["controls"] == 1).await;
}
