//! What one ranked match does to one player's rows on the boards of one period.

use std::cmp::Reverse;

use jiff::{Timestamp, civil::Date};
use seedcade_shared::MatchId;

use super::{Board, Kind, Period, Who};

/// What a player did in a ranked match.
#[derive(Debug, Clone)]
pub(crate) struct Feat {
    pub(crate) game: String,
    /// How many shared the score.
    pub(crate) team: u8,
    pub(crate) who: Who,
    pub(crate) match_id: MatchId,
    pub(crate) at: Timestamp,
    pub(crate) score: i64,
    pub(crate) is_first: bool,
    /// After the match, if it was rated.
    pub(crate) rating: Option<i64>,
    /// The day whose level it was, in a daily run.
    pub(crate) daily: Option<Date>,
}

impl Feat {
    /// Every board that it may count on.
    pub(crate) fn boards(&self) -> impl Iterator<Item = Board> {
        Period::EACH.into_iter().flat_map(|period| self.boards_of(period)).chain(self.daily_board())
    }

    /// In the order of [`Marks`].
    pub(crate) fn boards_of(&self, period: Period) -> [Board; Kind::VERSUS.len()] {
        Kind::VERSUS.map(|kind| self.board(kind, period, Period::day_of(self.at)))
    }

    pub(crate) fn daily_board(&self) -> Option<Board> {
        self.daily.map(|day| self.board(Kind::Daily, Period::Day, day))
    }

    fn board(&self, kind: Kind, period: Period, day: Date) -> Board {
        Board::new(&self.game, kind, self.who, period, day).for_team(self.team)
    }
}

/// A player's row on a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) value: i64,
    /// When, and in which match, the value was reached.
    pub(crate) at: Timestamp,
    pub(crate) match_id: MatchId,
    /// The matches that counted for this board.
    pub(crate) played: i64,
}

impl Mark {
    /// The row of a board of best scores, after one more match.
    pub(crate) fn best(old: Option<Self>, feat: &Feat) -> Self {
        let Feat { score: value, at, match_id, .. } = *feat;
        let kept = old.filter(|old| (old.value, Reverse(old.at)) >= (value, Reverse(at)));
        let played = old.map_or(0, |old| old.played) + 1;
        Self { played, ..kept.unwrap_or(Self { value, at, match_id, played }) }
    }
}

/// In the order of [`Kind::VERSUS`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Marks(pub(crate) [Option<Mark>; Kind::VERSUS.len()]);

impl Marks {
    /// Results that waited for the database may come out of order, which changes no score or count of wins.
    #[must_use]
    pub(crate) fn after(self, feat: &Feat) -> Self {
        let Self([score, rating, wins]) = self;
        let reached = |value| Mark { value, at: feat.at, match_id: feat.match_id, played: 0 };
        let score = Some(Mark::best(score, feat));
        let Some(closing) = feat.rating else { return Self([score, rating, wins]) };

        let played = rating.map_or(0, |old| old.played) + 1;
        let rating = rating.filter(|old| old.value == closing).unwrap_or(reached(closing));
        let wins = match wins {
            _ if !feat.is_first => wins,
            Some(old) if old.at > feat.at => Some(Mark { value: old.value + 1, ..old }),
            old => Some(reached(old.map_or(0, |old| old.value) + 1)),
        };
        Self([score, Some(Mark { played, ..rating }), wins.map(|wins| Mark { played, ..wins })])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each board's value, the second at which it was reached, and its matches.
    fn fold(feats: &[(i64, i64, bool, Option<i64>)]) -> [Option<(i64, i64, i64)>; 3] {
        let marks = feats.iter().fold(Marks::default(), |marks, &(second, score, is_first, rating)| {
            let at = Timestamp::from_second(second).unwrap();
            marks.after(&Feat {
                game: String::new(),
                team: 1,
                who: Who::People,
                match_id: MatchId::from_bits(second as u64),
                at,
                score,
                is_first,
                rating,
                daily: None,
            })
        });
        marks.0.map(|mark| mark.map(|mark| (mark.value, mark.at.as_second(), mark.played)))
    }

    #[test]
    fn beating_bots_alone_counts_only_for_the_score() {
        assert_eq!(fold(&[(1, 50, true, None)]), [Some((50, 1, 1)), None, None]);
    }

    #[test]
    fn the_best_score_the_last_rating_and_the_latest_win_are_kept() {
        let feats = [(1, 50, false, Some(927)), (2, 70, true, Some(1100)), (3, 70, false, Some(1040))];
        assert_eq!(fold(&feats[..1])[2], None);
        assert_eq!(fold(&feats), [Some((70, 2, 3)), Some((1040, 3, 3)), Some((1, 2, 3))]);
    }

    #[test]
    fn a_result_that_comes_late_takes_its_place_in_time() {
        let [score, _, wins] = fold(&[(9, 70, true, Some(1138)), (4, 70, true, Some(1250))]);
        assert_eq!((score, wins), (Some((70, 4, 2)), Some((2, 9, 2))));
    }
}
