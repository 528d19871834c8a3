//! Draws a ship with all that it holds, and the turret of a ship that is at the edge.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::games::five_point_five::{Dash, Phase, PowerUp, Ship, Status, THRUST};

use super::{
    art::{self, glow, spokes},
    effects::ArenaEffects,
    scene::ArenaScene,
};
use crate::{
    fx::ease_out,
    gfx::{
        Canvas, Paint, Tint,
        palette::{self, NIGHT, WHITE},
    },
    stage::ships,
};

pub(super) const SHIELD_RADII: f32 = 1.6;
/// How far a ship's lights may reach from it, in arena pixels.
const REACH: f32 = 80.0;

/// A ship as it is on the screen.
struct DrawnShip<'a> {
    ship: &'a Ship,
    centre: Vec2,
    /// It points the way that the ship does, and is as long as the ship's radius.
    nose: Vec2,
    color: Color,
    is_own: bool,
    time: f32,
}

pub(super) fn draw(canvas: &mut Canvas, scene: &ArenaScene, ship: &Ship, effects: &ArenaEffects) {
    let nose = scene.viewport.direction_to_screen(scene.motion.pose(ship).1) * scene.radius_on_screen(ship);
    let (color, is_own, time) = (art::ship_color(ship), scene.roster.is_own(ship.seat), scene.time);
    let drawn = |centre| DrawnShip { ship, centre, nose, color, is_own, time };
    if ship.at_edge {
        return drawn(scene.viewport.to_screen(scene.motion.pose(ship).0)).turret(canvas);
    }
    // A predicted hit may turn out to be a parry, so a rival's gauges show only confirmed damage.
    let gauges = scene.confirmed.ships.get(ship.seat.index()).filter(|_| !is_own).unwrap_or(ship);
    let is_parrying = ship.dash.is_some_and(|dash| dash.parrying);
    let flash = if is_parrying { 0.8 } else { effects.ship_flash(ship.seat) };
    let mark = canvas.mark();
    for drawn in scene.viewport.wrapped(scene.motion.pose(ship).0, REACH).map(drawn) {
        drawn.backing(canvas);
        if ship.controls.has(THRUST) && scene.view.phase != Phase::Countdown {
            ships::flame(canvas, drawn.centre, nose, color, time);
        }
        drawn.gun(canvas);
        ships::ship(canvas, ship.seat, drawn.centre, nose, color.mixed(WHITE, flash));
        drawn.shield(canvas, gauges.shield, flash);
        drawn.gadget(canvas);
        drawn.stacks(canvas);
        ship.dash.into_iter().for_each(|dash| drawn.dash(canvas, dash));
        for (from, age) in effects.ripples(ship.seat) {
            drawn.ripple(canvas, scene.viewport.direction_to_screen(from).to_angle(), age);
        }
        if scene.confirmed.phase == Phase::Duel {
            drawn.hull_bar(canvas, gauges.hull);
        }
    }
    if ship.status == Status::Safe {
        canvas.fade_since(mark, 0.65 + 0.35 * (time * 18.0).sin());
    }
}

