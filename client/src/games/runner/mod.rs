//! Squid Run and Flappy Duck: their one button and their look.

mod camera;
mod duck_scenery;
mod ghost;
mod help;
mod hud;
mod name_tags;
mod scene;
mod sounds;
mod sprites;
mod squid_scenery;
mod variant;

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    Seat, Tick,
    game::Controls,
    games::runner::{self as rules, Event, FLOOR, RISE, View},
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
    stage::{ClientGame, Ghost, HelpCard, MatchSource, MirroredFrame, OverlayAreas, Stage},
    ui::Ui,
};

impl ClientGame for RunnerVariant {
    fn id(&self) -> &'static str {
        self.pick(rules::SQUID_RUN, rules::FLAPPY_DUCK)
    }

    fn tagline(&self) -> &'static str {
        self.pick("Flee the fish market on a jet of ink.", "Tap to flap. Mind the gap.")
    }

    fn action_labels(&self) -> [&'static str; Action::ALL.len()] {
        let rise = self.pick("Rise", "Flap");
        ["", "", rise, "", rise]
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
            self.pick(squid_scenery::draw_thing as fn(&mut _, _, &_), duck_scenery::draw_thing)(
                canvas, camera, thing,
            );
        }
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        let scale = radius / self.pick(42.0, 34.0);
        canvas.disc(centre, radius * 1.1, Paint::neon(palette::seat(seat).faded(0.45), 3.0));
        self.figure().draw(canvas, Placement::new(centre - self.centre_offset() * scale, scale));
    }

    fn help_cards(&self, ui: &Ui) -> [HelpCard; 4] {
        help::help_cards(*self, ui)
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("wares", "ware"), ("gaps", "gap"), ("seconds", "second")]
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
}

impl Stage for RunnerStage {
    fn controls(&self, _: Seat, intent: Intent, _: f32) -> Controls {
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
        let MirroredFrame { predicted: view, mispredicted, blend, events, dt, .. } =
            source.mirrored_frame::<View, Event>(ui.dt)?;
        let shown = view.runners.iter().filter(|runner| roster.own.is_empty() || roster.is_own(runner.seat));
        let followed = shown.rev().max_by_key(|runner| (!runner.is_out(), runner.score))?;
        let mut camera = CourseCamera::new(area);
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
        self.variant.pick(squid_scenery::draw as fn(&mut _, _, &_), duck_scenery::draw)(
            &mut ui.canvas,
            ui.screen,
            &scene,
        );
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
            && let Some(View { countdown, .. }) = playback.view()
        {
            self.ghost =
                Some(GhostPlayback { playback, start: Tick(countdown), seat: *seat, name: name.clone() });
        }
    }

    fn status(&self) -> &str {
        &self.status
    }
}
