//! Buttons, cards and headings.

use macroquad::prelude::{Color, Rect, vec2};

use super::{Layout, TARGET, Ui, Widget, focus::Claim};
use crate::gfx::{Ink, Lettering, Text, Tint, palette};

pub(super) const ROUNDING: f32 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Face {
    Plain,
    /// The one thing that most players want on this screen.
    Primary,
    /// Mixed-case text, such as a name.
    Text,
    Cross,
}

/// A button, before it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Button<'a> {
    label: &'a str,
    spoken: &'a str,
    face: Face,
    color: Color,
    claim: Claim,
}

impl<'a> Button<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self { label, spoken: label, face: Face::Plain, color: palette::CYAN, claim: Claim::None }
    }

    /// It stands out, and has the focus at first.
    pub(crate) fn primary(label: &'a str) -> Self {
        Self { face: Face::Primary, claim: Claim::First, ..Self::new(label) }
    }

    pub(crate) fn text(label: &'a str) -> Self {
        Self { face: Face::Text, ..Self::new(label) }
    }

    pub(crate) fn cross(spoken: &'a str) -> Self {
        Self { face: Face::Cross, color: palette::PINK, ..Self::new(spoken) }
    }

    /// What a screen reader says, where the label alone would be unclear.
    pub(crate) fn spoken(self, spoken: &'a str) -> Self {
        Self { spoken, ..self }
    }

    /// It has the focus at first if no button is primary.
    pub(crate) fn fallback(self) -> Self {
        Self { claim: Claim::Fallback, ..self }
    }

    pub(crate) fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl<'a> From<&'a str> for Button<'a> {
    fn from(label: &'a str) -> Self {
        Self::new(label)
    }
}

impl Ui {
    /// Draws a button and says whether it was activated.
    #[track_caller]
    pub(crate) fn button<'a>(&mut self, rect: Rect, button: impl Into<Button<'a>>) -> bool {
        let Button { label, spoken, face, color, claim } = button.into();
        let widget = Widget { id: self.next_id(), rect, label: spoken.into(), field: None, claim };
        let touching = self.register(widget);

        let rect = if touching.held { rect.inset(1.5, 1.5) } else { rect };
        let (wash, edge, glow) = match (face == Face::Primary, touching.lit) {
            (true, true) => (0.34, color.mixed(palette::WHITE, 0.6), ROUNDING),
            (true, false) => (0.2, color, 0.0),
            (false, true) => (0.16, color.mixed(palette::WHITE, 0.4), ROUNDING),
            (false, false) => (0.0, palette::EDGE.mixed(palette::MUTED, 0.2), 0.0),
        };
        self.canvas.panel(rect, ROUNDING, palette::PANEL.mixed(color, wash).faded(0.94));
        self.canvas.border(rect, ROUNDING, if touching.lit { 2.2 } else { 1.3 }, Ink::neon(edge, glow));

        let inside = rect.inset(12.0, 0.0);
        match face {
            Face::Plain => self.canvas.letter(label, inside, Lettering::new(11.0, palette::WHITE)),
            Face::Primary => self.canvas.letter(label, inside, Lettering::new(15.0, palette::WHITE)),
            Face::Text => self.canvas.text(label, inside, Text::BODY.centred()),
            Face::Cross => {
                for arm in [vec2(5.5, 5.5), vec2(5.5, -5.5)] {
                    self.canvas.line(rect.center() - arm, rect.center() + arm, 1.8, palette::MUTED);
                }
            }
        }
        touching.clicked
    }

    /// A name with a smaller line under it.
    pub(crate) fn caption(&mut self, rect: Rect, name: &str, detail: &str, detail_color: Color) {
        let line = |offset| Rect { y: rect.center().y + offset, h: 0.0, ..rect };
        self.canvas.text(name, line(-9.0), Text::BODY);
        self.canvas.text(detail, line(10.0), Text::SMALL.color(detail_color));
    }

    /// A ground for things that belong together.
    pub(crate) fn card(&mut self, rect: Rect) {
        self.canvas.panel(rect, ROUNDING, palette::PANEL.faded(0.92));
        self.canvas.border(rect, ROUNDING, 1.0, palette::EDGE.faded(0.45));
    }

    /// A card that stands out, such as the player's own row.
    pub(crate) fn marked_card(&mut self, rect: Rect, color: Color) {
        self.canvas.panel(rect, ROUNDING, palette::PANEL.mixed(color, 0.13).faded(0.94));
        self.canvas.border(rect, ROUNDING, 1.0, color.faded(0.55));
    }

    /// Cuts a heading and a way back off the top of `page`, and says whether the player went back.
    pub(crate) fn header(&mut self, page: &mut Rect, title: &str) -> bool {
        let mut row = page.cut_top(TARGET);
        let went_back = self.button(row.cut_left(84.0), Button::new("Back").fallback());
        if !self.is_tall() {
            row.cut_right(84.0);
        }
        self.canvas.letter(title, row.inset(10.0, 0.0), Lettering::new(20.0, palette::CYAN).glowing());
        went_back || self.escaped()
    }

    /// Three dots that pulse in turn.
    pub(crate) fn spinner(&mut self, rect: Rect) {
        for dot in [-1.0, 0.0, 1.0] {
            let color = palette::CYAN.faded(0.6 + 0.4 * (self.time * 6.0 - dot).sin());
            self.canvas.disc(rect.center() + vec2(dot * 16.0, 0.0), 3.0, Ink::neon(color, 8.0));
        }
    }

    /// A sentence that floats over whatever is on the screen.
    pub(crate) fn banner(&mut self, text: &str, color: Color) {
        let style = Text::BODY.centred();
        let width = (self.canvas.text_width(text, style) + 2.0).min(self.safe.w - 64.0).min(520.0);
        let height = self.canvas.paragraph_height(text, width, style);
        // Under any text field, and yet above a phone's keyboard.
        let top = self.page().y + 130.0;
        let inside = Rect::new(self.safe.center().x - width / 2.0, top, width, height);
        let outside = inside.inset(-18.0, -11.0);
        self.canvas.panel(outside, ROUNDING, palette::NIGHT.mixed(color, 0.16));
        self.canvas.border(outside, ROUNDING, 1.5, Ink::neon(color, ROUNDING));
        self.canvas.paragraph(text, inside, style);
    }
}
