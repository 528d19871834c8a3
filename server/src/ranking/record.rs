//! What one player's ranked matches add up to: their rows on the boards, and their tallies against rivals.

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeMap,
    iter::Sum,
};

use seedcade_shared::PlayerId;

use super::{
    board::{BoardKey, BoardKind, BoardScope},
    result::RankedResult,
    rows::{BoardRow, Evidence},
    season::SeasonId,
};

/// Storing a match counts it on the part of a record that it can change. Rebuilding counts every match on an
/// empty record. Both therefore give the same.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct PlayerRecord {
    pub(crate) rows: BTreeMap<BoardKey, BoardRow>,
    pub(crate) tallies: BTreeMap<TallyKey, Tally>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TallyKey {
    pub(crate) rival: PlayerId,
    pub(crate) season: Option<SeasonId>,
    pub(crate) game: String,
}

/// How often a player placed ahead of one rival, behind them, and level with them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) wins: i64,
    pub(crate) losses: i64,
    pub(crate) draws: i64,
}

impl Tally {
    pub(crate) fn played(self) -> i64 {
        self.wins + self.losses + self.draws
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, one| Self {
            wins: sum.wins + one.wins,
            losses: sum.losses + one.losses,
            draws: sum.draws + one.draws,
        })
    }
}

impl PlayerRecord {
    /// Counts one more result. One that waited for the database may come late, and gives the same score and
    /// wins as if it had come in order.
    pub(crate) fn count(&mut self, result: &RankedResult) {
        for (&season, rating) in &result.ratings {
            let opponents = self.opponents(result, season) + self.count_rivals(result, season);
            for scope in result.scopes(season) {
                self.count_score(result.board(BoardKind::Score, scope), result);
                if let Some(rating) = rating {
                    let evidence = rating.uncertainty.map(|uncertainty| Evidence { uncertainty, opponents });
                    let played = self.count_rating(scope, result, rating.value, evidence);
                    self.count_win(result.board(BoardKind::Wins, scope), result, played);
                }
            }
        }
        if let Some(board) = result.daily_board() {
            self.count_score(board, result);
        }
    }

    /// Changes up to `most` rows and tallies to those of `wanted`. Returns the changed part as it was and as it
    /// is, and whether the two records are now the same.
    pub(crate) fn move_towards(&mut self, wanted: &Self, most: usize) -> (Self, Self, bool) {
        let (mut before, mut after, mut left) = (Self::default(), Self::default(), most);
        left -= copy_differences(&mut self.rows, &wanted.rows, left, [&mut before.rows, &mut after.rows]);
        left -= copy_differences(
            &mut self.tallies,
            &wanted.tallies,
            left,
            [&mut before.tallies, &mut after.tallies],
        );
        (before, after, left > 0)
    }

    /// How many different rivals the rating was earned against, before this result.
    fn opponents(&self, result: &RankedResult, season: Option<SeasonId>) -> i64 {
        let longest = result.scopes(season).next().map(|scope| result.board(BoardKind::Rating, scope));
        longest.and_then(|board| self.rows.get(&board)?.evidence).map_or(0, |evidence| evidence.opponents)
    }

    /// Returns how many of the rivals the player is rated against for the first time.
    fn count_rivals(&mut self, result: &RankedResult, season: Option<SeasonId>) -> i64 {
        let mut new_opponents = 0;
        for rival in &result.rivals {
            let key = TallyKey { rival: rival.id, season, game: result.game.clone() };
            let tally = self.tallies.entry(key).or_default();
            new_opponents += i64::from(tally.played() == 0 && rival.who == result.who);
            match result.place.cmp(&rival.place) {
                Ordering::Less => tally.wins += 1,
                Ordering::Equal => tally.draws += 1,
                Ordering::Greater => tally.losses += 1,
            }
        }
        new_opponents
    }

    /// Keeps the best score. Of two equal scores, the earlier stays.
    fn count_score(&mut self, board: BoardKey, result: &RankedResult) {
        let new = reached(result, result.score);
        let row = self.rows.entry(board).or_insert(new);
        if (new.value, Reverse(new.at)) > (row.value, Reverse(row.at)) {
            *row = BoardRow { played: row.played, ..new };
        }
        row.played += 1;
    }

