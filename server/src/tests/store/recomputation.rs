//! Works out every rating, board and tally from a list of matches, in the plainest way that follows the docs.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use jiff::{Timestamp, civil::Date};
use seedcade_shared::{PlayerId, games, protocol::Player};

use crate::{
    ranking::{
        self, BoardKey, BoardKind, BoardRow, BoardScope, Contestant, Evidence, PlayerKind, RankedRow, Season,
        SeasonId, Skill, Tally,
    },
    store::{StoredMatch, StoredStanding},
};

/// A stored match, with what the test knows of it.
pub(super) struct PlayedMatch {
    pub(super) stored: StoredMatch,
    /// The server's date when it ended.
    pub(super) day: Date,
    pub(super) leavers: Vec<PlayerId>,
    /// The players who had been deleted by the time it was stored.
    pub(super) deleted: BTreeSet<PlayerId>,
}

impl PlayedMatch {
    pub(super) fn seat(&self, player: PlayerId) -> Option<&StoredStanding> {
        self.stored.standings.iter().find(|seat| seat.player_id == Some(player))
    }

    fn is_versus(&self) -> bool {
        !games::find(&self.stored.game).unwrap().is_for_score()
    }
}

/// The ranked matches of all time or of one season, in the order in which they were stored. Each has the skills
/// of its players before and after it.
pub(super) struct RatedMatches<'a> {
    pub(super) matches: Vec<(&'a PlayedMatch, BTreeMap<PlayerId, [Skill; 2]>)>,
    players: &'a BTreeMap<PlayerId, Player>,
    season: Option<SeasonId>,
}

impl<'a> RatedMatches<'a> {
    /// `players` has everyone there ever was.
    pub(super) fn new(
        all: &'a [PlayedMatch],
        players: &'a BTreeMap<PlayerId, Player>,
        season: Option<&Season>,
    ) -> Self {
        let mut skills: BTreeMap<(PlayerId, &str), Skill> = BTreeMap::new();
        let mut matches = Vec::new();
        for one in all
            .iter()
            .filter(|one| one.stored.unranked.is_none() && season.is_none_or(|it| it.covers(one.day)))
        {
            let game = one.stored.game.as_str();
            let ids: BTreeSet<_> = one.stored.standings.iter().filter_map(|seat| seat.player_id).collect();
            let contestant = |&id: &PlayerId| Contestant {
                who: PlayerKind::of(&players[&id]),
                place: one.seat(id).unwrap().place as u8,
                is_leaver: one.leavers.contains(&id),
                skill: skills.get(&(id, game)).copied().unwrap_or_default(),
            };
            let before: Vec<_> = ids.iter().filter(|_| one.is_versus()).map(contestant).collect();
            let mut rated = BTreeMap::new();
            for ((id, before), after) in ids.into_iter().zip(&before).zip(ranking::rate(&before)) {
                if let Some(after) = after.filter(|_| !one.deleted.contains(&id)) {
                    skills.insert((id, game), after);
                    rated.insert(id, [before.skill, after]);
                }
            }
            matches.push((one, rated));
        }
        Self { matches, players, season: season.map(|season| season.id) }
    }

    /// `listed` has the players who are neither banned nor deleted.
    pub(super) fn board(&self, board: &BoardKey, listed: &[&Player]) -> Vec<RankedRow> {
        assert_eq!(board.scope.season, self.season);
        let of_kind = listed.iter().filter(|player| PlayerKind::of(player) == board.scope.who);
        plain_ranks(of_kind.filter_map(|&player| Some((player.clone(), self.row(board, player)?))).collect())
    }

