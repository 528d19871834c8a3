//! What a lobby waits for, and for how long: a player who is due in a knockout, an idle host, and a podium.

use super::{
    members::{Member, Members, Readiness},
    state::{ForfeitWait, Room, Waits},
};
use crate::{Millis, PlayerId};

const FORFEIT_AFTER: Millis = 30_000;
const IDLE_HOST_LASTS: Millis = 60_000;
const PODIUM_STANDS: Millis = 10_000;

impl Room {
    /// Nobody need wait for a knockout's player who cannot come back.
    pub(super) fn forfeit_the_forgotten(&mut self, now: Millis) {
        while self.forfeit(|members, player| members.get(player).is_none(), now) {}
    }

    /// Starts, stops or ends the wait for a knockout's missing players. When it ends, only the tables whose
    /// players are both ready remain.
    pub(super) fn follow_forfeit_wait(&mut self, now: Millis) {
        let due = self.due_pairs().unwrap_or_default();
        let members = &self.members;
        let is_deciding = |player: PlayerId| {
            members.is_connected(player)
                && members.get(player).is_some_and(|it| it.readiness == Readiness::NotReady)
        };
        let is_only_missing_the_absent = members.list.iter().any(|member| member.is_ready())
            && !due.iter().flatten().any(|&it| is_deciding(it));
        let is_waiting = !due.is_empty() && (self.waits.is_forfeit_called || is_only_missing_the_absent);
        let Some(party) = self.party.as_mut().filter(|_| is_waiting) else {
            (self.waits.forfeit, self.waits.is_forfeit_called) = (None, false);
            return;
        };
        party.fix_draw();
        let began_at = self.waits.forfeit.map_or(now, |wait| wait.began_at);
        // A ready player whose page reloads at the last moment gets the usual time to come back.
        let ready = due.iter().flatten().filter_map(|&it| members.get(it));
        let returns = ready.filter(|it| it.readiness == Readiness::Ready).filter_map(Member::expires_at);
        let ends_at = returns.fold(began_at + FORFEIT_AFTER, Millis::max);
        if now < ends_at {
            self.waits.forfeit = Some(ForfeitWait { began_at, ends_at });
            return;
        }
        self.waits = Waits::default();
        self.tables.retain(|table| table.seats.is_ready(members));
        self.forfeit(|members, player| !members.is_ready(player), now);
        if self.tables.is_empty() {
            self.clear_tables();
            self.forfeit_the_forgotten(now);
            self.seat_members();
            self.follow_forfeit_wait(now);
        }
    }

    /// Returns whether anyone has forfeited.
    fn forfeit(&mut self, is_absent: fn(&Members, PlayerId) -> bool, now: Millis) -> bool {
        let Some(party) = &mut self.party else { return false };
        let has_forfeited = party.forfeit(|player| is_absent(&self.members, player));
        if has_forfeited && !party.is_contest_open() {
            self.show_podium(now);
        }
        has_forfeited
    }

    /// Follows the end of a playlist or a knockout.
    pub(super) fn show_podium(&mut self, now: Millis) {
        self.members.unready_all();
        self.waits.podium_until = Some(now + PODIUM_STANDS);
    }

    /// In a public room, a host who keeps a ready player waiting loses the role to that player.
    pub(super) fn follow_idle_host(&mut self, now: Millis) {
        let earlier = self.waits.idle_host.take();
        let can_be_idle = self.options.is_public && !self.is_playing() && !self.quick_start.is_pending();
        let is_awaited =
            |&host: &PlayerId| can_be_idle && self.table_of(host).is_some() && !self.members.is_ready(host);
        let waiting =
            self.members.list.iter().find(|member| member.is_ready()).map(|member| member.player.id);
        let Some((host, next)) = self.members.host().filter(is_awaited).zip(waiting) else { return };
        match earlier.filter(|&(idle, _)| idle == host).map_or(now + IDLE_HOST_LASTS, |(_, until)| until) {
            until if now < until => self.waits.idle_host = Some((host, until)),
            _ => self.members.hand_over(host, next),
        }
    }
}
