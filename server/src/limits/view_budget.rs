//! Bounds the rate at which one address is sent views. Its JSON sockets share that equally, so none of them starves.

use std::{sync::Arc, time::Duration};

use tokio::time::Instant;

/// A socket may be this far ahead of its rate, so that one large view does not cost it the next.
const BURST: Duration = Duration::from_millis(250);
const IDLE_AFTER: Duration = Duration::from_secs(1);

/// One socket's part of its address's rate.
pub(crate) struct ViewBudget {
    /// Each of the address's budgets holds a clone, and the limiter holds one more.
    pub(super) sharers: Arc<()>,
    pub(super) bytes_per_second: f64,
    pub(super) paid_until: Instant,
}

impl ViewBudget {
    /// Counts a view of this size, or returns false if it must be skipped.
    pub(crate) fn spend(&mut self, bytes: usize, now: Instant) -> bool {
        let is_allowed = self.paid_until <= now + BURST;
        if is_allowed {
            let sockets = Arc::strong_count(&self.sharers) - 1;
            let cost = Duration::from_secs_f64((bytes * sockets) as f64 / self.bytes_per_second);
            self.paid_until = self.paid_until.max(now) + cost;
        }
        is_allowed
    }

    /// Whether it has been offered no view for a while.
    pub(crate) fn is_idle(&self, now: Instant) -> bool {
        now > self.paid_until + IDLE_AFTER
    }
}
