//! Matches outlive the process.

use std::fs;

use seedcade_shared::replay::Replay;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    harness::{TestServer, on_both_databases},
    json_client::JsonClient,
    postgres,
};

/// Reconnects both players, and checks that the match waited for them and then goes on. Returns the tick at
/// which it waited.
pub(crate) async fn rejoin(server: &TestServer, room: &str, players: &mut [JsonClient; 2]) -> u64 {
    for player in &mut *players {
        *player = server.hello(&player.token).await;
        assert_eq!(player.ask(json!({"join": {"room": room}}), "lobby").await["paused"], true);
    }
    let waited_at = players[1].next("view").await["tick"].as_u64().unwrap();
    let lobby = players[1].until("lobby", |lobby| lobby["paused"] == false).await;
    assert_eq!((&lobby["seat"], &lobby["seats"][0]["away"]), (&json!(1), &json!(false)));
    players[0].send(json!({"input": {"left": true}})).await;
    players[1].until("view", |view| view["state"]["ships"][0]["controls"] == 1).await;
    waited_at
}

/// Reads until the socket closes. Returns the last tick that the player saw, and the last error's code.
async fn read_until_closed(player: &mut JsonClient) -> (u64, Value) {
    let (mut tick, mut error) = (0, Value::Null);
    while let Some(frame) = player.frame().await {
        let message: Value = serde_json::from_slice(&frame).unwrap();
        tick = message["view"]["tick"].as_u64().unwrap_or(tick);
        error = message["error"]["code"].clone();
    }
    (tick, error)
}

async fn a_match_goes_on_after_a_stop_and_after_a_kill(mut server: TestServer) {
    let (room, mut players) = server.duel().await;
    let mut idle = server.hello(&server.token()).await;
    players[0].until("view", |view| view["tick"].as_u64() > Some(30)).await;
    server.terminate().await;
    let (stopped_at, told) = read_until_closed(&mut players[1]).await;
    assert_eq!([told, read_until_closed(&mut idle).await.1], ["restarting"; 2]);
    server.restart().await;
    assert_eq!(rejoin(&server, &room, &mut players).await, stopped_at);

    players[0].until("view", |view| view["tick"].as_u64() > Some(stopped_at + 200)).await;
    server.restart().await;
    let (killed_at, _) = read_until_closed(&mut players[1]).await;
    let resumed_at = rejoin(&server, &room, &mut players).await;
    assert!(resumed_at + 120 >= killed_at, "from {killed_at} back to {resumed_at}");

    // The server is killed before its next checkpoint, so the stored one still has the match running.
    players[1].send(json!("leave")).await;
    let result = players[0].next("result").await;
    players[0].next("saved").await;
    server.restart().await;
    let mut winner = server.hello(&players[0].token).await;
    assert_eq!(winner.ask(json!({"join": {"room": room}}), "lobby").await["playing"], Value::Null);
    let stored = server.get("/api/v1/matches").json["matches"].clone();
    assert_eq!((stored.as_array().unwrap().len(), &stored[0]["standings"]), (1, &result["standings"]));
}

#[tokio::test]
async fn a_match_outlives_the_process_on_sqlite() {
    a_match_goes_on_after_a_stop_and_after_a_kill(TestServer::start(&[]).await).await;
}

#[tokio::test]
async fn a_match_outlives_the_process_on_postgres() {
    let server = TestServer::start(&[("DATABASE_URL", &postgres::fresh().await.url)]).await;
    a_match_goes_on_after_a_stop_and_after_a_kill(server).await;
}

#[tokio::test]
async fn a_checkpoint_does_not_grow_with_the_log_and_the_log_comes_back_whole() {
    on_both_databases(async |mut server| {
        let config = json!({"game": "whirligig", "seed": "1"});
        let _quiet: [_; 2] = server.play(config.clone(), &server.players()).await;
        let [mut first, mut second] = server.play(config, &server.players()).await;
        let view = first.next("view").await;
        let mover = view["state"]["mover"].as_u64().unwrap() as usize;
        let turn = &view["state"]["tanks"][mover]["turn"];
        // Each new spectator causes a checkpoint. So the log is stored in several parts, and some of them are
        // merged.
        for angles in [0..50, 50..100, 100..150] {
            let aiming = if mover == 0 { &mut first } else { &mut second };
            for angle in angles.clone() {
                aiming
                    .send(json!({"move": {"turn": turn, "move": {"aim": {"angle": angle, "power": 500}}}}))
                    .await;
            }
            aiming
                .until("view", |view| view["state"]["tanks"][mover]["aim"]["angle"] == angles.end - 1)
                .await;
            server.hello(&server.token()).await.ask(json!({"watch": {"room": first.room}}), "view").await;
            tokio::time::sleep(std::time::Duration::from_millis(600)).await;
        }
        server.terminate().await;
        let spread =
            sqlx::query_scalar("SELECT CAST(MAX(LENGTH(whole)) - MIN(LENGTH(whole)) AS BIGINT) FROM rooms");
        let spread: i64 = spread.fetch_one(&mut server.database().await).await.unwrap();
        assert!(spread < 150, "{spread}");

        server.restart().await;
        let mut winner = server.seated_as(&first.room, &first.token).await;
        server.seated_as(&second.room, &second.token).await.ask(json!("leave"), "left").await;
        let path =
            format!("/api/v1/matches/{}/replay", winner.next("saved").await["match"].as_str().unwrap());
        let file = server.get(&path).bytes;
        assert!(file.len() > 1500 && Replay::from_bytes(&file).unwrap().verify().is_ok());
    })
    .await;
}

#[tokio::test]
async fn only_a_new_server_takes_the_rooms_of_another_and_only_once_that_has_stopped() {
    let database = postgres::fresh().await;
    let environment = [("DATABASE_URL", database.url.as_str())];
    let mut first = TestServer::start(&environment).await;
    let (room, mut players) = first.duel().await;
    players[0].until("view", |view| view["tick"].as_u64() > Some(150)).await;

    // A second server must not take the room, even if it runs on a copy of the first one's folder.
    let copy = TempDir::new().unwrap();
    fs::copy(first.folder.path().join("server-id"), copy.path().join("server-id")).unwrap();
    let mut second = TestServer::start_in(copy, &environment).await;
    let lacks_the_room = async |server: &TestServer| {
        let mut visitor = server.hello(&server.token()).await;
        visitor.ask(json!({"watch": {"room": room}}), "error").await["code"] == "unknown_room"
    };
    assert!(lacks_the_room(&second).await);

    // Both stop, as when their machine reboots. The second is not new, so it still must not take the room.
    first.terminate().await;
    second.terminate().await;
    second.restart().await;
    assert!(lacks_the_room(&second).await);

    let replacement = TestServer::start(&environment).await;
    first.restart().await;
    assert!(lacks_the_room(&first).await);
    rejoin(&replacement, &room, &mut players).await;
}
