//! Points at what is off the screen: with lines in Sector 7G, and with arrows at the edge in Hoshi.

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::games::flight::{Breed, Enemy, Node, Ship, Tactic};

use super::Camera;
use crate::{
    fx::span,
    games::flight::{art, scene::FlightScene},
    gfx::{Canvas, Tint, palette},
    stage::px,
};

/// Lines keep this far from the ship and from their targets, in the world's pixels.
const CLEARANCE: f32 = 62.0;

/// Draws a line from the ship towards each thing that matters. `clearness` fades them all, from 1 to 0.
pub(super) fn draw_lines(
    canvas: &mut Canvas,
    scene: &FlightScene,
    camera: Camera,
    ship: &Ship,
    clearness: f32,
) {
    let (view, from, mark) = (scene.view, camera.at(scene.pose(ship).0), canvas.mark());
    let reach = camera.viewport.rect.size().min_element() * 0.42;
    let mut line = |target: Vec2, color: Color, weight: f32| {
        let (offset, clear) = (camera.at(target) - from, camera.length(CLEARANCE));
        let (way, distance) = (offset.normalize_or_zero(), offset.length());
        // A line grows as its target comes near, so that its length tells the distance.
        let wanted = reach * (1.6 * reach * weight / distance).clamp((0.58 * weight).min(1.0), 1.0);
        let length = wanted.min(distance - clear).min(camera.room(from, way, 12.0));
        if length > clear {
            let color = color.faded((length - clear) / 30.0);
            let ends = [from + way * clear, from + way * length];
            art::guide(canvas, ends, [palette::seat(ship.seat).faded(color.a), color], 1.2 * weight);
            art::arrow(canvas, ends[1], way * 5.5 * weight, color);
        }
    };
    let is_raid = view.gate.is_some();
    for enemy in
        view.enemies.iter().filter(|enemy| !is_raid || is_hunter(enemy) && !view.is_in_nebula(enemy.pos))
    {
        // In a crowd, lines to what is in plain sight would only hide it.
        let place = scene.place(enemy.pos, enemy.vel);
        let off_centre =
            ((camera.at(place) - camera.bounds.center()).abs() / camera.bounds.size()).max_element();
        let opacity = if is_raid { span(off_centre, 0.3, 0.5) } else { 1.0 };
        if opacity > 0.0 {
            line(place, art::color(enemy.breed).faded(0.75 * opacity), 0.85);
        }
    }
    let distance = |node: &&Node| camera.at(px(node.pos)).distance(from);
    let nearest = view.nodes.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
    let is_needed = view.gate.is_none_or(|gate| gate.nodes_needed > 0);
    for node in view.nodes.iter().filter(|node| !view.is_in_nebula(node.pos)) {
        let (opacity, weight) = if is_needed && Some(node) == nearest { (1.0, 1.6) } else { (0.55, 1.0) };
        line(px(node.pos), node_color(node).faded(opacity), weight);
    }
    if let Some(gate) = view.gate.filter(|gate| gate.nodes_needed == 0 && !view.is_in_nebula(gate.pos)) {
        line(px(gate.pos), art::GATE, 2.1 + 0.15 * (scene.time * 6.0).sin());
    }
    canvas.fade_since(mark, clearness);
}

pub(super) fn draw_edge_arrows(canvas: &mut Canvas, scene: &FlightScene, camera: Camera, ship: &Ship) {
    let from = camera.at(scene.pose(ship).0);
    let mut arrow = |target: Vec2, color: Color, size: f32| {
        let at = camera.at(target);
        if !camera.contains(at, 0.0) {
            let way = (at - from).normalize_or_zero();
            let edge = from + way * camera.room(from, way, 6.0);
            let nearness = (1.0 - edge.distance(at) / camera.length(900.0)).max(0.0);
            art::arrow(canvas, edge, way * size * (0.7 + 0.5 * nearness), color.faded(0.5 + 0.5 * nearness));
        }
    };
    for enemy in
        scene.view.enemies.iter().filter(|it| !it.is_cloaked && it.host.is_none() && it.breed != Breed::Mine)
    {
        let size = 4.0 + enemy.breed.radius().to_px() * 0.13;
        arrow(scene.place(enemy.pos, enemy.vel), art::color(enemy.breed), size);
    }
    scene.view.nodes.iter().for_each(|node| arrow(px(node.pos), node_color(node), 8.0));
}

fn is_hunter(enemy: &Enemy) -> bool {
    let is_fixed = enemy.host.is_some() || matches!(enemy.breed, Breed::Mine | Breed::Station);
    enemy.tactic != Tactic::Patrol && !is_fixed && !enemy.is_cloaked
}

fn node_color(node: &Node) -> Color {
    if node.is_prize { palette::GOLD } else { art::NODE }
}
