//! How the server copes with real machines, proxies and browsers.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::time;
use tokio_tungstenite::tungstenite::{Message, client::IntoClientRequest};

use crate::{
    harness::{METRICS, TestServer, on_both_databases},
    json_client::JsonClient,
    postgres,
    restarts::rejoin,
};

#[tokio::test]
async fn a_frozen_process_costs_no_player_their_connection_or_their_time() {
    let server = TestServer::start(&[]).await;
    let in_turns: [_; 2] = server.play(json!({"game": "acorn"}), &server.players()).await;
    let mut players = Vec::new();
    for _ in 0..5 {
        players.extend(server.duel().await.1);
    }
    server.signal("STOP");
    for _ in 0..100 {
        time::sleep(Duration::from_millis(100)).await;
        // This rate is within the limit on messages, but the total that piles up is more than one burst.
        for player in &mut players {
            for _ in 0..10 {
                player.send(json!({"input": {}})).await;
            }
        }
    }
    server.signal("CONT");
    for player in &mut players {
        player.ask(json!("ping"), "pong").await;
    }

    let mut time_left = Vec::new();
    for JsonClient { room, token, .. } in &in_turns {
        time_left.extend(server.seated_as(room, token).await.next("view").await["ms_left"].as_u64());
    }
    // A turn of Acorn has 120 s.
    assert!(time_left[0] > 110_000, "{time_left:?}");
}

#[tokio::test]
async fn a_clock_that_steps_forward_deletes_no_room_of_this_server_and_logs_those_of_another() {
    let step = "UPDATE rooms SET saved_ms = saved_ms - 40 * CAST(86400000 AS BIGINT)";
    on_both_databases(async |mut server| {
        let (room, mut players) = server.duel().await;
        server.terminate().await;
        server.sql(step).await;
        server.restart().await;
        rejoin(&server, &room, &mut players).await;
    })
    .await;

    let database = postgres::fresh().await;
    let mut killed = TestServer::start(&[("DATABASE_URL", &database.url)]).await;
    killed.room(json!({}));
    killed.terminate().await;
    database.run(&format!("{step}, released = 0")).await;
    TestServer::start(&[("DATABASE_URL", &database.url)]).await.wait_for_log("for 30 days: 1").await;
}

#[tokio::test]
async fn a_closed_terminal_gets_the_last_save_and_nohup_still_keeps_the_server_running() {
    let mut server = TestServer::start(&[]).await;
    let (room, mut players) = server.duel().await;
    assert!(server.stop("HUP").await.success());
    server.ignored_signals = "HUP,XFSZ";
    server.restart().await;
    server.signal("HUP");
    rejoin(&server, &room, &mut players).await;
}

#[tokio::test]
async fn an_invite_is_https_whichever_secure_scheme_the_proxy_names() {
    let server = TestServer::start(&[("SEEDCADE_TRUSTED_PROXY", "127.0.0.1")]).await;
    for (scheme, address) in
        [("wss", "https://a.example/"), ("HTTPS, http", "https://a.example/"), ("ws", "http://a.example/")]
    {
        let mut request = format!("ws://{}/ws?format=json", server.address).into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-proto", scheme.parse().unwrap());
        request.headers_mut().insert("x-forwarded-host", "a.example".parse().unwrap());
        let mut client = JsonClient::over(tokio_tungstenite::connect_async(request).await.unwrap().0);
        assert_eq!(
            client.ask(json!({"hello": {"token": server.token()}}), "welcome").await["address"],
            address
        );
    }
}

#[tokio::test]
async fn a_header_that_every_link_would_repeat_is_bounded() {
    let server = TestServer::start(&[("SEEDCADE_TRUSTED_PROXY", "127.0.0.1")]).await;
    for name in ["Host", "X-Forwarded-Host", "X-Forwarded-Prefix"] {
        let with_length =
            |length| server.request("GET", "/api/v1/matches", &[(name, &"a".repeat(length))], "");
        assert_eq!(with_length(260).status, 200);
        assert_eq!(
            with_length(60_000).json["detail"],
            format!("The {name} header may be at most 260 bytes.")
        );
    }
}

#[tokio::test]
async fn a_reader_that_stalls_is_dropped() {
    let server = TestServer::start(&[("SEEDCADE_HELLO_SECONDS", "1"), METRICS]).await;
    let mut reader = TcpStream::connect(&server.address).unwrap();
    reader.write_all("GET /seedcade.wasm HTTP/1.1\r\nHost: a\r\n\r\n".repeat(20).as_bytes()).unwrap();
    reader.peek(&mut [0]).unwrap();
    server.until("the reader to be dropped", |server| server.metric("connections") == 0.0).await;
}

#[tokio::test]
async fn a_reader_that_is_only_slow_is_not_dropped() {
    let server = TestServer::start(&[("SEEDCADE_HELLO_SECONDS", "3"), METRICS]).await;
    let mut reader = TcpStream::connect(&server.address).unwrap();
    reader.write_all("GET /seedcade.wasm HTTP/1.1\r\nHost: a\r\n\r\n".repeat(20).as_bytes()).unwrap();
    for _ in 0..60 {
        reader.read_exact(&mut [0; 20_000]).unwrap();
        time::sleep(Duration::from_millis(100)).await;
    }
    assert_eq!(server.metric("connections"), 1.0);
}

#[tokio::test]
async fn a_page_of_another_origin_can_read_why_it_is_refused_and_for_how_long() {
    let origin = [("origin", "https://a.example")];
    let server = TestServer::start(&[("SEEDCADE_REQUESTS_PER_MINUTE", "1")]).await;
    let [_, refused] = [(); 2].map(|()| server.request("GET", "/api/v1/games", &origin, ""));
    assert!(refused.headers.contains_key("retry-after"));
    assert!(refused.headers["access-control-expose-headers"].to_str().unwrap().contains("retry-after"));

    let server = TestServer::start(&[("SEEDCADE_MAX_CONNECTIONS", "1")]).await;
    let _only = server.socket("").await;
    let refused = server.request("GET", "/api/v1/games", &origin, "");
    assert_eq!((refused.status, refused.headers["access-control-allow-origin"].as_bytes()), (503, &b"*"[..]));
}

#[tokio::test]
async fn a_socket_is_closed_with_the_code_for_its_cause() {
    let close_code = async |client: &mut JsonClient| loop {
        if let Message::Close(frame) = client.socket.next().await.unwrap().unwrap() {
            return frame.map(|frame| u16::from(frame.code));
        }
    };
    let mut server = TestServer::start(&[]).await;
    let (room, [mut oversized, mut replaced]) = server.duel().await;
    oversized.socket.send(Message::text("x".repeat(5000))).await.unwrap();
    assert_eq!(close_code(&mut oversized).await, Some(1009));
    let mut newer = server.seated_as(&room, &replaced.token).await;
    assert_eq!(close_code(&mut replaced).await, Some(1008));
    server.terminate().await;
    assert_eq!(close_code(&mut newer).await, Some(1012));
}
