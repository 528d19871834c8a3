//! Everything that one frame is drawn from.

use seedcade_shared::{Seat, games::acorn::Event};

use super::{layout::AcornLayout, state::ShownMatch};

/// What the drawing and the sounds need to know in this frame.
pub(super) struct AcornScene<'a> {
    pub(super) layout: AcornLayout,
    pub(super) state: &'a ShownMatch,
    /// The event that is being animated, and how far its animation has come, from 0 to 1.
    pub(super) current: Option<(Event, f32)>,
    /// The seat that is to move, if it belongs to this device and nothing is being animated.
    pub(super) chooser: Option<Seat>,
}
