//! The fish market that the squid flees.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::runner::{FLOOR, Kind, Thing};

use super::{camera::CourseCamera, scene::bounds};
use crate::{
    art::market::{BIN, CRAB, CRATE, DUCT, FAN, FISH, JAR, LAMP, STALL, TANK, WINDOW},
    fx::noise,
    gfx::{Canvas, Paint, Tint, palette},
};

const WALL: Color = Color::from_hex(0x1f4654);
const SHADE: Color = Color::from_hex(0x122b38);
const TILES: [Color; 2] = [Color::from_hex(0xc9d8d2), Color::from_hex(0x5f8f98)];

pub(super) fn draw(canvas: &mut Canvas, screen: Rect, camera: CourseCamera, scroll: f32) {
    let floor = FLOOR.to_px();
    canvas.fill_rect(camera.band(screen, f32::MIN, 0.0), SHADE);
    canvas.vertical_gradient(camera.band(screen, 0.0, floor), WALL.mixed(SHADE, 0.6), WALL);
    canvas.vertical_gradient(camera.band(screen, floor, f32::MAX), WALL, palette::NIGHT.mixed(SHADE, 0.5));
    for (_, x) in camera.row(screen, scroll * 0.15, 380.0) {
        WINDOW.draw(canvas, camera.place(vec2(x, 370.0)).faded(0.7));
    }
    for (nth, x) in camera.row(screen, scroll * 0.45, 470.0) {
        let figure = if noise(nth, 0) < 0.6 { &STALL } else { &TANK };
        figure.draw(canvas, camera.place(vec2(x, floor)).tinted(palette::WHITE.mixed(WALL, 0.35)));
    }
    for (nth, x) in camera.row(screen, scroll, 70.0) {
        for (row, [top, bottom]) in (0..).zip([[0.0, 30.0], [30.0, 72.0]]) {
            let corners = [vec2(0.0, top), vec2(70.0, top), vec2(70.0, bottom), vec2(0.0, bottom)];
            let color = TILES[(nth.wrapping_add(row) % 2) as usize].mixed(WALL, 0.25 + 0.3 * row as f32);
            canvas
                .gradient(corners.map(|corner| (camera.at(vec2(x - corner.y * 0.5, floor) + corner), color)));
        }
    }
    canvas.fill_rect(camera.band(screen, floor - 2.0, floor + 3.0), palette::PLUM);
    canvas.fill_rect(camera.band(screen, -14.0, 2.0), palette::PLUM);
}

pub(super) fn draw_thing(canvas: &mut Canvas, camera: CourseCamera, thing: &Thing) {
    let rect = bounds(thing);
    let (middle, foot) = (rect.center(), vec2(rect.center().x, rect.bottom()));
    if thing.kind.hangs() {
        canvas.line(camera.at(middle * Vec2::X), camera.at(middle), 3.0 * camera.scale, SHADE);
    }
    let glow = |canvas: &mut Canvas, at, reach: f32| {
        canvas.disc(camera.at(at), 0.0, Paint::additive(palette::GOLD.faded(0.5), reach * camera.scale));
    };
    match thing.kind {
        Kind::Lamp => glow(canvas, foot, 110.0),
        ware if ware.breaks() => glow(canvas, middle, 56.0),
        _ => {}
    }
    let (figure, placement) = match thing.kind {
        Kind::Crate => (&CRATE, camera.place(rect.point())),
        Kind::Bin => (&BIN, camera.place(rect.point())),
        Kind::Fan => (&FAN, camera.place(middle).stretched(0.85 + 0.15 * (middle.x * 0.08).cos(), 1.0)),
        Kind::Lamp => (&LAMP, camera.place(middle)),
        Kind::Duct => (&DUCT, camera.place(middle)),
        Kind::Jar => (&JAR, camera.place(foot)),
        Kind::Crab => (&CRAB, camera.place(foot)),
        _ => (&FISH, camera.place(foot)),
    };
    figure.draw(canvas, placement);
}
