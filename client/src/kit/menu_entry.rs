//! Describes a game maker's game to the menus.

use std::{cell::RefCell, collections::BTreeMap};

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{Game, GameInfo},
    replay::Exhibition,
};

use super::{
    help,
    match_stage::MatchStage,
    poster::{self, Poster},
    stage::Stage,
};
use crate::{
    audio::Track,
    fx::draw_sky,
    gfx::{Canvas, Lettering, Paint, Tint, around, palette},
    input::Action,
    stage::{self, ClientGame, Help, SettingGroup},
    ui::Ui,
};

/// A phone has rows for this many settings, beside those of the room.
const MOST_ROWS: usize = 4;

#[derive(Default)]
pub(super) struct MenuEntry<S>(RefCell<Poster<S>>);

impl<S: Stage> ClientGame for MenuEntry<S> {
    fn id(&self) -> &'static str {
        S::Game::INFO.id
    }

    fn tagline(&self) -> &'static str {
        self.newest().summary
    }

    fn goal(&self) -> &'static str {
        self.newest().summary
    }

    fn usual_minutes(&self) -> u8 {
        S::MINUTES
    }

    fn action_labels(&self, _rules: &GameInfo) -> [&'static str; Action::ALL.len()] {
        ["Left", "Right", "Up", "Down", S::BUTTON, ""]
    }

    fn setting_group(&self) -> Option<SettingGroup> {
        let group = SettingGroup { label: "Option", value_label: "Set to", prefix: "" };
        (self.newest().settings.len() > MOST_ROWS).then_some(group)
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        draw_sky(canvas, rect, palette::INDIGO, time);
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        self.0.borrow_mut().draw(canvas, rect, time);
    }

    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
        poster::draw_start::<S>(canvas, rect, start);
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        let (color, initial) = (palette::seat(seat), String::from_iter(self.newest().name.chars().take(1)));
        canvas.disc(centre, radius * 0.9, color.faded(0.2));
        canvas.ring(centre, radius * 0.9, 1.0 + radius * 0.06, Paint::neon(color, 4.0));
        canvas.letter(&initial, around(centre, 2.0 * radius, 0.0), Lettering::new(radius * 0.8, color));
    }

    fn help(&self, ui: &Ui, _rules: &GameInfo) -> Help {
        help::of::<S>(ui)
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Only the rules know their stats, so every one is shown under its own name.
    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String {
        let describe = |(name, value): (&String, _)| format!("{}: {value}", name.replace('_', " "));
        Vec::from_iter(stats.iter().map(describe)).join(" · ")
    }

    fn music(&self) -> &'static [&'static Track] {
        const { &[MatchStage::<S>::MUSIC] }
    }

    fn stage(&self) -> Box<dyn stage::Stage> {
        Box::new(MatchStage::<S>::new())
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        &[]
    }
}
