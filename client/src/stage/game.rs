//! What the screens need from each game.

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{BotLevel, Controls, GameInfo},
    replay::{Exhibition, Replay},
    session::Mirror,
};

use super::source::MatchSource;
use crate::{
    audio::Track,
    gfx::Canvas,
    input::{Action, Intent},
    roster::{Name, Roster},
    ui::Ui,
    wording::count,
};

/// How a game looks outside a match.
pub(crate) trait ClientGame {
    fn id(&self) -> &'static str;

    /// The rules of the newest revision, which a new room gets. A lobby, a match or a replay has its own: see
    /// [`Self::revision`].
    fn newest(&self) -> &'static GameInfo {
        seedcade_shared::games::find(self.id()).expect("every game that is drawn has rules")
    }

    /// The settings, seats and controls of one revision. A newer server may run a revision that this client lacks,
    /// and then the newest is the best guess.
    fn revision(&self, revision: u16) -> &'static GameInfo {
        seedcade_shared::games::find_revision(self.id(), revision).unwrap_or_else(|_| self.newest())
    }

    /// What it is, in a few words.
    fn tagline(&self) -> &'static str;

    /// What each of [`Action::ALL`] does in this game. One that does nothing has no words.
    fn action_labels(&self) -> [&'static str; Action::ALL.len()] {
        ["Left", "Right", "Up", "Down", "Fire"]
    }

    /// Its picture on the title screen and in the picker, at a time in seconds.
    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32);

    /// The level of a match that has not begun, in a game whose seed can be chosen.
    fn draw_level(&self, _canvas: &mut Canvas, _rect: Rect, _start: &Exhibition) {}

    /// What stands for a seat in lists, such as its ship.
    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32);

    /// The rules on one screen, for whatever the player is playing with.
    fn help_cards(&self, ui: &Ui) -> [HelpCard; 4];

    /// The stats that are worth showing, each with the noun that it counts.
    fn shown_stats(&self) -> &'static [(&'static str, &'static str)];

    /// The game's own tallies, of a match or of a career, in a few words.
    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String {
        summarise_stats(self, stats)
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

    /// Whether a replay can be raced, by [`Stage::set_ghost`].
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
pub(crate) type HelpCard = (&'static str, String, fn(&mut Canvas, Vec2, f32));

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
pub(crate) struct OverlayAreas {
    /// For the button that pauses or leaves the match.
    pub(crate) button: Rect,
    /// For the touch controls, unless the stage has its own.
    pub(crate) touch_controls: Option<Rect>,
}

/// One match of a game, as it is played and shown.
pub(crate) trait Stage {
    /// The buttons that carry out what the player in `seat` intends, for a frame of `dt` seconds.
    fn controls(&self, _seat: Seat, _intent: Intent, _dt: f32) -> Controls {
        Controls::NONE
    }

    /// Draws the match within `area`, and asks for its sounds.
    fn draw(&mut self, ui: &mut Ui, area: Rect, source: MatchSource, roster: &Roster)
    -> Option<OverlayAreas>;

    /// Shows a ghost of the same seed beside the players. It is offered in every frame.
    fn set_ghost(&mut self, _ghost: &Ghost) {}

    /// Where the match stands, in words.
    fn status(&self) -> &str;

    /// Whether it is still acting out what has happened, so that the result should wait.
    fn is_busy(&self) -> bool {
        false
    }
}

pub(crate) fn summarise_stats(game: &(impl ClientGame + ?Sized), stats: &BTreeMap<String, i64>) -> String {
    let shown_stats =
        game.shown_stats().iter().filter_map(|&(stat, noun)| Some(count(*stats.get(stat)?, noun)));
    shown_stats.collect::<Vec<_>>().join(" · ")
}
