//! Draws the black hole, the portals, the pulsar, the bumpers and the current.

use std::f32::consts::{PI, TAU};

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::{
    TICKS_PER_SECOND,
    games::five_point_five::{ArenaKind, Hazard, HazardKind},
};

use super::art::{glow, spokes};
use crate::{
    fx::noise,
    gfx::{
        Canvas, Paint, Tint, Viewport,
        palette::{self, WHITE},
    },
    stage::{direction, px},
};

pub(super) const PORTAL_COLOR: Color = Color::from_hex(0x3dffc0);
pub(super) const BUMPER_COLOR: Color = Color::from_hex(0xb79bff);
pub(super) const BEAM_COLOR: Color = Color::from_hex(0xffa63d);
const CURRENT_COLOR: Color = Color::from_hex(0x4cc2ff);

/// What changes in a hazard's look from frame to frame.
#[derive(Clone, Copy)]
pub(super) struct HazardLook {
    pub(super) time: f32,
    /// It is 1 when a ship has just struck the hazard or gone through it, and fades to 0.
    pub(super) flash: f32,
    /// The share of its streaks that are drawn.
    pub(super) share: f32,
    /// How far the picture is behind the view, in ticks.
    pub(super) lag: f32,
}

impl HazardLook {
    pub(super) fn at(time: f32) -> Self {
        Self { time, flash: 0.0, share: 1.0, lag: 0.0 }
    }
}

/// A hazard's place and size on the screen.
#[derive(Clone, Copy)]
struct Placed {
    centre: Vec2,
    radius: f32,
    /// The width of an ordinary line.
    width: f32,
    look: HazardLook,
}

pub(super) fn draw(canvas: &mut Canvas, hazard: &Hazard, viewport: Viewport, look: HazardLook) {
    let scale = viewport.scale;
    let extent = match hazard.kind {
        HazardKind::BlackHole { reach, .. } | HazardKind::Pulsar { reach, .. } => reach.to_px(),
        _ => 0.0,
    };
    for centre in viewport.wrapped(px(hazard.pos), extent.max(hazard.radius.to_px()) + 100.0) {
        let placed = Placed { centre, radius: hazard.radius.to_px() * scale, width: 0.6 + 2.0 * scale, look };
        match hazard.kind {
            HazardKind::BlackHole { .. } => placed.black_hole(canvas, extent * scale),
            HazardKind::Portal { exit, .. } => {
                placed.portal(canvas, viewport.direction_to_screen(px(exit) - px(hazard.pos)) * scale);
            }
            HazardKind::Pulsar { angle, spin, .. } => {
                let beam = Vec2::from_angle(-spin.to_radians() * look.lag).rotate(direction(angle));
                let beam = viewport.direction_to_screen(beam) * extent * scale;
                placed.pulsar(canvas, beam, spin.to_radians().signum());
            }
            HazardKind::Current { inner_radius, speed, .. } => {
                let speed = speed.to_px() * TICKS_PER_SECOND as f32 * scale;
                placed.current(canvas, inner_radius.to_px() * scale, speed);
            }
            _ => placed.bumper(canvas),
        }
    }
}

/// Draws a small picture of a kind of arena, within about `radius` of `centre`.
pub(super) fn draw_icon(canvas: &mut Canvas, kind: ArenaKind, centre: Vec2, radius: f32, time: f32) {
    let look = HazardLook { share: 0.25, ..HazardLook::at(time) };
    let placed = |offset: Vec2, size: f32| Placed {
        centre: centre + offset * radius,
        radius: radius * size,
        width: 0.6 + radius * 0.02,
        look,
    };
    match kind {
        ArenaKind::BlackHole => placed(Vec2::ZERO, 0.36).black_hole(canvas, radius),
        ArenaKind::Portals => {
            for side in [Vec2::new(0.55, -0.4), Vec2::new(-0.55, 0.4)] {
                placed(side, 0.38).portal(canvas, side * radius * -2.0);
            }
        }
        ArenaKind::Pulsar => placed(Vec2::ZERO, 0.24).pulsar(canvas, Vec2::from_angle(time) * radius, 1.0),
        ArenaKind::Current => placed(Vec2::ZERO, 0.95).current(canvas, radius * 0.45, radius),
        _ => spokes(3, -PI / 2.0).for_each(|spoke| placed(spoke * 0.58, 0.36).bumper(canvas)),
    }
}

impl Placed {
    fn count(self, most: f32) -> u32 {
        (most * self.look.share.max(0.35)) as u32
    }

