//! Draws bullets and mines.

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::games::five_point_five::{Bullet, BulletKind, Mine};

use super::{
    art::{self, glow, spokes},
    scene::ArenaScene,
};
use crate::{
    gfx::{
        Canvas, Paint, Tint,
        palette::{self, WHITE},
    },
    stage::{px, ships},
};

/// How far a bullet's tail and glow may reach, in arena pixels.
const REACH: f32 = 70.0;

pub(super) fn draw_bullet(canvas: &mut Canvas, scene: &ArenaScene, bullet: &Bullet) {
    let (viewport, time) = (scene.viewport, scene.time);
    let color = scene.color_of(bullet.seat).faded(f32::from(bullet.ticks_left) / 6.0);
    let white = WHITE.faded(color.a);
    let tail = viewport.direction_to_screen(px(bullet.vel)) * -2.4 * viewport.scale;
    let width = 1.0 + (3.6 + 1.3 * f32::from(bullet.power)) * viewport.scale;
    for head in viewport.wrapped(scene.motion.place(bullet.pos, bullet.vel), REACH) {
        match bullet.kind {
            BulletKind::Spread => ships::bullet(canvas, head, tail * 0.55, width * 0.75, color),
            BulletKind::Homing => {
                let back = tail.normalize_or_zero() * width * 2.2;
                ships::bullet(canvas, head + back, tail * 1.5, width * 0.5, color);
                let corners = [-back, back + back.perp() * 0.65, back * 0.45, back - back.perp() * 0.65];
                canvas.fan(head, corners.map(|corner| head + corner), white, color);
            }
            BulletKind::Returned => {
                ships::bullet(canvas, head, tail * 1.7, width * 1.4, color);
                glow(canvas, head, width * 9.0, color);
                art::star(canvas, head, Vec2::from_angle(time * 9.0) * width * 4.0, white);
            }
            // It is hollow and soft, because it cannot hurt.
            BulletKind::Nudge => {
                for (behind, size) in [(0.0, 1.0), (0.9, 0.6), (1.6, 0.35)] {
                    let paint = Paint::additive(color.faded(size), width * size);
                    canvas.ring(head + tail * behind, width * 1.6 * size, 1.2, paint);
                }
            }
            _ => ships::bullet(canvas, head, tail, width, color),
        }
    }
}

/// Draws a spiked ball in its owner's colour. Once it is armed, a broken ring shows how near is too near.
pub(super) fn draw_mine(canvas: &mut Canvas, scene: &ArenaScene, mine: &Mine) {
    let (viewport, time) = (scene.viewport, scene.time);
    let color: Color = scene.color_of(mine.seat).faded(f32::from(mine.ticks_left) / 30.0);
    let size = (10.0 * viewport.scale).max(4.5);
    for centre in viewport.wrapped(px(mine.pos), mine.radius.to_px()) {
        for spoke in spokes(6, time) {
            canvas.line(centre, centre + spoke * size * 1.6, size * 0.28, color);
        }
        canvas.disc(centre, size, palette::NIGHT.mixed(color, 0.2).faded(color.a));
        canvas.ring(centre, size, size * 0.22, Paint::neon(color, size * 0.8));
        if mine.armed {
            let light = palette::RED.mixed(WHITE, 0.5 * (time * 7.0).sin()).faded(color.a);
            canvas.disc(centre, size * 0.45, Paint::additive(light, size * 2.5));
            for spoke in spokes(10, time * -0.4) {
                let paint = Paint::additive(color.faded(0.5), 0.0);
                canvas.arc(centre, mine.radius.to_px() * viewport.scale, spoke.to_angle(), 0.3, 1.2, paint);
            }
        }
    }
}
