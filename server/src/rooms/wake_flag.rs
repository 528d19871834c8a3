//! Tells a task which of the things that it waits for is ready, and since when, so that it need not poll them all.

use std::{
    sync::{Arc, Mutex},
    task::{Context, Wake, Waker},
};

use tokio::time::Instant;

use crate::mutex::lock;

struct State {
    set_at: Option<Instant>,
    wakes_task: bool,
}

struct Signal {
    state: Mutex<State>,
    task: Waker,
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        let mut state = lock(&self.state);
        state.set_at.get_or_insert_with(Instant::now);
        if state.wakes_task {
            self.task.wake_by_ref();
        }
    }
}

pub(super) struct WakeFlag {
    signal: Arc<Signal>,
    waker: Waker,
}

impl WakeFlag {
    /// It starts out set, since nothing has been polled with it yet. `task` is the waker of a spawned task, which
    /// never changes.
    pub(super) fn new(task: &Waker) -> Self {
        let state = Mutex::new(State { set_at: Some(Instant::now()), wakes_task: true });
        let signal = Arc::new(Signal { state, task: task.clone() });
        Self { waker: signal.clone().into(), signal }
    }

    /// What is polled with this context sets the flag when it is ready.
    pub(super) fn context(&self) -> Context<'_> {
        Context::from_waker(&self.waker)
    }

    /// Clears the flag, and returns when it was set. Call this before polling, or a wake could be lost.
    pub(super) fn take(&self) -> Option<Instant> {
        lock(&self.signal.state).set_at.take()
    }

    /// A task that will soon run anyway can do without being woken.
    pub(super) fn set_wakes_task(&self, wakes_task: bool) {
        let mut state = lock(&self.signal.state);
        state.wakes_task = wakes_task;
        if wakes_task && state.set_at.is_some() {
            self.signal.task.wake_by_ref();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::atomic::{AtomicU32, Ordering::Relaxed},
        time::Duration,
    };

    use super::*;

    #[derive(Default)]
    struct Wakes(AtomicU32);

    impl Wake for Wakes {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, Relaxed);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_wake_that_is_held_back_keeps_its_time_and_is_not_lost() {
        let wakes = Arc::<Wakes>::default();
        let flag = WakeFlag::new(&wakes.clone().into());
        assert_eq!([flag.take(), flag.take()], [Some(Instant::now()), None]);

        flag.set_wakes_task(false);
        let first = Instant::now();
        for _ in 0..2 {
            flag.context().waker().wake_by_ref();
            tokio::time::advance(Duration::from_millis(10)).await;
        }
        assert_eq!(wakes.0.load(Relaxed), 0);
        flag.set_wakes_task(true);
        assert_eq!((wakes.0.load(Relaxed), flag.take()), (1, Some(first)));
    }
}
