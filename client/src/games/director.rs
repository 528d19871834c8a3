//! Acts out a game's events one at a time. The server never waits for this.

use std::collections::VecDeque;

/// How many times as fast things go after a tap.
const HURRY: f32 = 6.0;
/// With more cues than this waiting, things go faster by themselves.
const EASY_BACKLOG: usize = 24;
/// With this many, as after a hidden tab, they are not worth watching.
const HOPELESS_BACKLOG: usize = 100;

/// A cue that is being acted out.
struct Beat<C> {
    cue: C,
    age: f32,
    seconds: f32,
}

pub(super) struct Director<C> {
    waiting: VecDeque<C>,
    beat: Option<Beat<C>>,
    is_hurried: bool,
}

impl<C> Default for Director<C> {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), beat: None, is_hurried: false }
    }
}

impl<C: Copy> Director<C> {
    pub(super) fn queue(&mut self, cues: impl IntoIterator<Item = C>, has_skipped: bool) {
        self.waiting.extend(cues);
        if has_skipped || self.waiting.len() > HOPELESS_BACKLOG {
            *self = Self::default();
        }
    }

    /// Lets `dt` seconds pass, and gives how many that is on the stage. `begin` starts a cue and says how long it lasts.
    pub(super) fn run(&mut self, dt: f32, is_tapped: bool, mut begin: impl FnMut(C) -> f32) -> f32 {
        self.is_hurried = self.beat.is_some() && (self.is_hurried || is_tapped);
        let pressure = (self.waiting.len() as f32 / EASY_BACKLOG as f32).max(1.0).powi(2);
        let dt = dt * if self.is_hurried { HURRY.max(pressure) } else { pressure };
        let mut spare = dt;
        loop {
            if let Some(beat) = &mut self.beat {
                beat.age += spare;
                spare = beat.age - beat.seconds;
                if spare < 0.0 {
                    return dt;
                }
            }
            self.beat = self.waiting.pop_front().map(|cue| Beat { cue, age: 0.0, seconds: begin(cue) });
            if self.beat.is_none() {
                return dt;
            }
        }
    }

    /// What is being acted out, and how far that has come, from 0 to 1.
    pub(super) fn beat(&self) -> Option<(C, f32)> {
        self.beat.as_ref().map(|beat| (beat.cue, beat.age / beat.seconds))
    }

    pub(super) fn is_busy(&self) -> bool {
        self.beat.is_some() || !self.waiting.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cues that began, and the seconds that it took. Each cue lasts one.
    fn watch(cues: u32, tap_at: Option<u32>) -> (Vec<u32>, u32) {
        let (mut director, mut begun) = (Director::default(), Vec::new());
        director.queue(0..cues, false);
        let mut run = |frame| {
            director.run(0.125, tap_at == Some(frame), |cue| (begun.push(cue), 1.0).1);
            director.is_busy()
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
        let mut director = Director::default();
        director.queue([1, 2], false);
        director.run(0.1, false, |_| 1.0);
        director.queue([3], true);
        assert!(!director.is_busy());
    }
}
