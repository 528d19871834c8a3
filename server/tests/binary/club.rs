//! A members-only server: invites, read keys, and the cookie for the pages. `src/tests/closed_routes.rs` walks
//! its routes.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    events::EventStream,
    harness::{
        ADMIN_TOKEN, GAME, HttpAnswer, MEMBERS_ONLY, TestServer, id, on_both_databases, refusal_to_start,
        text,
    },
};

const BOARD: &str = "/api/v1/leaderboards/five-point-five?board=wins";
const AS_BROWSER: (&str, &str) = ("accept", "text/html");

pub(crate) fn sign_up(server: &TestServer, invite: &str) -> HttpAnswer {
    server.request("POST", "/api/v1/players", &[], &json!({"invite": invite}).to_string())
}

pub(crate) fn new_key(server: &TestServer) -> Value {
    server.admin("POST", "keys", &json!({"name": "Hall screen"})).json
}

/// Does what the game does when it starts in a browser, and returns the header that sets the cookie for the pages.
fn set_cookie(server: &TestServer, token: &str) -> Option<String> {
    let headers = [("seedcade-same-origin", "1"), ("authorization", &format!("Bearer {token}"))];
    let answer = server.request("PUT", "/remember/http-80/token", &headers, "");
    let mut cookies = answer.headers.get_all("set-cookie").iter().map(|cookie| cookie.to_str().unwrap());
    cookies.find(|cookie| cookie.starts_with("seedcade_key_")).map(String::from)
}

fn sent_back(set_cookie: &str) -> (&str, &str) {
    ("cookie", set_cookie.split(';').next().unwrap())
}

#[test]
fn it_needs_an_admin_token() {
    let said = refusal_to_start(TempDir::new().unwrap().path(), &[(MEMBERS_ONLY.0.into(), "Yes".into())]);
    assert!(said.contains("--members-only needs --admin-token"), "{said}");
}

#[tokio::test]
async fn closing_a_server_keeps_its_players_and_an_invite_works_until_it_is_used_up_or_revoked() {
    on_both_databases(async |mut server| {
        let founder = server.token();
        assert_eq!(sign_up(&server, "ignored while the server is open").status, 201);
        assert_eq!(set_cookie(&server, &founder), None);
        server.set(MEMBERS_ONLY.0, MEMBERS_ONLY.1);
        server.set("SEEDCADE_LOG_LEVEL", "debug");
        server.restart().await;
        assert_eq!(
            (server.get_as(&founder, BOARD).status, server.get(BOARD).refusal()),
            (200, (401, "members_only"))
        );
        assert_eq!(server.request("POST", "/api/v1/players", &[], "{}").refusal(), (401, "members_only"));

        let invite =
            server.admin("POST", "invites", &json!({"uses": 3, "days": 2, "name": " Class  7B "})).json;
        let (code, url) = (text(&invite["invite"]), text(&invite["url"]));
        assert_eq!(url, format!("http://{}/?invite={code}", server.address));
        assert!(text(&invite["qr"]).contains("<svg"));
        let guests = [code.into(), code.to_lowercase().replace('-', " "), format!("Come ({url}). Now!")]
            .map(|typed| sign_up(&server, &typed).json);
        assert!(text(&sign_up(&server, code).json["detail"]).contains("used up"));
        let invited = server.admin("GET", &format!("players?invite={}", id(&invite)), &Value::Null).json;
        assert_eq!(invited["players"].as_array().unwrap().len(), 3);
        assert_eq!(invited["players"][0]["invite"], json!({"id": invite["id"], "name": "Class 7B"}));

        let second = server.admin("POST", "invites", &Value::Null).json;
        let member = sign_up(&server, text(&second["invite"])).json;
        server.as_admin("DELETE", &format!("invites/{}", id(&second)));
        assert_eq!(sign_up(&server, text(&second["invite"])).refusal(), (403, "bad_invite"));
        for player in guests.iter().chain([&member]) {
            assert_eq!(server.get_as(text(&player["token"]), BOARD).status, 200);
        }
        let first_page = server.admin("GET", "invites?limit=1", &Value::Null).json;
        let last_page =
            server.admin("GET", &format!("invites?cursor={}", text(&first_page["next"])), &Value::Null).json;
        let state = |page: &Value| {
            json!([page["invites"][0]["status"], page["invites"][0]["used"], page["invites"][0]["uses"]])
        };
        assert_eq!(
            [state(&first_page), state(&last_page)],
            [json!(["revoked", 1, 30]), json!(["used_up", 3, 3])]
        );

        let key = new_key(&server);
        server.get(&format!("{BOARD}&key={}", text(&key["token"])));
        for secret in [code, &code.replace('-', ""), text(&key["token"])] {
            server.assert_not_kept(secret);
        }
        for bad in [json!({"uses": 0}), json!({"days": 366}), json!({"uses": "2"}), json!({"hours": 1})] {
            assert_eq!(server.admin("POST", "invites", &bad).status, 400, "{bad}");
        }
    })
    .await;
}

