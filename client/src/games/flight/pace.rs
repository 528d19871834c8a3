//! The ghost score: what a rival had scored on the same level after the same time.

use macroquad::prelude::{Color, Rect};
use seedcade_shared::{
    Seat, Tick,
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

/// A rival that has fallen behind, as after a reload, plays at most this many ticks in a frame.
const MOST_TICKS_IN_A_FRAME: u32 = 120;

enum Rival {
    /// A replay that the player chose to race, and the seat whose score counts.
    Ghost(Box<Playback>, Seat),
    /// With no ghost, easy bots play the same level on this device. They are as many as the team.
    Bots(Box<Exhibition>),
}

pub(super) struct Pace {
    rival: Rival,
    name: Name,
    /// The tick that the rival has reached. It goes on after the rival's run has ended.
    tick: Tick,
    /// The rival's score, once it has caught up with the run.
    score: Option<u32>,
}

impl Pace {
    pub(super) fn of_ghost(Ghost { replay, seat, name }: &Ghost) -> Option<Self> {
        let rival = Rival::Ghost(Box::new(replay.play().ok()?), *seat);
        Some(Self { rival, name: name.clone(), tick: Tick(0), score: None })
    }

    pub(super) fn of_bots(setup: &Setup) -> Option<Self> {
        let bots = Exhibition::new(setup.clone(), &vec![BotLevel::Easy; setup.seats.into()]).ok()?;
        Some(Self {
            rival: Rival::Bots(Box::new(bots)),
            name: Name::plain("Bot’s pace"),
            tick: Tick(0),
            score: None,
        })
    }

    pub(super) fn is_ghost(&self) -> bool {
        matches!(self.rival, Rival::Ghost(..))
    }

    /// Plays the rival's run up to the tick that the player's has reached.
    pub(super) fn follow(&mut self, now: Tick) {
        self.tick = now.min(self.tick + MOST_TICKS_IN_A_FRAME).max(self.tick);
        let (view, seat) = match &mut self.rival {
            Rival::Ghost(playback, seat) => {
                (playback.run_to(self.tick).ok().and_then(|()| playback.view()), *seat)
            }
            Rival::Bots(bots) => {
                while bots.tick() < self.tick && bots.step() {}
                (bots.view(), Seat(0))
            }
        };
        let score = |view: View| Some(view.ships.get(seat.index())?.left_with.unwrap_or(view.score));
        self.score = view.and_then(score).filter(|_| self.tick >= now);
    }

    /// Draws the rival's score, and how far ahead of it or behind it `own` is.
    pub(super) fn draw(&self, canvas: &mut Canvas, mut row: Rect, own: u32) {
        let Some(score) = self.score else { return };
        let lead = i64::from(own) - i64::from(score);
        let figures = [(score.to_string(), palette::WHITE), (format!("{lead:+}"), lead_color(lead))];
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

fn lead_color(lead: i64) -> Color {
    match lead.signum() {
        1 => palette::GREEN,
        -1 => palette::ORANGE,
        _ => palette::MUTED,
    }
}
