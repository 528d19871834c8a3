//! Draws the arena and everything in it.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::{
    games::five_point_five::{Phase, Rock, Ship, Status, THRUST, View},
    labels,
};

use super::{art, effects::ArenaEffects, scene::ArenaScene};
use crate::{
    fx::{draw_rock, draw_sky, ease_out},
    games::names,
    gfx::{Canvas, Lettering, Paint, Text, Tint, Viewport, around, palette},
    roster::{NameTag, ViewMode},
    stage::{direction, px, ships},
    ui::{Layout, Ui},
};

const GRID_PITCH: f32 = 100.0;
/// How far a glow may reach beyond the thing that has it, in arena pixels.
const HALO: f32 = 24.0;
/// The smallest radius at which a ship is drawn. On a phone, its true size would be too small to show its
/// heading.
const SMALLEST_SHIP: f32 = 9.5;
/// Ships are drawn this much larger, because a pointed hull looks smaller than its collision circle.
const SHIP_ENLARGEMENT: f32 = 1.2;
const SHIELD_RADII: f32 = 1.55;
const BLINKING_TICKS: u16 = 150;

/// Draws the arena. `danger` turns it red, from 0 while there are rocks to 1 in the duel.
pub(super) fn draw(ui: &mut Ui, scene: &ArenaScene, effects: &ArenaEffects, danger: f32) {
    let Ui { canvas, screen, .. } = ui;
    let time = scene.time;
    let rect = scene.window;
    let sky_color = palette::INDIGO.mixed(palette::RED, danger);
    draw_sky(canvas, rect, sky_color, 0.0);
    draw_grid(canvas, scene, effects, sky_color);
    draw_closing_ring(canvas, scene, time);
    effects.draw_trails(canvas, scene.viewport);
    draw_rocks(canvas, scene);
    draw_pickups(canvas, scene, time);
    effects.draw_particles(canvas, scene.viewport);
    draw_bullets(canvas, scene);
    for ship in scene.visible_ships() {
        draw_ship(canvas, scene, ship, effects, time);
        draw_label(canvas, scene, ship, time);
    }
    effects.draw_caption(canvas, scene.viewport);
    if scene.roster.mode != ViewMode::Demo {
        draw_surround(canvas, *screen, rect);
        canvas.border(rect, 6.0, 1.2 + danger, Paint::neon(sky_color.faded(0.8), 6.0));
    }
}

/// Draws a preview of a level: the rocks, the direction of each, and the ships' starting places.
pub(super) fn draw_level(canvas: &mut Canvas, rect: Rect, view: &View) {
    let viewport = Viewport::fit(px(view.arena), rect.inset(rect.w * 0.045, rect.w * 0.045));
    canvas.border(viewport.rect, 6.0, 1.0, palette::EDGE);
    for rock in &view.rocks {
        let (centre, turn) =
            (viewport.to_screen(px(rock.pos)), viewport.direction_to_screen(direction(rock.angle)));
        let corners: Vec<_> = rock.outline().map(|corner| turn.rotate(px(corner)) * viewport.scale).collect();
        let color = rock_color(view, rock);
        let course =
            viewport.direction_to_screen(px(rock.vel).normalize_or_zero()) * rock.radius.to_px() * 1.6;
        canvas.line(centre, centre + course * viewport.scale, 1.0, color.faded(0.6));
        draw_rock(canvas, centre, &corners, 1.0, color);
    }
    for ship in &view.ships {
        let nose = viewport.direction_to_screen(direction(ship.heading)) * 7.0;
        ships::ship(canvas, ship.seat, viewport.to_screen(px(ship.pos)), nose, palette::seat(ship.seat));
    }
}

impl ArenaScene<'_> {
    fn radius_on_screen(&self, ship: &Ship) -> f32 {
        (ship.radius.to_px() * SHIP_ENLARGEMENT * self.viewport.scale).max(SMALLEST_SHIP)
    }
}

/// Draws the background grid. Shock rings bend it, and it is brighter where it is bent.
fn draw_grid(canvas: &mut Canvas, scene: &ArenaScene, effects: &ArenaEffects, sky_color: Color) {
    let (arena, viewport, is_full) = (px(scene.view.arena), scene.viewport, scene.quality.is_full());
    for (along, across) in [(Vec2::X, Vec2::Y), (Vec2::Y, Vec2::X)] {
        let pieces = if is_full { (arena.dot(across) * 3.0 / GRID_PITCH) as u32 } else { 1 };
        for line in 1..(arena.dot(along) / GRID_PITCH) as u32 {
            let point = |piece: u32| {
                let at = along * line as f32 * GRID_PITCH + across * arena * piece as f32 / pieces as f32;
                let push = if is_full { effects.warp(at) } else { Vec2::ZERO };
                (viewport.to_screen(at + push), push.length())
            };
            let mut from = point(0);
            for to in (1..=pieces).map(point) {
                let color = sky_color.faded(0.1 + (from.1 + to.1) * 0.02);
                canvas.line(from.0, to.0, 1.0, color);
                from = to;
            }
        }
    }
}

