//! The event feed, polled and streamed.

use std::{
    io::{BufRead, BufReader},
    time::Duration,
};

use serde_json::{Value, json};

use crate::harness::{GAME, TestServer, id, on_both_databases};

const STREAM: (&str, &str) = ("accept", "text/event-stream");

/// Reads a stream as a browser does.
pub(crate) struct EventStream {
    lines: Box<dyn Iterator<Item = String>>,
    last_id: String,
}

impl EventStream {
    pub(crate) fn open(server: &TestServer, query: &str, last_id: &str) -> Self {
        let request = ureq::get(format!("http://{}/api/v1/events?{query}", server.address));
        let request = request.header(STREAM.0, STREAM.1).header("last-event-id", last_id);
        let answer = request.config().timeout_global(Some(Duration::from_secs(30))).build().call().unwrap();
        assert_eq!(answer.headers()["content-type"], STREAM.1);
        let lines = BufReader::new(answer.into_body().into_reader()).lines().map_while(Result::ok);
        Self { lines: Box::new(lines), last_id: last_id.into() }
    }
}

impl Iterator for EventStream {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        self.lines.find_map(|line| {
            if let Some(id) = line.strip_prefix("id: ") {
                self.last_id = id.into();
            }
            line.strip_prefix("data: ").map(|data| serde_json::from_str(data).unwrap())
        })
    }
}

/// Polls two events at a time until there are no more. Returns the events and the last cursor.
fn poll(server: &TestServer, mut after: String) -> (Vec<Value>, String) {
    let mut all = Vec::new();
    loop {
        let page = server.get(&format!("/api/v1/events?limit=2&after={after}")).json;
        after = page["next"].as_str().unwrap().into();
        match page["events"].as_array().unwrap().as_slice() {
            [] => return (all, after),
            events => all.extend_from_slice(events),
        }
    }
}

#[tokio::test]
async fn a_poller_and_a_stream_resume_after_a_crash_with_no_gap_and_no_repeat() {
    on_both_databases(async |mut server| {
        let start = server.get("/api/v1/events").json["next"].as_str().unwrap().to_owned();
        let [ada, bo] = server.players();
        let mut stream = EventStream::open(&server, "after=now", "");
        let played = server.win(&ada, &bo).await;
        let (mut polled, cursor) = poll(&server, start);
        let mut streamed: Vec<_> = stream.by_ref().take(2).collect();

        server.restart().await;
        // Only the first of these changes anything.
        for _ in 0..2 {
            server.admin("PATCH", &format!("players/{}", id(&bo)), &json!({"name": "Bo\"\\'"}));
        }
        let stream = EventStream::open(&server, "after=now", &stream.last_id);
        server.as_admin("POST", &format!("matches/{}/void", played.as_str().unwrap()));
        server.write("DELETE", "/api/v1/players/me", ada["token"].as_str().unwrap(), &Value::Null);
        polled.extend(poll(&server, cursor).0);
        streamed.extend(stream.take(polled.len() - 2));

        let ids = |events: &[Value]| events.iter().map(|event| id(event).to_owned()).collect::<Vec<_>>();
        assert_eq!(ids(&streamed), ids(&polled));
        assert!(ids(&polled).is_sorted_by(|one, next| one < next));
        let told = |event: &Value| {
            json!([event["type"], event["match"], event["board"], event["player"], event["game"]])
        };
        // Nobody scored, so either may lead the board of scores.
        let scorer = &polled[2]["player"];
        let expected = json!([
            ["match.saved", played, null, null, GAME],
            ["board.leader", null, "rating", ada["id"], GAME],
            ["board.leader", null, "score", scorer, GAME],
            ["board.leader", null, "wins", ada["id"], GAME],
            ["player.renamed", null, null, bo["id"], null],
            ["match.voided", played, null, null, GAME],
            ["boards.changed", null, null, null, null],
            ["player.deleted", null, null, ada["id"], null],
        ]);
        assert_eq!(polled.iter().map(told).collect::<Value>(), expected);
        assert_eq!(
            json!([polled[1]["name"], polled[1]["value"], polled[4]["name"]]),
            json!([ada["name"], 1138, "Bo\"\\'"])
        );
    })
    .await;
}

#[tokio::test]
async fn a_stream_that_starts_now_and_breaks_before_any_event_misses_none() {
    let mut server = TestServer::with_admin(&[]).await;
    let ada = server.player(&json!({}));
    let rename = |server: &TestServer, name| {
        server.admin("PATCH", &format!("players/{}", id(&ada)), &json!({"name": name}))
    };
    rename(&server, "Before");
    let mut stream = EventStream::open(&server, "after=now", "");
    server.terminate().await;
    assert_eq!(stream.next(), None);
    server.restart().await;
    rename(&server, "Meanwhile");
    let resumed = EventStream::open(&server, "after=now", &stream.last_id).next().unwrap();
    assert_eq!(resumed, server.get("/api/v1/events").json["events"][1]);
}

#[tokio::test]
async fn streams_are_limited_for_the_server_and_for_each_address_behind_a_proxy() {
    let status = |server: &TestServer| server.request("GET", "/api/v1/events", &[STREAM], "").status;
    for (limits, refusal) in [
        (&[("SEEDCADE_MAX_STREAMS", "1")][..], 503),
        (&[("SEEDCADE_CONNECTIONS_PER_ADDRESS", "1"), ("SEEDCADE_TRUSTED_PROXY", "127.0.0.1")], 429),
    ] {
        let server = TestServer::start(limits).await;
        let _open = EventStream::open(&server, "", "");
        assert_eq!((status(&server), server.get("/api/v1/events").status), (refusal, 200));
    }
}
