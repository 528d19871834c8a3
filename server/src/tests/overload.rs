//! What a server does when its threads are busy. The tests say how busy those are, and the clock is paused.

use std::time::Duration;

use futures_util::SinkExt;
use seedcade_shared::{
    ErrorCode, Refusal,
    protocol::{ClientMessage, Format, ServerMessage, VERSION},
    room::RoomConfig,
};
use serde_json::json;
use tokio::{task, time};
use tokio_tungstenite::tungstenite::Message;

use super::{
    json_client::JsonClient,
    paused_server::{PausedServer, catch_up},
};

const GAME: &str = "five-point-five";

async fn pass_millis(millis: u32) {
    for _ in 0..millis {
        time::advance(Duration::from_millis(1)).await;
        task::yield_now().await;
    }
}

/// How many views each is sent in a second, once the room has noticed the load.
async fn views_in_a_second<const N: usize>(clients: &mut [JsonClient; N]) -> [usize; N] {
    let mut views = [0; N];
    for millis in [500, 1000] {
        pass_millis(millis).await;
        for (client, views) in clients.iter_mut().zip(&mut views) {
            *views = catch_up(client).await.iter().filter(|message| message.get("view").is_some()).count();
        }
    }
    views
}

async fn player_and_spectator(server: &PausedServer) -> ([JsonClient; 2], JsonClient) {
    let ([player, rival], mut spectator) = (server.duel(GAME).await, server.new_player().await);
    spectator.ask(json!({"watch": {"room": player.room}}), "view").await;
    ([player, spectator], rival)
}

#[tokio::test(start_paused = true)]
async fn a_full_server_slows_spectators_and_then_refuses_rooms_but_plays_on() {
    let server = PausedServer::start(&[]).await;
    let (mut clients, _rival) = player_and_spectator(&server).await;
    let record = |samples, loads| (0..samples).for_each(|_| server.app.rooms.threads.record_loads(loads));
    let make_room =
        async || server.app.router.create::<Refusal>(&RoomConfig::new(GAME), &server.client()).await;
    assert_eq!(views_in_a_second(&mut clients).await, [20, 20]);

    record(2, [0.9, 0.9]);
    assert_eq!(views_in_a_second(&mut clients).await, [20, 4]);
    assert!(make_room().await.is_ok());

    record(4, [0.9, 0.9]);
    let refusal = make_room().await.unwrap_err();
    assert!(refusal.code == ErrorCode::Unavailable && refusal.message.contains("too busy"), "{refusal}");
    assert_eq!(views_in_a_second(&mut clients).await, [20, 4]);

    record(60, [0.1, 0.1]);
    assert!(make_room().await.is_ok());
    assert_eq!(views_in_a_second(&mut clients).await, [20, 20]);
}

#[tokio::test(start_paused = true)]
async fn a_match_leaves_a_busy_thread_for_an_idle_one_and_misses_nothing() {
    let server = PausedServer::start(&[]).await;
    let (mut clients, _rival) = player_and_spectator(&server).await;
    server.app.rooms.threads.record_loads([0.7, 0.0]);
    assert_eq!(views_in_a_second(&mut clients).await, [20, 20]);
    // Only the thread that it has left sheds load.
    (0..2).for_each(|_| server.app.rooms.threads.record_loads([0.9, 0.79]));
    assert_eq!(views_in_a_second(&mut clients).await, [20, 20]);
    server.app.rooms.stop().await;
    assert_eq!(clients[0].next("error").await["code"], "restarting");
}

#[tokio::test(start_paused = true)]
async fn the_sockets_of_one_address_share_its_rate_of_views_equally() {
    for (limits, is_limited) in [("on", true), ("off", false)] {
        let server =
            PausedServer::start(&["--view-kilobytes-per-second", "60", "--rate-limits", limits]).await;
        let (mut clients, _rival) = player_and_spectator(&server).await;
        let [player, spectator] = views_in_a_second(&mut clients).await;
        let view_bytes = {
            pass_millis(1000).await;
            clients[0].next("view").await.to_string().len()
        };
        let expected = if is_limited { 60_000 / 3 / view_bytes } else { 20 };
        assert!(expected < 15 || !is_limited);
        assert!(
            [player, spectator].iter().all(|views| views.abs_diff(expected) <= 1),
            "{player} {spectator} {expected}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_players_frame_waits_for_the_next_step_and_is_timed_by_its_arrival() {
    let server = PausedServer::start(&[]).await;
    let [player, _rival] = server.duel(GAME).await;
    let mut binary = server.connect_in("bincode").await;
    let send = async |to: &mut JsonClient, message: ClientMessage| {
        to.socket.send(Message::Binary(message.encode(Format::Bincode))).await.unwrap();
    };
    let next = async |from: &mut JsonClient| {
        ServerMessage::decode(&from.frame().await.unwrap(), Format::Bincode).unwrap()
    };
    send(&mut binary, ClientMessage::Hello { protocol: VERSION, token: player.token.clone() }).await;
    send(&mut binary, ClientMessage::Revisions([(GAME.into(), 2)].into())).await;
    send(&mut binary, ClientMessage::Join { room: player.room.clone() }).await;
    // The clock stands still, so the snapshot has not waited for a step.
    while !matches!(next(&mut binary).await, ServerMessage::Snapshot(_)) {}

    let mut early = Vec::new();
    for after in [60, 0, 0] {
        send(&mut binary, ClientMessage::Probe { after }).await;
        server.let_packets_arrive().await;
        pass_millis(70).await;
        early.push(loop {
            if let ServerMessage::Report { early_ms, .. } = next(&mut binary).await {
                break early_ms;
            }
        });
    }
    // Timed by the steps, these would be 50 or 100.
    assert_eq!([early[0] - early[1], early[1] - early[2]], [70, 70]);
}
