//! Rocks and nebulae. For both, `axis` turns the picture and is as long as its radius, and `seed` picks its shape.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2};

use super::{clouds::billows, pen::LIGHT};
use crate::{
    fx::{noise, span},
    gfx::{Canvas, Paint, Tint, palette},
};

const STONE: Color = Color::from_hex(0x8c9cc8);
const MIST: Color = Color::from_hex(0x2a6cf0);
const MIST_LIGHT: Color = Color::from_hex(0x5fe0e8);
const MIST_SHADE: Color = Color::from_hex(0x6a35d8);

/// Draws a rock. It is nearly round, because ships and shots stop at its radius.
pub(crate) fn rock(canvas: &mut Canvas, centre: Vec2, axis: Vec2, seed: u32) {
    const CORNERS: usize = 13;
    let ring = |channel: u32, shift: f32, reach: f32, roughness: f32| -> [Vec2; CORNERS] {
        std::array::from_fn(|nth| {
            let wobble = |part| noise(seed.wrapping_add(nth as u32), channel + part) - 0.5;
            let angle = TAU * (nth as f32 + shift + 0.5 * wobble(0)) / CORNERS as f32;
            Vec2::from_angle(angle).rotate(axis) * (reach + roughness * wobble(1))
        })
    };
    let (rim, ridge, radius) = (ring(0, 0.0, 1.01, 0.14), ring(2, 0.5, 0.66, 0.24), axis.length());
    let shade = |share: f32| palette::NIGHT.mixed(STONE, share);
    for nth in 0..CORNERS {
        let next = (nth + 1) % CORNERS;
        let faces = [
            ([rim[nth], rim[next], ridge[nth]], 0.27),
            ([ridge[nth], rim[next], ridge[next]], 0.21),
            ([ridge[nth], ridge[next], axis * 0.12], 0.08),
        ];
        for (face, ([a, b, c], slope)) in (4..).zip(faces) {
            let lit = (a + b + c).normalize_or_zero().dot(LIGHT) * slope;
            let color = shade(0.29 + lit + 0.06 * noise(seed.wrapping_add(nth as u32), face));
            canvas.gradient([
                (centre + a, color),
                (centre + b, color),
                (centre + c, color),
                (centre + c, color),
            ]);
        }
    }
    for crater in 0..3 {
        let angle = (crater as f32 + noise(seed, 10 + crater)) * 2.1;
        let (at, size) =
            (Vec2::from_angle(angle).rotate(axis) * 0.36, 0.07 + 0.09 * noise(seed, 20 + crater));
        canvas.disc(centre + at - LIGHT * radius * 0.025, radius * size, shade(0.5));
        canvas.disc(centre + at, radius * size, shade(0.18));
    }
    canvas.polygon_outline(rim.map(|corner| centre + corner), 1.5, Paint::neon(shade(0.85), 5.0));
}

/// Draws a nebula. Its edge is marked, because a ship is hidden only inside it.
pub(crate) fn nebula(canvas: &mut Canvas, centre: Vec2, axis: Vec2, seed: u32, time: f32) {
    let (spokes, rings) = (canvas.pieces(60), canvas.pieces(15));
    let (radius, channel) = (axis.length(), seed % 1000);
    canvas.mesh(spokes, rings, |spoke, ring| {
        let out = 1.2 * (ring as f32 / rings as f32).powf(0.8);
        let place = Vec2::from_angle(TAU * spoke as f32 / spokes as f32) * out;
        let tint = billows(place * 1.8 + time * 0.05, channel + 1);
        let swirled = Vec2::from_angle(out * 0.9 + time * 0.03).rotate(place);
        let thick = billows(swirled * 3.2 + tint * 1.2, channel);
        let color = MIST_SHADE.mixed(MIST, span(tint, 0.3, 0.6)).mixed(MIST_LIGHT, span(thick, 0.5, 0.85));
        // Thick parts billow out past the edge, and thin ones fall short of it.
        let inside = 1.0 - span(out - (thick - 0.5) * 0.45, 0.86, 1.08).max(span(out, 1.1, 1.2));
        (centre + axis.rotate(place), color.faded(inside * (0.2 + 0.5 * span(thick, 0.3, 0.75))))
    });
    let dashes = (radius / 5.0).clamp(10.0, 56.0) as u32;
    for dash in 0..dashes {
        let at =
            |along: f32| centre + Vec2::from_angle(TAU * along / dashes as f32 + time * 0.03).rotate(axis);
        canvas.line(at(dash as f32), at(dash as f32 + 0.4), 1.2, Paint::additive(MIST_LIGHT.faded(0.4), 0.0));
    }
    for mote in 0..dashes / 3 {
        let place =
            Vec2::from_angle(noise(mote, channel) * TAU + time * 0.05) * noise(mote, channel + 1).sqrt();
        let twinkle = 0.5 + 0.5 * (time * 2.0 + mote as f32).sin();
        canvas.disc(centre + axis.rotate(place) * 0.9, 0.9, Paint::additive(MIST_LIGHT.faded(twinkle), 8.0));
    }
}
