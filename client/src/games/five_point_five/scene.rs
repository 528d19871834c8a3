//! Everything that one frame is drawn from.

use macroquad::prelude::{Color, Rect};
use seedcade_shared::{
    Seat,
    games::five_point_five::{Ship, View},
};

use super::{art, motion::Motion};
use crate::{
    fx::EffectQuality,
    gfx::{Viewport, palette},
    roster::Roster,
};

/// The smallest radius at which a ship is drawn. On a phone, its true size would be too small to show its
/// heading.
pub(super) const SMALLEST_SHIP: f32 = 9.5;
/// Ships are drawn this much larger, because a pointed hull looks smaller than its collision circle.
const SHIP_ENLARGEMENT: f32 = 1.15;

/// How much of the bottom of an upright `window` a player's thumbs cover.
pub(super) fn under_thumbs(window: Rect, roster: &Roster) -> f32 {
    if window.h > window.w && !roster.own.is_empty() { 130.0 } else { 0.0 }
}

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
    /// The rectangle in which the arena shows. When the camera closes in, only a part of the arena fits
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

    pub(super) fn ship(&self, seat: Seat) -> Option<&Ship> {
        self.view.ships.get(seat.index())
    }

    pub(super) fn radius_on_screen(&self, ship: &Ship) -> f32 {
        (ship.radius.to_px() * SHIP_ENLARGEMENT * self.viewport.scale).max(SMALLEST_SHIP)
    }

    pub(super) fn color_of(&self, seat: Seat) -> Color {
        self.ship(seat).map_or(palette::WHITE, art::ship_color)
    }

    /// Whether a hit on this ship may still turn out to be a parry, because a rival's dash is learnt of late.
    pub(super) fn may_yet_parry(&self, seat: Seat) -> bool {
        let is_predicted = self.view.phase_ticks != self.confirmed.phase_ticks;
        let can_dash = self.ship(seat).and_then(|ship| ship.dash).is_some_and(|dash| dash.charge >= 100);
        is_predicted && can_dash && !self.roster.is_own(seat)
    }
}

#[cfg(test)]
mod tests {
    use super::{super::fixtures, *};

    #[test]
    fn only_a_predicted_hit_on_a_rival_whose_dash_is_ready_may_yet_be_a_parry() {
        let confirmed = fixtures::in_play(3);
        let (mut predicted, mut roster) = (confirmed.clone(), Roster::of_demo());
        roster.own = vec![Seat(0)];
        predicted.phase_ticks += 13;
        for (ship, charge) in predicted.ships.iter_mut().zip([100, 100, 40]) {
            ship.dash.as_mut().unwrap().charge = charge;
        }
        let (motion, window) = (&Motion::default(), Rect::new(0.0, 0.0, 160.0, 90.0));
        let (view, roster, viewport, quality) =
            (&predicted, &roster, Viewport::whole(window), EffectQuality::FULL);
        let unsure = |confirmed| {
            let scene = ArenaScene { view, confirmed, motion, roster, viewport, window, quality, time: 0.0 };
            [0, 1, 2].map(|seat| scene.may_yet_parry(Seat(seat)))
        };
        assert_eq!([unsure(&confirmed), unsure(&predicted)], [[false, true, false], [false; 3]]);
    }
}
