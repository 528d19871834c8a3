//! Buttons.

use macroquad::prelude::{Color, Rect};

use super::{Icon, Layout, Ui, Widget, focus::Claim, widgets::ROUNDING};
use crate::{
    audio::chimes,
    gfx::{Ink, Lettering, Text, Tint, palette},
    platform::Role,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Face {
    Plain,
    /// The one thing that most players want on this screen.
    Primary,
    /// Mixed-case text, such as a name.
    Text,
    Icon(Icon),
    /// A card, for the caller to draw on.
    Blank,
}

/// A button, before it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Button<'a> {
    label: &'a str,
    spoken: &'a str,
    face: Face,
    color: Color,
    claim: Claim,
    is_enabled: bool,
    is_marked: bool,
    /// Whether it is one of a set of which one is marked.
    is_option: bool,
}

impl<'a> Button<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self {
            label,
            spoken: label,
            face: Face::Plain,
            color: palette::CYAN,
            claim: Claim::None,
            is_enabled: true,
            is_marked: false,
            is_option: false,
        }
    }

    /// It stands out, and has the focus at first.
    pub(crate) fn primary(label: &'a str) -> Self {
        Self { face: Face::Primary, ..Self::new(label).favoured() }
    }

    pub(crate) fn text(label: &'a str) -> Self {
        Self { face: Face::Text, ..Self::new(label) }
    }

    pub(crate) fn icon(icon: Icon, spoken: &'a str) -> Self {
        Self { face: Face::Icon(icon), ..Self::new(spoken) }
    }

    pub(crate) fn cross(spoken: &'a str) -> Self {
        Self::icon(Icon::Cross, spoken).color(palette::PINK)
    }

    /// A card that can be pressed, such as a row of a list.
    pub(crate) fn card(spoken: &'a str) -> Self {
        Self { face: Face::Blank, ..Self::new(spoken) }
    }

    /// One of several, of which one is chosen.
    pub(crate) fn option(label: &'a str, is_chosen: bool) -> Self {
        Self { is_option: true, ..Self::new(label).marked(is_chosen) }
    }

    /// What a screen reader says, where the label alone would be unclear.
    pub(crate) fn spoken(self, spoken: &'a str) -> Self {
        Self { spoken, ..self }
    }

    /// It has the focus at first if no button is primary.
    pub(crate) fn fallback(self) -> Self {
        Self { claim: Claim::Fallback, ..self }
    }

    /// It is marked, and has the focus at first.
    pub(crate) fn favoured(self) -> Self {
        Self { claim: Claim::First, is_marked: true, ..self }
    }

    pub(crate) fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// A marked button is washed with its colour.
    pub(crate) fn marked(self, is_marked: bool) -> Self {
        Self { is_marked, ..self }
    }

    /// A button that is not enabled is dim and does nothing, but keeps its place and the focus.
    pub(crate) fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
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
        let Button { label, spoken, face, color, claim, is_enabled, is_marked, is_option } = button.into();
        let role = Role::Button { enabled: is_enabled, chosen: is_option.then_some(is_marked) };
        let touching = self.register(Widget { id: self.next_id(), rect, label: spoken.into(), role, claim });

        let rect = if touching.held && is_enabled { rect.inset(1.5, 1.5) } else { rect };
        let (wash, edge, glow) = match (is_marked, touching.lit) {
            (true, true) => (0.34, color.mixed(palette::WHITE, 0.6), ROUNDING),
            (true, false) => (0.2, color, 0.0),
            (false, true) => (0.16, color.mixed(palette::WHITE, 0.4), ROUNDING),
            (false, false) if face == Face::Blank => (0.0, palette::EDGE.faded(0.6), 0.0),
            (false, false) => (0.0, palette::EDGE.mixed(palette::MUTED, 0.2), 0.0),
        };
        let mark = self.canvas.mark();
        self.canvas.panel(rect, ROUNDING, palette::PANEL.mixed(color, wash).faded(0.94));
        self.canvas.border(rect, ROUNDING, if touching.lit { 2.2 } else { 1.3 }, Ink::neon(edge, glow));

        let inside = rect.inset(12.0, 0.0);
        let ink = if is_option && !is_marked { palette::MUTED } else { palette::WHITE };
        match face {
            Face::Plain => self.canvas.letter(label, inside, Lettering::new(11.0, ink)),
            Face::Primary => self.canvas.letter(label, inside, Lettering::new(15.0, ink)),
            Face::Text => self.canvas.text(label, inside, Text::BODY.centred()),
            Face::Icon(Icon::Cross) => Icon::Cross.draw(&mut self.canvas, rect.center(), palette::MUTED),
            Face::Icon(icon) => icon.draw(&mut self.canvas, rect.center(), ink),
            Face::Blank => {}
        }
        if !is_enabled {
            self.canvas.fade_since(mark, 0.35);
        }
        if touching.clicked && is_enabled {
            self.audio.play(chimes::PRESS);
        }
        touching.clicked && is_enabled
    }
}
