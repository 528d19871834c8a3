//! What a stage is given in each frame. `shapes` and `effects` add its other methods.

use std::{fmt::Display, marker::PhantomData};

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{Seat, game::TurnBasedGame, session::Session};

use super::{captions::Captions, table};
use crate::{
    fx::{Particles, Popups, Shake},
    gfx::{Canvas, Paint, Tint, Viewport, palette},
    roster::Roster,
    stage::Corrections,
    ui::{Button, FocusPriority, Ui},
};

/// What a world is drawn on.
pub(super) enum Surface<'a> {
    /// The screen of a match, which has sound and takes presses.
    Screen(&'a mut Ui),
    /// A small picture in a menu.
    Picture(&'a mut Canvas),
}

impl Surface<'_> {
    pub(super) fn canvas(&mut self) -> &mut Canvas {
        match self {
            Self::Screen(ui) => &mut ui.canvas,
            Self::Picture(canvas) => canvas,
        }
    }
}

/// Where a frame is shown, and to whom.
pub(super) struct Showing<'a> {
    pub(super) surface: Surface<'a>,
    pub(super) viewport: Viewport,
    pub(super) roster: &'a Roster,
    pub(super) seat: Option<Seat>,
    /// The session, while moves can be made in it.
    pub(super) session: Option<&'a mut Session>,
}

/// All that a scene keeps from one frame to the next.
#[derive(Default)]
pub(super) struct SceneState {
    pub(super) particles: Particles,
    pub(super) popups: Popups,
    pub(super) shake: Shake,
    pub(super) corrections: Corrections,
    pub(super) captions: Captions,
    pub(super) time: f32,
    pub(super) dt: f32,
    /// The share of a tick by which the picture is behind the view.
    pub(super) lag: f32,
}

/// One frame of a match of the game `G`: a place to draw, the players round it, and their presses.
///
/// All places and lengths are in the pixels of the stage's [world](super::Stage::SIZE). Angles are in radians, from
/// the right and clockwise.
pub struct Scene<'a, G> {
    pub(super) showing: Showing<'a>,
    pub(super) state: &'a mut SceneState,
    pub(super) game: PhantomData<G>,
}

/// Who is playing, and how the match stands.
impl<G> Scene<'_, G> {
    /// The seat of whoever holds this device. It is `None` for a spectator, in a replay and in the menus.
    ///
    /// When several people share the device in a turn-based game, it is the one whose turn it is. If their views
    /// or events differ, the client hides the game and asks them to pass the device on. So in a game with no secrets,
    /// give every seat the same view, and use this to tell whose it is. A real-time or stepped game is never hidden,
    /// and is always drawn from the view of the device's first seat.
    pub fn seat(&self) -> Option<Seat> {
        self.showing.seat
    }

    /// Whether a seat is played on this device.
    pub fn is_own(&self, seat: Seat) -> bool {
        self.showing.roster.is_own(seat)
    }

    /// The name of a seat's player or bot.
    pub fn name(&self, seat: Seat) -> String {
        self.showing.roster.name(seat).to_string()
    }

    /// Shows a short line beside the world in this frame, such as "Wave 3", and tells it to screen readers. Without
    /// one, a turn-based game says "Your move." or "Waiting…".
    pub fn set_status(&mut self, status: impl Display) {
        self.state.captions.status = status.to_string();
    }

    /// Tells screen readers what this frame shows, such as the player's cards. It is not drawn.
    pub fn set_description(&mut self, description: impl Display) {
        self.state.captions.description = description.to_string();
    }

    /// Shows a number or a few words under a seat's name in this frame.
    pub fn set_score(&mut self, seat: Seat, score: impl Display) {
        self.state.captions.scores.push((seat, score.to_string()));
    }

    /// Gives the results a sentence on why the match ended. Call it in every frame once the match is over.
    pub fn set_ending(&mut self, ending: impl Display) {
        self.state.captions.ending = ending.to_string();
    }
}

/// Time and motion.
impl<G> Scene<'_, G> {
    /// The seconds since this stage was made, for animations. They keep pace with a replay's speed.
    pub fn time(&self) -> f32 {
        self.state.time
    }

    /// The seconds since the last frame.
    pub fn dt(&self) -> f32 {
        self.state.dt
    }

    /// Where to draw a thing that moves by `velocity` in each tick. Frames fall between ticks, so a thing that is
    /// drawn straight at its place seems to stutter.
    pub fn smooth(&self, place: Vec2, velocity: Vec2) -> Vec2 {
        place - velocity * self.state.lag
    }

    /// An offset to add to a seat's character, so that it slides to its true place after a wrong guess. It is zero
    /// unless the stage implements [`position`](super::Stage::position).
    pub fn correction(&self, seat: Seat) -> Vec2 {
        self.state.corrections.of(seat).0
    }
}

/// Moves, in a turn-based game.
impl<G: TurnBasedGame> Scene<'_, G> {
    /// The moves that [`Self::seat`] may make now, as the rules' `legal` lists them. Unless the game is stepped,
    /// there are none while a move is on its way to the server.
    pub fn legal(&mut self) -> Vec<G::Move> {
        let at_table = self.showing.session.as_deref_mut().zip(self.showing.seat);
        at_table.map(|(session, seat)| table::legal(session, seat)).unwrap_or_default()
    }

    /// Sends a move for [`Self::seat`]. If the rules refuse it, the player is shown their reason.
    pub fn make_move(&mut self, play: &G::Move) {
        if let Some((session, seat)) = self.showing.session.as_deref_mut().zip(self.showing.seat) {
            session.make_move(seat, play);
        }
    }

    /// Makes `rect` a place to press in this frame, and returns whether it was just pressed. It draws only an outline,
    /// while it is pointed at. Keys and gamepads can reach it, and a screen reader calls it `label`.
    ///
    /// Give each place its own label. A place that has just appeared ignores the second tap of a double tap.
    #[track_caller]
    pub fn tap(&mut self, rect: Rect, label: &str) -> bool {
        let rect = self.rect_to_screen(rect);
        let Some(ui) = self.ui_for_moves() else { return false };
        let interaction = ui.hotspot(rect, label, FocusPriority::Fallback);
        if interaction.highlighted {
            ui.canvas.border(rect, 8.0, 2.0, Paint::neon(palette::WHITE.faded(0.9), 6.0));
        }
        interaction.clicked
    }

    /// Draws a button like those of the menus, and returns whether it was just pressed. Only a player sees it.
    #[track_caller]
    pub fn button(&mut self, rect: Rect, label: &str) -> bool {
        let rect = self.rect_to_screen(rect);
        let Some(ui) = self.ui_for_moves() else { return false };
        ui.button(rect, Button::new(label).fallback())
    }

    fn ui_for_moves(&mut self) -> Option<&mut Ui> {
        match &mut self.showing {
            Showing { surface: Surface::Screen(ui), seat: Some(_), session: Some(_), .. } => Some(ui),
            _ => None,
        }
    }
}

impl<G> Scene<'_, G> {
    pub(super) fn rect_to_screen(&self, rect: Rect) -> Rect {
        let viewport = self.showing.viewport;
        let (corner, size) = (viewport.to_screen(rect.point()), rect.size() * viewport.scale);
        Rect::new(corner.x, corner.y, size.x, size.y)
    }
}
