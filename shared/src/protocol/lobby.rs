//! What the server says about a room and its results.

use serde::{Deserialize, Serialize};

use super::{player::Player, unranked::Unranked};
use crate::{
    MatchId, RoomCode, Seat, Seed, SeedHash,
    game::{BotLevel, GameInfo, Settings, Standing},
};

/// A room as one connection sees it. It is sent on entering and after every change.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lobby {
    /// The room's code.
    pub room: RoomCode,
    /// The game's id.
    pub game: String,
    /// The revision of its rules.
    pub revision: u16,
    /// Every setting, defaults included.
    pub settings: Settings,
    /// The seed, if one was chosen.
    pub seed: Option<Seed>,
    /// Whether the room is listed.
    pub public: bool,
    /// Whether seats come and go with people, up to the game's limits.
    pub flexible: bool,
    /// The receiver's seat, or the first of their couch; none for a spectator.
    pub seat: Option<Seat>,
    /// The seat that may change the room.
    pub host: Option<Seat>,
    /// Every seat, in order.
    pub seats: Vec<Occupant>,
    /// How many connections have no seat.
    pub spectators: u32,
    /// Whether the receiver watches now and gets a seat in the next match.
    pub queued: bool,
    /// How long until a quick match starts with bots, or a paused one goes on.
    pub starts_in_ms: Option<u32>,
    /// The match being played, if any.
    pub playing: Option<MatchId>,
    /// Whether that match stands still, because its player paused it or the server restarted.
    pub paused: bool,
    /// How often its player has paused it.
    pub pauses: u8,
    /// Whether the receiver has the only device with a seat, and so may pause.
    pub may_pause: bool,
    /// All the receiver's seats, in order. There are several if people share the device, which is called a couch.
    pub couch: Vec<Seat>,
    /// While a match with secrets is being played, the hash of its seed.
    pub seed_hash: Option<SeedHash>,
    /// Whether each match is played on the level of the day on which it starts.
    pub daily: bool,
}

impl Lobby {
    /// Whether the match stands still until its player resumes it.
    pub fn is_paused_by_player(&self) -> bool {
        self.paused && self.starts_in_ms.is_none()
    }

    /// Why a match with these options and seats will not count for the leaderboard, in a sentence; none if it
    /// will. `game` is the revision that the room plays.
    pub fn unranked(&self, game: &GameInfo) -> Option<&'static str> {
        let seats: Vec<_> = self.seats.iter().map(|seat| (seat.player.as_ref(), seat.bot)).collect();
        Unranked::of(game, &self.settings, self.seed, &seats).map(Unranked::before_match)
    }
}

/// Who has a seat. It is open if there is neither a player nor a bot.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Occupant {
    /// The seat.
    pub seat: Seat,
    /// The person or program in it. A player on a couch is in several.
    pub player: Option<Player>,
    /// The level of the bot in it.
    pub bot: Option<BotLevel>,
    /// Whether the occupant is ready to start. Bots always are.
    pub ready: bool,
    /// Whether the player's connection is down, or they left the running match.
    pub away: bool,
}

/// Why a seat's player is not playing their match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Absence {
    /// Their connection is down, and they may come back.
    Away {
        /// How long until a bot plays for them, which is 0 once it does. A score game has no such bot.
        bot_in_ms: Option<u32>,
    },
    /// They have left for good.
    Left,
    /// They let so many turns run out that the rules put them out.
    OutOfTime,
}

/// How a match ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchResult {
    /// The match.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// How each seat finished, best place first.
    pub standings: Vec<Standing>,
    /// The names of the players in `standings`, who may have left the room by now.
    pub players: Vec<Player>,
    /// Why the match does not count for the leaderboard, in a sentence; none if it does.
    pub unranked: Option<String>,
    /// The match's seed, which is no longer secret. A client can check it against the announced [`SeedHash`].
    pub seed: Seed,
}

/// All that players can say to each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Emote {
    /// A greeting.
    Hello,
    /// A wish before a match.
    GoodLuck,
    /// Praise after a match.
    WellPlayed,
    /// Admiration.
    Wow,
    /// One's own mistake.
    Oops,
    /// Asks for another match.
    OneMore,
    /// Stands for any emote that is newer than this build. It is never sent, so add new emotes just above it.
    #[serde(other)]
    Other,
}
