//! Squid Run and Flappy Duck: their one button and their look.

mod camera;
mod duck_scenery;
mod ending;
mod ghost;
mod help;
mod hud;
mod milestones;
mod name_tags;
mod scene;
mod sounds;
mod sprites;
mod squid_scenery;
mod squid_things;
mod variant;
mod weather;

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::{
    Seat,
    game::{Controls, GameInfo},
    games::runner::{self as rules, Event, FLOOR, RISE, Thing, View, Zone},
    replay::Exhibition,
};

pub(super) use self::variant::RunnerVariant;
use self::{camera::CourseCamera, ghost::GhostPlayback, scene::RunnerScene, sprites::RunnerSprites};
use crate::{
    art::Placement,
    audio::Track,
    gfx::{Canvas, Paint, Tint, palette},
    input::{Action, Intent},
    roster::{Roster, ViewMode},
    stage::{ClientGame, Ghost, Help, MatchSource, MirroredFrame, OverlayAreas, Stage},
    ui::Ui,
};

/// How fast the course scrolls behind a menu, in its pixels per second.
const LANDSCAPE_SPEED: f32 = 45.0;

impl RunnerVariant {
    /// Draws the market or the marsh. `draw_things` is called where the obstacles belong among the layers.
    fn draw_scenery(
        self,
        canvas: &mut Canvas,
        rect: Rect,
        camera: CourseCamera,
        scroll: f32,
        zones: &[(Zone, f32)],
        draw_things: impl FnOnce(&mut Canvas),
    ) {
        match self {
            Self::Squid if zones.is_empty() => {
                squid_scenery::draw(canvas, rect, camera, scroll, &[(Zone::Hall, 0.0)]);
            }
            Self::Squid => squid_scenery::draw(canvas, rect, camera, scroll, zones),
            Self::Duck => duck_scenery::draw_back(canvas, rect, camera, scroll),
        }
        draw_things(canvas);
        if self == Self::Duck {
            duck_scenery::draw_front(canvas, rect, camera, scroll);
        }
    }

    fn thing_painter(self) -> fn(&mut Canvas, CourseCamera, &Thing) {
        self.pick(squid_things::draw as fn(&mut _, _, &_), duck_scenery::draw_thing)
    }
}

impl ClientGame for RunnerVariant {
    fn id(&self) -> &'static str {
        self.pick(rules::SQUID_RUN, rules::FLAPPY_DUCK)
    }

    fn tagline(&self) -> &'static str {
        self.pick("Flee the fish market on a jet of ink.", "Tap to flap. Mind the gap.")
    }

    fn goal(&self) -> &'static str {
        self.pick(
            "Run as far as you can, and break what you can with ink.",
            "Fly through as many gaps as you can.",
        )
    }

    fn usual_minutes(&self) -> u8 {
        self.pick(1, 0)
    }

    fn action_labels(&self, _: &GameInfo) -> [&'static str; Action::ALL.len()] {
        let rise = self.pick("Rise", "Flap");
        ["", "", rise, "", rise, ""]
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        let (camera, scroll) = (CourseCamera::of_landscape(rect), time * LANDSCAPE_SPEED);
        self.draw_scenery(canvas, rect, camera, scroll, &[], |_| {});
        // The market's pale tiles would outshine any text over them.
        let shade = palette::NIGHT.faded(self.pick(0.45, 0.0));
        canvas.fill_rect(camera.band(rect, FLOOR.to_px(), f32::MAX), shade);
    }

    fn landscape_tint(&self) -> Color {
        self.pick(Color::new(0.52, 0.54, 0.62, 1.0), Color::new(0.22, 0.28, 0.36, 1.0))
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(*self, canvas, rect, time);
    }

    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
        let camera = CourseCamera {
            origin: vec2(rect.x, rect.center().y),
            scale: (rect.w / 2700.0).min(rect.h / 640.0),
        };
        let camera = CourseCamera { origin: camera.at(vec2(0.0, -FLOOR.to_px() / 2.0)), ..camera };
        canvas.line(
            camera.at(vec2(0.0, FLOOR.to_px())),
            camera.at(vec2(2700.0, FLOOR.to_px())),
            1.5,
            palette::MUTED,
        );
        for thing in start.view::<View>().iter().flat_map(|view| &view.things) {
            self.thing_painter()(canvas, camera, thing);
        }
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        let scale = radius / self.pick(42.0, 34.0);
        canvas.disc(centre, radius * 1.1, Paint::neon(palette::seat(seat).faded(0.45), 3.0));
        self.figure().draw(canvas, Placement::new(centre - self.centre_offset() * scale, scale));
    }

    fn help(&self, ui: &Ui, rules: &GameInfo) -> Help {
        Help::Cards(help::help_cards(*self, ui, rules).into())
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("wares", "breakage"), ("gaps", "gap"), ("medals", "medal"), ("seconds", "second")]
    }

    fn music(&self) -> &'static [&'static Track] {
        self.pick(&[&sounds::MARKET], &[&sounds::MARSH])
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(RunnerStage {
            variant: *self,
            sprites: RunnerSprites::new(*self),
            ghost: None,
            status: String::new(),
            ending: None,
        })
    }

    fn has_ghosts(&self) -> bool {
        true
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        self.pick(sounds::ALL, &[])
    }
}

