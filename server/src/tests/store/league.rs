//! A league's random history, from an empty database. Every board, rank and tally must equal a plain recomputation
//! from the stored matches. `SEEDCADE_LEAGUE_SEEDS` sets how many histories are tried.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
};

use fastrand::Rng;
use jiff::{Timestamp, ToSpan, tz::TimeZone};
use seedcade_shared::{MatchId, PlayerId, games, protocol::Player, room::Finished};
use serde_json::json;

use super::{
    recomputation::{PlayedMatch, RatedMatches, plain_ranks},
    support::*,
};
use crate::{
    ranking::{
        self, BoardKey, BoardKind, BoardScope, FIRST_DAY, Period, PlayerKind, RankedRow, Season, SeasonId,
    },
    store::{AccountStatus, Change, PageOfRows, PageStart, Store},
};

/// This is the last Friday of a month, and the clocks change in that weekend.
const START: &str = "2025-03-28T12:00:00Z";
const STEPS: usize = 90;
const ZONES: [&str; 3] = ["Europe/Lisbon", "America/Los_Angeles", "Pacific/Auckland"];
/// A versus game is listed more often, so that ratings get a long history.
const GAMES: [(&str, u16); 6] = [(GAME, 1), (GAME, 2), (GAME, 2), (GAME, 2), ("acorn", 1), ("hoshi", 1)];

#[tokio::test]
async fn every_board_rank_and_tally_equals_a_plain_recomputation() {
    for seed in 0..std::env::var("SEEDCADE_LEAGUE_SEEDS").map_or(2, |seeds| seeds.parse().unwrap()) {
        on_both_databases(async |store| {
            println!("seed {seed} on {store}");
            // Most players then have a history that is rebuilt in steps.
            let mut league = League::new(store.with_step_size(4), seed).await;
            let (store, is_over) = (league.store.clone(), Cell::new(false));
            let history = async {
                for _ in 0..STEPS {
                    league.step().await;
                }
                is_over.set(true);
            };
            // With every second seed, the background work also races with the steps, as it does in a server.
            let background = async {
                while seed % 2 == 1 && !is_over.get() {
                    store.work_on_backlog().await.unwrap();
                    store.resize_a_block_to(2).await.unwrap();
                }
            };
            tokio::join!(history, background);
            finish_backlog(&league.store).await;
            for &id in &league.voided_with_all {
                assert!(store.find_match(id).await.unwrap().unranked.is_some());
            }
            league.check().await;
        })
        .await;
    }
}

struct League {
    store: Store,
    rng: Rng,
    now: Timestamp,
    /// In the order of their making, so that a seed picks the same ones whatever their random ids.
    players: Vec<Player>,
    banned: BTreeSet<PlayerId>,
    deleted: BTreeSet<PlayerId>,
    seasons: Vec<Season>,
    matches: Vec<PlayedMatch>,
    voided_with_all: Vec<MatchId>,
}

impl League {
    async fn new(store: Store, seed: u64) -> Self {
        let mut players = new_players(&store, 10, PlayerKind::People).await;
        players.extend(new_players(&store, 4, PlayerKind::Programs).await);
        let (rng, now, (banned, deleted, seasons, matches)) =
            (Rng::with_seed(seed), START.parse().unwrap(), Default::default());
        Self { store, rng, now, players, banned, deleted, seasons, matches, voided_with_all: Vec::new() }
    }

    /// Does one thing. The backlog is worked on only in part, so everything also happens in the middle of it.
    async fn step(&mut self) {
        let Self { store, rng, .. } = self;
        let player = self.players[rng.usize(..self.players.len())].id;
        let is_there = !self.deleted.contains(&player);
        match rng.u8(..100) {
            0..9 if !self.matches.is_empty() => {
                store.void_match(self.matches[rng.usize(..self.matches.len())].stored.id).await.unwrap();
            }
            9..13 if is_there && self.banned.len() < 2 => {
                store.set_account_status(player, AccountStatus::Banned).await.unwrap();
                self.banned.insert(player);
            }
            13..16 => {
                let mut banned =
                    self.players.iter().map(|player| player.id).filter(|id| self.banned.contains(id));
                if let Some(player) = banned.find(|id| !self.deleted.contains(id)) {
                    store.set_account_status(player, AccountStatus::Active).await.unwrap();
                    self.banned.remove(&player);
                }
            }
            16..19 if is_there && self.deleted.len() < 3 => {
                store.delete_player(player).await.unwrap();
                self.deleted.insert(player);
            }
            19..23 if self.seasons.len() < 2 => {
                let from = store.calendar().day_of(self.now) + rng.i64(-3..=1).days();
                let id = SeasonId(rng.u64(..));
                let season = Season { id, name: id.to_string(), from, until: from + rng.i64(0..4).days() };
                store.create_season(&season).await.unwrap();
                self.seasons.push(season);
            }
            23 if !self.seasons.is_empty() => store.delete_season(self.seasons.remove(0).id).await.unwrap(),
            24..26 => {
                self.now += 1.second();
                let zone = TimeZone::get(ZONES[rng.usize(..ZONES.len())]).unwrap();
                store.set_time_zone(&zone, self.now).await.unwrap();
            }
            26..34 => {
                for _ in 0..rng.usize(..12) {
                    store.work_on_backlog().await.unwrap();
                }
            }
            34..38 => {
                for _ in 0..60 {
                    store.resize_a_block_to(2).await.unwrap();
                }
            }
            38..40 if is_there => {
                store.void_matches_of(player).await.unwrap();
                let own = self.matches.iter().filter(|one| one.seat(player).is_some());
                self.voided_with_all.extend(own.map(|one| one.stored.id));
            }
            _ => self.play().await,
        }
    }

