//! Searches for a good aim by simulating shots, a few ticks of flight at a time.

use crate::{
    Rng,
    games::whirligig::{
        Aim, Shot, TANK_RADIUS, View,
        shot::{Collision, LIFE_TICKS, blast_damage},
    },
    math::{Angle, Vec2, px},
};

/// A shot that passes a rival without exploding counts as missing by this much more.
const PASSING_PENALTY: i32 = px(50);
/// The search restarts after this many nudges in a row have failed to improve on its shot.
const MOST_FAILURES: u32 = 14;
/// After each restart, the search tries this many random shots before it starts to nudge the best one.
const RANDOM_TRIALS: u32 = 24;

/// A simulated shot.
#[derive(Clone, Copy)]
pub(super) struct TrialShot {
    pub(super) aim: Aim,
    /// How far the shot missed the nearest rival, including penalties.
    pub(super) miss: i32,
    /// How long the shot flew.
    pub(super) ticks: u16,
    /// Where the shot ended.
    pub(super) end: Vec2,
}

/// A hill climb with restarts. It can stop after any tick of flight, and go on later.
#[derive(Default)]
pub(super) struct AimSearch {
    pub(super) best: Option<TrialShot>,
    /// How many shots have been simulated to their end.
    pub(super) trials: u32,
    /// The best shot since the last restart.
    local_best: Option<TrialShot>,
    /// How many shots have been tried since the last restart.
    trials_since_restart: u32,
    /// How many nudges in a row have failed to improve on the best shot since the restart.
    failures: u32,
    /// The shot that is being simulated.
    flying: Option<(TrialShot, Shot)>,
}

impl AimSearch {
    pub(super) fn has_direct_hit(&self) -> bool {
        self.best.is_some_and(|best| best.miss <= TANK_RADIUS.0 + px(1))
    }

    /// Simulates the mover's shots for up to `steps` ticks of flight in all.
    pub(super) fn run(&mut self, view: &View, steps: u32, most_trials: u32, rng: &mut Rng) {
        let own = view.tanks[view.mover.index()].pos;
        let rivals = || view.tanks.iter().filter(|tank| tank.health > 0 && tank.pos != own);
        for _ in 0..steps {
            if self.has_direct_hit() || self.trials >= most_trials {
                return;
            }
            let (mut trial, mut shot) = self.flying.take().unwrap_or_else(|| {
                let aim = self.next_aim(view, rng);
                (TrialShot { aim, miss: i32::MAX, ticks: 0, end: own }, Shot::fired(own, aim))
            });
            let collision = shot.fly(&view.sky, &view.tanks);
            let explodes = matches!(collision, Some(Collision::Ground(_) | Collision::Tank(_)));
            let nearest = rivals().map(|tank| (tank.pos - shot.pos).length_squared()).min().unwrap_or(0);
            if nearest < i64::from(trial.miss).pow(2) {
                trial.miss =
                    trial.miss.min(nearest.isqrt() as i32 + if explodes { 0 } else { PASSING_PENALTY });
            }
            (trial.ticks, trial.end) = (trial.ticks + 1, shot.pos);
            if collision.is_none() && trial.ticks < LIFE_TICKS {
                self.flying = Some((trial, shot));
            } else {
                let backfires = explodes && blast_damage(trial.aim, shot.pos, own) > 0;
                self.record(TrialShot {
                    miss: trial.miss.saturating_add(if backfires { px(400) } else { 0 }),
                    ..trial
                });
            }
        }
    }

    fn next_aim(&mut self, view: &View, rng: &mut Rng) -> Aim {
        match self.local_best {
            Some(local_best) if self.trials_since_restart >= RANDOM_TRIALS => {
                nudged(local_best.aim, local_best.miss, rng)
            }
            _ => {
                let up = view.tanks[view.mover.index()].up;
                Aim::new(
                    up + Angle::degrees(rng.between(-100, 100)),
                    rng.between(120, Aim::FULL_POWER.into()) as u16,
                )
            }
        }
    }

    fn record(&mut self, trial: TrialShot) {
        let beats = |other: Option<TrialShot>| other.is_none_or(|other| trial.miss < other.miss);
        (self.trials, self.trials_since_restart) = (self.trials + 1, self.trials_since_restart + 1);
        self.failures = if beats(self.local_best) || self.trials_since_restart <= RANDOM_TRIALS {
            0
        } else {
            self.failures + 1
        };
        self.local_best = Some(trial).filter(|_| beats(self.local_best)).or(self.local_best);
        self.best = Some(trial).filter(|_| beats(self.best)).or(self.best);
        if self.failures >= MOST_FAILURES {
            (self.local_best, self.trials_since_restart) = (None, 0);
        }
    }
}

/// Changes an aim at random. The wider the miss, the larger the change.
pub(super) fn nudged(aim: Aim, miss: i32, rng: &mut Rng) -> Aim {
    let reach = (miss / px(1)).clamp(10, 300) * rng.between(1, 4) / 5;
    let angle = (i32::from(aim.angle) + rng.between(-reach, reach)).rem_euclid(Aim::FULL_TURN.into());
    let power = (i32::from(aim.power) + rng.between(-reach, reach) / 2).clamp(60, Aim::FULL_POWER.into());
    Aim { angle: angle as u16, power: power as u16, ..aim }
}
