//! Leaderboards.

use seedcade_shared::{MatchId, PlayerId, game::GameInfo, protocol::Player};
use serde::Deserialize;

use super::Call;

/// One value of a parameter that chooses a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Choice {
    /// As the API spells it.
    pub(crate) id: &'static str,
    pub(crate) label: &'static str,
}

pub(crate) const SCORE: Choice = Choice { id: "score", label: "Score" };
pub(crate) const DAILY: Choice = Choice { id: "daily", label: "Daily" };
const VERSUS: [Choice; 3] =
    [SCORE, Choice { id: "rating", label: "Rating" }, Choice { id: "wins", label: "Wins" }];

pub(crate) fn measures(game: &GameInfo) -> &'static [Choice] {
    if game.is_for_score() { &[SCORE, DAILY] } else { &VERSUS }
}

/// By size, from 1.
pub(crate) const TEAMS: [Choice; 4] = [
    Choice { id: "1", label: "Solo" },
    Choice { id: "2", label: "Two" },
    Choice { id: "3", label: "Three" },
    Choice { id: "4", label: "Four" },
];

pub(crate) const ALL_TIME: Choice = Choice { id: "all", label: "All time" };
pub(crate) const WEEK: Choice = Choice { id: "week", label: "Week" };
pub(crate) const DAY: Choice = Choice { id: "day", label: "Day" };
pub(crate) const PERIODS: [Choice; 3] = [ALL_TIME, WEEK, DAY];

pub(crate) const PEOPLE: Choice = Choice { id: "people", label: "People" };
pub(crate) const PROGRAMS: Choice = Choice { id: "programs", label: "Programs" };

/// Which leaderboard.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Selection {
    pub(crate) game: &'static str,
    pub(crate) measure: Choice,
    pub(crate) period: Choice,
    /// A day in the period, unless it is the present one.
    pub(crate) date: Option<String>,
    pub(crate) who: Choice,
    pub(crate) team: Choice,
}

/// Which page of a leaderboard.
#[derive(Clone)]
pub(crate) enum Page {
    Top,
    Around(PlayerId),
    At(String),
}

/// A page of a leaderboard.
#[derive(Deserialize)]
pub(crate) struct Board {
    /// The period's first day, and those of the nearest periods that have entries.
    pub(crate) date: Option<String>,
    pub(crate) earlier: Option<String>,
    pub(crate) later: Option<String>,
    /// What gets onto it, in a sentence.
    pub(crate) counts: String,
    pub(crate) entries: Vec<Entry>,
    pub(crate) total: u64,
    pub(crate) next: Option<String>,
    pub(crate) previous: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Entry {
    pub(crate) rank: u64,
    pub(crate) player: Player,
    pub(crate) value: i64,
    /// The match that earned it.
    #[serde(rename = "match")]
    pub(crate) proof: MatchId,
}

/// Where a player stands on a board.
#[derive(Deserialize)]
pub(crate) struct Rank {
    pub(crate) rank: u64,
    pub(crate) value: i64,
    pub(crate) total: u64,
}

impl Selection {
    /// Over the longest period that the measure has.
    pub(crate) fn new(game: &'static str, measure: Choice) -> Self {
        let period = if measure == DAILY { DAY } else { ALL_TIME };
        Self { game, measure, period, date: None, who: PEOPLE, team: TEAMS[0] }
    }

    pub(crate) fn page(&self, page: &Page, limit: usize) -> Call<Board> {
        let call = self.narrow(Call::get(&format!("leaderboards/{}", self.game)));
        let call = call.with("who", Some(self.who.id)).with("limit", Some(limit));
        match page {
            Page::Top => call,
            Page::Around(player) => call.with("around", Some(player)),
            Page::At(cursor) => call.with("cursor", Some(cursor)),
        }
    }

    pub(crate) fn rank_of(&self, player: PlayerId) -> Call<Rank> {
        self.narrow(Call::get(&format!("leaderboards/{}/players/{player}", self.game)))
    }

    fn narrow<T>(&self, call: Call<T>) -> Call<T> {
        let call = call.with("board", Some(self.measure.id)).with("period", Some(self.period.id));
        call.with("date", self.date.as_ref()).with("team", (self.team != TEAMS[0]).then_some(self.team.id))
    }
}
