//! The enemies that fly alone. Each has an outline that no other has.

use macroquad::prelude::Vec2;

use super::pen::{BRIGHT, DARK, MID, Pen};
use crate::gfx::{Paint, Tint, palette};

/// An arrowhead.
pub(super) fn dart(pen: &mut Pen) {
    pen.engine((-58, 0), 17.0);
    pen.pair(&[(30, 14), (-92, 72), (-56, 12)], MID);
    pen.body(&[(120, 0), (-15, 30), (-62, 14)], BRIGHT);
    pen.core((2, 0), 14.0);
}

/// A crescent, with a gun at each tip.
pub(super) fn wing(pen: &mut Pen) {
    pen.engine((-56, 0), 14.0);
    pen.pair(&[(8, 16), (26, 60), (88, 90), (8, 102), (-46, 62), (-44, 16)], MID);
    pen.seams((-24, 30), (-12, 64));
    pen.seams((-12, 64), (30, 86));
    pen.body(&[(62, 0), (22, 25), (-42, 22), (-64, 0)], BRIGHT);
    pen.core((6, 0), 13.0);
    for tip in [(84, 90), (84, -90)] {
        pen.lamp(tip, 5.0);
        pen.flare(pen.at(tip), pen.length(16.0));
    }
}

/// A long rail gun with fins.
pub(super) fn lancer(pen: &mut Pen) {
    pen.engine((-80, 0), 12.0);
    pen.pair(&[(-18, 14), (-62, 62), (-98, 62), (-72, 14)], MID);
    pen.pair(&[(138, 8), (20, 22), (-10, 8)], BRIGHT);
    pen.body(&[(28, 0), (-8, 30), (-66, 20), (-86, 0)], BRIGHT);
    pen.core((-24, 0), 14.0);
    pen.lamp((35 + ((pen.mood.time * 1.6).fract() * 90.0) as i16, 0), 5.0);
    pen.flare(pen.at((134, 0)), pen.length(20.0));
}

/// A slab of armour with three guns.
pub(super) fn hulk(pen: &mut Pen) {
    for side in [1, -1] {
        pen.engine((-78, 44 * side), 12.0);
        pen.barrel((40, 34 * side), (94, 42 * side), 11.0);
    }
    pen.barrel((40, 0), (108, 0), 13.0);
    pen.pair(&[(58, 56), (34, 92), (-46, 92), (-84, 56), (-78, 30), (20, 30)], MID);
    for x in [-38, -14, 10] {
        pen.seams((x, 66), (x + 6, 82));
    }
    pen.body(&[(70, 22), (34, 54), (-44, 52), (-76, 20)], DARK);
    pen.polygon(6, 40.0, BRIGHT);
    pen.core((0, 0), 19.0);
}

/// An insect that beats its wings.
pub(super) fn mite(pen: &mut Pen) {
    let beat = (pen.wave(24.0) * 22.0) as i16;
    pen.pair(&[(22, 16), (-12 + beat, 102), (-68 + beat, 66)], MID);
    pen.body(&[(92, 0), (18, 38), (-84, 0)], BRIGHT * 0.85);
    pen.lamp((26, 0), 11.0);
}

/// Three pods that strain apart.
pub(super) fn splitter(pen: &mut Pen) {
    let gap = 9.0 + 5.0 * pen.wave(4.0);
    pen.around(3, pen.mood.time * 1.1, |pen| {
        let mut pod = pen.turned(0.0, gap);
        pod.body(&[(92, 0), (72, 46), (32, 50), (4, 0)], BRIGHT);
        pod.core((52, 0), 13.0);
    });
    pen.lamp((0, 0), 10.0);
}

/// A cross in a ring.
pub(super) fn mender(pen: &mut Pen) {
    pen.around(3, pen.mood.time * 1.8, |pen| {
        pen.arc(90.0, 0.62, 7.0);
        pen.lamp((90, 0), 9.0);
    });
    pen.polygon(10, 66.0, DARK);
    let paint = Paint::neon(palette::WHITE, pen.length(34.0 + 14.0 * pen.wave(4.0)));
    for (from, to) in [((-32, 0), (32, 0)), ((0, -32), (0, 32))] {
        pen.canvas.line(pen.at(from), pen.at(to), pen.length(22.0), paint);
    }
}

