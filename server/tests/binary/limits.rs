//! Each limit gives a clear refusal, and the defaults are high enough for ordinary use.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use futures_util::SinkExt;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::harness::{GAME, HttpAnswer, METRICS, TestServer};

fn assert_refused(answer: &HttpAnswer, status: u16, cause: &str) {
    assert!(
        answer.status == status && answer.json["detail"].as_str().unwrap().contains(cause),
        "{}",
        answer.json
    );
}

fn connect(server: &TestServer, count: usize) -> Vec<TcpStream> {
    (0..count).map(|_| TcpStream::connect(&server.address).unwrap()).collect()
}

#[tokio::test]
async fn thirty_people_behind_one_address_can_play() {
    let server = TestServer::start(&[]).await;
    // A browser keeps up to six connections for the page's files.
    let mut browsers = connect(&server, 30 * 6);
    for browser in &mut browsers {
        browser.write_all(b"GET /icon.svg HTTP/1.1\r\nHost: a\r\n\r\n").unwrap();
        let mut status = [0; 12];
        browser.read_exact(&mut status).unwrap();
        assert_eq!(&status, b"HTTP/1.1 200");
    }
    let mut class = Vec::new();
    for _ in 0..30 {
        let mut pupil = server.hello(&server.token()).await;
        assert_eq!(pupil.ask(json!({"join": {"room": "CCCCC"}}), "error").await["code"], "unknown_room");
        let room =
            server.write("POST", "/api/v1/rooms", &pupil.token, &json!({"game": GAME, "bots": 1})).json;
        pupil.send(json!({"join": {"room": room["code"]}})).await;
        pupil.ask(json!("ready"), "view").await;
        class.push(pupil);
    }
}

#[tokio::test]
async fn new_players_rooms_and_requests_are_limited_by_address() {
    let limits = [
        ("SEEDCADE_PLAYERS_PER_HOUR", "1"),
        ("SEEDCADE_ROOMS_PER_MINUTE", "1"),
        ("SEEDCADE_REQUESTS_PER_MINUTE", "7"),
        METRICS,
    ];
    let server = TestServer::start(&limits).await;
    let token = server.token();
    // This header must be ignored, since no proxy is trusted.
    let again = server.request("POST", "/api/v1/players", &[("x-forwarded-for", "192.0.2.1")], "");
    assert_refused(&again, 429, "1 new players an hour");
    assert!(again.headers["retry-after"].to_str().unwrap().parse::<u32>().unwrap() > 3000);

    let room = || server.write("POST", "/api/v1/rooms", &token, &json!({"game": GAME}));
    assert_eq!(room().status, 201);
    assert_refused(&room(), 429, "new rooms a minute");
    assert_eq!(
        server.hello(&token).await.ask(json!({"quick": {"game": GAME}}), "error").await["code"],
        "too_many"
    );
    let refused = (0..9).map(|_| server.get("/api/v1/games")).find(|answer| answer.status != 200);
    assert_refused(&refused.unwrap(), 429, "7 requests a minute");
    assert_eq!(server.metric("refusals_total{limit=\"rooms-per-minute\"}"), 2.0);
}

#[tokio::test]
async fn walking_in_and_out_cannot_make_results_without_end() {
    let server = TestServer::start(&[("SEEDCADE_JOINS_PER_MINUTE", "3")]).await;
    let (room, mut room_hopper) = (server.room(json!({"bots": 1})), server.hello(&server.token()).await);
    let own = server.room(json!({}));
    let seated = server.seated(&own).await;
    for _ in 0..2 {
        for message in [json!({"join": {"room": room}}), json!("ready")] {
            room_hopper.send(message).await;
        }
        room_hopper.ask(json!("leave"), "left").await;
    }
    for again in
        [json!({"join": {"room": room}}), json!({"watch": {"room": room}}), json!({"quick": {"game": GAME}})]
    {
        assert_eq!(room_hopper.ask(again, "error").await["code"], "too_many");
    }
    server.seated_as(&own, &seated.token).await;
}

