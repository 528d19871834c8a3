//! The state that a craft's picture shows.

/// What an enemy's picture shows of its state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mood {
    /// The seconds that drive its moving parts.
    pub(crate) time: f32,
    /// How white it is, from 0 to 1.
    pub(crate) flash: f32,
    /// How brightly its guns glow, from 0 to 1.
    pub(crate) charge: f32,
    /// How long its flames are. They are 1 at cruising speed.
    pub(crate) thrust: f32,
}

impl Mood {
    pub(crate) fn cruising(time: f32) -> Self {
        Self { time, thrust: 1.0, ..Self::default() }
    }
}
