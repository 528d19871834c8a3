//! The marsh that the duck flies over.

use macroquad::prelude::{Color, Rect, vec2};
use seedcade_shared::games::runner::{FLOOR, Kind, Thing};

use super::{camera::CourseCamera, scene::bounds};
use crate::{
    art::marsh::{CAP, CLOUD, HILL, LILY, POST, REEDS, WILLOW},
    fx::noise,
    gfx::{Canvas, Tint, palette},
};

const SKY: [Color; 2] = [Color::from_hex(0x62b9ea), Color::from_hex(0xd2f1f2)];
const WATER: [Color; 2] = [Color::from_hex(0x49b3c9), Color::from_hex(0x1c5f8c)];
const LEAVES: [Color; 2] = [Color::from_hex(0x1f5a44), Color::from_hex(0x2f7d4f)];
/// The height of one section of a post, less an overlap that hides the seam.
const SECTION: f32 = 118.0;

/// Draws what is behind the posts.
pub(super) fn draw_back(canvas: &mut Canvas, screen: Rect, camera: CourseCamera, scroll: f32) {
    let floor = FLOOR.to_px();
    canvas.vertical_gradient(camera.band(screen, 0.0, floor), SKY[0], SKY[1]);
    for (nth, x) in camera.row(screen, scroll * 0.08, 400.0) {
        CLOUD.draw(canvas, camera.place(vec2(x, 130.0 + 220.0 * noise(nth, 0))).faded(0.85));
    }
    for (figure, pace, spacing) in [(&HILL, 0.16, 460.0), (&WILLOW, 0.35, 560.0), (&REEDS, 0.65, 230.0)] {
        for (nth, x) in camera.row(screen, scroll * pace, spacing) {
            let size = 0.75 + 0.4 * noise(nth, 1);
            figure.draw(
                canvas,
                camera.place(vec2(x + spacing * 0.4 * noise(nth, 2), floor + 1.0)).stretched(size, size),
            );
        }
    }
}

/// Draws what hides the ends of the posts.
pub(super) fn draw_front(canvas: &mut Canvas, screen: Rect, camera: CourseCamera, scroll: f32) {
    let floor = FLOOR.to_px();
    canvas.vertical_gradient(camera.band(screen, floor - 4.0, f32::MAX), WATER[0], WATER[1]);
    for (nth, x) in camera.row(screen, scroll, 110.0) {
        let at = vec2(x, floor + 16.0 + 420.0 * noise(nth, 3).powi(2));
        canvas.line(
            camera.at(at),
            camera.at(at + vec2(46.0, 0.0)),
            4.0 * camera.scale,
            palette::WHITE.faded(0.3),
        );
        if noise(nth, 4) < 0.3 {
            LILY.draw(canvas, camera.place(at + vec2(70.0, 26.0)));
        }
    }
    // Leaves along the top show why a duck cannot fly over the posts.
    canvas.vertical_gradient(camera.band(screen, f32::MIN, 0.0), LEAVES[0], LEAVES[1]);
    for (nth, x) in camera.row(screen, scroll, 54.0) {
        canvas.disc(camera.at(vec2(x, -22.0)), (34.0 + 12.0 * noise(nth, 5)) * camera.scale, LEAVES[1]);
    }
}

pub(super) fn draw_thing(canvas: &mut Canvas, camera: CourseCamera, thing: &Thing) {
    if thing.kind != Kind::Post {
        return;
    }
    let rect = bounds(thing);
    let sections = (rect.h / SECTION).round().max(1.0);
    for nth in 0..sections as u32 {
        let top = vec2(rect.x, rect.y + rect.h * nth as f32 / sections);
        POST.draw(canvas, camera.place(top).stretched(1.0, rect.h / sections / SECTION));
    }
    let (end, way) = if rect.y > 0.0 { (rect.y - 2.0, 1.0) } else { (rect.bottom() + 3.0, -1.0) };
    CAP.draw(canvas, camera.place(vec2(rect.center().x, end)).stretched(1.0, way));
    // Arrows mark a post that moves.
    for (down, tip) in [(62.0, -1.0), (84.0, 1.0)].into_iter().filter(|_| thing.sway.to_px() > 0.0) {
        let base = vec2(rect.center().x, end + down * way);
        for side in [-16.0, 16.0] {
            let ends =
                [base + vec2(side, 0.0), base + vec2(0.0, 14.0 * tip * way)].map(|point| camera.at(point));
            canvas.line(ends[0], ends[1], 6.0 * camera.scale, palette::CREAM);
        }
    }
}
