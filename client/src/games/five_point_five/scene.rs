//! Everything that one frame is drawn from.

use macroquad::prelude::Rect;
use seedcade_shared::games::five_point_five::{Ship, View};

use super::motion::Motion;
use crate::{fx::EffectQuality, gfx::Viewport, roster::Roster};

/// All that one frame is drawn from.
pub(super) struct ArenaScene<'a> {
    /// The best guess at the present, for all that moves.
    pub(super) view: &'a View,
    /// What the server has vouched for, for all that cannot be taken back.
    pub(super) confirmed: &'a View,
    pub(super) motion: &'a Motion,
    pub(super) roster: &'a Roster,
    pub(super) viewport: Viewport,
    /// The part of the screen that shows the arena, or a part of it.
    pub(super) window: Rect,
    pub(super) quality: EffectQuality,
    pub(super) time: f32,
}

impl ArenaScene<'_> {
    /// A ship whose loss is only a guess so far is still shown.
    pub(super) fn visible_ships(&self) -> impl Iterator<Item = &Ship> {
        let ships = self.view.ships.iter().zip(&self.confirmed.ships);
        ships
            .filter(|(ship, sure)| ship.status.is_in_play() || sure.status.is_in_play())
            .map(|(ship, _)| ship)
    }
}
