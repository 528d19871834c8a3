//! Names and sentences.

use std::borrow::Cow;

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::{Canvas, palette};

/// Where a line sits between the sides of its rectangle.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// The left end of a line that is `width` long.
    pub(super) fn start(self, rect: Rect, width: f32) -> f32 {
        match self {
            Self::Left => rect.x,
            Self::Centre => rect.center().x - width / 2.0,
            Self::Right => rect.right() - width,
        }
    }
}

/// A style from the type scale.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Text {
    size: f32,
    color: Color,
    align: Align,
}

impl Text {
    pub(crate) const BODY: Self = Self { size: 16.0, color: palette::WHITE, align: Align::Left };
    pub(crate) const SMALL: Self = Self { size: 13.0, color: palette::MUTED, align: Align::Left };

    pub(crate) const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub(crate) const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub(crate) const fn centred(self) -> Self {
        self.align(Align::Centre)
    }

    fn line_height(self) -> f32 {
        self.size * 1.35
    }
}

impl Canvas {
    pub(crate) fn text_width(&self, text: &str, style: Text) -> f32 {
        text.chars().map(|character| self.glyphs.advance(character, style.size)).sum()
    }

    /// One line, midway down `rect` and cut short if it does not fit.
    pub(crate) fn text(&mut self, text: &str, rect: Rect, style: Text) {
        let text = self.shorten(text, rect.w, style);
        let left = style.align.start(rect, self.text_width(&text, style));
        let mut pen = vec2(left, rect.center().y + style.size * 0.36);
        let pixels = (style.size * self.density).round() as u16;
        for character in text.chars() {
            let sprite = self.glyphs.sprite(character, pixels);
            let corner = self.snap(pen) + sprite.bounds.point() * self.pixel();
            let size = sprite.bounds.size() * self.pixel();
            self.glyph(Rect::new(corner.x, corner.y, size.x, size.y), sprite.source, style.color);
            pen += Vec2::X * self.glyphs.advance(character, style.size);
        }
    }

    /// Lines broken at spaces, together midway down `rect`.
    pub(crate) fn paragraph(&mut self, text: &str, rect: Rect, style: Text) {
        let lines = self.wrap(text, rect.w, style);
        let top = rect.center().y - style.line_height() * lines.len() as f32 / 2.0;
        for (index, line) in lines.into_iter().enumerate() {
            let y = top + style.line_height() * index as f32;
            self.text(line, Rect { y, h: style.line_height(), ..rect }, style);
        }
    }

    pub(crate) fn paragraph_height(&self, text: &str, width: f32, style: Text) -> f32 {
        self.wrap(text, width, style).len() as f32 * style.line_height()
    }

    fn wrap<'a>(&self, text: &'a str, width: f32, style: Text) -> Vec<&'a str> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let mut breaks = rest.match_indices(' ').map(|(at, _)| at).chain([rest.len()]);
            let first = breaks.next().unwrap_or(rest.len());
            let fitting = breaks.take_while(|&at| self.text_width(&rest[..at], style) <= width);
            let (line, after) = rest.split_at(fitting.last().unwrap_or(first));
            lines.push(line);
            rest = after.trim_start();
        }
        lines
    }

    fn shorten<'a>(&self, text: &'a str, width: f32, style: Text) -> Cow<'a, str> {
        if self.text_width(text, style) <= width + 0.5 {
            return text.into();
        }
        let mut room = width - self.text_width("…", style);
        let fitting = text.chars().take_while(|&character| {
            room -= self.glyphs.advance(character, style.size);
            room >= 0.0
        });
        fitting.chain(['…']).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paragraph_breaks_at_spaces_and_keeps_a_long_word_whole() {
        let canvas = Canvas::new();
        let width = canvas.text_width("one two", Text::BODY) + 1.0;
        let lines = canvas.wrap("one two incomprehensibilities é à", width, Text::BODY);
        assert_eq!(lines, ["one two", "incomprehensibilities", "é à"]);
    }

    #[test]
    fn a_line_that_is_too_long_ends_in_an_ellipsis() {
        let canvas = Canvas::new();
        let short = canvas.shorten("Žofie Nováková the Third", 80.0, Text::BODY);
        assert!(short.starts_with("Žofie") && short.ends_with('…'));
        assert!(canvas.text_width(&short, Text::BODY) <= 80.0);
    }
}