#[tokio::test]
async fn one_address_can_be_in_only_so_many_rooms_at_once() {
    let server = TestServer::start(&[("SEEDCADE_ROOMS_PER_ADDRESS", "1"), METRICS]).await;
    let [first, second, third] = [(); 3].map(|()| server.room(json!({})));
    let mut members = Vec::new();
    for room in [&second, &third] {
        members.push(server.seated(room).await.token);
        server.until("the socket is gone", |server| server.metric("websockets") == 0.0).await;
    }
    let (mut seated, mut friend) = (server.seated(&first).await, server.seated(&first).await);

    let mut late = server.hello(&server.token()).await;
    for entry in [
        json!({"join": {"room": second}}),
        json!({"watch": {"room": second}}),
        json!({"quick": {"game": GAME}}),
    ] {
        assert_eq!(late.ask(entry, "error").await["code"], "too_many");
    }
    let another = server.write("POST", "/api/v1/rooms", &late.token, &json!({"game": GAME}));
    assert_refused(&another, 429, "One address may be in 1 rooms at once");

    // Members may go back to their seats, but not without end.
    let mut back = server.seated_as(&second, &members[0]).await;
    let refusal = server.hello(&members[1]).await.ask(json!({"join": {"room": third}}), "error").await;
    assert_eq!(refusal["code"], "too_many");
    for player in [&mut seated, &mut friend, &mut back] {
        player.ask(json!("leave"), "left").await;
        player.ask(json!("ping"), "pong").await;
    }
    late.join(&third).await;

    let unlimited =
        TestServer::start(&[("SEEDCADE_ROOMS_PER_ADDRESS", "1"), ("SEEDCADE_RATE_LIMITS", "off")]).await;
    let _both = [unlimited.duel().await, unlimited.duel().await];
}

#[tokio::test]
async fn one_address_cannot_flood_the_feed_with_new_names() {
    let server = TestServer::start(&[("SEEDCADE_RENAMES_PER_HOUR", "1")]).await;
    let token = server.token();
    let rename = |name| server.write("PATCH", "/api/v1/players/me", &token, &json!({"name": name}));
    assert_eq!(rename("Ada").status, 200);
    assert_refused(&rename("Bo"), 429, "1 new names an hour");
}

#[tokio::test]
async fn behind_a_trusted_proxy_each_visitor_has_limits_and_links_of_their_own() {
    let server =
        TestServer::start(&[("SEEDCADE_TRUSTED_PROXY", "127.0.0.0/8"), ("SEEDCADE_PLAYERS_PER_HOUR", "1")])
            .await;
    let from = |chain| server.request("POST", "/api/v1/players", &[("x-forwarded-for", chain)], "").status;
    assert_eq!(["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"].map(from), [201, 201, 429]);

    let forwarded =
        [("host", "localhost:8443"), ("x-forwarded-proto", "https"), ("x-forwarded-prefix", "/arcade/")];
    let root = |server: &TestServer| {
        server.request("GET", "/api/v1/openapi.json", &forwarded, "").json["servers"][0]["url"].clone()
    };
    assert_eq!(root(&server), "https://localhost:8443/arcade");
    assert_eq!(root(&TestServer::start(&[]).await), "http://localhost:8443");
}

#[tokio::test]
async fn guessing_codes_is_stopped_and_keeps_nobody_from_their_own_seat() {
    let server = TestServer::start(&[("SEEDCADE_WRONG_CODES_PER_MINUTE", "2")]).await;
    let (room, [seated, _other]) = server.duel().await;
    let mut guesser = server.hello(&server.token()).await;
    for (code, refusal) in
        [("CCCCC", "unknown_room"), ("DDDDD", "unknown_room"), ("FFFFF", "too_many"), (&room, "too_many")]
    {
        assert_eq!(guesser.ask(json!({"watch": {"room": code}}), "error").await["code"], refusal);
    }
    let recovery = json!({"recovery_code": "A".repeat(20)}).to_string();
    assert_refused(&server.request("POST", "/api/v1/tokens", &[], &recovery), 429, "wrong codes");
    server.seated_as(&room, &seated.token).await;
}

