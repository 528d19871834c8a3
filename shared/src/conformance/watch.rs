//! Runs a game's trials on a thread of their own, so that a panic or an endless loop becomes a fault.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use super::fault::{Fault, FaultKind};
use crate::{Tick, game::GameInfo};

/// Where the trials have got to.
#[derive(Default)]
pub(super) struct Progress {
    steps: AtomicU64,
    tick: AtomicU32,
    current_match: Mutex<String>,
}

impl Progress {
    pub(super) fn begin_match(&self, description: String) {
        *self.current_match.lock().unwrap_or_else(PoisonError::into_inner) = description;
        self.reach(Tick(0));
    }

    pub(super) fn reach(&self, tick: Tick) {
        self.tick.store(tick.0, Relaxed);
        self.steps.fetch_add(1, Relaxed);
    }

    fn place(&self) -> String {
        let current = self.current_match.lock().unwrap_or_else(PoisonError::into_inner);
        format!("This was near tick {} of {current}.", self.tick.load(Relaxed))
    }
}

pub(super) fn run(
    game: &GameInfo,
    patience: Duration,
    trials: impl FnOnce(&Progress) -> Result<(), Fault> + Send + 'static,
) -> Result<(), Fault> {
    let progress = Arc::new(Progress::default());
    let (running, ended) = mpsc::channel::<()>();
    let thread = thread::spawn({
        let progress = Arc::clone(&progress);
        move || {
            let _running = running;
            trials(&progress)
        }
    });
    let mut steps = 0;
    let result = loop {
        if ended.recv_timeout(patience) != Err(RecvTimeoutError::Timeout) {
            break thread.join().unwrap_or_else(|panic| Err(panicked(&*panic)));
        }
        let now = progress.steps.load(Relaxed);
        if std::mem::replace(&mut steps, now) == now {
            // A thread cannot be stopped, so this one runs until the test program ends.
            break Err(stuck(patience));
        }
    };
    let name = format!("{} (revision {})", game.name, game.revision);
    result.map_err(|fault| fault.located(&name, &progress.place()))
}

fn panicked(panic: &(dyn std::any::Any + Send)) -> Fault {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    let message = format!(
        "panics: {}.\nThe file and line are printed above, and `RUST_BACKTRACE=1` shows the calls. Any seat can \
         send any move or hold any controls at any time, so check a number before you use it as an index. \
         A spectator's view is asked for with no seat.",
        text.unwrap_or("no message")
    );
    Fault::new(FaultKind::Panics, message)
}

fn stuck(patience: Duration) -> Fault {
    let message = format!(
        "never ends: one call of its rules or its bot has not returned for {} s.\nLook for a loop that waits for \
         something which may never come, such as a random draw of a free place when none is left.",
        patience.as_secs()
    );
    Fault::new(FaultKind::NeverEnds, message)
}
