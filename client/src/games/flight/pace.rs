//! The ghost score: what a rival had scored at the same point of the same level.

use macroquad::prelude::Rect;
use seedcade_shared::{
    Seat,
    game::{BotLevel, Setup},
    games::flight::View,
    replay::{Exhibition, Playback},
};

use crate::{
    games::names,
    gfx::{Canvas, Text, palette},
    roster::Name,
    stage::Ghost,
    ui::Layout,
};

/// A rival plays this many ticks at a time.
const STRIDE_TICKS: u32 = 4;
/// One that has fallen behind, as after a reload, takes at most this many strides in a frame.
const MOST_STRIDES: u32 = 30;

enum Rival {
    /// A replay that the player chose to race, and the seat whose score counts.
    Ghost(Box<Playback>, Seat),
    /// With no ghost, easy bots play the same level on this device. They are as many as the team.
    Bots(Box<Exhibition>),
}

impl Rival {
    fn view(&self) -> Option<(View, Seat)> {
        match self {
            Self::Ghost(playback, seat) => Some((playback.view()?, *seat)),
            Self::Bots(bots) => Some((bots.view()?, Seat(0))),
        }
    }

    /// Plays a few ticks, and says whether there were any left.
    fn stride(&mut self) -> bool {
        match self {
            Self::Ghost(playback, _) => {
                let before = playback.tick();
                playback.run_to(before + STRIDE_TICKS).is_ok() && playback.tick() > before
            }
            Self::Bots(bots) => (0..STRIDE_TICKS).all(|_| bots.step()),
        }
    }
}

pub(super) struct Pace {
    rival: Rival,
    name: Name,
    /// The rival's score, once it has caught up with the run.
    score: Option<u32>,
}

impl Pace {
    pub(super) fn of_ghost(Ghost { replay, seat, name }: &Ghost) -> Option<Self> {
        let rival = Rival::Ghost(Box::new(replay.play().ok()?), *seat);
        Some(Self { rival, name: name.clone(), score: None })
    }

    pub(super) fn of_bots(setup: &Setup) -> Option<Self> {
        let bots = Exhibition::new(setup.clone(), &vec![BotLevel::Easy; setup.seats.into()]).ok()?;
        Some(Self { rival: Rival::Bots(Box::new(bots)), name: Name::plain("Bot’s pace"), score: None })
    }

    pub(super) fn is_ghost(&self) -> bool {
        matches!(self.rival, Rival::Ghost(..))
    }

    /// Plays the rival's run up to the point that the player's has reached.
    pub(super) fn follow(&mut self, own: &View) {
        for _ in 0..MOST_STRIDES {
            let Some((view, seat)) = self.rival.view() else { return };
            if progress(&view) >= progress(own) || !self.rival.stride() {
                self.score = view.ships.get(seat.index()).map(|ship| ship.left_with.unwrap_or(view.score));
                return;
            }
        }
    }

    /// Draws the rival's score, and how far ahead of it or behind it `own` is.
    pub(super) fn draw(&self, canvas: &mut Canvas, mut row: Rect, own: u32) {
        let Some(score) = self.score else { return };
        let lead = i64::from(own) - i64::from(score);
        let figures = [
            (score.to_string(), palette::WHITE),
            (format!("{lead:+}"), if lead > 0 { palette::GREEN } else { palette::MUTED }),
        ];
        let width = |canvas: &Canvas, text: &str| canvas.text_width(text, Text::SMALL);
        let room = row.w - figures.iter().map(|(text, _)| width(canvas, text) + 8.0).sum::<f32>();
        let name = (names::fitted(canvas, &self.name, room, Text::SMALL), palette::MUTED);
        for (text, color) in std::iter::once(name).chain(figures) {
            canvas.text(&text, row.cut_left(width(canvas, &text)), Text::SMALL.color(color));
        }
    }

    pub(super) fn describe(&self) -> Option<String> {
        self.is_ghost().then(|| format!("Racing the ghost of {}.", self.name))
    }
}

/// How far a run has come, in an order that leaves out the time spent between levels.
fn progress(view: &View) -> (u16, bool, i64) {
    match view.ticks_left {
        Some(_) if view.lull > 0 => (view.level, true, 0),
        Some(ticks_left) => (view.level, false, -i64::from(ticks_left)),
        None => (0, false, view.ticks.into()),
    }
}