    /// Stores up to three results together, which share no player.
    async fn play(&mut self) {
        let mut free = self.players.clone();
        self.rng.shuffle(&mut free);
        let count = if self.rng.u8(..4) == 0 { 3 } else { 1 };
        let results: Vec<_> = (0..count).map(|_| self.result(&mut free)).collect();
        let batch: Vec<_> = results.iter().map(|(result, ended)| (result, any_room(), *ended)).collect();
        // A server that crashed may have stored one of them already.
        if self.rng.u8(..8) == 0 {
            self.store.save_matches(&batch[..1]).await.unwrap();
        }
        self.store.save_matches(&batch).await.unwrap();
        for (result, ended) in results {
            let (stored, day) = (
                self.store.find_match(result.replay.id()).await.unwrap(),
                self.store.calendar().day_of(ended),
            );
            self.matches.push(PlayedMatch {
                stored,
                day,
                leavers: result.leavers,
                deleted: self.deleted.clone(),
            });
        }
    }

    /// There are few different scores, places and times, so that there are ties of every kind.
    fn result(&mut self, free: &mut Vec<Player>) -> (Finished, Timestamp) {
        let rng = &mut self.rng;
        let (game, revision) = GAMES[rng.usize(..GAMES.len())];
        let rules = games::find(game).unwrap();
        let seats = rng.usize(1..=if rules.is_for_score() { 2 } else { 5 }).min(free.len());
        let seated: Vec<_> = free.drain(..seats).collect();
        self.now += (3 * rng.i64(0..2)).hours();
        // Some results have waited for the database.
        let ended = if rng.u8(..10) == 0 { self.now - 20.hours() } else { self.now };
        let day = self.store.calendar().day_of(ended);

        let mut replay =
            json!(finished(seated.iter().map(|player| (player, rng.u8(1..=3), rng.i64(-1..4)))).replay);
        (replay["setup"]["game"], replay["setup"]["revision"]) = (game.into(), revision.into());
        if rules.is_for_score() && rng.bool() {
            replay["setup"]["daily"] =
                json!({"day": day.duration_since(FIRST_DAY).as_hours() / 24, "level": 1});
        }
        let mut result = Finished::new(
            serde_json::from_value(replay).unwrap(),
            (rng.u8(..10) == 0).then(|| "Why.".into()),
        );
        result.leavers = seated.iter().map(|player| player.id).filter(|_| rng.u8(..6) == 0).collect();
        (result, ended)
    }

    async fn check(mut self) {
        for one in &mut self.matches {
            one.stored = self.store.find_match(one.stored.id).await.unwrap();
        }
        let everyone: BTreeMap<_, _> =
            self.players.iter().map(|player| (player.id, player.clone())).collect();
        let present: Vec<_> = everyone.values().filter(|player| !self.deleted.contains(&player.id)).collect();
        let listed: Vec<_> =
            present.iter().copied().filter(|player| !self.banned.contains(&player.id)).collect();
        let mut checker =
            Checker { store: &self.store, rng: self.rng.fork(), listed, leaders: BTreeMap::new() };
        for season in self.seasons.iter().map(Some).chain([None]) {
            let (rated, id) =
                (RatedMatches::new(&self.matches, &everyone, season), season.map(|season| season.id));
            let periods = if season.is_some() { &[Period::All][..] } else { &Period::EACH };
            let mut scopes = BTreeSet::new();
            for (&period, one) in
                periods.iter().flat_map(|period| self.matches.iter().map(move |one| (period, one)))
            {
                scopes.extend(
                    PlayerKind::EACH
                        .map(|who| BoardScope { season: id, ..BoardScope::new(who, period, one.day) }),
                );
            }
            for scope in
                scopes.into_iter().flat_map(|scope| [scope, BoardScope { has_provisional: false, ..scope }])
            {
                checker.check_scope(&rated, scope).await;
            }
            for (player, rival) in
                present.iter().flat_map(|one| everyone.keys().map(|&other| (one.id, other)))
            {
                let expected = if player == rival { BTreeMap::new() } else { rated.tallies(player, rival) };
                assert_eq!(self.store.tallies((player, rival), id).await.unwrap(), expected);
            }
            if season.is_none() {
                check_ratings(&self.store, &rated, &present).await;
            }
        }
        checker.check_announced_leaders().await;
    }
}

