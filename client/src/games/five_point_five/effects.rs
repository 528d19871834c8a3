//! What each event looks like.

use std::collections::{BTreeMap, VecDeque};

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::five_point_five::{Event, Impact, Phase, RockSize, THRUST},
};

use super::{art, scene::ArenaScene};
use crate::{
    fx::{Burst, Particles, Shake, ease_out},
    gfx::{
        Canvas, Lettering, Tint, Viewport, around,
        palette::{self, WHITE},
    },
    stage::{direction, px},
};

const TRAIL_SECONDS: f32 = 1.1;
/// Trails and exhaust are emitted at this interval, whatever the frame rate is.
const EMISSION_SECONDS: f32 = 1.0 / 40.0;
const FLASH_SECONDS: f32 = 0.3;
const RIPPLE_SECONDS: f32 = 0.55;
const CAPTION_SECONDS: f32 = 1.3;
/// A longer step in a trail is not drawn, because the ship has wrapped round an edge or respawned.
const LONGEST_STEP: f32 = 90.0;

/// Words that rise from where something happened.
struct Caption {
    text: &'static str,
    at: Vec2,
    color: Color,
    born: f32,
}

/// A wave that runs round a shield from where it was struck.
struct Ripple {
    seat: Seat,
    /// The offset from the ship's centre to the place that was struck.
    from: Vec2,
    born: f32,
}

#[derive(Default)]
pub(super) struct ArenaEffects {
    particles: Particles,
    shake: Shake,
    /// Where each ship was, and when.
    trails: BTreeMap<Seat, VecDeque<(Vec2, f32)>>,
    last_hit: BTreeMap<Seat, f32>,
    ripples: Vec<Ripple>,
    /// Only the latest caption is kept, because several would pile up and be unreadable.
    caption: Option<Caption>,
    clock: f32,
    next_emission: f32,
}

impl ArenaEffects {
    pub(super) fn update(&mut self, scene: &ArenaScene, events: &[Event], dt: f32) {
        self.clock += dt;
        self.particles.update(dt, scene.quality);
        self.shake.update(dt);
        self.caption.take_if(|caption| self.clock - caption.born >= CAPTION_SECONDS);
        self.ripples.retain(|ripple| self.clock - ripple.born < RIPPLE_SECONDS);
        for trail in self.trails.values_mut() {
            trail.retain(|&(_, laid)| self.clock - laid < TRAIL_SECONDS);
        }
        if self.clock >= self.next_emission {
            self.next_emission = (self.next_emission + EMISSION_SECONDS).max(self.clock);
            self.emit_trails(scene);
        }
        for &event in events {
            self.show(scene, event);
        }
    }

    pub(super) fn shake(&self, time: f32) -> Vec2 {
        self.shake.offset(time)
    }

    /// How brightly a ship flashes: 1 when it has just been hit, fading to 0.
    pub(super) fn flash(&self, seat: Seat) -> f32 {
        self.last_hit.get(&seat).map_or(0.0, |hit| (1.0 - (self.clock - hit) / FLASH_SECONDS).max(0.0))
    }

    /// For each ripple on a ship's shield: the direction that it came from, and its age from 0 to 1.
    pub(super) fn ripples(&self, seat: Seat) -> impl Iterator<Item = (Vec2, f32)> {
        let own = self.ripples.iter().filter(move |ripple| ripple.seat == seat);
        own.map(|ripple| (ripple.from, (self.clock - ripple.born) / RIPPLE_SECONDS))
    }

    pub(super) fn warp(&self, point: Vec2) -> Vec2 {
        self.particles.warp(point)
    }

    pub(super) fn draw_trails(&self, canvas: &mut Canvas, viewport: Viewport) {
        for (&seat, trail) in &self.trails {
            for (&(from, laid), &(to, _)) in trail.iter().zip(trail.iter().skip(1)) {
                let fresh = 1.0 - (self.clock - laid) / TRAIL_SECONDS;
                let color = palette::seat(seat).faded(fresh * 0.55);
                if (1.0..LONGEST_STEP).contains(&from.distance(to)) {
                    let width = (1.5 + 5.0 * fresh) * viewport.scale;
                    canvas.line(viewport.to_screen(from), viewport.to_screen(to), width, color);
                }
            }
        }
    }

    pub(super) fn draw_particles(&self, canvas: &mut Canvas, viewport: Viewport) {
        self.particles.draw(canvas, viewport);
    }

    pub(super) fn draw_caption(&self, canvas: &mut Canvas, viewport: Viewport) {
        if let Some(Caption { text, at, color, born }) = &self.caption {
            let age = (self.clock - born) / CAPTION_SECONDS;
            let centre = viewport.to_screen(*at) - Vec2::Y * (24.0 + 22.0 * ease_out(age));
            let style = Lettering::new(9.0, color.faded(3.0 - 3.0 * age));
            canvas.letter(text, around(centre, 200.0, 0.0), style);
        }
    }

    fn emit_trails(&mut self, scene: &ArenaScene) {
        for ship in scene.visible_ships().filter(|_| scene.view.phase != Phase::Countdown) {
            let (place, heading) = scene.motion.pose(ship);
            let trail = self.trails.entry(ship.seat).or_default();
            trail.push_back((place.rem_euclid(px(scene.view.arena)), self.clock));
            if ship.controls.has(THRUST) {
                let drift = px(ship.vel) * TICKS_PER_SECOND as f32 * 0.4;
                let exhaust = Burst::round(2, 330.0, 0.5).cone(-heading, 0.55).drifting(drift);
                let nozzle = place - heading * ship.radius.to_px() * 1.3;
                self.particles.burst(nozzle, exhaust, [palette::seat(ship.seat), palette::INDIGO]);
            }
        }
    }

