//! The large enemies, and the parts that stations and motherships carry.

use std::f32::consts::{PI, TAU};

use macroquad::prelude::Color;

use super::pen::{BRIGHT, DARK, MID, Pen};
use crate::gfx::{Paint, Tint, palette};

const MOTHERSHIP_HULL: Color = Color::from_hex(0x9a5ce0);

/// Two hulls, with a lit runway between them.
pub(super) fn carrier(pen: &mut Pen) {
    for y in [-54, -18, 18, 54] {
        pen.engine((-90, y), 8.0);
    }
    pen.pair(&[(10, 66), (-30, 96), (-66, 96), (-62, 62)], DARK);
    pen.body(&[(72, 34), (-90, 34)], DARK * 0.6);
    pen.pair(&[(108, 32), (86, 60), (10, 74), (-74, 70), (-94, 38), (-20, 28)], MID);
    for x in [-56, -28, 0, 28, 56] {
        pen.seams((x, 44), (x - 5, 58));
    }
    for step in 0..4 {
        let along = (pen.mood.time * 0.7 + f32::from(step as u8) / 4.0).fract();
        let (x, color) = (-10 + (along * 80.0) as i16, pen.color.mixed(palette::WHITE, 0.4));
        let paint = Paint::additive(color.faded((along * PI).sin()), pen.length(8.0));
        for side in [1, -1] {
            pen.canvas.line(pen.at((x, 0)), pen.at((x - 10, 15 * side)), pen.line_width(), paint);
        }
    }
    pen.body(&[(-10, 0), (-28, 27), (-72, 27), (-90, 0)], BRIGHT);
    pen.core((-50, 0), 13.0);
    for side in [1, -1] {
        pen.lamp((98, 37 * side), 3.0);
        pen.lamp((-48, 88 * side), 2.5 + pen.wave(6.0));
    }
    pen.flare(pen.at((72, 0)), pen.length(16.0));
}

/// A wheel, whose hub is open so that its node shows.
pub(super) fn station(pen: &mut Pen) {
    pen.canvas.disc(pen.centre, pen.length(88.0), Paint::neon(palette::NIGHT.mixed(pen.color, 0.1), 0.0));
    pen.around(4, PI / 4.0, |pen| {
        pen.body(&[(118, 13), (84, 17)], DARK);
        pen.seams((92, 6), (112, 5));
        pen.lamp((120, 0), 2.0 + pen.wave(4.0));
    });
    pen.around(4, 0.0, |pen| pen.body(&[(70, 7), (40, 10)], DARK));
    pen.around(8, 0.0, |pen| {
        pen.body(&[(92, 34), (64, 23)], MID);
        for y in [-14, 0, 14] {
            let window = Paint::additive(palette::CREAM.faded(0.8), pen.length(5.0));
            pen.canvas.line(pen.at((75, y)), pen.at((81, y)), pen.length(3.5), window);
        }
    });
    pen.arc(43.0, PI, 3.0);
    pen.around(3, pen.mood.time * -0.9, |pen| pen.arc(53.0, 0.5, 2.0));
}

/// A crown of claws round one great eye. Its hull is violet, so that shots and parts show against it.
pub(super) fn mothership(pen: &mut Pen) {
    let (glow, reach) = (pen.color, 3.0 * pen.wave(1.7));
    pen.canvas.disc(pen.centre, 0.0, Paint::additive(glow, pen.length(280.0)));
    pen.around(6, TAU / 12.0, |pen| {
        let mut claw = pen.turned(0.0, reach);
        claw.pair(&[(142, 7), (104, 24), (66, 20), (80, 5)], MID);
        claw.lamp((112, 0), 2.5);
    });
    pen.color = MOTHERSHIP_HULL;
    pen.polygon(12, 90.0, DARK * 0.6);
    pen.around(6, 0.0, |pen| {
        pen.body(&[(100, 18), (82, 38), (52, 24), (46, 0)], MID * 0.85);
        let vent = Paint::additive(glow.faded(0.75 + 0.25 * pen.wave(3.0)), pen.length(7.0));
        for (x, y) in [(58, 12), (66, 17), (74, 22)] {
            pen.canvas.line(pen.at((x, y)), pen.at((x, -y)), pen.length(2.2), vent);
        }
    });
    pen.color = glow;
    pen.turned(pen.mood.time * -0.5, 0.0).polygon(6, 48.0, BRIGHT);
    pen.canvas.disc(pen.centre, pen.length(35.0), palette::NIGHT);
    pen.around(3, pen.mood.time * 1.6, |pen| pen.arc(31.0, 0.7, 2.5));
    pen.canvas.disc(pen.centre, pen.length(23.0), Paint::neon(glow, pen.length(50.0)));
    pen.canvas.disc(pen.centre, pen.length(15.0), Paint::additive(palette::GOLD, pen.length(26.0)));
    pen.canvas.line(pen.at((-14, 0)), pen.at((14, 0)), pen.length(8.0), palette::NIGHT);
    pen.flare(pen.centre, pen.length(24.0));
}

/// A dome with two barrels.
pub(super) fn turret(pen: &mut Pen) {
    pen.polygon(8, 78.0, DARK);
    for side in [1, -1] {
        pen.barrel((10, 21 * side), (112, 21 * side), 18.0);
    }
    pen.body(&[(46, 32), (8, 50), (-36, 40), (-52, 0)], BRIGHT);
    pen.core((-2, 0), 19.0);
}

/// A box of missiles.
pub(super) fn launcher(pen: &mut Pen) {
    pen.body(&[(104, 0), (80, 15), (40, 15)], BRIGHT);
    pen.pair(&[(94, 44), (72, 58), (40, 58), (40, 30), (72, 30)], BRIGHT);
    pen.body(&[(48, 70), (-48, 70), (-70, 44)], MID);
    pen.seams((36, 42), (-40, 42));
    pen.core((-8, 0), 19.0);
    pen.flare(pen.at((96, 0)), pen.length(24.0));
}

/// A crystal between two prongs.
pub(super) fn emitter(pen: &mut Pen) {
    pen.pair(&[(112, 26), (40, 74), (-40, 66), (-10, 30)], MID);
    pen.body(&[(74, 0), (0, 42), (-78, 0)], BRIGHT);
    pen.core((0, 0), 21.0);
    pen.flare(pen.at((84, 0)), pen.length(26.0));
}
