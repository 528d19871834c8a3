//! `--prune-guests-days` and `--prune-replays-days`.

use serde_json::{Value, json};
use sqlx::Row;

use crate::harness::{TestServer, id, on_both_databases, text};

const TEN_DAYS_MS: i64 = 10 * 24 * 60 * 60 * 1000;

#[tokio::test]
async fn only_old_guests_who_never_played_are_pruned_and_only_if_the_host_asks() {
    on_both_databases(async |mut server| {
        let [unused, winner, loser, banned, with_code, seated] = server.players();
        server.win(&winner, &loser).await;
        server.as_admin("PUT", &format!("players/{}/ban", id(&banned)));
        server.write("POST", "/api/v1/players/me/recovery-code", text(&with_code["token"]), &Value::Null);
        let _playing = server.play(json!({"bots": 1}), std::array::from_ref(&seated)).await;
        server.sql(&format!("UPDATE players SET created_ms = created_ms - {TEN_DAYS_MS}")).await;
        let newcomer = server.player(&json!({}));
        let exists = |server: &TestServer, player| {
            server.admin("GET", &format!("players/{}", id(player)), &Value::Null).status == 200
        };

        server.terminate().await;
        server.restart().await;
        assert!(exists(&server, &unused));
        server.terminate().await;
        server.set("SEEDCADE_PRUNE_GUESTS_DAYS", "9");
        server.restart().await;
        server.wait_for_log("guests pruned").await;
        assert!(!exists(&server, &unused));
        assert_eq!(
            [&winner, &loser, &banned, &with_code, &seated, &newcomer].map(|kept| exists(&server, kept)),
            [true; 6]
        );
    })
    .await;
}

#[tokio::test]
async fn an_old_replay_is_pruned_unless_a_board_needs_it_and_its_match_stays() {
    on_both_databases(async |mut server| {
        let [ada, ben, banned] = server.players();
        let mut matches = Vec::new();
        for (winner, loser) in
            [(&ada, &ben), (&ada, &ben), (&ada, &banned), (&ada, &banned), (&ada, &ben), (&ada, &ben)]
        {
            matches.push(text(&server.win(winner, loser).await).to_owned());
        }
        server.as_admin("PUT", &format!("players/{}/ban", id(&banned)));
        // The fifth match stays new. The second is as an older release stored it, which did not note who left.
        server
            .sql(&format!(
                "UPDATE matches SET ended_ms = ended_ms - {TEN_DAYS_MS} WHERE id <> '{}';
                 UPDATE standings SET left_early = NULL WHERE match_id = '{}'",
                matches[4], matches[1]
            ))
            .await;
        server.set("SEEDCADE_PRUNE_REPLAYS_DAYS", "9");
        server.restart().await;
        server.wait_for_log("replays pruned").await;

        // The first match has the best scores, and the last has the ratings.
        let replay = |id: &String| server.get(&format!("/api/v1/matches/{id}/replay"));
        assert_eq!(
            Vec::from_iter(matches.iter().map(|id| replay(id).status)),
            [200, 404, 200, 200, 200, 200]
        );
        assert_eq!(replay(&matches[1]).json["reason"], "pruned");
        let page = server.get(&format!("/leaderboard/matches/{}", matches[1])).text();
        assert!(page.contains("no longer keeps the replay") && !page.contains("Watch the replay</a>"));
        let leavers = sqlx::query("SELECT left_early FROM standings WHERE match_id = $1 ORDER BY place")
            .bind(&matches[1]);
        let leavers = leavers.fetch_all(&mut server.database().await).await.unwrap();
        assert_eq!(Vec::from_iter(leavers.iter().map(|row| row.get::<i64, _>(0))), [0, 1]);
    })
    .await;
}