    fn show(&mut self, scene: &ArenaScene, event: Event) {
        let is_own = |seat| scene.roster.is_own(seat);
        match event {
            Event::Fired { seat, pos, heading, .. } => {
                let flash = Burst::round(3, 380.0, 0.16).cone(direction(heading), 1.1);
                self.particles.burst(px(pos), flash, [WHITE, palette::seat(seat)]);
            }
            Event::RockBroke { family, size, pos, vel, .. } => {
                let hue = art::rock_hue(scene.view.round, family);
                self.shatter(px(pos), px(vel) * TICKS_PER_SECOND as f32, size, hue);
            }
            Event::Hit { seat, by, impact, pos, heading, .. } => {
                let (count, color, impulse) = match impact {
                    Impact::Hull => (26, palette::RED, 0.55),
                    Impact::Shield => (14, palette::seat(seat), 0.35),
                    _ => (8, palette::seat(by), 0.2),
                };
                let spray = Burst::round(count, 420.0, 0.55).cone(-direction(heading), 2.4);
                self.particles.burst(px(pos), spray, [WHITE, color]);
                self.particles.ring(px(pos), 38.0, 0.3, color);
                self.strike(seat, if is_own(seat) { impulse } else { 0.0 });
                if impact != Impact::Hull {
                    self.ripples.push(Ripple { seat, from: -direction(heading), born: self.clock });
                }
            }
            Event::Bumped { seat, pos, .. } => {
                self.particles.burst(px(pos), Burst::round(18, 320.0, 0.6), [WHITE, palette::seat(seat)]);
                self.strike(seat, if is_own(seat) { 0.55 } else { 0.0 });
                let ship = scene.view.ships.get(seat.index());
                self.ripples.extend(ship.map(|ship| Ripple {
                    seat,
                    from: px(pos) - px(ship.pos),
                    born: self.clock,
                }));
            }
            Event::Wrecked { seat, pos, .. } => self.explode(px(pos), seat, 0.55, is_own(seat)),
            Event::Destroyed { seat, pos, .. } => self.explode(px(pos), seat, 1.0, is_own(seat)),
            Event::Respawned { seat, pos, .. } => {
                self.particles.ring(px(pos), 110.0, 0.6, palette::seat(seat));
            }
            Event::Collected { seat, power_up, pos, .. } => {
                let (at, color) = (px(pos), art::power_up_color(power_up));
                self.particles.burst(at, Burst::round(22, 240.0, 0.7), [WHITE, color]);
                self.particles.ring(at, 70.0, 0.5, color);
                if is_own(seat) {
                    let text = art::power_up_name(power_up);
                    self.caption = Some(Caption { text, at, color, born: self.clock });
                }
            }
            Event::DuelBegan => {
                let centre = px(scene.view.arena) / 2.0;
                for (life, color) in [(1.0, WHITE), (1.5, palette::RED), (2.1, palette::ORANGE)] {
                    self.particles.ring(centre, centre.length(), life, color);
                }
                self.particles.burst(centre, Burst::round(260, 1700.0, 1.5), [palette::GOLD, palette::RED]);
                self.shake.add_impulse(1.0);
            }
            _ => {}
        }
    }

    fn strike(&mut self, seat: Seat, impulse: f32) {
        self.last_hit.insert(seat, self.clock);
        self.shake.add_impulse(impulse);
    }

    fn shatter(&mut self, at: Vec2, drift: Vec2, size: RockSize, hue: f32) {
        let (count, speed, radius, impulse) = match size {
            RockSize::Large => (60, 560.0, 190.0, 0.3),
            RockSize::Medium => (32, 420.0, 110.0, 0.12),
            _ => (18, 320.0, 60.0, 0.0),
        };
        let burst = Burst::round(count, speed, 1.3).drifting(drift);
        self.particles.burst(at, burst, [palette::hue(hue), palette::hue(self.clock * 0.4 + 0.3)]);
        self.particles.burst(
            at,
            Burst { count: count / 2, ..burst },
            [palette::hue(self.clock * 0.4), palette::hue(self.clock * 0.4 + 0.15)],
        );
        self.particles.ring(at, radius, 0.7, palette::hue(hue));
        self.shake.add_impulse(impulse);
    }

    /// Blows up a ship, with a `force` from 0 to 1.
    fn explode(&mut self, at: Vec2, seat: Seat, force: f32, is_own: bool) {
        let color = palette::seat(seat);
        let sparks = Burst::round((200.0 * force) as u32, 900.0 * force, 1.9);
        self.particles.burst(at, sparks, [color, palette::hue(self.clock * 0.4)]);
        self.particles.burst(at, Burst::round(40, 380.0 * force, 1.2).width(5.0), [WHITE, color]);
        self.particles.ring(at, 420.0 * force, 1.2, color);
        self.particles.ring(at, 200.0 * force, 0.7, WHITE);
        self.shake.add_impulse(if is_own { 1.0 } else { 0.7 * force });
    }
}
