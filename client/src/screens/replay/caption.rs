//! The lines under a replay that say which game it is, when it was played and by whom.

use macroquad::prelude::Rect;
use seedcade_shared::Seat;

use crate::{
    gfx::{Align, Lettering, Text, palette},
    roster::Roster,
    stage::ClientGame,
    ui::{GAP, Layout, Ui},
};

const LINE_HEIGHT: f32 = 19.0;
const ICON_WIDTH: f32 = 18.0;
/// The most names that share one line of a tall screen.
const NAMES_ACROSS: usize = 3;

pub(super) struct Caption<'a> {
    pub(super) game: &'static dyn ClientGame,
    /// The day of the match and whether it was a Daily run, if the server has said.
    pub(super) occasion: Option<String>,
    pub(super) roster: &'a Roster,
    pub(super) seats: u8,
}

impl Caption<'_> {
    /// A wide screen has everything on one line. A tall one has the names under the game.
    pub(super) fn height(&self, ui: &Ui) -> f32 {
        let lines_of_names = if ui.is_tall() { usize::from(self.seats).div_ceil(NAMES_ACROSS) } else { 0 };
        LINE_HEIGHT * (1 + lines_of_names) as f32
    }

    pub(super) fn describe(&self) -> String {
        let occasion = self.occasion.as_ref().map(|occasion| format!(", {occasion}")).unwrap_or_default();
        format!("Players: {}. Game: {}{occasion}.", self.roster.list(), self.game.newest().name)
    }

    pub(super) fn draw(&self, ui: &mut Ui, rect: Rect) {
        let rect = rect.middle(rect.w, self.height(ui));
        let line = |nth: usize| Rect { y: rect.y + LINE_HEIGHT * nth as f32, h: LINE_HEIGHT, ..rect };
        let (mut heading, name) = (line(0), self.game.newest().name);
        let lettering = Lettering::new(10.0, palette::CYAN).align(Align::Left);
        ui.canvas.letter(name, heading.cut_left(lettering.width(name) + 2.0), lettering);
        if let Some(occasion) = &self.occasion {
            let width = ui.canvas.text_width(occasion, Text::SMALL) + GAP;
            ui.canvas.text(occasion, heading.cut_left(width.min(heading.w)), Text::SMALL);
        }

        let seats: Vec<_> = (0..self.seats).map(Seat).collect();
        if ui.is_tall() {
            for (nth, seats) in seats.chunks(NAMES_ACROSS).enumerate() {
                self.draw_names(ui, line(nth + 1), seats);
            }
        } else {
            self.draw_names(ui, heading, &seats);
        }
    }

    /// Draws names side by side. If they do not fit, each is cut by the same share.
    fn draw_names(&self, ui: &mut Ui, mut line: Rect, seats: &[Seat]) {
        let style = Text::SMALL.color(palette::WHITE);
        let names: Vec<_> = seats.iter().map(|&seat| self.roster.name(seat).to_string()).collect();
        let needed: f32 = names.iter().map(|name| ui.canvas.text_width(name, style)).sum();
        let room = line.w + GAP - (ICON_WIDTH + GAP) * seats.len() as f32;
        for (&seat, name) in seats.iter().zip(&names) {
            let width = ui.canvas.text_width(name, style) * (room / needed).clamp(0.0, 1.0);
            let cell = line.cut_left(ICON_WIDTH + width);
            let icon = Rect { w: ICON_WIDTH - 4.0, ..cell };
            self.game.draw_seat_icon(&mut ui.canvas, seat, icon.center(), 6.5);
            ui.canvas.text(name, Rect { x: cell.x + ICON_WIDTH, w: width, ..cell }, style);
        }
    }
}
