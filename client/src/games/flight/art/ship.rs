//! A player's ship, and what it carries.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::{
    Seat,
    games::flight::{Power, Upgrade, Upgrades},
};

use super::{
    mood::Mood,
    pen::{BRIGHT, DARK, Pen},
    signals::bubble,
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
            ships::flame(canvas, centre + nose * 0.1, nose * 1.05, color, time);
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
        ships::ship(pen.canvas, seat, centre, nose, palette::NIGHT.mixed(color, 0.85));
        pen.pair(&[(-18, 44), (-42, 66), (-88, 64), (-84, 44)], DARK);
        // No enemy has a white hull.
        pen.color = color.mixed(palette::WHITE, 0.8);
        pen.body(&[(104, 0), (10, 23), (-42, 17), (-58, 0)], BRIGHT * 1.25);
        pen.canvas.line(pen.at((-2, 0)), pen.at((30, 0)), radius * 0.19, palette::NIGHT.mixed(color, 0.25));
        if power == Some(Power::Shields) {
            bubble(canvas, centre, radius * 1.6, color, time);
        }
    }
}

/// Draws one of the blades that circle a ship.
pub(crate) fn blade(canvas: &mut Canvas, centre: Vec2, radius: f32, color: Color, time: f32) {
    let edge = Paint::neon(color.mixed(palette::WHITE, 0.6), radius * 0.5);
    canvas.disc(centre, radius * 0.55, Paint::neon(palette::NIGHT.mixed(color, 0.4), 0.0));
    for tooth in 0..6 {
        let way = Vec2::from_angle(time * 12.0 + tooth as f32 * TAU / 6.0) * radius;
        let [root, tip, heel] = [way * 0.5, way * 0.75 + way.perp() * 0.75, way.perp() * 0.5];
        canvas.gradient([root, tip, heel, heel].map(|corner| (centre + corner, color)));
        canvas.line(centre + root, centre + tip, 1.0, edge);
    }
    canvas.ring(centre, radius * 0.45, 1.2, edge);
}

/// The colour grows hotter as a multiplier goes from 1 to 8.
pub(crate) fn multiplier_color(times: u8) -> Color {
    let heat = f32::from(times.saturating_sub(1)) / 7.0;
    palette::CYAN.mixed(palette::CREAM, heat * 2.5).mixed(palette::GOLD, heat * 2.0 - 0.8)
}
