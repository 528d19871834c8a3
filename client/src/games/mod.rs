//! What the screens need from each game.

mod acorn;
mod corrections;
mod director;
mod dungeon;
mod feed;
mod film;
mod five_point_five;
mod flight;
mod runner;
mod scoreline;
mod ships;
mod stance;
mod steering;
mod whirligig;

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{BotLevel, Controls, GameInfo},
    math,
    replay::{Exhibition, Replay},
    session::Mirror,
};

pub(crate) use self::{
    feed::{Feed, Frame, Told},
    film::{Film, Source},
};
use crate::{
    audio::Track,
    gfx::Canvas,
    input::{Action, Intent},
    roster::{Name, Roster},
    ui::Ui,
    words::count,
};

/// Every game that this client can show. The title screen starts on the first.
pub(crate) const GAMES: &[&dyn Game] = &[
    &five_point_five::FivePointFive,
    &acorn::Acorn,
    &stance::Stance,
    &whirligig::Whirligig,
    &flight::Flight::Sector7G,
    &flight::Flight::Hoshi,
    &runner::Run::Squid,
    &runner::Run::Duck,
    &dungeon::Dungeon,
];

pub(crate) fn find(id: &str) -> Option<&'static dyn Game> {
    GAMES.iter().copied().find(|game| game.id() == id)
}

/// How a game looks outside a match.
pub(crate) trait Game {
    fn id(&self) -> &'static str;

    fn info(&self) -> &'static GameInfo {
        seedcade_shared::games::find(self.id()).expect("every game that is drawn has rules")
    }

    /// What it is, in a few words.
    fn tagline(&self) -> &'static str;

    /// What each of [`Action::ALL`] does in this game. One that does nothing has no words.
    fn meanings(&self) -> [&'static str; Action::ALL.len()] {
        ["Left", "Right", "Up", "Down", "Fire"]
    }

    /// Its picture on the title screen and in the picker, at a time in seconds.
    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32);

    /// The level of a match that has not begun, in a game whose seed can be chosen.
    fn draw_level(&self, _canvas: &mut Canvas, _rect: Rect, _start: &Exhibition) {}

    /// What stands for a seat in lists, such as its ship.
    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32);

    /// The rules on one screen, for whatever the player is playing with.
    fn lessons(&self, ui: &Ui) -> [Lesson; 4];

    /// The stats that are worth showing, each with the noun that it counts.
    fn tallies(&self) -> &'static [(&'static str, &'static str)];

    /// The game's own tallies, of a match or of a career, in a few words.
    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String {
        tally(self, stats)
    }

    /// What else can be won, besides the match: a title, and the stat whose most earns it.
    fn awards(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    fn bot_level(&self, level: BotLevel) -> &'static str {
        level.name()
    }

    fn music(&self) -> &'static [&'static Track];

    fn stage(&self) -> Box<dyn Stage>;

    /// Whether a replay can be raced, by [`Stage::haunt`].
    fn has_ghosts(&self) -> bool {
        false
    }

    /// The moment that decided a match that has just ended, if it had one.
    fn highlight(&self, _finished: &Mirror) -> Option<Highlight> {
        None
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound];
}

/// A heading, a few sentences, and what draws its picture: round a centre, within 40 units of it, at a time in seconds.
pub(crate) type Lesson = (&'static str, String, fn(&mut Canvas, Vec2, f32));

/// A moment that is worth seeing again, slowly.
pub(crate) struct Highlight {
    pub(crate) title: &'static str,
    /// How long before the end of the match it was.
    pub(crate) ticks_ago: u32,
    pub(crate) stage: Box<dyn Stage>,
}

/// One seat of a replay, to race against.
pub(crate) struct Ghost {
    pub(crate) replay: Replay,
    pub(crate) seat: Seat,
    pub(crate) name: Name,
}

/// Where a stage has left room for what every game has.
pub(crate) struct Spare {
    /// For the button that pauses or leaves the match.
    pub(crate) button: Rect,
    /// For the touch controls, unless the stage has its own.
    pub(crate) thumbs: Option<Rect>,
}

/// One match of a game, as it is played and shown.
pub(crate) trait Stage {
    /// The buttons that carry out what the player in `seat` intends, for a frame of `dt` seconds.
    fn controls(&self, _seat: Seat, _intent: Intent, _dt: f32) -> Controls {
        Controls::NONE
    }

    /// Draws the match within `area`, and asks for its sounds.
    fn draw(&mut self, ui: &mut Ui, area: Rect, feed: Feed, roster: &Roster) -> Option<Spare>;

    /// Shows a ghost of the same seed beside the players. It is offered in every frame.
    fn haunt(&mut self, _ghost: &Ghost) {}

    /// Where the match stands, in words.
    fn status(&self) -> &str;

    /// Whether it is still acting out what has happened, so that the result should wait.
    fn is_busy(&self) -> bool {
        false
    }
}

/// From the rules' fixed point to a world's pixels.
fn px(vector: math::Vec2) -> Vec2 {
    vector.to_px().into()
}

/// Which of two sides a seat is. A viewed game takes the server's word for seats, and no word may cause a panic.
fn side_of(seat: Seat) -> usize {
    seat.index() % 2
}

fn direction(angle: math::Angle) -> Vec2 {
    Vec2::from_angle(angle.to_radians())
}

fn tally(game: &(impl Game + ?Sized), stats: &BTreeMap<String, i64>) -> String {
    let tallies = game.tallies().iter().filter_map(|&(stat, noun)| Some(count(*stats.get(stat)?, noun)));
    tallies.collect::<Vec<_>>().join(" · ")
}
