//! A player's ship, and what it carries.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::{
    Seat,
    games::flight::{Power, Upgrade, Upgrades},
};

use super::{
    Mood, bubble,
    pen::{BRIGHT, MID, Pen},
};
use crate::{
    gfx::{Canvas, Paint, Tint, palette},
    stage::ships,
};

/// How a ship looks in one frame.
#[derive(Clone, Copy)]
pub(crate) struct ShipArt {
    pub(crate) seat: Seat,
    pub(crate) is_thrusting: bool,
    pub(crate) power: Option<Power>,
    pub(crate) upgrades: Upgrades,
    pub(crate) time: f32,
}

impl ShipArt {
    /// The first seat's ship, with nothing added, under thrust.
    pub(crate) fn plain(time: f32) -> Self {
        Self { seat: Seat(0), is_thrusting: true, power: None, upgrades: Upgrades::default(), time }
    }

    /// `nose` points the way that the ship does, and is as long as its radius.
    pub(crate) fn draw(self, canvas: &mut Canvas, centre: Vec2, nose: Vec2) {
        let Self { seat, is_thrusting, power, upgrades, time } = self;
        let (color, radius) = (palette::seat(seat), nose.length());
        canvas.disc(centre, 0.0, Paint::additive(color.faded(0.8), radius * 3.4));
        if power == Some(Power::Engines) {
            let size = if is_thrusting { 0.8 } else { 0.35 };
            for side in [0.56, -0.56] {
                let pod = centre + nose.perp() * side - nose * (0.85 - 0.75 * size);
                ships::flame(canvas, pod, nose * size, color, time + side);
            }
        }
        if is_thrusting {
            ships::flame(canvas, centre + nose * 0.15, nose * 0.9, color, time);
        }
        let mut pen = Pen { canvas, centre, nose, color, mood: Mood::cruising(time) };
        if power == Some(Power::Guns) || upgrades.rank(Upgrade::Spread) > 0 {
            for side in [1, -1] {
                pen.barrel((-40, 52 * side), (66, 52 * side), 11.0);
                pen.lamp((66, 52 * side), 6.0);
            }
        }
        if upgrades.rank(Upgrade::TailGun) > 0 {
            pen.barrel((-30, 0), (-104, 0), 11.0);
        }
        ships::ship(pen.canvas, seat, centre, nose, color);
        pen.pair(&[(-18, 44), (-42, 66), (-88, 64), (-84, 44)], MID);
        pen.body(&[(88, 0), (10, 19), (-42, 15), (-58, 0)], BRIGHT);
        let canopy = Paint::neon(palette::WHITE, radius * 0.4);
        pen.canvas.line(pen.at((4, 0)), pen.at((30, 0)), radius * 0.16, canopy);
        if power == Some(Power::Shields) {
            bubble(canvas, centre, radius * 1.6, color, time);
        }
    }
}

/// Draws one of the blades that circle a ship.
pub(crate) fn blade(canvas: &mut Canvas, centre: Vec2, radius: f32, color: Color, time: f32) {
    canvas.ring(centre, radius, 1.0, Paint::additive(color.faded(0.35), radius * 0.5));
    let nose = Vec2::from_angle(time * 14.0 % TAU) * radius;
    let mut pen = Pen { canvas, centre, nose, color, mood: Mood::default() };
    pen.around(3, 0.0, |pen| pen.body(&[(112, 0), (24, 30), (0, 0)], BRIGHT));
    pen.lamp((0, 0), 18.0);
}

/// The colour grows hotter as a multiplier goes from 1 to 8.
pub(crate) fn multiplier_color(times: u8) -> Color {
    let heat = f32::from(times.saturating_sub(1)) / 7.0;
    palette::CYAN.mixed(palette::CREAM, heat * 2.5).mixed(palette::GOLD, heat * 2.0 - 0.8)
}
