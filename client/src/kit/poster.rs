//! A game's picture in the menus, which is a match between its bots.

use macroquad::prelude::Rect;
use seedcade_shared::{
    game::{BotLevel, Game, GameInfo},
    games,
    replay::Exhibition,
};

use super::{
    scene::{Showing, Surface},
    stage::Stage,
    world::{Frame, World},
};
use crate::{gfx::Canvas, roster::Roster, stage::AutoPlayback, ui::Layout};

/// A match's end is shown for this long before the next match begins.
const LINGER_SECONDS: f32 = 2.0;
/// The picture is not drawn on every screen, and the match waits meanwhile.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

#[derive(Default)]
pub(super) struct Poster<S> {
    playback: Option<AutoPlayback>,
    world: World<S>,
    last_time: f32,
    seconds_since_end: f32,
}

impl<S: Stage> Poster<S> {
    /// `time` is in seconds. Two pictures at one time are alike.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, rect: Rect, time: f32) {
        if self.playback.is_none() || self.seconds_since_end > LINGER_SECONDS {
            *self = Self { playback: newest::<S>().and_then(AutoPlayback::of_bots), ..Self::default() };
        }
        let dt = (time - std::mem::replace(&mut self.last_time, time)).clamp(0.0, LONGEST_FRAME_SECONDS);
        let Some(playback) = &mut self.playback else { return };
        self.seconds_since_end += if playback.has_ended { dt } else { 0.0 };
        if let Some(frame) = playback.frame(dt) {
            draw_picture(&mut self.world, &Frame::mirrored(frame), canvas, rect);
        }
    }
}

/// Draws a match as it is before it begins.
pub(super) fn draw_start<S: Stage>(canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
    if let Some(view) = start.view() {
        draw_picture::<S>(&mut World::default(), &Frame::new(view, Vec::new(), 0.0), canvas, rect);
    }
}

fn newest<S: Stage>() -> Option<&'static GameInfo> {
    games::find(S::Game::INFO.id).ok()
}

fn draw_picture<S: Stage>(world: &mut World<S>, frame: &Frame<S>, canvas: &mut Canvas, rect: Rect) {
    let margin = rect.size().min_element() * 0.04;
    let viewport = World::<S>::viewport(rect.inset(margin, margin));
    let roster =
        &Roster::of_bots(&vec![BotLevel::Medium; newest::<S>().map_or(0, |game| game.max_seats.into())]);
    world.draw(
        frame,
        Showing { surface: Surface::Picture(canvas), viewport, roster, seat: None, session: None },
    );
}
