//! How each thing in the arena looks.

use std::f32::consts::TAU;

use seedcade_client::kit::{Color, Paint, Rect, Scene, Sprite, Tint, Vec2, palette, to_pixels, vec2};
use seedcade_shared::{Seat, math::Length};
use swarm_rules::{Bullet, Enemy, GEM_TICKS, Gem, Kind, SIDE, Ship, Swarm, WARP_TICKS};

const HULL: Sprite = Sprite::png(include_bytes!("../ship.png"));
const GRID_CELLS: u8 = 12;
const LIME: Color = Color::from_hex(0xc6ff4d);

pub fn color(kind: Kind) -> Color {
    match kind {
        Kind::Drone => palette::VIOLET,
        Kind::Dart => palette::ORANGE,
        Kind::Nest | Kind::Mite => Color::from_hex(0x4d9bff),
        Kind::Turret | Kind::Bolt => palette::RED,
    }
}

pub fn floor(scene: &mut Scene<Swarm>, edge: Color) {
    let side = SIDE as f32;
    let whole = Rect::new(0.0, 0.0, side, side);
    scene.rect(whole, 16.0, palette::NIGHT.faded(0.85));
    for along in (1..GRID_CELLS).map(|nth| side * f32::from(nth) / f32::from(GRID_CELLS)) {
        scene.line(vec2(along, 0.0), vec2(along, side), 1.5, palette::EDGE.faded(0.35));
        scene.line(vec2(0.0, along), vec2(side, along), 1.5, palette::EDGE.faded(0.35));
    }
    scene.rect_outline(whole, 16.0, 3.0, Paint::neon(edge, 12.0));
}

pub fn gem(scene: &mut Scene<Swarm>, gem: &Gem) {
    let is_fading = gem.ticks_left < GEM_TICKS / 4;
    let color = LIME.faded(if is_fading { 0.5 + 0.3 * (scene.time() * 14.0).sin() } else { 1.0 });
    let (at, width) = (to_pixels(gem.at), 2.0 + 3.5 * (scene.time() * 4.0).sin().abs());
    scene.circle(at, 1.0, Paint::additive(color, 14.0));
    scene.polygon(
        &[vec2(0.0, -8.0), vec2(width, 0.0), vec2(0.0, 8.0), vec2(-width, 0.0)].map(|it| at + it),
        color,
    );
}

pub fn bullet(scene: &mut Scene<Swarm>, bullet: &Bullet) {
    let (velocity, color) = (to_pixels(bullet.velocity), palette::seat(bullet.seat));
    let head = scene.smooth(to_pixels(bullet.at), velocity);
    scene.line(head - velocity, head, 4.0, Paint::additive(color.mixed(palette::WHITE, 0.4), 9.0));
}

pub fn enemy(scene: &mut Scene<Swarm>, enemy: &Enemy) {
    let (color, velocity) = (color(enemy.kind), to_pixels(enemy.velocity));
    let radius = Length(enemy.kind.radius()).to_px();
    if enemy.warp > 0 {
        let left = (enemy.warp as f32 / WARP_TICKS as f32).min(1.0);
        let paint = Paint::additive(color.faded(1.0 - 0.8 * left), 6.0);
        return scene.ring(to_pixels(enemy.at), radius * (0.6 + 1.6 * left), 2.0, paint);
    }
    let at = scene.smooth(to_pixels(enemy.at), velocity);
    let (spin, heading) = (scene.time() * 2.0 + enemy.id as f32, velocity.to_angle());
    // A shape is its corners' distances from its centre, at equal angles.
    let (reaches, angle): (&[f32], f32) = match enemy.kind {
        Kind::Drone => (&[1.2; 4], spin),
        Kind::Dart => (&[1.5, 0.45, 1.2, 0.3, 1.2, 0.45], heading),
        Kind::Nest => (&[1.1; 6], spin * 0.3),
        Kind::Mite => (&[1.4; 3], heading),
        Kind::Turret => (&[1.3, 0.7, 1.3, 0.7, 1.3, 0.7, 1.3, 0.7, 1.3, 0.7], -spin * 0.5),
        Kind::Bolt => return scene.circle(at, radius, Paint::neon(color.mixed(palette::WHITE, 0.3), 14.0)),
    };
    let direction = |nth: usize| Vec2::from_angle(angle + TAU * nth as f32 / reaches.len() as f32);
    let corners =
        Vec::from_iter(reaches.iter().enumerate().map(|(nth, &reach)| at + direction(nth) * reach * radius));
    scene.polygon(&corners, color.faded(0.25));
    scene.polygon_outline(&corners, 3.0, Paint::neon(color, 8.0));
    if enemy.kind.armour() > 1 {
        let health = 1.0 - enemy.hits as f32 / enemy.kind.armour() as f32;
        scene.arc(at, radius * 0.42, -TAU / 4.0, TAU * health, 4.0, color.mixed(palette::WHITE, 0.6));
    }
}

pub fn ship(scene: &mut Scene<Swarm>, seat: Seat, ship: &Ship) {
    let (color, velocity) = (palette::seat(seat), to_pixels(ship.velocity));
    let at = scene.smooth(to_pixels(ship.at), velocity) + scene.correction(seat);
    if !ship.is_flying() {
        // The mark shows where the ship will come back.
        return scene.ring(at, 10.0 + ship.down as f32, 2.0, color.faded(0.4));
    }
    scene.line(at - velocity * 6.0, at, 9.0, Paint::additive(color.faded(0.3), 16.0));
    scene.sprite(HULL, at, 42.0, ship.aim.to_radians(), color);
    if ship.shield > 0 {
        scene.ring(at, 27.0, 2.5, Paint::additive(color.faded(ship.shield as f32 / 40.0), 10.0));
    }
}
