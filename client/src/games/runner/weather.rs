//! The gusts, the dusk and the rain of the marsh.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::runner::{FLOOR, Kind, Thing, Zone};

use super::{
    camera::CourseCamera,
    scene::{RunnerScene, bounds},
};
use crate::{
    fx::{noise, span},
    gfx::{Canvas, Paint, Tint, around, palette},
};

/// What the colours of the marsh are multiplied by at night.
const NIGHT_TINT: Color = Color::from_hex(0x3a3c78);
const SUNSET_TINT: Color = Color::from_hex(0xffa585);

/// How far the runners are into the zones that `is_within`, from 0 to 1.
fn depth(scene: &RunnerScene, is_within: fn(Zone) -> bool) -> f32 {
    match scene.view.zones.iter().position(|start| is_within(start.zone)) {
        None => 0.0,
        Some(0) => 1.0,
        Some(nth) => span(scene.view.zones[nth].x.to_px(), 1200.0, -400.0),
    }
}

fn darkness(scene: &RunnerScene) -> f32 {
    depth(scene, |zone| matches!(zone, Zone::Dusk | Zone::Storm))
}

/// The colour of the light on the scenery, unless it is day.
pub(super) fn light(scene: &RunnerScene) -> Option<Color> {
    let late = darkness(scene);
    (late > 0.0).then(|| {
        palette::WHITE.mixed(SUNSET_TINT, span(late, 0.0, 0.4)).mixed(NIGHT_TINT, span(late, 0.4, 1.0))
    })
}

/// Draws what the dark does not dim: the gusts, the lanterns beside each gap, the fireflies and the rain.
pub(super) fn draw(canvas: &mut Canvas, screen: Rect, scene: &RunnerScene) {
    let (camera, scroll, late) = (scene.camera, scene.scroll(), darkness(scene));
    scene.draw_things(canvas, |canvas, camera, thing| match thing.kind {
        Kind::Updraught => draw_gust(canvas, camera, thing, -1.0, scroll),
        Kind::Downdraught => draw_gust(canvas, camera, thing, 1.0, scroll),
        Kind::Post if late > 0.0 => {
            let rect = bounds(thing);
            let at = camera
                .at(vec2(rect.center().x, if rect.y > 0.0 { rect.y + 14.0 } else { rect.bottom() - 14.0 }));
            canvas.disc(at, 0.0, Paint::additive(palette::GOLD.faded(0.7 * late), 130.0 * camera.scale));
            let glass = around(at, 18.0 * camera.scale, 24.0 * camera.scale);
            canvas.panel(glass, 6.0 * camera.scale, palette::GOLD.mixed(palette::CREAM, 0.5).faded(late));
            canvas.border(glass, 6.0 * camera.scale, 2.5 * camera.scale, palette::PLUM.faded(late));
            for y in [glass.y, glass.bottom()] {
                canvas.line(
                    vec2(glass.x, y),
                    vec2(glass.right(), y),
                    5.0 * camera.scale,
                    palette::PLUM.faded(late),
                );
            }
        }
        _ => {}
    });
    let rain = depth(scene, |zone| zone == Zone::Storm);
    for (nth, x) in camera.row(screen, scroll * 0.8, 50.0).filter(|_| late > 0.0) {
        let (glint, y) =
            ((scroll * 0.012 + 9.0 * noise(nth, 0)).sin().max(0.0), FLOOR.to_px() * noise(nth, 1));
        let firefly = Paint::neon(palette::GREEN.faded(glint * late * (1.0 - rain)), 6.0);
        canvas.disc(camera.at(vec2(x, y)), 2.0 * camera.scale, firefly);
        let drop = vec2(x, (y + scroll * 3.0) % FLOOR.to_px());
        canvas.line(
            camera.at(drop),
            camera.at(drop + vec2(-9.0, 30.0)),
            1.2,
            palette::WHITE.faded(0.35 * rain),
        );
    }
}

/// Draws arrows that stream the way that the gust blows. `way` is 1 for down, and -1 for up.
fn draw_gust(canvas: &mut Canvas, camera: CourseCamera, gust: &Thing, way: f32, scroll: f32) {
    let (rect, color) = (bounds(gust), if way < 0.0 { palette::WHITE } else { palette::VIOLET });
    let (corner, size) = (camera.at(rect.point()), rect.size() * camera.scale);
    canvas.fill_rect(Rect::new(corner.x, corner.y, size.x, size.y), color.faded(0.16));
    for nth in 0..8 {
        let share = (nth as f32 / 8.0 + way * scroll * 0.0016).rem_euclid(1.0);
        let tip = rect.point() + rect.size() * vec2(if nth % 2 == 0 { 0.3 } else { 0.7 }, share);
        let opacity = span(0.5 - (share - 0.5).abs(), 0.0, 0.1);
        for (width, color) in [(10.0, palette::PLUM), (5.0, color)] {
            for back in [vec2(-16.0, -18.0), vec2(16.0, -18.0), Vec2::Y * -46.0] {
                canvas.line(
                    camera.at(tip),
                    camera.at(tip + back * way),
                    width * camera.scale,
                    color.faded(opacity),
                );
            }
        }
    }
}
