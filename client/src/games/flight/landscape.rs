//! Two kinds of space. Sector 7G's turns round the viewer, and Hoshi's streams past.

use std::f32::consts::TAU;

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::games::flight::Breed;

use super::{
    art::{self, Mood},
    space::{self, Camera},
};
use crate::{
    fx::{detail_scale, draw_clouds, noise, star_count},
    gfx::{Canvas, Paint, Tint, Viewport, palette},
};

pub(super) fn draw_sector(canvas: &mut Canvas, rect: Rect, time: f32) {
    draw_clouds(
        canvas,
        rect,
        &[(vec2(0.1, 0.1), palette::CYAN, 0.3), (vec2(0.95, 0.95), palette::GREEN, 0.2)],
    );
    let (reach, turn, scale) = (rect.size().length() / 2.0, time * 0.05, detail_scale(rect));
    let viewport = Viewport::camera(rect, Vec2::ZERO, reach / 760.0, Vec2::from_angle(turn + 0.3));
    space::draw_grid(canvas, Camera { viewport, bounds: rect }, palette::CYAN, |_| Vec2::ZERO);
    let offset = |nth| Vec2::from_angle(noise(nth, 0) * TAU + turn) * noise(nth, 1).sqrt() * reach;
    for star in 0..star_count(rect) * 3 / 2 {
        let (at, nearness) = (rect.center() + offset(star), noise(star, 2).powi(2));
        let paint = Paint::additive(palette::WHITE.faded(0.25 + 0.5 * nearness), 0.0);
        canvas.line(at, at - offset(star).perp() * 0.03 * nearness, 0.9 + 0.7 * nearness, paint);
    }
    let mark = canvas.mark();
    for node in 0..7 {
        let way = Vec2::from_angle(node as f32 * TAU / 7.0 + turn);
        let at = rect.center() + way * reach * (0.6 + 0.3 * noise(node, 3));
        art::node(canvas, at, 2.0 + 11.0 * scale, false, time * 0.4 + node as f32);
    }
    canvas.fade_since(mark, 0.25);
}

pub(super) fn draw_hoshi(canvas: &mut Canvas, rect: Rect, time: f32) {
    draw_clouds(
        canvas,
        rect,
        &[(vec2(0.15, 0.95), palette::VIOLET, 0.36), (vec2(0.9, 0.05), palette::RED, 0.32)],
    );
    let (way, scale) = (vec2(-0.87, 0.5), detail_scale(rect));
    let room = rect.size() + 260.0 * scale;
    let drift = |nth, speed: f32| {
        let start = vec2(noise(nth, 0), noise(nth, 1)) * room;
        rect.point() + (start + way * speed * scale * time).rem_euclid(room) - 130.0 * scale
    };
    for star in 0..star_count(rect) * 2 {
        let nearness = noise(star, 2).powi(3);
        let at = drift(star, 8.0 + 60.0 * nearness);
        let color = palette::WHITE.mixed(palette::PINK, noise(star, 3)).faded(0.3 + 0.4 * nearness);
        canvas.line(
            at,
            at - way * 46.0 * scale * nearness,
            0.9 + 0.6 * nearness,
            Paint::additive(color, 0.0),
        );
    }
    let mark = canvas.mark();
    for (wave, breed) in (0..).zip([Breed::Dart, Breed::Wing, Breed::Lancer, Breed::Dart]) {
        let (leader, nose) = (drift(wave, 22.0 + 6.0 * wave as f32), way * (2.0 + 11.0 * scale));
        for column in [0.0_f32, -1.0, 1.0] {
            let centre = leader + nose.rotate(vec2(-2.4 * column.abs(), 2.6 * column));
            art::enemy(canvas, breed, centre, nose, Mood::cruising(time * 0.4));
        }
    }
    canvas.fade_since(mark, 0.28);
}
