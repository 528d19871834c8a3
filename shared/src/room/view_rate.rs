//! How often programs are sent a view of a real-time match.

use crate::Seat;

/// Who is sent only four views a second, in place of twenty. Encoding views is the dearest thing that a room does,
/// so an owner that is short of time asks for fewer. Turn-based games always send every view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewRate {
    /// Nobody is.
    #[default]
    Full,
    /// Those who have no seat in the match are.
    SlowForSpectators,
    /// Everyone is.
    Slow,
}

impl ViewRate {
    pub(super) fn is_slow_for(self, seat: Option<Seat>) -> bool {
        match self {
            Self::Full => false,
            Self::SlowForSpectators => seat.is_none(),
            Self::Slow => true,
        }
    }
}
