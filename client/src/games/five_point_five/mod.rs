//! Five Point Five: its controls and its look.

mod announcer;
mod arena;
mod art;
mod effects;
mod help;
mod hud;
mod motion;
mod sounds;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::Controls,
    games::five_point_five::{self as rules, Event, Phase, View},
    replay::Exhibition,
    session::Mirror,
};

use self::{announcer::Announcer, effects::Effects, hud::Hud, motion::Motion};
use super::{Feed, Frame, Game, Highlight, Lesson, Spare, Stage, direction, px, ships, steering::Steering};
use crate::{
    audio::{Track, music},
    fx::{Detail, ease_out},
    gfx::{Canvas, Viewport, palette},
    input::{Action, Intent},
    roster::{Occasion, Roster},
    ui::Ui,
};

pub(super) struct FivePointFive;

impl Game for FivePointFive {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Clear the rocks. Then duel."
    }

    fn meanings(&self) -> [&'static str; Action::ALL.len()] {
        ["Turn left", "Turn right", "Thrust", "", "Fire"]
    }

    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
        start.view().into_iter().for_each(|view| arena::draw_level(canvas, rect, &view));
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        ships::ship(canvas, seat, centre, Vec2::NEG_Y * radius, palette::seat(seat));
    }

    fn lessons(&self, ui: &Ui) -> [Lesson; 4] {
        help::lessons(ui)
    }

    fn tallies(&self) -> &'static [(&'static str, &'static str)] {
        &[("rounds", "round"), ("kills", "kill"), ("rocks", "rock")]
    }

    fn music(&self) -> &'static [&'static Track] {
        &[&music::ACTION, &music::CLIMAX]
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(Match::default())
    }

    fn highlight(&self, finished: &Mirror) -> Option<Highlight> {
        let view =
            finished.confirmed::<View>().filter(|view| matches!(view.phase, Phase::RoundOver { .. }))?;
        let last_tick = finished.rewind(view.phase_ticks + 1).step::<Event>()?;
        let kill = last_tick.into_iter().find_map(|event| match event {
            Event::Destroyed { pos, .. } => Some(px(pos)),
            _ => None,
        })?;
        let stage = Box::new(Match { focus: kill, ..Match::default() });
        Some(Highlight { title: "Final kill", ticks_ago: view.phase_ticks, stage })
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

#[derive(Default)]
struct Match {
    steering: Steering,
    motion: Motion,
    effects: Effects,
    announcer: Announcer,
    /// Seconds of the match shown so far, which in a replay are not those of the clock.
    time: f32,
    /// What a highlight closes in on.
    focus: Vec2,
}

/// All that one frame is drawn from.
struct Scene<'a> {
    /// The best guess at the present, for all that moves.
    view: &'a View,
    /// What the server has vouched for, for all that cannot be taken back.
    confirmed: &'a View,
    motion: &'a Motion,
    roster: &'a Roster,
    viewport: Viewport,
    /// The part of the screen that shows the arena, or a part of it.
    window: Rect,
    detail: Detail,
    time: f32,
}

impl Stage for Match {
    fn controls(&self, seat: Seat, intent: Intent, dt: f32) -> Controls {
        self.steering.controls(seat, intent, dt)
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, mut feed: Feed, roster: &Roster) -> Option<Spare> {
        let Frame { predicted, confirmed, mispredicted, blend, events, dt } =
            feed.frame::<View, Event>(ui.dt)?;
        let (view, confirmed) = (&predicted, &confirmed);
        self.time += dt;
        self.motion.update(view, mispredicted.as_ref(), blend, dt);

        let hud = Hud::arrange(area, px(view.arena), view.ships.len());
        let (viewport, window) = match roster.occasion {
            Occasion::Demo => (Viewport::cover(px(view.arena), area), area),
            Occasion::Highlight => {
                let whole = Viewport::fit(px(view.arena), area);
                (whole.magnified(1.0 + ease_out(self.time * 0.6) * 1.2, self.focus), whole.rect)
            }
            _ => (hud.viewport, hud.viewport.rect),
        };
        let shake = if ui.detail.shakes { self.effects.shake(self.time) } else { Vec2::ZERO };
        let (viewport, window, motion) = (viewport.shifted(shake), window.offset(shake), &self.motion);
        let scene =
            Scene { view, confirmed, motion, roster, viewport, window, detail: ui.detail, time: self.time };
        let headings = view.ships.iter().map(|ship| viewport.direction_to_screen(direction(ship.heading)));
        self.steering.observe(headings, view.turn_rate);
        self.announcer.update(&scene, dt, &mut ui.audio);
        self.effects.update(&scene, &events, dt);
        sounds::play(&scene, &events, dt, &mut ui.audio);

        arena::draw(ui, &scene, &self.effects, self.announcer.danger());
        if matches!(roster.occasion, Occasion::Demo | Occasion::Highlight) {
            return None;
        }
        self.announcer.draw(ui, &scene);
        Some(Spare { button: hud.draw(ui, &scene), thumbs: Some(hud.thumb_room) })
    }

    fn status(&self) -> &str {
        self.announcer.status()
    }
}
