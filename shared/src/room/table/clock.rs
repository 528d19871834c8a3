//! A match's clock: how long the match has run, and why it is not running if it is not.

use crate::{Millis, Seat};

/// After a restart, the first player back waits this long for the others. It is longer than a client waits
/// between two tries to reconnect.
const WAIT_FOR_THE_REST: Millis = 10_000;
const COUNTDOWN: Millis = 3000;
/// A paused match is abandoned after this long, because others may be waiting to play the next.
const LONGEST_PAUSE: Millis = 10 * 60_000;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Clock {
    /// The match had already run for `elapsed` at the time `since`.
    Running { elapsed: Millis, since: Millis },
    /// Nobody has been connected since `since`. The match goes on as soon as anyone connects.
    Stopped { elapsed: Millis, since: Millis },
    /// Players are told of a pause, and it always ends with a countdown.
    Paused { elapsed: Millis, pause: Pause },
}

/// A pause that a player asked for, or that follows a restart or a lost connection.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Pause {
    since: Millis,
    until: PauseEnd,
    /// After a restart, the seats whose players were in the match and are not back yet.
    awaited: Vec<Seat>,
}

/// What a pause is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PauseEnd {
    /// A player to connect. The last one went at `since`.
    Reconnection {
        since: Millis,
    },
    /// The player who asked for the pause to resume.
    Resume,
    Countdown {
        ends_at: Millis,
    },
}

impl Clock {
    /// How long the match has run.
    pub(super) fn elapsed(&self, now: Millis) -> Millis {
        match *self {
            Self::Running { elapsed, since } => (now + elapsed).saturating_sub(since),
            Self::Stopped { elapsed, .. } | Self::Paused { elapsed, .. } => elapsed,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self, Self::Running { .. })
    }

    pub(super) fn is_paused(&self) -> bool {
        self.pause_end().is_some()
    }

    pub(super) fn is_paused_by_player(&self) -> bool {
        self.pause_end() == Some(PauseEnd::Resume)
    }

    pub(super) fn countdown_ends_at(&self) -> Option<Millis> {
        if let Some(PauseEnd::Countdown { ends_at }) = self.pause_end() { Some(ends_at) } else { None }
    }

    /// When the match next has work. A running match has work once it has run for `next_work`. Any other either
    /// ends its countdown, or is abandoned when nobody has connected for `abandon_after`.
    pub(super) fn deadline(
        &self,
        next_work: impl FnOnce() -> Option<Millis>,
        abandon_after: Millis,
    ) -> Option<Millis> {
        Some(match self {
            Self::Running { elapsed, since } => (since + next_work()?).saturating_sub(*elapsed),
            Self::Stopped { since, .. } => since + abandon_after,
            Self::Paused { pause, .. } => match pause.until {
                PauseEnd::Countdown { ends_at } => ends_at,
                PauseEnd::Resume => pause.since + LONGEST_PAUSE,
                // The second limit stops a player from holding the room for ever by coming and going.
                PauseEnd::Reconnection { since } => (since + abandon_after).min(pause.since + LONGEST_PAUSE),
            },
        })
    }

    /// Leaves some time out of a running match, as if the clock had stood still for that long.
    pub(super) fn skip(&mut self, millis: Millis) {
        if let Self::Running { since, .. } = self {
            *since += millis;
        }
    }

    /// Stops the clock, or the countdown, because there is nobody to play for.
    pub(super) fn stop(&mut self, now: Millis) {
        match self {
            Self::Running { .. } => *self = Self::Stopped { elapsed: self.elapsed(now), since: now },
            Self::Paused { pause: Pause { until: until @ PauseEnd::Countdown { .. }, .. }, .. } => {
                *until = PauseEnd::Reconnection { since: now };
            }
            Self::Stopped { .. } | Self::Paused { .. } => {}
        }
    }

    /// Pauses until a player connects. The countdown is then longer while any of `awaited` is still missing.
    pub(super) fn pause_until_reconnection(&mut self, awaited: Vec<Seat>, now: Millis) {
        self.stop(now);
        if let Self::Stopped { elapsed, since } = *self {
            let pause = Pause { since: now, until: PauseEnd::Reconnection { since }, awaited };
            *self = Self::Paused { elapsed, pause };
        }
    }

    /// Pauses until [`Clock::resume`].
    pub(super) fn pause_until_resumed(&mut self, now: Millis) {
        self.pause_until_reconnection(Vec::new(), now);
        if let Self::Paused { pause, .. } = self {
            pause.until = PauseEnd::Resume;
        }
    }

