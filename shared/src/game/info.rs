//! What a game offers, and the setup of one match of it.

use serde::{Deserialize, Serialize};

use super::{
    controls::Controls,
    setting::{Setting, Settings},
};
use crate::{Daily, ErrorCode, Refusal, Seed, TICKS_PER_SECOND};

/// An hour, in ticks. An endless game must end by then, so that its log is bounded.
pub const LONGEST_RUN: u32 = 60 * 60 * TICKS_PER_SECOND;

/// The description of one revision of a game.
///
/// Begin with [`real_time`](Self::real_time) or [`turn_based`](Self::turn_based). Either gives revision 1 of a versus
/// game for two seats, with no settings.
///
/// ```
/// use seedcade_shared::game::{Contest, GameInfo};
///
/// const INFO: GameInfo = GameInfo::real_time("lander", "Lander", "Touch down gently.", &["left", "right", "burn"])
///     .with_seats(1, 4)
///     .with_contest(Contest::Score);
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct GameInfo {
    /// The game's name in URLs and messages.
    pub id: &'static str,
    /// The game's name for people.
    pub name: &'static str,
    /// A one-line description.
    pub summary: &'static str,
    /// The fewest seats in a match.
    pub min_seats: u8,
    /// The most seats in a match.
    pub max_seats: u8,
    /// The number of this revision of the rules. A game's revisions count up from 1, and all stay playable.
    pub revision: u16,
    /// What a host can change.
    pub settings: &'static [Setting],
    /// The names of the bits of [`Controls`].
    pub controls: &'static [&'static str],
    /// Whether it is played by moves, in turns, rather than by held controls.
    pub in_turns: bool,
    /// How its players compete.
    pub contest: Contest,
    pub(crate) sync: SyncMode,
}

/// How the players of a game compete.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contest {
    /// They try to beat each other, and get ratings.
    Versus,
    /// Each tries for a high score, whoever else is playing.
    Score,
    /// They are a team with one score.
    TeamScore,
}

/// How clients learn the state of a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SyncMode {
    /// Nothing is hidden: clients get the seed and the log, and run the rules themselves.
    Mirrored,
    /// The game has secrets: only the server runs the rules, and each client gets its own view.
    Viewed,
}

/// All that is decided before a match starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// The game's id.
    pub game: String,
    /// The revision of its rules.
    pub revision: u16,
    /// Every setting, defaults included.
    pub settings: Settings,
    /// The seed from which the level is generated. In a game with secrets, no view or event may show it.
    pub seed: Seed,
    /// The number of seats.
    pub seats: u8,
    /// In a daily run, the day and its level. The tables of a party can share a level in this way too.
    pub daily: Option<Daily>,
}

impl Setup {
    /// The seed to make the level from, in a turn-based game that is played for a score. It is the same for everyone
    /// in a daily run, and at every table of a party. In any other match it is [`Self::seed`].
    pub fn level_seed(&self) -> Seed {
        self.daily.map_or(self.seed, |daily| Seed::Open(daily.level))
    }

    /// The day and its level, if the match counts for a daily leaderboard.
    pub fn daily_run(&self) -> Option<Daily> {
        self.daily.filter(|daily| daily.has_day())
    }
}

impl GameInfo {
    /// Describes a [`TurnBasedGame`](super::TurnBasedGame).
    ///
    /// `id` is at most 24 lower-case letters, digits and dashes. Results are stored under it, so never change it.
    /// `name` has at most 24 characters, and `summary` at most 100.
    pub const fn turn_based(id: &'static str, name: &'static str, summary: &'static str) -> Self {
        Self {
            id,
            name,
            summary,
            min_seats: 2,
            max_seats: 2,
            revision: 1,
            settings: &[],
            controls: &[],
            in_turns: true,
            contest: Contest::Versus,
            sync: SyncMode::Viewed,
        }
    }

