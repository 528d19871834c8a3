//! A rate limiter that uses the generic cell rate algorithm (GCRA). Its whole state is one instant, so each
//! socket can own one and needs no lock.

use std::time::Duration;

use tokio::time::Instant;

/// Allows `count` actions in each `period`. They may all come at once.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rate {
    pub(crate) count: u32,
    pub(crate) period: Duration,
}

/// Holds the time at which all actions so far would have been done, if they had come evenly at the allowed
/// rate.
#[derive(Debug, Clone, Copy)]
pub(crate) struct RateLimiter(pub(crate) Instant);

impl RateLimiter {
    /// Returns the state after one more action. If that action is not allowed yet, returns how long to wait.
    pub(crate) fn after_one(self, Rate { count, period }: Rate, now: Instant) -> Result<Self, Duration> {
        let paid_until = self.0.max(now) + period / count;
        if paid_until > now + period { Err(paid_until - (now + period)) } else { Ok(Self(paid_until)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_period_may_come_at_once_and_then_it_refills_evenly() {
        let (rate, now) = (Rate { count: 3, period: Duration::from_secs(60) }, Instant::now());
        let spent =
            (0..3).try_fold(RateLimiter(now), |rate_limiter, _| rate_limiter.after_one(rate, now)).unwrap();
        assert_eq!(spent.after_one(rate, now + Duration::from_secs(5)).unwrap_err(), Duration::from_secs(15));
        let later = now + Duration::from_secs(20);
        assert!(spent.after_one(rate, later).unwrap().after_one(rate, later).is_err());
    }
}
