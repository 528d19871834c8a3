//! What the screens need from each game.

mod feed;
mod five_point_five;

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{Controls, GameInfo, Setting},
};

pub(crate) use self::feed::{Feed, Frame};
use crate::{gfx::Canvas, roster::Roster, ui::Ui};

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

    /// The one setting that the lobby offers.
    fn lobby_setting(&self) -> &'static Setting {
        &self.info().settings[0]
    }

    /// The picture on the title screen.
    fn draw_poster(&self, ui: &mut Ui, rect: Rect);

    /// What stands for a seat in lists, such as its ship.
    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32);

    /// Teaches the game within `rect`, and gives the same lesson in words.
    fn draw_help(&self, ui: &mut Ui, rect: Rect) -> String;

    /// The game's own tallies, of a match or of a career, in a few words.
    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String;

    fn stage(&self) -> Box<dyn Stage>;
}

/// One match of a game, as it is played and shown.
pub(crate) trait Stage {
    /// What the player holds this frame.
    fn controls(&mut self, ui: &Ui) -> Controls;

    /// Draws the match within `area`, and says where it left room for the button that leaves it.
    fn draw(&mut self, ui: &mut Ui, area: Rect, feed: Feed, roster: &Roster) -> Option<Rect>;

    /// Where the match stands, in words.
    fn status(&self) -> &str;
}
