//! Dungeon: its controls and its look.

mod help;
mod hud;
mod map;
mod sounds;
mod walker;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    games::dungeon::{self as rules, Event, View},
};

use self::{hud::Plan, map::Map, walker::Walker};
use super::{Feed, Game, Lesson, Spare, Stage, Told};
use crate::{
    audio::Track,
    gfx::{Canvas, palette},
    input::Action,
    roster::{Occasion, Roster},
    ui::Ui,
};

/// How long the end of a run stays on the screen.
const ENDING_SECONDS: f32 = 0.6;

pub(super) struct Dungeon;

impl Game for Dungeon {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Ten floors of glyphs. Find the #."
    }

    fn meanings(&self) -> [&'static str; Action::ALL.len()] {
        ["Left", "Right", "Up", "Down", ""]
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_emblem(&self, canvas: &mut Canvas, _: Seat, centre: Vec2, radius: f32) {
        map::draw_glyph(canvas, '@', centre, radius * 2.4, palette::CYAN);
    }

    fn lessons(&self, _: &Ui) -> [Lesson; 4] {
        help::lessons()
    }

    fn tallies(&self) -> &'static [(&'static str, &'static str)] {
        &[("floors", "floor"), ("items", "item")]
    }

    fn music(&self) -> &'static [&'static Track] {
        &[&sounds::DEPTHS]
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(Delve::default())
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

#[derive(Default)]
struct Delve {
    map: Map,
    walker: Walker,
    /// What has been typed, while the player chooses a character, and why it was refused.
    choosing: Option<(String, String)>,
    /// Seconds for which the ending is still to be shown.
    lingering: Option<f32>,
    status: String,
}

impl Stage for Delve {
    fn draw(&mut self, ui: &mut Ui, area: Rect, mut feed: Feed, roster: &Roster) -> Option<Spare> {
        let Told { views, events, dt, .. } = feed.told::<View, Event>(&roster.own, false, ui.dt)?;
        let (view, plan) = (views.first()?, Plan::new(area));
        sounds::play(&events, self.map.update(view, &events, dt, ui.detail), &mut ui.audio);
        self.lingering = view.ending.map(|_| self.lingering.unwrap_or(ENDING_SECONDS) - ui.dt);
        self.status = hud::describe(view, roster);

        let hero = if roster.own.is_empty() { '@' } else { ui.settings.hero };
        self.map.draw(ui, plan.map, view, hero);
        if roster.occasion == Occasion::Demo {
            ui.veil(0.6);
            return None;
        }
        let button = hud::draw(ui, area, &plan, view, roster);
        if let Some(seat) = roster.solo().filter(|_| view.ending.is_none()) {
            let pressed = ui.under(self.choosing.is_some(), |ui| {
                (hud::pad(ui, &plan, view), self.walker.listen(ui, plan.map))
            });
            if let Some(way) = self.walker.next(view, pressed.0.or(pressed.1), ui.dt) {
                feed.make_move(seat, &way);
            }
            hud::choose_hero(ui, &plan, &mut self.choosing);
        }
        Some(Spare { button, thumbs: None })
    }

    fn status(&self) -> &str {
        &self.status
    }

    fn is_busy(&self) -> bool {
        self.lingering.is_some_and(|left| left > 0.0)
    }
}
