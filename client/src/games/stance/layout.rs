//! Where everything goes, on a wide screen and on a tall one.

use macroquad::prelude::Rect;
use seedcade_shared::Seat;

use crate::{
    gfx::{Text, Tint, palette},
    ui::{Layout, TARGET, Ui},
};

pub(super) struct StanceLayout {
    pub(super) is_tall: bool,
    pub(super) button: Rect,
    pub(super) bars: [Rect; 2],
    /// The fighters stand on the lower edge of this rectangle.
    pub(super) arena: Rect,
    /// All that is under the arena: a line of words, two rows of cards, and buttons.
    pub(super) table: Rect,
    pub(super) words: Rect,
    pub(super) upper: Rect,
    pub(super) lower: Rect,
    /// The main button, and then the secondary one.
    pub(super) buttons: [Rect; 2],
}

impl StanceLayout {
    pub(super) fn new(area: Rect) -> Self {
        let is_tall = area.h > area.w;
        let mut page = area.inset(6.0, 6.0).middle(if is_tall { 520.0 } else { 960.0 }, f32::MAX);
        let top = page.cut_top(TARGET);
        let (button, width) = (top.middle(TARGET, TARGET), (top.w - TARGET) / 2.0 - 8.0);
        let bars = [top.x, top.right() - width].map(|x| Rect { x, w: width, ..top });

        let table = page.cut_bottom(if is_tall {
            (page.h * 0.66).min(460.0)
        } else {
            (page.h * 0.58).clamp(182.0, 270.0)
        });
        // The floor under the fighters' feet has room for the text of a card.
        let floor = if is_tall { 44.0 } else { 22.0 };
        let arena = Rect::new(area.x, top.bottom(), area.w, table.y - top.bottom() - floor);
        let mut rest = table;
        let words = rest.cut_top(if is_tall { 34.0 } else { 16.0 });
        let (upper, buttons);
        if is_tall {
            let [other, main] = rest.cut_bottom(50.0).columns();
            (upper, buttons) = (rest.cut_top(rest.h * 0.34), [main, other]);
        } else {
            let side = rest.cut_right((rest.w * 0.17).max(112.0));
            (upper, buttons) = (
                rest.cut_top((rest.h - 8.0) / 2.0),
                [1, 0].map(|row| side.cell(1, 2, row).middle(f32::MAX, 64.0)),
            );
        }
        Self { is_tall, button, bars, arena, table, words, upper, lower: rest, buttons }
    }

    /// The two rows of cards as one rectangle.
    pub(super) fn rows(&self) -> Rect {
        self.upper.combine_with(self.lower)
    }

    /// The place of each seat's plan, with that of `first` on top, where it was made.
    pub(super) fn rows_of(&self, first: Seat) -> [(Seat, Rect); 2] {
        [(first, self.upper), (first.rival(), Rect { h: self.upper.h, ..self.lower })]
    }

    /// Writes about one card, on the floor above the table.
    pub(super) fn explain(&self, ui: &mut Ui, text: &str) {
        let style = Text::SMALL.color(palette::WHITE).centred();
        let width = (ui.canvas.text_width(text, style) + 2.0).min(self.table.w - 8.0);
        let height = ui.canvas.paragraph_height(text, width, style);
        let words =
            Rect::new(self.table.center().x - width / 2.0, self.table.y - height - 5.0, width, height);
        ui.canvas.panel(words.inset(-6.0, -1.0), 7.0, palette::NIGHT.faded(0.8));
        ui.canvas.paragraph(text, words, style);
    }

    pub(super) fn draw_table(&self, ui: &mut Ui) {
        let ground = Rect { y: self.table.y - 2.0, h: ui.screen.bottom() - self.table.y + 2.0, ..ui.screen };
        ui.canvas.vertical_gradient(ground, palette::PLUM.mixed(palette::NIGHT, 0.2), palette::NIGHT);
    }

    /// Writes the line over the cards.
    pub(super) fn say(&self, ui: &mut Ui, text: &str) {
        let style = Text::SMALL.color(palette::CREAM).centred();
        if self.is_tall {
            ui.canvas.paragraph(text, self.words, style);
        } else {
            ui.canvas.text(text, self.words.offset([0.0, 3.0].into()), style);
        }
    }
}

/// The place of one of `count` cards that share `rect` in rows of `columns`.
pub(super) fn card_place(rect: Rect, columns: usize, count: usize, index: usize) -> Rect {
    const TIGHTER: f32 = 2.0;
    let (columns, rows) = (columns.min(count), count.div_ceil(columns));
    let height = rect.cell(1, rows, 0).h;
    let cell = rect.middle((height * 1.25 + 8.0) * columns as f32, f32::MAX).cell(columns, rows, index);
    cell.inset(-TIGHTER, -TIGHTER).middle(f32::MAX, cell.w * 1.55)
}
