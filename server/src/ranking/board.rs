//! The kinds of leaderboard, and the key that identifies one.

use std::fmt;

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Date, tz::Offset};
use seedcade_shared::{Daily, game::GameInfo, protocol::Player};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

/// Displays each enum as JSON writes it, so that stored keys, URLs and answers use the same words.
macro_rules! display_as_in_json {
    ($($name:ty),+) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(formatter)
            }
        }
    )+};
}

display_as_in_json!(BoardKind, Period, PlayerKind);

/// What a board ranks by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BoardKind)]
pub(crate) enum BoardKind {
    #[default]
    Score,
    Rating,
    Wins,
    Daily,
}

impl BoardKind {
    /// The boards of a game in which players play against each other.
    pub(crate) const VERSUS: [Self; 3] = [Self::Score, Self::Rating, Self::Wins];

    pub(crate) fn of(game: &GameInfo) -> &'static [Self] {
        if game.is_for_score() { &[Self::Score, Self::Daily] } else { &Self::VERSUS }
    }

    /// Whether each revision of a game has its own board of this kind. Scores that were made under different
    /// rules cannot be compared, but beating a rival means the same under any rules.
    fn is_kept_by_revision(self) -> bool {
        matches!(self, Self::Score | Self::Daily)
    }

    /// The periods for which this kind has boards. The first is the default.
    pub(crate) fn periods(self) -> &'static [Period] {
        if self == Self::Daily { &[Period::Day] } else { &Period::EACH }
    }
}

/// The stretch of time that a board covers. Days are in UTC, and weeks start on Monday.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Period {
    #[default]
    All,
    Week,
    Day,
}

impl Period {
    pub(crate) const EACH: [Self; 3] = [Self::All, Self::Week, Self::Day];

    /// The day in UTC that holds this time.
    pub(crate) fn day_of(time: Timestamp) -> Date {
        Offset::UTC.to_datetime(time).date()
    }

    /// The day whose level a daily run was played on.
    pub(crate) fn day_of_run(daily: Daily) -> Date {
        Self::day_of(Timestamp::UNIX_EPOCH)
            .saturating_add(SignedDuration::from_hours(24 * i64::from(daily.day)))
    }

    /// The first day of the period that holds `day`.
    pub(crate) fn first_day(self, day: Date) -> Date {
        match self {
            Self::All => Self::day_of(Timestamp::UNIX_EPOCH),
            Self::Week => day.saturating_sub(day.weekday().to_monday_zero_offset().days()),
            Self::Day => day,
        }
    }
}

/// Whether players are people or programs. The two are ranked apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Who)]
pub(crate) enum PlayerKind {
    #[default]
    People,
    Programs,
}

impl PlayerKind {
    pub(crate) const EACH: [Self; 2] = [Self::People, Self::Programs];

    pub(crate) fn of(player: &Player) -> Self {
        if player.program { Self::Programs } else { Self::People }
    }
}

/// Identifies one leaderboard: one ranking of one game over one period.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct BoardKey {
    pub(crate) game: String,
    pub(crate) kind: BoardKind,
    pub(crate) who: PlayerKind,
    pub(crate) period: Period,
    pub(crate) first_day: Date,
    /// The number of players who shared each score.
    pub(crate) team: u8,
    /// The revision of the game's rules, or `None` for a board that runs on across revisions.
    pub(crate) revision: Option<u16>,
}

impl BoardKey {
    /// The board whose period holds `day`, for solo players and the first revision.
    pub(crate) fn new(game: &str, kind: BoardKind, who: PlayerKind, period: Period, day: Date) -> Self {
        let revision = kind.is_kept_by_revision().then_some(1);
        Self { game: game.into(), kind, who, period, first_day: period.first_day(day), team: 1, revision }
    }

    pub(crate) fn for_team(self, team: u8) -> Self {
        Self { team, ..self }
    }

    /// The same board for another revision. A board that runs on across revisions stays as it is.
    pub(crate) fn for_revision(self, revision: u16) -> Self {
        Self { revision: self.revision.and(Some(revision)), ..self }
    }

