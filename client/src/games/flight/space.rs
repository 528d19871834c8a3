//! Space, and all that flies in it.

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::games::flight::{FULL_ENERGY, Ship, THRUST, Tactic};

use super::{
    FlightVariant, art,
    effects::FlightEffects,
    scene::{FlightScene, Pane},
};
use crate::{
    fx::noise,
    games::names,
    gfx::{Canvas, Paint, Text, Tint, Viewport, across_wrap, around, palette},
    stage::{px, ships},
    ui::Ui,
};

/// The stars repeat after this distance. The size of space times each layer's pace is a multiple of it, so
/// that no star jumps when the ship wraps.
const STAR_TILE: f32 = 2000.0;
const GRID: f32 = 200.0;
const SHIP_RADIUS: f32 = 22.0;

fn sky_color(scene: &FlightScene) -> Color {
    palette::hue(scene.variant.pick(0.52, 0.68) + 0.11 * f32::from(scene.view.level - 1))
}

pub(super) fn draw_sky(ui: &mut Ui, scene: &FlightScene) {
    ui.canvas.vertical_gradient(
        ui.screen,
        palette::NIGHT.mixed(sky_color(scene), 0.11),
        palette::NIGHT.mixed(palette::INDIGO, 0.06),
    );
}

pub(super) fn draw(ui: &mut Ui, scene: &FlightScene, pane: &Pane, effects: &FlightEffects) {
    let (view, canvas) = (scene.view, &mut ui.canvas);
    let viewport = pane.viewport.shifted(if ui.quality.shakes { effects.shake() } else { Vec2::ZERO });
    let (at, scale) = (|point| viewport.to_screen(point), viewport.scale);
    draw_stars(canvas, scene, viewport, pane.followed);
    draw_grid(canvas, sky_color(scene), viewport, scene.pose(pane.followed).0);
    if scene.variant == FlightVariant::Sector7G && pane.followed.is_flying {
        draw_guides(canvas, scene, viewport, pane.followed);
    }
    view.nodes
        .iter()
        .for_each(|node| art::node(canvas, at(px(node.pos)), 22.0 * scale, scene.time + f32::from(node.id)));
    effects.draw(canvas, viewport);
    for shot in &view.bullets {
        let (head, way) =
            (at(scene.place(shot.pos, shot.vel)), viewport.direction_to_screen(px(shot.vel)) * scale);
        let opacity = f32::from(shot.life) / 6.0;
        if let Some(seat) = shot.seat {
            ships::bullet(canvas, head, way * -2.0, 4.5 * scale, palette::seat(seat).faded(opacity));
        } else {
            canvas.disc(head, 7.0 * scale, Paint::neon(palette::RED.faded(opacity), 16.0 * scale));
            canvas.disc(head, 3.5 * scale, palette::WHITE.faded(opacity));
        }
    }
    for enemy in &view.enemies {
        let way = viewport.direction_to_screen(px(enemy.vel).try_normalize().unwrap_or(Vec2::X));
        let (centre, nose) =
            (at(scene.place(enemy.pos, enemy.vel)), way * enemy.breed.radius().to_px() * scale);
        let color = art::color(enemy.breed);
        if enemy.tactic == Tactic::BreakOff {
            ships::flame(canvas, centre, nose * 0.7, color, scene.time);
        }
        art::enemy(canvas, enemy.breed, centre, nose, color.mixed(palette::WHITE, effects.flash(enemy.id)));
    }
    view.flying().for_each(|ship| draw_ship(canvas, scene, viewport, ship, ship.seat != pane.owner.seat));
    effects.draw_popups(canvas, viewport);
}

