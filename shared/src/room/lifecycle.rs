//! How a room follows the passing of time, and any change.

use super::{members::Member, output::Output, state::Room, table::RunningMatch, view_rate::ViewRate};
use crate::{Millis, Today};

const EMPTY_LOBBY_LASTS: Millis = 10 * 60_000;
/// A party with a score lasts through a meal, during which every phone goes to sleep.
const EMPTY_PARTY_LASTS: Millis = 2 * 60 * 60_000;
/// How long it takes, after the server has stalled, for the sockets that clients gave up on to close and for
/// their players to come back.
const RECOVERY_FROM_STALL: Millis = 10_000;

impl Room {
    /// Tells the room what day it is. Until then, a daily room plays on random seeds like any other.
    pub fn set_today(&mut self, today: Today) {
        self.today = Some(today);
    }

    /// Sets how often programs are sent a view of a real-time match.
    pub fn set_view_rate(&mut self, rate: ViewRate) {
        self.connections.view_rate = rate;
    }

    /// Tells the room that the server has just stalled. Clients drop a connection that has gone silent, and this
    /// keeps that from counting as one of their pauses.
    pub fn excuse_stall(&mut self, now: Millis) {
        self.recovering_until = now + RECOVERY_FROM_STALL;
    }

    /// Ends the room. A running match is stored as it stands, and `unranked` says why it does not count.
    pub fn close(&mut self, unranked: &str, now: Millis) {
        // Nobody is ready, so the end of this round starts no other.
        self.members.unready_all();
        self.running_matches_mut().for_each(RunningMatch::abandon);
        self.finish_ended(Some(unranked), now);
        self.output(Output::Ended);
    }

    /// Does what is due. Call it once [`Room::deadline`] has come. Calling it sooner is harmless.
    pub fn advance(&mut self, now: Millis) {
        let is_due = |deadline: Option<Millis>| deadline.is_some_and(|deadline| now >= deadline);
        for index in 0..self.tables.len() {
            let Some(running) = self.tables[index].running.as_mut().filter(|it| is_due(it.deadline())) else {
                continue;
            };
            let audience = &mut self.connections.at_table(index);
            if running.end_countdown(audience, now) {
                self.send_everything(index, now);
            } else {
                running.advance(audience, now);
            }
        }
        self.finish_if_over(now);
        if is_due(self.closes_at()) {
            self.output(Output::Ended);
        } else if is_due(self.next_change_at()) {
            self.after_change(now);
        }
        self.send_live_scores(now);
    }

    /// When [`Room::advance`] next has something to do.
    pub fn deadline(&self) -> Millis {
        let in_matches = self.running_matches().filter_map(RunningMatch::deadline);
        in_matches.chain(self.closes_at()).chain(self.next_change_at()).min().unwrap_or(Millis::MAX)
    }

    /// The next thing for the room's owner to do. Drain this after each call to any other method.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.connections.outbox.pop()
    }

    /// Follows any change to the members or the options, and tells everyone. Between rounds it also seats the
    /// members, and starts the next round if everyone is ready.
    pub(super) fn after_change(&mut self, now: Millis) {
        self.drop_absent_members(now);
        self.waits.podium_until.take_if(|until| now >= *until);
        if !self.is_playing() {
            self.forfeit_the_forgotten(now);
            self.seat_members();
            self.quick_start.update(&mut self.tables[0].seats, &mut self.members, self.options.game, now);
            self.follow_forfeit_wait(now);
            if self.is_ready_to_start() && self.waits.podium_until.is_none() {
                return self.start_round(now);
            }
        }
        self.follow_idle_host(now);
        self.announce(now);
    }

    fn is_ready_to_start(&self) -> bool {
        // A room of bots plays one match for its first spectator, and more only when a spectator asks.
        let is_wanted = self.tables[0].seats.has_people() || self.party.is_none() && self.results.is_empty();
        is_wanted
            && !self.connections.is_empty()
            && self.tables.iter().all(|it| it.seats.is_ready(&self.members))
    }

    /// When the room will change by itself, outside its matches.
    fn next_change_at(&self) -> Option<Millis> {
        let expiries = self.members.list.iter().filter_map(Member::expires_at);
        expiries.chain(self.quick_start.starts_at()).chain(self.waits.next_end()).min()
    }

    fn closes_at(&self) -> Option<Millis> {
        (self.connections.is_empty() && !self.is_playing()).then(|| {
            let has_score = self.party.as_ref().is_some_and(|party| party.has_rivalry());
            self.idle_since + if has_score { EMPTY_PARTY_LASTS } else { EMPTY_LOBBY_LASTS }
        })
    }
}