    fn row(&self, board: &BoardKey, player: &Player) -> Option<BoardRow> {
        let BoardScope { period, first_day, has_provisional, .. } = board.scope;
        let own = || {
            self.matches
                .iter()
                .filter(|(one, _)| one.stored.game == board.game && one.seat(player.id).is_some())
        };
        let counts = |one: &PlayedMatch| {
            let day = if board.kind == BoardKind::Daily { one.stored.daily } else { Some(one.day) };
            let team = if one.is_versus() { 1 } else { one.stored.standings.len() as u8 };
            day.is_some_and(|day| period.first_day(day) == first_day)
                && team == board.team
                && board.revision.is_none_or(|revision| revision == one.stored.revision)
        };
        let is_score = matches!(board.kind, BoardKind::Score | BoardKind::Daily);
        let counted: Vec<_> = own()
            .filter(|(one, rated)| counts(one) && (is_score || rated.contains_key(&player.id)))
            .collect();
        let seat = |one: &'a PlayedMatch| one.seat(player.id).unwrap();
        // Of the matches that end at the same time, the first to be stored wins a tie of scores, and the last a win.
        let (value, reached, evidence) = match board.kind {
            BoardKind::Score | BoardKind::Daily => {
                let (best, _) =
                    counted.iter().min_by_key(|(one, _)| (Reverse(seat(one).score), one.stored.ended))?;
                (seat(best).score, best, None)
            }
            BoardKind::Wins => {
                let wins = || counted.iter().filter(|(one, _)| seat(one).place == 1);
                (wins().count() as i64, &wins().max_by_key(|(one, _)| one.stored.ended)?.0, None)
            }
            BoardKind::Rating => {
                let (last, rated) = counted.last()?;
                let skill = rated[&player.id][1];
                let unchanged = counted
                    .iter()
                    .rev()
                    .take_while(|(_, rated)| rated[&player.id][1].rating() == skill.rating());
                let until_last = own()
                    .take_while(|(one, _)| one.stored.id != last.stored.id)
                    .map(|(one, _)| one)
                    .chain([last]);
                let met = until_last.flat_map(|one| &one.stored.standings).filter_map(|seat| seat.player_id);
                let rivals = met.filter(|id| *id != player.id && self.players[id].program == player.program);
                let opponents = rivals.collect::<BTreeSet<_>>().len() as i64;
                (has_provisional || opponents >= 3).then_some(())?;
                (
                    skill.rating(),
                    &unchanged.last()?.0,
                    Some(Evidence { uncertainty: skill.uncertainty(), opponents }),
                )
            }
        };
        Some(BoardRow {
            value,
            at: reached.stored.ended,
            match_id: reached.stored.id,
            played: counted.len() as i64,
            evidence,
        })
    }

    pub(super) fn tallies(&self, player: PlayerId, rival: PlayerId) -> BTreeMap<String, Tally> {
        let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
        for (one, _) in self.matches.iter().filter(|(one, _)| one.is_versus()) {
            if let Some((own, other)) = one.seat(player).zip(one.seat(rival)) {
                let tally = tallies.entry(one.stored.game.clone()).or_default();
                tally.wins += i64::from(own.place < other.place);
                tally.losses += i64::from(own.place > other.place);
                tally.draws += i64::from(own.place == other.place);
            }
        }
        tallies
    }

    /// Each player's points on the overall board. No test has enough players to fill a top 100.
    pub(super) fn overall_points(&self, scope: BoardScope, listed: &[&Player]) -> BTreeMap<PlayerId, i64> {
        let mut points = BTreeMap::new();
        for game in games::all() {
            let kind = if game.is_for_score() { BoardKind::Score } else { BoardKind::Rating };
            let board =
                |revision| self.board(&BoardKey::new(game.id, kind, scope).for_revision(revision), listed);
            let rows = (1..=game.revision).rev().map(board).find(|rows| !rows.is_empty()).unwrap_or_default();
            for entry in &rows {
                let behind = rows.iter().filter(|other| other.place > entry.place).count() as i64;
                *points.entry(entry.player.id).or_default() += 1 + behind;
            }
        }
        points
    }
}

/// Ranks rows by counting those that are ahead of each.
pub(super) fn plain_ranks(rows: Vec<(Player, BoardRow)>) -> Vec<RankedRow> {
    let order =
        |(player, row): &(Player, BoardRow)| -> (_, Timestamp, _) { (Reverse(row.value), row.at, player.id) };
    let ranked = |own: &(Player, BoardRow)| RankedRow {
        rank: 1 + rows.iter().filter(|other| order(other) < order(own)).count() as i64,
        place: 1 + rows.iter().filter(|(_, other)| other.value > own.1.value).count() as i64,
        player: own.0.clone(),
        row: own.1,
    };
    let mut ranked: Vec<_> = rows.iter().map(ranked).collect();
    ranked.sort_by_key(|entry| entry.rank);
    ranked
}