    /// Keeps the last rating, and returns how many matches have been rated.
    fn count_rating(
        &mut self,
        scope: BoardScope,
        result: &RankedResult,
        rating: i64,
        evidence: Option<Evidence>,
    ) -> i64 {
        let board = result.board(BoardKind::Rating, scope);
        let old = self.rows.get(&board).copied();
        let played = old.map_or(0, |old| old.played) + 1;
        let since = old.filter(|old| old.value == rating).unwrap_or(reached(result, rating));
        let row = BoardRow { played, evidence, ..since };
        if evidence.is_some_and(|evidence| !evidence.is_provisional()) {
            self.rows.extend(board.without_provisional().zip(Some(row)));
        }
        self.rows.insert(board, row);
        played
    }

    /// A player is on the board of wins from their first win on.
    fn count_win(&mut self, board: BoardKey, result: &RankedResult, played: i64) {
        let row = match self.rows.get(&board).copied() {
            old if result.place > 1 => old,
            Some(old) if old.at > result.at => Some(BoardRow { value: old.value + 1, ..old }),
            old => Some(reached(result, old.map_or(0, |old| old.value) + 1)),
        };
        self.rows.extend(row.map(|row| (board, BoardRow { played, ..row })));
    }
}

/// Each key whose value differs, with its old value and its new one.
pub(crate) fn differences<'a, K: Ord, V: Copy + PartialEq>(
    old: &'a BTreeMap<K, V>,
    new: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (&'a K, Option<V>, Option<V>)> {
    let keys = old.keys().chain(new.keys().filter(|key| !old.contains_key(key)));
    keys.map(|key| (key, old.get(key).copied(), new.get(key).copied())).filter(|(_, old, new)| old != new)
}

/// Makes up to `most` entries of `map` as they are in `wanted`, notes them in `before` and `after`, and counts
/// them.
fn copy_differences<K: Ord + Clone, V: Copy + PartialEq>(
    map: &mut BTreeMap<K, V>,
    wanted: &BTreeMap<K, V>,
    most: usize,
    [before, after]: [&mut BTreeMap<K, V>; 2],
) -> usize {
    let keys = Vec::from_iter(differences(map, wanted).take(most).map(|(key, ..)| key.clone()));
    for key in &keys {
        before.extend(map.remove_entry(key));
        after.extend(wanted.get(key).map(|&value| (key.clone(), value)));
    }
    map.extend(after.clone());
    keys.len()
}

fn reached(result: &RankedResult, value: i64) -> BoardRow {
    BoardRow { value, at: result.at, match_id: result.match_id, played: 0, evidence: None }
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;
    use seedcade_shared::MatchId;

    use super::*;
    use crate::ranking::{FIRST_DAY, PlayerKind, Rating};

    /// Counts results in order. For each board, returns the value, the second at which it was reached, and
    /// the number of matches.
    fn fold(results: &[(i64, i64, u8, Option<i64>)]) -> [Option<(i64, i64, i64)>; 3] {
        let mut record = PlayerRecord::default();
        for &(second, score, place, rating) in results {
            record.count(&RankedResult {
                game: String::new(),
                revision: 1,
                team: 1,
                who: PlayerKind::People,
                match_id: MatchId::from_bits(second as u64),
                at: Timestamp::from_second(second).unwrap(),
                day: FIRST_DAY,
                score,
                place,
                daily: None,
                rivals: Vec::new(),
                ratings: [(None, rating.map(|value| Rating { value, uncertainty: None }))].into(),
            });
        }
        BoardKind::VERSUS.map(|kind| {
            let row = record.rows.get(&BoardKey::new("", kind, BoardScope::all_time(PlayerKind::People)))?;
            Some((row.value, row.at.as_second(), row.played))
        })
    }

    #[test]
    fn beating_bots_alone_counts_only_for_the_score() {
        assert_eq!(fold(&[(1, 50, 1, None)]), [Some((50, 1, 1)), None, None]);
    }

    #[test]
    fn the_best_score_the_last_rating_and_the_latest_win_are_kept() {
        let results = [(1, 50, 2, Some(927)), (2, 70, 1, Some(1100)), (3, 70, 2, Some(1040))];
        assert_eq!(fold(&results[..1])[2], None);
        assert_eq!(fold(&results), [Some((70, 2, 3)), Some((1040, 3, 3)), Some((1, 2, 3))]);
    }

    #[test]
    fn a_result_that_comes_late_takes_its_place_in_time() {
        let [score, _, wins] = fold(&[(9, 70, 1, Some(1138)), (4, 70, 1, Some(1250))]);
        assert_eq!((score, wins), (Some((70, 4, 2)), Some((2, 9, 2))));
    }
}