fn draw_closing_ring(canvas: &mut Canvas, scene: &ArenaScene, time: f32) {
    let Some(radius) = scene.view.closing_radius else { return };
    let (centre, radius) = (scene.viewport.rect.center(), radius.to_px() * scene.viewport.scale);
    let beyond = (scene.viewport.rect.size().length() / 2.0 - radius).max(1.0);
    let heat = 0.17 + 0.04 * (time * 5.0).sin();
    canvas.ring(centre, radius + beyond / 2.0, beyond, Paint::additive(palette::RED.faded(heat), 0.0));
    canvas.ring(centre, radius, 2.5, Paint::neon(palette::RED, 18.0));
}

fn rock_color(view: &View, rock: &Rock) -> Color {
    palette::hue(art::rock_hue(view.round, rock.family)).mixed(palette::WHITE, 0.18)
}

fn draw_rocks(canvas: &mut Canvas, ArenaScene { view, motion, viewport, .. }: &ArenaScene) {
    let width = 0.6 + 1.4 * viewport.scale;
    let mut corners = Vec::new();
    for rock in &view.rocks {
        let turn = viewport.direction_to_screen(motion.spin(rock.angle, rock.spin)) * viewport.scale;
        corners.clear();
        corners.extend(rock.outline().map(|corner| turn.rotate(px(corner))));
        let color = rock_color(view, rock);
        for centre in viewport.wrapped(motion.place(rock.pos, rock.vel), rock.radius.to_px() + HALO) {
            draw_rock(canvas, centre, &corners, width, color);
        }
    }
}

fn draw_pickups(canvas: &mut Canvas, ArenaScene { view, motion, viewport, .. }: &ArenaScene, time: f32) {
    let radius = (16.0 * viewport.scale).max(SMALLEST_SHIP);
    for pickup in &view.pickups {
        let mark = canvas.mark();
        for centre in viewport.wrapped(motion.place(pickup.pos, pickup.vel), 2.0 * HALO) {
            art::power_up(canvas, pickup.power_up, centre, radius, time);
        }
        if pickup.ticks_left < BLINKING_TICKS {
            canvas.fade_since(mark, 0.6 + 0.4 * (time * 16.0).sin());
        }
    }
}

fn draw_bullets(canvas: &mut Canvas, ArenaScene { view, motion, viewport, .. }: &ArenaScene) {
    for bullet in &view.bullets {
        let color = palette::seat(bullet.seat).faded(f32::from(bullet.ticks_left) / 6.0);
        let tail = viewport.direction_to_screen(px(bullet.vel)) * -2.4 * viewport.scale;
        let width = 0.8 + (3.0 + 1.3 * f32::from(bullet.power)) * viewport.scale;
        for head in viewport.wrapped(motion.place(bullet.pos, bullet.vel), 2.0 * HALO) {
            ships::bullet(canvas, head, tail, width, color);
        }
    }
}

fn draw_ship(canvas: &mut Canvas, scene: &ArenaScene, ship: &Ship, effects: &ArenaEffects, time: f32) {
    let flash = effects.flash(ship.seat);
    let (place, heading) = scene.motion.pose(ship);
    let radius = scene.radius_on_screen(ship);
    let nose = scene.viewport.direction_to_screen(heading) * radius;
    let color = palette::seat(ship.seat);
    let shield = f32::from(ship.shield) / 100.0;
    let mark = canvas.mark();
    for centre in scene.viewport.wrapped(place, ship.radius.to_px() + 2.0 * HALO) {
        if scene.roster.is_own(ship.seat) {
            draw_sights(canvas, centre, nose, color);
        }
        if ship.controls.has(THRUST) && scene.view.phase != Phase::Countdown {
            ships::flame(canvas, centre, nose, color, time);
        }
        ships::ship(canvas, ship.seat, centre, nose, color.mixed(palette::WHITE, flash));

        // The ring is the shield's gauge: it opens from the nose as it drains.
        let paint =
            Paint::additive(color.mixed(palette::WHITE, flash).faded(0.5 + 0.5 * flash), 4.0 + 8.0 * flash);
        let start = nose.to_angle() + TAU * (1.0 - shield) / 2.0;
        canvas.arc(centre, radius * SHIELD_RADII, start, TAU * shield, 1.2 + 1.5 * flash, paint);
        for (from, age) in effects.ripples(ship.seat) {
            draw_ripple(
                canvas,
                centre,
                scene.viewport.direction_to_screen(from).to_angle(),
                radius,
                age,
                color,
            );
        }
        if scene.confirmed.phase == Phase::Duel {
            draw_hull_bar(canvas, centre + Vec2::Y * (radius * SHIELD_RADII + 6.0), radius * 1.3, ship.hull);
        }
    }
    if ship.status == Status::Safe {
        canvas.fade_since(mark, 0.65 + 0.35 * (time * 18.0).sin());
    }
}

