//! Everything that one frame is drawn from.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    games::flight::{Ship, View},
    math,
};

use super::variant::FlightVariant;
use crate::{
    gfx::Viewport,
    roster::Roster,
    stage::{Corrections, px},
    ui::Layout,
};

/// What the drawing and the sounds need to know in this frame.
pub(super) struct FlightScene<'a> {
    pub(super) variant: FlightVariant,
    pub(super) view: &'a View,
    pub(super) roster: &'a Roster,
    pub(super) corrections: &'a Corrections,
    /// How far the picture is behind the view, in ticks.
    pub(super) lag: f32,
    pub(super) time: f32,
}

/// One player's part of the screen.
pub(super) struct Pane<'a> {
    /// The ship of the player whose pane this is.
    pub(super) owner: &'a Ship,
    /// The ship that the camera follows. It is a team-mate's while the owner's is destroyed.
    pub(super) followed: &'a Ship,
    pub(super) viewport: Viewport,
}

impl<'a> FlightScene<'a> {
    pub(super) fn place(&self, pos: math::Vec2, vel: math::Vec2) -> Vec2 {
        px(pos) - px(vel) * self.lag
    }

    /// A ship's place and the direction of its nose.
    pub(super) fn pose(&self, ship: &Ship) -> (Vec2, Vec2) {
        let ((offset, turn), vel) =
            (self.corrections.of(ship.seat), px(ship.vel) * f32::from(ship.is_flying));
        let heading = ship.heading.to_radians() - ship.turn().to_radians() * self.lag;
        (px(ship.pos) - vel * self.lag + offset, Vec2::from_angle(heading + turn))
    }

    /// Splits the screen into one pane for each of this device's players. A spectator gets one pane.
    pub(super) fn panes(&self, area: Rect) -> Vec<Pane<'a>> {
        let own = self.view.ships.iter().filter(|ship| self.roster.is_own(ship.seat));
        let watched = self.view.flying().chain(&self.view.ships).take(self.roster.own.is_empty().into());
        let owners: Vec<_> = own.chain(watched).collect();
        let (long, short) = (owners.len().min(2), owners.len().div_ceil(2));
        let (columns, rows) = if area.w > area.h { (long, short) } else { (short, long) };
        let pane = |(index, owner): (usize, &'a Ship)| {
            let followed = self.view.flying().next().filter(|_| !owner.is_flying).unwrap_or(owner);
            let (pos, nose) = self.pose(followed);
            Pane {
                owner,
                followed,
                viewport: self.variant.viewport(self.view, area.cell(columns, rows, index), pos, nose),
            }
        };
        owners.into_iter().enumerate().map(pane).collect()
    }
}
