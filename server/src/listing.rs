//! What the rest of the server knows about a live room, without asking it.

use seedcade_shared::{PlayerId, RoomCode, protocol::Player, room::Summary};
use serde::{Deserialize, Serialize};

/// The most rooms in the public list.
pub(crate) const MAX_LISTED: usize = 100;

/// Nodes of two versions read each other's listings in the database, so this may only gain optional fields.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoomListing {
    pub(crate) code: RoomCode,
    pub(crate) game: String,
    pub(crate) revision: u16,
    pub(crate) host: Option<String>,
    pub(crate) players: usize,
    pub(crate) bots: usize,
    pub(crate) seats: usize,
    pub(crate) joinable: bool,
    pub(crate) playing: bool,
    pub(crate) public: bool,
    pub(crate) members: Vec<PlayerId>,
    gone: Vec<PlayerId>,
    #[serde(default)]
    named: Vec<PlayerId>,
    quick_for_people: bool,
    quick_for_programs: bool,
}

impl From<Summary> for RoomListing {
    fn from(summary: Summary) -> Self {
        let is_quick_for = |program| {
            let mut stranger = Player::new(PlayerId::from_bits(0), "");
            stranger.program = program;
            summary.joinable && summary.is_quick_match_for(&stranger)
        };
        Self {
            quick_for_people: is_quick_for(false),
            quick_for_programs: is_quick_for(true),
            code: summary.code,
            game: summary.game.into(),
            revision: summary.revision,
            host: summary.host,
            players: summary.players,
            bots: summary.bots,
            seats: summary.seats,
            joinable: summary.joinable,
            playing: summary.playing,
            public: summary.public,
            members: summary.members,
            gone: summary.gone,
            named: summary.named,
        }
    }
}

impl RoomListing {
    /// Everyone whose name the room may show.
    pub(crate) fn named_players(&self) -> impl Iterator<Item = PlayerId> {
        self.members.iter().chain(&self.gone).chain(&self.named).copied()
    }

    /// Whether a player is in the room, or has a place in it to come back to.
    pub(crate) fn knows(&self, player: PlayerId) -> bool {
        self.members.contains(&player) || self.gone.contains(&player)
    }

    /// Its position in the public list, if it is listed. Rooms that are waiting for players come first, and the
    /// fullest of those before the others.
    pub(crate) fn list_order(&self) -> Option<i64> {
        let group =
            4 * i64::from(!self.joinable) + 2 * i64::from(self.players == 0) + i64::from(self.playing);
        self.public.then_some((group << 16) - self.players as i64)
    }

    /// Its game and revision, while it is a quick match that waits for players.
    pub(crate) fn quick_match(&self) -> Option<(&str, u16)> {
        (self.quick_for_people || self.quick_for_programs).then_some((&self.game, self.revision))
    }
}

/// One player's search for a quick match.
pub(crate) struct QuickSearch<'a> {
    pub(crate) game: &'a str,
    pub(crate) revision: u16,
    pub(crate) player: Player,
    /// The rooms that turned out to have filled up or started, although their listings may not say so yet.
    pub(crate) refused_by: &'a [RoomCode],
}

impl QuickSearch<'_> {
    /// The fullest of these rooms that would take the player.
    pub(crate) fn best<'a>(&self, rooms: impl IntoIterator<Item = &'a RoomListing>) -> Option<RoomCode> {
        rooms
            .into_iter()
            .filter(|room| room.quick_match() == Some((self.game, self.revision)))
            .filter(|room| if self.player.program { room.quick_for_programs } else { room.quick_for_people })
            .filter(|room| !self.refused_by.contains(&room.code))
            .max_by_key(|room| (room.players, room.code))
            .map(|room| room.code)
    }
}
