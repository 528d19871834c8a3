//! What each event looks like.

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::five_point_five::{
        BlastCause, Event, Hazard, Impact, Phase, PowerUp, RockId, RockKind, RockSize, THRUST,
    },
};

use super::{
    art,
    flares::Flares,
    hazards::{BUMPER_COLOR, PORTAL_COLOR},
    motion::HIT_STOP_SECONDS,
    rocks,
    scene::ArenaScene,
    trails::Trails,
};
use crate::{
    fx::{Burst, Particles, Popups, Shake},
    gfx::{
        Canvas, Tint, Viewport, across_wrap,
        palette::{self, GOLD, ORANGE, RED, WHITE},
    },
    roster::ViewMode,
    stage::{direction, px, ships},
};

/// Trails and exhaust are emitted at this interval, whatever the frame rate is.
const EMISSION_SECONDS: f32 = 1.0 / 40.0;
const FLASH_SECONDS: f32 = 0.3;
const RIPPLE_SECONDS: f32 = 0.55;
/// A player is told at most this often that hits are reaching their hull.
const WARNING_SECONDS: f32 = 8.0;
/// A hull that is weaker than this, in percent, gives off sparks.
pub(super) const BURNING_HULL: u8 = 40;

/// Something that flashes when it is struck.
#[derive(PartialEq)]
enum Struck {
    Ship(Seat),
    Rock(RockId),
    /// The front of this seat's dash.
    Parry(Seat),
    /// The hazard whose centre is here.
    Hazard(Vec2),
}

/// A wave that runs round a shield from where it was struck.
struct Ripple {
    seat: Seat,
    /// The offset from the ship's centre to the place that was struck.
    from: Vec2,
    born: f32,
}

/// A destroyed ship, which stands still and white for the hit-stop before it bursts.
struct Doomed {
    seat: Seat,
    at: Vec2,
    heading: Vec2,
    born: f32,
}

#[derive(Default)]
pub(super) struct ArenaEffects {
    particles: Particles,
    flares: Flares,
    trails: Trails,
    popups: Popups,
    shake: Shake,
    /// What has just been struck, and when.
    flashes: Vec<(Struck, f32)>,
    ripples: Vec<Ripple>,
    doomed: Vec<Doomed>,
    clock: f32,
    next_emission: f32,
    next_warning: f32,
}

impl ArenaEffects {
    pub(super) fn update(&mut self, scene: &ArenaScene, events: &[Event], dt: f32) {
        self.clock += dt;
        self.particles.update(if scene.motion.is_stopped() { 0.0 } else { dt }, scene.quality);
        self.flares.update(dt);
        self.popups.update(dt);
        self.shake.update(dt);
        self.flashes.retain(|(_, born)| self.clock - born < FLASH_SECONDS);
        self.ripples.retain(|ripple| self.clock - ripple.born < RIPPLE_SECONDS);
        while let Some(Doomed { seat, at, .. }) =
            self.doomed.pop_if(|it| self.clock - it.born >= HIT_STOP_SECONDS)
        {
            self.explode(scene, at, seat, 1.0);
        }
        if self.clock >= self.next_emission {
            self.next_emission = (self.next_emission + EMISSION_SECONDS).max(self.clock + f32::EPSILON);
            self.emit_trails(scene);
        }
        for &event in events {
            self.show(scene, event);
        }
        self.trails.update(scene, dt);
    }

    pub(super) fn shake(&self, time: f32) -> Vec2 {
        self.shake.offset(time)
    }

    pub(super) fn ship_flash(&self, seat: Seat) -> f32 {
        self.flash(&Struck::Ship(seat))
    }

    pub(super) fn rock_flash(&self, rock: RockId) -> f32 {
        self.flash(&Struck::Rock(rock)).powi(2)
    }

    pub(super) fn hazard_flash(&self, hazard: &Hazard) -> f32 {
        self.flash(&Struck::Hazard(px(hazard.pos)))
    }

    /// How brightly a thing flashes: 1 when it has just been struck, fading to 0.
    fn flash(&self, thing: &Struck) -> f32 {
        let latest = self.flashes.iter().rfind(|(struck, _)| struck == thing);
        latest.map_or(0.0, |(_, born)| 1.0 - (self.clock - born) / FLASH_SECONDS)
    }

    /// For each ripple on a ship's shield: the direction that it came from, and its age from 0 to 1.
    pub(super) fn ripples(&self, seat: Seat) -> impl Iterator<Item = (Vec2, f32)> {
        let own = self.ripples.iter().filter(move |ripple| ripple.seat == seat);
        own.map(|ripple| (ripple.from, (self.clock - ripple.born) / RIPPLE_SECONDS))
    }

