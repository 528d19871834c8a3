//! The banners that tell of a kill, a lost turn and sudden death.

use macroquad::prelude::{Color, Rect};
use seedcade_shared::games::whirligig::Event;

use super::scene::WhirligigScene;
use crate::{
    fx::{ease_out, span},
    gfx::{Lettering, palette},
    ui::{Layout, Ui},
};

const SECONDS: f32 = 2.6;
const HEIGHT: f32 = 66.0;

struct Banner {
    title: &'static str,
    line: String,
    color: Color,
    since: f32,
}

#[derive(Default)]
pub(super) struct News(Option<Banner>);

impl News {
    pub(super) fn update(&mut self, scene: &WhirligigScene, events: &[Event]) {
        let (who, name) = (|seat| scene.roster.subject(seat), |seat| scene.roster.name(seat));
        for &event in events {
            let (title, line, color) = match event {
                Event::Destroyed { seat, by } if seat == by => {
                    ("Own goal", format!("{} hit the wrong tank.", who(seat)), palette::RED)
                }
                Event::Destroyed { seat, by } => {
                    let victim =
                        if scene.roster.solo() == Some(seat) { "you".into() } else { name(seat).to_string() };
                    ("Destroyed", format!("{} destroyed {victim}.", who(by)), palette::seat(by))
                }
                Event::Burnt { seat, health: 0, .. } => {
                    ("Burnt out", format!("{} ran out of health.", who(seat)), palette::ORANGE)
                }
                Event::TimedOut { seat } => {
                    ("Too slow", format!("{} ran out of time, and lost the turn.", who(seat)), palette::GOLD)
                }
                Event::SuddenDeath => ("Sudden death", "Each turn now costs 25 health.".into(), palette::RED),
                // The end of the round has a title of its own.
                Event::Skipped { .. } => {
                    ("", "Skipped. The bots get the points left.".into(), palette::MUTED)
                }
                _ => continue,
            };
            self.0 = Some(Banner { title, line, color, since: scene.time });
        }
        self.0.take_if(|banner| scene.time > banner.since + SECONDS);
    }

    /// The room that the banner needs at the top of the field, which the camera keeps the tanks out of.
    pub(super) fn height(&self) -> f32 {
        if self.0.is_some() { HEIGHT } else { 0.0 }
    }

    pub(super) fn draw(&self, ui: &mut Ui, field: Rect, time: f32) {
        let Some(Banner { title, line, color, since }) = &self.0 else { return };
        let (mut place, age, mark) = (field.inset(4.0, 10.0), time - since, ui.canvas.mark());
        let style = Lettering::new(34.0 - 12.0 * ease_out(age * 5.0), *color).glowing();
        ui.canvas.letter(title, place.cut_top(26.0), style);
        ui.text_pill(line, place.cut_top(30.0));
        ui.canvas.fade_since(mark, span(SECONDS - age, 0.0, 0.4));
    }

    pub(super) fn describe(&self) -> String {
        self.0.as_ref().map(|banner| format!(" {}", banner.line)).unwrap_or_default()
    }
}
