//! Blasts, numbers, and the trails that shots leave.

use std::collections::VecDeque;

use macroquad::prelude::Vec2;
use seedcade_shared::{Seat, games::whirligig::Event};

use super::scene::WhirligigScene;
use crate::{
    fx::{Burst, EffectQuality, Particles, Popups, Shake, easing},
    gfx::{Canvas, Paint, Tint, palette},
    stage::{direction, px},
};

/// The distance between the points of a trail, in the world's pixels.
const TRAIL_STEP: f32 = 14.0;
/// The most points that the trails of one turn can have.
const MOST_POINTS: usize = 900;
const OLD_TRAILS: usize = 8;

/// The paths of one turn's shots.
struct Trail {
    seat: Seat,
    paths: Vec<(u8, Vec<Vec2>)>,
}

#[derive(Default)]
pub(super) struct WhirligigEffects {
    pub(super) particles: Particles,
    pub(super) popups: Popups,
    pub(super) shake: Shake,
    /// Where each barrel points. It swings to each new aim that the server passes on.
    pub(super) barrels: Vec<Vec2>,
    /// The trails of the last few turns, oldest first.
    trails: VecDeque<Trail>,
}

impl WhirligigEffects {
    pub(super) fn update(
        &mut self,
        scene: &WhirligigScene,
        events: &[Event],
        quality: EffectQuality,
        dt: f32,
    ) {
        self.particles.update(dt, quality);
        self.popups.update(dt);
        self.shake.update(dt);
        events.iter().for_each(|&event| self.show(scene, event));
        self.barrels.resize(scene.view.tanks.len(), Vec2::X);
        for (barrel, tank) in self.barrels.iter_mut().zip(&scene.view.tanks) {
            *barrel =
                Vec2::from_angle(barrel.angle_between(direction(tank.aim.direction())) * easing(12.0, dt))
                    .rotate(*barrel);
        }
        let Some(Trail { paths, .. }) = self.trails.back_mut() else { return };
        for shot in &scene.view.shots {
            let (at, points) = (px(shot.pos), paths.iter().map(|(_, path)| path.len()).sum::<usize>());
            match paths.iter_mut().find(|(id, _)| *id == shot.id) {
                Some((_, path))
                    if points < MOST_POINTS
                        && path.last().is_some_and(|last| last.distance(at) > TRAIL_STEP) =>
                {
                    path.push(at);
                }
                Some(_) => {}
                None => paths.push((shot.id, vec![at])),
            }
        }
    }

    fn show(&mut self, scene: &WhirligigScene, event: Event) {
        let (color, place) =
            (palette::seat(scene.view.mover), |seat: Seat| px(scene.view.tanks[seat.index()].pos));
        match event {
            Event::RoundBegan { .. } => self.trails.clear(),
            Event::Fired { seat } => {
                self.trails.drain(..self.trails.len().saturating_sub(OLD_TRAILS));
                self.trails.push_back(Trail { seat, paths: Vec::new() });
                let way = direction(scene.view.tanks[seat.index()].aim.direction());
                self.particles.burst(
                    place(seat) + way * 22.0,
                    Burst::round(24, 260.0, 0.4).cone(way, 0.8),
                    [palette::WHITE, color],
                );
                self.shake.add_impulse(0.3);
            }
            Event::Split { pos, .. } | Event::Bounced { pos, .. } | Event::Expired { pos, .. } => {
                self.particles.burst(px(pos), Burst::round(12, 130.0, 0.4), [palette::WHITE, color]);
            }
            Event::Exploded { pos, projectile, .. } => {
                let radius = projectile.blast().0.to_px();
                self.particles.ring(px(pos), radius * 1.35, 0.6, palette::ORANGE);
                self.particles.burst(
                    px(pos),
                    Burst::round(radius as u32, radius * 4.5, 1.0),
                    [palette::GOLD, color],
                );
                self.shake.add_impulse(radius / 130.0);
            }
            Event::Shielded { seat } => {
                self.particles.ring(place(seat), 60.0, 0.5, palette::WHITE);
                self.popups.add(place(seat), "Shielded", 10.0, palette::WHITE);
            }
            Event::Hurt { seat, damage, .. } | Event::Burnt { seat, damage, health: 1.. } => {
                self.popups.add(place(seat), format!("-{damage}"), 15.0, palette::seat(seat));
            }
            Event::Destroyed { seat, .. } | Event::Burnt { seat, .. } => {
                for (radius, seconds, color) in [
                    (90.0, 0.5, palette::WHITE),
                    (190.0, 1.0, palette::ORANGE),
                    (330.0, 1.5, palette::seat(seat)),
                ] {
                    self.particles.ring(place(seat), radius, seconds, color);
                }
                // The turret's pieces are few, large and slow, so that the eye can follow them.
                let pieces = Burst::round(14, 300.0, 2.2)
                    .cone(direction(scene.view.tanks[seat.index()].up), 2.0)
                    .width(9.0);
                self.particles.burst(place(seat), pieces, [palette::seat(seat), palette::ORANGE]);
                self.particles.burst(
                    place(seat),
                    Burst::round(160, 430.0, 1.7),
                    [palette::WHITE, palette::seat(seat)],
                );
                self.shake.add_impulse(1.0);
            }
            _ => {}
        }
    }

    /// Draws a line for the shot in flight, and faint dots for earlier shots. The mover's own last shot is
    /// brighter, to aim by.
    pub(super) fn draw_trails(&self, canvas: &mut Canvas, scene: &WhirligigScene) {
        let own_last = self.trails.iter().rposition(|trail| trail.seat == scene.view.mover);
        for (index, Trail { seat, paths }) in self.trails.iter().enumerate() {
            let is_live = index + 1 == self.trails.len() && !scene.view.shots.is_empty();
            let color = palette::seat(*seat).faded(if Some(index) == own_last { 0.7 } else { 0.26 });
            for pair in paths.iter().flat_map(|(_, path)| path.windows(2)) {
                let [from, to] = [pair[0], pair[1]].map(|point| scene.viewport.to_screen(point));
                if is_live {
                    canvas.stroke(from, to, 1.5, Paint::additive(color, 4.0));
                } else {
                    canvas.disc(to, 1.1, color);
                }
            }
        }
    }
}
