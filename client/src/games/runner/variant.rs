//! The two games that share this folder.

use macroquad::prelude::{Vec2, vec2};

use crate::art::{Figure, duck, squid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RunnerVariant {
    Squid,
    Duck,
}

impl RunnerVariant {
    pub(super) fn pick<T>(self, squid: T, duck: T) -> T {
        if self == Self::Squid { squid } else { duck }
    }

    pub(super) fn figure(self) -> &'static Figure {
        self.pick(&squid::SQUID, &duck::DUCK)
    }

    /// The offset from the figure's origin to its middle.
    pub(super) fn centre_offset(self) -> Vec2 {
        vec2(0.0, self.pick(-42.0, 0.0))
    }
}
