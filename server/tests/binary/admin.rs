//! What a host can do with `--admin-token`.

use serde_json::{Value, json};

use crate::harness::{GAME, HttpAnswer, TestServer};

const TOKEN: &str = "an-admin-token-for-tests";

async fn hosted() -> TestServer {
    TestServer::start(&[("SEEDCADE_ADMIN_TOKEN", TOKEN)]).await
}

fn admin(server: &TestServer, method: &str, kind: &str, id: &Value, action: &str) -> HttpAnswer {
    server.write(
        method,
        &format!("/api/v1/admin/{kind}/{}{action}", id.as_str().unwrap()),
        TOKEN,
        &Value::Null,
    )
}

fn values(server: &TestServer, board: &str) -> Vec<Value> {
    let page = server.get(&format!("/api/v1/leaderboards/{GAME}?board={board}")).json;
    page["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["player"]["id"], entry["value"]]))
        .collect()
}

#[tokio::test]
async fn the_routes_are_off_without_a_token_and_closed_to_any_other() {
    let (plain, hosted) = (TestServer::start(&[]).await, hosted().await);
    let status = |server: &TestServer, token: &str| {
        server.write("GET", "/api/v1/admin/rooms", token, &Value::Null).status
    };
    assert_eq!([status(&plain, TOKEN), status(&plain, "")], [404, 404]);
    assert_eq!(
        [status(&hosted, TOKEN), status(&hosted, ""), status(&hosted, &hosted.token())],
        [200, 401, 401]
    );
    let is_documented = |server: &TestServer| {
        server.get("/api/v1/openapi.json").json["paths"]["/api/v1/admin/rooms"].is_object()
    };
    assert!(is_documented(&hosted) && !is_documented(&plain));
}

#[tokio::test]
async fn a_closed_room_stores_its_match_unranked_and_stays_closed() {
    let mut server = hosted().await;
    let (room, [mut first, second]) = server.duel().await;
    let rooms = |server: &TestServer| {
        server.write("GET", "/api/v1/admin/rooms", TOKEN, &Value::Null).json["rooms"].clone()
    };
    assert_eq!(
        json!([rooms(&server)[0]["code"], rooms(&server)[0]["members"]]),
        json!([room, [first.id, second.id]])
    );
    assert_eq!([0, 1].map(|_| admin(&server, "DELETE", "rooms", &json!(room), "").status), [204, 404]);
    let result = first.next("result").await;
    assert_eq!(first.next("error").await["code"], "room_closed");

    server.terminate().await;
    server.restart().await;
    assert_eq!(rooms(&server), json!([]));
    assert_eq!(server.get("/api/v1/matches").json["matches"][0]["unranked"], result["unranked"]);
    assert!(result["unranked"].as_str().unwrap().contains("closed"));
}

#[tokio::test]
async fn a_player_can_be_renamed_recovered_banned_and_let_back() {
    let server = hosted().await;
    let (cheat, honest) = (server.player(&json!({})), server.player(&json!({})));
    server.win(&cheat, &honest).await;
    let (id, token, ratings) = (&cheat["id"], cheat["token"].as_str().unwrap(), values(&server, "rating"));
    let mut seated = server.seated_as(&server.room(json!({})), token).await;

    server.write(
        "PATCH",
        &format!("/api/v1/admin/players/{}", id.as_str().unwrap()),
        TOKEN,
        &json!({"name": "Polite"}),
    );
    assert_eq!(seated.next("lobby").await["seats"][0]["player"]["name"], "Polite");
    let code = admin(&server, "POST", "players", id, "/recovery-code").json.to_string();
    let recover = || server.request("POST", "/api/v1/tokens", &[], &code);
    assert_eq!(&recover().json["id"], id);

    assert_eq!(admin(&server, "PUT", "players", id, "/ban").status, 204);
    assert_eq!(seated.next("error").await["code"], "banned");
    assert_eq!(
        [recover().status, server.write("GET", "/api/v1/players/me", token, &Value::Null).status],
        [403, 403]
    );
    assert_eq!((values(&server, "wins"), values(&server, "rating").as_slice()), (vec![], &ratings[1..]));

    assert_eq!(admin(&server, "DELETE", "players", id, "/ban").status, 204);
    assert_eq!((&server.hello(token).await.id, values(&server, "rating")), (id, ratings));
}

#[tokio::test]
async fn a_voided_match_leaves_the_boards() {
    let server = hosted().await;
    let (one, other) = (server.player(&json!({})), server.player(&json!({})));
    server.win(&one, &other).await;
    let before = (values(&server, "rating"), values(&server, "wins"));
    let thrown = server.win(&other, &one).await;
    assert_eq!([0, 1].map(|_| admin(&server, "POST", "matches", &thrown, "/void").status), [204; 2]);
    assert_eq!((values(&server, "rating"), values(&server, "wins")), before);
    assert!(
        server.get("/api/v1/matches").json["matches"][0]["unranked"].as_str().unwrap().contains("voided")
    );
    server.assert_not_kept(TOKEN);
}
