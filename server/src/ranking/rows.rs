//! How one ranked match changes one player's rows on the boards.

use std::cmp::Reverse;

use jiff::{Timestamp, civil::Date};
use seedcade_shared::MatchId;

use super::board::{BoardKey, BoardKind, Period, PlayerKind};

/// What a player did in a ranked match.
#[derive(Debug, Clone)]
pub(crate) struct RankedResult {
    pub(crate) game: String,
    pub(crate) revision: u16,
    /// The number of players who shared the score.
    pub(crate) team: u8,
    pub(crate) who: PlayerKind,
    pub(crate) match_id: MatchId,
    pub(crate) at: Timestamp,
    pub(crate) score: i64,
    pub(crate) is_first: bool,
    /// The player's rating after the match, if the match was rated.
    pub(crate) rating: Option<i64>,
    /// For a daily run, the day whose level was played.
    pub(crate) daily: Option<Date>,
}

impl RankedResult {
    /// Every board that this result may count on.
    pub(crate) fn boards(&self) -> impl Iterator<Item = BoardKey> {
        Period::EACH.into_iter().flat_map(|period| self.boards_of(period)).chain(self.daily_board())
    }

    /// The score, rating and wins boards of one period, in that order.
    pub(crate) fn boards_of(&self, period: Period) -> [BoardKey; BoardKind::VERSUS.len()] {
        BoardKind::VERSUS.map(|kind| self.board(kind, period, Period::day_of(self.at)))
    }

    pub(crate) fn daily_board(&self) -> Option<BoardKey> {
        self.daily.map(|day| self.board(BoardKind::Daily, Period::Day, day))
    }

    fn board(&self, kind: BoardKind, period: Period, day: Date) -> BoardKey {
        BoardKey::new(&self.game, kind, self.who, period, day).for_team(self.team).for_revision(self.revision)
    }
}

/// A player's row on a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct BoardRow {
    pub(crate) value: i64,
    /// When, and in which match, the value was reached.
    pub(crate) at: Timestamp,
    pub(crate) match_id: MatchId,
    /// The matches that counted for this board.
    pub(crate) played: i64,
}

impl BoardRow {
    /// A player's row on a board of best scores, after one more result. Of two equal scores, the earlier
    /// stays.
    pub(crate) fn best(old: Option<Self>, result: &RankedResult) -> Self {
        let RankedResult { score: value, at, match_id, .. } = *result;
        let kept = old.filter(|old| (old.value, Reverse(old.at)) >= (value, Reverse(at)));
        let played = old.map_or(0, |old| old.played) + 1;
        Self { played, ..kept.unwrap_or(Self { value, at, match_id, played }) }
    }
}

/// One player's rows on the boards of one period.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct BoardRows {
    pub(crate) score: Option<BoardRow>,
    pub(crate) rating: Option<BoardRow>,
    pub(crate) wins: Option<BoardRow>,
}

impl BoardRows {
    /// The rows after one more result. A result that waited for the database may come late, and gives the
    /// same score and wins as if it had come in order.
    #[must_use]
    pub(crate) fn after(self, result: &RankedResult) -> Self {
        let Self { score, rating, wins } = self;
        let reached = |value| BoardRow { value, at: result.at, match_id: result.match_id, played: 0 };
        let score = Some(BoardRow::best(score, result));
        let Some(closing) = result.rating else { return Self { score, rating, wins } };

        let played = rating.map_or(0, |old| old.played) + 1;
        let rating = rating.filter(|old| old.value == closing).unwrap_or(reached(closing));
        let wins = match wins {
            _ if !result.is_first => wins,
            Some(old) if old.at > result.at => Some(BoardRow { value: old.value + 1, ..old }),
            old => Some(reached(old.map_or(0, |old| old.value) + 1)),
        };
        Self {
            score,
            rating: Some(BoardRow { played, ..rating }),
            wins: wins.map(|wins| BoardRow { played, ..wins }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Applies results in order. For each board, returns the value, the second at which it was reached, and
    /// the number of matches.
    fn fold(results: &[(i64, i64, bool, Option<i64>)]) -> [Option<(i64, i64, i64)>; 3] {
        let rows = results.iter().fold(BoardRows::default(), |rows, &(second, score, is_first, rating)| {
            let at = Timestamp::from_second(second).unwrap();
            rows.after(&RankedResult {
                game: String::new(),
                revision: 1,
                team: 1,
                who: PlayerKind::People,
                match_id: MatchId::from_bits(second as u64),
                at,
                score,
                is_first,
                rating,
                daily: None,
            })
        });
        [rows.score, rows.rating, rows.wins]
            .map(|row| row.map(|row| (row.value, row.at.as_second(), row.played)))
    }

    #[test]
    fn beating_bots_alone_counts_only_for_the_score() {
        assert_eq!(fold(&[(1, 50, true, None)]), [Some((50, 1, 1)), None, None]);
    }

    #[test]
    fn the_best_score_the_last_rating_and_the_latest_win_are_kept() {
        let results = [(1, 50, false, Some(927)), (2, 70, true, Some(1100)), (3, 70, false, Some(1040))];
        assert_eq!(fold(&results[..1])[2], None);
        assert_eq!(fold(&results), [Some((70, 2, 3)), Some((1040, 3, 3)), Some((1, 2, 3))]);
    }

    #[test]
    fn a_result_that_comes_late_takes_its_place_in_time() {
        let [score, _, wins] = fold(&[(9, 70, true, Some(1138)), (4, 70, true, Some(1250))]);
        assert_eq!((score, wins), (Some((70, 4, 2)), Some((2, 9, 2))));
    }
}
