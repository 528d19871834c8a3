//! Reading boards, compared with sorting the matches in memory.

use std::{cmp::Reverse, collections::BTreeSet};

use jiff::{
    Timestamp, ToSpan,
    civil::{Date, date},
};
use seedcade_shared::protocol::Player;

use super::support::*;
use crate::{
    ranking::{BoardKey, BoardKind, Period, PlayerKind},
    store::{AccountStatus, PageStart, RankedRow, Store, StoredMatch},
};

/// This is a Sunday, so that the results fall in two weeks.
const START: &str = "2026-01-04T12:00:00Z";

/// Works out a player's row from the documented rules: its value, when that was reached, and its number of
/// matches.
fn expected_row(
    board: &BoardKey,
    player: &Player,
    oldest_first: &[StoredMatch],
) -> Option<(i64, Timestamp, i64)> {
    let counts = |one: &&StoredMatch| {
        one.unranked.is_none() && board.period.first_day(Period::day_of(one.ended)) == board.first_day
    };
    let own = |one: &'_ StoredMatch| {
        let seat = one.standings.iter().find(|seat| seat.player_id == Some(player.id))?;
        (board.kind == BoardKind::Score || seat.rated.is_some())
            .then_some((one.ended, seat.score, seat.place, seat.rated))
    };
    let seats: Vec<_> = oldest_first.iter().filter(counts).filter_map(own).collect();
    let (value, at) = match board.kind {
        BoardKind::Score => {
            seats.iter().map(|&(at, score, ..)| (score, at)).min_by_key(|&(score, at)| (-score, at))?
        }
        BoardKind::Rating => {
            let closing = seats.last()?.3?.rating;
            (closing, seats.iter().rev().take_while(|seat| seat.3.unwrap().rating == closing).last()?.0)
        }
        _ => (1..).zip(seats.iter().filter(|seat| seat.2 == 1).map(|seat| seat.0)).last()?,
    };
    Some((value, at, seats.len() as i64))
}

async fn agrees_with_a_plain_sort(
    store: &Store,
    board: &BoardKey,
    players: &[Player],
    matches: &[StoredMatch],
    limit: u32,
) {
    let ranked = players.iter().filter(|player| PlayerKind::of(player) == board.who);
    let mut expected: Vec<_> =
        ranked.filter_map(|player| Some((expected_row(board, player, matches)?, player.id))).collect();
    expected.sort_by_key(|&((value, at, _), id)| (Reverse(value), at, id));
    let entries = all_entries(store, board, limit).await;
    let rows = entries
        .iter()
        .map(|RankedRow { rank, player, row }| (*rank, ((row.value, row.at, row.played), player.id)));
    assert_eq!(rows.collect::<Vec<_>>(), (1..).zip(expected).collect::<Vec<_>>(), "{board:?}");

    let size = entries.len().min(limit as usize);
    for (index, entry) in entries.iter().enumerate() {
        assert_eq!(store.board_entry(board, &entry.player).await.unwrap().as_ref(), Some(entry));
        let first = index.saturating_sub((limit as usize - 1) / 2).min(entries.len() - size);
        let around = store.board_page(board, PageStart::Around(entry.clone()), limit).await.unwrap();
        assert_eq!(around.entries, entries[first..first + size]);
        assert_eq!(
            (around.previous.is_some(), around.next.is_some()),
            (first > 0, first + size < entries.len())
        );
        if let Some(cursor) = around.previous {
            let above = store.board_page(board, PageStart::At(cursor), limit).await.unwrap();
            assert_eq!(above.entries, entries[first.saturating_sub(size)..first]);
            assert_eq!(above.previous.is_some(), first > size);
        }
    }
}

