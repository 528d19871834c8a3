//! The moving pictures of the lessons.

use std::f32::consts::TAU;

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::games::flight::{Breed, Power, Upgrade};

use super::poster;
use crate::{
    fx::{ease_out, span},
    games::flight::art::{self, Mood, ShipArt},
    gfx::{Canvas, Lettering, Paint, Tint, around, palette},
    stage::Strip,
};

fn pilot(strip: &mut Strip, place: Vec2, heading: Vec2, time: f32) {
    ShipArt::plain(time).draw(strip.canvas, strip.at(place), heading * strip.size);
}

fn enemy(strip: &mut Strip, breed: Breed, place: Vec2, nose: Vec2, time: f32) {
    art::enemy(strip.canvas, breed, strip.at(place), nose * strip.size, Mood::cruising(time));
}

/// A ship shoots one dart after another.
pub(super) fn flying(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (mut strip, beat) = (Strip::new(canvas, rect), time % 1.8);
    let side = if time % 3.6 < 1.8 { 0.4 } else { -0.4 };
    let (ship, dart) = (vec2(-0.55, 0.2 * (time * 2.0).sin()), vec2(0.8 - 0.25 * beat.min(1.1), side));
    for delay in [0.3, 0.5, 0.7] {
        strip.shot(0, ship + Vec2::X * 0.15, dart, (beat - delay) / 0.4);
    }
    pilot(&mut strip, ship, Vec2::from_angle(0.2 * (time * 2.0).cos()), time);
    if beat < 1.1 {
        enemy(&mut strip, Breed::Dart, dart, Vec2::NEG_X * ease_out(beat * 4.0), time);
    }
    strip.burst(dart, art::color(Breed::Dart), (beat - 1.1) * 2.0);
}

/// A ship takes a node, and hunters arrive.
pub(super) fn raiding(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (mut strip, beat) = (Strip::new(canvas, rect), time % 3.0);
    let node = vec2(-0.05, 0.0);
    if beat < 1.0 {
        art::node(strip.canvas, strip.at(node), strip.size, false, time);
    } else {
        let alarm = palette::RED.faded(0.6 + 0.4 * (beat * 9.0).sin());
        strip.canvas.border(rect, 6.0, 1.0, Paint::neon(alarm, 6.0));
        for side in [0.42, -0.42] {
            let nose = Vec2::NEG_X * 0.85 * ease_out((beat - 1.0) * 2.0);
            enemy(&mut strip, Breed::Wing, vec2(0.85 - 0.14 * (beat - 1.0), side), nose, time);
        }
    }
    strip.burst(node, art::NODE, (beat - 1.0) * 2.0);
    pilot(&mut strip, vec2(-0.6, 0.0).lerp(node, ease_out(beat * 0.55)), Vec2::X, time);
}

/// The gate opens, and a ship flies through it with a dart behind.
pub(super) fn escaping(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (mut strip, beat) = (Strip::new(canvas, rect), time % 3.2);
    let (gate, run) = (vec2(0.62, 0.0), span(beat, 0.7, 2.4).powi(2));
    art::gate(strip.canvas, strip.at(gate), Vec2::X * (rect.h * 0.33).min(22.0), u8::from(beat < 0.6), time);
    enemy(&mut strip, Breed::Dart, vec2(-0.78 + 0.6 * run, 0.3), Vec2::X * 0.75, time);
    if run < 1.0 {
        pilot(&mut strip, vec2(-0.3, 0.0).lerp(gate, run), Vec2::X * (1.0 - span(run, 0.8, 1.1)), time);
    }
    strip.burst(gate, palette::WHITE, (beat - 2.4) * 2.0);
}

/// A ship shows each of the three powers in turn.
pub(super) fn shifting(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (mut strip, power) = (Strip::new(canvas, rect), Power::ALL[(time / 1.4) as usize % Power::ALL.len()]);
    let radius = (rect.w * 0.075).min(rect.h * 0.4);
    for (nth, each) in Power::ALL.into_iter().enumerate() {
        let (mark, at) = (strip.canvas.mark(), strip.at(vec2(0.14 + 0.34 * nth as f32, 0.0)));
        art::power_icon(strip.canvas, each, at, radius);
        strip.canvas.fade_since(mark, if each == power { 1.0 } else { 0.3 });
    }
    for side in [0.2, 0.0, -0.2].into_iter().filter(|_| power == Power::Guns) {
        strip.shot(0, vec2(-0.35, side), vec2(-0.05, side * 2.0), (time * 4.0).fract());
    }
    let ship = ShipArt { power: Some(power), ..ShipArt::plain(time) };
    ship.draw(strip.canvas, strip.at(vec2(-0.55, 0.0)), Vec2::X * strip.size);
}

/// A ship passes close to a hulk, and its multiplier climbs.
pub(super) fn grazing(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (mut strip, progress) = (Strip::new(canvas, rect), (time / 3.5).fract());
    let (ship, hulk) = (vec2(-0.65 + progress * 0.95, 0.45), vec2(-0.05, -0.42));
    let times = 1 + (span(progress, 0.2, 0.9) * 7.0) as u8;
    let color = art::multiplier_color(times);
    if (0.2..0.9).contains(&progress) {
        art::lightning(strip.canvas, [strip.at(ship), strip.at(hulk)], 1.3, color, (time * 14.0) as u32);
    }
    enemy(&mut strip, Breed::Hulk, hulk, Vec2::NEG_X * 1.05, time);
    pilot(&mut strip, ship, Vec2::X * 0.85, time);
    let label = around(strip.at(vec2(0.72, 0.0)), 40.0, 20.0);
    strip.canvas.letter(&format!("x{times}"), label, Lettering::new(13.0, color).glowing());
}

/// Three upgrades are offered, and each is picked in turn.
pub(super) fn picking(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (strip, round) = (Strip::new(canvas, rect), (time / 1.6) as usize);
    let radius = (rect.w * 0.115).min(rect.h * 0.36);
    for nth in 0..3 {
        let (at, upgrade) =
            (strip.at(vec2(0.62 * (nth as f32 - 1.0), 0.0)), Upgrade::ALL[(round / 3 + nth * 3) % 9]);
        let (mark, is_picked) = (strip.canvas.mark(), nth == round % 3);
        let swell = if is_picked { 1.0 + 0.2 * ease_out(time % 1.6 * 4.0) } else { 1.0 };
        art::upgrade_icon(strip.canvas, upgrade, at, radius * swell);
        strip.canvas.fade_since(mark, if is_picked { 1.0 } else { 0.5 });
    }
}

/// A ship shoots the turrets off a mothership, whose shield then drops.
pub(super) fn besieging(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (mut strip, beat) = (Strip::new(canvas, rect), time % 4.0);
    let (boss, radius) = (vec2(0.5, 0.0), (rect.h * 0.38).min(26.0));
    let nose = Vec2::from_angle(beat * TAU / 3.0) * radius;
    poster::host(strip.canvas, Breed::Mothership, strip.at(boss), nose, 3 - (beat as u8).min(3), time);
    let near_side = boss - Vec2::X * radius * 2.0 / rect.w;
    strip.shot(0, vec2(-0.45, 0.0), near_side, (time * 3.0).fract());
    strip.burst(near_side, palette::ORANGE, if beat > 1.0 { beat.fract() * 3.0 } else { 1.0 });
    pilot(&mut strip, vec2(-0.6, 0.0), Vec2::X, time);
}
