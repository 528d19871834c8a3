//! How many effects to draw, given what the player wants and what the device can afford.

use crate::settings::UserSettings;

const LEAST_SHARE: f32 = 0.25;
/// Effects are halved when frames take more script than this, which is well before one would be dropped.
const BUSY_SECONDS: f32 = 0.005;
/// They are also halved when frames come this slowly, since a graphics card's work cannot be timed.
const SLOW_SECONDS: f32 = 1.0 / 42.0;
/// Effects are doubled only when frames take little enough script to afford that, and come at least this quickly.
const IDLE_SECONDS: f32 = 0.6 * BUSY_SECONDS;
const FAST_SECONDS: f32 = 1.0 / 55.0;
/// For how many seconds frames must stay busy, slow or easy before that has an effect.
const BUSY_FOR: f32 = 0.25;
const SLOW_FOR: f32 = 1.5;
const EASY_FOR: f32 = 10.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct EffectQuality {
    /// The share of sparks that are made.
    pub(crate) share: f32,
    /// Whether the last frame alone was busy. A blast is over too soon for `share` to follow it.
    pub(crate) is_behind: bool,
    pub(crate) shakes: bool,
    pub(crate) flashes: bool,
}

impl EffectQuality {
    pub(crate) const FULL: Self = Self { share: 1.0, is_behind: false, shakes: true, flashes: true };

    /// Whether the device has time for effects that only add polish.
    pub(crate) fn is_full(self) -> bool {
        self.share >= 1.0
    }
}

/// Lowers the quality of effects while the device is short of time, and raises it again afterwards.
pub(crate) struct FrameRateMonitor {
    share: f32,
    frame_seconds: f32,
    script_seconds: f32,
    is_behind: bool,
    /// How close the frames are to a step down, from 0 to 1.
    strain: f32,
    easy_for: f32,
}

impl Default for FrameRateMonitor {
    fn default() -> Self {
        Self {
            share: 1.0,
            frame_seconds: FAST_SECONDS,
            script_seconds: 0.0,
            is_behind: false,
            strain: 0.0,
            easy_for: 0.0,
        }
    }
}

impl FrameRateMonitor {
    /// Takes the time since the last frame, and how much of that the client's own code took.
    pub(crate) fn update(&mut self, dt: f32, script_seconds: f32) {
        self.is_behind = script_seconds > BUSY_SECONDS;
        self.frame_seconds += (dt - self.frame_seconds) * 0.1;
        // One long frame, such as the one that makes a track of music, says little about the next.
        self.script_seconds += (script_seconds.min(2.0 * BUSY_SECONDS) - self.script_seconds) * 0.1;
        self.strain = match () {
            () if self.script_seconds > BUSY_SECONDS => self.strain + dt / BUSY_FOR,
            () if self.frame_seconds > SLOW_SECONDS => self.strain + dt / SLOW_FOR,
            () => 0.0,
        };
        let is_easy = self.frame_seconds < FAST_SECONDS && self.script_seconds < IDLE_SECONDS;
        self.easy_for = if is_easy { self.easy_for + dt } else { 0.0 };
        if self.strain > 1.0 {
            (self.share, self.strain) = ((self.share / 2.0).max(LEAST_SHARE), 0.0);
        } else if self.easy_for > EASY_FOR {
            (self.share, self.easy_for) = ((self.share * 2.0).min(1.0), 0.0);
        }
    }

    pub(crate) fn quality(&self, settings: &UserSettings) -> EffectQuality {
        let share = if settings.has_few_effects { LEAST_SHARE } else { self.share };
        EffectQuality { share, is_behind: self.is_behind, shakes: settings.shakes, flashes: settings.flashes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::MotionPreference;

    fn settings() -> UserSettings {
        UserSettings::defaults(MotionPreference::Full)
    }

    fn run(monitor: &mut FrameRateMonitor, rate: u32, script_ms: f32, frames: u32) -> f32 {
        (0..frames).for_each(|_| monitor.update(1.0 / rate as f32, script_ms / 1000.0));
        monitor.quality(&settings()).share
    }

    #[test]
    fn effects_thin_out_on_a_slow_device_or_by_choice_but_not_for_one_hiccup() {
        let mut monitor = FrameRateMonitor::default();
        let mut run = |rate, frames| run(&mut monitor, rate, 1.0, frames);
        assert_eq!([run(10, 3), run(60, 120)], [1.0, 1.0]);
        assert_eq!([run(30, 60), run(30, 600)], [0.5, LEAST_SHARE]);
        assert_eq!([run(60, 700), run(144, 3000)], [0.5, 1.0]);
        let settings = UserSettings { has_few_effects: true, ..settings() };
        assert_eq!(monitor.quality(&settings).share, LEAST_SHARE);
    }

    #[test]
    fn one_busy_frame_puts_only_the_next_behind() {
        let mut monitor = FrameRateMonitor::default();
        let behind = [4.0, 8.0, 4.0].map(|script_ms| {
            run(&mut monitor, 60, script_ms, 1);
            monitor.quality(&settings()).is_behind
        });
        assert_eq!(behind, [false, true, false]);
    }

    #[test]
    fn effects_thin_out_before_a_frame_is_dropped_and_come_back_only_with_time_to_spare() {
        let mut monitor = FrameRateMonitor::default();
        let mut run = |script_ms, frames| run(&mut monitor, 60, script_ms, frames);
        assert_eq!([run(200.0, 2), run(4.0, 600)], [1.0, 1.0]);
        assert_eq!([run(8.0, 20), run(4.0, 6000), run(1.0, 700)], [0.5, 0.5, 1.0]);
    }
}