#[tokio::test]
async fn a_stranger_is_told_to_ask_for_an_invite_and_no_preview_or_socket_tells_them_more() {
    let server = TestServer::club(&[]).await;
    let (ada, ben) = (server.player(&json!({"name": "Adalind"})), server.player(&json!({})));
    let (played, room) = (server.win(&ada, &ben).await, server.room(json!({})));
    let _seated = server.seated_as(&room, text(&ada["token"])).await;
    let page = server.request("GET", &format!("/leaderboard/players/{}", id(&ada)), &[AS_BROWSER], "");
    assert!(page.status == 401 && page.text().contains("Ask its host for an invite."));
    for link in [format!("/?room={room}"), format!("/?replay={}", text(&played)), "/?invite=X".into()] {
        let page = server.get(&link).text();
        assert!(
            !page.contains("Adalind") && !page.contains("Five Point Five") && page.contains("og:title"),
            "{link}"
        );
    }
    let taken = json!({"name": "Adalind", "invite": "A".repeat(20)}).to_string();
    assert_eq!(server.request("POST", "/api/v1/players", &[], &taken).refusal(), (403, "bad_invite"));
    assert!(text(&sign_up(&server, &room).json["detail"]).starts_with("A room's link is no invite"));
    for first in [json!({"watch": {"room": room}}), json!({"hello": {"token": "sck_0"}})] {
        let mut socket = server.socket("?format=json").await;
        socket.ask(first, "error").await;
        assert_eq!(socket.frame().await, None);
    }
}

#[tokio::test]
async fn a_private_room_s_link_is_an_invite_if_the_host_allows_it() {
    let server = TestServer::club(&[("SEEDCADE_ROOM_INVITES", "on")]).await;
    let (host, private, public) =
        (server.player(&json!({})), server.room(json!({})), server.room(json!({"public": true})));
    let _seated = server.seated_as(&private, text(&host["token"])).await;
    let guest = sign_up(&server, &format!("http://{}/?room={}", server.address, private.to_lowercase())).json;
    let way_in = &server.admin("GET", &format!("players/{}", id(&guest)), &Value::Null).json["room_invite"];
    assert_eq!((text(&way_in["code"]), &way_in["host"]["id"]), (private.as_str(), &host["id"]));
    server.as_admin("DELETE", &format!("rooms/{private}"));
    let mut visitor = server.seated_as(&public, text(&host["token"])).await;
    for room in [&private, &public] {
        assert_eq!(sign_up(&server, room).refusal(), (403, "bad_invite"));
    }
    visitor.ask(json!("leave"), "left").await;
    assert_eq!(
        sign_up(&server, &public).refusal(),
        (403, "bad_invite"),
        "a public room that is no longer listed"
    );
    let reserved = json!({"name": "You", "invite": "0".repeat(20)});
    assert_eq!(server.write("POST", "/api/v1/players", "", &reserved).refusal(), (403, "bad_invite"));
}

