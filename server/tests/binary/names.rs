//! Names as people type them.

use serde_json::{Value, json};

use crate::harness::{TestServer, on_both_databases};

fn found(server: &TestServer, typed: &str) -> Vec<String> {
    let query: String = url::form_urlencoded::byte_serialize(typed.as_bytes()).collect();
    let players = server.get(&format!("/api/v1/players?name={query}")).json["players"].clone();
    players.as_array().unwrap().iter().map(|player| player["name"].as_str().unwrap().into()).collect()
}

fn rename(server: &TestServer, player: &Value, name: &str) -> u16 {
    server
        .write("PATCH", "/api/v1/players/me", player["token"].as_str().unwrap(), &json!({"name": name}))
        .status
}

#[tokio::test]
async fn a_search_finds_a_name_whatever_keyboard_typed_it_and_the_exact_name_first() {
    on_both_databases(async |server| {
        let scotland = "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f} Isla";
        for name in ["İlkay", "Zoë", "Zoe", "Zoey", "O’Neil", "Łucja", scotland] {
            assert_eq!(server.player(&json!({"name": name}))["name"], name);
        }
        for (typed, expected) in [
            ("ilkay", &["İlkay"][..]),
            ("ILK", &["İlkay"]),
            ("zoe", &["Zoe", "Zoë", "Zoey"]),
            ("ZOË", &["Zoë", "Zoe", "Zoey"]),
            ("o'n", &["O’Neil"]),
            ("luc", &["Łucja"]),
            ("🏴", &[scotland]),
        ] {
            assert_eq!(found(&server, typed), expected, "{typed}");
        }
    })
    .await;
}

#[tokio::test]
async fn nobody_new_takes_a_name_that_the_games_show_or_that_imitates_another_and_old_names_stay() {
    on_both_databases(async |mut server| {
        let [old_bot, old_twin, other] =
            ["Old bot", "Old twin", "Alice"].map(|name| server.player(&json!({"name": name})));
        for name in ["Bot Nova", "bot ion", "Deleted player", "Open seat", "Аlice", "ΑLICE", "alicе"] {
            assert_eq!(server.player(&json!({"name": name}))["code"], "name_taken", "{name}");
            assert_eq!(rename(&server, &old_bot, name), 409, "{name}");
        }
        assert_eq!([rename(&server, &other, "Аlice"), rename(&server, &other, "Alice")], [200; 2]);

        // Of this Cyrillic letter, only the capital looks like a Latin one.
        let small = server.player(&json!({"name": "вot Nova"}));
        assert_eq!(rename(&server, &small, "Вot Nova"), 409);

        // Store two names as an older release did, with no search key and no skeleton.
        for (old, name) in [("Old bot", "Bot Nova"), ("Old twin", "Аlice")] {
            let key = format!(
                "CAST('{}' AS {})",
                name.to_lowercase(),
                if server.is_on_postgres() { "BYTEA" } else { "BLOB" }
            );
            let keys = format!("name_key = {key}, search_key = NULL, skeleton = NULL");
            server.sql(&format!("UPDATE players SET name = '{name}', {keys} WHERE name = '{old}'")).await;
        }
        server.restart().await;
        assert_eq!(found(&server, "bot"), ["Bot Nova"]);
        let kept = [(&old_bot, "BOT NOVA"), (&old_twin, "Аlice"), (&other, "ALICE")];
        assert_eq!(kept.map(|(player, name)| rename(&server, player, name)), [200; 3]);
    })
    .await;
}
