//! What a room's creator asks for.

use serde::Deserialize;

use crate::{
    PlayerId, Seed,
    game::{BotLevel, Settings},
};

/// The request from which a room is made.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RoomConfig {
    /// The game's id.
    pub game: String,
    /// The number of seats, bots included. By default it is the fewest that fit the bots and one player. In a
    /// party it is the most seats at one table, which by default is as many as the game has.
    pub seats: Option<u8>,
    /// How many seats go to bots.
    pub bots: Option<u8>,
    /// The level of those bots; by default medium.
    pub bot_level: Option<BotLevel>,
    /// Whether the room is listed.
    pub public: Option<bool>,
    /// Whether seats are added and removed as people come and go, within the game's limits.
    pub flexible: Option<bool>,
    /// A seed to use for every match. Choosing one makes the matches unranked.
    pub seed: Option<Seed>,
    /// The game's settings. Those left out take their defaults.
    pub settings: Option<Settings>,
    /// The revision of the rules; by default the newest that the first player to join has.
    pub revision: Option<u16>,
    /// Whether to play the level of the day, in a score game.
    pub daily: Option<bool>,
    /// Whether the room is a party, which keeps a score and plays at as many tables as its members need.
    pub party: Option<bool>,
    /// The player who is the host whenever they are in the room. By default it is the first to join.
    #[serde(skip)]
    pub maker: Option<PlayerId>,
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