    pub(super) fn warp(&self, point: Vec2, arena: Vec2) -> Vec2 {
        self.particles.warp(point, arena)
    }

    pub(super) fn draw_behind(&self, canvas: &mut Canvas, scene: &ArenaScene) {
        self.trails.draw(canvas, scene);
    }

    pub(super) fn draw_particles(&self, canvas: &mut Canvas, viewport: Viewport) {
        self.particles.draw(canvas, viewport);
    }

    pub(super) fn draw_in_front(&self, canvas: &mut Canvas, scene: &ArenaScene) {
        let viewport = scene.viewport;
        self.flares.draw(canvas, scene);
        for doomed in &self.doomed {
            let radius = scene.ship(doomed.seat).map_or(0.0, |ship| scene.radius_on_screen(ship));
            let nose = viewport.direction_to_screen(doomed.heading) * radius * 1.25;
            ships::ship(canvas, doomed.seat, viewport.to_screen(doomed.at), nose, WHITE);
        }
        self.popups.draw(canvas, scene.window, |at| viewport.to_screen(at) - Vec2::Y * 40.0);
    }

    fn emit_trails(&mut self, scene: &ArenaScene) {
        for ship in scene.visible_ships().filter(|_| scene.view.phase != Phase::Countdown) {
            let (place, heading) = scene.motion.pose(ship);
            let drift = px(ship.vel) * TICKS_PER_SECOND as f32 * 0.4;
            self.trails.extend(ship.seat, place);
            if ship.controls.has(THRUST) {
                let exhaust = Burst::round(2, 330.0, 0.5).cone(-heading, 0.55).drifting(drift);
                let nozzle = place - heading * ship.radius.to_px() * 1.3;
                self.particles.burst(nozzle, exhaust, [art::ship_color(ship), palette::INDIGO]);
            }
            if ship.hull < BURNING_HULL {
                self.particles.burst(place, Burst::round(1, 130.0, 0.7).drifting(drift), [GOLD, RED]);
            }
        }
    }

