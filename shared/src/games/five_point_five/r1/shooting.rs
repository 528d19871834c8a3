//! What bullets do: they break rocks, push ships before the duel, and damage ships during it.

use super::{
    bullet::{BulletState, BulletTarget},
    pilot::ScoreReason,
    round::{Round, RoundPhase},
    tuning::{GUN, MAX_SEATS, RockTuning, SHIP},
};
use crate::{
    Seat,
    games::five_point_five::{BulletKind, Event, Impact, PowerUp, body::MovingBody},
    math::{Angle, Moment},
};

impl Round {
    /// Adds a bullet that the seat's ship has fired.
    pub(super) fn launch(&mut self, seat: Seat, body: MovingBody, events: &mut Vec<Event>) {
        let (ship, pilot) = (&self.ships[seat.index()], &mut self.pilots[seat.index()]);
        pilot.shots = pilot.shots.wrapping_add(1);
        let (shot, power) = (pilot.shots, ship.level(PowerUp::PowerShots));
        let ticks_left = GUN.bullet_life;
        self.bullets.push(BulletState { seat, shot, body, power, ticks_left, strike: None });
        let kind = BulletKind::Plain;
        events.push(Event::Fired { seat, shot, pos: body.pos, heading: ship.heading, power, kind });
    }

    /// Finds what each bullet reaches first in the coming tick.
    pub(super) fn find_bullet_hits(&mut self) {
        let radius = GUN.bullet_radius;
        for bullet in &mut self.bullets {
            let mut ships = [None; MAX_SEATS];
            for (seat, ship) in Seat::all().zip(&self.ships) {
                if seat != bullet.seat && ship.can_be_hit() {
                    ships[seat.index()] = bullet.body.meets(ship.body, radius + SHIP.radius);
                }
            }
            let first_ships = ships
                .into_iter()
                .flatten()
                .min()
                .map(|first| (first, BulletTarget::Ships(ships.map(|moment| moment == Some(first)))));
            let rocks = self.field.in_path_of(bullet.body, radius);
            let targets =
                rocks.map(|(moment, rock)| (moment, BulletTarget::Rock(rock.id))).chain(first_ships);
            bullet.strike = targets.min_by_key(|&(moment, _)| moment);
        }
    }

    /// Applies and removes the bullets that hit something, and moves the rest.
    pub(super) fn move_bullets(&mut self, events: &mut Vec<Event>) {
        let mut bullets = std::mem::take(&mut self.bullets);
        bullets.retain_mut(|bullet| {
            if let Some((moment, target)) = bullet.strike {
                self.strike(bullet, moment, target, events);
                return false;
            }
            bullet.body.drift(1);
            bullet.ticks_left -= 1;
            bullet.ticks_left > 0
        });
        self.bullets = bullets;
        // The cap comes after all the pushes, so that their order does not matter.
        for ship in &mut self.ships {
            ship.body.vel = ship.body.vel.capped(SHIP.top_speed);
        }
    }

    fn strike(
        &mut self,
        bullet: &BulletState,
        moment: Moment,
        target: BulletTarget,
        events: &mut Vec<Event>,
    ) {
        let BulletState { seat: by, shot, body, .. } = *bullet;
        match target {
            BulletTarget::Rock(rock) => {
                self.pilots[by.index()].credit(ScoreReason::Rock, RockTuning::of(rock.size()).points);
                self.break_rock(rock, Some(by), events);
            }
            BulletTarget::Ships(struck) => {
                for seat in Seat::all().take(MAX_SEATS).filter(|seat| struck[seat.index()]) {
                    let impact = self.push_or_hurt(seat, bullet);
                    let (pos, heading) = (body.pos_at(moment), Angle::of(body.vel));
                    events.push(Event::Hit { seat, by, shot, impact, pos, heading });
                }
            }
        }
    }

    /// A bullet damages a ship in the duel, and only pushes it at any other time.
    fn push_or_hurt(&mut self, seat: Seat, bullet: &BulletState) -> Impact {
        let power = usize::from(bullet.power);
        let ship = &mut self.ships[seat.index()];
        ship.record_hit_by(bullet.seat);
        if self.phase == RoundPhase::Duel {
            ship.damage(GUN.damage[power])
        } else {
            ship.body.vel += bullet.body.vel.with_length(GUN.push[power]);
            Impact::Push
        }
    }
}
