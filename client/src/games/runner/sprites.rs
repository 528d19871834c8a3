//! Draws and animates the runners, and the effects of their crashes.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::{
    games::runner::{DAZE_TICKS, Event, FLOOR, Kind, Runner, View},
    labels,
};

use super::{
    RunnerVariant,
    name_tags::{self, RunnerLabel},
    scene::{RunnerScene, bounds},
};
use crate::{
    art::{Animator, Clip, duck, market, squid},
    fx::{Burst, EffectQuality, Particles, Popups, Shake, noise},
    gfx::{Canvas, Tint, Viewport, palette},
    roster::Name,
    stage::Corrections,
};

pub(super) const INK: Color = Color::from_hex(0x7a4fe0);
const WOOD: Color = Color::from_hex(0xd99a55);
/// Runners start in one place, so for this long a player's own is named too.
const YOU_TICKS: u32 = 120;
const GHOST_OPACITY: f32 = 0.45;

/// One runner's animation.
struct RunnerAnimation {
    animator: Animator,
    /// The runner's state in the last frame.
    was: Option<Runner>,
    /// The seconds since the runner went out of the race.
    out_for: f32,
}

pub(super) struct RunnerSprites {
    variant: RunnerVariant,
    /// One animation for each seat, and then one for the ghost.
    animations: Vec<RunnerAnimation>,
    corrections: Corrections,
    /// Particles and popups are placed relative to the start of the course, so that they scroll with it.
    particles: Particles,
    popups: Popups,
    shake: Shake,
    time: f32,
}

impl RunnerSprites {
    pub(super) fn new(variant: RunnerVariant) -> Self {
        let (animations, corrections, particles, popups, shake) = Default::default();
        Self { variant, animations, corrections, particles, popups, shake, time: 0.0 }
    }

    pub(super) fn shake(&self) -> Vec2 {
        self.shake.offset(self.time)
    }

    pub(super) fn update(
        &mut self,
        scene: &RunnerScene,
        guess: Option<&View>,
        events: &[Event],
        dt: f32,
        quality: EffectQuality,
    ) {
        let (variant, runners) = (self.variant, &scene.view.runners);
        let guesses = guess.into_iter().flat_map(|guess| &guess.runners);
        let error = |(runner, guess): (&Runner, &Runner)| {
            (Vec2::Y * (guess.body.y.to_px() - runner.body.y.to_px()), 0.0)
        };
        self.corrections.update(runners.iter().zip(guesses).map(error), dt);
        let new = || RunnerAnimation {
            animator: Animator::new(variant.pick(&squid::WALK, &duck::GLIDE)),
            was: None,
            out_for: 0.0,
        };
        self.animations.resize_with(runners.len() + 1, new);
        let all = runners.iter().chain(scene.ghost.as_ref().map(|(ghost, _)| ghost));
        self.animations
            .iter_mut()
            .zip(all)
            .for_each(|(animation, runner)| animation.update(variant, runner, dt));

        events.iter().for_each(|&event| self.show_event(scene, event));
        self.time += dt;
        self.particles.update(dt, quality);
        self.popups.update(dt);
        self.shake.update(dt);
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &RunnerScene) {
        let RunnerScene { view, roster, camera, .. } = *scene;
        let mut names = Vec::new();
        if let Some(((ghost, name), animation)) = scene.ghost.as_ref().zip(self.animations.last()) {
            let above = animation.draw(canvas, scene, ghost, Vec2::ZERO, GHOST_OPACITY);
            names.extend(above.map(|at| RunnerLabel { name: Name::clone(name), color: palette::WHITE, at }));
        }
        let mut order: Vec<_> = view.runners.iter().zip(&self.animations).collect();
        order.sort_by_key(|(runner, _)| (roster.is_own(runner.seat), runner.seat == scene.followed.seat));
        for (runner, animation) in order {
            let (seat, is_you) = (runner.seat, roster.solo() == Some(runner.seat));
            let name = if is_you { Name::plain(labels::YOU) } else { roster.name(seat) };
            let is_watched = seat == scene.followed.seat || scene.followed.is_out();
            let opacity = if roster.is_own(seat) || is_watched { 1.0 } else { GHOST_OPACITY };
            let is_named =
                view.runners.len() > 1 && (!is_you || view.ticks < YOU_TICKS) && roster.has_names();
            let above = animation.draw(canvas, scene, runner, self.corrections.of(seat).0, opacity);
            let label = |at| RunnerLabel { name, color: palette::seat(seat), at };
            names.extend(above.filter(|_| is_named).map(label));
        }
        name_tags::draw(canvas, area, names);
        let focus = (area.center() - camera.origin) / camera.scale + Vec2::X * scene.scroll();
        let viewport = Viewport::camera(area, focus, camera.scale, Vec2::X);
        self.particles.draw(canvas, viewport);
        self.popups.draw(canvas, area, |at| viewport.to_screen(at));
    }

