//! Moderation that lasts: locked and hidden names, the name filter, voiding a cheat, and the admin's log.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{GAME, HttpAnswer, TestServer, id, on_both_databases, refusal_to_start, text};

fn rename(server: &TestServer, player: &Value, name: &str) -> HttpAnswer {
    server.write("PATCH", "/api/v1/players/me", text(&player["token"]), &json!({"name": name}))
}

fn admin_get(server: &TestServer, path: &str) -> Value {
    server.admin("GET", path, &Value::Null).json
}

#[tokio::test]
async fn the_admin_s_choice_of_name_stays_until_it_is_unlocked() {
    on_both_databases(async |server| {
        let player = server.player(&json!({"name": "Rude"}));
        let path = format!("players/{}", id(&player));
        // Giving a player their own name locks it too.
        for name in ["Rude", "Polite"] {
            assert_eq!(server.admin("PATCH", &path, &json!({"name": name})).json["name"], name);
            assert_eq!(rename(&server, &player, "Ruder").refusal(), (403, "name_locked"));
        }
        assert_eq!(admin_get(&server, &path)["name_locked"], true);
        server.as_admin("DELETE", &format!("{path}/name-lock"));
        assert_eq!(["Kind", "Kinder"].map(|name| rename(&server, &player, name).status), [200; 2]);

        let log = |server: &TestServer| {
            let entry = |one: &Value| json!([one["action"], one["player_name"], one["note"]]);
            Value::from_iter(admin_get(server, "log")["actions"].as_array().unwrap().iter().map(entry))
        };
        let renamed = json!(["rename_player", "Kinder", "Rude"]);
        assert_eq!(log(&server), json!([["unlock_name", "Kinder", null], renamed, renamed]));
        server.as_admin("DELETE", &path);
        assert_eq!(
            (&log(&server)[0], &log(&server)[3]),
            (&json!(["delete_player", null, null]), &json!(["rename_player", null, null]))
        );
        assert_eq!(
            (server.admin("DELETE", &path, &Value::Null).status, rename(&server, &player, "Back").status),
            (404, 401)
        );
        assert!(!server.log().contains("Rude") && !server.log().contains("Polite"));
    })
    .await;
}

#[tokio::test]
async fn a_banned_name_shows_nowhere_but_to_the_admin_and_its_player_can_still_leave() {
    on_both_databases(async |server| {
        let ([rude, ada, ben], token_of) =
            (server.players(), |player: &Value| text(&player["token"]).to_owned());
        rename(&server, &rude, "Zorblax");
        let played = server.win(&rude, &ada).await;
        let [_banned, mut stayer, mut last] =
            server.play(json!({"seats": 3, "public": true}), &[rude.clone(), ada.clone(), ben]).await;
        let (rude_id, ada_id, played, room) = (id(&rude), id(&ada), text(&played), stayer.room.clone());
        let places = [
            "/api/v1/players?name=zorblax".into(),
            "/api/v1/players?name=".into(),
            format!("/api/v1/players/{rude_id}"),
            format!("/api/v1/players/{ada_id}/versus/{rude_id}"),
            format!("/api/v1/players/{ada_id}/rivals"),
            format!("/api/v1/matches/{played}"),
            "/api/v1/csv/matches".into(),
            "/api/v1/events".into(),
            "/api/v1/leaderboards".into(),
            format!("/api/v1/leaderboards/{GAME}?players={rude_id}"),
            "/api/v1/rooms".into(),
            format!("/api/v1/rooms/{room}"),
            "/leaderboard/matches".into(),
            format!("/leaderboard/matches/{played}"),
            format!("/leaderboard/players/{ada_id}"),
            format!("/leaderboard/choose?players={rude_id}"),
            format!("/?replay={played}"),
            format!("/?room={room}"),
            "/embed".into(),
        ];
        let showing =
            || Vec::from_iter(places.iter().filter(|path| server.get(path).text().contains("Zorblax")));
        assert_eq!(showing(), Vec::from_iter(&places));

        server.as_admin("PUT", &format!("players/{rude_id}/ban"));
        server.admin("PATCH", &format!("players/{rude_id}"), &json!({"name": "Zorblax 2"}));
        assert_eq!(showing(), [""; 0]);
        last.send(json!("leave")).await;
        assert!(!stayer.next("result").await.to_string().contains("Zorblax"));
        for list in ["bans", "players?name=zorb", "players"] {
            assert!(admin_get(&server, list).to_string().contains("Zorblax 2"), "{list}");
        }
        assert_eq!(admin_get(&server, "bans")["players"].as_array().unwrap().len(), 1);

        let data = server.get_as(&token_of(&rude), "/api/v1/players/me/data").json;
        assert_eq!(
            (&data["account"][0]["name"], &data["moderation"][0]["action"]),
            (&json!("Zorblax 2"), &json!("ban_player"))
        );
        assert_eq!(server.write("DELETE", "/api/v1/players/me", &token_of(&rude), &Value::Null).status, 204);
        assert_eq!(admin_get(&server, "bans")["players"], json!([]));
    })
    .await;
}