    /// The name that this board shares with the same board of other weeks or days. It is stored, so it must
    /// never change.
    pub(crate) fn series(&self) -> String {
        let team = if self.team > 1 { format!("/{}", self.team) } else { String::new() };
        // Revision 1 has no suffix, so the boards that older releases stored are its boards.
        let revision = match self.revision {
            Some(revision @ 2..) => format!("/r{revision}"),
            _ => String::new(),
        };
        format!("{}/{}/{}/{}{team}{revision}", self.game, self.kind, self.who, self.period)
    }

    /// A hash of the series and the first day. It is stored, so it must never change.
    pub(crate) fn id(&self) -> i64 {
        let hash = Sha256::digest(format!("{}/{}", self.series(), self.first_day));
        i64::from_be_bytes(std::array::from_fn(|index| hash[index]))
    }

    /// Says in a player's words what this board ranks. The page `/leaderboard/rules` has the details.
    pub(crate) fn description(&self) -> String {
        let who = self.who;
        let within = match self.period {
            Period::All => String::new(),
            period => format!(" of the {period}"),
        };
        let what = match (self.kind, self.period) {
            (BoardKind::Score, _) => format!("Each player's best score{within}"),
            (BoardKind::Daily, _) => "Each player's best Daily run".into(),
            (BoardKind::Wins, _) => format!("Wins{within} against other {who}"),
            (BoardKind::Rating, Period::All) => format!("Skill against other {who}"),
            (BoardKind::Rating, _) => format!("Each player's last rating{within}"),
        };
        let team = if self.team > 1 { format!(" in a team of {}", self.team) } else { String::new() };
        format!("{what}{team}. Standard matches count.")
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_week_runs_from_monday_to_sunday_in_utc() {
        let week = |time: &str| Period::Week.first_day(Period::day_of(time.parse().unwrap()));
        assert_eq!(week("2027-01-03T23:59:59.999Z"), date(2026, 12, 28));
        assert_eq!(week("2027-01-04T00:30:00+01:00"), date(2026, 12, 28));
        assert_eq!(week("2027-01-04T00:00:00Z"), date(2027, 1, 4));
    }

    #[test]
    fn what_is_stored_of_a_board_is_pinned() {
        let board = BoardKey::new(
            "five-point-five",
            BoardKind::Score,
            PlayerKind::People,
            Period::All,
            date(2026, 1, 31),
        );
        assert_eq!(
            (board.series().as_str(), board.id()),
            ("five-point-five/score/people/all", 938_653_452_077_953_378)
        );
        assert_eq!(board.clone().for_revision(1).id(), board.id());
        assert_eq!(board.clone().for_team(3).series(), "five-point-five/score/people/all/3");
        assert_eq!(board.for_team(3).for_revision(2).series(), "five-point-five/score/people/all/3/r2");
    }

    #[test]
    fn a_board_is_described_in_two_short_sentences() {
        let board =
            |kind, period| BoardKey::new("hoshi", kind, PlayerKind::People, period, date(2026, 1, 31));
        for (board, what) in [
            (board(BoardKind::Score, Period::All), "Each player's best score"),
            (
                board(BoardKind::Score, Period::Week).for_team(2),
                "Each player's best score of the week in a team of 2",
            ),
            (board(BoardKind::Daily, Period::Day), "Each player's best Daily run"),
            (board(BoardKind::Wins, Period::Day), "Wins of the day against other people"),
            (board(BoardKind::Rating, Period::All), "Skill against other people"),
            (board(BoardKind::Rating, Period::Week), "Each player's last rating of the week"),
        ] {
            assert_eq!(board.description(), format!("{what}. Standard matches count."));
        }
    }

    #[test]
    fn only_scores_are_kept_by_revision() {
        let revision = |kind| {
            BoardKey::new("acorn", kind, PlayerKind::People, Period::Day, date(2026, 1, 31))
                .for_revision(2)
                .revision
        };
        let kinds = [BoardKind::Score, BoardKind::Daily, BoardKind::Rating, BoardKind::Wins];
        assert_eq!(kinds.map(revision), [Some(2), Some(2), None, None]);
    }
}