impl DrawnShip<'_> {
    fn radius(&self) -> f32 {
        self.nose.length()
    }

    /// Where a point, given in radii ahead and to the right, is on the screen.
    fn at(&self, ahead: f32, right: f32) -> Vec2 {
        self.centre + self.nose.rotate(vec2(ahead, right))
    }

    /// Darkens what is behind the ship, and marks its team. An own ship gets a pool of light and a line of
    /// aim, which make it easy to find.
    fn backing(&self, canvas: &mut Canvas) {
        let Self { centre, color, .. } = *self;
        let radius = self.radius();
        canvas.disc(centre, radius * SHIELD_RADII, NIGHT.faded(0.45));
        glow(canvas, centre, radius * if self.is_own { 6.5 } else { 3.2 }, color);
        if let Some(team) = self.ship.team {
            // The teams differ in shape too: one has a diamond, and the other a square.
            let corners = spokes(4, f32::from(team) * TAU / 8.0).map(|spoke| centre + spoke * radius * 2.45);
            canvas.polygon_outline(corners, 1.2, Paint::additive(art::team_color(team).faded(0.6), 0.0));
        }
        if self.is_own {
            // This ring stays when the shield has gone.
            canvas.ring(centre, radius * SHIELD_RADII, 1.0, WHITE.faded(0.4));
            self.sights(canvas);
        }
    }

    fn sights(&self, canvas: &mut Canvas) {
        for dot in 0..5 {
            let (ahead, fading) = (3.6 + 1.3 * dot as f32, 0.8 - 0.13 * dot as f32);
            canvas.disc(self.at(ahead, 0.0), 1.3, Paint::additive(self.color.faded(fading), 0.0));
        }
    }

    /// The ring is the shield's gauge: it opens from the nose as it drains.
    fn shield(&self, canvas: &mut Canvas, percent: u8, flash: f32) {
        let share = f32::from(percent) / 100.0;
        let (color, width) =
            if self.is_own { (self.color.mixed(WHITE, 0.7), 2.0) } else { (self.color.faded(0.55), 1.2) };
        let paint = Paint::additive(color.mixed(WHITE, flash), 4.0 + 8.0 * flash);
        let start = self.nose.to_angle() + TAU * (1.0 - share) / 2.0;
        canvas.arc(self.centre, self.radius() * SHIELD_RADII, start, TAU * share, width + 1.5 * flash, paint);
    }

    /// The three-way gun is three barrels, and the homing gun is a missile on each wing.
    fn gun(&self, canvas: &mut Canvas) {
        let Some(gun) = self.ship.gun else { return };
        let (color, width) = (art::power_up_color(gun), self.radius() * 0.17);
        let barrels: &[[f32; 4]] = match gun {
            PowerUp::Spread => &[[0.2, 0.2, 1.35, 0.72], [0.2, 0.0, 1.65, 0.0], [0.2, -0.2, 1.35, -0.72]],
            _ => &[[-0.4, 0.95, 0.7, 0.95], [-0.4, -0.95, 0.7, -0.95]],
        };
        for &[x0, y0, x1, y1] in barrels {
            canvas.line(self.at(x0, y0), self.at(x1, y1), width, Paint::neon(color, width * 2.5));
            canvas.disc(self.at(x1, y1), width * 0.75, WHITE);
        }
    }

    /// The gadget rides behind the ship, as its pickup's symbol.
    fn gadget(&self, canvas: &mut Canvas) {
        let Some(gadget) = self.ship.gadget else { return };
        let (at, color) = (self.at(-SHIELD_RADII, 0.0), art::power_up_color(gadget));
        canvas.disc(at, self.radius() * 0.55, NIGHT.mixed(color, 0.15));
        glow(canvas, at, self.radius() * 1.4, color);
        art::power_up_symbol(canvas, gadget, at, self.radius() * 0.72, color.mixed(WHITE, 0.25));
    }

    /// Each power-up that stacks is a bead that circles on the shield.
    fn stacks(&self, canvas: &mut Canvas) {
        let held = self.ship.power_ups;
        let levels = art::POWER_UPS.into_iter().zip([held.rapid_fire, held.power_shots, held.recharge]);
        for ((power_up, level), first) in levels.zip(spokes(3, self.time * 1.3)) {
            for bead in 0..level {
                let spoke = Vec2::from_angle(0.36 * f32::from(bead)).rotate(first);
                let (at, size) = (self.centre + spoke * self.radius() * SHIELD_RADII, self.radius() * 0.19);
                canvas.disc(at, size + 1.0, NIGHT);
                canvas.disc(at, size, Paint::neon(art::power_up_color(power_up), size * 2.5));
            }
        }
    }

    /// Two arrows ahead of the nose mean that the dash is ready. A parry is a bright wave in front.
    fn dash(&self, canvas: &mut Canvas, dash: Dash) {
        let (radius, charge) = (self.radius(), f32::from(dash.charge) / 100.0);
        if dash.parrying {
            for (radii, sweep, width) in [(1.9, 3.4, 0.22), (2.35, 1.9, 0.12)] {
                let start = self.nose.to_angle() - sweep / 2.0;
                canvas.arc(
                    self.centre,
                    radius * radii,
                    start,
                    sweep,
                    radius * width,
                    Paint::additive(WHITE, radius),
                );
            }
        }
        let (paint, grown) = match dash.charge {
            100.. => (Paint::neon(self.color.mixed(WHITE, 0.65), radius * 0.45), 1.0),
            // A player sees their own arrows grow back.
            _ if self.is_own && !dash.active => (self.color.faded(0.4).into(), charge),
            _ => return,
        };
        for (ahead, side) in [(2.25, -1.0), (2.25, 1.0), (2.65, -1.0), (2.65, 1.0)] {
            let end = self.at(ahead - 0.34 * grown, side * 0.42 * grown);
            canvas.stroke(self.at(ahead, 0.0), end, 0.6 + radius * 0.07, paint);
        }
    }

    /// Three waves spread round the shield, and outwards, from the angle at which it was struck.
    fn ripple(&self, canvas: &mut Canvas, angle: f32, age: f32) {
        for wave in (0..3).map(|nth| age * 1.4 - nth as f32 * 0.2).filter(|wave| (0.0..1.0).contains(wave)) {
            let (sweep, radius) =
                (TAU * (0.12 + 0.6 * ease_out(wave)), self.radius() * (SHIELD_RADII + 0.9 * wave));
            let paint = Paint::additive(WHITE.mixed(self.color, wave * 2.0).faded(1.0 - wave), 6.0);
            canvas.arc(self.centre, radius, angle - sweep / 2.0, sweep, 2.6 - 1.6 * wave, paint);
        }
    }

    fn hull_bar(&self, canvas: &mut Canvas, hull: u8) {
        let [left, right] =
            [-1.2, 1.2].map(|side| self.centre + vec2(side, SHIELD_RADII + 0.6) * self.radius());
        let share = f32::from(hull) / 100.0;
        canvas.line(left, right, 5.0, NIGHT.faded(0.7));
        canvas.line(left, right, 3.0, WHITE.faded(0.2));
        canvas.line(left, left.lerp(right, share), 3.0, palette::RED.mixed(WHITE, share * 2.0 - 0.7));
    }

    fn turret(&self, canvas: &mut Canvas) {
        let Self { centre, color, .. } = *self;
        let radius = self.radius();
        if self.is_own {
            glow(canvas, centre, radius * 6.0, color);
            self.sights(canvas);
        }
        let base = spokes(8, TAU / 16.0).map(|spoke| centre + spoke * radius * 0.85);
        canvas.fan(centre, base.clone(), NIGHT.mixed(color, 0.35), NIGHT.mixed(color, 0.1));
        canvas.polygon_outline(base, 1.2, Paint::neon(color.faded(0.8), 4.0));
        canvas.line(centre, self.at(1.4, 0.0), radius * 0.32, Paint::neon(color, 4.0));
        canvas.disc(centre, radius * 0.42, color.mixed(WHITE, 0.4));
    }
}
