//! How power-ups are dropped, drift, and are collected.

use super::{
    pickup::PickupState,
    round::Round,
    ship::ShipState,
    tuning::{PICKUP, SHIP},
};
use crate::{
    Seat,
    games::five_point_five::{Event, PowerUp, body::MovingBody},
    math::Vec2,
};

impl Round {
    /// Releases a power-up at `pos`, drifting in the direction `way`.
    pub(super) fn drop_pickup(&mut self, power_up: PowerUp, pos: Vec2, way: Vec2) {
        let body = MovingBody { pos, vel: way.with_length(PICKUP.speed) };
        self.pickups.push(PickupState { power_up, body, ticks_left: PICKUP.life });
    }

    /// The first ship to reach a pickup gets it. If several reach it at the same moment, they all do.
    pub(super) fn collect_pickups(&mut self, events: &mut Vec<Event>) {
        let reach = SHIP.radius + PICKUP.radius;
        self.pickups.retain(|&PickupState { power_up, body, .. }| {
            let arrival = |ship: &ShipState| ship.body.meets(body, reach).filter(|_| ship.is_in_play());
            let Some(first) = self.ships.iter().filter_map(arrival).min() else { return true };
            for (seat, ship) in Seat::all().zip(&mut self.ships) {
                if arrival(ship) == Some(first) {
                    ship.gain(power_up);
                    events.push(Event::Collected {
                        seat,
                        power_up,
                        level: ship.level(power_up),
                        pos: body.pos,
                    });
                }
            }
            false
        });
    }

    /// Moves the pickups, and removes those that have expired. If there are too many, the oldest go early.
    pub(super) fn drift_pickups(&mut self) {
        // The list runs from oldest to newest. Pickups of the same age go together, so the order of the seats
        // does not matter.
        let newest_unwanted = self.pickups.iter().rev().nth(PICKUP.most_at_once.into());
        let fade_at = newest_unwanted.map_or(1, |pickup| pickup.ticks_left);
        self.pickups.retain(|pickup| pickup.ticks_left > fade_at);
        for pickup in &mut self.pickups {
            pickup.body.drift(1);
            pickup.ticks_left -= 1;
        }
    }
}
