//! Logging when a run of the database's failures starts and ends, rather than each one.

use std::{
    fmt::Display,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use crate::metrics::METRICS;

pub(crate) const RETRY_AFTER: Duration = Duration::from_millis(500);

pub(crate) struct Outage {
    what: &'static str,
    is_on: AtomicBool,
}

impl Outage {
    pub(crate) fn new(what: &'static str) -> Self {
        Self { what, is_on: AtomicBool::new(false) }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.is_on.load(Ordering::Relaxed)
    }

    pub(crate) fn failed(&self, why: impl Display) {
        METRICS.store_failures.inc();
        if !self.is_on.swap(true, Ordering::Relaxed) {
            tracing::warn!("{}: {why}", self.what);
        }
    }

    pub(crate) fn succeeded(&self) {
        if self.is_on.swap(false, Ordering::Relaxed) {
            tracing::info!("the database answers again");
        }
    }
}
