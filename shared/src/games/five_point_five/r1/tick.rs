//! One tick of a round, in each phase from the countdown to the pause at its end.

use super::{
    pilot::ScoreReason,
    round::{Round, RoundPhase},
    ship::LifeState,
    tuning::ROUND,
};
use crate::{
    Seat,
    game::Controls,
    games::five_point_five::{Event, constants::ARENA},
};

impl Round {
    pub(super) fn tick(&mut self, events: &mut Vec<Event>) {
        self.phase_ticks += 1;
        match self.phase {
            RoundPhase::Countdown => self.count_down(events),
            RoundPhase::Rocks => {
                self.fly(events);
                self.crumble(events);
                if self.field.rocks.is_empty() {
                    self.begin_duel(events);
                }
            }
            RoundPhase::Duel => {
                self.fly(events);
                self.close_in(events);
                self.destroy_ships_without_hull(events);
                self.end_if_decided(events);
            }
            RoundPhase::Over { .. } => self.fly(events),
        }
    }

    /// Moves everything by one tick.
    ///
    /// Collisions are judged on the paths that things had before any of them moved, and everyone in a tie
    /// gets the same result. The order of the seats therefore never matters.
    fn fly(&mut self, events: &mut Vec<Event>) {
        for seat in Seat::all().take(self.ships.len()) {
            self.control_ship(seat, events);
            self.hit_rocks(seat, events);
        }
        self.find_bullet_hits();
        self.collect_pickups(events);

        for ship in &mut self.ships {
            ship.body.drift(1);
        }
        self.field.drift(1);
        self.drift_pickups();

        self.move_bullets(events);
    }

    /// Runs one ship's timers, and applies its seat's controls.
    fn control_ship(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat.index()];
        ship.recover();
        if ship.life == (LifeState::Wrecked { ticks_left: 0 }) {
            ship.respawn();
            events.push(Event::Respawned { seat, pos: ship.body.pos });
        }
        // A wrecked or destroyed ship keeps drifting, so that a client can draw it until the server confirms
        // the loss.
        let controls = if ship.is_in_play() { self.pilots[seat.index()].controls } else { Controls::NONE };
        ship.steer(controls);
        ship.accelerate(controls);
        if let Some(bullet) = ship.fire(controls) {
            self.launch(seat, bullet, events);
        }
    }

    fn enter(&mut self, phase: RoundPhase) {
        self.phase = phase;
        self.phase_ticks = 0;
    }

    /// During the countdown, ships may turn but nothing moves.
    fn count_down(&mut self, events: &mut Vec<Event>) {
        for (ship, pilot) in self.ships.iter_mut().zip(&self.pilots) {
            ship.steer(pilot.controls);
        }
        if self.ticks_left() == 0 {
            self.enter(RoundPhase::Rocks);
            events.push(Event::RoundBegan { round: self.number });
        }
    }

    /// Once the time for rocks has run out, breaks a few at regular intervals so that the duel must come.
    fn crumble(&mut self, events: &mut Vec<Event>) {
        let Some(overtime) = self.overtime() else { return };
        if overtime == 0 {
            events.push(Event::Crumbling);
        }
        if overtime.is_multiple_of(ROUND.crumble_every.into()) {
            for _ in 0..self.crumble_batch {
                let Some(rock) = self.field.rocks.first() else { break };
                self.break_rock(rock.id, None, events);
            }
        }
    }

    /// Starts the duel, and brings every wrecked ship back for it.
    fn begin_duel(&mut self, events: &mut Vec<Event>) {
        self.enter(RoundPhase::Duel);
        events.push(Event::DuelBegan);
        for (seat, ship) in Seat::all().zip(&mut self.ships) {
            if matches!(ship.life, LifeState::Wrecked { .. }) {
                ship.respawn();
                events.push(Event::Respawned { seat, pos: ship.body.pos });
            }
        }
    }

    /// Damages the ships that are outside the closing circle.
    fn close_in(&mut self, events: &mut Vec<Event>) {
        let Some(radius) = self.closing_radius() else { return };
        if self.overtime() == Some(0) {
            events.push(Event::Closing);
        }
        for ship in self.ships.iter_mut().filter(|ship| ship.is_in_play()) {
            if !(ship.body.pos - ARENA.centre()).is_shorter_than(radius) {
                ship.damage(ROUND.outside_damage_per_tick);
            }
        }
    }

    /// Destroys the ships that have no hull left, and credits whoever shot them last.
    fn destroy_ships_without_hull(&mut self, events: &mut Vec<Event>) {
        for (seat, ship) in Seat::all().zip(&mut self.ships) {
            if ship.is_in_play() && ship.hull == 0 {
                ship.life = LifeState::Destroyed;
                for killer in ship.last_attackers() {
                    self.pilots[killer.index()].credit(ScoreReason::Kill, ROUND.kill_points);
                }
                events.push(Event::Destroyed { seat, by: ship.last_attackers().next(), pos: ship.body.pos });
            }
        }
    }

    /// Ends the round if at most one ship is left.
    fn end_if_decided(&mut self, events: &mut Vec<Event>) {
        let mut survivors = Seat::all().zip(&self.ships).filter(|(_, ship)| ship.is_in_play());
        let winner = survivors.next().map(|(seat, _)| seat);
        if survivors.next().is_some() {
            return;
        }
        if let Some(seat) = winner {
            self.pilots[seat.index()].wins += 1;
        }
        self.enter(RoundPhase::Over { winner });
        events.push(Event::RoundOver { winner });
    }
}
