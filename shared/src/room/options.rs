//! What a room's next match will be played with.

use super::{config::RoomConfig, table::Seats};
use crate::{
    Daily, ErrorCode, Refusal, Seed, Today,
    game::{GameInfo, Settings, Setup, SyncMode},
    protocol::Unranked,
    rng::Rng,
    sim::Arcade,
};

#[derive(Clone)]
pub(super) struct Options {
    /// The game, at the revision that this room plays.
    pub(super) game: &'static GameInfo,
    /// The settings that the room's maker asked for, for as long as the revision is *open*. It is open if the
    /// maker named none, until someone joins, the options change or a match starts.
    pub(super) open_revision: Option<Settings>,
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
    pub(super) fn from_config(arcade: &Arcade, config: &RoomConfig) -> Result<Self, Refusal> {
        let game = arcade.requested(&config.game, config.revision)?;
        let requested = RequestedOptions {
            settings: config.settings.clone().unwrap_or_default(),
            seed: config.seed,
            daily: config.daily == Some(true),
            public: config.public == Some(true),
        };
        let open_revision = config.revision.is_none().then(|| requested.settings.clone());
        Ok(Self { open_revision, ..Self::new(game, requested)? })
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
        Ok(Self {
            game,
            open_revision: None,
            settings: game.with_defaults(&settings),
            level,
            is_public: public,
        })
    }

    /// The default options of another game. Only whether the room is public carries over.
    pub(super) fn switched_to(&self, game: &'static GameInfo) -> Self {
        let settings = game.with_defaults(&Settings::new());
        Self { game, open_revision: None, settings, level: LevelChoice::Random, is_public: self.is_public }
    }

    /// These options at another revision of the game, if the revision is open and that one has the settings that
    /// the maker asked for.
    pub(super) fn at_revision(&self, game: &'static GameInfo) -> Option<Self> {
        let asked = self.open_revision.as_ref().filter(|asked| game.check_settings(asked).is_ok())?;
        Some(Self { game, settings: game.with_defaults(asked), ..self.clone() })
    }

    pub(super) fn fix_revision(&mut self) {
        self.open_revision = None;
    }

    /// Whether both give matches with the same rules and levels.
    pub(super) fn plays_like(&self, other: &Self) -> bool {
        let rules = |options: &Self| (options.game.id, options.game.revision, options.level);
        rules(self) == rules(other) && self.settings == other.settings
    }

    /// The setups of one round's matches, given how many seats each has. In a score game they share a level.
    /// Until the room knows what day it is, a daily match gets a random level.
    pub(super) fn draw_setups(&self, sizes: &[u8], today: Option<Today>, rng: &mut Rng) -> Vec<Setup> {
        let daily = today.filter(|_| self.level == LevelChoice::Daily).map(|today| today.daily(self.game.id));
        let is_shared = self.game.is_for_score() && sizes.len() > 1;
        let level = daily.or_else(|| is_shared.then(|| Daily::for_one_round(rng.bits())));
        let setup = |&seats: &u8| {
            let (seed, daily) = match (self.level.chosen_seed(), self.game.sync) {
                (Some(seed), _) => (seed, None),
                (None, SyncMode::Mirrored) => {
                    (Seed::Open(level.map_or_else(|| rng.bits(), |it| it.level)), daily)
                }
                // A result reveals its seed, so no table may have the seed of another that could end first.
                (None, SyncMode::Viewed) => (rng.secret_seed(), level),
            };
            Setup { settings: self.settings.clone(), daily, ..self.game.setup(seed, seats) }
        };
        sizes.iter().map(setup).collect()
    }

    /// Why a match with these options and seats does not count for the leaderboard, if it does not.
    pub(super) fn unranked_reason(&self, seats: &Seats) -> Option<Unranked> {
        Unranked::of(self.game, &self.settings, self.level.chosen_seed(), &seats.owners())
    }
}
