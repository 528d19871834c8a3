//! The planets and all that is on and between them.

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    games::whirligig::{Aim, FULL_HEALTH, Phase, TANK_RADIUS, Tank, View},
    labels,
};

use super::{aiming, art, camera, effects::WhirligigEffects, scene::WhirligigScene, terrain::Terrain};
use crate::{
    fx::draw_sky,
    gfx::{Canvas, Paint, Text, Tint, Viewport, around, palette},
    stage::{direction, px},
    ui::Ui,
};

/// The smallest radius at which a tank is drawn, however far the camera has zoomed out.
const SMALLEST_TANK: f32 = 11.0;

pub(super) fn draw(ui: &mut Ui, scene: &WhirligigScene, terrain: &Terrain, effects: &WhirligigEffects) {
    let (canvas, WhirligigScene { view, viewport, .. }) = (&mut ui.canvas, scene);
    draw_sky(canvas, ui.screen, palette::INDIGO, scene.time);
    terrain.draw(canvas, *viewport);
    effects.draw_trails(canvas, scene);
    for tank in view.tanks.iter().filter(|tank| tank.health == 0) {
        art::wreck(canvas, viewport.to_screen(px(tank.pos)), up_on_screen(*viewport, tank), scene.time);
    }
    for ((seat, tank), &barrel) in
        (0..).map(Seat).zip(&view.tanks).zip(&effects.barrels).filter(|((_, tank), _)| tank.health > 0)
    {
        let own = scene.own.filter(|&(own, _)| own == seat).map(|(_, aim)| aim);
        let barrel = own.map_or(barrel, |aim| direction(aim.direction()));
        if view.phase == Phase::Aiming && seat == view.mover {
            draw_arrow(canvas, scene, tank, viewport.direction_to_screen(barrel), own.unwrap_or(tank.aim));
        }
        draw_tank(canvas, *viewport, seat, tank, barrel);
        draw_label(canvas, scene, seat, tank);
    }
    for shot in &view.shots {
        let at = viewport.to_screen(px(shot.pos) - px(shot.velocity()) * (1.0 - scene.blend));
        art::shot(canvas, at, (4.5 * viewport.scale).max(2.5), palette::seat(view.mover));
    }
    effects.particles.draw(canvas, *viewport);
    if view.is_sudden_death && matches!(view.phase, Phase::Aiming | Phase::Flight) {
        let (heat, screen) = (palette::RED.faded(0.2 + 0.05 * (scene.time * 3.0).sin()), ui.screen);
        let band = Rect { h: screen.h * 0.25, ..screen };
        canvas.vertical_gradient(band, heat, heat.faded(0.0));
        canvas.vertical_gradient(Rect { y: screen.bottom() - band.h, ..band }, heat.faded(0.0), heat);
    }
    effects.popups.draw(canvas, viewport.rect, |at| viewport.to_screen(at) - Vec2::Y * 20.0);
}

pub(super) fn draw_level(canvas: &mut Canvas, rect: Rect, view: &View) {
    let (viewport, mut terrain) = (camera::overview(view, rect), Terrain::default());
    terrain.follow(&view.sky);
    terrain.draw(canvas, viewport);
    for (seat, tank) in (0..).map(Seat).zip(&view.tanks) {
        draw_tank(canvas, viewport, seat, tank, direction(tank.up));
    }
}

fn draw_tank(canvas: &mut Canvas, viewport: Viewport, seat: Seat, tank: &Tank, barrel: Vec2) {
    let (centre, up) = (viewport.to_screen(px(tank.pos)), up_on_screen(viewport, tank));
    art::tank(canvas, seat, centre, up, viewport.direction_to_screen(barrel));
    if tank.is_shielded {
        canvas.disc(centre + up * 0.2, up.length() * 1.8, Paint::additive(palette::WHITE.faded(0.07), 0.0));
        canvas.ring(
            centre + up * 0.2,
            up.length() * 1.8,
            1.0,
            Paint::additive(palette::WHITE.faded(0.5), 4.0),
        );
    }
}

/// The direction away from a tank's ground, as long as its radius on the screen.
fn up_on_screen(viewport: Viewport, tank: &Tank) -> Vec2 {
    viewport.direction_to_screen(direction(tank.up))
        * (TANK_RADIUS.to_px() * viewport.scale).max(SMALLEST_TANK)
}

/// Draws a tank's health under its tracks, where it is never in the way of the aim.
fn draw_label(canvas: &mut Canvas, scene: &WhirligigScene, seat: Seat, tank: &Tank) {
    let up = scene.viewport.direction_to_screen(direction(tank.up));
    let centre = scene.viewport.to_screen(px(tank.pos))
        - up * (Vec2::new(22.0, 8.0) + up_on_screen(scene.viewport, tank).length());
    let bar = around(centre, 28.0, 4.0);
    canvas.panel(around(centre, 31.0, 7.0), 3.0, palette::NIGHT.faded(0.85));
    canvas.panel(
        Rect { w: bar.w * f32::from(tank.health) / f32::from(FULL_HEALTH), ..bar },
        2.0,
        palette::seat(seat),
    );
    if scene.roster.solo() == Some(seat) {
        canvas.text(
            labels::YOU,
            around(centre - Vec2::Y * 10.0 * up.y.signum(), 40.0, 0.0),
            Text::TINY.centred(),
        );
    }
}

fn draw_arrow(canvas: &mut Canvas, scene: &WhirligigScene, tank: &Tank, way: Vec2, aim: Aim) {
    let (from, color) = (scene.viewport.to_screen(px(tank.pos)), palette::seat(scene.view.mover));
    let tip = from + way * aiming::arrow_length(aim);
    canvas.ring(from, 20.0 + 2.0 * (scene.time * 5.0).sin(), 1.2, Paint::additive(color.faded(0.6), 6.0));
    canvas.line(tip, from + way * (aiming::SHORTEST + aiming::FULL_PULL), 1.0, color.faded(0.22));
    canvas.line(from + way * 22.0, tip, 2.0, Paint::neon(color, 6.0));
    for side in [-2.6, 2.6] {
        canvas.line(tip, tip + Vec2::from_angle(side).rotate(way) * 9.0, 2.0, Paint::neon(color, 6.0));
    }
}
