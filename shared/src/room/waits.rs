//! The limits on how long a lobby waits for one person: a player who is due in a knockout, or an idle host.

use super::{
    members::Readiness,
    state::{Room, Waits},
};
use crate::{Millis, PlayerId};

const FORFEIT_AFTER: Millis = 30_000;
const IDLE_HOST_LASTS: Millis = 60_000;

impl Room {
    /// Starts, stops or ends the wait for a knockout's missing players. When it ends, only the tables whose
    /// players are both ready remain.
    pub(super) fn follow_forfeit_wait(&mut self, now: Millis) {
        let due =
            self.party.as_ref().and_then(|party| party.bracket()).map(|it| it.due()).unwrap_or_default();
        let members = &self.members;
        let is_deciding = |player: PlayerId| {
            members.is_connected(player)
                && members.get(player).is_some_and(|it| it.readiness == Readiness::NotReady)
        };
        let is_only_missing_the_absent = members.list.iter().any(|member| member.is_ready())
            && !due.iter().flatten().any(|&it| is_deciding(it));
        let is_waiting = !due.is_empty() && (self.waits.is_forfeit_called || is_only_missing_the_absent);
        let Some(party) = self.party.as_mut().filter(|_| is_waiting) else {
            (self.waits.forfeit_at, self.waits.is_forfeit_called) = (None, false);
            return;
        };
        party.fix_draw();
        if now < *self.waits.forfeit_at.get_or_insert(now + FORFEIT_AFTER) {
            return;
        }
        party.forfeit(|player| !members.is_ready(player));
        self.waits = Waits::default();
        self.tables.retain(|table| table.seats.is_ready(members));
        if self.tables.is_empty() {
            if !party.is_contest_open() {
                self.members.unready_all();
            }
            self.clear_tables();
            self.seat_members();
            self.follow_forfeit_wait(now);
        }
    }

    /// In a public room, a host who keeps a ready player waiting loses the role to that player.
    pub(super) fn follow_idle_host(&mut self, now: Millis) {
        let can_be_idle = self.options.is_public && !self.is_playing() && !self.quick_start.is_pending();
        let is_host_unready = self.members.host().is_some_and(|host| !self.members.is_ready(host));
        let waiting =
            self.members.list.iter().find(|member| member.is_ready()).map(|member| member.player.id);
        match waiting.filter(|_| can_be_idle && is_host_unready) {
            Some(_) if now < *self.waits.host_replaced_at.get_or_insert(now + IDLE_HOST_LASTS) => {}
            Some(next) => {
                self.members.host().into_iter().for_each(|idle| self.members.hand_over(idle, next));
                self.waits.host_replaced_at = None;
            }
            None => self.waits.host_replaced_at = None,
        }
    }
}
