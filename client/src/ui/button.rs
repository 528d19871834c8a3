//! Buttons.

use macroquad::prelude::{Color, Rect};

use super::{
    Icon, Layout, Ui,
    focus::{FocusPriority, Widget},
    layout::ROUNDING,
};
use crate::{
    audio::ui_sounds,
    gfx::{Lettering, Paint, Text, Tint, palette},
    platform::ControlRole,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ButtonFace {
    Plain,
    /// The one button that most players want on this screen.
    Primary,
    /// A label in ordinary text rather than capitals, as a name needs.
    Text,
    Icon(Icon),
    /// An icon over a small label, with no frame, for what few players want.
    Tool(Icon),
    /// An empty card, for the caller to draw on.
    Blank,
}

/// A button, before it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Button<'a> {
    label: &'a str,
    spoken: &'a str,
    face: ButtonFace,
    color: Color,
    priority: FocusPriority,
    is_enabled: bool,
    is_marked: bool,
    /// Whether the button is one of several options, of which the chosen one is marked.
    is_option: bool,
    takes_space: bool,
    is_changeable: bool,
}

impl<'a> Button<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self {
            label,
            spoken: label,
            face: ButtonFace::Plain,
            color: palette::CYAN,
            priority: FocusPriority::None,
            is_enabled: true,
            is_marked: false,
            is_option: false,
            takes_space: false,
            is_changeable: false,
        }
    }

    /// Makes a button that stands out, and starts with the focus.
    pub(crate) fn primary(label: &'a str) -> Self {
        Self { face: ButtonFace::Primary, ..Self::new(label).focused_first().changeable() }
    }

    pub(crate) fn text(label: &'a str) -> Self {
        Self { face: ButtonFace::Text, ..Self::new(label) }
    }

    pub(crate) fn icon(icon: Icon, spoken: &'a str) -> Self {
        Self { face: ButtonFace::Icon(icon), ..Self::new(spoken) }
    }

    pub(crate) fn tool(icon: Icon, label: &'a str) -> Self {
        Self { face: ButtonFace::Tool(icon), ..Self::new(label) }
    }

    pub(crate) fn cross(spoken: &'a str) -> Self {
        Self::icon(Icon::Cross, spoken).color(palette::PINK)
    }

    /// Makes a card that can be pressed, such as a row of a list.
    pub(crate) fn card(spoken: &'a str) -> Self {
        Self { face: ButtonFace::Blank, ..Self::new(spoken) }
    }

    /// Makes one of several options, of which one is chosen.
    pub(crate) fn option(label: &'a str, is_chosen: bool) -> Self {
        Self::new(label).chosen(is_chosen)
    }

    /// Makes the button an option, which is marked while it is chosen.
    pub(crate) fn chosen(self, is_chosen: bool) -> Self {
        Self { is_option: true, ..self.marked(is_chosen) }
    }

    /// Sets what a screen reader says, where the label alone would be unclear.
    pub(crate) fn spoken(self, spoken: &'a str) -> Self {
        Self { spoken, ..self }
    }

    /// Gives the button the first focus, if the screen has no primary button.
    pub(crate) fn fallback(self) -> Self {
        Self { priority: FocusPriority::Fallback, ..self }
    }

    /// Marks the button, and gives it the first focus.
    pub(crate) fn focused_first(self) -> Self {
        Self { priority: FocusPriority::First, is_marked: true, ..self }
    }

    /// Makes it a new control whenever its label changes, so that a double tap does not work both labels.
    pub(crate) fn changeable(self) -> Self {
        Self { is_changeable: true, ..self }
    }

    /// Lets Space press the button too, wherever the focus is.
    pub(crate) fn on_space(self, takes_space: bool) -> Self {
        Self { takes_space, ..self }
    }

    pub(crate) fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// A marked button is tinted with its colour.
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
    /// Draws a button, and returns whether it was activated.
    #[track_caller]
    pub(crate) fn button<'a>(&mut self, rect: Rect, button: impl Into<Button<'a>>) -> bool {
        let Button {
            label,
            spoken,
            face,
            color,
            priority,
            is_enabled,
            is_marked,
            is_option,
            takes_space,
            is_changeable,
        } = button.into();
        let (id, role) = (
            self.next_id(),
            ControlRole::Button { enabled: is_enabled, chosen: is_option.then_some(is_marked) },
        );
        let meaning = if is_changeable { label } else { "" };
        let interaction =
            self.register_with_meaning(Widget { id, rect, label: spoken.into(), role, priority }, meaning);
        let is_pressed = is_enabled && (interaction.clicked || takes_space && self.has_space_for(id));

        let rect = if interaction.held && is_enabled { rect.inset(1.5, 1.5) } else { rect };
        let (wash, edge, glow) = match (is_marked, interaction.highlighted) {
            (_, true) if face == ButtonFace::Primary => (0.62, palette::WHITE, ROUNDING),
            _ if face == ButtonFace::Primary => (0.5, color, ROUNDING),
            (true, true) => (0.34, color.mixed(palette::WHITE, 0.6), ROUNDING),
            (true, false) => (0.2, color, 0.0),
            (false, true) => (0.16, color.mixed(palette::WHITE, 0.4), ROUNDING),
            (false, false) if matches!(face, ButtonFace::Tool(_)) => (0.0, palette::EDGE.faded(0.0), 0.0),
            (false, false) if face == ButtonFace::Blank => (0.0, palette::EDGE.faded(0.6), 0.0),
            (false, false) => (0.0, palette::EDGE.mixed(palette::MUTED, 0.2), 0.0),
        };
        let mark = self.canvas.mark();
        self.canvas.panel(rect, ROUNDING, palette::PANEL.mixed(color, wash).faded(0.94));
        self.canvas.border(
            rect,
            ROUNDING,
            if interaction.highlighted { 2.2 } else { 1.3 },
            Paint::neon(edge, glow),
        );

        let inside = rect.inset(12.0, 0.0);
        let paint = if is_option && !is_marked { palette::MUTED } else { palette::WHITE };
        match face {
            ButtonFace::Plain => self.canvas.letter(label, inside, Lettering::new(11.0, paint)),
            ButtonFace::Primary => self.canvas.letter(label, inside, Lettering::new(15.0, paint)),
            ButtonFace::Text => self.canvas.text(label, inside, Text::BODY.centred()),
            ButtonFace::Icon(Icon::Cross) => {
                Icon::Cross.draw(&mut self.canvas, rect.center(), palette::MUTED);
            }
            ButtonFace::Icon(icon) => icon.draw(&mut self.canvas, rect.center(), paint),
            ButtonFace::Tool(icon) => {
                let [upper, lower] = rect.two_lines();
                icon.draw(&mut self.canvas, upper.center(), color);
                self.canvas.text(label, lower.offset([0.0, 3.0].into()), Text::TINY.centred());
            }
            ButtonFace::Blank => {}
        }
        if !is_enabled {
            self.canvas.fade_since(mark, 0.35);
        }
        if is_pressed {
            self.audio.play(ui_sounds::PRESS);
        }
        is_pressed
    }
}