    fn show(&mut self, scene: &ArenaScene, event: Event) {
        match event {
            Event::Fired { seat, pos, heading, .. } => {
                let flash = Burst::round(3, 380.0, 0.16).cone(direction(heading), 1.1);
                self.particles.burst(px(pos), flash, [WHITE, scene.color_of(seat)]);
            }
            Event::RockBroke { family, size, kind, pos, vel, .. } => {
                let color = rocks::color(kind, scene.view.round, family);
                self.shatter(px(pos), px(vel) * TICKS_PER_SECOND as f32, size, color);
                if kind == RockKind::Rich {
                    self.particles.burst(px(pos), Burst::round(110, 700.0, 1.8).width(5.0), [WHITE, GOLD]);
                    self.flares.add(px(pos), Vec2::X * 200.0, GOLD);
                }
            }
            Event::Chipped { rock, kind, pos, .. } => {
                self.particles.burst(
                    px(pos),
                    Burst::round(16, 420.0, 0.5),
                    [WHITE, rocks::color(kind, 0, 0)],
                );
                self.flashes.push((Struck::Rock(rock), self.clock));
            }
            // The rival may have dashed in time, so the hit promises little.
            Event::Hit { seat, by, pos, heading, .. } if scene.may_yet_parry(seat) => {
                let spray = Burst::round(9, 300.0, 0.3).cone(-direction(heading), 2.0);
                self.particles.burst(px(pos), spray, [WHITE, scene.color_of(by)]);
                self.flashes.push((Struck::Ship(seat), self.clock - FLASH_SECONDS / 2.0));
            }
            Event::Hit { seat, impact, pos, heading, .. } => {
                self.hit(scene, seat, impact, px(pos), -direction(heading));
            }
            Event::Hurt { seat, impact, pos, .. } => {
                self.particles.burst(px(pos), Burst::round(24, 380.0, 0.6), [WHITE, ORANGE]);
                self.hit(scene, seat, impact, px(pos), Vec2::NEG_Y);
            }
            Event::Bumped { seat, pos, .. } => {
                let from = scene.ship(seat).map_or(Vec2::X, |ship| px(pos) - px(ship.pos));
                self.hit(scene, seat, Impact::Shield, px(pos), from.normalize_or_zero());
            }
            Event::Dashed { seat, pos, heading, .. } => {
                let (at, color) = (px(pos), scene.color_of(seat));
                self.trails.begin_streak(seat, at);
                self.particles.burst(
                    at,
                    Burst::round(18, 520.0, 0.4).cone(-direction(heading), 1.3),
                    [WHITE, color],
                );
                self.particles.ring(at, 60.0, 0.35, color);
            }
            Event::Parried { seat, by, pos, .. } => self.parry(scene, seat, by, px(pos)),
            Event::Rammed { seat, by, impact, pos, heading, .. } => {
                let (at, heading, color) = (px(pos), direction(heading), scene.color_of(by));
                self.hit(scene, seat, impact, at, -heading);
                self.flares.add(at, heading.perp() * 100.0, color);
                self.particles.burst(
                    at,
                    Burst::round(40, 900.0, 0.6).cone(heading, 1.0).width(4.0),
                    [WHITE, color],
                );
                self.particles.ring(at, 150.0, 0.5, color);
                self.shake_for(scene, by, 0.55);
            }
            Event::Blast { cause, by, pos, radius, .. } => {
                let colors = match cause {
                    BlastCause::ShockWave => [WHITE, art::power_up_color(PowerUp::ShockWave)],
                    BlastCause::Mine => [GOLD, by.map_or(RED, |by| scene.color_of(by))],
                    _ => [GOLD, RED],
                };
                self.blast(px(pos), radius.to_px(), colors);
            }
            Event::Bounced { seat, pos, .. } => {
                self.flash_nearest_hazard(scene, px(pos));
                self.particles.burst(px(pos), Burst::round(20, 460.0, 0.5), [WHITE, BUMPER_COLOR]);
                self.particles.ring(px(pos), 110.0, 0.45, BUMPER_COLOR);
                self.shake_for(scene, seat, 0.45);
            }
            Event::Teleported { from, pos, .. } => {
                for at in [px(from), px(pos)] {
                    self.flash_nearest_hazard(scene, at);
                    self.sparkle(at, 130.0, PORTAL_COLOR);
                }
            }
            Event::Wrecked { seat, pos, .. } => self.explode(scene, px(pos), seat, 0.55),
            Event::Destroyed { seat, pos, .. } => {
                let heading = scene.ship(seat).map_or(Vec2::X, |ship| direction(ship.heading));
                self.doomed.insert(0, Doomed { seat, at: px(pos), heading, born: self.clock });
                self.flares.add(px(pos), vec2(210.0, -50.0), scene.color_of(seat));
            }
            Event::Respawned { seat, pos, .. } | Event::ReachedEdge { seat, pos, .. } => {
                self.sparkle(px(pos), 110.0, scene.color_of(seat));
            }
            Event::PickupChanged { power_up, pos, .. } => {
                self.sparkle(px(pos), 45.0, art::power_up_color(power_up));
            }
            Event::Collected { seat, power_up, pos, .. } => {
                let (at, color) = (px(pos), art::power_up_color(power_up));
                self.sparkle(at, 70.0, color);
                if scene.roster.is_own(seat) {
                    // Nothing else says that the dash is what works a gadget.
                    let text = match power_up {
                        PowerUp::Mines => "Dash to lay mines",
                        PowerUp::ShockWave => "Dash for a shock wave",
                        _ => art::power_up_name(power_up),
                    };
                    self.popups.add(at, text, 8.0, color);
                }
            }
            Event::DuelBegan => {
                let centre = px(scene.view.arena) / 2.0;
                for (life, color) in [(1.0, WHITE), (1.5, RED), (2.1, ORANGE)] {
                    self.particles.ring(centre, centre.length(), life, color);
                }
                self.particles.burst(centre, Burst::round(260, 1700.0, 1.5), [GOLD, RED]);
                self.shake.add_impulse(1.0);
            }
            _ => {}
        }
    }

    /// Shakes the screen, if `seat` is on this device.
    fn shake_for(&mut self, scene: &ArenaScene, seat: Seat, impulse: f32) {
        if scene.roster.is_own(seat) {
            self.shake.add_impulse(impulse);
        }
    }

    fn flash_nearest_hazard(&mut self, scene: &ArenaScene, at: Vec2) {
        let distance = |centre: &Vec2| across_wrap(*centre - at, px(scene.view.arena)).length() as u32;
        let nearest = scene.view.hazards.iter().map(|hazard| px(hazard.pos)).min_by_key(distance);
        self.flashes.extend(nearest.map(|centre| (Struck::Hazard(centre), self.clock)));
    }

