//! Dungeon: its controls and its look.

mod buttons;
mod dialogs;
mod floor_view;
mod help;
mod hud;
mod landscape;
mod layout;
mod looks;
mod notes;
mod sounds;
mod step_input;
mod tiles;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::GameInfo,
    games::dungeon::{self as rules, Event, Move, View},
};

use self::{
    dialogs::Dialog, floor_view::FloorView, layout::DungeonLayout, notes::Notes, step_input::StepInput,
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
        "Ten floors of glyphs. Fight or slip by."
    }

    fn goal(&self) -> &'static str {
        "Reach the # on each floor alive, with all the gold that you dare."
    }

    fn usual_minutes(&self) -> u8 {
        8
    }

    fn action_labels(&self, rules: &GameInfo) -> [&'static str; Action::ALL.len()] {
        ["Left", "Right", "Up", "Down", if rules.revision > 1 { "Wait" } else { "" }, ""]
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        landscape::draw(canvas, rect, time);
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, _: Seat, centre: Vec2, radius: f32) {
        looks::draw_glyph(canvas, '@', centre, radius * 2.4, palette::CYAN);
    }

    fn help(&self, ui: &Ui, rules: &GameInfo) -> Help {
        help::help(ui, rules)
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("floors", "floor"), ("items", "item"), ("kills", "kill")]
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
    dialog: Option<Dialog>,
    notes: Notes,
    /// What the last floor scored, if that was seen.
    floor_points: Option<u32>,
    /// Seconds for which the ending is still to be shown.
    ending_seconds_left: Option<f32>,
    status: String,
    ending: Option<String>,
}

impl DungeonStage {
    /// Draws the buttons and any dialog, and returns the move that the player wants.
    fn listen(&mut self, ui: &mut Ui, layout: &DungeonLayout, view: &View) -> Option<Move> {
        let is_covered = self.dialog.is_some() || view.offer.is_some();
        let (wanted, opened) = ui.disabled_if(is_covered, |ui| {
            let pad = buttons::pad(ui, layout, view);
            let tool = view.pack.as_ref().and_then(|pack| buttons::tools(ui, layout.tools, pack));
            let wants_hero = buttons::hero(ui, layout.hero) || (ui.wants_menu() && view.pack.is_none());
            let opened = wants_hero.then(Dialog::hero).or(ui.wants_menu().then_some(Dialog::Pack));
            let step = self.steps.listen(ui, view, self.map.viewport(layout.map, view), pad.held);
            (tool.or(pad.pressed).or(step), opened)
        });
        let chosen = match view.offer {
            Some(offer) => dialogs::draw_gifts(ui, offer, view.floor, self.floor_points),
            None => dialogs::draw(ui, &mut self.dialog, view.pack.as_ref()),
        };
        self.dialog = opened.or(self.dialog.take());
        chosen.or(wanted)
    }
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
        for event in &events {
            if let Event::Cleared { points, .. } = *event {
                self.floor_points = Some(points);
            }
        }
        self.ending = hud::describe_ending(view);
        self.status = hud::describe(view, roster);

        let hero = if roster.own.is_empty() { '@' } else { ui.settings.hero };
        self.map.draw(ui, layout.map, view, hero, self.steps.destination());
        if roster.mode == ViewMode::Demo {
            ui.dim_screen(0.6);
            return None;
        }
        let button = hud::draw(ui, area, &layout, view, roster, self.notes.line());
        let door = self.steps.tapped.and_then(|cell| notes::locked_door(view, cell));
        self.notes.update(view, hud::draw_legend(ui, layout.legend, view).or(door), ui.dt);
        if let Some(seat) = roster.solo().filter(|_| view.ending.is_none()) {
            let wanted = self.listen(ui, &layout, view);
            if let Some(play) = self.steps.next(view, wanted, ui.dt) {
                source.make_move(seat, &play);
            }
        } else if let Some(pack) = &view.pack {
            ui.disabled_if(true, |ui| buttons::tools(ui, layout.tools, pack));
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
