//! Draws the players' ships, with their trails, blades and multipliers.

use std::f32::consts::TAU;

use macroquad::prelude::{Vec2, vec2};
use seedcade_shared::games::flight::{Multiplier, Power, SPACE_SIZE, Ship, THRUST, Tactic};

use super::Camera;
use crate::{
    games::{
        flight::{
            art::{self, ShipArt},
            effects::{FlightEffects, Journey},
            scene::FlightScene,
        },
        names,
    },
    gfx::{Canvas, Paint, Text, Tint, across_wrap, around, palette},
    stage::px,
};

const SHIP_RADIUS: f32 = 27.0;
const BLADE_RADIUS: f32 = 16.0;
/// Sparks jump to no more enemies than this, so that a pack does not hide the ship.
const MOST_SPARKS: usize = 4;

pub(super) fn draw(
    canvas: &mut Canvas,
    scene: &FlightScene,
    camera: Camera,
    ship: &Ship,
    effects: &FlightEffects,
) {
    let ((pos, nose), color, radius) =
        (scene.pose(ship), palette::seat(ship.seat), camera.length(SHIP_RADIUS));
    let Some(centre) = camera.show(pos, 400.0) else { return };
    draw_trail(canvas, camera, ship, centre, effects.journey(ship.seat));
    // Several rings and their sparks would bury the player's own ship.
    let is_watched = scene.roster.is_own(ship.seat)
        || (scene.roster.own.is_empty() && scene.view.flying().next() == Some(ship));
    if let Some(multiplier) = ship.multiplier.filter(|_| is_watched) {
        draw_multiplier(canvas, scene, camera, pos, multiplier);
    }
    let Ship { seat, power, upgrades, .. } = *ship;
    let art = ShipArt { seat, is_thrusting: ship.controls.has(THRUST), power, upgrades, time: scene.time };
    art.draw(canvas, centre, camera.vector(nose * SHIP_RADIUS));
    if ship.safe > 0 {
        let color = color.mixed(palette::WHITE, 0.6).faded(f32::from(ship.safe) / 20.0);
        art::bubble(canvas, centre, radius * 1.6, color, scene.time * 4.0);
    }
    for offset in upgrades.blades(scene.view.ticks) {
        let offset = camera.vector(px(offset));
        let wake = Paint::additive(color.faded(0.16), 4.0);
        canvas.arc(centre, offset.length(), offset.to_angle() - 0.6, 0.6, camera.length(8.0), wake);
        art::blade(canvas, centre + offset, camera.length(BLADE_RADIUS), color, scene.time);
    }
}

/// Names a team-mate. One who is outside the picture is named at its edge.
pub(super) fn draw_name(canvas: &mut Canvas, scene: &FlightScene, camera: Camera, ship: &Ship) {
    let (rect, centre) = (camera.viewport.rect, camera.at(scene.pose(ship).0));
    let (room, offset) = (rect.size() / 2.0 - vec2(54.0, 14.0), centre - rect.center());
    let at = rect.center() + offset / (offset.abs() / room).max_element().max(1.0);
    let drop = if at.distance(centre) < 1.0 { camera.length(SHIP_RADIUS) * 1.6 + 9.0 } else { 0.0 };
    let (label, style) =
        (around(at + Vec2::Y * drop, 104.0, 14.0), Text::TINY.color(palette::seat(ship.seat)).centred());
    canvas.text(&names::fitted(canvas, &scene.roster.name(ship.seat), label.w, style), label, style);
}

/// Draws a thread of light from each wing.
fn draw_trail(canvas: &mut Canvas, camera: Camera, ship: &Ship, centre: Vec2, journey: &Journey) {
    let (seconds, width) = if ship.power == Some(Power::Engines) { (0.9, 6.0) } else { (0.4, 3.0) };
    for side in [0.54, -0.54] {
        let mut points = journey.wake().take_while(|mark| mark.age < seconds).map(|mark| {
            let wing = mark.nose.rotate(vec2(-0.85, side)) * SHIP_RADIUS;
            (centre + camera.vector(mark.travel - journey.travel + wing), 1.0 - mark.age / seconds)
        });
        let Some(mut from) = points.next() else { continue };
        for to in points {
            let across = (to.0 - from.0).normalize_or_zero().perp() * camera.length(width) / 2.0;
            let corner = |(at, left): (Vec2, f32), side: f32| {
                (at + across * side * left.sqrt(), palette::seat(ship.seat).faded(0.6 * left))
            };
            canvas.gradient([corner(from, 1.0), corner(from, -1.0), corner(to, -1.0), corner(to, 1.0)]);
            from = to;
        }
    }
}

fn draw_multiplier(
    canvas: &mut Canvas,
    scene: &FlightScene,
    camera: Camera,
    pos: Vec2,
    multiplier: Multiplier,
) {
    const DASHES: u8 = 24;
    let (centre, reach, color) =
        (camera.at(pos), multiplier.reach.to_px(), art::multiplier_color(multiplier.times));
    let (heat, step) = (f32::from(multiplier.times) / 8.0, TAU / f32::from(DASHES));
    let strength = if multiplier.is_rising { 0.4 + 0.3 * heat } else { 0.14 + 0.14 * heat };
    for dash in 0..DASHES {
        let (start, paint) =
            (f32::from(dash) * step + scene.time * 0.3, Paint::additive(color.faded(strength), 5.0 * heat));
        canvas.arc(centre, camera.length(reach), start, step * (0.3 + 0.5 * heat), 1.0 + heat, paint);
    }
    let near = scene.view.enemies.iter().filter_map(|enemy| {
        let offset = across_wrap(scene.place(enemy.pos, enemy.vel) - pos, px(SPACE_SIZE));
        let gap = offset.length() - enemy.breed.radius().to_px();
        let counts =
            multiplier.is_rising && gap < reach && enemy.tactic != Tactic::Arrive && !enemy.is_cloaked;
        counts.then(|| (enemy.id, offset.clamp_length_max(gap.max(1.0))))
    });
    for (id, offset) in near.take(MOST_SPARKS) {
        let seed = (scene.time * 18.0) as u32 * 256 + u32::from(id);
        art::lightning(canvas, [centre, centre + camera.vector(offset)], 1.0 + heat, color.faded(0.85), seed);
    }
}
