//! Everything that one frame is drawn from.

use macroquad::prelude::Rect;
use seedcade_shared::games::five_point_five::{Ship, View};

use super::motion::Motion;
use crate::{fx::EffectQuality, gfx::Viewport, roster::Roster};

/// What the drawing and the sounds need to know in this frame.
pub(super) struct ArenaScene<'a> {
    /// The predicted state, which is used for everything that moves.
    pub(super) view: &'a View,
    /// The state that the server has confirmed, which is used for whatever cannot be taken back, such as a
    /// death.
    pub(super) confirmed: &'a View,
    pub(super) motion: &'a Motion,
    pub(super) roster: &'a Roster,
    pub(super) viewport: Viewport,
    /// The rectangle in which the arena shows. A highlight zooms in, and then only a part of the arena fits
    /// in it.
    pub(super) window: Rect,
    pub(super) quality: EffectQuality,
    pub(super) time: f32,
}

impl ArenaScene<'_> {
    /// The ships to draw. A ship that is only predicted to be lost stays until the server confirms that.
    pub(super) fn visible_ships(&self) -> impl Iterator<Item = &Ship> {
        let ships = self.view.ships.iter().zip(&self.confirmed.ships);
        ships
            .filter(|(ship, sure)| ship.status.is_in_play() || sure.status.is_in_play())
            .map(|(ship, _)| ship)
    }
}
