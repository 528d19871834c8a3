//! The HTTP routes.

use serde_json::json;

use crate::harness::{GAME, TestServer};

#[tokio::test]
async fn a_bad_request_gets_a_problem_document_that_names_the_cause() {
    let server = TestServer::start(&[]).await;
    let token = server.token();
    let post = |path, body| server.write("POST", &format!("/api/v1/{path}"), &token, &body);
    let board = |query| server.get(&format!("/api/v1/leaderboards/{GAME}?{query}"));
    assert_eq!(post("players", json!({"name": "Ace"})).status, 201);
    for (answer, status, cause) in [
        (post("players", json!({"name": "ACE"})), 409, "has that name"),
        (post("players", json!({"name": "x".repeat(21)})), 409, "this one has 21"),
        (post("players", json!({"name": "A\u{200b}ce"})), 409, "invisible"),
        (post("players", json!({"name": "A\u{200d}ce"})), 409, "has that name"),
        (post("players", json!({"program": "yes"})), 400, "program"),
        (post("tokens", json!({"recovery_code": "ABCD"})), 404, "this one has 4"),
        (post("tokens", json!({"recovery_code": "A".repeat(20)})), 404, "No player on this server"),
        (post("players", json!({"name": "x".repeat(20_000)})), 413, "at most"),
        (post("players", json!({"nmae": "Ace"})), 400, "nmae"),
        (post("players", json!(["Ace"])), 400, "expected a map"),
        (post("rooms", json!({})), 400, "missing field `game`"),
        (post("rooms", json!({"game": "chess"})), 404, "no game \"chess\""),
        (post("rooms", json!({"game": GAME, "seats": -1})), 400, "seats"),
        (post("rooms", json!({"game": GAME, "seats": 2.5})), 400, "seats"),
        (post("rooms", json!({"game": GAME, "seed": "moon"})), 409, "A seed is a whole number"),
        (post("rooms", json!({"game": GAME, "seats": 6})), 409, "2 to 5 seats"),
        (server.request("POST", "/api/v1/rooms", &[], "{}"), 401, "Bearer TOKEN"),
        (server.write("POST", "/api/v1/rooms", "wrong", &json!({})), 401, "has that token"),
        (server.request("DELETE", "/api/v1/rooms", &[], ""), 405, "DELETE"),
        (board("limit=0"), 400, "from 1 to 200"),
        (board("limit=many"), 400, "limit"),
        (board("limit=1&limit=2"), 400, "duplicate field `limit`"),
        (board("cursor=after.1"), 409, "cursor is altered"),
        (board("cursor="), 409, "cursor is altered"),
        (board("cursor=x&around=p_0000000000000001"), 409, "not both"),
        (board("board=daily"), 404, "no daily board"),
        (board("team=2"), 404, "team of 2"),
        (board("team=0"), 400, "team"),
        (board("revision=0"), 400, "revision: it is a whole number from 1"),
        (board("revision=new"), 400, "revision: it is a whole number from 1"),
        (board("revision=99"), 404, "has no revision 99. It has: 1"),
        (board("board=rating&revision=99"), 404, "has no revision 99"),
        (board("date=2026-01-31"), 409, "needs `period=week`"),
        (board("period=day&date=2026-02-30"), 400, "not a date"),
        (board("period=week&date=9999-12-31"), 404, "has not begun"),
        (board("period=week&date=0000-01-01"), 404, "1970"),
        (board("format=csv&limit=5"), 409, "whole board"),
        (board("format=xml"), 400, "xml"),
        (server.get("/api/v1/games?page=2"), 400, "no parameter \"page\""),
        (server.get("/api/v1/players"), 400, "missing field `name`"),
        (server.get("/api/v1/players?name=%ff"), 400, "not UTF-8"),
        (server.get("/api/v1/players/Ace"), 400, "A player id is"),
        (server.get("/api/v1/matches?player=p_0000000000000001"), 404, "No player has the id"),
        (server.get("/api/v1/matches?game=chess"), 404, "chess"),
        (server.get("/api/v1/matches?since=2026-01-31T12:00:00+01:00"), 400, "%2B"),
        (board("board=fastest"), 400, "fastest"),
        (board("sort=name"), 400, "sort"),
        (board("around=7"), 400, "A player id is"),
        (board("around=p_0000000000000001"), 404, "No player has the id"),
        (server.get("/api/v1/leaderboards/chess"), 404, "chess"),
        (server.get("/api/v1/matches/%ff"), 400, "UTF-8"),
        (server.get("/api/v1/matches/m_0000000000000001/replay"), 404, "No finished match"),
        (server.get("/ws"), 400, "only WebSockets"),
        (server.get("/ws?format=xml"), 400, "xml"),
        (server.get("/api/v2"), 404, "nothing at this address"),
    ] {
        assert!(
            answer.json["detail"].as_str().is_some_and(|detail| detail.contains(cause)),
            "{cause}: {}",
            answer.json
        );
        assert_eq!((answer.status, &answer.json["status"]), (status, &json!(status)), "{cause}");
        assert_eq!(answer.headers["content-type"], "application/problem+json");
    }
}

