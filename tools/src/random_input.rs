//! The standard arena's player, who changes buttons at random six times a second.

use fastrand::Rng;
use seedcade_shared::{
    Millis,
    game::Controls,
    games::five_point_five::{LEFT, RIGHT},
};

const MEAN_GAP_MS: f64 = 1000.0 / 6.0;

pub(crate) struct RandomInput {
    rng: Rng,
    held: Controls,
    due_ms: f64,
}

impl RandomInput {
    pub(crate) fn new(seed: u64, now: Millis) -> Self {
        Self { rng: Rng::with_seed(seed), held: Controls::NONE, due_ms: now as f64 }
    }

    pub(crate) fn due(&self) -> Millis {
        self.due_ms.ceil() as Millis
    }

    /// The controls held at `now`. Each call makes at most one change, so the caller sees every change.
    pub(crate) fn controls(&mut self, now: Millis) -> Controls {
        if now >= self.due() {
            let before = self.held;
            while self.held == before || (self.held.has(LEFT) && self.held.has(RIGHT)) {
                self.held = Controls(self.rng.u32(..16));
            }
            // After a long pause it does not make up for lost time.
            self.due_ms =
                self.due_ms.max(now as f64 - MEAN_GAP_MS) - (1.0 - self.rng.f64()).ln() * MEAN_GAP_MS;
        }
        self.held
    }
}
