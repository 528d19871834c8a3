//! The effects that cover a whole pane: the jump between sectors, and the red of danger.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::flight::{FULL_ALARM, Ship};

use super::Camera;
use crate::{
    fx::{EffectQuality, noise, span},
    games::flight::{art, effects::FlightEffects, scene::FlightScene},
    gfx::{Canvas, Paint, Tint, palette},
};

const JUMP_TICKS: f32 = 90.0;
/// The tunnel takes this long to clear from the next sector.
const LANDING_SECONDS: f32 = 0.5;

/// Draws the tunnel through which the ships leave a sector.
pub(super) fn draw_jump(
    canvas: &mut Canvas,
    scene: &FlightScene,
    camera: Camera,
    ship: &Ship,
    effects: &FlightEffects,
) {
    let view = scene.view;
    let depth = match view.lull {
        _ if view.gate.is_none() => 0.0,
        0 if view.level == 1 => 0.0,
        0 => 1.0 - span(effects.level_seconds(), 0.0, LANDING_SECONDS),
        lull => span(JUMP_TICKS - f32::from(lull), 0.0, 28.0),
    };
    if depth <= 0.0 {
        return;
    }
    let (centre, reach) = (camera.at(scene.pose(ship).0), camera.bounds.size().length() * 0.7);
    canvas.fill_rect(camera.bounds, palette::NIGHT.mixed(palette::INDIGO, 0.14).faded(depth));
    canvas.disc(
        centre,
        0.0,
        Paint::additive(art::GATE.mixed(palette::INDIGO, 0.4).faded(depth), reach * 0.7),
    );
    for ring in 0..4 {
        let age = (scene.time * 0.9 + ring as f32 / 4.0).fract();
        let paint = Paint::additive(art::GATE.faded(depth * age * 0.4), 4.0 + 26.0 * age);
        canvas.ring(centre, reach * age.powi(3), 1.0 + 2.0 * age, paint);
    }
    for star in 0..190 {
        let (way, age) =
            (Vec2::from_angle(noise(star, 0) * TAU), (scene.time * 1.3 + noise(star, 1)).fract());
        let head = reach * (0.06 + age * age);
        let color =
            art::GATE.mixed(palette::INDIGO, noise(star, 2)).mixed(palette::WHITE, noise(star, 3).powi(2));
        let paint = Paint::additive(color.faded(depth * age * 2.0), 3.0);
        canvas.line(centre + way * head * (1.0 - 0.45 * depth), centre + way * head, 0.6 + 2.0 * age, paint);
    }
}

/// Reddens the edges for the alarm and for overtime, and for a hit. `hurt` fades from 1 after a hit.
pub(super) fn draw_danger(
    canvas: &mut Canvas,
    scene: &FlightScene,
    camera: Camera,
    hurt: f32,
    quality: EffectQuality,
) {
    let view = scene.view;
    let (threat, rate) = match view.ticks_left {
        _ if view.lull > 0 => (0.0, 0.0),
        Some(0) => (1.3, 7.0),
        _ => (f32::from(view.alarm) / f32::from(FULL_ALARM), 3.5),
    };
    let (pulse, hurt) =
        if quality.flashes { (0.7 + 0.3 * (scene.time * rate).sin(), hurt) } else { (0.7, 0.0) };
    let strength = 0.3 * threat * pulse + 0.4 * hurt;
    if strength > 0.01 {
        draw_rim(canvas, camera.bounds, palette::RED.faded(strength));
    }
}

/// Draws a glow that fades inwards from the edges of `rect`.
fn draw_rim(canvas: &mut Canvas, rect: Rect, color: Color) {
    const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    const BANDS: usize = 4;
    let depth = rect.size().min_element() * 0.17;
    canvas.mesh(CORNERS.len(), BANDS, |corner, band| {
        let inwards = band as f32 / BANDS as f32;
        let at = rect.center() + CORNERS[corner % CORNERS.len()] * (rect.size() / 2.0 - depth * inwards);
        (at, color.faded((1.0 - inwards).powi(3)))
    });
}
