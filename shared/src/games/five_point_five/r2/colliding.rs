//! What happens when a ship flies into a rock, dashes into a rival, or meets a hazard.

use super::{
    arena::{self, Contact, Material},
    rock::Rock,
    round::{Blast, Round},
    tuning::{RockTuning, dash, field, hazard, perk, share, ship},
};
use crate::{
    Seat,
    games::five_point_five::{
        BlastCause, Event, Perk, PowerUp, RockSize, body::MovingBody, constants::ARENA,
    },
    math::{Angle, Moment},
};

const SHIP: Material = Material { radius: ship::RADIUS, pull: 100, kick: hazard::BUMPER_KICK };

impl Round {
    /// The rocks that a circle touches in the coming tick, and when.
    pub(super) fn rocks_in_path(
        &self,
        body: MovingBody,
        radius: i32,
    ) -> impl Iterator<Item = (Moment, &Rock)> {
        // One distance bound serves every rock, so ruling out a far rock takes only a few instructions.
        let bound =
            radius + RockTuning::of(RockSize::Large).radius.1 + body.vel.longer_axis() + field::TOP_SPEED;
        let near = self.rocks.iter().filter(move |rock| ARENA.are_near(body.pos, rock.state.body.pos, bound));
        near.filter_map(move |rock| Some((body.meets(rock.state.body, radius + rock.radius)?, rock)))
    }

    /// Bounces a ship off the first rock in its path. A dash hits the rock as a bullet would. Otherwise the rock
    /// drains the ship's shield.
    pub(super) fn meet_rocks(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let ship = self.ships[seat.index()];
        if !ship.can_be_hit() || ship.hit_stop > 0 {
            return;
        }
        // A ship that is already moving away does not bounce again.
        let is_closing =
            |rock: MovingBody| (ship.body.vel - rock.vel).dot(ARENA.offset(ship.body.pos, rock.pos)) > 0;
        let rocks =
            self.rocks_in_path(ship.body, ship::RADIUS).filter(|(_, rock)| is_closing(rock.state.body));
        let Some((moment, &rock)) = rocks.min_by_key(|&(moment, _)| moment) else { return };
        let (id, centre) = (rock.state.id, rock.state.body.pos_at(moment));
        let outward = ARENA.offset(centre, ship.body.pos_at(moment));

        if ship.dash.is_active() {
            // The rock's pieces appear right beside the ship.
            self.ships[seat.index()].crash_grace = ship::CRASH_GRACE;
            self.hit_rock(id, Some(seat), events);
            if rock.hits_left() <= 1 {
                return;
            }
            self.stop_dash(seat);
        }
        let body = &mut self.ships[seat.index()].body;
        let inward_speed = (rock.state.body.vel - body.vel).along(outward);
        body.vel += outward.with_length(inward_speed + ship::LEAST_BOUNCE.max(inward_speed / 2));
        if self.crash(seat, RockTuning::of(id.size()).shield_drain, events).is_some() {
            events.push(Event::Bumped {
                seat,
                rock: id,
                pos: ARENA.wrap(centre + outward.with_length(rock.radius)),
            });
        }
    }

    /// Lets each dashing ship hit the first rival in its path. All hits are found before any is applied, so two
    /// ships that dash into each other fare alike.
    pub(super) fn ram_rivals(&mut self, events: &mut Vec<Event>) {
        let dashing = Seat::all().zip(&self.ships).filter(|(_, ship)| ship.dash.is_active());
        let rams = dashing.filter_map(|(by, rammer)| {
            let reach =
                2 * ship::RADIUS + if self.pilots[by.index()].has(Perk::Ram) { perk::RAM_REACH } else { 0 };
            let met = self
                .targets_of(by)
                .filter_map(|(seat, ship)| Some((rammer.body.meets(ship.motion(), reach)?, seat)));
            met.min().map(|(moment, seat)| (moment, by, seat, rammer.body))
        });
        let mut rams: Vec<_> = rams.collect();
        rams.sort_by_key(|&(moment, ..)| moment);
        for &(_, by, _, MovingBody { vel, .. }) in &rams {
            self.stop_dash(by);
            self.ships[by.index()].body.vel = -vel.with_length(dash::RECOIL);
        }
        for (_, by, seat, MovingBody { pos, vel }) in rams {
            let power = if self.pilots[by.index()].has(Perk::Ram) { perk::RAM_POWER } else { 100 };
            self.stop_dash(seat);
            let impact = self.attack(seat, by, share(dash::DAMAGE, power));
            self.ships[by.index()].hit_stop = dash::HIT_STOP;
            let ship = &mut self.ships[seat.index()];
            (ship.hit_stop, ship.body.vel) =
                (dash::HIT_STOP, vel.with_length(dash::SHOVE).scaled(power.into(), 100));
            let pos = ARENA.wrap(pos + ARENA.offset(pos, ship.body.pos).scaled(1, 2));
            events.push(Event::Rammed { seat, by, impact, pos, heading: Angle::of(vel) });
        }
    }

    /// Lets the hazards act on a ship. A dash passes through a pulsar's beam.
    pub(super) fn meet_hazards(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat.index()];
        if !ship.is_in_play() || ship.hit_stop > 0 {
            return;
        }
        let contact = arena::act_on(&self.hazards, &mut ship.body, SHIP);
        let (pos, is_dashing) = (ship.body.pos, ship.dash.is_active());
        match contact {
            Some(Contact::Swallowed { inward }) => {
                self.stop_dash(seat);
                self.ships[seat.index()].body.vel = Angle::of(-inward).vector(hazard::HOLE_THROW);
                self.hurt(seat, hazard::HOLE_DAMAGE, events);
            }
            Some(Contact::Bounced) => events.push(Event::Bounced { seat, pos }),
            Some(Contact::Teleported { from }) => events.push(Event::Teleported { seat, from, pos }),
            None if !is_dashing
                && self.hazards.iter().any(|hazard| arena::beam_touches(hazard, pos, ship::RADIUS)) =>
            {
                self.hurt(seat, hazard::BEAM_DAMAGE, events);
            }
            None => {}
        }
    }

    /// Slows a ship whose dash has ended, and releases its shock wave if it has one.
    pub(super) fn finish_dash(&mut self, seat: Seat) {
        let ship = &mut self.ships[seat.index()];
        ship.body.vel = ship.body.vel.capped(dash::EXIT_SPEED);
        if ship.gear.gadget == Some(PowerUp::ShockWave) {
            self.blasts.push(Blast { cause: BlastCause::ShockWave, by: Some(seat), pos: ship.body.pos });
        }
    }

    fn stop_dash(&mut self, seat: Seat) {
        if self.ships[seat.index()].dash.stop() {
            self.finish_dash(seat);
        }
    }
}
