//! Squid Run and Flappy Duck: their one button and their look.

mod cast;
mod help;
mod hud;
mod labels;
mod market;
mod marsh;
mod sounds;

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    Seat, Tick,
    game::Controls,
    games::runner::{self as rules, Event, FLOOR, RISE, Runner, Thing, View},
    replay::{Exhibition, Playback},
};

use self::cast::Cast;
use super::{Feed, Frame, Game, Ghost, Lesson, Spare, Stage, px};
use crate::{
    art::{Figure, Placement, duck, squid},
    audio::Track,
    gfx::{Canvas, Ink, Tint, palette},
    input::{Action, Intent},
    roster::{Name, Occasion, Roster},
    ui::Ui,
};

/// The least of the world that shows: enough to see what comes, and some ground.
const LEAST_SHOWN: Vec2 = vec2(640.0, 710.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Run {
    Squid,
    Duck,
}

impl Run {
    fn pick<T>(self, squid: T, duck: T) -> T {
        if self == Self::Squid { squid } else { duck }
    }

    fn figure(self) -> &'static Figure {
        self.pick(&squid::SQUID, &duck::DUCK)
    }

    /// From its origin up to its middle.
    fn waist(self) -> Vec2 {
        vec2(0.0, self.pick(-42.0, 0.0))
    }
}

impl Game for Run {
    fn id(&self) -> &'static str {
        self.pick(rules::SQUID_RUN, rules::FLAPPY_DUCK)
    }

    fn tagline(&self) -> &'static str {
        self.pick("Flee the fish market on a jet of ink.", "Tap to flap. Mind the gap.")
    }

    fn meanings(&self) -> [&'static str; Action::ALL.len()] {
        let rise = self.pick("Rise", "Flap");
        ["", "", rise, "", rise]
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(*self, canvas, rect, time);
    }

    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
        let camera =
            Camera { origin: vec2(rect.x, rect.center().y), scale: (rect.w / 2700.0).min(rect.h / 640.0) };
        let camera = Camera { origin: camera.at(vec2(0.0, -FLOOR.to_px() / 2.0)), ..camera };
        canvas.line(
            camera.at(vec2(0.0, FLOOR.to_px())),
            camera.at(vec2(2700.0, FLOOR.to_px())),
            1.5,
            palette::MUTED,
        );
        for thing in start.view::<View>().iter().flat_map(|view| &view.things) {
            self.pick(market::draw_thing as fn(&mut _, _, &_), marsh::draw_thing)(canvas, camera, thing);
        }
    }

    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        let scale = radius / self.pick(42.0, 34.0);
        canvas.disc(centre, radius * 1.1, Ink::neon(palette::seat(seat).faded(0.45), 3.0));
        self.figure().draw(canvas, Placement::new(centre - self.waist() * scale, scale));
    }

    fn lessons(&self, ui: &Ui) -> [Lesson; 4] {
        help::lessons(*self, ui)
    }

    fn tallies(&self) -> &'static [(&'static str, &'static str)] {
        &[("wares", "ware"), ("gaps", "gap"), ("seconds", "second")]
    }

    fn music(&self) -> &'static [&'static Track] {
        self.pick(&[&sounds::MARKET], &[&sounds::MARSH])
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(Race { run: *self, cast: Cast::new(*self), ghost: None, status: String::new() })
    }

    fn has_ghosts(&self) -> bool {
        true
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        self.pick(sounds::ALL, &[])
    }
}

/// Where the course is on the screen.
#[derive(Clone, Copy)]
struct Camera {
    /// The ceiling above the runners.
    origin: Vec2,
    scale: f32,
}

impl Camera {
    fn new(area: Rect) -> Self {
        let scale = (area.size() / LEAST_SHOWN).min_element();
        Self { origin: area.point() + vec2(area.w * 0.2, (area.h - LEAST_SHOWN.y * scale) * 0.42), scale }
    }

