//! Matches played through the server.

use std::fs;

use serde_json::{Value, json};

use crate::{
    harness::{GAME, Server, command},
    postgres,
};

async fn a_result_is_stored_ranked_and_outlives_the_server(mut server: Server) {
    let (_, [mut winner, mut quitter]) = server.duel().await;
    winner.say(json!({"input": {"fire": true}})).await;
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
async fn results_go_to_sqlite_by_default() {
    let server = Server::start(&[("DATABASE_URL", "")]).await;
    assert!(server.folder.path().join("seedcade.sqlite").exists());
    a_result_is_stored_ranked_and_outlives_the_server(server).await;
}

#[tokio::test]
async fn results_go_to_postgres_when_there_is_a_url() {
    let server = Server::start(&[("DATABASE_URL", &postgres::fresh().await.url)]).await;
    assert!(!server.folder.path().join("seedcade.sqlite").exists());
    a_result_is_stored_ranked_and_outlives_the_server(server).await;
}

#[tokio::test]
async fn quick_match_puts_strangers_together_and_bots_fill_in() {
    let server = Server::start(&[]).await;
    let tokens = [server.token(), server.token(), server.token()];
    let (mut first, mut second) = (server.hello(&tokens[0]).await, server.hello(&tokens[1]).await);
    let quick = json!({"quick": {"game": GAME}});
    let (lobby, same) = tokio::join!(first.ask(quick.clone(), "lobby"), second.ask(quick.clone(), "lobby"));
    assert_eq!(lobby["room"], same["room"]);
    assert_eq!(first.next("view").await["state"]["ships"].as_array().unwrap().len(), 4);
    assert_ne!(server.hello(&tokens[2]).await.ask(quick, "lobby").await["room"], lobby["room"]);
}

#[tokio::test]
async fn one_connection_watches_leaves_and_joins_another_room() {
    let server = Server::start(&[]).await;
    let (room, _players) = server.duel().await;
    let other = server.room(json!({}));
    let mut program = server.hello(&server.token()).await;
    assert_eq!(program.ask(json!({"watch": {"room": room}}), "lobby").await["seat"], Value::Null);
    program.next("view").await;
    program.say(json!("leave")).await;
    program
        .say(json!({"join": {"room": format!("http://example.org/?room={}", other.to_lowercase())}}))
        .await;
    program.next("left").await;
    assert_eq!(program.next("lobby").await["room"], other);
}

#[tokio::test]
async fn the_newest_connection_wins_and_the_older_is_told() {
    let server = Server::start(&[]).await;
    let (room, [mut older, _other]) = server.duel().await;
    let mut newer = server.hello(&older.token).await;
    assert_eq!(newer.ask(json!({"join": {"room": room}}), "lobby").await["seat"], 0);
    assert_eq!(older.next("error").await["code"], "replaced");
    assert_eq!(older.frame().await, None);
    drop(older);
    newer.say(json!({"input": {"left": true}})).await;
    newer.until("view", |view| view["state"]["ships"][0]["controls"] == 1).await;
}

#[tokio::test]
async fn a_player_who_stops_answering_is_marked_away() {
    let server = Server::start(&[]).await;
    let (_, [_silent, mut other]) = server.duel().await;
    let lobby = other.until("lobby", |lobby| lobby["seats"][0]["away"] == true).await;
    assert_eq!(lobby["seats"][1]["away"], false);
}
