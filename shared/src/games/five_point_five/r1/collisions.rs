//! What happens when a ship hits a rock, and when a rock breaks.

use super::{
    pilot::ScoreReason,
    round::Round,
    ship::{LifeState, ShipState},
    tuning::{ROUND, RockTuning, SHIP},
};
use crate::{
    Seat,
    games::five_point_five::{Event, RockId, RockKind, body::MovingBody, constants::ARENA},
};

impl Round {
    /// Bounces a ship off the first rock in its path. The rock drains its shield, or wrecks it if it has
    /// none.
    pub(super) fn hit_rocks(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat.index()];
        if !ship.can_be_hit() {
            return;
        }
        let rocks = self.field.in_path_of(ship.body, SHIP.radius);
        let closing = rocks.filter(|(_, rock)| is_closing_on(ship, rock.body));
        let Some((moment, &rock)) = closing.min_by_key(|&(moment, _)| moment) else { return };
        let centre = rock.body.pos_at(moment);
        let outward = ARENA.offset(centre, ship.body.pos_at(moment));

        ship.bounce(outward, rock.body.vel);
        if ship.was_just_bumped() {
            return;
        }
        if ship.shield == 0 {
            self.wreck(seat, events);
        } else {
            ship.bump(RockTuning::of(rock.id.size()).shield_drain);
            let pos = ARENA.wrap(centre + outward.with_length(rock.radius));
            events.push(Event::Bumped { seat, rock: rock.id, pos });
        }
    }

    /// Takes a ship out of play for a while. It drops a power-up, and whoever shoved it scores.
    fn wreck(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat.index()];
        ship.life = LifeState::Wrecked { ticks_left: SHIP.wrecked };
        for shover in ship.last_attackers() {
            self.pilots[shover.index()].credit(ScoreReason::Shove, ROUND.shove_points);
        }
        let MovingBody { pos, vel } = ship.body;
        events.push(Event::Wrecked { seat, by: ship.last_attackers().next(), pos });
        if let Some(power_up) = ship.lose_power_up() {
            self.drop_pickup(power_up, pos, vel);
        }
    }

    /// Splits a rock and releases its power-up. Does nothing if the rock has already broken in this tick.
    pub(super) fn break_rock(&mut self, id: RockId, by: Option<Seat>, events: &mut Vec<Event>) {
        let Some(rock) = self.field.split(id) else { return };
        let MovingBody { pos, vel } = rock.body;
        let (family, size, kind) = (id.family(), id.size(), RockKind::Plain);
        events.push(Event::RockBroke { rock: id, family, size, kind, pos, vel, by });
        if let Some(power_up) = rock.drop {
            self.drop_pickup(power_up, pos, rock.split_direction.vector(rock.radius));
        }
    }
}

/// Whether a ship is moving towards a rock. A ship that is already moving away does not bounce again.
fn is_closing_on(ship: &ShipState, rock: MovingBody) -> bool {
    (ship.body.vel - rock.vel).dot(ARENA.offset(ship.body.pos, rock.pos)) > 0
}
