//! What a bad message gets as its answer, and that it harms no other player.

use futures_util::SinkExt;
use seedcade_shared::{
    ErrorCode,
    protocol::{ClientMessage, Format, ServerMessage},
};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::harness::TestServer;

#[tokio::test]
async fn a_bad_first_message_is_refused_and_the_socket_closed() {
    let server = TestServer::start(&[]).await;
    for (query, first, code) in [
        ("?format=json", "{".into(), "malformed"),
        ("?format=json", json!("ready").to_string(), "out_of_place"),
        ("?format=json", json!({"hello": {"token": "nobody's"}}).to_string(), "bad_token"),
        (
            "?format=json",
            json!({"hello": {"token": server.token(), "protocol": 2}}).to_string(),
            "wrong_version",
        ),
        ("?format=json", "x".repeat(1 << 20), "too_large"),
        ("", json!({"hello": {"token": server.token()}}).to_string(), "malformed"),
    ] {
        let mut client = server.socket(query).await;
        client.socket.send(Message::text(first)).await.unwrap();
        assert_eq!(client.next("error").await["code"], code);
        assert_eq!(client.frame().await, None);
    }
}

#[tokio::test]
async fn bincode_meets_the_same_checks() {
    let server = TestServer::start(&[]).await;
    let outdated = ClientMessage::Hello { protocol: 0, token: server.token() }.encode(Format::Bincode);
    for (first, code) in [(outdated, ErrorCode::WrongVersion), (vec![200, 1, 2].into(), ErrorCode::Malformed)]
    {
        let mut client = server.socket("").await;
        client.socket.send(Message::Binary(first)).await.unwrap();
        let answer = ServerMessage::decode(&client.frame().await.unwrap(), Format::Bincode).unwrap();
        assert!(matches!(&answer, ServerMessage::Error(refusal) if refusal.code == code), "{answer:?}");
    }
}

#[tokio::test]
async fn a_refused_join_leaves_the_connection_usable() {
    let server = TestServer::start(&[]).await;
    let full = server.room(json!({"bots": 1}));
    let _host = server.seated(&full).await;
    let mut client = server.hello(&server.token()).await;
    for (message, code) in [
        (json!({"join": {"room": "ZZZZ"}}), "unknown_room"),
        (json!({"join": {"room": "CCCCC"}}), "unknown_room"),
        (json!({"join": {"room": full}}), "room_full"),
        (json!({"quick": {"game": "chess"}}), "unknown_game"),
        (json!({"input": {}}), "out_of_place"),
        (json!({"dance": {}}), "malformed"),
    ] {
        assert_eq!(client.ask(message, "error").await["code"], code);
    }
    let typed = format!(" {}-{} ", &full[..2], full[2..].to_lowercase());
    assert_eq!(client.ask(json!({"watch": {"room": typed}}), "lobby").await["room"], full);
}

#[tokio::test]
async fn one_players_garbage_leaves_the_match_running_for_the_other() {
    let server = TestServer::start(&[]).await;
    let flood = vec![json!({"input": {}}).to_string(); 3000];
    for (messages, code) in [(vec!["x".repeat(5000)], "too_large"), (flood, "flooding")] {
        let (_, [mut rude, mut other]) = server.duel().await;
        assert_eq!(rude.ask(json!([1, 2]), "error").await["code"], "malformed");
        for message in messages {
            rude.socket.feed(Message::text(message)).await.unwrap();
        }
        rude.socket.flush().await.unwrap();
        assert_eq!(rude.next("error").await["code"], code);
        other.until("lobby", |lobby| lobby["seats"][0]["away"] == true).await;
        other.send(json!({"input": {"right": true}})).await;
        other.until("view", |view| view["state"]["ships"][1]["controls"] == 2).await;
    }
}

#[tokio::test]
async fn rate_limits_can_be_turned_off() {
    let server = TestServer::start(&[("SEEDCADE_RATE_LIMITS", "off")]).await;
    let (_, [mut busy, _other]) = server.duel().await;
    for _ in 0..3000 {
        busy.socket.feed(Message::text(json!({"input": {}}).to_string())).await.unwrap();
    }
    assert_eq!(busy.ask(json!("ping"), "pong").await, json!({}));
}
