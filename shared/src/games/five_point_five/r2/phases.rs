//! The course of a round: the countdown, the rocks, the duel, the pause, and the picking of perks.

use super::{
    pilot::Pilot,
    rock::Stream,
    round::{Round, RoundPhase},
    ship::Life,
    tuning::round,
};
use crate::{
    Seat,
    games::five_point_five::{Event, Mode, PICK_PERK, RockSize, constants::ARENA},
};

impl Round {
    pub(super) fn tick(&mut self, events: &mut Vec<Event>) {
        self.phase_ticks += 1;
        match self.phase {
            RoundPhase::Countdown => self.count_down(events),
            RoundPhase::Rocks => {
                self.crumble(events);
                self.fly(events);
                if self.has_champion() {
                    self.end(self.leader(), events);
                } else if self.rocks.is_empty() {
                    self.begin_duel(events);
                }
            }
            RoundPhase::Duel => {
                self.supply_duel();
                self.fly(events);
                self.close_in(events);
                self.destroy_ships_without_hull(events);
                self.end_if_decided(events);
            }
            RoundPhase::Over { .. } => {
                self.fly(events);
                self.pick_perks(events);
            }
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
            events.push(Event::RoundBegan { round: self.number() });
        }
    }

    /// Once the time for rocks has run out, breaks a few at regular intervals so that the duel must come. A field with
    /// more rocks crumbles faster, so that it takes no longer.
    fn crumble(&mut self, events: &mut Vec<Event>) {
        let are_few = self.rocks.len() <= round::FEW_ROCKS
            && self.rocks.iter().all(|rock| rock.state.id.size() != RockSize::Large);
        if are_few && self.ticks_left() > u32::from(round::CRUMBLE_FEW_AFTER) {
            self.crumble_at = self.phase_ticks as u16 + round::CRUMBLE_FEW_AFTER;
        }
        let Some(overtime) = self.overtime() else { return };
        if overtime == 0 {
            events.push(Event::Crumbling);
        }
        if overtime.is_multiple_of(round::CRUMBLE_EVERY) {
            for _ in 0..self.rules.rock_multiplier {
                let Some(rock) = self.rocks.first() else { break };
                self.break_rock(rock.state.id, None, events);
            }
        }
    }

    /// Starts the duel, and brings every wrecked ship back for it.
    fn begin_duel(&mut self, events: &mut Vec<Event>) {
        self.enter(RoundPhase::Duel);
        events.push(Event::DuelBegan);
        for (seat, ship) in Seat::all().zip(&mut self.ships) {
            if matches!(ship.life, Life::Wrecked { .. }) {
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
        for (ship, pilot) in self.ships.iter_mut().zip(&self.pilots) {
            if ship.is_in_play() && !(ship.body.pos - ARENA.centre()).is_shorter_than(radius) {
                ship.damage(round::OUTSIDE_DAMAGE_PER_TICK, pilot);
            }
        }
    }

    /// Ends a race's round at the goal or when its time is up, and any other when at most one side is left.
    fn end_if_decided(&mut self, events: &mut Vec<Event>) {
        if self.rules.mode == Mode::Race {
            if self.has_champion() || self.ticks_left() == 0 {
                self.end(self.leader(), events);
            }
            return;
        }
        let rules = self.rules;
        let mut survivors = rules.all_seats().filter(|seat| self.ships[seat.index()].is_in_play());
        let winner = survivors.next();
        if let Some(winner) = winner {
            if survivors.any(|other| rules.are_rivals(winner, other)) {
                return;
            }
            for seat in rules.all_seats().filter(|&seat| !rules.are_rivals(winner, seat)) {
                self.pilots[seat.index()].wins += 1;
            }
        }
        self.end(winner, events);
    }

    fn end(&mut self, winner: Option<Seat>, events: &mut Vec<Event>) {
        self.enter(RoundPhase::Over { winner });
        events.push(Event::RoundOver { winner });
    }

    /// How near a seat is to winning the match.
    fn progress(&self, pilot: &Pilot) -> u32 {
        if self.rules.mode == Mode::Race { pilot.score } else { pilot.wins.into() }
    }

    fn best_progress(&self) -> u32 {
        let staying = self.pilots.iter().filter(|pilot| !pilot.has_left());
        staying.map(|pilot| self.progress(pilot)).max().unwrap_or(0)
    }

    /// The seat that is ahead of all the others, if one is.
    fn leader(&self) -> Option<Seat> {
        let best = self.best_progress();
        let mut leaders = Seat::all()
            .zip(&self.pilots)
            .filter(|(_, pilot)| !pilot.has_left() && self.progress(pilot) == best);
        leaders.next().filter(|_| leaders.next().is_none()).map(|(seat, _)| seat)
    }

    /// After the pause, offers perks to whoever is behind. One who has not picked in time gets the first.
    fn pick_perks(&mut self, events: &mut Vec<Event>) {
        if self.phase_ticks == u32::from(round::PAUSE) {
            let best = self.best_progress();
            for index in 0..self.pilots.len() {
                if !self.pilots[index].has_left() && self.progress(&self.pilots[index]) < best {
                    // Every seat draws from the same stream, so seats with the same perks get the same offer.
                    self.pilots[index].offer_perks(self.seed.stream(Stream::Perks, 0));
                }
            }
            return;
        }
        let is_late = self.ticks_left() == 0;
        for (seat, pilot) in Seat::all().zip(&mut self.pilots) {
            let picked = PICK_PERK.iter().position(|&button| pilot.controls.has(button));
            if let Some(nth) = picked.or(is_late.then_some(0))
                && let Some(offer) = pilot.offer.take()
            {
                pilot.perks.push(offer[nth]);
                events.push(Event::PerkTaken { seat, perk: offer[nth] });
            }
        }
    }
}
