//! The woods on an autumn day.

use macroquad::prelude::{Color, Rect, vec2};

use super::scene::AcornScene;
use crate::{
    art::{Placement, woods},
    fx::{draw_hills, noise},
    gfx::Canvas,
};

const SKY: [Color; 2] = [Color::from_hex(0x6cc2f2), Color::from_hex(0xfdf0cf)];
const HILLS: [Color; 2] = [Color::from_hex(0xbfdc9e), Color::from_hex(0x9bd079)];
const LAWN: [Color; 2] = [Color::from_hex(0x84c75e), Color::from_hex(0x4f9f48)];

pub(super) fn draw(canvas: &mut Canvas, screen: Rect, scene: &AcornScene) {
    let (layout, time, scale) = (&scene.layout, scene.state.time, scene.layout.scale);
    let horizon = layout.lawn.bottom() - 70.0 * scale;
    canvas.vertical_gradient(Rect { h: horizon, ..screen }, SKY[0], SKY[1]);
    for (layer, color) in (0..).zip(HILLS) {
        draw_hills(
            canvas,
            Rect { y: horizon - (190.0 - 90.0 * layer as f32) * scale, ..screen },
            horizon,
            layer as f32 * 410.0,
            color,
        );
    }
    canvas.vertical_gradient(Rect { y: horizon, h: screen.bottom() - horizon, ..screen }, LAWN[0], LAWN[1]);
    for cloud in 0..4 {
        let across =
            (noise(cloud, 0) + time * (0.004 + 0.004 * noise(cloud, 1))).fract() * (screen.w + 300.0) - 150.0;
        let at = vec2(across, horizon * (0.2 + 0.14 * cloud as f32));
        woods::CLOUD.draw(canvas, Placement::new(at, 0.4 + 0.3 * noise(cloud, 2)).faded(0.85));
    }
    let props = [
        (&woods::OAK, 0.0, 8.0, 1.0),
        (&woods::OAK, 1.0, 4.0, -0.85),
        (&woods::BUSH, 0.3, 6.0, 0.7),
        (&woods::BUSH, 0.78, 10.0, -0.9),
        (&woods::TOADSTOOLS, 0.58, 14.0, 0.7),
    ];
    for (figure, across, down, size) in props {
        let at = vec2(layout.on_lawn(across).x, horizon + down * scale);
        figure.draw(canvas, Placement::new(at, scale * f32::abs(size)).stretched(f32::signum(size), 1.0));
    }
    for tuft in 0..14 {
        let at = vec2(
            screen.w * (tuft as f32 + noise(tuft, 3)) / 14.0,
            horizon + (screen.bottom() - horizon) * (0.2 + 0.8 * noise(tuft, 4)),
        );
        woods::GRASS.draw(
            canvas,
            Placement::new(at, scale * 0.5).turned(0.08 * (time * 1.5 + at.x).sin()).faded(0.45),
        );
    }
    // A few leaves always fall, and many fall once there is a winner.
    for leaf in 0..if scene.state.shown.winner.is_some() { 60 } else { 7 } {
        let (fall, sway) = (
            (noise(leaf, 5) + time * (0.05 + 0.07 * noise(leaf, 6))).fract(),
            (time * 1.3 + leaf as f32).sin(),
        );
        let at = vec2(noise(leaf, 7) * screen.w + sway * 26.0, fall * (screen.h + 60.0) - 30.0);
        woods::LEAF.draw(canvas, Placement::new(at, 0.3 + 0.25 * noise(leaf, 8)).turned(sway + leaf as f32));
    }
}
