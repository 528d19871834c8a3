//! Everything that one frame is drawn from.

use seedcade_shared::{
    Seat,
    games::whirligig::{Aim, View},
};

use crate::{gfx::Viewport, roster::Roster};

/// All that one frame is drawn from.
pub(super) struct WhirligigScene<'a> {
    pub(super) view: &'a View,
    pub(super) roster: &'a Roster,
    pub(super) viewport: Viewport,
    /// How far the picture has come from the tick before `view`.
    pub(super) blend: f32,
    /// The device's seat that is to move, and its aim as it stands here, ahead of the server.
    pub(super) own: Option<(Seat, Aim)>,
    pub(super) time: f32,
}
