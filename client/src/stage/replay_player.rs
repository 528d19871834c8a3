//! Plays a verified replay, with a pause, a choice of speeds and seeking.

use seedcade_shared::{TICKS_PER_SECOND, Tick, replay::Playback};

use super::frame::MirroredFrame;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
const LONGEST_THOUGHT_TICKS: f64 = 30.0;

pub(crate) struct ReplayPlayer {
    playback: Playback,
    length: Tick,
    /// The position in ticks. It has a fraction, so that motion is smooth between ticks.
    playhead: f64,
    /// Where the playhead was in the last frame.
    shown: f64,
    /// An index into `SPEEDS`.
    speed_index: usize,
    is_paused: bool,
    has_jumped: bool,
}

impl ReplayPlayer {
    /// Starts at the beginning. `playback` must already have reached the end without an error, so that it
    /// cannot meet one later.
    pub(crate) fn new(playback: Playback) -> Self {
        let length = playback.tick();
        let end = length.0.into();
        let mut player = Self {
            playback,
            length,
            playhead: end,
            shown: end,
            speed_index: NORMAL_SPEED,
            is_paused: false,
            has_jumped: false,
        };
        player.seek(Tick(0));
        player
    }

    pub(crate) fn tick(&self) -> Tick {
        Tick(self.playhead.ceil() as u32)
    }

    pub(crate) fn length(&self) -> Tick {
        self.length
    }

    pub(crate) fn speed(&self) -> f32 {
        SPEEDS[self.speed_index]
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
            self.advance(f64::from(seconds * self.speed()) * f64::from(TICKS_PER_SECOND));
        }
    }

    /// Like [`Self::run`], but skips most of a long wait for a move in a game of turns.
    pub(crate) fn run_turns(&mut self, seconds: f32) {
        let next = f64::from(self.playback.next_action().0);
        if !self.is_paused {
            self.playhead = self.playhead.max(next - LONGEST_THOUGHT_TICKS);
        }
        self.run(seconds);
    }

    /// The speed as a multiple of real time, which is 0 during a pause.
    pub(crate) fn current_speed(&self) -> f32 {
        if self.is_paused { 0.0 } else { self.speed() }
    }

    /// Pauses or plays. At the end, it plays from the start.
    pub(crate) fn toggle(&mut self) {
        self.is_paused = !self.is_paused && !self.has_ended();
        if self.has_ended() {
            self.seek(Tick(0));
        }
    }

    /// Whether there is a speed that is `steps` faster, or slower if `steps` is negative.
    pub(crate) fn can_change_speed(&self, steps: isize) -> bool {
        self.speed_index.checked_add_signed(steps).is_some_and(|speed_index| speed_index < SPEEDS.len())
    }

    pub(crate) fn change_speed(&mut self, steps: isize) {
        self.speed_index = self.speed_index.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub(crate) fn seek(&mut self, tick: Tick) {
        let tick = tick.min(self.length);
        if self.playhead != f64::from(tick.0) && self.playback.run_to(tick).is_ok() {
            (self.playhead, self.shown, self.has_jumped) = (tick.0.into(), tick.0.into(), true);
        }
    }

    /// Seeks forwards by `ticks`, or backwards if that is negative.
    pub(crate) fn jump(&mut self, ticks: i32) {
        self.seek(Tick(self.tick().0.saturating_add_signed(ticks)));
    }

    /// Pauses, and moves by `ticks`. Moving forwards does not count as a seek, so sparks and trails are kept.
    pub(crate) fn step_ticks(&mut self, ticks: i32) {
        self.is_paused = true;
        if ticks < 0 {
            self.jump(ticks);
        } else {
            self.playhead = self.playhead.ceil();
            self.advance(ticks.into());
        }
    }

    /// Returns whether there has been a seek since the last call. After one, the stage's trails and sparks
    /// are wrong.
    pub(crate) fn take_jump(&mut self) -> bool {
        std::mem::take(&mut self.has_jumped)
    }

    /// Plays up to the playhead, and returns what to draw.
    pub(crate) fn frame<V: 'static, E: 'static>(&mut self) -> Option<MirroredFrame<V, E>> {
        let mut events = Vec::new();
        while self.playback.tick() < self.tick() {
            events.extend(self.playback.step().ok()?);
        }
        let ticks_passed = self.playhead - std::mem::replace(&mut self.shown, self.playhead);
        Some(MirroredFrame {
            predicted: self.playback.view()?,
            confirmed: self.playback.view()?,
            mispredicted: None,
            blend: 1.0 - (self.playhead.ceil() - self.playhead) as f32,
            events,
            dt: ticks_passed as f32 / TICKS_PER_SECOND as f32,
        })
    }

    fn advance(&mut self, ticks: f64) {
        self.playhead = (self.playhead + ticks).min(self.length.0.into());
    }
}

#[cfg(test)]
mod tests {
    use seedcade_shared::games::five_point_five::{Event, View};

    use super::*;
    use crate::verifier::{GOLDEN, ReplayVerifier};

    fn player() -> ReplayPlayer {
        let mut verifier = ReplayVerifier::begin(GOLDEN).unwrap();
        assert!(verifier.resume(|| 0).unwrap());
        ReplayPlayer::new(verifier.playback)
    }

    fn frame(player: &mut ReplayPlayer) -> MirroredFrame<View, Event> {
        player.frame().unwrap()
    }

    #[test]
    fn every_speed_shows_the_same_events() {
        let events_at = |steps| {
            let (mut player, mut events) = (player(), Vec::new());
            player.change_speed(steps);
            while !player.has_ended() {
                player.run(0.03);
                events.extend(frame(&mut player).events);
            }
            events
        };
        assert!(!events_at(0).is_empty());
        assert_eq!(events_at(-9), events_at(9));
    }

    #[test]
    fn a_pause_stops_time_and_a_seek_shows_nothing_of_what_it_skips() {
        let mut player = player();
        player.toggle();
        player.seek(Tick(900));
        player.run(1.0);
        let MirroredFrame { events, dt, .. } = frame(&mut player);
        assert_eq!((player.tick(), events, dt), (Tick(900), vec![], 0.0));
        assert!(player.take_jump() && !player.take_jump());
    }

    #[test]
    fn the_playhead_stops_at_both_ends_and_plays_again_from_the_start() {
        let mut player = player();
        player.step_ticks(-1);
        assert_eq!(player.tick(), Tick(0));
        player.jump(i32::MAX);
        player.step_ticks(1);
        assert_eq!(player.tick(), player.length());
        player.toggle();
        player.run(0.5);
        assert_eq!(player.tick(), Tick(30));
    }
}