#[tokio::test]
async fn connections_are_limited_by_address_and_in_all_until_some_close() {
    for (limit, status, cause) in [
        ("SEEDCADE_CONNECTIONS_PER_ADDRESS", 429, "3 connections"),
        ("SEEDCADE_MAX_CONNECTIONS", 503, "full"),
    ] {
        let server = TestServer::start(&[(limit, "3")]).await;
        let held = (server.socket("").await, connect(&server, 2));
        assert_refused(&server.get("/healthz"), status, cause);
        drop(held);
        server.until("room for one more", |server| server.get("/healthz").status == 200).await;
    }
}

#[tokio::test]
async fn rooms_sizes_and_slow_requests_are_limited() {
    let limits = [
        ("SEEDCADE_MAX_ROOMS", "1"),
        ("SEEDCADE_MAX_BODY_BYTES", "300"),
        ("SEEDCADE_MAX_MESSAGE_BYTES", "256"),
        ("SEEDCADE_HELLO_SECONDS", "2"),
    ];
    let server = TestServer::start(&limits).await;
    let mut player = server.seated(&server.room(json!({}))).await;
    assert_refused(
        &server.write("POST", "/api/v1/rooms", &player.token, &json!({"game": GAME})),
        503,
        "no space",
    );
    assert_refused(&server.request("POST", "/api/v1/players", &[], &" ".repeat(301)), 413, "300 bytes");
    assert!(
        player.ask(json!("x".repeat(300)), "error").await["message"].as_str().unwrap().contains("256 bytes")
    );

    for (start, answer) in
        [("GET / HT", ""), ("POST /api/v1/players HTTP/1.1\r\nContent-Length: 9\r\n\r\n{", "HTTP/1.1 408")]
    {
        let mut slow = connect(&server, 1).remove(0);
        slow.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        slow.write_all(start.as_bytes()).unwrap();
        assert!(std::io::read_to_string(slow).unwrap().starts_with(answer));
    }
}

/// This does not measure how late it makes other rooms. `scripts/bench siege` does.
#[tokio::test]
async fn the_silent_and_a_client_that_never_reads_are_dropped_while_a_match_goes_on() {
    assert!(rlimit::increase_nofile_limit(8192).unwrap() > 4000);
    let server =
        TestServer::start(&[("SEEDCADE_RATE_LIMITS", "off"), ("SEEDCADE_HELLO_SECONDS", "5"), METRICS]).await;
    let (room, mut players) = server.duel().await;
    let before = server.memory_mib();
    let siege = async {
        let mut silent = (connect(&server, 1000), Vec::new());
        for _ in 0..1000 {
            silent.1.push(tokio::net::TcpStream::connect(&server.address).await.unwrap());
            let socket = silent.1.last_mut().unwrap();
            let upgrade = "GET /ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
                           Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
            tokio::io::AsyncWriteExt::write_all(socket, upgrade.as_bytes()).await.unwrap();
        }
        // Each of these messages gets a long error as its answer, and this client reads none of them.
        let mut deaf = server.hello(&server.token()).await;
        deaf.ask(json!({"watch": {"room": room}}), "lobby").await;
        let nonsense = Message::text(json!("x".repeat(4000)).to_string());
        let mut sent = 0;
        while deaf.socket.send(nonsense.clone()).await.is_ok() {
            sent += 1;
            assert!(sent < 100_000, "it was never dropped");
        }
        assert!(server.memory_mib() < before + 100, "from {before} to {} MiB", server.memory_mib());
        server.until("only the players", |server| server.metric("connections") == 2.0).await;
    };
    let [first, second] = &mut players;
    let keep_reading =
        async |player: &mut crate::json_client::JsonClient| while player.frame().await.is_some() {};
    tokio::select! {
        () = siege => {}
        () = keep_reading(first) => panic!("a player was dropped"),
        () = keep_reading(second) => panic!("a player was dropped"),
    }
    first.send(json!({"input": {"left": true}})).await;
    second.until("view", |view| view["state"]["ships"][0]["controls"] == 1).await;
}
