//! Everything that one frame is drawn from.

use macroquad::prelude::Vec2;
use seedcade_shared::{
    Seat,
    games::whirligig::{Aim, View},
};

use crate::{gfx::Viewport, roster::Roster};

/// What the drawing and the sounds need to know in this frame.
pub(super) struct WhirligigScene<'a> {
    pub(super) view: &'a View,
    pub(super) roster: &'a Roster,
    pub(super) viewport: Viewport,
    /// How far the picture has come from the previous tick to the predicted one, from 0 to 1.
    pub(super) blend: f32,
    /// This device's seat that is to move, and its aim on this device, which the server may not know yet.
    pub(super) own: Option<(Seat, Aim)>,
    pub(super) time: f32,
}

/// An aim's angle in degrees, clockwise from pointing right on the screen, however the picture is turned.
pub(super) fn shown_angle(aim: Aim, viewport: Viewport) -> f32 {
    let turn = (viewport.direction_to_screen(Vec2::X).to_angle().to_degrees() * 10.0).round();
    (f32::from(aim.angle) + turn).rem_euclid(Aim::FULL_TURN.into()) / 10.0
}
