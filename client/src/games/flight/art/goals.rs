//! The things that a player flies to: nodes and the gate.

use std::f32::consts::{PI, TAU};

use macroquad::prelude::{Color, Vec2};

use super::{
    colors::{GATE, NODE},
    mood::Mood,
    pen::{BRIGHT, DARK, MID, Pen},
};
use crate::{
    fx::noise,
    gfx::{Canvas, Paint, Tint, palette},
};

const LOCKED: Color = Color::from_hex(0x7f93c4);

/// Draws a node as a gem in a turning cage.
pub(crate) fn node(canvas: &mut Canvas, centre: Vec2, radius: f32, is_prize: bool, time: f32) {
    let (color, ripple) = (if is_prize { palette::GOLD } else { NODE }, (time * 0.7).fract());
    canvas.disc(centre, 0.0, Paint::additive(color, radius * 3.6));
    canvas.ring(
        centre,
        radius * (1.0 + ripple * 0.7),
        1.0,
        Paint::additive(color.faded(0.5 * (1.0 - ripple)), 0.0),
    );
    let mut pen = Pen { canvas, centre, nose: Vec2::NEG_Y * radius, color, mood: Mood::cruising(time) };
    if is_prize {
        pen.around(8, time * -0.5, |pen| pen.body(&[(160, 0), (122, 13), (110, 0)], BRIGHT));
    }
    pen.around(3, time * 1.3, |pen| pen.arc(98.0, 0.66, 8.0));
    pen.turned(time * -0.6, 0.0).polygon(6, 66.0, BRIGHT * 1.15);
    pen.lamp((0, 0), 20.0 + 4.0 * pen.wave(5.0));
}

/// Draws the gate, which is open if it needs no more nodes. `axis` turns it, and is as long as its radius.
pub(crate) fn gate(canvas: &mut Canvas, centre: Vec2, axis: Vec2, nodes_needed: u8, time: f32) {
    let (radius, is_open) = (axis.length(), nodes_needed == 0);
    let color = if is_open { GATE } else { LOCKED };
    if is_open {
        vortex(canvas, centre, axis, time);
    }
    let mut pen = Pen { canvas, centre, nose: axis, color, mood: Mood::cruising(time) };
    if !is_open {
        shutters(&mut pen, nodes_needed);
    }
    pen.arc(100.0, PI, 3.0);
    let turn = time * if is_open { 0.5 } else { 0.05 };
    pen.around(12, turn + TAU / 24.0, |pen| pen.body(&[(116, 27), (102, 24)], DARK));
    pen.around(6, turn, |pen| {
        pen.body(&[(142, 0), (122, 15), (98, 11), (88, 0)], if is_open { BRIGHT } else { MID });
        let lamp = if is_open { palette::WHITE } else { palette::RED };
        pen.canvas.disc(pen.at((114, 0)), radius * 0.04, Paint::neon(lamp, radius * 0.16));
    });
}

/// Draws a closed iris, with a socket for each node that the gate still needs.
fn shutters(pen: &mut Pen, nodes_needed: u8) {
    pen.polygon(12, 102.0, DARK * 0.6);
    pen.around(6, 0.0, |pen| {
        pen.canvas.line(pen.at((22, 0)), pen.at((60, 78)), 1.0, pen.color.faded(0.45));
    });
    let (reach, glow) = (if nodes_needed == 1 { 0 } else { 48 }, 0.75 + 0.25 * pen.wave(3.0));
    pen.around(nodes_needed, -PI / 2.0, |pen| {
        let (socket, radius) = (pen.at((reach, 0)), pen.length(17.0));
        pen.canvas.disc(socket, radius * 1.2, palette::NIGHT);
        let corners = (0..6).map(|nth| socket + Vec2::from_angle(nth as f32 * TAU / 6.0) * radius);
        pen.canvas.polygon_outline(corners, pen.line_width(), Paint::neon(NODE.faded(glow), radius * 0.5));
    });
}

fn vortex(canvas: &mut Canvas, centre: Vec2, axis: Vec2, time: f32) {
    const SPOKES: usize = 40;
    const RINGS: usize = 7;
    let radius = axis.length();
    canvas.disc(centre, 0.0, Paint::additive(GATE, radius * 3.6));
    canvas.mesh(SPOKES, RINGS, |spoke, ring| {
        let (angle, out) = (TAU * spoke as f32 / SPOKES as f32, ring as f32 / RINGS as f32);
        let arm = 0.5 + 0.5 * (angle * 4.0 + time * 5.0).sin();
        let color = palette::INDIGO.mixed(palette::NIGHT, 0.55 * out).mixed(GATE, arm * arm * 0.85);
        let way = Vec2::from_angle(angle + out * 2.2).rotate(axis);
        (centre + way * out, color.mixed(palette::WHITE, 1.1 - out * 2.0))
    });
    canvas.disc(centre, radius * 0.14, Paint::additive(palette::WHITE, radius));
    // Motes fall inwards, which invites the player to follow. An icon has no room for them.
    for mote in (0..26).filter(|_| radius > 24.0) {
        let left = 1.0 - (time * 0.55 + noise(mote, 0)).fract();
        let at = |left: f32| centre + Vec2::from_angle(noise(mote, 1) * TAU + left).rotate(axis) * left * 2.1;
        canvas.line(at(left), at(left + 0.07), 1.5, Paint::additive(GATE.faded((left * PI).sin()), 4.0));
    }
}