/// Checks the rating that each match shows, and the skill with which each player would go into their next.
async fn check_ratings(store: &Store, rated: &RatedMatches<'_>, present: &[&Player]) {
    let mut latest = BTreeMap::new();
    for (one, skills) in &rated.matches {
        for seat in &one.stored.standings {
            let expected =
                skills.get(&seat.player_id.unwrap()).map(|&[before, after]| after.change_from(before));
            assert_eq!(seat.rated, expected, "{:?}", one.stored);
        }
        latest.extend(skills.iter().map(|(&player, &[_, after])| ((player, one.stored.game.clone()), after)));
    }
    for player in present {
        for (game, stats) in store.stats_by_game(player.id).await.unwrap() {
            assert_eq!(stats.skill, latest.remove(&(player.id, game)).unwrap_or_default());
        }
    }
}

struct Checker<'a> {
    store: &'a Store,
    rng: Rng,
    listed: Vec<&'a Player>,
    leaders: BTreeMap<BoardKey, PlayerId>,
}

impl Checker<'_> {
    async fn check_scope(&mut self, rated: &RatedMatches<'_>, scope: BoardScope) {
        let mut boards = BTreeSet::new();
        for (game, revision) in GAMES {
            let rules = games::find(game).unwrap();
            let has_boards = |kind: &&BoardKind| {
                kind.periods().contains(&scope.period)
                    && (scope.has_provisional || **kind == BoardKind::Rating)
            };
            for &kind in BoardKind::of(rules).iter().filter(has_boards) {
                let board = BoardKey::new(game, kind, scope).for_revision(revision);
                boards.extend((1..=rules.largest_team().min(2)).map(|team| board.clone().for_team(team)));
            }
        }
        for board in boards {
            self.check_board(&board, rated.board(&board, &self.listed)).await;
        }
        let overall = ranking::overall(&self.store.main_tops(&[scope]).await.unwrap()).rows;
        let points: BTreeMap<_, _> = overall.iter().map(|entry| (entry.player.id, entry.row.value)).collect();
        assert_eq!(points, rated.overall_points(scope, &self.listed), "{scope:?}");
        assert_eq!(
            overall,
            plain_ranks(overall.iter().map(|entry| (entry.player.clone(), entry.row)).collect())
        );
    }

    async fn check_board(&mut self, board: &BoardKey, expected: Vec<RankedRow>) {
        let (store, limit) = (self.store, self.rng.u32(1..=6));
        assert_eq!(all_entries(store, board, limit).await, expected, "{board:?}");
        if board.announces_leader() {
            self.leaders.extend(expected.first().map(|first| (board.clone(), first.player.id)));
        }
        let size = expected.len().min(limit as usize);
        // Each row of a long period's board is looked up. Of the many short ones, one row is.
        let every = if board.scope.period == Period::All { 1 } else { expected.len().max(1) };
        for (index, own) in expected.iter().enumerate().skip(self.rng.usize(..every)).step_by(every) {
            assert_eq!(entry(store, board, &own.player).await.as_ref(), Some(own), "{board:?}");
            let first = index.saturating_sub((limit as usize - 1) / 2).min(expected.len() - size);
            let around =
                self.page_both_ways(board, &expected, PageStart::Around(own.player.clone()), limit).await;
            assert_eq!(around.entries, expected[first..first + size]);
            assert_eq!(
                (around.previous.is_some(), around.next.is_some()),
                (first > 0, first + size < expected.len())
            );
            if let Some(cursor) = around.previous {
                let above = self.page_both_ways(board, &expected, PageStart::At(cursor), limit).await;
                assert_eq!(
                    (&above.entries[..], above.previous.is_some()),
                    (&expected[first.saturating_sub(size)..first], first > size)
                );
            }
        }
        if !expected.is_empty() {
            let chosen: BTreeSet<_> =
                self.listed.iter().map(|player| player.id).filter(|_| self.rng.bool()).collect();
            let rows = expected.into_iter().filter(|entry| chosen.contains(&entry.player.id));
            let among_themselves = plain_ranks(rows.map(|entry| (entry.player, entry.row)).collect());
            assert_eq!(store.board_of_players(board, &chosen).await.unwrap(), among_themselves);
        }
    }

    /// Reads a page from the database, and checks that a board in memory is paged in the same way.
    async fn page_both_ways(
        &self,
        board: &BoardKey,
        rows: &[RankedRow],
        start: PageStart,
        limit: u32,
    ) -> PageOfRows {
        let in_memory = PageOfRows::of(rows, &start, limit).unwrap();
        let stored = page(self.store, board, start, limit).await;
        assert_eq!(
            (&stored.entries, stored.next, stored.previous),
            (&in_memory.entries, in_memory.next, in_memory.previous)
        );
        stored
    }

    /// Someone who has followed the feed knows the leader of every board.
    async fn check_announced_leaders(self) {
        let mut announced = BTreeMap::new();
        for event in self.store.events(None, 10_000).await.unwrap() {
            if let Change::BoardLeader { game, board, who, team, revision, season, player, .. } = event.change
            {
                let scope = BoardScope { season, ..BoardScope::all_time(who) };
                announced.insert(BoardKey { game, kind: board, scope, team, revision }, player);
            }
        }
        announced.retain(|board, _| self.leaders.contains_key(board));
        assert_eq!(announced, self.leaders);
    }
}
