//! Animates a game's events one at a time. The server never waits for the animations.

use std::collections::VecDeque;

/// After a tap, animations play this many times as fast.
const HURRIED_SPEED: f32 = 6.0;
/// With more steps than this waiting, animations speed up by themselves.
const SPEED_UP_BACKLOG: usize = 24;
/// With more steps than this waiting, as after a hidden tab, they are all skipped.
const SKIP_BACKLOG: usize = 100;

/// The step that is being animated.
struct Animation<C> {
    step: C,
    age: f32,
    seconds: f32,
}

pub(crate) struct AnimationQueue<C> {
    waiting: VecDeque<C>,
    current: Option<Animation<C>>,
    is_hurried: bool,
}

impl<C> Default for AnimationQueue<C> {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), current: None, is_hurried: false }
    }
}

impl<C: Copy> AnimationQueue<C> {
    pub(crate) fn queue(&mut self, steps: impl IntoIterator<Item = C>) {
        self.waiting.extend(steps);
        if self.waiting.len() > SKIP_BACKLOG {
            self.clear();
        }
    }

    /// Drops what is playing and what is waiting, so that the stage can jump to the present.
    pub(crate) fn clear(&mut self) {
        *self = Self::default();
    }

    /// Lets `dt` seconds of real time pass, and returns how many seconds of animation that is. `begin` starts
    /// a step, and returns its length in seconds.
    pub(crate) fn run(&mut self, dt: f32, is_tapped: bool, mut begin: impl FnMut(C) -> f32) -> f32 {
        self.is_hurried = self.current.is_some() && (self.is_hurried || is_tapped);
        let catch_up_speed = (self.waiting.len() as f32 / SPEED_UP_BACKLOG as f32).max(1.0).powi(2);
        let dt = dt * if self.is_hurried { HURRIED_SPEED.max(catch_up_speed) } else { catch_up_speed };
        let mut remaining = dt;
        loop {
            if let Some(current) = &mut self.current {
                current.age += remaining;
                remaining = current.age - current.seconds;
                if remaining < 0.0 {
                    return dt;
                }
            }
            self.current =
                self.waiting.pop_front().map(|step| Animation { step, age: 0.0, seconds: begin(step) });
            if self.current.is_none() {
                return dt;
            }
        }
    }

    /// The step that is being animated, and how far it has come, from 0 to 1.
    pub(crate) fn current(&self) -> Option<(C, f32)> {
        self.current.as_ref().map(|current| (current.step, current.age / current.seconds))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.current.is_some() || !self.waiting.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays steps of one second each. Returns the steps that began, and how many seconds they took in all.
    fn watch(steps: u32, tap_at: Option<u32>) -> (Vec<u32>, u32) {
        let (mut animations, mut begun) = (AnimationQueue::default(), Vec::new());
        animations.queue(0..steps);
        let mut run = |frame| {
            animations.run(0.125, tap_at == Some(frame), |step| (begun.push(step), 1.0).1);
            animations.is_busy()
        };
        let frames = (0..).take_while(|&frame| run(frame)).count();
        (begun, (frames as u32).div_ceil(8))
    }

    #[test]
    fn cues_play_in_order_and_a_tap_hurries_them_without_dropping_any() {
        assert_eq!(watch(6, None), (vec![0, 1, 2, 3, 4, 5], 6));
        assert_eq!(watch(6, Some(1)), (vec![0, 1, 2, 3, 4, 5], 1));
    }

    #[test]
    fn a_backlog_plays_faster_and_a_hopeless_one_is_skipped() {
        let (begun, seconds) = watch(100, None);
        assert!(begun.len() == 100 && seconds < 50, "{seconds}");
        assert_eq!(watch(101, None), (vec![], 0));
    }

    #[test]
    fn a_skip_drops_what_was_playing_and_what_was_waiting() {
        let mut animations = AnimationQueue::default();
        animations.queue([1, 2]);
        animations.run(0.1, false, |_| 1.0);
        animations.queue([3]);
        animations.clear();
        assert!(!animations.is_busy());
    }
}
