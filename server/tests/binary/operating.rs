//! Metrics, logs, headers, and moving to PostgreSQL.

use serde_json::{Value, json};

use crate::{
    harness::{GAME, METRICS, TestServer, command},
    postgres,
    restarts::rejoin,
};

#[tokio::test]
async fn metrics_are_served_only_on_their_own_address() {
    let server = TestServer::start(&[METRICS]).await;
    server.win(&server.player(&json!({})), &server.player(&json!({}))).await;
    let (_, [mut playing, _other]) = server.duel().await;
    playing.until("view", |view| view["tick"] != 0).await;
    let names = [
        "rooms",
        "matches",
        "results_stored_total",
        "desyncs_total",
        "http_requests_total{route=\"/api/v1/rooms\",status=\"201\"}",
    ];
    assert_eq!(names.map(|name| server.metric(name)), [2.0, 1.0, 1.0, 0.0, 2.0]);
    assert!(server.metric("room_lateness_seconds_count") > 0.0);
    assert_eq!(server.get("/metrics").status, 404);
}

#[tokio::test]
async fn json_logs_name_the_room_or_connection_and_hold_no_secret_at_any_level() {
    let mut url = url::Url::parse(&postgres::fresh().await.url).unwrap();
    let password = url.password().unwrap_or("not-asked-for").to_owned();
    url.set_password(Some(&password)).unwrap();
    url.set_query(Some(&format!("sslpassword={password}")));
    let environment =
        [("SEEDCADE_LOG_FORMAT", "json"), ("SEEDCADE_LOG_LEVEL", "trace"), ("DATABASE_URL", url.as_str())];
    let server = TestServer::start(&environment).await;
    let (room, [mut winner, mut quitter]) = server.duel().await;
    quitter.send(json!("leave")).await;
    winner.next("saved").await;

    let lines: Vec<Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let span_of = |message: &str| &lines.iter().find(|line| line["message"] == message).unwrap()["span"];
    assert_eq!(
        (&span_of("match ended")["code"], &span_of("hello")["name"]),
        (&json!(room), &json!("connection"))
    );
    [&winner.token[4..], &password].into_iter().for_each(|secret| server.assert_not_kept(secret));
}

#[tokio::test]
async fn every_answer_has_the_security_headers() {
    let server = TestServer::start(&[]).await;
    for path in
        ["/", "/leaderboard", "/leaderboard?period=year", "/api/v1/games", "/api/v1/docs/", "/nothing"]
    {
        let headers = server.get(path).headers;
        assert!(
            headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self';"),
            "{path}"
        );
        assert_eq!(
            [&headers["x-content-type-options"], &headers["referrer-policy"]],
            ["nosniff", "no-referrer"]
        );
    }
}

#[tokio::test]
async fn sqlite_is_copied_into_postgres_whole() {
    let mut old = TestServer::start(&[("SEEDCADE_PUBLIC_URL", "https://example.org/")]).await;
    let players = ["Zoë", "שלום", "Gone"].map(|name| old.player(&json!({"name": name})));
    let token = |index: usize| players[index]["token"].as_str().unwrap();
    let first = old.win(&players[0], &players[1]).await;
    old.win(&players[2], &players[0]).await;
    old.write("DELETE", "/api/v1/players/me", token(2), &Value::Null);
    let code = old.write("POST", "/api/v1/players/me/recovery-code", token(0), &Value::Null).json.to_string();
    let (room, mut playing) = old.duel().await;
    let paths = [
        format!("/api/v1/leaderboards/{GAME}?board=rating"),
        format!("/api/v1/players/{}", players[0]["id"].as_str().unwrap()),
        format!("/api/v1/matches/{}/replay", first.as_str().unwrap()),
        "/api/v1/matches".into(),
        "/api/v1/players?name=ZO".into(),
    ];
    let read = |server: &TestServer| paths.clone().map(|path| server.get(&path).bytes);
    let (before, database, folder) = (read(&old), postgres::fresh().await, old.folder.path().to_owned());
    let copy = || {
        let output = command()
            .args(["copy-to-postgres", "--database-url", &database.url, "--data-dir"])
            .arg(&folder)
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(copy().contains("another server is using"));
    old.terminate().await;
    let said = copy();
    assert!(said.contains("2 replays") && said.contains("Copied."), "{said}");
    assert!(copy().contains("already has players"));

    let new = TestServer::start(&[
        ("DATABASE_URL", &database.url),
        ("SEEDCADE_PUBLIC_URL", "https://example.org/"),
    ])
    .await;
    assert_eq!(read(&new), before);
    assert_eq!(new.request("POST", "/api/v1/tokens", &[], &code).json["id"], new.hello(token(0)).await.id);
    rejoin(&new, &room, &mut playing).await;

    // The same match on both servers gives the same ratings only if the exact skill was copied too.
    old.restart().await;
    let mut ratings = Vec::new();
    for server in [&old, &new] {
        server.win(&players[1], &players[0]).await;
        ratings.push(server.get("/api/v1/matches?limit=1").json["matches"][0]["ratings"].clone());
    }
    assert_eq!(ratings[0], ratings[1]);
}