    /// Streaks of dust spiral in from `reach`, heat up, and join a bright disc round the black core.
    fn black_hole(self, canvas: &mut Canvas, reach: f32) {
        let Self { centre, radius, width, look: HazardLook { time, .. } } = self;
        glow(canvas, centre, reach.min(radius * 9.0), palette::VIOLET);
        glow(canvas, centre, reach.min(radius * 5.0), palette::ORANGE);
        for streak in 0..self.count(70.0) {
            let fallen = (noise(streak, 0) + time * (0.16 + 0.12 * noise(streak, 1))).fract();
            let point = |fallen: f32| {
                let angle = noise(streak, 2) * TAU + 3.2 * fallen.powi(3) + fallen;
                centre + Vec2::from_angle(angle) * (radius + (reach - radius) * (1.0 - fallen * fallen))
            };
            let color = palette::VIOLET.mixed(palette::ORANGE, fallen * 2.0 - 0.8).faded(fallen * 0.8);
            let points = [0.05, 0.025, 0.0].map(|behind| point((fallen - behind).max(0.0)));
            canvas.line(points[0], points[1], width * 0.5, Paint::additive(color.faded(0.5), 0.0));
            canvas.line(points[1], points[2], width * 0.7, Paint::additive(color, 0.0));
        }
        canvas.ring(centre, radius * 1.1, radius * 0.16, Paint::additive(palette::ORANGE.faded(0.8), radius));
        for band in 0..self.count(22.0) {
            let out = noise(band, 3);
            let color = palette::ORANGE.mixed(palette::PINK, out * 1.4 - 0.4).faded(0.8 - 0.55 * out);
            let start = noise(band, 4) * TAU + time * (4.5 - 3.0 * out);
            let paint = Paint::additive(color, width * 2.0);
            canvas.arc(centre, radius * (1.3 + 1.5 * out), start, 1.0 + 1.4 * noise(band, 5), width, paint);
        }
        canvas.ring(centre, radius, width * 1.6, Paint::additive(WHITE, width * 4.0));
        canvas.disc(centre, radius - width * 0.4, Color::new(0.0, 0.0, 0.0, 1.0));
    }

    /// A vortex in a turning frame. Dots run towards the other portal, which is at the offset `exit`.
    fn portal(self, canvas: &mut Canvas, exit: Vec2) {
        let Self { centre, radius, width, look: HazardLook { time, flash, .. } } = self;
        let color = PORTAL_COLOR.mixed(WHITE, flash);
        let (along, lane) = (exit.normalize_or_zero(), exit.normalize_or_zero().perp() * radius * 0.16);
        let dots = ((exit.length() - 2.0 * radius) / (radius * 0.9)).max(1.0) as u32;
        for dot in 0..dots {
            let share = (dot as f32 + (time * 1.5).fract()) / dots as f32;
            let at = centre + lane + along * (radius + (exit.length() - 2.0 * radius) * share);
            let paint = Paint::additive(color.faded(0.1 + 0.6 * (1.0 - share) + 0.5 * flash), width * 2.0);
            canvas.line(at, at + along * radius * 0.14, width * 0.8, paint);
        }
        glow(canvas, centre, radius * (3.4 + flash), color);
        canvas.disc(centre, radius, palette::NIGHT.mixed(color, 0.1));
        for arm in 0..self.count(15.0) {
            let inward = (arm as f32 / self.count(15.0) as f32 + time * 0.55).fract();
            let start = arm as f32 * 2.4 + time * 2.0 + inward * 4.0;
            let shade = color.mixed(palette::CYAN, noise(arm, 0)).mixed(WHITE, inward - 0.4);
            let paint = Paint::additive(shade.faded((inward * PI).sin()), width * 2.0);
            canvas.arc(centre, radius * (1.0 - 0.92 * inward), start, 2.0, width * 0.8, paint);
        }
        glow(canvas, centre, radius * 0.9, WHITE);
        canvas.ring(centre, radius, width * 1.4, Paint::neon(color, width * 6.0));
        for spoke in spokes(4, -time * 0.8) {
            let paint = Paint::additive(color.faded(0.8), width * 2.0);
            canvas.arc(centre, radius * (1.2 + 0.3 * flash), spoke.to_angle(), 0.9, width * 1.3, paint);
        }
    }