    /// Describes a [`RealTimeGame`](super::RealTimeGame). `controls` names the bits of [`Controls`] for JSON programs,
    /// from the lowest up. There are 1 to 32, each of lower-case letters, digits and underscores. The other arguments
    /// are as in [`turn_based`](Self::turn_based).
    pub const fn real_time(
        id: &'static str,
        name: &'static str,
        summary: &'static str,
        controls: &'static [&'static str],
    ) -> Self {
        Self { controls, in_turns: false, ..Self::turn_based(id, name, summary).stepped() }
    }

    /// Makes a turn-based game step 60 times a second, so that things can move between its turns. Every client then
    /// runs its rules, so it can have no secrets. It must also keep its own time, since no move of it ever times out.
    #[must_use]
    pub const fn stepped(self) -> Self {
        Self { sync: SyncMode::Mirrored, ..self }
    }

    /// Sets the fewest and the most seats, from 1 to 6. A versus game needs at least 2.
    #[must_use]
    pub const fn with_seats(self, min_seats: u8, max_seats: u8) -> Self {
        Self { min_seats, max_seats, ..self }
    }

    /// Sets how its players compete, and so which leaderboards it has.
    ///
    /// A game for a score also gets a daily run. If it is turn-based, make its level from [`Setup::level_seed`], or
    /// everyone on the daily board would play a different one.
    #[must_use]
    pub const fn with_contest(self, contest: Contest) -> Self {
        Self { contest, ..self }
    }

    /// Sets what a host can change, which is at most 16 settings.
    #[must_use]
    pub const fn with_settings(self, settings: &'static [Setting]) -> Self {
        Self { settings, ..self }
    }

    /// Makes this a later revision of the game with the same id.
    #[must_use]
    pub const fn with_revision(self, revision: u16) -> Self {
        Self { revision, ..self }
    }

    /// Replaces the summary, for a revision that starts from the description of an earlier one.
    #[must_use]
    pub const fn with_summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// Replaces the controls, for a revision that starts from the description of an earlier one.
    #[must_use]
    pub const fn with_controls(self, controls: &'static [&'static str]) -> Self {
        Self { controls, ..self }
    }

    /// A setup of this revision with the default settings.
    pub fn setup(&self, seed: Seed, seats: u8) -> Setup {
        let settings = self.with_defaults(&Settings::new());
        Setup { game: self.id.into(), revision: self.revision, settings, seed, seats, daily: None }
    }

    /// Whether it is played for a score, and so has a daily level and no ratings.
    pub fn is_for_score(&self) -> bool {
        self.contest != Contest::Versus
    }

    /// The most seats that share one score. Each size of team has its own boards.
    pub fn largest_team(&self) -> u8 {
        if self.contest == Contest::TeamScore { self.max_seats } else { 1 }
    }

    /// Whether it can have secrets, so that nobody may see or choose its seed. Every turn-based game can, unless it is
    /// [stepped](Self::stepped).
    pub fn has_secrets(&self) -> bool {
        self.sync == SyncMode::Viewed
    }

    /// Makes a seed of the kind that this game takes. It can be guessed, so use it only for demos and tests.
    pub fn seed_from(&self, number: u64) -> Seed {
        let bytes = number.to_le_bytes();
        if self.has_secrets() {
            Seed::Secret(std::array::from_fn(|at| bytes[at % 8]))
        } else {
            Seed::Open(number)
        }
    }

    pub(crate) fn with_defaults(&self, chosen: &Settings) -> Settings {
        self.settings.iter().map(|setting| (setting.name.into(), setting.value_in(chosen))).collect()
    }

    pub(crate) fn has_controls(&self, controls: Controls) -> bool {
        u64::from(controls.0) >> self.controls.len() == 0
    }

    pub(crate) fn check(&self, setup: &Setup) -> Result<(), Refusal> {
        self.check_seats(setup.seats)?;
        self.check_settings(&setup.settings)?;
        match (self.sync, setup.seed) {
            (SyncMode::Mirrored, Seed::Open(_)) | (SyncMode::Viewed, Seed::Secret(_)) => Ok(()),
            _ => Err(bad_setup(format!("{} takes another kind of seed.", self.name))),
        }
    }

    pub(crate) fn check_seats(&self, seats: u8) -> Result<(), Refusal> {
        let Self { name, min_seats, max_seats, .. } = self;
        if (*min_seats..=*max_seats).contains(&seats) {
            return Ok(());
        }
        Err(bad_setup(match (min_seats, max_seats) {
            (1, 1) => format!("{name} takes 1 seat, not {seats}."),
            _ if min_seats == max_seats => format!("{name} takes {min_seats} seats, not {seats}."),
            _ => format!("{name} takes {min_seats} to {max_seats} seats, not {seats}."),
        }))
    }

    pub(crate) fn check_settings(&self, chosen: &Settings) -> Result<(), Refusal> {
        for (name, value) in chosen {
            let Some(Setting { min, max, .. }) = self.settings.iter().find(|setting| setting.name == name)
            else {
                let known: Vec<_> = self.settings.iter().map(|setting| setting.name).collect();
                let known = if known.is_empty() { "none".into() } else { known.join(", ") };
                return Err(bad_setup(format!("{} has no setting {name:?}. It has: {known}.", self.name)));
            };
            if !(min..=max).contains(&value) {
                return Err(bad_setup(format!(
                    "The setting {name:?} goes from {min} to {max}, not {value}."
                )));
            }
        }
        Ok(())
    }
}

fn bad_setup(message: String) -> Refusal {
    Refusal::new(ErrorCode::BadSetup, message)
}