#[tokio::test]
async fn top_around_and_paging_both_ways_agree_with_a_plain_sort() {
    for seed in 0..3 {
        on_both_databases(async |store| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut players = new_players(&store, 14, PlayerKind::People).await;
            players.extend(new_players(&store, 6, PlayerKind::Programs).await);
            let (mut now, mut matches) = (START.parse::<Timestamp>().unwrap(), Vec::new());
            for _ in 0..50 {
                // There are few different scores, places and times, so that there are ties of every kind.
                rng.shuffle(&mut players);
                let seated = &players[..rng.usize(1..=5)];
                let mut result =
                    finished(seated.iter().map(|player| (player, rng.u8(1..=3), rng.i64(-1..4))));
                result.unranked = (rng.u8(..8) == 0).then(|| "Why.".into());
                now += (2 * rng.i64(0..2)).hours();
                store.save_match(&result, any_room(), now).await.unwrap();
                matches.push(store.find_match(result.replay.id()).await.unwrap());
            }
            store.delete_player(players.pop().unwrap().id).await.unwrap();
            // The boards must also be right after a ban, a lifted ban and a voided match.
            for status in [AccountStatus::Banned, AccountStatus::Active] {
                store.set_account_status(players[0].id, status).await.unwrap();
            }
            store.set_account_status(players.pop().unwrap().id, AccountStatus::Banned).await.unwrap();
            for _ in 0..seed * 4 {
                store.void_match(matches[rng.usize(..matches.len())].id).await.unwrap();
            }
            for one in &mut matches {
                *one = store.find_match(one.id).await.unwrap();
            }

            for period in Period::EACH {
                let days: BTreeSet<Date> =
                    matches.iter().map(|one| period.first_day(Period::day_of(one.ended))).collect();
                assert!(period == Period::All || days.len() > 1);
                for (day, who) in days.into_iter().flat_map(|day| PlayerKind::EACH.map(|who| (day, who))) {
                    for board in BoardKind::VERSUS.map(|kind| BoardKey::new(GAME, kind, who, period, day)) {
                        agrees_with_a_plain_sort(&store, &board, &players, &matches, rng.u32(1..=6)).await;
                    }
                }
            }
        })
        .await;
    }
}

#[tokio::test]
async fn two_hundred_and_fifty_tied_players_each_appear_once() {
    on_both_databases(async |store| {
        let (players, now) = (new_players(&store, 250, PlayerKind::People).await, Timestamp::now());
        for five in players.chunks(5) {
            store
                .save_match(&finished(five.iter().map(|player| (player, 1, 100))), any_room(), now)
                .await
                .unwrap();
        }
        let expected: BTreeSet<_> = players.iter().map(|player| player.id).collect();
        for board in BoardKind::VERSUS.map(all_time) {
            let down = all_entries(&store, &board, 37).await;
            assert!(down.iter().map(|entry| (entry.rank, &entry.player.id)).eq((1..).zip(&expected)));
            let mut page = store.board_page(&board, PageStart::Around(down[249].clone()), 37).await.unwrap();
            let mut up = Vec::new();
            loop {
                up.splice(..0, page.entries);
                let Some(cursor) = page.previous else { break };
                page = store.board_page(&board, PageStart::At(cursor), 37).await.unwrap();
            }
            assert_eq!(up, down);
        }
    })
    .await;
}

#[tokio::test]
async fn a_board_knows_the_nearest_periods_in_which_anyone_played() {
    on_both_databases(async |store| {
        let players = new_players(&store, 2, PlayerKind::People).await;
        for (player, day) in [(0, "2025-12-31"), (0, "2026-01-02"), (1, "2026-01-03"), (0, "2026-01-09")] {
            let ended = format!("{day}T23:59:59.999Z").parse().unwrap();
            store.save_match(&finished_in_order([&players[player]]), any_room(), ended).await.unwrap();
        }
        store.delete_player(players[1].id).await.unwrap();
        let summary = store
            .board_summary(&BoardKey::new(
                GAME,
                BoardKind::Score,
                PlayerKind::People,
                Period::Day,
                date(2026, 1, 2),
            ))
            .await
            .unwrap();
        assert_eq!(
            (summary.earlier, summary.total, summary.later),
            (Some(date(2025, 12, 31)), 1, Some(date(2026, 1, 9)))
        );
    })
    .await;
}

#[tokio::test]
async fn paging_up_after_the_board_has_changed_ends_on_rank_one() {
    on_both_databases(async |store| {
        let (players, board) = (new_players(&store, 5, PlayerKind::People).await, all_time(BoardKind::Score));
        store
            .save_match(
                &finished(players.iter().zip(0..).map(|(player, n)| (player, 1, -n))),
                any_room(),
                Timestamp::now(),
            )
            .await
            .unwrap();
        let last = store.board_entry(&board, &players[4]).await.unwrap().unwrap();
        let cursor = store.board_page(&board, PageStart::Around(last), 1).await.unwrap().previous.unwrap();
        store.delete_player(players[1].id).await.unwrap();
        let top = store.board_page(&board, PageStart::At(cursor), 9).await.unwrap();
        assert_eq!(top.entries.iter().map(|entry| entry.rank).collect::<Vec<_>>(), [1, 2, 3]);
    })
    .await;
}
