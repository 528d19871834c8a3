//! Dungeon: its controls and its look.

mod help;
mod hud;
mod landscape;
mod map;
mod sounds;
mod step_input;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::GameInfo,
    games::dungeon::{self as rules, Event, View},
};

use self::{
    hud::{DungeonLayout, HeroDialog},
    map::FloorView,
    step_input::StepInput,
};
use crate::{
    audio::Track,
    gfx::{Canvas, palette},
    input::Action,
    roster::{Roster, ViewMode},
    stage::{ClientGame, Help, MatchSource, OverlayAreas, Stage, ViewedFrame},
    ui::Ui,
};

/// How long the end of a run stays on the screen.
const ENDING_SECONDS: f32 = 1.5;

pub(super) struct DungeonClient;

impl ClientGame for DungeonClient {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Ten floors of glyphs. Find the #."
    }

    fn goal(&self) -> &'static str {
        "Reach the # on each floor before your moves run out."
    }

    fn usual_minutes(&self) -> u8 {
        3
    }

    fn action_labels(&self, _: &GameInfo) -> [&'static str; Action::ALL.len()] {
        ["Left", "Right", "Up", "Down", "", ""]
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        landscape::draw(canvas, rect, time);
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, _: Seat, centre: Vec2, radius: f32) {
        map::draw_glyph(canvas, '@', centre, radius * 2.4, palette::CYAN);
    }

    fn help(&self, _: &Ui, _: &GameInfo) -> Help {
        Help::Cards(help::help_cards())
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("floors", "floor"), ("items", "item")]
    }

    fn music(&self) -> &'static [&'static Track] {
        &[&sounds::DEPTHS]
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(DungeonStage::default())
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

#[derive(Default)]
struct DungeonStage {
    map: FloorView,
    steps: StepInput,
    /// The dialog for choosing a character, while it is open.
    hero_dialog: Option<HeroDialog>,
    /// Seconds for which the ending is still to be shown.
    ending_seconds_left: Option<f32>,
    status: String,
    ending: Option<String>,
}

impl Stage for DungeonStage {
    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        let ViewedFrame { views, events, dt, .. } =
            source.viewed_frame::<View, Event>(&roster.own, false, ui.dt)?;
        let (view, layout) = (views.first()?, DungeonLayout::new(area));
        sounds::play(&events, self.map.update(view, &events, dt, ui.quality), &mut ui.audio);
        self.ending_seconds_left =
            view.ending.map(|_| self.ending_seconds_left.unwrap_or(ENDING_SECONDS) - ui.dt);
        self.ending = hud::describe_ending(view);
        self.status = hud::describe(view, roster);

        let hero = if roster.own.is_empty() { '@' } else { ui.settings.hero };
        self.map.draw(ui, layout.map, view, hero);
        if roster.mode == ViewMode::Demo {
            ui.dim_screen(0.6);
            return None;
        }
        let button = hud::draw(ui, area, &layout, view, roster);
        if let Some(seat) = roster.solo().filter(|_| view.ending.is_none()) {
            let pressed = ui.disabled_if(self.hero_dialog.is_some(), |ui| {
                (hud::pad(ui, &layout, view), self.steps.listen(ui, layout.map))
            });
            if let Some(way) = self.steps.next(view, pressed.0.or(pressed.1), ui.dt) {
                source.make_move(seat, &way);
            }
            hud::choose_hero(ui, &layout, &mut self.hero_dialog);
        }
        Some(OverlayAreas { button, touch_controls: None })
    }

    fn status(&self) -> &str {
        &self.status
    }

    fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }

    fn is_busy(&self) -> bool {
        self.ending_seconds_left.is_some_and(|left| left > 0.0)
    }
}
