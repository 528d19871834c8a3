//! Draws ordinary text, such as names and sentences.

use std::borrow::Cow;

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    Canvas,
    glyphs::GlyphSprite,
    palette,
    script::{self, TextRun},
};
use crate::platform::fonts;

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

/// A style of text: its size, colour and alignment.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Text {
    size: f32,
    color: Color,
    align: Align,
}

impl Text {
    pub(crate) const BODY: Self = Self { size: 16.0, color: palette::WHITE, align: Align::Left };
    pub(crate) const SMALL: Self = Self { size: 13.0, color: palette::MUTED, align: Align::Left };

    /// The smallest size, which is for the face of a card.
    pub(crate) const TINY: Self = Self { size: 11.0, ..Self::BODY };

    pub(crate) const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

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
    /// Makes `style` smaller until `text` fits in `width`, but no smaller than `smallest`.
    pub(crate) fn fitted(&self, text: &str, width: f32, style: Text, smallest: f32) -> Text {
        let size = style.size * width / (self.text_width(text, style) + 4.0);
        style.sized(size.max(smallest).min(style.size).floor())
    }

    pub(crate) fn text_width(&self, text: &str, style: Text) -> f32 {
        if text.is_ascii() {
            return self.run_width(TextRun::Plain(text), style);
        }
        self.runs(&self.transliterated(text)).into_iter().map(|run| self.run_width(run, style)).sum()
    }

    /// Draws one line, centred vertically in `rect`. It ends in an ellipsis if it does not fit.
    pub(crate) fn text(&mut self, text: &str, rect: Rect, style: Text) {
        let text = self.transliterated(text);
        let text = self.shorten(&text, rect.w, style);
        let left = style.align.start(rect, self.text_width(&text, style));
        let mut pen = vec2(left, rect.center().y + style.size * 0.36);
        let pixels = (style.size * self.density).round() as u16;
        for run in self.runs(&text) {
            match run {
                TextRun::Plain(plain) => {
                    for character in plain.chars() {
                        let sprite = self.glyphs.sprite(character, pixels);
                        self.stamp(sprite, pen, style.color);
                        pen.x += self.glyphs.advance(character, style.size);
                    }
                }
                TextRun::Foreign(foreign) => {
                    let sprite = self.glyphs.run_sprite(foreign, pixels);
                    self.stamp(sprite, pen, style.color);
                    pen.x += self.run_width(run, style);
                }
            }
        }
    }

    /// Draws text that wraps at spaces, centred vertically in `rect`.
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

    /// Cuts `text` and ends it in an ellipsis, if it is wider than `width`.
    pub(crate) fn shorten<'a>(&self, text: &'a str, width: f32, style: Text) -> Cow<'a, str> {
        if self.text_width(text, style) <= width + 0.5 {
            return text.into();
        }
        let cut = |end: usize| format!("{}…", &text[..end]);
        let ends: Vec<_> = text.grapheme_indices(true).map(|(start, _)| start).collect();
        let fitting = ends.partition_point(|&end| self.text_width(&cut(end), style) <= width);
        cut(ends[..fitting].last().copied().unwrap_or(0)).into()
    }

    fn runs<'a>(&self, text: &'a str) -> Vec<TextRun<'a>> {
        script::runs(text, |character| self.glyphs.is_plain(character))
    }

    /// Spells in Latin letters whatever there is no font for.
    fn transliterated<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if text.is_ascii() {
            return text.into();
        }
        let mut line = String::new();
        for run in self.runs(text) {
            let piece: Cow<str> = match run {
                TextRun::Foreign(foreign) if fonts::measure(foreign).is_none() => {
                    script::transliterate(foreign).into()
                }
                TextRun::Foreign(piece) | TextRun::Plain(piece) => piece.into(),
            };
            // Two words that differed only by their script need a space between them once both are in Latin
            // letters.
            let is_letter = |character: char| character.is_ascii_alphabetic();
            if line.ends_with(is_letter) && piece.starts_with(is_letter) {
                line.push(' ');
            }
            line += &piece;
        }
        line.into()
    }

    fn run_width(&self, run: TextRun, style: Text) -> f32 {
        match run {
            TextRun::Plain(plain) => {
                plain.chars().map(|character| self.glyphs.advance(character, style.size)).sum()
            }
            TextRun::Foreign(foreign) => fonts::measure(foreign).unwrap_or(0.0) * style.size,
        }
    }

    fn stamp(&mut self, sprite: GlyphSprite, pen: Vec2, color: Color) {
        let corner = self.snap(pen) + sprite.bounds.point() * self.pixel();
        let size = sprite.bounds.size() * self.pixel();
        self.glyph(Rect::new(corner.x, corner.y, size.x, size.y), sprite.source, color);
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
    fn without_other_fonts_a_name_in_any_script_is_spelled_in_letters_that_the_face_has() {
        let canvas = Canvas::new();
        for name in ["田中太郎", "김민준", "نور الدين", "דוד", "प्रिया", "สมชาย", "🦊", "👩\u{200d}🚀"]
        {
            let shown = canvas.transliterated(name);
            assert!(shown.is_ascii() && shown.contains(char::is_alphabetic), "{name} as {shown:?}");
        }
        assert_eq!(canvas.transliterated("Zoë Ωμέγα Жук"), "Zoë Ωμέγα Жук");
        assert_eq!(canvas.transliterated("Red🦊Two"), "Red fox face Two");
    }

    #[test]
    fn a_line_that_is_too_long_ends_in_an_ellipsis() {
        let canvas = Canvas::new();
        let short = canvas.shorten("Žofie Nováková the Third", 80.0, Text::BODY);
        assert!(short.starts_with("Žofie") && short.ends_with('…'));
        assert!(canvas.text_width(&short, Text::BODY) <= 80.0);
    }
}
