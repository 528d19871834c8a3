//! Recovering and deleting a player.

use serde_json::{Value, json};

use crate::harness::{GAME, TestServer};

#[tokio::test]
async fn a_recovery_code_brings_a_player_to_another_device() {
    let server = TestServer::start(&[]).await;
    let first = server.token();
    let code = server.write("POST", "/api/v1/players/me/recovery-code", &first, &Value::Null).json;
    let code = code["recovery_code"].as_str().unwrap();
    let typed = json!({"recovery_code": code.to_lowercase().replace('-', " ")});
    let second = server.request("POST", "/api/v1/tokens", &[], &typed.to_string());
    assert_eq!(second.status, 201);
    let second = second.json["token"].as_str().unwrap();
    assert_ne!(first, second);
    assert_eq!(server.hello(&first).await.id, server.hello(second).await.id);
    server.assert_not_kept(&code.replace('-', ""));
    server.assert_not_kept(code);
}

#[tokio::test]
async fn a_player_deleted_mid_match_is_taken_out_and_the_match_stays_without_the_name() {
    let server = TestServer::start(&[]).await;
    let (room, [mut leaver, mut other]) = server.duel().await;
    let mut idle = server.hello(&leaver.token).await;
    let me = |method| server.write(method, "/api/v1/players/me", &leaver.token, &Value::Null);
    let name = me("GET").json["name"].as_str().unwrap().to_owned();
    assert_eq!((me("DELETE").status, me("DELETE").status), (204, 401));

    assert_eq!(leaver.next("error").await["code"], "bad_token");
    assert_eq!(idle.ask(json!({"join": {"room": room}}), "error").await["code"], "bad_token");
    let result = other.next("result").await;
    other.next("saved").await;
    let stored = server.get(&format!("/api/v1/matches/{}", result["match"].as_str().unwrap())).json;
    assert_eq!(
        (&stored["standings"][1]["player"], stored["players"].as_array().unwrap().len()),
        (&leaver.id, 1)
    );
    assert!(!format!("{result}{stored}").contains(&format!("{name:?}")));
    for (board, value) in [("score", 0), ("rating", 1138), ("wins", 1)] {
        let board = server.get(&format!("/api/v1/leaderboards/{GAME}?board={board}")).json;
        assert_eq!(json!([board["total"], board["entries"][0]["value"]]), json!([1, value]));
    }
    assert_eq!(server.get(&format!("/api/v1/players/{}", leaver.id.as_str().unwrap())).status, 404);
}
