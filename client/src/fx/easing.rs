//! Curves for animation.

/// Maps `progress` from 0 to 1 onto a curve that starts quickly and ends slowly.
pub(crate) fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// How far `progress` has come through the stretch from `start` to `end`, from 0 to 1.
#[inline(always)]
pub(crate) fn span(progress: f32, start: f32, end: f32) -> f32 {
    ((progress - start) / (end - start)).clamp(0.0, 1.0)
}

/// Returns the share of the distance to its goal that a value covers in `dt` seconds, if it approaches at
/// `rate`.
pub(crate) fn easing(rate: f32, dt: f32) -> f32 {
    1.0 - (-rate * dt).exp()
}
