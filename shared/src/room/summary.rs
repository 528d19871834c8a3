//! What a server needs to know about a room in order to list it and to match players to it.

use super::state::Room;
use crate::{PlayerId, RoomCode, protocol::Player};

/// A room as people outside it see it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Summary {
    /// The room's code.
    pub code: RoomCode,
    /// The game's id.
    pub game: &'static str,
    /// The revision of its rules.
    pub revision: u16,
    /// The host's name, once there is one.
    pub host: Option<String>,
    /// How many seats people and programs have. In a party, it counts those who have no seat just now too.
    pub players: usize,
    /// How many seats bots have.
    pub bots: usize,
    /// How many seats there are now.
    pub seats: usize,
    /// Whether a newcomer gets a seat, at the latest in the next match.
    pub joinable: bool,
    /// Whether a match is running.
    pub playing: bool,
    /// Whether the room is listed: it is public, and not everyone has left it.
    pub public: bool,
    /// Whether it is a quick match that takes strangers: it has not started, and has no couch.
    pub quick: bool,
    /// Everyone who is connected or has a seat.
    pub members: Vec<PlayerId>,
    /// Those who have gone from a party, which keeps their names and their points.
    pub gone: Vec<PlayerId>,
    /// Anyone else whose name is still on a seat or in a result.
    pub named: Vec<PlayerId>,
    has_people: bool,
    has_programs: bool,
}

impl Summary {
    /// Whether a player is in the room, or is remembered by it.
    pub fn knows(&self, player: PlayerId) -> bool {
        self.members.contains(&player) || self.gone.contains(&player)
    }

    /// Whether a request for a quick match may lead `player` here. People and programs are kept apart.
    pub fn is_quick_match_for(&self, player: &Player) -> bool {
        self.quick && !(if player.program { self.has_people } else { self.has_programs })
    }
}

impl Room {
    /// The room as people outside it see it.
    pub fn summary(&self) -> Summary {
        let (members, seats) = (&self.members, || self.tables.iter().map(|table| &table.seats));
        let spectators =
            self.connections.open.iter().map(|it| it.player).filter(|&it| !members.is_present(it));
        let seated = seats().flat_map(|seats| seats.players()).map(|player| player.id);
        let in_results = self.results.iter().flat_map(|last| &last.result.players).map(|player| player.id);
        let mut named = Vec::from_iter(seated.chain(in_results).filter(|&it| members.get(it).is_none()));
        named.sort();
        named.dedup();
        Summary {
            code: self.code,
            game: self.options.game.id,
            revision: self.options.game.revision,
            host: members.host().and_then(|host| members.get(host)).map(|host| host.player.name.clone()),
            players: if self.party.is_some() {
                members.headcount()
            } else {
                self.tables[0].seats.people().count()
            },
            bots: seats().map(|seats| seats.bots()).sum(),
            seats: seats().map(|seats| seats.len()).sum(),
            joinable: self.is_joinable(),
            playing: self.is_playing(),
            public: self.options.is_public && !members.is_deserted(),
            quick: self.quick_start.is_pending() && !self.tables[0].seats.has_couch(),
            members: members.present().map(|member| member.player.id).chain(spectators).collect(),
            gone: members.list.iter().filter(|it| !it.is_present()).map(|it| it.player.id).collect(),
            named,
            has_people: members.present().any(|member| !member.player.program),
            has_programs: members.present().any(|member| member.player.program),
        }
    }
}
