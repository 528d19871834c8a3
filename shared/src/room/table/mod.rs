//! A table: a set of seats, and the match that is being played in them.

mod clock;
mod mirrored;
mod running;
mod seats;
mod state;
mod turn;
mod viewed;

pub(super) use self::{
    running::{Blame, RunningMatch, SavedPauses},
    seats::{SavedSeats, Seats, Sizing, Slot},
};
use super::connections::Audience;
use crate::{
    Millis, PlayerId, Seat,
    game::SeatEvent,
    protocol::{Absence, SeatScore, TableScore},
};

pub(super) struct Table {
    pub(super) seats: Seats,
    /// Without a match, the table is a lobby.
    pub(super) running: Option<RunningMatch>,
}

impl Table {
    pub(super) fn new(seats: Seats) -> Self {
        Self { seats, running: None }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.running.is_some()
    }

    /// Tells the running match, if there is one, what has happened to each of a player's seats.
    pub(super) fn seat_event(
        &mut self,
        player: PlayerId,
        event: SeatEvent,
        audience: &mut Audience<'_>,
        now: Millis,
    ) {
        if let Some(running) = &mut self.running {
            self.seats.seats_of(player).for_each(|seat| running.seat_event(seat, event, audience, now));
        }
    }

    /// Whether people have seats and none of them is connected.
    pub(super) fn are_all_away(&self, audience: &Audience<'_>) -> bool {
        self.seats.has_people() && audience.iter().all(|connection| connection.seat().is_none())
    }

    /// Whether this is a run of a real-time score game whose players are all disconnected.
    pub(super) fn is_unattended_run(&self, audience: &Audience<'_>) -> bool {
        let game = self.running.as_ref().map(RunningMatch::game);
        game.is_some_and(|game| game.is_for_score() && !game.in_turns) && self.are_all_away(audience)
    }

    /// No bot plays for an absent player in a score game, so the run waits for them instead.
    pub(super) fn interrupt_if_unattended(&mut self, blame: Blame, audience: &mut Audience<'_>, now: Millis) {
        let is_unattended = self.is_unattended_run(audience);
        if let Some(running) = self.running.as_mut().filter(|running| is_unattended && !running.is_decided())
        {
            running.interrupt(blame, audience, now);
        }
    }

    /// Deals with a match that nobody needs to see. It waits for its players, or ends if they have all left.
    pub(super) fn stop_unwatched(&mut self, now: Millis) {
        let Some(running) = &mut self.running else { return };
        match (self.seats.has_people(), running.is_decided()) {
            (true, false) => running.stop_clock(now),
            (false, false) => running.abandon(),
            // The run's score is final, and the player who left it is waiting to see it stored.
            (false, true) if running.game().is_for_score() => running.abandon(),
            (_, true) => {}
        }
    }

    /// How the running match stands.
    pub(super) fn score(&self) -> Option<TableScore> {
        let running = self.running.as_ref()?;
        let seats = Seat::all().zip(running.recorder().sim().placings()).map(|(seat, placing)| SeatScore {
            player: self.seats.owner_of(seat).player,
            place: placing.place,
            score: placing.score,
        });
        Some(TableScore { id: running.id(), playing: true, seats: seats.collect() })
    }
}

/// The players of a match who are not playing it, and why.
pub(super) fn absences(seats: &Seats, running: &RunningMatch, now: Millis) -> Vec<(Seat, Absence)> {
    let of_players = Seat::all().take(seats.len()).filter(|&seat| seats.owner_of(seat).player.is_some());
    of_players.filter_map(|seat| Some((seat, running.absence(seat, now)?))).collect()
}
