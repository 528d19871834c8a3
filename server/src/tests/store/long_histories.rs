//! The work on a player with many matches, which is done in steps. `league.rs` checks its results at random.

use std::cell::Cell;

use jiff::Timestamp;
use seedcade_shared::protocol::Player;

use super::support::*;
use crate::{
    ranking::{BoardKind, PlayerKind},
    store::{AccountStatus, Change, Store},
};

const MATCHES: i64 = 12;

/// Each match is on a day of its own, so that it has rows of its own.
async fn win_on_day(store: &Store, players: &[Player], day: i64) {
    let (result, ended) = (finished_in_order(players), Timestamp::from_second(day * 86_400).unwrap());
    after_queueing(|| store.save_match(&result, any_room(), ended)).await;
}

async fn veterans(store: &Store) -> Vec<Player> {
    let players = new_players(store, 2, PlayerKind::People).await;
    for day in 0..MATCHES {
        win_on_day(store, &players, day).await;
    }
    players
}

async fn wins(store: &Store, player: &Player) -> Option<i64> {
    entry(store, &all_time(BoardKind::Wins), player).await.map(|entry| entry.row.value)
}

#[tokio::test]
async fn a_rebuild_in_steps_ends_and_misses_nothing_although_its_player_never_stops_playing() {
    on_both_databases(async |store| {
        let store = store.with_step_size(3);
        let players = veterans(&store).await;
        for status in [AccountStatus::Banned, AccountStatus::Active] {
            store.set_account_status(players[0].id, status).await.unwrap();
        }
        assert_eq!(
            wins(&store, &players[0]).await,
            None,
            "the lifting of the ban has not left this to the backlog"
        );

        let is_over = Cell::new(false);
        let rebuild = async {
            store.work_on_backlog().await.unwrap();
            is_over.set(true);
        };
        let play_on = async {
            let mut played = MATCHES;
            while !is_over.get() {
                win_on_day(&store, &players, MATCHES).await;
                played += 1;
            }
            played
        };
        let ((), played) = tokio::join!(rebuild, play_on);
        assert!(played > MATCHES + 1 && !store.has_backlog().await.unwrap());
        assert_eq!(wins(&store, &players[0]).await, Some(played));
        assert_eq!(all_entries(&store, &all_time(BoardKind::Rating), 9).await.len(), 2);
    })
    .await;
}

#[tokio::test]
async fn no_leader_is_announced_while_another_server_is_rebuilding_a_player() {
    on_both_databases(async |store| {
        let store = store.with_step_size(3);
        let (veterans, newcomers) =
            (veterans(&store).await, new_players(&store, 2, PlayerKind::People).await);
        for player in &veterans {
            store.set_account_status(player.id, AccountStatus::Banned).await.unwrap();
        }
        let before = store.end_of_events().await.unwrap();
        for player in &veterans {
            store.set_account_status(player.id, AccountStatus::Active).await.unwrap();
        }
        let taken = "UPDATE backlog SET due_ms = 9000000000000, under_way = 1";
        store.run_sql(&format!("{taken} WHERE subject = '{}'", veterans[0].id)).await;
        assert!(store.work_on_backlog().await.unwrap());
        win_on_day(&store, &newcomers, MATCHES).await;

        store.run_sql("UPDATE backlog SET due_ms = 1").await;
        finish_backlog(&store).await;
        let leader = |change| match change {
            Change::BoardLeader { player, board: BoardKind::Wins, .. } => Some(player),
            _ => None,
        };
        let events = store.events(Some(before), 99).await.unwrap();
        let leaders = Vec::from_iter(events.into_iter().filter_map(|event| leader(event.change)));
        assert_eq!(leaders, [veterans[0].id]);
    })
    .await;
}

#[tokio::test]
async fn voiding_all_takes_a_few_matches_at_a_time_and_spares_a_later_one() {
    on_both_databases(async |store| {
        let store = store.with_step_size(5);
        let players = veterans(&store).await;
        store.void_matches_of(players[0].id).await.unwrap();
        assert_eq!(wins(&store, &players[0]).await, None);
        win_on_day(&store, &players, MATCHES).await;

        let mut voided_in_step = Vec::new();
        for _ in 0..4 {
            let before = store.end_of_events().await.unwrap();
            store.work_on_backlog().await.unwrap();
            let events = store.events(Some(before), 99).await.unwrap().into_iter();
            let is_voiding = |change: &Change| matches!(change, Change::MatchVoided { all_of: Some(_), .. });
            voided_in_step.push(events.filter(|event| is_voiding(&event.change)).count());
        }
        assert_eq!(voided_in_step, [5, 5, 2, 0]);
        finish_backlog(&store).await;
        let ratings = all_entries(&store, &all_time(BoardKind::Rating), 9).await;
        assert_eq!(
            Vec::from_iter(ratings.iter().map(|entry| (entry.row.value, entry.row.played))),
            [(1138, 1), (927, 1)]
        );
    })
    .await;
}