    fn at(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    fn place(self, point: Vec2) -> Placement {
        Placement::new(self.at(point), self.scale)
    }

    /// The part of `screen` between two heights of the course.
    fn band(self, screen: Rect, top: f32, bottom: f32) -> Rect {
        let [top, bottom] = [top, bottom].map(|y| self.at(vec2(0.0, y)).y.clamp(screen.y, screen.bottom()));
        Rect { y: top, h: bottom - top, ..screen }
    }

    /// Each post of an endless row that has scrolled by `scroll`: its number, and its `x`.
    fn row(self, screen: Rect, scroll: f32, spacing: f32) -> impl Iterator<Item = (u32, f32)> {
        let [first, last] = [screen.x, screen.right()]
            .map(|x| (((x - self.origin.x) / self.scale + scroll) / spacing).floor() as i32);
        (first - 1..=last + 2).map(move |nth| (nth.cast_unsigned(), nth as f32 * spacing - scroll))
    }
}

/// A replay that keeps pace with the race.
struct Pacer {
    playback: Playback,
    /// Its own countdown.
    start: Tick,
    seat: Seat,
    name: Name,
}

impl Pacer {
    fn runner_at(&mut self, ticks: u32) -> Option<(Runner, &Name)> {
        self.playback.run_to(self.start + ticks).ok()?;
        Some((self.playback.view::<View>()?.runners.get(self.seat.index())?.clone(), &self.name))
    }
}

struct Race {
    run: Run,
    cast: Cast,
    ghost: Option<Pacer>,
    status: String,
}

/// All that one frame is drawn from.
struct Scene<'a> {
    run: Run,
    view: &'a View,
    roster: &'a Roster,
    /// Whose score and wares are shown.
    star: &'a Runner,
    ghost: Option<(Runner, &'a Name)>,
    camera: Camera,
    /// How far the picture is behind the view, in ticks.
    lag: f32,
}

impl Scene<'_> {
    /// How far the picture is behind the view, in pixels.
    fn slip(&self) -> f32 {
        self.view.speed.to_px() * self.lag
    }

    fn scroll(&self) -> f32 {
        self.view.distance as f32 - self.slip()
    }

    fn draw_things(&self, canvas: &mut Canvas, draw: fn(&mut Canvas, Camera, &Thing)) {
        let camera = Camera { origin: self.camera.at(Vec2::X * self.slip()), ..self.camera };
        let whole = self.view.things.iter().filter(|thing| !self.star.broken.contains(&thing.id));
        whole.for_each(|thing| draw(canvas, camera, thing));
    }
}

impl Stage for Race {
    fn controls(&self, _: Seat, intent: Intent, _: f32) -> Controls {
        Controls::NONE
            .with(RISE, intent.holds(Action::Fire) || intent.holds(Action::Up) || intent.is_pressing)
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, mut feed: Feed, roster: &Roster) -> Option<Spare> {
        let Frame { predicted: view, mispredicted, blend, events, dt, .. } =
            feed.frame::<View, Event>(ui.dt)?;
        let shown = view.runners.iter().filter(|runner| roster.own.is_empty() || roster.is_own(runner.seat));
        let star = shown.rev().max_by_key(|runner| (!runner.is_out(), runner.score))?;
        let mut camera = Camera::new(area);
        camera.origin += if ui.detail.shakes { self.cast.shake() } else { Vec2::ZERO };
        let ghost = self.ghost.as_mut().and_then(|ghost| ghost.runner_at(view.ticks));
        let scene = Scene { run: self.run, view: &view, roster, star, ghost, camera, lag: 1.0 - blend };

        self.cast.update(&scene, mispredicted.as_ref(), &events, dt, ui.detail);
        sounds::play(&scene, &events, dt, &mut ui.audio);
        self.status = hud::describe(&scene);
        self.run.pick(market::draw as fn(&mut _, _, &_), marsh::draw)(&mut ui.canvas, ui.screen, &scene);
        self.cast.draw(&mut ui.canvas, area, &scene);
        if roster.occasion == Occasion::Demo {
            ui.veil(self.run.pick(0.55, 0.75));
            return None;
        }
        Some(Spare { button: hud::draw(ui, area, &scene), thumbs: None })
    }

    fn haunt(&mut self, Ghost { replay, seat, name, .. }: &Ghost) {
        if self.ghost.is_none()
            && let Ok(playback) = replay.play()
            && let Some(View { countdown, .. }) = playback.view()
        {
            self.ghost = Some(Pacer { playback, start: Tick(countdown), seat: *seat, name: name.clone() });
        }
    }

    fn status(&self) -> &str {
        &self.status
    }
}

fn bounds(thing: &Thing) -> Rect {
    let (corner, size) = (px(thing.pos), px(thing.size));
    Rect::new(corner.x, corner.y, size.x, size.y)
}
