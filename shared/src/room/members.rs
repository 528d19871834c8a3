//! The players in a room: who is there, who is ready, who is the host, and who may not come back.

use serde::{Deserialize, Serialize};

use crate::{
    Millis, PlayerId,
    protocol::{Player, Revisions},
};

/// How long a room waits for someone whose page is reloading or whose phone dozed off.
const AWAY_GRACE: Millis = 20_000;
/// A room remembers this many removed players. Beyond that, it forgets the earliest.
const MAX_REMOVED: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Presence {
    Connected,
    Away {
        since: Millis,
    },
    /// They have been away for too long, but their running match keeps their seat.
    Missing,
    /// They have left, or have been away for too long. Only a party remembers such members.
    Gone,
}

/// What a member wants of the next match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Readiness {
    NotReady,
    Ready,
    SittingOut,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Member {
    pub(super) player: Player,
    pub(super) presence: Presence,
    pub(super) readiness: Readiness,
    /// How many people share their device.
    pub(super) couch: u8,
    /// What the client with which they last joined can play.
    pub(super) revisions: Revisions,
}

impl Member {
    pub(super) fn is_present(&self) -> bool {
        self.presence != Presence::Gone
    }

    /// Readiness outlasts a dropped connection, but counts only while the member is connected.
    pub(super) fn is_ready(&self) -> bool {
        (self.presence, self.readiness) == (Presence::Connected, Readiness::Ready)
    }

    pub(super) fn wants_to_play(&self) -> bool {
        self.is_present() && self.readiness != Readiness::SittingOut
    }

    /// When they will have been away for too long.
    pub(super) fn expires_at(&self) -> Option<Millis> {
        if let Presence::Away { since } = self.presence { Some(since + AWAY_GRACE) } else { None }
    }

    pub(super) fn unready(&mut self) {
        if self.readiness == Readiness::Ready {
            self.readiness = Readiness::NotReady;
        }
    }

    pub(super) fn go(&mut self) {
        self.presence = Presence::Gone;
        self.unready();
    }
}

/// The members of a room. They outlast its matches and its games.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Members {
    /// In order of arrival.
    pub(super) list: Vec<Member>,
    /// The host whenever they are present: whoever made the room, or whoever they have handed it to.
    pub(super) owner: Option<PlayerId>,
    /// Who is the host while the owner is gone, if another such host has handed the role over.
    pub(super) stand_in: Option<PlayerId>,
    /// The players whom a host has removed, latest first.
    pub(super) removed: Vec<PlayerId>,
    pub(super) has_had_anyone: bool,
}

impl Members {
    pub(super) fn get(&self, id: PlayerId) -> Option<&Member> {
        self.list.iter().find(|member| member.player.id == id)
    }

    pub(super) fn get_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.list.iter_mut().find(|member| member.player.id == id)
    }

    pub(super) fn present(&self) -> impl Iterator<Item = &Member> {
        self.list.iter().filter(|member| member.is_present())
    }

    pub(super) fn is_present(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(Member::is_present)
    }

    pub(super) fn is_connected(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(|member| member.presence == Presence::Connected)
    }

    pub(super) fn is_ready(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(Member::is_ready)
    }

    /// How many people are present. Each person on a couch counts.
    pub(super) fn headcount(&self) -> usize {
        self.present().map(|member| usize::from(member.couch)).sum()
    }

    /// Whether people came, and all have gone.
    pub(super) fn is_deserted(&self) -> bool {
        self.has_had_anyone && self.present().next().is_none()
    }

    /// The owner if they are there, or else their stand-in, or else whoever has been in the room longest.
    pub(super) fn host(&self) -> Option<PlayerId> {
        let chosen = [self.owner, self.stand_in].into_iter().flatten().filter_map(|id| self.get(id));
        let can_be_host =
            |member: &&Member| matches!(member.presence, Presence::Connected | Presence::Away { .. });
        chosen.chain(&self.list).find(can_be_host).map(|member| member.player.id)
    }

    /// Only the owner can give the room away for good.
    pub(super) fn hand_over(&mut self, from: PlayerId, to: PlayerId) {
        *(if self.owner == Some(from) { &mut self.owner } else { &mut self.stand_in }) = Some(to);
    }

    /// Adds a newcomer, or marks a member as connected again.
    pub(super) fn arrive(&mut self, player: Player, revisions: Revisions) {
        self.owner.get_or_insert(player.id);
        self.has_had_anyone = true;
        let presence = Presence::Connected;
        match self.get_mut(player.id) {
            Some(member) if member.is_present() => {
                *member = Member { player, presence, revisions, ..*member }
            }
            // Their couch may no longer fit, so they must ask for it again.
            Some(member) => *member = Member { player, presence, revisions, couch: 1, ..*member },
            None => self.list.push(Member {
                player,
                presence,
                readiness: Readiness::NotReady,
                couch: 1,
                revisions,
            }),
        }
    }

    pub(super) fn forget(&mut self, id: PlayerId) {
        self.list.retain(|member| member.player.id != id);
    }

    /// Refuses a player from now on.
    pub(super) fn bar(&mut self, id: PlayerId) {
        self.removed.insert(0, id);
        self.removed.truncate(MAX_REMOVED);
    }

    pub(super) fn unready_all(&mut self) {
        self.list.iter_mut().for_each(Member::unready);
    }

    /// Nobody is connected after a restart, so everyone counts as away since `now`.
    pub(super) fn restarted(&mut self, now: Millis) {
        for member in self.list.iter_mut().filter(|member| member.is_present()) {
            member.presence = Presence::Away { since: now };
        }
    }
}
