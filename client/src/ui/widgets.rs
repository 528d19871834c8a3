//! Cards, names, headings and the like.

use macroquad::prelude::{Color, Rect, vec2};

use super::{Button, Layout, TARGET, Ui, layout::ROUNDING};
use crate::{
    gfx::{Lettering, Paint, Text, Tint, around, palette},
    platform::ControlRole,
    roster::Name,
};

impl Ui {
    /// Draws a name from the left of `rect`, followed by its tag. If they do not fit, the name is cut and the
    /// tag is not.
    pub(crate) fn name(&mut self, mut rect: Rect, name: &Name, style: Text) {
        if let Some(tag) = name.tag {
            let lettering = Lettering::new(6.5, palette::VIOLET.mixed(palette::WHITE, 0.4));
            let label = &if rect.w > 130.0 { tag.label() } else { tag.short_label() };
            let width = lettering.width(label) + 10.0;
            rect.w = self.canvas.text_width(&name.text, style).min(rect.w - width - 5.0);
            let tag = around(vec2(rect.right() + 5.0 + width / 2.0, rect.center().y), width, 15.0);
            self.canvas.panel(tag, 4.0, palette::VIOLET.faded(0.28));
            self.canvas.letter(label, tag, lettering);
        }
        self.canvas.text(&name.text, rect, style);
    }

    /// Draws a name with a smaller line under it.
    pub(crate) fn caption(&mut self, rect: Rect, name: &Name, detail: &str, detail_color: Color) {
        let [upper, lower] = rect.two_lines();
        self.name(upper, name, Text::BODY);
        self.canvas.text(detail, lower, Text::SMALL.color(detail_color));
    }

    /// Draws as many of the facts as fit on the line, and always the first.
    pub(crate) fn facts(&mut self, line: Rect, mut facts: Vec<String>, style: Text) {
        while facts.len() > 1 && self.canvas.text_width(&facts.join(" · "), style) > line.w {
            facts.pop();
        }
        self.canvas.text(&facts.join(" · "), line, style);
    }

    /// Darkens all that has been drawn, for something to go over it.
    pub(crate) fn dim_screen(&mut self, opacity: f32) {
        self.canvas.fill_rect(self.screen.inset(-40.0, -40.0), palette::NIGHT.faded(opacity));
    }

    /// Draws a line of text on a dark background, so that it can be read over a match.
    pub(crate) fn text_pill(&mut self, text: &str, rect: Rect) {
        if !text.is_empty() {
            let fits = self.canvas.text_width(text, Text::BODY) + 12.0 <= rect.w;
            let style = if fits { Text::BODY } else { Text::SMALL.color(palette::WHITE) };
            let width = (self.canvas.text_width(text, style) + 28.0).min(rect.w);
            self.canvas.panel(around(rect.center(), width, 30.0), 15.0, palette::NIGHT.faded(0.75));
            self.canvas.text(text, rect, style.centred());
        }
    }

    /// Draws a faint card where a list has no item.
    pub(crate) fn empty_card(&mut self, rect: Rect) {
        let mark = self.canvas.mark();
        self.card(rect);
        self.canvas.fade_since(mark, 0.55);
    }

    /// Draws a background for things that belong together.
    pub(crate) fn card(&mut self, rect: Rect) {
        self.canvas.panel(rect, ROUNDING, palette::PANEL.faded(0.92));
        self.canvas.border(rect, ROUNDING, 1.0, palette::EDGE.faded(0.45));
    }

    /// Draws a card that stands out, such as the player's own row.
    pub(crate) fn marked_card(&mut self, rect: Rect, color: Color) {
        self.canvas.panel(rect, ROUNDING, palette::PANEL.mixed(color, 0.13).faded(0.94));
        self.canvas.border(rect, ROUNDING, 1.0, color.faded(0.55));
    }

    /// Draws a card that is marked only if it `stands_out`.
    pub(crate) fn card_in(&mut self, rect: Rect, color: Color, stands_out: bool) {
        if stands_out {
            self.marked_card(rect, color);
        } else {
            self.card(rect);
        }
    }

    /// Cuts a heading and a Back button off the top of `page`, and returns whether the player went back.
    pub(crate) fn header(&mut self, page: &mut Rect, title: &str) -> bool {
        let mut row = page.cut_top(TARGET);
        let went_back = self.button(row.cut_left(84.0), Button::new("Back").fallback());
        if !self.is_tall() {
            row.cut_right(84.0);
        }
        self.canvas.letter(title, row.inset(10.0, 0.0), Lettering::new(20.0, palette::CYAN).glowing());
        went_back || self.escaped()
    }

    /// Draws three dots that pulse in turn.
    pub(crate) fn spinner(&mut self, rect: Rect) {
        // A spinner that stood still would look as if the game had hung.
        self.rest.wake();
        for dot in [-1.0, 0.0, 1.0] {
            let color = palette::CYAN.faded(0.6 + 0.4 * (self.time * 6.0 - dot).sin());
            self.canvas.disc(rect.center() + vec2(dot * 16.0, 0.0), 3.0, Paint::neon(color, 8.0));
        }
    }

    /// Draws a sentence that floats over whatever is on the screen.
    pub(crate) fn banner(&mut self, text: &str, color: Color) {
        let style = Text::BODY.centred();
        let width = (self.canvas.text_width(text, style) + 2.0).min(self.safe.w - 64.0).min(520.0);
        let height = self.canvas.paragraph_height(text, width, style);
        // The banner is normally at the top. With a text field on the screen, it goes between the field and a
        // phone's keyboard.
        let has_field = self.widgets.iter().any(|widget| matches!(widget.role, ControlRole::Field { .. }));
        let top = if has_field { self.page().y + 130.0 } else { self.safe.y + 22.0 };
        let inside = Rect::new(self.safe.center().x - width / 2.0, top, width, height);
        let outside = inside.inset(-18.0, -11.0);
        self.canvas.panel(outside, ROUNDING, palette::NIGHT.mixed(color, 0.16));
        self.canvas.border(outside, ROUNDING, 1.5, Paint::neon(color, ROUNDING));
        self.canvas.paragraph(text, inside, style);
    }
}