/// Three waves spread round the shield, and outwards, from the angle at which it was struck.
fn draw_ripple(canvas: &mut Canvas, centre: Vec2, angle: f32, ship_radius: f32, age: f32, color: Color) {
    for wave in (0..3).map(|nth| age * 1.4 - nth as f32 * 0.2).filter(|wave| (0.0..1.0).contains(wave)) {
        let (sweep, radius) =
            (TAU * (0.12 + 0.6 * ease_out(wave)), ship_radius * (SHIELD_RADII + 0.9 * wave));
        let paint = Paint::additive(palette::WHITE.mixed(color, wave * 2.0).faded(1.0 - wave), 6.0);
        canvas.arc(centre, radius, angle - sweep / 2.0, sweep, 2.6 - 1.6 * wave, paint);
    }
}

/// Draws a pool of light and a line of aim, which make the player's own ship easy to find.
fn draw_sights(canvas: &mut Canvas, centre: Vec2, nose: Vec2, color: Color) {
    canvas.disc(centre, 0.0, Paint::additive(color.faded(0.9), nose.length() * 6.0));
    for dot in 0..5 {
        let (ahead, fading) = (3.0 + 1.3 * dot as f32, 0.7 - 0.12 * dot as f32);
        canvas.disc(centre + nose * ahead, 1.2, Paint::additive(color.faded(fading), 0.0));
    }
}

fn draw_hull_bar(canvas: &mut Canvas, centre: Vec2, half_width: f32, hull: u8) {
    let (left, right) = (centre - Vec2::X * half_width, centre + Vec2::X * half_width);
    let share = f32::from(hull) / 100.0;
    canvas.line(left, right, 2.5, palette::WHITE.faded(0.2));
    canvas.line(left, left.lerp(right, share), 2.5, palette::RED.mixed(palette::WHITE, share * 2.0 - 0.7));
}

/// Labels a ship. Rivals are named during the countdown and all through a replay, and the player's own ship
/// always has a marker.
fn draw_label(canvas: &mut Canvas, scene: &ArenaScene, ship: &Ship, time: f32) {
    let radius = scene.radius_on_screen(ship);
    let centre = scene.viewport.to_screen(scene.motion.pose(ship).0.rem_euclid(px(scene.view.arena)));
    let above = centre - Vec2::Y * (radius * SHIELD_RADII + 6.0);
    let color = palette::seat(ship.seat);
    let is_starting = scene.view.phase == Phase::Countdown;
    let is_named = match scene.roster.mode {
        ViewMode::Live | ViewMode::Queued => is_starting,
        ViewMode::Replay | ViewMode::Highlight => scene.window.contains(centre),
        ViewMode::Demo => false,
    };
    if scene.roster.is_own(ship.seat) {
        for side in [-1.0, 1.0] {
            canvas.line(above, above + vec2(4.5 * side, -5.0), 2.0, Paint::neon(palette::WHITE, 4.0));
        }
        let tag = scene.roster.name(ship.seat).tag.filter(|tag| matches!(tag, NameTag::Couch(_)));
        let is_new = is_starting || ship.status == Status::Safe;
        if is_new {
            let closing = (time * 1.2).fract();
            let paint = Paint::additive(color.faded((closing * TAU / 2.0).sin()), 8.0);
            canvas.ring(centre, radius * (6.0 - 4.2 * closing), 2.0, paint);
        }
        if let Some(label) = tag.map(|tag| tag.label()).or(is_new.then(|| labels::YOU.into())) {
            let style = Lettering::new(if is_new { 11.0 } else { 7.5 }, palette::WHITE);
            canvas.letter(
                &label,
                around(above - Vec2::Y * if is_new { 17.0 } else { 14.0 }, 80.0, 0.0),
                style,
            );
        }
    } else if is_named {
        let style = Text::SMALL.color(color).centred();
        let name = names::fitted(canvas, &scene.roster.name(ship.seat), 170.0, style);
        let width = canvas.text_width(&name, style);
        let room = scene.window.inset(width / 2.0 + 4.0, 10.0);
        let at = (above - Vec2::Y * 5.0).max(room.point()).min(room.point() + room.size());
        canvas.text(&name, around(at, width, 0.0), style);
    }
}

/// Covers whatever was drawn over the arena's edges.
fn draw_surround(canvas: &mut Canvas, screen: Rect, arena: Rect) {
    let screen = screen.inset(-2.0 * HALO, -2.0 * HALO);
    for side in [
        Rect { h: arena.top() - screen.top(), ..screen },
        Rect { y: arena.bottom(), h: screen.bottom() - arena.bottom(), ..screen },
        Rect { x: screen.left(), w: arena.left() - screen.left(), ..arena },
        Rect { x: arena.right(), w: screen.right() - arena.right(), ..arena },
    ] {
        canvas.fill_rect(side, palette::NIGHT);
    }
}
