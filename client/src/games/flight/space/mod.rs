//! Space, and all that flies in it.

mod camera;
mod enemies;
mod guides;
mod overlays;
mod players;
mod sky;

use macroquad::prelude::Vec2;
use seedcade_shared::games::flight::{TerrainKind, View};

pub(super) use self::{camera::Camera, sky::draw_grid};
use super::{
    FlightVariant, art,
    effects::FlightEffects,
    scene::{FlightScene, Pane},
};
use crate::{
    gfx::{Canvas, Tint, palette},
    stage::{px, ships},
    ui::Ui,
};

const NODE_RADIUS: f32 = 25.0;
const ENEMY_SHOT_RADIUS: f32 = 9.5;

/// Fills what the panes leave bare.
pub(super) fn draw_sky(ui: &mut Ui, scene: &FlightScene) {
    if is_split(scene) {
        ui.canvas.fill_rect(ui.screen, palette::NIGHT);
    }
}

pub(super) fn draw(ui: &mut Ui, scene: &FlightScene, pane: &Pane, effects: &FlightEffects) {
    let (view, canvas, quality, ship) = (scene.view, &mut ui.canvas, ui.quality, pane.followed);
    let camera = Camera {
        viewport: pane.viewport.shifted(if quality.shakes { effects.shake() } else { Vec2::ZERO }),
        bounds: if is_split(scene) { pane.viewport.rect } else { ui.screen },
    };
    sky::draw(canvas, scene, camera, ship, effects, quality);
    draw_terrain(canvas, scene, camera, TerrainKind::Nebula);
    draw_terrain(canvas, scene, camera, TerrainKind::Rock);
    draw_gate(canvas, view, camera, scene.time);
    if scene.variant == FlightVariant::Sector7G && ship.is_flying {
        guides::draw_lines(canvas, scene, camera, ship, effects.journey(ship.seat).clearness);
    }
    enemies::draw_hosts(canvas, scene, camera, effects);
    for node in &view.nodes {
        if let Some(centre) = camera.show(px(node.pos), NODE_RADIUS * 3.0) {
            let time = scene.time + f32::from(node.id);
            art::node(canvas, centre, camera.length(NODE_RADIUS), node.is_prize, time);
        }
    }
    effects.draw(canvas, camera, quality);
    effects.draw_popups(canvas, camera);
    draw_players_shots(canvas, scene, camera);
    enemies::draw_others(canvas, scene, camera, effects, quality);
    overlays::draw_jump(canvas, scene, camera, ship, effects);
    view.flying().for_each(|ship| players::draw(canvas, scene, camera, ship, effects));
    if view.lull == 0 || view.gate.is_none() {
        draw_enemies_shots(canvas, scene, camera);
    }
    overlays::draw_danger(canvas, scene, camera, effects.journey(ship.seat).hurt, quality);
    if scene.variant == FlightVariant::Hoshi && ship.is_flying {
        guides::draw_edge_arrows(canvas, scene, camera, ship);
    }
    for mate in view.flying().filter(|ship| ship.seat != pane.owner.seat && scene.roster.has_names()) {
        players::draw_name(canvas, scene, camera, mate);
    }
}

fn is_split(scene: &FlightScene) -> bool {
    scene.view.ships.iter().filter(|ship| scene.roster.is_own(ship.seat)).count() > 1
}

fn draw_terrain(canvas: &mut Canvas, scene: &FlightScene, camera: Camera, kind: TerrainKind) {
    for terrain in scene.view.terrain.iter().filter(|terrain| terrain.kind == kind) {
        let (pos, radius) = (px(terrain.pos), terrain.radius.to_px());
        let Some(centre) = camera.show(pos, radius * 1.2) else { continue };
        // Terrain never moves, so its place can choose its shape.
        let (axis, seed) = (camera.vector(Vec2::X * radius), (pos.x.abs() * 31.0 + pos.y.abs()) as u32);
        match kind {
            TerrainKind::Rock => art::rock(canvas, centre, axis, seed),
            _ => art::nebula(canvas, centre, axis, seed, scene.time),
        }
    }
}

fn draw_gate(canvas: &mut Canvas, view: &View, camera: Camera, time: f32) {
    if let Some(gate) = view.gate
        && let Some(centre) = camera.show(px(gate.pos), gate.radius.to_px() * 3.0)
    {
        art::gate(canvas, centre, camera.vector(Vec2::X * gate.radius.to_px()), gate.nodes_needed, time);
    }
}

fn draw_players_shots(canvas: &mut Canvas, scene: &FlightScene, camera: Camera) {
    for shot in &scene.view.bullets {
        if let Some(seat) = shot.seat
            && let Some(head) = camera.show(scene.place(shot.pos, shot.vel), 50.0)
        {
            let color = palette::seat(seat).faded(f32::from(shot.life) / 6.0);
            ships::bullet(canvas, head, camera.vector(px(shot.vel)) * -2.4, camera.length(5.0), color);
        }
    }
}

fn draw_enemies_shots(canvas: &mut Canvas, scene: &FlightScene, camera: Camera) {
    for shot in scene.view.bullets.iter().filter(|shot| shot.seat.is_none()) {
        if let Some(head) = camera.show(scene.place(shot.pos, shot.vel), 60.0) {
            let (tail, opacity) = (camera.vector(px(shot.vel)) * -7.0, (f32::from(shot.life) / 5.0).min(1.0));
            art::enemy_shot(canvas, head, tail, camera.length(ENEMY_SHOT_RADIUS), opacity);
        }
    }
}