/// A wide wing, with mines slung under it.
pub(super) fn bomber(pen: &mut Pen) {
    for side in [1, -1] {
        pen.engine((-46, 44 * side), 10.0);
    }
    pen.pair(&[(52, 12), (-20, 108), (-54, 100), (-42, 12)], MID);
    pen.body(&[(80, 0), (56, 25), (-52, 32), (-82, 14)], BRIGHT);
    pen.seams((56, 0), (40, 16));
    for at in [(-16, 54), (-16, -54), (-32, 84), (-32, -84)] {
        pen.core(at, 9.0);
    }
    pen.core((-40, 0), 14.0);
}

/// A kite behind two heavy jaws, which part as it fires.
pub(super) fn warden(pen: &mut Pen) {
    let gape = (pen.mood.charge * 14.0) as i16;
    pen.engine((-74, 0), 13.0);
    pen.barrel((10, 0), (66, 0), 12.0);
    pen.body(&[(36, 0), (12, 46), (-44, 44), (-84, 0)], MID);
    pen.pair(&[(84, 14 + gape), (66, 60 + gape), (14, 92), (14, 56), (50, 14 + gape)], BRIGHT);
    pen.core((-16, 0), 17.0);
}

/// An eye with feelers.
pub(super) fn scout(pen: &mut Pen) {
    pen.engine((-84, 0), 13.0);
    let twitch = (pen.wave(7.0) * 8.0) as i16;
    pen.seams((20, 30), (82, 74 + twitch));
    for side in [1, -1] {
        pen.lamp((82, (74 + twitch) * side), 8.0);
    }
    pen.body(&[(-20, 34), (-96, 42), (-76, 0)], MID);
    pen.polygon(10, 56.0, BRIGHT);
    pen.core((6, (pen.wave(2.2) * 12.0) as i16), 24.0);
}

/// A hood with scythes and trailing threads.
pub(super) fn phantom(pen: &mut Pen) {
    for thread in [-22, 0, 22] {
        let point = |step: i16| {
            let sway = (pen.mood.time * 7.0 - f32::from(step) * 1.2 + f32::from(thread)).sin();
            pen.at((-28 - step * 24, thread + (sway * 4.0 * f32::from(step)) as i16))
        };
        let points: [Vec2; 5] = std::array::from_fn(|step| point(step as i16));
        for (pair, opacity) in points.windows(2).zip([0.9, 0.7, 0.5, 0.3]) {
            pen.canvas.stroke(
                pair[0],
                pair[1],
                pen.line_width(),
                Paint::additive(pen.color.faded(opacity), 3.0),
            );
        }
    }
    pen.pair(&[(44, 32), (4, 88), (-98, 92), (-24, 62), (-12, 32)], MID);
    pen.body(&[(88, 0), (52, 36), (-8, 44), (-40, 0)], DARK);
    for side in [1, -1] {
        let paint = Paint::neon(palette::RED.mixed(palette::WHITE, 0.3), pen.length(24.0));
        pen.canvas.line(pen.at((42, 11 * side)), pen.at((24, 22 * side)), pen.length(10.0), paint);
    }
    pen.flare(pen.at((88, 0)), pen.length(20.0));
}

/// A spiked ball.
pub(super) fn mine(pen: &mut Pen) {
    pen.around(3, pen.mood.time * 0.5, |pen| {
        let paint = Paint::neon(pen.edge(), pen.line_width() * 3.0);
        pen.canvas.line(pen.at((-98, 0)), pen.at((98, 0)), pen.length(11.0), paint);
    });
    pen.polygon(8, 64.0, MID);
    pen.core((0, 0), 24.0 + 4.0 * pen.wave(3.0));
}

pub(super) fn missile(pen: &mut Pen) {
    pen.engine((-72, 0), 30.0);
    pen.pair(&[(-20, 20), (-88, 62), (-72, 20)], MID);
    pen.body(&[(116, 0), (62, 27), (-72, 24)], BRIGHT);
    pen.canvas.disc(pen.at((66, 0)), pen.length(17.0), Paint::neon(palette::RED, pen.length(70.0)));
}