#[tokio::test]
async fn a_result_that_waits_for_an_absent_player_lacks_a_name_that_has_since_been_banned() {
    let server = TestServer::with_admin(&[]).await;
    let players = [server.player(&json!({"name": "Zorblax"})), server.player(&json!({}))];
    let [mut rude, other] = server.play(json!({}), &players).await;
    let (token, room) = (other.token.clone(), other.room.clone());
    drop(other);
    rude.until("lobby", |lobby| lobby["seats"][1]["away"] == true).await;
    rude.send(json!("leave")).await;
    server.until("the result", |server| server.get("/api/v1/matches").text().contains("Zorblax")).await;
    server.as_admin("PUT", &format!("players/{}/ban", id(&players[0])));
    let again = server.hello(&token).await.ask(json!({"join": {"room": room}}), "result").await;
    assert!(!again.to_string().contains("Zorblax"), "{again}");
}

#[tokio::test]
async fn a_ban_hides_the_name_on_a_seat_that_its_player_has_left() {
    let server = TestServer::with_admin(&[]).await;
    let players =
        [server.player(&json!({"name": "Zorblax"})), server.player(&json!({})), server.player(&json!({}))];
    let [mut rude, mut stays, mut leaves] = server.play(json!({"seats": 3}), &players).await;
    rude.ask(json!("leave"), "left").await;
    server.as_admin("PUT", &format!("players/{}/ban", id(&players[0])));
    leaves.send(json!("leave")).await;
    assert_eq!(stays.next("result").await["players"][0]["name"], "Deleted player");
}

#[tokio::test]
async fn one_call_voids_a_cheat_s_matches_and_the_rest_are_rated_as_if_they_had_never_played() {
    on_both_databases(async |server| {
        let [cheat, ada, ben] = server.players();
        for (winner, loser) in [(&cheat, &ada), (&ada, &ben), (&cheat, &ben)] {
            server.win(winner, loser).await;
        }
        server.as_admin("POST", &format!("players/{}/void", id(&cheat)));
        let board =
            |server: &TestServer| server.get(&format!("/api/v1/leaderboards/{GAME}?board=rating")).json;
        server.until("the rating", |server| board(server)["updating"] == false).await;
        let row = |entry: &Value| json!([entry["player"]["id"], entry["value"]]);
        let rows = Value::from_iter(board(&server)["entries"].as_array().unwrap().iter().map(row));
        assert_eq!(rows, json!([[ada["id"], 1138], [ben["id"], 927]]));
        let events = server.get("/api/v1/events").json;
        let voided =
            events["events"].as_array().unwrap().iter().filter(|event| event["type"] == "match.voided");
        assert_eq!(Vec::from_iter(voided.map(|event| &event["all_of"])), [&cheat["id"]; 2]);
        assert_eq!(server.admin("POST", "players/p_0000000000000000/void", &Value::Null).status, 404);
    })
    .await;
}

#[tokio::test]
async fn the_filter_and_the_word_file_bind_players_and_not_the_admin() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("words.txt");
    fs::write(&file, "\u{feff}# Ours\r\nZorblax\r\n").unwrap();
    let words = ("SEEDCADE_NAME_WORDS", file.to_str().unwrap());
    let mut server = TestServer::with_admin(&[("SEEDCADE_NAME_FILTER", "on"), words]).await;
    let player = server.player(&json!({"name": "Dickinson"}));
    for name in ["Sh1thead", "xZORBLAXx"] {
        assert_eq!(server.player(&json!({"name": name}))["code"], "bad_name");
        assert_eq!(rename(&server, &player, name).refusal(), (409, "bad_name"));
    }

    server.set("SEEDCADE_NAME_FILTER", "Generated");
    server.restart().await;
    assert_eq!(
        (rename(&server, &player, "Ada").status, &server.player(&json!({"name": "Ada"}))["status"]),
        (409, &json!(409))
    );
    assert!(server.player(&json!({}))["name"].is_string());
    assert_eq!(
        server.admin("PATCH", &format!("players/{}", id(&player)), &json!({"name": "Dick"})).status,
        200
    );

    fs::remove_file(&file).unwrap();
    let said = refusal_to_start(folder.path(), &[(words.0.into(), words.1.into())]);
    assert!(said.contains("--name-words") && said.contains("cannot be read"), "{said}");
}

#[tokio::test]
async fn the_health_counts_who_is_online_and_the_database_s_size() {
    on_both_databases(async |server| {
        let _playing = server.duel().await;
        let _on_title = server.hello(&server.token()).await;
        let health = admin_get(&server, "health");
        let counts = ["players_online", "rooms", "matches", "results_waiting", "members_only"]
            .map(|name| &health[name]);
        assert_eq!(json!(counts), json!([3, 1, 1, 0, false]));
        assert!(health["database"]["bytes"].as_i64().unwrap() > 100_000);
        assert_eq!(health["database"]["kind"] == "postgresql", server.is_on_postgres());
    })
    .await;
}
