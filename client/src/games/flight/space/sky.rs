//! What lies behind the play. Each layer moves at its own pace, which gives depth.

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::games::flight::Ship;

use super::Camera;
use crate::{
    fx::{EffectQuality, noise, span},
    games::flight::{FlightVariant, art, effects::FlightEffects, scene::FlightScene},
    gfx::{Canvas, MOST_COLUMNS, Paint, Tint, across_wrap, palette},
    stage::px,
};

/// The stars repeat after this distance.
const STAR_TILE: f32 = 2000.0;
const GRID: f32 = 200.0;
/// The share of the ship's speed at which the clouds pass, and at which the planet does.
const CLOUD_PACE: f32 = 0.14;
const PLANET_PACE: f32 = 0.05;

/// The two colours of each level's clouds. They are cool, so that the enemies stand out.
#[rustfmt::skip]
const SECTOR_SKIES: [[u32; 2]; 6] = [
    [0x1470c8, 0x18c0b0], [0x2848d8, 0x40a0f0], [0x0a8088, 0x30a888], [0x4838c8, 0x2098d0], [0x2860a0, 0x68a8d8],
    [0x1858a8, 0x9050d0],
];
#[rustfmt::skip]
const HOSHI_SKIES: [[u32; 2]; 5] = [
    [0x4030d0, 0xb048c0], [0x2848d0, 0x8858f0], [0x6828b0, 0x3080e0], [0x283098, 0xc05888], [0x501878, 0x983060],
];

pub(super) fn draw(
    canvas: &mut Canvas,
    scene: &FlightScene,
    camera: Camera,
    ship: &Ship,
    effects: &FlightEffects,
    quality: EffectQuality,
) {
    let (level, arrival) = (scene.view.level, span(effects.level_seconds(), 0.0, 1.5));
    let [before, now] = [level.saturating_sub(1).max(1), level].map(|level| colors(scene.variant, level));
    let colors = [0, 1].map(|nth| before[nth].mixed(now[nth], arrival));
    let journey = effects.journey(ship.seat);
    draw_clouds(canvas, camera, journey.travel * CLOUD_PACE, colors, scene.variant);
    let streak = camera.vector(px(ship.vel)) * f32::from(ship.is_flying) * scene.variant.pick(1.2, 2.2);
    draw_stars(canvas, camera, journey.travel, streak, colors[1], scene.time);
    // The planet fades between levels, because each level has its own.
    let mark = canvas.mark();
    draw_landmark(canvas, camera, scene, journey.travel_in_level() * PLANET_PACE, now);
    canvas.fade_since(
        mark,
        arrival * if scene.view.lull > 0 { f32::from(scene.view.lull) / 30.0 } else { 1.0 },
    );
    let warp = |point| if quality.is_full() { effects.warp(point) } else { Vec2::ZERO };
    match scene.variant {
        FlightVariant::Sector7G => draw_grid(canvas, camera, colors[0].mixed(palette::CYAN, 0.5), warp),
        FlightVariant::Hoshi => draw_lattice(canvas, camera, colors[0].mixed(palette::WHITE, 0.4), warp),
    }
}

fn colors(variant: FlightVariant, level: u16) -> [Color; 2] {
    let skies: &[_] = variant.pick(&SECTOR_SKIES[..], &HOSHI_SKIES[..]);
    skies[usize::from(level.saturating_sub(1)) % skies.len()].map(Color::from_hex)
}

fn draw_clouds(
    canvas: &mut Canvas,
    camera: Camera,
    eye: Vec2,
    [main, accent]: [Color; 2],
    variant: FlightVariant,
) {
    let diagonal = camera.bounds.size().length() / camera.viewport.scale;
    let (cell, half) = ((diagonal / (MOST_COLUMNS - 8) as f32).max(36.0) / canvas.detail, camera.half_view());
    // The mesh is fixed to the clouds rather than to the screen, or they would shimmer as they move.
    let first = ((eye - half) / cell).floor();
    let count = ((eye + half) / cell).ceil() - first;
    // Hoshi's clouds are drawn out into streams.
    let grain = variant.pick(Vec2::splat(1.0 / 340.0), vec2(1.0 / 560.0, 1.0 / 240.0));
    canvas.mesh(count.x as usize, count.y as usize, |column, row| {
        let point = (first + vec2(column as f32, row as f32)) * cell;
        let place = vec2(0.87, 0.5).rotate(point) * grain;
        let tint = art::billows(place * 0.8, 1);
        let thickness = span(art::billows(place + tint * 0.9, 0), 0.26, 0.85);
        let color = main.mixed(accent, span(tint, 0.35, 0.7) * 0.7 + thickness * 0.3);
        // Dark lanes of dust wind through the bright parts.
        let dust = 1.0 - span((tint - 0.5).abs(), 0.0, 0.11);
        let strength = 0.075 + 0.52 * thickness * thickness.sqrt() * (1.0 - 0.55 * dust);
        (camera.viewport.offset_to_screen(point - eye), palette::NIGHT.mixed(color, strength))
    });
}

