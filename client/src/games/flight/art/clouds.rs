//! Soft things, which are drawn as meshes of blended colour so that each pixel is filled only once.

use std::f32::consts::PI;

use macroquad::prelude::{Color, Vec2, Vec3, vec2, vec3};

use crate::{
    fx::{noise, span},
    gfx::{Canvas, Tint, palette},
};

/// Where a planet's light comes from. The x axis runs to its pole, and the z axis to the viewer.
const PLANET_LIGHT: Vec3 = vec3(0.45, -0.8, 0.38);

/// A smooth, cloudy value from 0 to 1, whose largest features are about one unit wide.
pub(crate) fn billows(point: Vec2, channel: u32) -> f32 {
    let layer = |point: Vec2| {
        let (cell, within) = (point.floor().as_ivec2(), point - point.floor());
        let blend = within * within * (3.0 - 2.0 * within);
        let corner = |x: i32, y: i32| {
            noise((cell.x + x).wrapping_add((cell.y + y).wrapping_mul(7919)) as u32, channel)
        };
        let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
        let (top, bottom) = (row(0), row(1));
        top + (bottom - top) * blend.y
    };
    // Each finer layer is also turned, which hides the square cells.
    let finer = |point: Vec2| vec2(1.7, 1.2).rotate(point);
    0.54 * layer(point) + 0.3 * layer(finer(point)) + 0.16 * layer(finer(finer(point)))
}

/// Draws a banded planet, which has rings for an even `seed`. `axis` runs from its centre to a pole.
pub(crate) fn planet(canvas: &mut Canvas, centre: Vec2, axis: Vec2, [band, other]: [Color; 2], seed: u32) {
    let (columns, rows) = (canvas.pieces(14), canvas.pieces(28));
    let has_rings = seed.is_multiple_of(2);
    if has_rings {
        half_of_rings(canvas, centre, axis, other, 0.0);
    }
    canvas.mesh(columns, rows, |column, row| {
        let (round, down) = (PI * column as f32 / columns as f32, PI * row as f32 / rows as f32);
        let normal = vec3(down.cos(), down.sin() * round.cos(), down.sin() * round.sin());
        let stripe = billows(vec2(normal.x * 5.0 - normal.z * 1.2, normal.y * 0.8), seed);
        let lit = span(normal.dot(PLANET_LIGHT), -0.15, 1.0);
        let haze = (1.0 - normal.z).powi(3) * (0.2 + 0.5 * lit);
        let surface = band.mixed(other, span(stripe, 0.35, 0.65));
        let color = palette::NIGHT.mixed(surface, 0.06 + lit * (0.2 + 0.5 * stripe));
        (centre + axis.rotate(normal.truncate()), color.mixed(band, haze))
    });
    // The air glows on the lit side, and hides the mesh's hard edge.
    let air = [(0.975, 0.0), (1.0, 0.8), (1.03, 0.3), (1.1, 0.09), (1.26, 0.0)];
    canvas.mesh(48, air.len() - 1, |spoke, ring| {
        let (way, (out, opacity)) = (Vec2::from_angle(2.0 * PI * spoke as f32 / 48.0), air[ring]);
        let lit = span(way.dot(PLANET_LIGHT.truncate()), -0.6, 0.9);
        (
            centre + axis.rotate(way) * out,
            palette::NIGHT.mixed(band.mixed(other, 0.4), 0.2 + 0.7 * lit).faded(opacity),
        )
    });
    if has_rings {
        half_of_rings(canvas, centre, axis, other, PI);
    }
}

fn half_of_rings(canvas: &mut Canvas, centre: Vec2, axis: Vec2, color: Color, start: f32) {
    const OPACITIES: [f32; 8] = [0.0, 0.3, 0.2, 0.36, 0.04, 0.26, 0.14, 0.0];
    const PIECES: usize = 28;
    let color = palette::NIGHT.mixed(color.mixed(palette::WHITE, 0.25), 0.7);
    canvas.mesh(PIECES, OPACITIES.len() - 1, |piece, ring| {
        let way = Vec2::from_angle(start + PI * piece as f32 / PIECES as f32);
        let offset = vec2(way.y * 0.24, way.x) * (1.25 + 0.1 * ring as f32);
        (centre + axis.rotate(offset), color.faded(OPACITIES[ring]))
    });
}
