//! Draws the grid behind the arena. Shock rings and hazards bend it, and it is brighter where it is bent.

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::games::five_point_five::{Hazard, HazardKind};

use super::{effects::ArenaEffects, scene::ArenaScene};
use crate::{
    gfx::{Canvas, Paint, Tint, across_wrap, palette},
    stage::px,
};

/// The distance between the strong lines. At full quality there is a faint line between each two.
const PITCH: f32 = 100.0;
/// At full quality, a line can bend at this many points in each [`PITCH`].
const FINE_STEPS: i32 = 4;

pub(super) fn draw(canvas: &mut Canvas, scene: &ArenaScene, effects: &ArenaEffects, color: Color) {
    let (arena, viewport) = (px(scene.view.arena), scene.viewport);
    let (steps, steps_between_lines) = if scene.quality.is_full() { (FINE_STEPS, 2) } else { (1, 1) };
    let step = PITCH / steps as f32;
    let reach = viewport.half_view() + PITCH / 2.0;
    let first = ((viewport.focus - reach) / step).floor().as_ivec2().to_array();
    let last = ((viewport.focus + reach) / step).ceil().as_ivec2().to_array();
    let point = |at: Vec2| {
        let bends =
            scene.view.hazards.iter().map(|it| bend(it, across_wrap(at - px(it.pos), arena), scene.time));
        let push = effects.warp(at, arena) + bends.sum::<Vec2>();
        (viewport.offset_to_screen(at + push - viewport.focus), push.length())
    };
    for (axis, along, across) in [(0, Vec2::X, Vec2::Y), (1, Vec2::Y, Vec2::X)] {
        for line in (first[axis]..=last[axis]).filter(|line| line % steps_between_lines == 0) {
            let strength = match line {
                _ if (line as f32 * step) % arena[axis] == 0.0 => 0.6,
                _ if line % steps == 0 => 0.28,
                _ => 0.12,
            };
            let nodes = first[1 - axis]..=last[1 - axis];
            let mut points =
                nodes.map(|node| point((along * line as f32 + across * node as f32) * step)).peekable();
            let Some(mut from) = points.next() else { continue };
            while let Some(to) = points.next() {
                // A straight stretch is drawn as one line.
                if from.1 + to.1 == 0.0 && points.peek().is_some_and(|next| next.1 == 0.0) {
                    continue;
                }
                let bent = ((from.1 + to.1) * 0.008).min(0.45);
                let shade = color.mixed(palette::WHITE, bent * 0.4).faded(strength + bent);
                // The round ends are pulled in, or they would overlap and show as dots.
                let end = (to.0 - from.0).normalize_or_zero() * 0.5;
                canvas.line(from.0 + end, to.0 - end, 1.0, Paint::additive(shade, 0.0));
                from = to;
            }
        }
    }
}

/// How far a hazard moves the point of the grid that is at `offset` from it.
fn bend(hazard: &Hazard, offset: Vec2, time: f32) -> Vec2 {
    let (radius, distance) = (hazard.radius.to_px(), offset.length());
    let within = |reach: f32| (1.0 - distance / reach).max(0.0).powi(2);
    let twisted =
        |pull: f32, twist: f32| (Vec2::from_angle(twist) * (1.0 - pull) - vec2(1.0, 0.0)).rotate(offset);
    match hazard.kind {
        HazardKind::BlackHole { reach, .. } => {
            let nearness = within(reach.to_px());
            twisted(nearness * 0.95, nearness * 1.3)
        }
        HazardKind::Portal { .. } => {
            let nearness = within(radius * 4.0);
            twisted(nearness * 0.4, nearness * 1.8)
        }
        HazardKind::Pulsar { .. } => {
            offset.normalize_or_zero() * within(radius * 9.0) * 16.0 * (distance / 24.0 - time * 4.0).sin()
        }
        HazardKind::Current { inner_radius, speed, .. } => {
            let across = (distance - inner_radius.to_px()) / (radius - inner_radius.to_px());
            let drag = (4.0 * across * (1.0 - across)).max(0.0).powi(2);
            offset.normalize_or_zero().perp() * speed.to_px().signum() * drag * 20.0
        }
        _ => offset * within(radius * 3.2) * 0.9,
    }
}