    fn sparkle(&mut self, at: Vec2, radius: f32, color: Color) {
        self.particles.burst(at, Burst::round((radius * 0.3) as u32, radius * 3.4, 0.7), [WHITE, color]);
        self.particles.ring(at, radius, 0.5, color);
    }

    /// Shows a blow to a ship, which came `from` that direction.
    fn hit(&mut self, scene: &ArenaScene, seat: Seat, impact: Impact, at: Vec2, from: Vec2) {
        let (count, color, impulse) = match impact {
            Impact::Hull => (26, RED, 0.55),
            Impact::Shield => (14, scene.color_of(seat), 0.4),
            _ => (8, scene.color_of(seat), 0.2),
        };
        self.particles.burst(at, Burst::round(count, 420.0, 0.55).cone(from, 2.4), [WHITE, color]);
        self.particles.ring(at, 38.0, 0.3, color);
        self.flashes.push((Struck::Ship(seat), self.clock));
        self.shake_for(scene, seat, impulse);
        if impact != Impact::Hull {
            self.ripples.push(Ripple { seat, from, born: self.clock });
        } else if scene.roster.is_own(seat) && self.clock >= self.next_warning {
            self.next_warning = self.clock + WARNING_SECONDS;
            self.popups.add(at, "Shield down!", 8.0, RED.mixed(WHITE, 0.3));
        }
    }

    /// Shows that `seat` has turned back a bullet of `by`.
    fn parry(&mut self, scene: &ArenaScene, seat: Seat, by: Seat, at: Vec2) {
        let color = scene.color_of(seat);
        // The shooter may have been shown a hit, which did not happen after all.
        self.ripples.retain(|ripple| ripple.seat != seat);
        // One dash may catch several bullets, whose flares together would hide the ships.
        if self.flash(&Struck::Parry(seat)) > 0.0 {
            return;
        }
        self.flashes.push((Struck::Parry(seat), self.clock));
        self.flares.add(at, vec2(72.0, -72.0), color);
        self.particles.ring(at, 130.0, 0.45, WHITE);
        self.particles.burst(at, Burst::round(14, 700.0, 0.35).width(2.2), [WHITE, color]);
        self.shake_for(scene, seat, 0.4);
        let roster = scene.roster;
        if roster.mode != ViewMode::Demo
            && (roster.own.is_empty() || roster.is_own(seat) || roster.is_own(by))
        {
            let at = scene.ship(seat).map_or(at, |ship| scene.motion.pose(ship).0);
            self.popups.add(at, "Parry!", 10.0, color.mixed(WHITE, 0.5));
        }
    }

    /// The rings end at `radius`, so that they show how far the blast reached.
    fn blast(&mut self, at: Vec2, radius: f32, colors: [Color; 2]) {
        self.particles.burst(at, Burst::round(46, radius * 4.5, 0.8), colors);
        self.particles.ring(at, radius, 0.35, colors[0]);
        self.particles.ring(at, radius, 0.8, colors[1]);
        self.shake.add_impulse(0.4);
    }

    fn shatter(&mut self, at: Vec2, drift: Vec2, size: RockSize, color: Color) {
        let (count, speed, radius, impulse) = match size {
            RockSize::Large => (56, 560.0, 190.0, 0.3),
            RockSize::Medium => (28, 420.0, 110.0, 0.12),
            _ => (16, 320.0, 60.0, 0.0),
        };
        let (burst, hue) = (Burst::round(count, speed, 1.2).width(2.4).drifting(drift), self.clock * 0.4);
        self.particles.burst(at, burst, [color, palette::hue(hue + 0.3)]);
        self.particles.burst(
            at,
            Burst { count: count / 2, ..burst },
            [palette::hue(hue), palette::hue(hue + 0.15)],
        );
        self.particles.ring(at, radius, 0.7, color);
        self.shake.add_impulse(impulse);
    }

    /// Blows up a ship, with a `force` from 0 to 1.
    fn explode(&mut self, scene: &ArenaScene, at: Vec2, seat: Seat, force: f32) {
        let color = scene.color_of(seat);
        let sparks = Burst::round((190.0 * force) as u32, 950.0 * force, 1.9).width(2.2);
        self.particles.burst(at, sparks, [color, palette::hue(self.clock * 0.4)]);
        self.particles.burst(at, Burst::round(22, 420.0 * force, 1.2).width(4.5), [color, WHITE]);
        self.particles.ring(at, 420.0 * force, 1.2, color);
        self.particles.ring(at, 200.0 * force, 0.7, WHITE);
        self.shake.add_impulse(if scene.roster.is_own(seat) { 1.0 } else { 0.7 * force });
    }
}