    fn show_event(&mut self, scene: &RunnerScene, event: Event) {
        let (start, followed) = (Vec2::X * scene.scroll(), scene.followed);
        match event {
            Event::Broke { seat, thing, points } if seat == followed.seat => {
                let Some(ware) = scene.view.things.iter().find(|ware| ware.id == thing) else { return };
                let at = start + bounds(ware).center();
                let (colors, jolt) = match ware.kind {
                    Kind::Barrel => ([palette::GOLD, palette::RED], 0.5),
                    Kind::Ice => ([palette::WHITE, palette::CYAN], 0.15),
                    kind if kind.stacks() => ([WOOD, palette::CREAM], 0.15),
                    _ => ([palette::GOLD, INK], 0.0),
                };
                let burst =
                    Burst::round(26, 380.0 + 600.0 * jolt, 0.6).width(if jolt > 0.0 { 11.0 } else { 5.0 });
                self.particles.burst(at, burst, colors);
                self.particles.ring(at, 50.0 + 300.0 * jolt, 0.3, colors[0]);
                self.shake.add_impulse(jolt);
                self.popups.add(at + vec2(130.0, -30.0), format!("+{points}"), 11.0, palette::GOLD);
            }
            Event::Collected { seat, kind, points, .. } if seat == followed.seat => {
                let at = start + Vec2::Y * followed.body.y.to_px() + self.variant.centre_offset();
                let words = match kind {
                    _ if points > 0 => format!("+{points}"),
                    Kind::InkPot => "Full ink".into(),
                    Kind::Heart => "+1 heart".into(),
                    _ => "Shield".into(),
                };
                self.particles.ring(at, 90.0, 0.35, palette::CYAN);
                self.popups.add(at + vec2(170.0, -70.0), words, 11.0, palette::CYAN);
            }
            Event::Crashed { seat, .. } if seat == followed.seat => {
                let at = start + vec2(20.0, followed.body.y.to_px()) + self.variant.centre_offset();
                self.particles.burst(
                    at,
                    Burst::round(40, 460.0, 0.7).width(5.0),
                    [palette::WHITE, palette::ORANGE],
                );
                self.particles.ring(at, 110.0, 0.35, palette::WHITE);
                self.shake.add_impulse(0.7);
            }
            _ => {}
        }
    }
}

impl RunnerAnimation {
    fn update(&mut self, variant: RunnerVariant, runner: &Runner, dt: f32) {
        let was = self.was.replace(runner.clone()).unwrap_or_else(|| runner.clone());
        let (body, out): (_, &Clip) = (runner.body, variant.pick(&squid::OUT, &duck::OUT));
        let has_kicked_off = body.fall.to_px() < was.body.fall.to_px().min(0.0) - 0.1
            || was.body.fall.to_px() > 0.0 && body.fall.to_px() < -4.0;
        match variant {
            _ if runner.is_out() && self.animator.is_playing(out) => {}
            _ if runner.is_out() => self.animator.play(out),
            // The crash was a wrong prediction, and the runner is still in the race.
            _ if self.animator.is_playing(out) => {
                self.animator.play(variant.pick(&squid::FALL, &duck::GLIDE));
            }
            RunnerVariant::Duck if has_kicked_off => self.animator.play(&duck::FLAP),
            RunnerVariant::Duck => {}
            RunnerVariant::Squid if runner.hearts < was.hearts => self.animator.play(&squid::HURT),
            RunnerVariant::Squid if has_kicked_off && was.body.is_resting => self.animator.play(&squid::JUMP),
            RunnerVariant::Squid if body.is_resting => self.animator.loop_when_idle(&squid::WALK),
            RunnerVariant::Squid => {
                self.animator.loop_when_idle(if body.is_jetting { &squid::HOVER } else { &squid::FALL });
            }
        }
        self.out_for = if runner.is_out() { self.out_for + dt } else { 0.0 };
        self.animator.update(dt);
    }

    /// Draws the runner. Returns the place for its name, if it is still in the race.
    fn draw(
        &self,
        canvas: &mut Canvas,
        scene: &RunnerScene,
        runner: &Runner,
        offset: Vec2,
        opacity: f32,
    ) -> Option<Vec2> {
        let RunnerScene { variant, view, camera, lag, .. } = *scene;
        let fall = runner.body.fall.to_px();
        let mut at = vec2(0.0, scene.level_of(runner)) + offset;
        if runner.is_out() {
            let behind = view.ticks.saturating_sub(runner.ticks) as f32 * view.speed.to_px().max(4.0);
            at = vec2(-behind, (runner.body.y.to_px() + 1100.0 * self.out_for.powi(2)).min(FLOOR.to_px()));
        }
        for (nth, &drop) in (0..).zip(runner.drops.iter().rev()).filter(|_| !runner.is_out()) {
            let at = vec2(
                10.0 * noise(view.ticks / 4 - nth.min(view.ticks / 4), 0) - 5.0,
                f32::from(drop) - 16.0 * lag,
            );
            for (width, color) in [(20.0, palette::PLUM), (14.0, INK)] {
                canvas.line(
                    camera.at(at),
                    camera.at(at + Vec2::Y * 18.0),
                    width * camera.scale,
                    color.faded(opacity),
                );
            }
        }
        let is_in_bubble = runner.dazed > DAZE_TICKS && !runner.is_out();
        let blink = if !runner.is_out() && !is_in_bubble && runner.dazed % 16 >= 8 { 0.45 } else { 1.0 };
        let tilt = variant.pick(0.0, (fall * 0.06).clamp(-0.4, 0.9));
        variant.figure().draw_in(
            canvas,
            camera.place(at).turned(tilt).faded(opacity * blink),
            &self.animator.pose(),
        );
        if is_in_bubble {
            market::BUBBLE
                .draw(canvas, camera.place(at + variant.centre_offset()).stretched(1.2, 1.2).faded(opacity));
        }
        (!runner.is_out()).then(|| camera.at(at + variant.centre_offset() - Vec2::Y * 52.0) - Vec2::Y * 8.0)
    }
}
