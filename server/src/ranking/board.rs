//! Which rankings there are.

use jiff::{SignedDuration, Timestamp, ToSpan, civil::Date, tz::Offset};
use seedcade_shared::{Daily, game::GameInfo};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use strum::Display;
use utoipa::ToSchema;

/// What a board ranks by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = BoardKind)]
pub(crate) enum Kind {
    #[default]
    Score,
    Rating,
    Wins,
    Daily,
}

impl Kind {
    /// The boards of a game in which players face each other.
    pub(crate) const VERSUS: [Self; 3] = [Self::Score, Self::Rating, Self::Wins];

    pub(crate) fn of(game: &GameInfo) -> &'static [Self] {
        if game.is_for_score() { &[Self::Score, Self::Daily] } else { &Self::VERSUS }
    }

    /// The periods that it has boards for, the default first.
    pub(crate) fn periods(self) -> &'static [Period] {
        if self == Self::Daily { &[Period::Day] } else { &Period::EACH }
    }
}

/// The stretch of time that a board covers. Days are in UTC, and weeks start on Monday.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Period {
    #[default]
    All,
    Week,
    Day,
}

impl Period {
    pub(crate) const EACH: [Self; 3] = [Self::All, Self::Week, Self::Day];

    /// The day in UTC.
    pub(crate) fn day_of(time: Timestamp) -> Date {
        Offset::UTC.to_datetime(time).date()
    }

    pub(crate) fn day_of_run(daily: Daily) -> Date {
        Self::day_of(Timestamp::UNIX_EPOCH)
            .saturating_add(SignedDuration::from_hours(24 * i64::from(daily.day)))
    }

    pub(crate) fn first_day(self, day: Date) -> Date {
        match self {
            Self::All => Self::day_of(Timestamp::UNIX_EPOCH),
            Self::Week => day.saturating_sub(day.weekday().to_monday_zero_offset().days()),
            Self::Day => day,
        }
    }
}

/// People and programs are ranked apart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Who {
    #[default]
    People,
    Programs,
}

impl Who {
    pub(crate) const EACH: [Self; 2] = [Self::People, Self::Programs];

    pub(crate) fn of(is_program: bool) -> Self {
        if is_program { Self::Programs } else { Self::People }
    }
}

/// One ranking of one game, over one period.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) game: String,
    pub(crate) kind: Kind,
    pub(crate) who: Who,
    pub(crate) period: Period,
    pub(crate) first_day: Date,
    /// How many shared each score.
    pub(crate) team: u8,
}

impl Board {
    /// The board whose period holds `day`.
    pub(crate) fn new(game: &str, kind: Kind, who: Who, period: Period, day: Date) -> Self {
        Self { game: game.into(), kind, who, period, first_day: period.first_day(day), team: 1 }
    }

    pub(crate) fn for_team(self, team: u8) -> Self {
        Self { team, ..self }
    }

    /// What the boards of one week after another share. It is stored, so it never changes.
    pub(crate) fn series(&self) -> String {
        let team = if self.team > 1 { format!("/{}", self.team) } else { String::new() };
        format!("{}/{}/{}/{}{team}", self.game, self.kind, self.who, self.period)
    }

    /// Stored too.
    pub(crate) fn id(&self) -> i64 {
        let hash = Sha256::digest(format!("{}/{}", self.series(), self.first_day));
        i64::from_be_bytes(std::array::from_fn(|index| hash[index]))
    }

    /// What gets onto this board, in a sentence.
    pub(crate) fn counts(&self) -> String {
        let who = self.who;
        let within = match self.period {
            Period::All => String::new(),
            period => format!(" that {period}"),
        };
        let what = match (self.kind, self.period) {
            (Kind::Score, _) => format!("Each player's best score in a ranked match{within}"),
            (Kind::Daily, _) => "Each player's best score in a ranked run on that day's seed".into(),
            (Kind::Wins, _) => format!("First places in ranked matches of two or more {who}{within}"),
            (Kind::Rating, Period::All) => format!("Skill shown in ranked matches of two or more {who}"),
            (Kind::Rating, _) => {
                format!("The closing rating of all who played a ranked match of two or more {who}{within}")
            }
        };
        let team = if self.team > 1 { format!(", in a team of {} {who}", self.team) } else { String::new() };
        format!(
            "{what}{team}; ranked means default settings, a seed that the server drew, and no easy bot, shared device or fourth pause."
        )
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
        let board = Board::new("five-point-five", Kind::Score, Who::People, Period::All, date(2026, 1, 31));
        assert_eq!(
            (board.series().as_str(), board.id()),
            ("five-point-five/score/people/all", 938_653_452_077_953_378)
        );
        assert_eq!(board.for_team(3).series(), "five-point-five/score/people/all/3");
    }
}
