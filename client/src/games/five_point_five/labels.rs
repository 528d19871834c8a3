//! Draws what tells the ships apart: names, the player's marker, and pointers to what is out of view.

use std::f32::consts::PI;

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::{
    games::five_point_five::{Phase, Ship, Status},
    labels,
};

use super::{
    art, framing, rocks,
    scene::{ArenaScene, under_thumbs},
    ship_art::SHIELD_RADII,
};
use crate::{
    fx::span,
    games::names,
    gfx::{Canvas, Lettering, Paint, Text, Tint, around, palette},
    roster::{NameTag, ViewMode},
    stage::{px, ships},
    ui::Layout,
};

/// How far inside the window a pointer stands.
const POINTER_INSET: f32 = 24.0;

/// Labels a ship. Rivals are named during the countdown and all through a replay, and the player's own ship
/// always has a marker.
pub(super) fn draw_label(canvas: &mut Canvas, scene: &ArenaScene, ship: &Ship) {
    let radius = scene.radius_on_screen(ship);
    let centre = scene.viewport.to_screen(scene.motion.pose(ship).0);
    let color = art::ship_color(ship);
    let is_starting = scene.view.phase == Phase::Countdown;
    let is_named = match scene.roster.mode {
        ViewMode::Live | ViewMode::Queued => is_starting,
        ViewMode::Replay | ViewMode::Highlight => scene.window.contains(centre),
        ViewMode::Demo => false,
    };
    // A label goes below a ship that is at the top of the window.
    let up = if centre.y - scene.window.y < radius * SHIELD_RADII + 36.0 { Vec2::Y } else { Vec2::NEG_Y };
    // It stands back from the arrows of the dash when the ship points at it.
    let facing = scene.viewport.direction_to_screen(scene.motion.pose(ship).1).dot(up);
    let arrows = if ship.dash.is_some() { 0.9 * span(facing, 0.6, 0.9) } else { 0.0 };
    let beside = centre + up * (radius * (SHIELD_RADII + arrows) + 7.0);
    let kept_in = |width: f32, at: Vec2| {
        let room = scene.window.inset(width / 2.0 + 4.0, 10.0);
        around(at.max(room.point()).min(room.point() + room.size()), width, 0.0)
    };
    if scene.roster.is_own(ship.seat) {
        arrow(canvas, beside, up * -11.0, palette::WHITE);
        let tag = scene.roster.name(ship.seat).tag.filter(|tag| matches!(tag, NameTag::Couch(_)));
        let is_new = is_starting || ship.status == Status::Safe || ship.at_edge;
        if is_new {
            let closing = (scene.time * 1.2).fract();
            let paint = Paint::additive(color.faded((closing * PI).sin()), 8.0);
            canvas.ring(centre, radius * (6.0 - 4.2 * closing), 2.0, paint);
        }
        if let Some(label) = tag.map(|tag| tag.label()).or(is_new.then(|| labels::YOU.into())) {
            let style = Lettering::new(if is_new { 11.0 } else { 7.5 }, palette::WHITE);
            canvas.letter(&label, kept_in(style.width(&label) + 2.0, beside + up * 22.0), style);
        }
    } else if is_named {
        let style = Text::SMALL.color(color).centred();
        let name = names::fitted(canvas, &scene.roster.name(ship.seat), 170.0, style);
        let width = canvas.text_width(&name, style);
        canvas.text(&name, kept_in(width, beside + up * 5.0), style);
    }
}

/// Points from the window's edge to each ship, and each of the last rocks, that is out of view.
pub(super) fn draw_pointers(canvas: &mut Canvas, scene: &ArenaScene) {
    for rock in framing::last_rocks(scene.view) {
        let color = rocks::color(rock.kind, scene.view.round, rock.family);
        if let Some(at) = draw_pointer(canvas, scene, px(rock.pos), rock.radius.to_px(), color) {
            canvas.polygon_outline(
                art::spokes(5, scene.time).map(|spoke| at + spoke * 5.5),
                1.3,
                color.into(),
            );
        }
    }
    for ship in scene.visible_ships() {
        let ((place, heading), color) = (scene.motion.pose(ship), art::ship_color(ship));
        if let Some(at) = draw_pointer(canvas, scene, place, 0.0, color) {
            ships::ship(canvas, ship.seat, at, scene.viewport.direction_to_screen(heading) * 5.5, color);
        }
    }
}

/// Draws an empty pointer to a thing of `radius` at `place`, and returns its centre, unless the thing shows.
fn draw_pointer(
    canvas: &mut Canvas,
    scene: &ArenaScene,
    place: Vec2,
    radius: f32,
    color: Color,
) -> Option<Vec2> {
    if scene.viewport.wrapped(place, radius + 1.0).next().is_some() {
        return None;
    }
    let clear = Rect { h: scene.window.h - under_thumbs(scene.window, scene.roster), ..scene.window };
    let offset = scene.viewport.to_screen(place) - clear.center();
    let at = clear.center() + offset * ((clear.size() / 2.0 - POINTER_INSET) / offset.abs()).min_element();
    let outward = offset.normalize_or_zero();
    arrow(canvas, at + outward * 21.0, outward * 10.0, color);
    canvas.disc(at, 10.0, palette::NIGHT.mixed(color, 0.15));
    canvas.ring(at, 10.0, 1.0, color.faded(0.7));
    Some(at)
}

/// Draws a triangle that points along `length` and ends at `tip`.
fn arrow(canvas: &mut Canvas, tip: Vec2, length: Vec2, color: Color) {
    let corners =
        [Vec2::ZERO, vec2(-0.85, 0.65), vec2(-0.85, -0.65)].map(|corner| tip + length.rotate(corner));
    canvas.fan(tip, corners, color, color);
    canvas.polygon_outline(corners, 1.0, Paint::neon(color, 4.0));
}
