//! From the barrel to the last tank that lands.

use serde::{Deserialize, Serialize};

use super::{
    Aim, Circle, Event, MOST_SHOTS, Shell, Shot, TANK_RADIUS, Whirligig,
    shot::{LIFE_TICKS, Meeting},
};
use crate::{
    Seat, TICKS_PER_SECOND,
    math::{Length, Vec2},
};

/// Between the move and the shot. Clients run ahead of the server, and this keeps them from missing its start.
const WIND_UP_TICKS: u16 = 20;
/// To take in what happened.
pub(super) const AFTERMATH_TICKS: u32 = 50;
const CLUSTER: u8 = 4;
const POINTS_PER_KILL: i32 = 100;

/// The mover's shot, as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Salvo {
    pub(super) aim: Aim,
    age: u16,
    last_id: u8,
    has_hit: bool,
    has_backfired: bool,
}

impl Salvo {
    pub(super) fn new(aim: Aim) -> Self {
        Self { aim, age: 0, last_id: 0, has_hit: false, has_backfired: false }
    }
}

impl Whirligig {
    /// Says whether anything is still on the move.
    pub(super) fn fly(&mut self, events: &mut Vec<Event>) -> bool {
        let (mover, aim) = (self.shown.mover, self.salvo.aim);
        self.salvo.age = self.salvo.age.saturating_add(1);
        let Some(age) = self.salvo.age.checked_sub(WIND_UP_TICKS) else { return true };
        if age == 0 {
            self.shown.shots = vec![Shot::fired(self.shown.tanks[mover.index()].pos, aim)];
            events.push(Event::Fired { seat: mover });
        }
        let is_fuse_burnt = u32::from(age) == u32::from(aim.fuse) * TICKS_PER_SECOND / 10;
        for mut shot in std::mem::take(&mut self.shown.shots) {
            // What has already split on the ground has lost its fuse.
            if is_fuse_burnt && aim.weapon.shot > 1 && shot.id == 0 {
                events.push(Event::Split { shot: shot.id, pos: shot.pos });
                self.launch(shot.split(aim.weapon.shot));
                continue;
            }
            let meeting = shot.fly(&self.shown.sky, &self.shown.tanks);
            self.note_miss(shot.pos);
            match meeting {
                // Circling in a planet that the earlier blasts have hollowed out.
                None if age >= LIFE_TICKS && self.shown.sky.is_within_a_planet(shot.pos) => {
                    self.explode(shot, -shot.vel, events);
                }
                None if age >= LIFE_TICKS => self.meet(shot, Some(Meeting::OuterSpace), events),
                meeting => self.meet(shot, meeting, events),
            }
        }
        self.shown.shots.truncate(MOST_SHOTS);
        self.drop_tanks(events) || !self.shown.shots.is_empty()
    }

    fn meet(&mut self, shot: Shot, meeting: Option<Meeting>, events: &mut Vec<Event>) {
        let (id, pos) = (shot.id, shot.pos);
        match (meeting, shot.shell) {
            (None, _) => self.shown.shots.push(shot),
            (Some(Meeting::OuterSpace), _) => events.push(Event::Expired { shot: id, pos }),
            (Some(Meeting::Ground(normal)), Shell::Bounce | Shell::DoubleBounce) => {
                events.push(Event::Bounced { shot: id, pos });
                self.shown.shots.push(shot.bounced(normal));
            }
            (Some(Meeting::Ground(normal)), Shell::DoubleSplit | Shell::TripleSplit) => {
                events.push(Event::Split { shot: id, pos });
                self.launch(shot.scatter(normal, if shot.shell == Shell::DoubleSplit { 2 } else { 3 }));
            }
            (Some(Meeting::Ground(normal)), _) => self.explode(shot, normal, events),
            (Some(Meeting::Tank(seat)), _) => {
                self.explode(shot, pos - self.shown.tanks[seat.index()].pos, events);
            }
        }
    }

    fn launch(&mut self, shots: impl Iterator<Item = Shot>) {
        for shot in shots {
            self.salvo.last_id = self.salvo.last_id.wrapping_add(1);
            self.shown.shots.push(Shot { id: self.salvo.last_id, ..shot });
        }
    }

    fn explode(&mut self, shot: Shot, normal: Vec2, events: &mut Vec<Event>) {
        let projectile = self.salvo.aim.weapon.projectile;
        let (radius, _) = projectile.blast();
        events.push(Event::Exploded { shot: shot.id, pos: shot.pos, projectile });
        self.shown.sky.carve(Circle { pos: shot.pos, radius });
        for seat in self.seats() {
            self.hurt(
                seat,
                blast_damage(self.salvo.aim, shot.pos, self.shown.tanks[seat.index()].pos),
                events,
            );
        }
        if shot.shell == Shell::Cluster {
            self.launch(shot.scatter(normal, CLUSTER));
        }
    }

    /// Says whether any is still falling.
    fn drop_tanks(&mut self, events: &mut Vec<Event>) -> bool {
        let mut is_falling = false;
        for seat in self.seats() {
            match self.shown.tanks[seat.index()].fall(&mut self.crews[seat.index()], &self.shown.sky) {
                Some(damage) => self.hurt(seat, damage, events),
                None => is_falling = true,
            }
        }
        is_falling
    }

    /// Whatever happens in a flight is the mover's doing, also to the mover.
    fn hurt(&mut self, seat: Seat, damage: u8, events: &mut Vec<Event>) {
        let (by, victim) = (self.shown.mover, &mut self.shown.tanks[seat.index()]);
        let damage = damage.min(victim.health);
        if damage == 0 {
            return;
        }
        victim.health -= damage;
        let is_kill = victim.health == 0;
        events.push(Event::Hurt { seat, damage, health: victim.health });
        events.extend(is_kill.then_some(Event::Destroyed { seat, by }));

        let (points, tally) = (
            i32::from(damage) + POINTS_PER_KILL * i32::from(is_kill),
            &mut self.shown.tanks[by.index()].tally,
        );
        let add = |count: &mut u16, more: u8| *count = count.saturating_add(more.into());
        if seat == by {
            add(&mut tally.own_goals, (!std::mem::replace(&mut self.salvo.has_backfired, true)).into());
        } else {
            add(&mut tally.hits, (!std::mem::replace(&mut self.salvo.has_hit, true)).into());
            add(&mut tally.kills, is_kill.into());
            add(&mut tally.damage, damage);
        }
        self.credit(by, if seat == by { -points } else { points });
    }

    fn note_miss(&mut self, pos: Vec2) {
        let (mover, tanks) = (self.shown.mover, &mut self.shown.tanks);
        let rivals = Seat::all().zip(&*tanks).filter(|(seat, tank)| *seat != mover && tank.health > 0);
        let nearest =
            rivals.map(|(_, tank)| Length((tank.pos - pos).length())).chain(tanks[mover.index()].miss).min();
        tanks[mover.index()].miss = nearest;
    }
}

/// All of it on the tank's edge or nearer, and less with distance, to none beyond the crater.
pub(super) fn blast_damage(aim: Aim, blast: Vec2, tank: Vec2) -> u8 {
    let (Length(radius), most) = aim.weapon.projectile.blast();
    let gap = ((tank - blast).length() - TANK_RADIUS.0).clamp(0, radius);
    ((i32::from(most) * (radius - gap) + radius / 2) / radius) as u8
}