#[tokio::test]
async fn a_read_key_reads_and_watches_changes_nothing_and_stops_at_once_when_it_is_revoked() {
    let server = TestServer::club(&[]).await;
    let (made, (room, _players)) = (new_key(&server), server.duel().await);
    let key = text(&made["token"]);
    let [by_header, by_link] = [server.get_as(key, BOARD), server.get(&format!("{BOARD}&key={key}"))];
    assert!(by_header.status == 200 && by_link.bytes == by_header.bytes);
    assert!(by_link.headers.get_all("cache-control").iter().any(|value| value == "private"));
    let embed = server.request("GET", &format!("/embed/{GAME}?key={key}"), &[AS_BROWSER], "");
    assert!(embed.status == 200 && !embed.text().contains(key) && !embed.headers.contains_key("set-cookie"));

    assert_eq!(
        server.write("POST", "/api/v1/rooms", key, &json!({"game": GAME})).refusal(),
        (403, "read_only")
    );
    for (method, path) in
        [("GET", "players/me"), ("DELETE", "players/me"), ("GET", "players/me/data"), ("GET", "admin/log")]
    {
        assert_eq!(server.write(method, &format!("/api/v1/{path}"), key, &Value::Null).status, 401, "{path}");
    }
    let mut screens = [server.hello(key).await, server.hello(key).await];
    for screen in &mut screens {
        for entry in [json!({"join": {"room": room}}), json!({"quick": {"game": GAME}})] {
            assert_eq!(screen.ask(entry, "error").await["message"], "A read key can only watch.");
        }
        screen.ask(json!({"watch": {"room": room}}), "view").await;
    }

    let mut stream = EventStream::open(&server, &format!("after=now&key={key}"), "");
    let kept = new_key(&server);
    let mut kept_stream = EventStream::open(&server, &format!("after=now&key={}", text(&kept["token"])), "");
    server.as_admin("DELETE", &format!("keys/{}", id(&made)));
    assert_eq!(server.get_as(key, BOARD).refusal(), (401, "bad_token"));
    for screen in &mut screens {
        assert_eq!(screen.next("error").await["code"], "bad_token");
    }
    assert_eq!((stream.next(), &kept_stream.next().unwrap()["type"]), (None, &json!("boards.changed")));
    assert_eq!(server.admin("GET", "keys", &Value::Null).json["keys"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn a_member_s_cookie_reads_the_pages_and_nothing_else_until_they_are_banned() {
    let server = TestServer::club(&[]).await;
    let member = server.player(&json!({}));
    let token = text(&member["token"]);
    let set = set_cookie(&server, token).unwrap();
    assert!(set.ends_with("; Path=/; HttpOnly; SameSite=Lax") && !set.contains(token), "{set}");
    let (cookie, key) = (sent_back(&set), sent_back(&set).1.split_once('=').unwrap().1);
    assert_eq!(server.write("POST", "/api/v1/players/me/page-key", token, &Value::Null).json["key"], key);
    server.assert_not_kept(key);

    let status = |method, path: &str| server.request(method, path, &[cookie], "").status;
    assert_eq!([status("GET", "/leaderboard"), status("GET", BOARD)], [200, 200]);
    for (method, path) in
        [("POST", "rooms"), ("DELETE", "players/me"), ("GET", "players/me/data"), ("POST", "admin/invites")]
    {
        assert_eq!(
            [
                status(method, &format!("/api/v1/{path}")),
                status(method, &format!("/api/v1/{path}?key={key}"))
            ],
            [401; 2]
        );
    }
    let hello = json!({"hello": {"token": key}});
    assert_eq!(server.socket("?format=json").await.ask(hello, "error").await["code"], "bad_token");
    for too_strong in [token, ADMIN_TOKEN] {
        assert_eq!(server.get(&format!("{BOARD}&key={too_strong}")).status, 401);
    }

    let moved =
        server.request("GET", &format!("/leaderboard/overall?key={key}&period=week"), &[AS_BROWSER], "");
    assert_eq!((moved.status, moved.headers["location"].to_str().unwrap()), (303, "./overall?period=week"));
    assert_eq!(moved.headers["set-cookie"], set);

    let mut stream = EventStream::open(&server, &format!("after=now&key={key}"), "");
    server.as_admin("PUT", &format!("players/{}/ban", id(&member)));
    assert_eq!((stream.next(), status("GET", "/leaderboard")), (None, 403));
    server.as_admin("DELETE", &format!("players/{}", id(&member)));
    let refused = server.request("GET", "/leaderboard", &[cookie], "");
    assert!(
        refused.status == 401 && refused.headers["set-cookie"].to_str().unwrap().contains("=; Max-Age=0")
    );
}

#[tokio::test]
async fn wrong_guesses_of_any_kind_are_limited_and_lock_no_member_out() {
    let mut server =
        TestServer::club(&[("SEEDCADE_WRONG_CODES_PER_MINUTE", "3"), ("SEEDCADE_ROOM_INVITES", "on")]).await;
    let (token, key, invite) = (server.token(), new_key(&server), server.invite.clone().unwrap());
    let guesses: [fn(&TestServer) -> HttpAnswer; 5] = [
        |server| sign_up(server, &"A".repeat(20)),
        |server| sign_up(server, "CCCCC"),
        |server| server.get_as("sck_0", BOARD),
        |server| server.get(&format!("{BOARD}&key=0")),
        |server| server.get_as("the admin's token, perhaps", BOARD),
    ];
    for guess in guesses {
        let statuses = [(); 4].map(|()| guess(&server).status);
        assert!(matches!(statuses, [401 | 403, 401 | 403, 401 | 403, 429]), "{statuses:?}");
        assert_eq!(
            [sign_up(&server, &invite).status, server.get_as(text(&key["token"]), BOARD).status],
            [429; 2]
        );
        let cookie = set_cookie(&server, &token).unwrap();
        assert_eq!(
            [
                server.get_as(&token, BOARD).status,
                server.request("GET", BOARD, &[sent_back(&cookie)], "").status
            ],
            [200; 2]
        );
        server.restart().await;
    }
}
