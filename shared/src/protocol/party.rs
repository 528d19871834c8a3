//! What the server says about a party: who is in it, its score, and its tables.

use serde::{Deserialize, Serialize};

use super::Player;
use crate::{MatchId, PlayerId};

/// The most people in a party. Each person on a couch counts.
pub const MAX_PARTY_SIZE: usize = 32;
/// The most games in a playlist.
pub const MAX_PLAYLIST_GAMES: usize = 12;

/// Everyone in a party.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attendance {
    /// The member who may change the party.
    pub host: Option<PlayerId>,
    /// In order of arrival. Those who have gone are listed too, because the score may name them.
    pub members: Vec<Member>,
    /// In a knockout, how long the players who are not ready have until they forfeit.
    pub forfeit_in_ms: Option<u32>,
}

impl Attendance {
    /// How many members have this status.
    pub fn count(&self, status: MemberStatus) -> usize {
        self.members.iter().filter(|member| member.status == status).count()
    }
}

/// One player in a room.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// The player.
    pub player: Player,
    /// What they are doing.
    pub status: MemberStatus,
}

/// What a member is doing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MemberStatus {
    /// The next round is waiting for them.
    NotReady,
    /// They are ready for the next round.
    Ready,
    /// Their match is running.
    Playing,
    /// They have chosen not to play.
    SittingOut,
    /// The knockout has no match for them now. They have a bye, are out, or came late.
    NotDrawn,
    /// Their connection has just dropped.
    Away,
    /// They have left, or have been away for some time. They keep their points.
    Gone,
    /// Stands for any status that is newer than this build. It is never sent, so add new ones just above it.
    #[serde(other)]
    Other,
}

/// What a party has played so far, and what comes next.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Party {
    /// The score of the whole evening, best first. It lists players only.
    pub standings: Vec<PartyStanding>,
    /// The matches of the finished rounds, oldest first.
    pub matches: Vec<MatchId>,
    /// The score of the bots that the host has added. Their places count among those of `standings`.
    pub bots: Vec<PartyStanding>,
    /// How many rounds have finished.
    pub rounds: u32,
    /// The playlist, if that is the format.
    pub playlist: Option<Playlist>,
    /// The bracket, if the format is a knockout.
    pub knockout: Option<Knockout>,
    /// The first three places of a playlist or knockout that has ended. Otherwise it is empty.
    pub podium: Vec<PartyStanding>,
}

/// The party points of one person or bot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PartyStanding {
    /// The player, or none for a bot.
    pub player: Option<PlayerId>,
    /// For a player, which of the people at their device this is, from 0. For a bot, its seat.
    pub nth: u8,
    /// The points so far.
    pub points: u32,
    /// How many matches those points come from.
    pub played: u32,
    /// The place, counted from 1. Ties share a place.
    pub place: u8,
}

/// A list of games, each of which is played for one round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Playlist {
    /// The games' ids, in order.
    pub games: Vec<String>,
    /// How many of them have been played.
    pub played: u8,
    /// The score from these games alone, best first.
    pub standings: Vec<PartyStanding>,
}

/// The bracket of a knockout.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Knockout {
    /// From the first stage to the final. The winners of pairings `2n` and `2n + 1` meet in pairing `n` of the next.
    pub stages: Vec<Vec<Pairing>>,
}

/// Two places in a bracket, of which one goes on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pairing {
    /// A place is empty until an earlier pairing is decided. In the first stage, an empty place is a bye.
    pub players: [Option<PlayerId>; 2],
    /// Who goes on, once that is decided.
    pub winner: Option<PlayerId>,
    /// Whether it was decided without a match, because a player did not come.
    pub forfeited: bool,
    /// Whether a match between the two has ended in a tie.
    pub tied: bool,
}

/// A way to spend the evening, as the host asks for it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PartyFormat {
    /// The host picks each game.
    Free,
    /// One round of each of these games, and then a podium.
    Playlist {
        /// The games' ids, in order.
        games: Vec<String>,
    },
    /// A playlist of different games that the server draws.
    Drawn {
        /// How many games.
        count: u8,
    },
    /// Pairs play a versus game until one player is left.
    Knockout {
        /// The game's id.
        game: String,
    },
}

/// How one of a round's matches stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TableScore {
    /// The match.
    #[serde(rename = "match")]
    pub id: MatchId,
    /// Whether it is still running.
    pub playing: bool,
    /// Its seats, in order.
    pub seats: Vec<SeatScore>,
}

/// How one seat of a match stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatScore {
    /// The player, or none for a bot.
    pub player: Option<PlayerId>,
    /// The place, counted from 1.
    pub place: u8,
    /// The game's points.
    pub score: i64,
}
