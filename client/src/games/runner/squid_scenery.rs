//! The districts of the fish market that the squid flees.

use macroquad::prelude::{Color, Rect, vec2};
use seedcade_shared::games::runner::{FLOOR, Zone};

use super::camera::CourseCamera;
use crate::{
    art::{
        cold_store::{COOLER, SHELVES},
        market::{GATE, STALL, TANK, WINDOW},
        quay::{BOAT, CRANE, LIGHTHOUSE},
    },
    fx::noise,
    gfx::{Canvas, Paint, Tint, palette},
};

const WALL: Color = Color::from_hex(0x1f4654);
pub(super) const SHADE: Color = Color::from_hex(0x122b38);
const ICY_WALL: Color = Color::from_hex(0x274a70);
const SKY: [Color; 2] = [Color::from_hex(0x1b2150), Color::from_hex(0x7a4a78)];
const SEA: Color = Color::from_hex(0x23305f);
/// The level of the sea's far edge.
const HORIZON: f32 = 520.0;

/// Draws each district from where it starts, which is given as its distance from the runners.
pub(super) fn draw(
    canvas: &mut Canvas,
    screen: Rect,
    camera: CourseCamera,
    scroll: f32,
    districts: &[(Zone, f32)],
) {
    let edge = |nth: usize| match districts.get(nth) {
        _ if nth == 0 => screen.x,
        Some(&(_, x)) => camera.at(vec2(x, 0.0)).x.max(screen.x).min(screen.right()),
        None => screen.right(),
    };
    for (nth, &(district, _)) in districts.iter().enumerate() {
        let (part, mark) = (Rect { x: edge(nth), w: edge(nth + 1) - edge(nth), ..screen }, canvas.mark());
        if part.w > 0.0 {
            draw_district(canvas, part, camera, scroll, district);
        }
        if part.w < screen.w {
            canvas.clip_since(mark, part, 0.0);
        }
    }
    for &(_, x) in districts.iter().skip(1) {
        // It is as dim as the rest of the backdrop, or it would look like a wall in the way.
        GATE.draw(canvas, camera.place(vec2(x, FLOOR.to_px())).tinted(palette::WHITE.mixed(WALL, 0.6)));
    }
}

fn draw_district(canvas: &mut Canvas, screen: Rect, camera: CourseCamera, scroll: f32, district: Zone) {
    let floor = FLOOR.to_px();
    let (wall, tiles, draw_back): (_, _, fn(&mut _, _, _, _)) = match district {
        Zone::ColdStore => (ICY_WALL, [0xdff3ff, 0x9cc6e6], draw_cold_store),
        Zone::Quay => (SEA, [0x9a6a48, 0x7c5138], draw_quay),
        _ => (WALL, [0xc9d8d2, 0x5f8f98], draw_hall),
    };
    canvas.fill_rect(camera.band(screen, f32::MIN, 0.0), SHADE);
    canvas.vertical_gradient(camera.band(screen, 0.0, floor), wall.mixed(SHADE, 0.6), wall);
    draw_back(canvas, screen, camera, scroll);
    canvas.vertical_gradient(camera.band(screen, floor, f32::MAX), wall, palette::NIGHT.mixed(SHADE, 0.5));
    for (nth, x) in camera.row(screen, scroll, 70.0) {
        for (row, [top, bottom]) in (0..).zip([[0.0, 30.0], [30.0, 72.0]]) {
            let corners = [vec2(0.0, top), vec2(70.0, top), vec2(70.0, bottom), vec2(0.0, bottom)];
            // The quay's planks run through both rows, where tiles are chequered.
            let shade = nth.wrapping_add(if district == Zone::Quay { 0 } else { row }) % 2;
            let color = Color::from_hex(tiles[shade as usize]).mixed(wall, 0.25 + 0.3 * row as f32);
            canvas
                .gradient(corners.map(|corner| (camera.at(vec2(x - corner.y * 0.5, floor) + corner), color)));
        }
    }
    canvas.fill_rect(camera.band(screen, floor - 2.0, floor + 3.0), palette::PLUM);
    canvas.fill_rect(camera.band(screen, -14.0, 2.0), palette::PLUM);
}

fn draw_hall(canvas: &mut Canvas, screen: Rect, camera: CourseCamera, scroll: f32) {
    for (_, x) in camera.row(screen, scroll * 0.15, 380.0) {
        WINDOW.draw(canvas, camera.place(vec2(x, 370.0)).faded(0.7));
    }
    for (nth, x) in camera.row(screen, scroll * 0.45, 470.0) {
        let figure = if noise(nth, 0) < 0.6 { &STALL } else { &TANK };
        figure.draw(canvas, camera.place(vec2(x, FLOOR.to_px())).tinted(palette::WHITE.mixed(WALL, 0.35)));
    }
}

fn draw_cold_store(canvas: &mut Canvas, screen: Rect, camera: CourseCamera, scroll: f32) {
    for (_, x) in camera.row(screen, scroll * 0.15, 520.0) {
        COOLER.draw(canvas, camera.place(vec2(x, 170.0)).faded(0.6));
    }
    for (nth, x) in camera.row(screen, scroll * 0.45, 400.0) {
        let placement = camera.place(vec2(x, FLOOR.to_px())).stretched(1.0, 0.85 + 0.3 * noise(nth, 0));
        SHELVES.draw(canvas, placement.tinted(palette::WHITE.mixed(ICY_WALL, 0.4)));
    }
    for (nth, x) in camera.row(screen, scroll * 0.7, 45.0) {
        let fallen = (noise(nth, 1) + scroll * 0.0003).fract() * FLOOR.to_px();
        canvas.disc(
            camera.at(vec2(x, fallen)),
            (1.5 + 2.0 * noise(nth, 2)) * camera.scale,
            palette::WHITE.faded(0.4),
        );
    }
}

fn draw_quay(canvas: &mut Canvas, screen: Rect, camera: CourseCamera, scroll: f32) {
    canvas.vertical_gradient(camera.band(screen, 0.0, HORIZON), SKY[0], SKY[1]);
    for (nth, x) in camera.row(screen, scroll * 0.02, 40.0) {
        let at = camera.at(vec2(x, 20.0 + 330.0 * noise(nth, 0)));
        canvas.disc(at, 1.6 * camera.scale, palette::CREAM.faded(0.8 * noise(nth, 1)));
    }
    for (_, x) in camera.row(screen, scroll * 0.06, 1500.0) {
        LIGHTHOUSE.draw(canvas, camera.place(vec2(x, HORIZON + 4.0)).stretched(0.8, 0.8));
        let moon = Paint::neon(palette::CREAM.faded(0.8), 30.0 * camera.scale);
        canvas.disc(camera.at(vec2(x + 620.0, 120.0)), 34.0 * camera.scale, moon);
    }
    for (nth, x) in camera.row(screen, scroll * 0.25, 640.0) {
        let swell = 4.0 * (scroll * 0.006 + nth as f32).sin();
        BOAT.draw(canvas, camera.place(vec2(x, 585.0 + swell)).tinted(palette::WHITE.mixed(SEA, 0.3)));
    }
    for (_, x) in camera.row(screen, scroll * 0.55, 1100.0) {
        CRANE.draw(canvas, camera.place(vec2(x, FLOOR.to_px())));
    }
}