    /// Starts the countdown if a player had paused the match, or else does what a new connection would.
    pub(super) fn resume(&mut self, now: Millis) {
        match self {
            Self::Paused { pause, .. } => pause.count_down(now),
            Self::Running { .. } | Self::Stopped { .. } => self.connected(now),
        }
    }

    /// Someone has connected, so the match goes on or counts down, unless a player has paused it.
    pub(super) fn connected(&mut self, now: Millis) {
        match self {
            Self::Stopped { elapsed, .. } => *self = Self::Running { elapsed: *elapsed, since: now },
            Self::Paused { pause, .. } if pause.until != PauseEnd::Resume => pause.count_down(now),
            Self::Running { .. } | Self::Paused { .. } => {}
        }
    }

    pub(super) fn stop_awaiting(&mut self, seat: Seat) {
        if let Self::Paused { pause, .. } = self {
            pause.awaited.retain(|&awaited| awaited != seat);
        }
    }

    /// Starts the clock if its countdown has ended, and returns the awaited seats whose players never came.
    pub(super) fn end_countdown(&mut self, now: Millis) -> Option<Vec<Seat>> {
        self.countdown_ends_at().filter(|&end| now >= end)?;
        let running = Self::Running { elapsed: self.elapsed(now), since: now };
        let Self::Paused { pause, .. } = std::mem::replace(self, running) else { return None };
        Some(pause.awaited)
    }

    fn pause_end(&self) -> Option<PauseEnd> {
        if let Self::Paused { pause, .. } = self { Some(pause.until) } else { None }
    }
}

impl Pause {
    /// Starts the countdown. One that has already started can only get shorter.
    fn count_down(&mut self, now: Millis) {
        let mut ends_at = now + if self.awaited.is_empty() { COUNTDOWN } else { WAIT_FOR_THE_REST };
        if let PauseEnd::Countdown { ends_at: planned } = self.until {
            ends_at = ends_at.min(planned);
        }
        self.until = PauseEnd::Countdown { ends_at };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const ABANDON_AFTER: Millis = 120_000;

    fn running() -> Clock {
        Clock::Running { elapsed: 0, since: 0 }
    }

    fn deadline(clock: &Clock) -> Option<Millis> {
        clock.deadline(|| None, ABANDON_AFTER)
    }

    #[test]
    fn a_stopped_clock_goes_on_at_once_and_a_paused_one_counts_down() {
        let (mut stopped, mut paused) = (running(), running());
        stopped.stop(100);
        paused.pause_until_reconnection(Vec::new(), 100);
        stopped.connected(500);
        paused.connected(500);
        assert_eq!((stopped.elapsed(600), paused.elapsed(600)), (200, 100));
        assert_eq!(paused.end_countdown(500 + COUNTDOWN - 1), None);
        assert_eq!(paused.end_countdown(500 + COUNTDOWN), Some(Vec::new()));
        assert_eq!(paused.elapsed(600 + COUNTDOWN), 200);
    }

    #[test]
    fn only_the_player_ends_a_pause_that_they_asked_for() {
        let mut clock = running();
        clock.pause_until_resumed(100);
        clock.stop(200);
        clock.connected(300);
        assert_eq!((clock.is_paused_by_player(), deadline(&clock)), (true, Some(100 + LONGEST_PAUSE)));
        clock.resume(400);
        assert_eq!(deadline(&clock), Some(400 + COUNTDOWN));
    }

    #[test]
    fn coming_and_going_does_not_stretch_a_pause_for_ever() {
        let mut clock = running();
        clock.pause_until_reconnection(Vec::new(), 0);
        for minute in 1..10 {
            clock.connected(minute * 60_000);
            clock.stop(minute * 60_000);
        }
        assert_eq!(deadline(&clock), Some(LONGEST_PAUSE));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn match_time_passes_exactly_while_the_clock_runs(steps in prop::collection::vec((0..6_u8, 0..4000_u64), 0..40)) {
            let (mut clock, mut now, mut played) = (running(), 0, 0);
            for (change, wait) in steps {
                played += if clock.is_running() { wait } else { 0 };
                now += wait;
                match change {
                    0 => clock.stop(now),
                    1 => clock.connected(now),
                    2 => clock.pause_until_reconnection(vec![Seat(0)], now),
                    3 => clock.pause_until_resumed(now),
                    4 => clock.resume(now),
                    _ => _ = clock.end_countdown(now),
                }
                prop_assert_eq!(clock.elapsed(now), played);
            }
        }
    }
}
