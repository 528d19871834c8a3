//! Trying shots in the mind, a few steps of flight at a time.

use super::super::{
    Aim, Shot, TANK_RADIUS, View,
    flight::blast_damage,
    shot::{LIFE_TICKS, Meeting},
};
use crate::{
    math::{Angle, Vec2, px},
    rng::Rng,
};

/// A shot that only passes a rival counts as this much further off than one that ends there.
const PASSING: i32 = px(50);
/// The search starts again from anywhere after so many nudges in a row have brought it no nearer.
const PATIENCE: u32 = 14;
/// Each start is the best of this many random shots.
const SCATTER: u32 = 24;

/// A shot that has been thought through.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) aim: Aim,
    pub(super) miss: i32,
    pub(super) ticks: u16,
    pub(super) end: Vec2,
}

/// A hill climb with restarts, which can stop after any step and go on later.
#[derive(Default)]
pub(super) struct Search {
    pub(super) best: Option<Trial>,
    pub(super) trials: u32,
    /// The best since the last restart, the trials since then, and those since it last improved.
    lead: Option<Trial>,
    age: u32,
    failures: u32,
    flying: Option<(Trial, Shot)>,
}

impl Search {
    pub(super) fn has_direct_hit(&self) -> bool {
        self.best.is_some_and(|best| best.miss <= TANK_RADIUS.0 + px(1))
    }

    /// Flies imagined shots of the mover's for so many ticks in all.
    pub(super) fn run(&mut self, view: &View, steps: u32, most_trials: u32, rng: &mut Rng) {
        let own = view.tanks[view.mover.index()].pos;
        let rivals = || view.tanks.iter().filter(|tank| tank.health > 0 && tank.pos != own);
        for _ in 0..steps {
            if self.has_direct_hit() || self.trials >= most_trials {
                return;
            }
            let (mut trial, mut shot) = self.flying.take().unwrap_or_else(|| {
                let aim = self.next_aim(view, rng);
                (Trial { aim, miss: i32::MAX, ticks: 0, end: own }, Shot::fired(own, aim))
            });
            let meeting = shot.fly(&view.sky, &view.tanks);
            let explodes = matches!(meeting, Some(Meeting::Ground(_) | Meeting::Tank(_)));
            let nearest = rivals().map(|tank| (tank.pos - shot.pos).length_squared()).min().unwrap_or(0);
            if nearest < i64::from(trial.miss).pow(2) {
                trial.miss = trial.miss.min(nearest.isqrt() as i32 + if explodes { 0 } else { PASSING });
            }
            (trial.ticks, trial.end) = (trial.ticks + 1, shot.pos);
            if meeting.is_none() && trial.ticks < LIFE_TICKS {
                self.flying = Some((trial, shot));
            } else {
                let backfires = explodes && blast_damage(trial.aim, shot.pos, own) > 0;
                self.judge(Trial {
                    miss: trial.miss.saturating_add(if backfires { px(400) } else { 0 }),
                    ..trial
                });
            }
        }
    }

    fn next_aim(&mut self, view: &View, rng: &mut Rng) -> Aim {
        match self.lead {
            Some(lead) if self.age >= SCATTER => nudged(lead.aim, lead.miss, rng),
            _ => {
                let up = view.tanks[view.mover.index()].up;
                Aim::new(
                    up + Angle::degrees(rng.between(-100, 100)),
                    rng.between(120, Aim::FULL_POWER.into()) as u16,
                )
            }
        }
    }

    fn judge(&mut self, trial: Trial) {
        let beats = |other: Option<Trial>| other.is_none_or(|other| trial.miss < other.miss);
        (self.trials, self.age) = (self.trials + 1, self.age + 1);
        self.failures = if beats(self.lead) || self.age <= SCATTER { 0 } else { self.failures + 1 };
        self.lead = Some(trial).filter(|_| beats(self.lead)).or(self.lead);
        self.best = Some(trial).filter(|_| beats(self.best)).or(self.best);
        if self.failures >= PATIENCE {
            (self.lead, self.age) = (None, 0);
        }
    }
}

/// Changed at random, and by more after a wider miss.
pub(super) fn nudged(aim: Aim, miss: i32, rng: &mut Rng) -> Aim {
    let reach = (miss / px(1)).clamp(10, 300) * rng.between(1, 4) / 5;
    let angle = (i32::from(aim.angle) + rng.between(-reach, reach)).rem_euclid(Aim::FULL_TURN.into());
    let power = (i32::from(aim.power) + rng.between(-reach, reach) / 2).clamp(60, Aim::FULL_POWER.into());
    Aim { angle: angle as u16, power: power as u16, ..aim }
}
