//! Logs the start and the end of a run of database failures, rather than every failure.

use std::{
    fmt::Display,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use crate::metrics::METRICS;

/// How long to wait before trying a failed database again.
pub(crate) const RETRY_AFTER: Duration = Duration::from_millis(500);

pub(crate) struct FailureLog {
    message: &'static str,
    is_failing: AtomicBool,
}

impl FailureLog {
    pub(crate) fn new(message: &'static str) -> Self {
        Self { message, is_failing: AtomicBool::new(false) }
    }

    pub(crate) fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    pub(crate) fn failed(&self, why: impl Display) {
        METRICS.store_failures.inc();
        if !self.is_failing.swap(true, Ordering::Relaxed) {
            tracing::warn!("{}: {why}", self.message);
        }
    }

    pub(crate) fn succeeded(&self) {
        if self.is_failing.swap(false, Ordering::Relaxed) {
            tracing::info!("the database answers again");
        }
    }
}
