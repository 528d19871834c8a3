//! What a room's next match will be played with.

use super::config::RoomConfig;
use crate::{
    ErrorCode, Refusal, Seed, Today,
    game::{GameInfo, Settings, Setup, SyncMode},
    rng::Rng,
    sim::Registry,
};

pub(super) struct Options {
    /// The game, at the revision that this room plays.
    pub(super) game: &'static GameInfo,
    pub(super) settings: Settings,
    pub(super) level: LevelChoice,
    pub(super) is_public: bool,
}

/// Where each match's level comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LevelChoice {
    /// The server draws a new seed.
    Random,
    Chosen(Seed),
    Daily,
}

impl LevelChoice {
    pub(super) fn chosen_seed(self) -> Option<Seed> {
        if let Self::Chosen(seed) = self { Some(seed) } else { None }
    }
}

/// Options as a client asks for them, before they are checked.
pub(super) struct RequestedOptions {
    pub(super) settings: Settings,
    pub(super) seed: Option<Seed>,
    pub(super) daily: bool,
    pub(super) public: bool,
}

impl Options {
    pub(super) fn from_config(registry: Registry, config: &RoomConfig) -> Result<Self, Refusal> {
        let game = match config.revision {
            Some(revision) => registry.find(&config.game, revision)?,
            None => registry.newest(&config.game)?,
        };
        let requested = RequestedOptions {
            settings: config.settings.clone().unwrap_or_default(),
            seed: config.seed,
            daily: config.daily == Some(true),
            public: config.public == Some(true),
        };
        Self::new(game, requested)
    }

    pub(super) fn new(game: &'static GameInfo, requested: RequestedOptions) -> Result<Self, Refusal> {
        let RequestedOptions { settings, seed, daily, public } = requested;
        game.check_settings(&settings)?;
        let refuse = |message: &str| Err(Refusal::new(ErrorCode::BadSetup, message));
        let level = match (seed, daily) {
            (Some(seed), _) if game.has_secrets() || matches!(seed, Seed::Secret(_)) => {
                return refuse("A secret seed cannot be chosen.");
            }
            (_, true) if !game.is_for_score() => {
                return refuse(&format!("{} has no daily level.", game.name));
            }
            (Some(_), true) => return refuse("Choose a seed or the daily level, not both."),
            (Some(seed), false) => LevelChoice::Chosen(seed),
            (None, true) => LevelChoice::Daily,
            (None, false) => LevelChoice::Random,
        };
        Ok(Self { game, settings: game.with_defaults(&settings), level, is_public: public })
    }

    /// The setup of a new match. Until the room knows what day it is, a daily match gets a random level.
    pub(super) fn draw_setup(&self, seats: u8, today: Option<Today>, rng: &mut Rng) -> Setup {
        let daily = today.filter(|_| self.level == LevelChoice::Daily).map(|today| today.daily(self.game.id));
        let seed = self.level.chosen_seed().unwrap_or_else(|| match self.game.sync {
            SyncMode::Mirrored => Seed::Open(daily.map_or_else(|| rng.bits(), |daily| daily.level)),
            SyncMode::Viewed => rng.secret(),
        });
        Setup { settings: self.settings.clone(), daily, ..self.game.setup(seed, seats) }
    }

    /// Why a match with these options does not count for the leaderboard, if it does not.
    pub(super) fn unranked_reason(&self) -> Option<&'static str> {
        if self.settings != self.game.with_defaults(&Settings::new()) {
            Some("Its settings were not the defaults.")
        } else {
            self.level.chosen_seed().map(|_| "Its seed was chosen.")
        }
    }
}
