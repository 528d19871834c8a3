//! What a game offers, and the setup of one match of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::controls::Controls;
use crate::{Daily, ErrorCode, Refusal, Seed, TICKS_PER_SECOND};

/// An endless game ends after this many ticks, so that its log is bounded.
pub(crate) const LONGEST_RUN: u32 = 60 * 60 * TICKS_PER_SECOND;

/// Setting names and their values.
pub type Settings = BTreeMap<String, i32>;

/// The description of one revision of a game.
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

/// One number that a host can change.
#[derive(Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its key in [`Settings`].
    pub name: &'static str,
    /// Its name for people.
    pub label: &'static str,
    /// The least value.
    pub min: i32,
    /// The greatest value.
    pub max: i32,
    /// The value in ranked matches.
    pub default: i32,
    /// Words to show in place of its values, from `min` up. Later values are shown as numbers.
    pub words: &'static [&'static str],
}

impl Setting {
    /// A setting that is shown as a number.
    pub(crate) const fn new(name: &'static str, label: &'static str, [min, default, max]: [i32; 3]) -> Self {
        Self { name, label, min, max, default, words: &[] }
    }

    /// A value as people should see it.
    pub fn show(&self, value: i32) -> String {
        let word =
            usize::try_from(i64::from(value) - i64::from(self.min)).ok().and_then(|nth| self.words.get(nth));
        word.map_or_else(|| value.to_string(), |&word| word.into())
    }

    /// This setting's value in `settings`, or its default.
    pub fn value_in(&self, settings: &Settings) -> i32 {
        settings.get(self.name).copied().unwrap_or(self.default)
    }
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
    /// The seed from which the level is generated.
    pub seed: Seed,
    /// The number of seats.
    pub seats: u8,
    /// In a daily run, the day and its level. The tables of a party can share a level in this way too.
    pub daily: Option<Daily>,
}

impl Setup {
    /// The day and its level, if the match counts for a daily leaderboard.
    pub fn daily_run(&self) -> Option<Daily> {
        self.daily.filter(|daily| daily.has_day())
    }
}

impl GameInfo {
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

    /// Whether it has secrets, so that nobody may see or choose its seed.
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