#[tokio::test]
async fn games_and_an_empty_board_can_be_read_from_any_origin() {
    let server = TestServer::start(&[]).await;
    let games = server.request("GET", "/api/v1/games", &[("origin", "https://example.org")], "");
    assert_eq!(games.headers["access-control-allow-origin"], "*");
    assert_eq!(
        (&games.json["games"][0]["id"], &games.json["games"][0]["max_seats"]),
        (&json!(GAME), &json!(5))
    );
    let board = server.get(&format!("/api/v1/leaderboards/{GAME}")).json;
    assert_eq!(
        json!([board["board"], board["entries"], board["total"], board["next"]]),
        json!(["score", [], 0, null])
    );
}

#[tokio::test]
async fn only_public_rooms_are_listed_and_a_new_name_reaches_the_lobby_and_the_list() {
    let server = TestServer::start(&[]).await;
    let (_private, public) = (
        server.room(json!({})),
        server.room(json!({"public": true, "bots": 2.0, "settings": {"wins": 3.0}})),
    );
    let mut host = server.seated(&public).await;
    assert_eq!(
        server.write("PATCH", "/api/v1/players/me", &host.token, &json!({"name": " Zoë "})).json["name"],
        "Zoë"
    );
    assert_eq!(host.next("lobby").await["seats"][0]["player"]["name"], "Zoë");
    let listed = json!({
        "code": public, "game": GAME, "revision": 2, "host": "Zoë", "players": 1, "bots": 2, "seats": 3,
        "joinable": false, "playing": false,
    });
    assert_eq!(server.get("/api/v1/rooms").json, json!({"rooms": [listed]}));
}

#[tokio::test]
async fn an_invite_carries_the_name_that_was_used_or_the_public_url() {
    for (environment, address) in [
        (vec![], "http://arcade.test:81/"),
        (vec![("SEEDCADE_PUBLIC_URL", "https://example.org/play")], "https://example.org/play/"),
    ] {
        let server = TestServer::start(&environment).await;
        let headers = [("host", "arcade.test:81"), ("authorization", &format!("bearer {}", server.token()))];
        let room = server.request("POST", "/api/v1/rooms", &headers, &json!({"game": GAME}).to_string());
        assert_eq!(room.status, 201);
        assert_eq!(room.json["url"], format!("{address}?room={}", room.json["code"].as_str().unwrap()));
    }
}

#[tokio::test]
async fn the_client_is_served_precompressed_and_revalidated() {
    let server = TestServer::start(&[]).await;
    let get = |headers: &[(&str, &str)]| server.request("GET", "/seedcade.wasm", headers, "");
    let plain = get(&[]);
    assert!(plain.bytes.starts_with(b"\0asm") && plain.headers["content-type"] == "application/wasm");
    for (accepted, used) in [("gzip, deflate", "gzip"), ("gzip, br", "br"), ("br;q=0, gzip;q=0.5", "gzip")] {
        let packed = get(&[("accept-encoding", accepted)]);
        assert!(packed.headers["content-encoding"] == used && packed.bytes.len() < plain.bytes.len());
    }
    let unchanged = get(&[("if-none-match", plain.headers["etag"].to_str().unwrap())]);
    assert_eq!((unchanged.status, get(&[("if-none-match", "\"stale\"")]).status), (304, 200));
    let page = server.get("/").text();
    let versioned = page.split('"').find(|link| link.ends_with("/seedcade.wasm")).unwrap();
    let caching = |path: &str| server.get(&format!("/{path}")).headers["cache-control"].clone();
    assert_eq!(
        ["", "seedcade.wasm", versioned].map(caching),
        ["no-cache", "no-cache", "private, max-age=31536000, immutable"]
    );
    assert!(String::from_utf8_lossy(&server.get("/?room=CCCCC").bytes).contains("id=\"status\""));
}
