//! A checked replay with a playhead: pause, speed and seeking.

use seedcade_shared::{TICKS_PER_SECOND, Tick, replay::Playback};

use crate::games::Frame;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
const LONGEST_THOUGHT_TICKS: f64 = 30.0;

pub(crate) struct Reel {
    playback: Playback,
    length: Tick,
    /// In ticks, and between them.
    playhead: f64,
    /// Where the playhead was in the last frame.
    shown: f64,
    /// An index into `SPEEDS`.
    gear: usize,
    is_paused: bool,
    has_jumped: bool,
}

impl Reel {
    /// `playback` must have reached the end without an error, so that it cannot meet one again.
    pub(crate) fn new(playback: Playback) -> Self {
        let length = playback.tick();
        let end = length.0.into();
        let mut reel = Self {
            playback,
            length,
            playhead: end,
            shown: end,
            gear: NORMAL_SPEED,
            is_paused: false,
            has_jumped: false,
        };
        reel.seek(Tick(0));
        reel
    }

    pub(crate) fn tick(&self) -> Tick {
        Tick(self.playhead.ceil() as u32)
    }

    pub(crate) fn length(&self) -> Tick {
        self.length
    }

    pub(crate) fn speed(&self) -> f32 {
        SPEEDS[self.gear]
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.playhead >= self.length.0.into()
    }

    /// Lets `seconds` of real time pass.
    pub(crate) fn run(&mut self, seconds: f32) {
        if !self.is_paused {
            self.wind_on(f64::from(seconds * self.speed()) * f64::from(TICKS_PER_SECOND));
        }
    }

    /// As `run`, but in a game of turns: long thought is cut short.
    pub(crate) fn run_turns(&mut self, seconds: f32) {
        let next = f64::from(self.playback.next_action().0);
        if !self.is_paused {
            self.playhead = self.playhead.max(next - LONGEST_THOUGHT_TICKS);
        }
        self.run(seconds);
    }

    /// How many times as fast as the clock it is going.
    pub(crate) fn pace(&self) -> f32 {
        if self.is_paused { 0.0 } else { self.speed() }
    }

    /// Pauses or plays. At the end, it plays from the start.
    pub(crate) fn toggle(&mut self) {
        self.is_paused = !self.is_paused && !self.has_ended();
        if self.has_ended() {
            self.seek(Tick(0));
        }
    }

    /// Whether there is a speed that many steps up, or down if negative.
    pub(crate) fn can_shift(&self, steps: isize) -> bool {
        self.gear.checked_add_signed(steps).is_some_and(|gear| gear < SPEEDS.len())
    }

    pub(crate) fn shift(&mut self, steps: isize) {
        self.gear = self.gear.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub(crate) fn seek(&mut self, tick: Tick) {
        let tick = tick.min(self.length);
        if self.playhead != f64::from(tick.0) && self.playback.run_to(tick).is_ok() {
            (self.playhead, self.shown, self.has_jumped) = (tick.0.into(), tick.0.into(), true);
        }
    }

    /// Seeks on by some ticks, or back if negative.
    pub(crate) fn jump(&mut self, ticks: i32) {
        self.seek(Tick(self.tick().0.saturating_add_signed(ticks)));
    }

    /// Pauses some ticks on, or back if negative. Going on is no jump, so sparks fly on too.
    pub(crate) fn nudge(&mut self, ticks: i32) {
        self.is_paused = true;
        if ticks < 0 {
            self.jump(ticks);
        } else {
            self.playhead = self.playhead.ceil();
            self.wind_on(ticks.into());
        }
    }

    /// Whether there has been a seek since the last call, after which trails and sparks are wrong.
    pub(crate) fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.has_jumped)
    }

    /// Plays up to the playhead.
    pub(crate) fn frame<V: 'static, E: 'static>(&mut self) -> Option<Frame<V, E>> {
        let mut events = Vec::new();
        while self.playback.tick() < self.tick() {
            events.extend(self.playback.step().ok()?);
        }
        let ticks_passed = self.playhead - std::mem::replace(&mut self.shown, self.playhead);
        Some(Frame {
            predicted: self.playback.view()?,
            confirmed: self.playback.view()?,
            mispredicted: None,
            blend: 1.0 - (self.playhead.ceil() - self.playhead) as f32,
            events,
            dt: ticks_passed as f32 / TICKS_PER_SECOND as f32,
        })
    }

    fn wind_on(&mut self, ticks: f64) {
        self.playhead = (self.playhead + ticks).min(self.length.0.into());
    }
}

#[cfg(test)]
mod tests {
    use seedcade_shared::games::five_point_five::{Event, View};

    use super::*;
    use crate::replay::{Check, GOLDEN};

    fn reel() -> Reel {
        let mut check = Check::begin(GOLDEN).unwrap();
        assert!(check.resume(|| 0).unwrap());
        Reel::new(check.playback)
    }

    fn frame(reel: &mut Reel) -> Frame<View, Event> {
        reel.frame().unwrap()
    }

    #[test]
    fn every_speed_shows_the_same_events() {
        let events_at = |steps| {
            let (mut reel, mut events) = (reel(), Vec::new());
            reel.shift(steps);
            while !reel.has_ended() {
                reel.run(0.03);
                events.extend(frame(&mut reel).events);
            }
            events
        };
        assert!(!events_at(0).is_empty());
        assert_eq!(events_at(-9), events_at(9));
    }

    #[test]
    fn a_pause_stops_time_and_a_seek_shows_nothing_of_what_it_skips() {
        let mut reel = reel();
        reel.toggle();
        reel.seek(Tick(900));
        reel.run(1.0);
        let Frame { events, dt, .. } = frame(&mut reel);
        assert_eq!((reel.tick(), events, dt), (Tick(900), vec![], 0.0));
        assert!(reel.take_jump() && !reel.take_jump());
    }

    #[test]
    fn the_playhead_stops_at_both_ends_and_plays_again_from_the_start() {
        let mut reel = reel();
        reel.nudge(-1);
        assert_eq!(reel.tick(), Tick(0));
        reel.jump(i32::MAX);
        reel.nudge(1);
        assert_eq!(reel.tick(), reel.length());
        reel.toggle();
        reel.run(0.5);
        assert_eq!(reel.tick(), Tick(30));
    }
}
