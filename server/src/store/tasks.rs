//! The backlog's list of tasks, in the table `backlog`.

use seedcade_shared::{MatchId, PlayerId};

use super::{
    decode::{parse, season_id},
    error::StoreError,
    script::{Literal, Script, row, season_column},
};
use crate::ranking::SeasonId;

/// The kinds of task, in the order in which they are done. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum TaskKind {
    VoidMatchesOf = 0,
    PurgeSeason = 1,
    FillSeason = 2,
    RestoreSkills = 3,
    RateMatch = 4,
    RebuildPlayer = 5,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// Void a player's matches, some at a time. The task's `ended_ms` is the time that it has got back to.
    VoidMatchesOf(PlayerId),
    /// Delete what a deleted season has left behind.
    PurgeSeason(SeasonId),
    /// Add tasks for the matches that were stored before the season was made, and for their players.
    FillSeason(SeasonId),
    /// Find the skills behind the ratings that an older release gave, and keep those ratings.
    RestoreSkills(MatchId),
    RateMatch(MatchId, Option<SeasonId>),
    RebuildPlayer(PlayerId),
}

/// The key of a task in the table: its kind, its `season_id`, and the id of its match or player.
pub(super) type TaskKey = (i64, String, String);

const INSERT: &str = "INSERT INTO backlog (kind, season_id, subject, ended_ms)";
/// A task that is added again becomes due at once. That tells a rebuild which is under way that it is out of date.
const OR_MAKE_DUE: &str =
    "ON CONFLICT (kind, season_id, subject) DO UPDATE SET due_ms = 0, ended_ms = excluded.ended_ms
                           WHERE backlog.due_ms <> 0 OR backlog.ended_ms <> excluded.ended_ms";

impl Task {
    pub(super) fn from_key((kind, season, subject): TaskKey) -> Result<Self, StoreError> {
        Ok(match kind {
            _ if kind == TaskKind::VoidMatchesOf as i64 => Self::VoidMatchesOf(parse(&subject)?),
            _ if kind == TaskKind::PurgeSeason as i64 => Self::PurgeSeason(parse(&season)?),
            _ if kind == TaskKind::FillSeason as i64 => Self::FillSeason(parse(&season)?),
            _ if kind == TaskKind::RestoreSkills as i64 => Self::RestoreSkills(parse(&subject)?),
            _ if kind == TaskKind::RateMatch as i64 => Self::RateMatch(parse(&subject)?, season_id(&season)?),
            _ => Self::RebuildPlayer(parse(&subject)?),
        })
    }

    fn key(self) -> TaskKey {
        let (kind, season, subject) = match self {
            Self::VoidMatchesOf(id) => (TaskKind::VoidMatchesOf, None, id.to_string()),
            Self::PurgeSeason(season) => (TaskKind::PurgeSeason, Some(season), String::new()),
            Self::FillSeason(season) => (TaskKind::FillSeason, Some(season), String::new()),
            Self::RestoreSkills(id) => (TaskKind::RestoreSkills, None, id.to_string()),
            Self::RateMatch(id, season) => (TaskKind::RateMatch, season, id.to_string()),
            Self::RebuildPlayer(id) => (TaskKind::RebuildPlayer, None, id.to_string()),
        };
        (kind as i64, season_column(season), subject)
    }

    /// A condition that selects this task's row.
    pub(super) fn condition(self) -> String {
        let (kind, season, subject) = self.key();
        format!("(kind, season_id, subject) = {}", row!(kind, season, subject))
    }

    /// Adds this task. Tasks about matches are done oldest first.
    pub(super) fn add(self, script: &mut Script) {
        let (kind, season, subject) = self.key();
        let (season, subject) = (season.sql(), subject.sql());
        let ended_ms = match self {
            Self::VoidMatchesOf(_) => {
                format!("SELECT MAX(ended_ms) FROM standings WHERE player_id = {subject}")
            }
            _ => format!("SELECT ended_ms FROM matches WHERE id = {subject}"),
        };
        script.add(&format!(
            "{INSERT} VALUES ({kind}, {season}, {subject}, COALESCE(({ended_ms}), 0)) {OR_MAKE_DUE}"
        ));
    }
}

/// Adds a task to rate each of some matches, if it has ratings. `chosen` is a condition on the table `matches`.
pub(super) fn rate_matches(script: &mut Script, season: Option<SeasonId>, chosen: &str) {
    let (kind, season) = (TaskKind::RateMatch as i64, season_column(season).sql());
    script.add(&format!(
        "{INSERT} SELECT {kind}, {season}, id, ended_ms FROM matches WHERE {chosen}
         AND EXISTS (SELECT 1 FROM standings WHERE match_id = matches.id AND rating IS NOT NULL)
         ON CONFLICT DO NOTHING"
    ));
}

/// Adds a task to rebuild each player of some matches.
pub(super) fn rebuild_players(script: &mut Script, chosen: &str) {
    script.add(&format!(
        "{INSERT} SELECT DISTINCT {}, '', player_id, 0 FROM matches JOIN standings ON match_id = matches.id
         WHERE {chosen} AND sequence IS NOT NULL {OR_MAKE_DUE}",
        TaskKind::RebuildPlayer as i64
    ));
}
