//! The two ways in which a ship comes to harm: a rival's attack, and a crash into the arena's own dangers.

use super::{
    loose::PickupState,
    pilot::ScoreReason,
    round::{Round, RoundPhase},
    ship::Life,
    tuning::{FULL, perk, pickup, round, share, ship},
};
use crate::{
    Seat,
    games::five_point_five::{Event, Impact, Mode, Perk, body::MovingBody},
};

impl Round {
    /// Applies a rival's attack, which does damage only in the duel. The caller applies any push.
    pub(super) fn attack(&mut self, seat: Seat, by: Seat, damage: u16) -> Impact {
        let damage = share(damage, self.damage_taken(seat));
        let ship = &mut self.ships[seat.index()];
        ship.record_hit_by(by);
        if self.phase != RoundPhase::Duel {
            return Impact::Push;
        }
        let impact = ship.damage(damage, &self.pilots[seat.index()]);
        let attacker = &mut self.ships[by.index()];
        if self.pilots[by.index()].has(Perk::Leech) && attacker.is_in_play() {
            attacker.restore_shield(share(damage, perk::LEECHED));
        }
        impact
    }

    /// Applies the harm of a rock or a hazard, and returns how far it went if the ship felt it and flies on.
    /// Before the duel it never reaches the hull: it drains the shield, or wrecks a ship that has none.
    pub(super) fn crash(&mut self, seat: Seat, damage: u16, events: &mut Vec<Event>) -> Option<Impact> {
        let (is_harmless, ship) = (self.has_ended(), &mut self.ships[seat.index()]);
        if is_harmless || !ship.can_be_hit() || ship.crash_grace > 0 {
            return None;
        }
        ship.crash_grace = ship::CRASH_GRACE;
        let damage = match self.phase {
            RoundPhase::Duel => damage,
            _ if ship.shield > 0 => damage.min(ship.shield),
            _ => {
                let (by, pos) = (ship.last_attacker(), ship.body.pos);
                self.wreck(seat);
                self.credit(by, ScoreReason::Shove, round::SHOVE_POINTS);
                events.push(Event::Wrecked { seat, by, pos });
                return None;
            }
        };
        Some(ship.damage(damage, &self.pilots[seat.index()]))
    }

    /// Like [`Round::crash`], and reports the harm with an event.
    pub(super) fn hurt(&mut self, seat: Seat, damage: u16, events: &mut Vec<Event>) {
        let pos = self.ships[seat.index()].body.pos;
        if let Some(impact) = self.crash(seat, damage, events) {
            events.push(Event::Hurt { seat, impact, pos });
        }
    }

    /// Destroys the ships that have no hull left, and credits whoever hit them last. It comes at the end of a tick,
    /// so two ships can destroy each other.
    pub(super) fn destroy_ships_without_hull(&mut self, events: &mut Vec<Event>) {
        for seat in self.rules.all_seats() {
            let ship = self.ships[seat.index()];
            if !ship.is_in_play() || ship.hull > 0 {
                continue;
            }
            self.wreck(seat);
            if self.rules.mode != Mode::Race {
                self.ships[seat.index()].life = Life::Destroyed { ticks_left: ship::TO_THE_EDGE };
            }
            if let Some(leech) = ship.last_attacker().filter(|by| self.pilots[by.index()].has(Perk::Leech)) {
                self.ships[leech.index()].restore_shield(FULL);
            }
            self.credit(ship.last_attacker(), ScoreReason::Kill, round::KILL_POINTS);
            events.push(Event::Destroyed { seat, by: ship.last_attacker(), pos: ship.body.pos });
        }
    }

    /// How much of a rival's damage a seat takes, in percent. The team with fewer players left is tougher.
    fn damage_taken(&self, seat: Seat) -> u16 {
        let staying = self.rules.all_seats().filter(|other| !self.pilots[other.index()].has_left());
        let rivals = staying.clone().filter(|&other| self.rules.are_rivals(seat, other)).count();
        match (self.rules.mode, staying.count() - rivals, rivals) {
            (Mode::Teams, 1, 3) => 20,
            (Mode::Teams, 1, 2) => 30,
            (Mode::Teams, 2, 3) => 50,
            _ => 100,
        }
    }

    /// Takes a ship out of play for a while. It drops a power-up.
    fn wreck(&mut self, seat: Seat) {
        let ship = &mut self.ships[seat.index()];
        ship.life = Life::Wrecked { ticks_left: ship::WRECKED };
        ship.dash.stop();
        let body = MovingBody { pos: ship.body.pos, vel: ship.body.vel.with_length(pickup::SPEED) };
        self.pickups.extend(ship.gear.lose().map(|power_up| PickupState::new(power_up, body)));
    }
}
