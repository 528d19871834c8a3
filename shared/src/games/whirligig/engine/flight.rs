//! A flight, from the firing of a shot until the last falling tank has landed.

use super::{ruleset::Ruleset, state::Whirligig, tanks};
use crate::{
    Seat, TICKS_PER_SECOND,
    games::whirligig::{
        Circle, Event, FULL_HEALTH, MOST_SHOTS, Shell, Shot,
        shot::{Collision, LIFE_TICKS, blast_damage},
    },
    math::{Length, Vec2},
};

/// The delay between the move and the shot. Clients run ahead of the server, and would otherwise miss the
/// start of the flight.
const WIND_UP_TICKS: u16 = 20;
/// The pause after a flight, in which players can see what happened.
pub(super) const AFTERMATH_TICKS: u32 = 50;
/// How many shells a cluster throws.
const CLUSTER_SHELLS: u8 = 4;
pub(super) const POINTS_PER_KILL: i32 = 100;

impl<R: Ruleset> Whirligig<R> {
    /// Steps the flight, and returns whether any projectile or tank is still moving.
    pub(super) fn fly(&mut self, events: &mut Vec<Event>) -> bool {
        let (mover, aim) = (self.world.mover, self.flight.aim);
        self.flight.age = self.flight.age.saturating_add(1);
        let Some(age) = self.flight.age.checked_sub(WIND_UP_TICKS) else { return true };
        if age == 0 {
            self.world.shots = vec![Shot::fired(self.world.tanks[mover.index()].pos, aim)];
            events.push(Event::Fired { seat: mover });
        }
        let is_fuse_burnt = u32::from(age) == u32::from(aim.fuse) * TICKS_PER_SECOND / 10;
        for mut shot in std::mem::take(&mut self.world.shots) {
            // Only the original projectile has a fuse. The pieces of one that split on the ground do not.
            if is_fuse_burnt && aim.weapon.shot > 1 && shot.id == 0 {
                events.push(Event::Split { shot: shot.id, pos: shot.pos });
                self.launch(shot.split(aim.weapon.shot));
                continue;
            }
            let collision = shot.fly(&self.world.sky, &self.world.tanks);
            self.note_miss(shot.pos);
            match collision {
                // A projectile that is still circling inside a hollowed-out planet explodes when its time is
                // up.
                None if age >= LIFE_TICKS && self.world.sky.is_within_a_planet(shot.pos) => {
                    self.explode(shot, -shot.vel, events);
                }
                None if age >= LIFE_TICKS => self.collide(shot, Some(Collision::OuterSpace), events),
                collision => self.collide(shot, collision, events),
            }
        }
        self.world.shots.truncate(MOST_SHOTS);
        self.drop_tanks(events) || !self.world.shots.is_empty()
    }

    /// Applies what a projectile hit in this tick, if anything.
    fn collide(&mut self, shot: Shot, collision: Option<Collision>, events: &mut Vec<Event>) {
        let (id, pos) = (shot.id, shot.pos);
        match (collision, shot.shell) {
            (None, _) => self.world.shots.push(shot),
            (Some(Collision::OuterSpace), _) => events.push(Event::Expired { shot: id, pos }),
            (Some(Collision::Ground(normal)), Shell::Bounce | Shell::DoubleBounce) => {
                events.push(Event::Bounced { shot: id, pos });
                self.world.shots.push(shot.bounced(normal));
            }
            (Some(Collision::Ground(normal)), Shell::DoubleSplit | Shell::TripleSplit) => {
                events.push(Event::Split { shot: id, pos });
                self.launch(shot.scatter(normal, if shot.shell == Shell::DoubleSplit { 2 } else { 3 }));
            }
            (Some(Collision::Ground(normal)), _) => self.explode(shot, normal, events),
            (Some(Collision::Tank(seat)), _) => {
                self.explode(shot, pos - self.world.tanks[seat.index()].pos, events);
            }
        }
    }

    /// Adds the projectiles that another has split into, each with a new id.
    fn launch(&mut self, shots: impl Iterator<Item = Shot>) {
        for shot in shots {
            self.flight.last_id = self.flight.last_id.wrapping_add(1);
            self.world.shots.push(Shot { id: self.flight.last_id, ..shot });
        }
    }

    /// Carves a crater and damages the tanks nearby. `normal` points away from what was hit.
    fn explode(&mut self, shot: Shot, normal: Vec2, events: &mut Vec<Event>) {
        let projectile = self.flight.aim.weapon.projectile;
        let (radius, _) = projectile.blast();
        events.push(Event::Exploded { shot: shot.id, pos: shot.pos, projectile });
        self.world.sky.carve(Circle { pos: shot.pos, radius });
        for seat in self.seats() {
            let damage = blast_damage(self.flight.aim, shot.pos, self.world.tanks[seat.index()].pos);
            self.hurt(seat, damage, events);
        }
        if shot.shell == Shell::Cluster {
            self.launch(shot.scatter(normal, CLUSTER_SHELLS));
        }
    }

    /// Drops the tanks whose ground has gone, and returns whether any is still falling.
    fn drop_tanks(&mut self, events: &mut Vec<Event>) -> bool {
        let mut is_falling = false;
        for seat in self.seats() {
            match tanks::fall(
                &mut self.world.tanks[seat.index()],
                &mut self.seat_states[seat.index()],
                &self.world.sky,
            ) {
                Some(damage) => {
                    let most = self.world.tanks[seat.index()].health.saturating_sub(R::IS_FORGIVING.into());
                    self.hurt(seat, damage.min(most), events);
                }
                None => is_falling = true,
            }
        }
        is_falling
    }

    /// Damages a tank. The mover gains points for damage to a rival, and loses them for damage to itself.
    fn hurt(&mut self, seat: Seat, damage: u8, events: &mut Vec<Event>) {
        let (by, victim) = (self.world.mover, &mut self.world.tanks[seat.index()]);
        let most = victim.health.saturating_sub(if victim.is_shielded { FULL_HEALTH / 2 } else { 0 });
        events.extend((victim.is_shielded && damage > most).then_some(Event::Shielded { seat }));
        let damage = damage.min(most);
        if damage == 0 {
            return;
        }
        victim.health -= damage;
        let is_kill = victim.health == 0;
        events.push(Event::Hurt { seat, damage, health: victim.health });
        events.extend(is_kill.then_some(Event::Destroyed { seat, by }));

        let (points, tally) = (
            i32::from(damage) + POINTS_PER_KILL * i32::from(is_kill),
            &mut self.world.tanks[by.index()].tally,
        );
        let add = |count: &mut u16, more: u8| *count = count.saturating_add(more.into());
        if seat == by {
            add(&mut tally.own_goals, (!std::mem::replace(&mut self.flight.has_backfired, true)).into());
        } else {
            add(&mut tally.hits, (!std::mem::replace(&mut self.flight.has_hit, true)).into());
            add(&mut tally.kills, is_kill.into());
            add(&mut tally.damage, damage);
        }
        self.credit(by, if seat == by { -points } else { points });
    }

    /// Keeps track of how near the mover's shot has come to a rival.
    fn note_miss(&mut self, pos: Vec2) {
        let (mover, tanks) = (self.world.mover, &mut self.world.tanks);
        let rivals = Seat::all().zip(&*tanks).filter(|(seat, tank)| *seat != mover && tank.health > 0);
        let nearest =
            rivals.map(|(_, tank)| Length((tank.pos - pos).length())).chain(tanks[mover.index()].miss).min();
        tanks[mover.index()].miss = nearest;
    }
}
