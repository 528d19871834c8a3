//! Curves for animation.

/// Goes from 0 to 1, quickly at first.
pub(crate) fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// How far `progress` has come through the stretch from `start` to `end`, from 0 to 1.
pub(crate) fn span(progress: f32, start: f32, end: f32) -> f32 {
    ((progress - start) / (end - start)).clamp(0.0, 1.0)
}

/// The share of the way to its goal that something eased at `rate` covers in `dt` seconds.
pub(crate) fn easing(rate: f32, dt: f32) -> f32 {
    1.0 - (-rate * dt).exp()
}
