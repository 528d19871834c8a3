//! How busy one of the rooms' threads is, and what it gives up because of that.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use tokio::{runtime::Handle, time};

use crate::mutex::lock;

/// A thread that works for more than this share of the time is overloaded. Beyond it, rooms that wake together
/// begin to wait for each other for longer than a tick.
pub(super) const MOST_LOAD: f32 = 0.8;
/// A step is taken after this many overloaded samples in a row, which gives the step before it time to work.
const OVERLOADED_SAMPLES: u32 = 2;
/// A step is taken back only after the load has been this low for `CALM_SAMPLES`, since that adds load again.
const CALM_LOAD: f32 = 0.73;
const CALM_SAMPLES: u32 = 20;
const SAMPLE_EVERY: Duration = Duration::from_millis(250);

/// What a thread gives up. Each step includes those before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shedding {
    #[default]
    Nothing,
    /// Spectators get fewer views.
    SpectatorViews,
    /// So does everyone in a room that uses more than its share.
    HeavyViews,
    NewRooms,
}

impl Shedding {
    fn more(self) -> Self {
        match self {
            Self::Nothing => Self::SpectatorViews,
            Self::SpectatorViews => Self::HeavyViews,
            Self::HeavyViews | Self::NewRooms => Self::NewRooms,
        }
    }

    fn less(self) -> Self {
        match self {
            Self::NewRooms => Self::HeavyViews,
            Self::HeavyViews => Self::SpectatorViews,
            Self::SpectatorViews | Self::Nothing => Self::Nothing,
        }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Load {
    /// The share of the last sample's time for which the thread worked. It includes any wait for a core.
    pub(crate) busy: f32,
    pub(crate) shedding: Shedding,
    overloaded_samples: u32,
    calm_samples: u32,
}

impl Load {
    fn after_sample(self, busy: f32) -> Self {
        let calm_samples = if busy < CALM_LOAD { self.calm_samples + 1 } else { 0 };
        let overloaded_samples = if busy > MOST_LOAD { self.overloaded_samples + 1 } else { 0 };
        let shedding = match self.shedding {
            shedding if overloaded_samples == OVERLOADED_SAMPLES => shedding.more(),
            shedding if calm_samples == CALM_SAMPLES => shedding.less(),
            shedding => shedding,
        };
        Self {
            busy,
            shedding,
            overloaded_samples: overloaded_samples % OVERLOADED_SAMPLES,
            calm_samples: calm_samples % CALM_SAMPLES,
        }
    }
}

#[derive(Default)]
pub(super) struct LoadMeter(Mutex<Load>);

impl LoadMeter {
    pub(super) fn read(&self) -> Load {
        *lock(&self.0)
    }

    pub(super) fn record(&self, busy: f32) {
        let mut load = lock(&self.0);
        *load = load.after_sample(busy);
    }

    /// Corrects the last sample for a room that has come or gone since.
    pub(super) fn add(&self, busy: f32) {
        lock(&self.0).busy += busy;
    }

    /// Measures the single-threaded runtime that it runs on, for ever.
    pub(super) async fn run(&self) {
        let metrics = Handle::current().metrics();
        loop {
            let (started, worked_before) = (Instant::now(), metrics.worker_total_busy_duration(0));
            time::sleep(SAMPLE_EVERY).await;
            let worked = metrics.worker_total_busy_duration(0) - worked_before;
            self.record(worked.div_duration_f32(started.elapsed()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Shedding::*, *};

    #[test]
    fn a_thread_gives_up_one_thing_at_a_time_and_takes_each_back_only_after_a_calm() {
        let meter = LoadMeter::default();
        let after = |samples: u32, busy: f32| {
            (0..samples).for_each(|_| meter.record(busy));
            meter.read().shedding
        };
        assert_eq!([after(1, 1.0), after(100, 0.75), after(1, 1.0), after(1, 0.1)], [Nothing; 4]);
        assert_eq!([2, 2, 2, 2].map(|n| after(n, 0.9)), [SpectatorViews, HeavyViews, NewRooms, NewRooms]);
        assert_eq!([after(19, 0.1), after(100, 0.75), after(19, 0.1)], [NewRooms; 3]);
        assert_eq!([1, 20, 20].map(|n| after(n, 0.1)), [HeavyViews, SpectatorViews, Nothing]);
    }
}
