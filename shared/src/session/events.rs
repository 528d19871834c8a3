//! Hands each event to the client once, however often its tick is simulated.

use std::{any::Any, collections::VecDeque};

use crate::{Tick, sim::Sim};

/// An event that a rollback moves by up to this many ticks still counts as the same event.
const DRIFT_TICKS: u32 = 12;
/// Older events are not worth showing, as when a hidden tab catches up.
const STALE_TICKS: u32 = 30;

/// An event that was shown because the client predicted it.
struct PredictedEvent {
    tick: Tick,
    key: u64,
    /// Whether the current prediction has produced it.
    is_current: bool,
}

#[derive(Default)]
pub(super) struct EventQueue {
    guessed: Vec<PredictedEvent>,
    ready: VecDeque<(Tick, Box<dyn Any + Send>)>,
}

impl EventQueue {
    /// Takes the events of the confirmed state.
    pub(super) fn confirmed(&mut self, sim: &mut dyn Sim) {
        for (tick, event) in sim.events() {
            match self.find(tick, event.key(), |_| true) {
                Some(shown) => _ = self.guessed.remove(shown),
                None => self.ready.push_back((tick, event.boxed())),
            }
        }
        sim.clear_events();
        self.guessed.retain(|guessed| sim.tick().since(guessed.tick) <= DRIFT_TICKS);
        self.ready.retain(|(tick, _)| sim.tick().since(*tick) <= STALE_TICKS);
    }

    /// Takes the events of the predicted state.
    pub(super) fn predicted(&mut self, sim: &mut dyn Sim) {
        for (tick, event) in sim.events().filter(|(_, event)| !event.needs_confirming()) {
            let guess = PredictedEvent { tick, key: event.key(), is_current: true };
            match self.find(tick, guess.key, |guessed| !guessed.is_current) {
                Some(shown) => self.guessed[shown] = guess,
                None => {
                    self.guessed.push(guess);
                    self.ready.push_back((tick, event.boxed()));
                }
            }
        }
        sim.clear_events();
    }

    /// The prediction is about to be made again.
    pub(super) fn roll_back(&mut self) {
        self.guessed.iter_mut().for_each(|guessed| guessed.is_current = false);
    }

    pub(super) fn take<E: 'static>(&mut self) -> Vec<E> {
        self.ready.drain(..).filter_map(|(_, event)| event.downcast().ok().map(|event| *event)).collect()
    }

    fn find(&self, tick: Tick, key: u64, eligible: impl Fn(&PredictedEvent) -> bool) -> Option<usize> {
        let drift = |guessed: &PredictedEvent| guessed.tick.0.abs_diff(tick.0);
        let alike =
            self.guessed.iter().enumerate().filter(|(_, guessed)| guessed.key == key && eligible(guessed));
        let near = alike.filter(|(_, guessed)| drift(guessed) <= DRIFT_TICKS);
        near.min_by_key(|(_, guessed)| drift(guessed)).map(|(index, _)| index)
    }
}
