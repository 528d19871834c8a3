//! The name under which this program's arcade appears.

use seedcade_shared::games;

/// The name in Seedcade's own logo, pictures and pages.
pub(crate) const SEEDCADE: &str = "Seedcade";

pub(crate) fn name() -> &'static str {
    games::installed().name()
}

/// Whether the logo and the pictures fit this arcade.
pub(crate) fn is_seedcade() -> bool {
    name() == SEEDCADE
}
