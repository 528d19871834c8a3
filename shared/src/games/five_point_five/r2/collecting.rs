//! How pickups appear in a duel, drift, and are collected.

use super::{
    arena::{self, Contact, Material},
    gear::random_power_up,
    loose::PickupState,
    rock::Stream,
    round::Round,
    tuning::{perk, pickup, ship},
};
use crate::{
    Seat,
    games::five_point_five::{Event, Perk, body::MovingBody, constants::ARENA, formation::on_ellipse},
    math::{Angle, px},
};

const PICKUP: Material = Material { radius: pickup::RADIUS, pull: 25, kick: 0 };

impl Round {
    /// Adds a pickup now and then, so that a duel has something to fly for.
    pub(super) fn supply_duel(&mut self) {
        if self.phase_ticks % pickup::IN_DUEL_EVERY != pickup::IN_DUEL_EVERY / 2 {
            return;
        }
        let mut rng = self.seed.stream(Stream::DuelPickups, self.phase_ticks);
        let bearing = Angle::random(&mut rng);
        let pos = ARENA.centre() + on_ellipse(bearing, px(330), px(260));
        let body = MovingBody { pos, vel: (bearing + Angle::QUARTER).vector(pickup::SPEED) };
        self.pickups.push(PickupState::new(random_power_up(&mut rng), body));
    }

    /// Gives each pickup to the first ship that reaches it, and moves the rest. If there are too many, the oldest go.
    pub(super) fn fly_pickups(&mut self, events: &mut Vec<Event>) {
        let mut pickups = std::mem::take(&mut self.pickups);
        pickups.drain(..pickups.len().saturating_sub(pickup::MOST_AT_ONCE));
        pickups.retain_mut(|pickup| {
            self.attract(pickup);
            let contact = arena::act_on(&self.hazards, &mut pickup.body, PICKUP);
            !matches!(contact, Some(Contact::Swallowed { .. }))
                && !self.collect(pickup, events)
                && pickup.drift()
        });
        self.pickups = pickups;
    }

    /// Sends a pickup towards the nearest ship whose magnet reaches it.
    fn attract(&self, pickup: &mut PickupState) {
        let ships = self.ships.iter().zip(&self.pilots);
        let magnets = ships.filter(|(ship, pilot)| ship.is_in_play() && pilot.has(Perk::Magnet));
        let offsets = magnets.map(|(ship, _)| ARENA.offset(pickup.body.pos, ship.body.pos));
        let nearest = offsets.min_by_key(|offset| offset.length_squared());
        if let Some(offset) = nearest.filter(|offset| offset.is_shorter_than(perk::MAGNET_REACH)) {
            pickup.body.vel = offset.with_length(perk::MAGNET_SPEED);
        }
    }

    /// Returns whether a ship has collected the pickup.
    fn collect(
        &mut self,
        &PickupState { power_up, body, .. }: &PickupState,
        events: &mut Vec<Event>,
    ) -> bool {
        let ships = Seat::all().zip(&self.ships).filter(|(_, ship)| ship.is_in_play());
        let arrivals = ships.filter_map(|(seat, ship)| {
            let moment = ship.motion().meets(body, ship::RADIUS + pickup::RADIUS)?;
            Some((moment, ARENA.offset(body.pos, ship.body.pos).length_squared(), seat))
        });
        let Some((.., seat)) = arrivals.min() else { return false };
        let level = self.ships[seat.index()].gear.gain(power_up);
        events.push(Event::Collected { seat, power_up, level, pos: body.pos });
        true
    }
}
