//! What an audio output is asked to play.

use macroquad::prelude::Rect;
use serde::Serialize;

/// The number of samples in a second. All sounds are mono.
pub(crate) const SAMPLE_RATE: u32 = 32_000;

/// How one sound is played.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct Voice {
    pub(crate) gain: f32,
    /// The stereo position, from -1 on the left to 1 on the right.
    pub(crate) pan: f32,
    /// The playback speed, which changes the pitch too.
    pub(crate) speed: f32,
}

impl Voice {
    pub(crate) const PLAIN: Self = Self { gain: 1.0, pan: 0.0, speed: 1.0 };

    /// Pans a sound by its `x` within `picture`. It never pans fully, because that would be tiring in
    /// headphones.
    pub(crate) fn at(x: f32, picture: Rect) -> Self {
        const WIDEST_PAN: f32 = 0.8;
        Self {
            pan: (2.0 * (x - picture.center().x) / picture.w.max(1.0)).clamp(-1.0, 1.0) * WIDEST_PAN,
            ..Self::PLAIN
        }
    }
}

/// A loaded sound that plays in a loop.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub(crate) struct MusicLoop {
    pub(crate) sound: usize,
    pub(crate) gain: f32,
}
