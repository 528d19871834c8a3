//! What a room's creator asks for, and the options that follow from it.

use serde::Deserialize;

use crate::{
    ErrorCode, Refusal, Seed,
    game::{GameInfo, Settings, SyncMode},
    games,
};

/// What a room is made from.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RoomConfig {
    /// The game's id.
    pub game: String,
    /// Bots included. By default the fewest that fit the bots and one player.
    pub seats: Option<u8>,
    /// How many seats go to medium bots.
    pub bots: Option<u8>,
    /// Whether the room is listed.
    pub public: Option<bool>,
    /// Whether seats come and go with people, up to the game's limits.
    pub flexible: Option<bool>,
    /// The seed of every match, which makes them unranked.
    pub seed: Option<Seed>,
    /// Those left out take their defaults.
    pub settings: Option<Settings>,
    /// The revision of the rules; by default the newest.
    pub revision: Option<u16>,
    /// Whether to play the level of the day, in a score game.
    pub daily: Option<bool>,
    #[serde(skip)]
    pub(super) quick: bool,
}

impl RoomConfig {
    /// A private room with the defaults.
    pub fn new(game: &str) -> Self {
        Self { game: game.into(), ..Self::default() }
    }

    /// A public room that starts by itself, with bots, soon after the first player comes.
    pub fn quick(game: &str) -> Self {
        Self { public: Some(true), flexible: Some(true), quick: true, ..Self::new(game) }
    }
}

/// What the next match will be played with.
pub(super) struct Options {
    pub(super) game: &'static GameInfo,
    pub(super) revision: u16,
    pub(super) settings: Settings,
    pub(super) seed: Option<Seed>,
    pub(super) daily: bool,
    pub(super) public: bool,
}

impl Options {
    pub(super) fn new(config: &RoomConfig) -> Result<Self, Refusal> {
        let game = games::find(&config.game)?;
        let revision = config.revision.unwrap_or(game.revision);
        game.check_revision(revision)?;
        let mut options =
            Self { game, revision, settings: Settings::new(), seed: None, daily: false, public: false };
        options.change(
            &config.settings.clone().unwrap_or_default(),
            (config.seed, config.daily == Some(true)),
            config.public == Some(true),
        )?;
        Ok(options)
    }

    pub(super) fn change(
        &mut self,
        settings: &Settings,
        (seed, daily): (Option<Seed>, bool),
        public: bool,
    ) -> Result<(), Refusal> {
        self.game.check_settings(settings)?;
        if let (SyncMode::Viewed, Some(_)) | (_, Some(Seed::Secret(_))) = (self.game.sync, seed) {
            return Err(Refusal::new(ErrorCode::BadSetup, "A secret seed cannot be chosen."));
        }
        if daily && !self.game.is_for_score() {
            return Err(Refusal::new(ErrorCode::BadSetup, format!("{} has no daily level.", self.game.name)));
        }
        if daily && seed.is_some() {
            return Err(Refusal::new(ErrorCode::BadSetup, "Choose a seed or the daily level, not both."));
        }
        (self.settings, self.seed) = (self.game.with_defaults(settings), seed);
        (self.daily, self.public) = (daily, public);
        Ok(())
    }

    /// Why a match with these options would not count, if it would not.
    pub(super) fn unranked(&self) -> Option<&'static str> {
        if self.revision != self.game.revision {
            Some("It was played by older rules.")
        } else if self.settings != self.game.with_defaults(&Settings::new()) {
            Some("Its settings were not the defaults.")
        } else if self.seed.is_some() {
            Some("Its seed was chosen.")
        } else {
            None
        }
    }
}
