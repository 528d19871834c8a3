//! The query parameters that choose a leaderboard.

use std::num::{NonZeroU8, NonZeroU16};

use jiff::Timestamp;
use seedcade_shared::{PlayerId, game::GameInfo, games};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{schema, time::QueryDate};
use crate::{
    http::{ApiError, ApiErrorCode},
    ranking::{self, BoardKey, BoardKind, Period, PlayerKind},
};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct BoardParams {
    /// What to rank by. The default is `score`. A game that is played for a score also has `daily`, and a
    /// game against other players also has `rating` and `wins`.
    #[param(inline)]
    board: Option<BoardKind>,
    /// The time that the board covers. The default is `all`, except that the `daily` board has only `day`.
    /// Days are in UTC, and weeks start on Monday.
    #[param(inline)]
    period: Option<Period>,
    /// Any day in the week or day to show. The default is today.
    #[param(value_type = Option<jiff::civil::Date>)]
    date: Option<QueryDate>,
    /// The number of players who shared each score, in a game that has teams.
    #[param(value_type = Option<u8>, minimum = 1, maximum = 255, default = 1)]
    team: Option<NonZeroU8>,
    /// The revision of the game's rules. Each revision has its own `score` and `daily` boards, and the
    /// default is the newest that has entries on the board. `rating` and `wins` run on across revisions, and
    /// are the same for all.
    #[param(value_type = Option<u16>, minimum = 1, maximum = 65535)]
    revision: Option<RevisionParam>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct RevisionParam(NonZeroU16);

impl TryFrom<String> for RevisionParam {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
            .map(Self)
            .map_err(|_| format!("it is a whole number from 1 to {}, not {text:?}", u16::MAX))
    }
}

impl BoardParams {
    /// The revision that the request names, if it names one.
    pub(crate) fn revision(&self) -> Option<u16> {
        self.revision.map(|RevisionParam(revision)| revision.get())
    }

    /// Checks the parameters against the game, and returns their board. The caller still has to set its
    /// revision.
    pub(super) fn board(&self, game: &GameInfo, who: PlayerKind) -> Result<BoardKey, ApiError> {
        // A request that names no revision may get the board of any, so it may name the largest team of any.
        let named = self.revision().and_then(|revision| ranking::rules_of(game.id, revision));
        let game = named
            .or_else(|| games::revisions(game.id).max_by_key(|game| game.largest_team()))
            .unwrap_or(game);
        let (kind, team) = (self.board.unwrap_or_default(), self.team.map_or(1, NonZeroU8::get));
        let period = self.period.unwrap_or(kind.periods()[0]);
        if !BoardKind::of(game).contains(&kind) {
            let known: Vec<_> = BoardKind::of(game).iter().map(BoardKind::to_string).collect();
            return Err(ApiError::not_found(format!(
                "{} has no {kind} board. It has: {}.",
                game.name,
                known.join(", ")
            )));
        }
        if !kind.periods().contains(&period) {
            return Err(ApiError::new(
                ApiErrorCode::Contradictory,
                "The daily board covers one day. Leave `period` out.",
            ));
        }
        if team > game.largest_team() {
            return Err(ApiError::not_found(format!("{} has no boards for a team of {team}.", game.name)));
        }
        let today = Period::day_of(Timestamp::now());
        let day = match self.date {
            None => today,
            Some(_) if period == Period::All => {
                return Err(ApiError::new(
                    ApiErrorCode::Contradictory,
                    "A `date` needs `period=week` or `period=day`.",
                ));
            }
            Some(QueryDate(day)) if day.year() < 1970 => {
                return Err(ApiError::not_found("Boards start in 1970."));
            }
            Some(QueryDate(day)) if period.first_day(day) > today => {
                return Err(ApiError::not_found(format!(
                    "That {period} has not begun: in UTC it is now {today}."
                )));
            }
            Some(QueryDate(day)) => day,
        };
        Ok(BoardKey::new(game.id, kind, who, period, day).for_team(team))
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct PlayerParams {
    /// People and programs are ranked apart. The default is `people`.
    #[param(inline)]
    pub(super) who: Option<PlayerKind>,
    /// A player's id. The answer is the page that has this player in its middle. Do not send a `cursor` with
    /// it.
    #[param(value_type = Option<schema::PlayerIdSchema>)]
    pub(crate) around: Option<PlayerId>,
}
