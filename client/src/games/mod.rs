//! What the screens need from each game.

mod feed;
mod film;
mod five_point_five;

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{Controls, GameInfo},
    replay::Exhibition,
    session::Mirror,
};

pub(crate) use self::{
    feed::{Feed, Frame},
    film::{Film, Source},
};
use crate::{
    gfx::Canvas,
    input::{Action, Intent},
    roster::Roster,
    ui::Ui,
};

/// Every game that this client can show. The title screen offers the first.
pub(crate) const GAMES: &[&dyn Game] = &[&five_point_five::FivePointFive];

pub(crate) fn find(id: &str) -> Option<&'static dyn Game> {
    GAMES.iter().copied().find(|game| game.id() == id)
}

/// How a game looks outside a match.
pub(crate) trait Game {
    fn id(&self) -> &'static str;

    fn info(&self) -> &'static GameInfo {
        seedcade_shared::games::find(self.id()).expect("every game that is drawn has rules")
    }

    /// What an action does in this game.
    fn meaning(&self, action: Action) -> &'static str;

    /// The picture on the title screen.
    fn draw_poster(&self, ui: &mut Ui, rect: Rect);

    /// The level of a match that has not begun.
    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition);

    /// What stands for a seat in lists, such as its ship.
    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32);

    /// Teaches the game within `rect`, and gives the same lesson in words.
    fn draw_help(&self, ui: &mut Ui, rect: Rect) -> String;

    /// The game's own tallies, of a match or of a career, in a few words.
    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String;

    fn stage(&self) -> Box<dyn Stage>;

    /// The moment that decided a match that has just ended, if it had one.
    fn highlight(&self, _finished: &Mirror) -> Option<Highlight> {
        None
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound];
}

/// A moment that is worth seeing again, slowly.
pub(crate) struct Highlight {
    pub(crate) title: &'static str,
    /// How long before the end of the match it was.
    pub(crate) ticks_ago: u32,
    pub(crate) stage: Box<dyn Stage>,
}

/// Where a stage has left room for what every game has.
pub(crate) struct Spare {
    /// For the button that pauses or leaves the match.
    pub(crate) button: Rect,
    pub(crate) thumbs: Rect,
}

/// One match of a game, as it is played and shown.
pub(crate) trait Stage {
    /// The buttons that carry out what the player in `seat` intends, for a frame of `dt` seconds.
    fn controls(&self, seat: Seat, intent: Intent, dt: f32) -> Controls;

    /// Draws the match within `area`, and asks for its sounds.
    fn draw(&mut self, ui: &mut Ui, area: Rect, feed: Feed, roster: &Roster) -> Option<Spare>;

    /// Where the match stands, in words.
    fn status(&self) -> &str;
}
