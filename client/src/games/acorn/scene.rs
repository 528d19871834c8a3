//! Everything that one frame is drawn from.

use seedcade_shared::{Seat, games::acorn::Event};

use super::{layout::AcornLayout, state::ShownMatch};

/// All that one frame is drawn from.
pub(super) struct AcornScene<'a> {
    pub(super) layout: AcornLayout,
    pub(super) state: &'a ShownMatch,
    /// What is being acted out, and how far that has come.
    pub(super) current: Option<(Event, f32)>,
    /// The device's own seat, if it is that one's move now.
    pub(super) chooser: Option<Seat>,
}
