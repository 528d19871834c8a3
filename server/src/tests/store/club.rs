//! Invites, keys, the admin's log, a player's own data, and pruning.

use std::collections::HashSet;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::support::*;
use crate::{
    ids::{InviteId, KeyId},
    names::PlayerName,
    players::PlayerRegistry,
    ranking::PlayerKind,
    secrets::{self, SecretHash},
    store::{Admission, Invite, InviteError, PERSONAL_DATA, ReadKey, Store, StoreError, TimeCursor},
};

async fn invite(store: &Store, uses: i64, lasts_seconds: i64) -> Admission {
    let ((_, hash), created) = (secrets::new_code(), Timestamp::now());
    let expires = created + SignedDuration::from_secs(lasts_seconds);
    let invite =
        Invite { id: InviteId::random(), name: None, uses, used: 0, created, expires, revoked: None };
    store.create_invite(&invite, &hash).await.unwrap();
    Admission::Invite(hash)
}

#[tokio::test]
async fn an_invite_lets_in_exactly_its_uses_even_if_all_come_at_once_and_a_failure_costs_none() {
    on_both_databases(async |store| {
        let (players, three) = (PlayerRegistry::new(store.clone()), invite(&store, 3, 60).await);
        let reserved = players.create(PlayerName::parse("You").ok(), PlayerKind::People, Some(&three)).await;
        assert!(matches!(reserved, Err(StoreError::NameReserved)));
        let come = |_| {
            after_queueing(async || match players.create(None, PlayerKind::People, Some(&three)).await {
                Err(StoreError::Invite(InviteError::UsedUp)) => Ok(0),
                outcome => outcome.map(|_| 1),
            })
        };
        assert_eq!(futures_util::future::join_all((0..8).map(come)).await.iter().sum::<i32>(), 3);
        assert_eq!(store.invites(TimeCursor::NEWEST, 9).await.unwrap()[0].used, 3);

        let expired = players.create(None, PlayerKind::People, Some(&invite(&store, 1, 0).await)).await;
        assert!(matches!(expired, Err(StoreError::Invite(InviteError::Expired))));
    })
    .await;
}

#[tokio::test]
async fn the_keys_and_the_log_stay_within_their_limits() {
    on_both_databases(async |store| {
        let counted = "WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 10000)";
        store
            .run_sql(&format!(
                "{counted} INSERT INTO admin_log (number, at_ms, action, subject) SELECT n, 0, 'old', '' FROM counted;
                 {counted} INSERT INTO read_keys SELECT 'k' || n, 'h' || n, '', 0 FROM counted WHERE n < 100"
            ))
            .await;
        store.log_action("new", "", None).await.unwrap();
        let log = store.admin_log(i64::MAX, 20_000).await.unwrap();
        assert_eq!((log.len(), log[0].action.as_str(), log[9999].number), (10_000, "new", 2));

        let add = async |secret| {
            let key = ReadKey { id: KeyId::random(), name: "Hall".into(), created: Timestamp::now() };
            store.create_read_key(&key, &SecretHash::of(secret)).await
        };
        assert!(matches!((add("a").await, add("b").await), (Ok(()), Err(StoreError::TooManyKeys(100)))));
    })
    .await;
}

#[test]
fn a_player_s_data_reads_every_table_that_refers_to_players() {
    let sql: String = seedcade_migrations::FILES.iter().map(|file| file.1).collect();
    let tables = sql.split("CREATE TABLE ").skip(1).map(|table| table.split_once(");").unwrap().0);
    let referring =
        tables.filter(|table| table.contains("player_id")).map(|table| table.split(' ').next().unwrap());
    let is_read =
        |table: &&str| PERSONAL_DATA.iter().any(|(_, select)| select.contains(&format!("FROM {table}")));
    // The first is about deleted players, and the second copies positions from the boards.
    let unread = HashSet::from_iter(referring.filter(|table| !is_read(table)));
    assert_eq!(unread, HashSet::from(["deleted_skills", "board_blocks"]));
}

#[tokio::test]
async fn a_player_s_data_has_each_kind_of_value_and_nothing_of_others_but_their_ids() {
    on_both_databases(async |store| {
        let players = new_players(&store, 2, PlayerKind::People).await;
        let result = finished_in_order(&players);
        store.save_match(&result, any_room(), Timestamp::from_second(60).unwrap()).await.unwrap();
        let text = store.personal_data(players[0].id).await.unwrap();
        let data: Value = serde_json::from_str(&text).unwrap();
        let (account, played) = (&data["account"][0], &data["matches"][0]);
        assert_eq!((&account["name"], &account["banned"]), (&players[0].name.as_str().into(), &Value::Null));
        assert_eq!((&played["ended"], &played["rating"]), (&"1970-01-01T00:01:00.000Z".into(), &1138.into()));
        assert_eq!((&played["stats"]["kills"], &data["rivals"][0]["wins"]), (&2.into(), &1.into()));
        assert!(data["skills"][0]["mu"].as_f64().unwrap() > 25.0 && data["skills"][0]["season"].is_null());
        assert!(data["tokens"][0]["created"].is_string() && data["boards"][0]["value"].is_i64());
        assert!(text.contains(&players[1].id.to_string()) && !text.contains(&players[1].name));
    })
    .await;
}

#[tokio::test]
async fn a_guest_whose_first_result_comes_after_the_search_is_not_pruned() {
    on_both_databases(async |store| {
        let players = new_players(&store, 2, PlayerKind::People).await;
        let found = store.unused_guests(Timestamp::MAX).await.unwrap();
        assert_eq!(found.len(), 2);
        store.save_match(&finished_in_order(&players[..1]), any_room(), Timestamp::now()).await.unwrap();
        assert_eq!(store.delete_unused_guests(&found).await.unwrap(), [players[1].id]);
        assert_eq!(store.delete_unused_guests(&[]).await.unwrap(), []);
    })
    .await;
}
