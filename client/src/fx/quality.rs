//! How many effects to draw, given what the player wants and what the device can afford.

use crate::settings::UserSettings;

const LEAST_SHARE: f32 = 0.25;
/// A frame time and a duration, in seconds. When frames stay slower than that for that long, effects are
/// halved.
const SLOW: (f32, f32) = (1.0 / 42.0, 1.5);
/// When frames stay faster than this for this long, effects are doubled.
const FAST: (f32, f32) = (1.0 / 55.0, 10.0);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct EffectQuality {
    /// The share of sparks that are made.
    pub(crate) share: f32,
    pub(crate) shakes: bool,
    pub(crate) flashes: bool,
}

impl EffectQuality {
    pub(crate) const FULL: Self = Self { share: 1.0, shakes: true, flashes: true };

    /// Whether the device has time for effects that only add polish.
    pub(crate) fn is_full(self) -> bool {
        self.share >= 1.0
    }
}

/// Lowers the quality of effects while the frame rate is low, and raises it again afterwards.
pub(crate) struct FrameRateMonitor {
    share: f32,
    frame_seconds: f32,
    slow_for: f32,
    fast_for: f32,
}

impl Default for FrameRateMonitor {
    fn default() -> Self {
        Self { share: 1.0, frame_seconds: FAST.0, slow_for: 0.0, fast_for: 0.0 }
    }
}

impl FrameRateMonitor {
    pub(crate) fn update(&mut self, dt: f32, settings: &UserSettings) -> EffectQuality {
        self.frame_seconds += (dt - self.frame_seconds) * 0.1;
        self.slow_for = if self.frame_seconds > SLOW.0 { self.slow_for + dt } else { 0.0 };
        self.fast_for = if self.frame_seconds < FAST.0 { self.fast_for + dt } else { 0.0 };
        if self.slow_for > SLOW.1 {
            (self.share, self.slow_for) = ((self.share / 2.0).max(LEAST_SHARE), 0.0);
        } else if self.fast_for > FAST.1 {
            (self.share, self.fast_for) = ((self.share * 2.0).min(1.0), 0.0);
        }
        let share = if settings.has_few_effects { LEAST_SHARE } else { self.share };
        EffectQuality { share, shakes: settings.shakes, flashes: settings.flashes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::MotionPreference;

    #[test]
    fn effects_thin_out_on_a_slow_device_or_by_choice_but_not_for_one_hiccup() {
        let (mut pace, mut settings) =
            (FrameRateMonitor::default(), UserSettings::defaults(MotionPreference::Full));
        let mut run = |rate: u32, frames: u32, settings: &UserSettings| {
            (0..frames).map(|_| pace.update(1.0 / rate as f32, settings).share).last().unwrap()
        };
        assert_eq!([run(10, 3, &settings), run(60, 120, &settings)], [1.0, 1.0]);
        assert_eq!([run(30, 60, &settings), run(30, 600, &settings)], [0.5, LEAST_SHARE]);
        assert_eq!([run(60, 700, &settings), run(144, 3000, &settings)], [0.5, 1.0]);
        settings.has_few_effects = true;
        assert_eq!(run(144, 1, &settings), LEAST_SHARE);
    }
}
