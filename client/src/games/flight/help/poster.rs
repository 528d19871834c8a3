//! The flight games' posters.

use std::f32::consts::TAU;

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::games::flight::Breed;

use crate::{
    games::flight::{
        FlightVariant,
        art::{self, Mood, ShipArt},
    },
    gfx::{Canvas, Paint, Tint, palette},
    stage::ships,
};

pub(crate) fn draw_poster(variant: FlightVariant, canvas: &mut Canvas, rect: Rect, time: f32) {
    let radius = rect.size().min_element() / 2.5;
    // A wide poster spreads out, so that its craft can be larger.
    let spread = vec2((rect.w / 2.6).clamp(radius, radius * 1.9), radius * 0.92);
    variant.pick(raid as fn(&mut _, _, _, _), hunt)(canvas, rect.center(), spread, time);
}

/// Draws a station or a mothership with up to three turrets. It is shielded while it has any.
pub(super) fn host(canvas: &mut Canvas, breed: Breed, centre: Vec2, nose: Vec2, turrets: u8, time: f32) {
    art::enemy(canvas, breed, centre, nose, Mood::cruising(time));
    if turrets > 0 {
        art::bubble(canvas, centre, nose.length() * 1.2, art::SHIELD, time);
    }
    for nth in 0..turrets {
        let out = Vec2::from_angle(f32::from(nth) * -TAU / 3.0 + TAU / 6.0).rotate(nose);
        art::enemy(canvas, Breed::Turret, centre + out * 0.95, out * 0.32, Mood::cruising(time));
    }
}

/// A ship runs from a station to the open gate.
fn raid(canvas: &mut Canvas, centre: Vec2, spread: Vec2, time: f32) {
    let (size, at) = (spread.element_sum() / 2.0, |x, y| centre + vec2(x, y) * spread);
    let (station, gate, ship) =
        (at(-0.72, -0.42), at(0.72, -0.35), at(0.02, 0.42 + 0.04 * (time * 1.7).sin()));
    host(canvas, Breed::Station, station, Vec2::from_angle(time * 0.25) * size * 0.32, 3, time);
    art::node(canvas, station, size * 0.09, false, time);
    art::gate(canvas, gate, Vec2::X * size * 0.29, 0, time);
    let way = (gate - ship).normalize_or_zero();
    for (nth, breed, place) in [(0.0, Breed::Dart, at(-0.72, 0.78)), (1.0, Breed::Wing, at(0.72, 0.76))] {
        let place = place + Vec2::Y * size * 0.03 * (time * 2.0 + nth).sin();
        art::enemy(
            canvas,
            breed,
            place,
            (ship - place).normalize_or_zero() * size * 0.17,
            Mood::cruising(time),
        );
    }
    ShipArt::plain(time * 0.4).draw(canvas, ship, way * size * 0.23);
}

/// A ship fires on a mothership, with mites closing in.
fn hunt(canvas: &mut Canvas, centre: Vec2, spread: Vec2, time: f32) {
    let (size, at) = (spread.element_sum() / 2.0, |x, y| centre + vec2(x, y) * spread);
    let (boss, ship) = (at(0.55, -0.18), at(-0.58, 0.45 + 0.04 * (time * 1.7).sin()));
    let way = (boss - ship).normalize_or_zero();
    host(canvas, Breed::Mothership, boss, Vec2::from_angle(time * 0.2) * size * 0.43, 3, time);
    for (nth, (x, y)) in (0..).zip([(-0.95, -0.4), (-0.62, -0.75), (-0.3, -0.45), (0.1, 0.9), (0.55, 0.92)]) {
        let place = at(x, y) + Vec2::from_angle(time * 2.0 + nth as f32) * size * 0.03;
        let nose = (ship - place).normalize_or_zero() * size * 0.11;
        art::enemy(canvas, Breed::Mite, place, nose, Mood::cruising(time * 0.5 + nth as f32));
    }
    for half in [0.0, 0.5] {
        let head = (ship + way * size * 0.4).lerp(boss - way * size * 0.45, (time * 1.5 + half).fract());
        ships::bullet(canvas, head, way * size * -0.2, size * 0.035, palette::CYAN);
    }
    ShipArt::plain(time * 0.4).draw(canvas, ship, way * size * 0.23);
}

/// Lines run from a ship to enemies and nodes, as in revision 1 of Sector 7G.
pub(super) fn guided(canvas: &mut Canvas, centre: Vec2, radius: f32, time: f32) {
    for (nth, breed) in
        [None, Some(Breed::Wing), None, Some(Breed::Hulk), Some(Breed::Dart)].into_iter().enumerate()
    {
        let way = Vec2::from_angle(time * 0.5 + nth as f32 * TAU / 5.0) * radius;
        let colors = [palette::CYAN, breed.map_or(art::NODE, art::color)];
        art::guide(canvas, [centre + way * 0.3, centre + way * 0.75], colors, 1.4);
        match breed {
            Some(breed) => {
                art::enemy(canvas, breed, centre + way, way * -0.19, Mood { time, ..Mood::default() });
            }
            None => art::node(canvas, centre + way, radius * 0.14, false, time),
        }
    }
    ShipArt::plain(time).draw(canvas, centre, Vec2::NEG_Y * radius * 0.2);
}

/// A radar sweeps over enemies, as in revision 1 of Hoshi.
pub(super) fn hunted(canvas: &mut Canvas, centre: Vec2, radius: f32, time: f32) {
    for share in [0.5, 1.0] {
        canvas.ring(centre, radius * share, 1.0, palette::VIOLET.faded(0.5));
    }
    let sweep = centre + Vec2::from_angle(time * 2.0) * radius;
    canvas.line(centre, sweep, 1.0, Paint::additive(palette::GREEN.faded(0.5), 6.0));
    for (breed, angle) in [(Breed::Dart, -0.9), (Breed::Wing, 3.0), (Breed::Lancer, 0.6)] {
        let way = Vec2::from_angle(angle) * radius;
        art::enemy(canvas, breed, centre + way * 0.8, way * -0.2, Mood { time, ..Mood::default() });
    }
    ShipArt::plain(time).draw(canvas, centre, Vec2::from_angle(-1.0) * radius * 0.2);
}