    /// A star with two opposite beams, one of which ends at the offset `beam`. `turning` is 1 if they turn
    /// clockwise, and -1 if not.
    fn pulsar(self, canvas: &mut Canvas, beam: Vec2, turning: f32) {
        let Self { centre, radius, width, look: HazardLook { time, flash, .. } } = self;
        let thickness = width * (3.4 + 0.4 * (time * 9.0).sin());
        if beam.length() > radius {
            // The ring shows how far the beams reach.
            canvas.ring(centre, beam.length(), width * 0.5, Paint::additive(BEAM_COLOR.faded(0.35), 0.0));
            for beam in [beam, -beam] {
                for slice in 0..6 {
                    let [(near, lit), (far, dim)] = [slice, slice + 1].map(|edge| {
                        let tip = centre + Vec2::from_angle(-turning * 0.11 * edge as f32).rotate(beam);
                        (tip, BEAM_COLOR.faded(0.42 * (1.0 - edge as f32 / 6.0).powi(2)))
                    });
                    canvas.gradient([(centre, lit), (near, lit), (far, dim), (centre, dim)]);
                }
                let tip = centre + beam;
                canvas.line(centre, tip, thickness, Paint::additive(BEAM_COLOR, thickness * 4.0));
                canvas.line(centre, tip, thickness * 0.45, Paint::additive(WHITE, thickness));
                for pulse in 0..5 {
                    let at = centre + beam * ((pulse as f32 + (time * 3.0).fract()) / 5.0);
                    glow(canvas, at, thickness * 3.0, WHITE);
                }
            }
        }
        glow(canvas, centre, radius * 5.0, BEAM_COLOR);
        for spoke in spokes(12, -time * 0.5) {
            let flare = 1.3 + 0.14 * (time * 5.0 + spoke.x * 7.0).sin() + 0.5 * flash;
            canvas.line(centre, centre + spoke * radius * flare, width, Paint::additive(BEAM_COLOR, 0.0));
        }
        canvas.disc(centre, radius, Paint::neon(palette::GOLD.mixed(WHITE, 0.3 + flash), radius));
        canvas.disc(centre, radius * 0.72, Paint::additive(WHITE, radius * 0.6));
    }

    /// A pinball bumper, which swells and lights up when it is struck.
    fn bumper(self, canvas: &mut Canvas) {
        let Self { centre, radius, width, look: HazardLook { time, flash, .. } } = self;
        let (radius, color) = (radius * (1.0 + 0.2 * flash), BUMPER_COLOR.mixed(WHITE, flash));
        glow(canvas, centre, radius * (2.8 + 2.0 * flash), color);
        canvas.disc(centre, radius, palette::NIGHT.mixed(color, 0.22 + 0.5 * flash));
        canvas.ring(centre, radius - width, width * 2.2, Paint::neon(color, width * 6.0));
        canvas.ring(centre, radius - width, width * 0.6, WHITE);
        for (nth, spoke) in spokes(12, 0.0).enumerate() {
            let lit = (1.0 - (time * 1.2 - nth as f32 / 4.0).rem_euclid(1.0)).powi(2).max(flash);
            let paint = Paint::additive(palette::GOLD.faded(0.25 + lit), radius * 0.2 * lit);
            canvas.disc(centre + spoke * radius * 0.72, radius * 0.06, paint);
        }
        canvas.ring(centre, radius * 0.53, width * 0.7, color);
        let star = spokes(10, time * 0.5).zip([0.44, 0.2].into_iter().cycle());
        canvas.fan(centre, star.map(|(spoke, reach)| centre + spoke * radius * reach), WHITE, color);
    }

    /// A ring of water whose streaks and arrows move at `speed`, in screen units a second.
    fn current(self, canvas: &mut Canvas, inner: f32, speed: f32) {
        let Self { centre, radius, width, look: HazardLook { time, .. } } = self;
        let (middle, breadth, way) = ((inner + radius) / 2.0, radius - inner, speed.signum());
        canvas.ring(centre, middle, breadth, Paint::additive(CURRENT_COLOR.faded(0.08), 0.0));
        for bank in [inner, radius] {
            canvas.ring(centre, bank, width * 0.7, Paint::additive(CURRENT_COLOR.faded(0.6), width * 7.0));
        }
        for streak in 0..self.count(64.0) {
            let lane = inner + breadth * (0.06 + 0.88 * noise(streak, 0));
            let head = noise(streak, 1) * TAU + time * speed * (0.8 + 0.5 * noise(streak, 2)) / lane;
            let sweep = 0.1 + 0.3 * noise(streak, 3);
            let color = CURRENT_COLOR.faded(0.22 + 0.45 * noise(streak, 4));
            canvas.arc(
                centre,
                lane,
                head - sweep * way.max(0.0),
                sweep,
                width * 0.7,
                Paint::additive(color, 0.0),
            );
            canvas.disc(centre + Vec2::from_angle(head) * lane, width * 0.5, Paint::additive(color, 0.0));
        }
        for spoke in spokes(10, time * speed / middle) {
            let (tip, size) = (centre + spoke * middle, breadth * 0.13);
            for side in [-1.0, 1.0] {
                let end = tip + (spoke * side - spoke.perp() * way) * size;
                canvas.stroke(tip, end, width * 1.2, Paint::additive(CURRENT_COLOR.faded(0.55), width * 3.0));
            }
        }
    }
}
