//! What the server does as time passes. The clock is paused, so these tests never really wait.

use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use serde_json::json;
use sqlx::{Connection, Executor, SqliteConnection};
use tokio::time;
use tokio_tungstenite::tungstenite::Message;

use super::{
    json_client::JsonClient,
    paused_server::{PausedServer, catch_up, pass_seconds},
};
use crate::store::Store;

const GAME: &str = "five-point-five";

#[tokio::test(start_paused = true)]
async fn a_hello_must_come_within_its_time_limit() {
    let server = PausedServer::start(&["--hello-seconds", "5"]).await;
    let (slow, mut silent) = (server.connect().await, server.connect().await);
    pass_seconds(4).await;
    let mut slow = slow.hello(&server.new_token().await).await;
    pass_seconds(2).await;
    assert_eq!(silent.next("error").await["code"], "timed_out");
    assert_eq!(silent.frame().await, None);
    slow.ask(json!("ping"), "pong").await;
}

#[tokio::test(start_paused = true)]
async fn outside_a_match_a_silent_socket_is_pinged_and_closed_after_a_minute() {
    let server = PausedServer::start(&[]).await;
    let in_lobby = async || server.new_player().await.join(&server.new_room(GAME).await).await;
    let mut silent = [server.new_player().await, in_lobby().await];
    let mut quiet = [server.new_player().await, in_lobby().await];
    pass_seconds(59).await;
    for client in &mut quiet {
        catch_up(client).await;
    }
    pass_seconds(3).await;
    assert!(matches!(silent[0].socket.next().await, Some(Ok(Message::Ping(_)))));
    for client in &mut silent {
        while client.frame().await.is_some() {}
    }
    for client in &mut quiet {
        catch_up(client).await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_player_who_stops_answering_in_a_match_is_marked_away_after_eight_seconds() {
    let server = PausedServer::start(&[]).await;
    let [_silent, mut other] = server.duel(GAME).await;
    let mut changes = Vec::new();
    for second in 1..=12 {
        pass_seconds(1).await;
        for message in catch_up(&mut other).await.iter().filter(|message| message.get("lobby").is_some()) {
            let seats = &message["lobby"]["seats"];
            assert_eq!(seats[1]["away"], false);
            changes.push((second, seats[0]["away"] == true));
        }
    }
    assert!(matches!(changes.iter().find(|(_, is_away)| *is_away), Some((8..=10, _))), "{changes:?}");
}

#[tokio::test(start_paused = true)]
async fn an_empty_lobby_closes_after_ten_minutes() {
    let server = PausedServer::start(&[]).await;
    let room = server.new_room(GAME).await;
    let mut player = server.new_player().await;
    pass_seconds(10 * 60 - 1).await;
    assert_eq!(server.app.rooms.all().len(), 1);
    pass_seconds(2).await;
    player = server.connect().await.hello(&player.token).await;
    assert_eq!(player.ask(json!({"join": {"room": room}}), "error").await["code"], "unknown_room");
}

#[tokio::test(start_paused = true)]
async fn quick_match_puts_strangers_together_and_bots_fill_in_after_six_seconds() {
    let server = PausedServer::start(&[]).await;
    let (mut first, mut second, mut late) =
        (server.new_player().await, server.new_player().await, server.new_player().await);
    let quick = json!({"quick": {"game": GAME}});
    let (lobby, same) = tokio::join!(first.ask(quick.clone(), "lobby"), second.ask(quick.clone(), "lobby"));
    assert_eq!(lobby["room"], same["room"]);
    pass_seconds(5).await;
    assert!(catch_up(&mut first).await.iter().all(|message| message.get("view").is_none()));
    pass_seconds(2).await;
    assert_eq!(first.next("view").await["state"]["ships"].as_array().unwrap().len(), 4);
    assert_ne!(late.ask(quick, "lobby").await["room"], lobby["room"]);
}

#[tokio::test(start_paused = true)]
async fn a_stall_of_the_server_costs_no_player_their_link_or_their_time() {
    let server = PausedServer::start(&[]).await;
    let in_turns = server.duel("acorn").await;
    let mut players = Vec::new();
    for _ in 0..5 {
        players.extend(server.duel(GAME).await);
    }
    // These are ten seconds' worth of messages within the rate limit, which is more than may come at once.
    for player in &mut players {
        for _ in 0..1000 {
            player.socket.feed(Message::text(json!({"input": {}}).to_string())).await.unwrap();
        }
    }
    // The clock jumps without the server getting a turn, and the messages are waiting when it gets one.
    time::advance(Duration::from_secs(10)).now_or_never();
    for player in &mut players {
        player.socket.flush().await.unwrap();
    }
    for player in &mut players {
        player.ask(json!("ping"), "pong").await;
    }

    let mut time_left = Vec::new();
    for JsonClient { room, token, .. } in &in_turns {
        let mut again = server.connect().await.hello(token).await.join(room).await;
        time_left.extend(again.next("view").await["ms_left"].as_u64());
    }
    // A turn of Acorn has 120 s.
    assert!(time_left[0] > 110_000, "{time_left:?}");
}

#[tokio::test(start_paused = true)]
async fn a_result_that_was_set_aside_is_tried_again_after_ten_seconds() {
    let server = PausedServer::start(&[]).await;
    let mut database =
        SqliteConnection::connect(Store::sqlite_file(server.folder()).to_str().unwrap()).await.unwrap();
    database
        .execute("CREATE TRIGGER no BEFORE INSERT ON matches BEGIN SELECT RAISE(ABORT, 'no'); END")
        .await
        .unwrap();
    let [mut winner, mut loser] = server.duel(GAME).await;
    loser.send(json!("leave")).await;
    let result = winner.next("result").await;
    server.wait_until(|app| app.results.counts().set_aside == 1).await;

    database.execute("DROP TRIGGER no").await.unwrap();
    pass_seconds(9).await;
    assert!(catch_up(&mut winner).await.iter().all(|message| message.get("saved").is_none()));
    pass_seconds(2).await;
    assert_eq!(winner.next("saved").await["match"], result["match"]);
    assert_eq!(server.app.results.counts().set_aside, 0);
}