struct RunnerStage {
    variant: RunnerVariant,
    sprites: RunnerSprites,
    ghost: Option<GhostPlayback>,
    status: String,
    ending: Option<String>,
}

impl Stage for RunnerStage {
    fn controls(&mut self, _: Seat, intent: Intent, _: f32) -> Controls {
        Controls::NONE
            .with(RISE, intent.holds(Action::Fire) || intent.holds(Action::Up) || intent.is_pressing)
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        let MirroredFrame { predicted: view, confirmed, mispredicted, blend, events, dt } =
            source.mirrored_frame::<View, Event>(ui.dt)?;
        self.ending = ending::describe(self.variant, &confirmed, roster);
        let shown = view.runners.iter().filter(|runner| roster.own.is_empty() || roster.is_own(runner.seat));
        let followed = shown.rev().max_by_key(|runner| (!runner.is_out(), runner.score))?;
        let mut camera =
            CourseCamera::new(area, self.variant.pick(camera::MARKET_WIDTH, camera::MARSH_WIDTH));
        camera.origin += if ui.quality.shakes { self.sprites.shake() } else { Vec2::ZERO };
        let ghost = self.ghost.as_mut().and_then(|ghost| ghost.runner_at(view.ticks));
        let scene = RunnerScene {
            variant: self.variant,
            view: &view,
            roster,
            followed,
            ghost,
            camera,
            lag: 1.0 - blend,
        };

        self.sprites.update(&scene, mispredicted.as_ref(), &events, dt, ui.quality);
        sounds::play(&scene, &events, dt, &mut ui.audio);
        self.status = hud::describe(&scene);
        let mark = ui.canvas.mark();
        self.variant.draw_scenery(
            &mut ui.canvas,
            ui.screen,
            camera,
            scene.scroll(),
            &scene.zones(),
            |canvas| {
                scene.draw_things(canvas, self.variant.thing_painter());
            },
        );
        weather::light(&scene).into_iter().for_each(|light| ui.canvas.tint_since(mark, light));
        weather::draw(&mut ui.canvas, ui.screen, &scene);
        self.sprites.draw(&mut ui.canvas, area, &scene);
        if roster.mode == ViewMode::Demo {
            ui.dim_screen(self.variant.pick(0.55, 0.75));
            return None;
        }
        Some(OverlayAreas { button: hud::draw(ui, area, &scene), touch_controls: None })
    }

    fn set_ghost(&mut self, Ghost { replay, seat, name, .. }: &Ghost) {
        if self.ghost.is_none()
            && let Ok(playback) = replay.play()
        {
            self.ghost = GhostPlayback::new(playback, *seat, name.clone());
        }
    }

    fn status(&self) -> &str {
        &self.status
    }

    fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }
}