fn draw_stars(canvas: &mut Canvas, scene: &FlightScene, viewport: Viewport, ship: &Ship) {
    let (eye, streak) =
        (scene.pose(ship).0, viewport.direction_to_screen(px(ship.vel)) * f32::from(ship.is_flying));
    for star in 0..520 {
        let pace = if star % 3 == 0 { 1.0 } else { 0.5 };
        let offset = across_wrap(
            vec2(noise(star, 0), noise(star, 1)) * STAR_TILE - eye * pace,
            Vec2::splat(STAR_TILE),
        );
        let at = viewport.to_screen(eye + offset);
        if star < 14 && pace < 1.0 {
            // A cloud fades with distance, so that it is invisible by the time that it wraps round.
            let cloud = sky_color(scene)
                .mixed(palette::PINK, 0.5 * noise(star, 2))
                .faded(0.55 * (1.0 - offset.length() / 1000.0));
            canvas.disc(at, 0.0, Paint::additive(cloud, (380.0 + 300.0 * noise(star, 3)) * viewport.scale));
        } else {
            let color = palette::WHITE
                .mixed(sky_color(scene), noise(star, 2))
                .faded((0.3 + 0.7 * pace) * (0.55 + 0.45 * noise(star, 3)));
            canvas.line(
                at,
                at + streak * pace * viewport.scale * 1.5,
                1.0 + pace * 1.8 * noise(star, 4).powi(2),
                Paint::additive(color, 0.0),
            );
        }
    }
}

/// Draws a grid that shows speed and turning where there is nothing else to see. It fades with distance from
/// `eye`.
pub(super) fn draw_grid(canvas: &mut Canvas, color: Color, viewport: Viewport, eye: Vec2) {
    let nearest = (eye / GRID).round() * GRID;
    for corner in (-5..5).flat_map(|x| (-5..5).map(move |y| nearest + vec2(x as f32, y as f32) * GRID)) {
        for end in [corner + Vec2::X * GRID, corner + Vec2::Y * GRID] {
            let strength = 0.3 * (1.0 - corner.lerp(end, 0.5).distance(eye) / (4.5 * GRID));
            if strength > 0.0 {
                canvas.line(
                    viewport.to_screen(corner),
                    viewport.to_screen(end),
                    1.0,
                    Paint::additive(color.faded(strength), 0.0),
                );
            }
        }
    }
}

/// Draws a line from the ship towards each enemy and node. A line is longest when its target is near the edge
/// of the picture.
fn draw_guides(canvas: &mut Canvas, scene: &FlightScene, viewport: Viewport, ship: &Ship) {
    let (centre, reach) = (viewport.rect.center(), viewport.rect.size().min_element() * 0.46);
    let enemies =
        scene.view.enemies.iter().map(|enemy| (scene.place(enemy.pos, enemy.vel), art::color(enemy.breed)));
    for (target, color) in enemies.chain(scene.view.nodes.iter().map(|node| (px(node.pos), art::NODE))) {
        let (offset, clear) = (viewport.to_screen(target) - centre, 44.0 * viewport.scale);
        let (way, distance) = (offset.normalize_or_zero(), offset.length());
        let length = (distance - clear).min(reach * (1.4 * reach / distance).clamp(0.4, 1.0));
        if length > clear {
            art::guide(
                canvas,
                [centre + way * clear, centre + way * length],
                [palette::seat(ship.seat), color],
            );
            canvas.disc(centre + way * length, 2.0, Paint::additive(color, 5.0));
        }
    }
}

fn draw_ship(canvas: &mut Canvas, scene: &FlightScene, viewport: Viewport, ship: &Ship, is_mate: bool) {
    let ((pos, nose), color, radius) =
        (scene.pose(ship), palette::seat(ship.seat), SHIP_RADIUS * viewport.scale);
    let (centre, nose) = (viewport.to_screen(pos), viewport.direction_to_screen(nose) * radius);
    if ship.controls.has(THRUST) {
        ships::flame(canvas, centre, nose, color, scene.time);
    }
    ships::ship(canvas, ship.seat, centre, nose, color);
    let strength = 0.3 * f32::from(ship.energy) / f32::from(FULL_ENERGY) + f32::from(ship.safe) / 40.0;
    canvas.ring(centre, radius * 1.6, 1.2, Paint::additive(color.faded(strength), 5.0));
    if is_mate && scene.roster.has_names() {
        // A team-mate who is outside the picture is named at its edge.
        let (room, offset) = (viewport.rect.size() / 2.0 - vec2(54.0, 14.0), centre - viewport.rect.center());
        let at = viewport.rect.center() + offset / (offset.abs() / room).max_element().max(1.0);
        let label = around(
            at + Vec2::Y * if at.distance(centre) < 1.0 { radius * 1.6 + 9.0 } else { 0.0 },
            104.0,
            14.0,
        );
        let style = Text::TINY.color(color).centred();
        canvas.text(&names::fitted(canvas, &scene.roster.name(ship.seat), label.w, style), label, style);
    }
}