fn draw_stars(canvas: &mut Canvas, camera: Camera, eye: Vec2, streak: Vec2, tint: Color, time: f32) {
    for star in 0..canvas.pieces(900) as u32 {
        let nearness = noise(star, 2).powi(4);
        let pace = 0.16 + 0.6 * nearness;
        let offset = vec2(noise(star, 0), noise(star, 1)) * STAR_TILE - eye * pace;
        let at = camera.viewport.offset_to_screen(across_wrap(offset, Vec2::splat(STAR_TILE)));
        if !camera.contains(at, 12.0) {
            continue;
        }
        let color = palette::WHITE.mixed(tint, noise(star, 3) * 0.7);
        if star % 45 == 0 {
            let size = camera.length(8.0 + 2.5 * (time * 1.7 + star as f32).sin());
            canvas.disc(at, 1.0, Paint::additive(color, size * 1.8));
            for ray in [Vec2::X * size, Vec2::Y * size] {
                canvas.line(at - ray, at + ray, 0.7, Paint::additive(color.faded(0.3), 0.0));
            }
        } else {
            let paint = Paint::additive(color.faded(0.3 + 0.4 * noise(star, 4) + 0.3 * nearness), 0.0);
            canvas.line(at, at + streak * pace, 0.9 + 0.8 * nearness, paint);
        }
    }
}

/// Draws the level's planet. In Hoshi, whose name means "star", a sun shines on it.
fn draw_landmark(canvas: &mut Canvas, camera: Camera, scene: &FlightScene, eye: Vec2, colors: [Color; 2]) {
    let seed = u32::from(scene.view.level) + scene.variant.pick(1, 50);
    let side = if noise(seed, 0) < 0.5 { -1.0 } else { 1.0 };
    let place = |home: Vec2| camera.viewport.offset_to_screen(across_wrap(home - eye, Vec2::splat(2600.0)));
    let (home, radius) = (vec2(side * 300.0, 150.0 + 120.0 * noise(seed, 1)), 105.0 + 80.0 * noise(seed, 2));
    let home = home * vec2(1.0, scene.variant.pick(-1.0, 1.0));
    if scene.variant == FlightVariant::Hoshi {
        draw_sun(canvas, place(vec2(-side * 230.0, -250.0)), camera.length(20.0), colors[1]);
    }
    if camera.contains(place(home), camera.length(radius * 2.0)) {
        // The pole leans so that the lit side is the one towards the sun.
        let pole = Vec2::from_angle(if side < 0.0 { 0.2 } else { -1.1 } + 0.4 * noise(seed, 3)) * radius;
        art::planet(canvas, place(home), camera.vector(pole), colors, seed);
    }
}

fn draw_sun(canvas: &mut Canvas, centre: Vec2, radius: f32, tint: Color) {
    let light = tint.mixed(palette::WHITE, 0.6);
    canvas.disc(centre, 0.0, Paint::additive(tint, radius * 14.0));
    for (nth, reach) in [(0.0, 11.0), (1.0, 3.0), (2.0, 6.0), (3.0, 3.0)] {
        let ray = Vec2::from_angle(nth * std::f32::consts::FRAC_PI_4 - 0.5) * radius;
        for tip in [ray * reach, ray * -reach] {
            let (side, tip) = (ray.perp() * 0.12, (centre + tip, light.faded(0.0)));
            canvas.gradient([(centre + side, light.faded(0.5)), (centre - side, light.faded(0.5)), tip, tip]);
        }
    }
    for reach in [1.5, 3.0, 5.0] {
        canvas.disc(centre, 1.5, Paint::additive(light, radius * reach));
    }
}

/// Each point of a square lattice with this pitch that may be in the picture, as a cell's number and its place.
fn lattice(camera: Camera, pitch: f32) -> impl Iterator<Item = ([i32; 2], Vec2)> {
    let (focus, half) = (camera.viewport.focus, camera.half_view());
    let (first, last) = (((focus - half) / pitch).floor().as_ivec2(), ((focus + half) / pitch).as_ivec2());
    (first.x..=last.x)
        .flat_map(move |x| (first.y..=last.y).map(move |y| ([x, y], vec2(x as f32, y as f32) * pitch)))
}

/// Draws Sector 7G's grid, which shows speed and turning. `warp` says how far blasts push a point of it.
pub(crate) fn draw_grid(canvas: &mut Canvas, camera: Camera, color: Color, warp: impl Fn(Vec2) -> Vec2) {
    const STEPS: i32 = 4;
    let step = GRID / STEPS as f32;
    let bent = |point: Vec2| {
        let push = warp(point);
        (camera.viewport.offset_to_screen(point + push - camera.viewport.focus), push.length())
    };
    for (_, corner) in lattice(camera, GRID) {
        let start = bent(corner);
        if !camera.contains(start.0, camera.length(GRID)) {
            continue;
        }
        for axis in [Vec2::X, Vec2::Y] {
            let mut from = start;
            for nth in 1..=STEPS {
                let to = bent(corner + axis * step * nth as f32);
                let strength = 0.11 + ((from.1 + to.1) * 0.008).min(0.4);
                // The round ends are pulled in, or they would overlap and show as dots.
                let end = (to.0 - from.0).normalize_or_zero() * 0.5;
                canvas.line(from.0 + end, to.0 - end, 1.0, Paint::additive(color.faded(strength), 0.0));
                from = to;
            }
            let arm = camera.vector(axis * 7.0);
            canvas.line(start.0 - arm, start.0 + arm, 1.0, Paint::additive(color.faded(0.35), 0.0));
        }
    }
}

/// Draws Hoshi's field of dots, which shows speed, and lights up where blasts push it.
fn draw_lattice(canvas: &mut Canvas, camera: Camera, color: Color, warp: impl Fn(Vec2) -> Vec2) {
    for (_, point) in lattice(camera, 50.0).filter(|([x, y], _)| (x + y) % 2 == 0) {
        let (at, push) = (camera.viewport.offset_to_screen(point - camera.viewport.focus), warp(point));
        let paint = Paint::additive(color.faded(0.16 + push.length() * 0.03), 0.0);
        canvas.line(at + camera.vector(push) * 0.5, at + camera.vector(push), 1.6, paint);
    }
}
