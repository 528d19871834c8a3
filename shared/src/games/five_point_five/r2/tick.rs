//! Moves everything in the arena by one tick.

use super::{
    arena::{self, Contact, Material},
    dash::DashChange,
    round::Round,
    ship::Life,
    tuning::{dash, field},
};
use crate::{
    Seat,
    game::Controls,
    games::five_point_five::{DASH, Event, FIRE, PowerUp},
};

/// A black hole pulls rocks gently, or it would soon clear the field by itself.
const ROCK_PULL: i32 = 12;

impl Round {
    /// Ships act first. Then collisions are judged on the paths that things are about to take, and last they move.
    pub(super) fn fly(&mut self, events: &mut Vec<Event>) {
        self.set_age(self.age() + 1);
        self.rules.all_seats().for_each(|seat| self.control_ship(seat, events));
        self.ram_rivals(events);
        for seat in self.rules.all_seats() {
            self.meet_hazards(seat, events);
            self.meet_rocks(seat, events);
        }
        self.fly_bullets(events);
        self.fly_pickups(events);
        self.fly_rocks(events);
        self.watch_mines();
        self.burn_fuses(events);
        self.apply_blasts(events);
        self.ships.iter_mut().for_each(|ship| ship.drift());
    }

    /// Runs one ship's timers, and applies its seat's controls.
    fn control_ship(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let has_ended = self.has_ended();
        let (ship, pilot) = (&mut self.ships[seat.index()], &self.pilots[seat.index()]);
        ship.recover();
        match ship.life {
            Life::Wrecked { ticks_left: 0 } => {
                ship.respawn();
                events.push(Event::Respawned { seat, pos: ship.body.pos });
            }
            Life::Destroyed { ticks_left: 0 } if !has_ended => {
                ship.go_to_edge();
                events.push(Event::ReachedEdge { seat, pos: ship.body.pos });
            }
            _ => {}
        }
        // A wrecked or destroyed ship keeps drifting, so that a client can draw it until the server confirms the loss.
        let controls =
            if ship.is_in_play() || ship.life == Life::AtEdge { pilot.controls } else { Controls::NONE };
        ship.steer(controls);
        match ship.dash.step(controls.has(DASH) && ship.is_in_play() && ship.hit_stop == 0, pilot) {
            Some(DashChange::Began) => {
                ship.body.vel = ship.heading.vector(dash::SPEED);
                events.push(Event::Dashed { seat, pos: ship.body.pos, heading: ship.heading });
                if ship.gear.gadget == Some(PowerUp::Mines) {
                    self.lay_mine(seat);
                }
            }
            Some(DashChange::Ended) => self.finish_dash(seat),
            None => {}
        }
        self.ships[seat.index()].accelerate(controls);
        if controls.has(FIRE) {
            self.fire(seat, events);
        }
    }

    /// Moves the rocks. One that falls into a black hole breaks.
    fn fly_rocks(&mut self, events: &mut Vec<Event>) {
        let mut swallowed = Vec::new();
        for rock in &mut self.rocks {
            let (body, material) =
                (&mut rock.state.body, Material { radius: rock.radius, pull: ROCK_PULL, kick: 0 });
            if let Some(Contact::Swallowed { .. }) = arena::act_on(&self.hazards, body, material) {
                swallowed.push(rock.state.id);
            }
            body.vel = body.vel.capped(field::TOP_SPEED);
            body.drift(1);
        }
        swallowed.into_iter().for_each(|id| self.break_rock(id, None, events));
    }
}
