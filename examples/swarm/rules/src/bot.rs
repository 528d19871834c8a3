//! A computer player that keeps its distance, gathers gems and shoots at what is nearest.

use seedcade_shared::{
    Rng, Seat,
    game::{Bot, BotLevel, BotPlan, Controls},
    math::{Angle, px},
};

use crate::{CENTRE, Swarm, controls};

/// It steers away from whatever will be this near in a moment.
const WARY: i32 = px(130);
const FORESIGHT_TICKS: i32 = 10;

pub struct Pilot {
    seat: Seat,
    level: BotLevel,
    rng: Rng,
}

impl Bot<Swarm> for Pilot {
    type Choice = Controls;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self {
        Self { seat, level, rng }
    }

    fn think(&mut self, view: &Swarm) -> BotPlan<Controls> {
        let at = view.ships[self.seat.index()].at;
        let gem = view.gems.iter().map(|gem| gem.at).min_by_key(|&gem| (gem - at).length_squared());
        let lure = (gem.unwrap_or(CENTRE) - at).capped(px(30)) + (CENTRE - at).scaled(1, 16);
        let threats = view.enemies.iter().map(|enemy| at - (enemy.at + enemy.velocity * FORESIGHT_TICKS));
        let movement = threats.fold(lure, |sum, away| sum + away.with_length((WARY - away.length()).max(0)));

        let shakiness = self.level.pick([20, 9, 3]);
        let error = Angle::degrees(self.rng.between(-shakiness, shakiness));
        let aim = view.nearest_enemy(at).map(|enemy| error.rotate(enemy.at - at));
        BotPlan::new(controls(movement, aim), self.level.pick([22, 12, 6]))
    }
}
