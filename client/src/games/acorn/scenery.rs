//! The woods on an autumn day.

use macroquad::prelude::{Color, Rect, vec2};

use super::scene::AcornScene;
use crate::{
    art::{Placement, woods},
    fx::{detail_scale, draw_hills, noise},
    gfx::Canvas,
    ui::Layout,
};

const SKY: [Color; 2] = [Color::from_hex(0x6cc2f2), Color::from_hex(0xfdf0cf)];
const HILLS: [Color; 2] = [Color::from_hex(0xbfdc9e), Color::from_hex(0x9bd079)];
const LAWN: [Color; 2] = [Color::from_hex(0x84c75e), Color::from_hex(0x4f9f48)];

pub(super) fn draw(canvas: &mut Canvas, screen: Rect, scene: &AcornScene) {
    // A few leaves always fall, and many fall once there is a winner.
    let leaves = if scene.state.shown.winner.is_some() { 60 } else { 7 };
    draw_woods(canvas, screen, scene.layout.lawn, scene.layout.scale, scene.state.time, leaves);
}

pub(super) fn draw_landscape(canvas: &mut Canvas, rect: Rect, time: f32) {
    let scale = (rect.h / 640.0).min(rect.w / 620.0);
    let lawn = Rect { h: rect.h * 0.74 + 70.0 * scale, ..rect.inset(rect.w * 0.04, 0.0) };
    draw_woods(canvas, rect, lawn, scale, time, 10);
}

/// The oaks stand at the two ends of `lawn`, a little above its lower edge.
fn draw_woods(canvas: &mut Canvas, screen: Rect, lawn: Rect, scale: f32, time: f32, leaves: u32) {
    let (horizon, detail) = (lawn.bottom() - 70.0 * scale, detail_scale(screen));
    canvas.vertical_gradient(Rect { h: horizon - screen.y, ..screen }, SKY[0], SKY[1]);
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
        let share = (noise(cloud, 0) + time * (0.004 + 0.004 * noise(cloud, 1))).fract();
        let across = share * (screen.w + 300.0 * detail) - 150.0 * detail;
        let at = screen.point() + vec2(across, (horizon - screen.y) * (0.2 + 0.14 * cloud as f32));
        woods::CLOUD.draw(canvas, Placement::new(at, (0.4 + 0.3 * noise(cloud, 2)) * detail).faded(0.85));
    }
    let props = [
        (&woods::OAK, 0.0, 8.0, 1.0),
        (&woods::OAK, 1.0, 4.0, -0.85),
        (&woods::BUSH, 0.3, 6.0, 0.7),
        (&woods::BUSH, 0.78, 10.0, -0.9),
        (&woods::TOADSTOOLS, 0.58, 14.0, 0.7),
    ];
    for (figure, across, down, size) in props {
        let at = vec2(lawn.x + lawn.w * across, horizon + down * scale);
        figure.draw(canvas, Placement::new(at, scale * f32::abs(size)).stretched(f32::signum(size), 1.0));
    }
    for tuft in 0..14 {
        let at = vec2(
            screen.x + screen.w * (tuft as f32 + noise(tuft, 3)) / 14.0,
            horizon + (screen.bottom() - horizon) * (0.2 + 0.8 * noise(tuft, 4)),
        );
        woods::GRASS.draw(
            canvas,
            Placement::new(at, scale * 0.5).turned(0.08 * (time * 1.5 + at.x).sin()).faded(0.45),
        );
    }
    for leaf in 0..leaves {
        let (fall, sway) = (
            (noise(leaf, 5) + time * (0.05 + 0.07 * noise(leaf, 6))).fract(),
            (time * 1.3 + leaf as f32).sin(),
        );
        let at = screen.point()
            + vec2(noise(leaf, 7) * screen.w + sway * 26.0 * detail, fall * (screen.h + 60.0) - 30.0);
        woods::LEAF.draw(
            canvas,
            Placement::new(at, (0.3 + 0.25 * noise(leaf, 8)) * detail).turned(sway + leaf as f32),
        );
    }
}
