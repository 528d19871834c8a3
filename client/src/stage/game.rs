//! The two traits that each game implements: [`ClientGame`] for the menus, and [`Stage`] for a match.

use std::collections::BTreeMap;

use macroquad::prelude::{Color, Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{BotLevel, Controls, GameInfo, Settings},
    replay::{Exhibition, Replay},
    session::Mirror,
};

use super::{help::Help, source::MatchSource};
use crate::{
    audio::Track,
    gfx::Canvas,
    input::{Action, Intent},
    roster::{Name, Roster},
    ui::Ui,
    wording::count,
};

/// How a game appears in the menus. One value serves all the revisions of a game, because they share a view
/// type.
pub(crate) trait ClientGame {
    fn id(&self) -> &'static str;

    /// The rules of the newest revision, which a new room gets. A lobby, a match or a replay has its own: see
    /// [`Self::revision`].
    fn newest(&self) -> &'static GameInfo {
        seedcade_shared::games::find(self.id()).expect("every game that is drawn has rules")
    }

    /// The settings, seats and controls of one revision. A session leaves a room whose revision this client lacks,
    /// so the fallback to the newest only avoids a panic.
    fn revision(&self, revision: u16) -> &'static GameInfo {
        seedcade_shared::games::find_revision(self.id(), revision).unwrap_or_else(|_| self.newest())
    }

    /// Describes the game in a few words.
    fn tagline(&self) -> &'static str;

    /// Says what a player tries to do, in one short sentence.
    fn goal(&self) -> &'static str;

    /// Roughly how many minutes a match with the standard settings takes, or 0 for less than one.
    fn usual_minutes(&self) -> u8;

    /// Names what each of [`Action::ALL`] does under these rules. An action that does nothing has an empty label.
    fn action_labels(&self, _rules: &GameInfo) -> [&'static str; Action::ALL.len()] {
        ["Left", "Right", "Up", "Down", "Fire", ""]
    }

    /// Whether the setting of this name has any effect, given the other settings.
    fn uses_setting(&self, _name: &str, _settings: &Settings) -> bool {
        true
    }

    fn setting_group(&self) -> Option<SettingGroup> {
        None
    }

    /// The team of one of a match's `seats`, if the settings put teams against each other.
    fn team(&self, _settings: &Settings, _seat: Seat, _seats: usize) -> Option<Team> {
        None
    }

    /// Fills `rect` with the place where the game is played, gently moving. It may draw beyond `rect`.
    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32);

    /// The colour that the landscape is multiplied by behind a menu, so that small text can be read on it.
    fn landscape_tint(&self) -> Color {
        Color::new(0.55, 0.55, 0.6, 1.0)
    }

    /// Draws the game's characters, alone or over a landscape that has the same `rect`. `time` is in seconds.
    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32);

    /// Draws a preview of a level before its match begins. Only a game whose seed can be chosen needs this.
    fn draw_level(&self, _canvas: &mut Canvas, _rect: Rect, _start: &Exhibition) {}

    /// Draws the icon that stands for a seat in lists, such as its ship.
    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32);

    /// Draws a seat's icon as it looks in a match, where a team may change its colour.
    fn draw_team_icon(
        &self,
        canvas: &mut Canvas,
        seat: Seat,
        _team: Option<Team>,
        centre: Vec2,
        radius: f32,
    ) {
        self.draw_seat_icon(canvas, seat, centre, radius);
    }

    /// One revision's rules on one screen, worded for the device that the player is using.
    fn help(&self, ui: &Ui, rules: &GameInfo) -> Help;

    /// The stats that are worth showing, each with the noun that it counts.
    fn shown_stats(&self) -> &'static [(&'static str, &'static str)];

    /// Sums up the stats of one match or of all a player's matches, in a few words.
    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String {
        summarise_stats(self, stats)
    }

    /// The awards that can be won besides the match. Each is a title, and the stat whose highest value earns
    /// it.
    fn awards(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    fn bot_level(&self, level: BotLevel) -> &'static str {
        level.name()
    }

    fn music(&self) -> &'static [&'static Track];

    fn stage(&self) -> Box<dyn Stage>;

    /// Whether a replay of this game can be raced. Its stage must then implement [`Stage::set_ghost`].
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

/// Settings that are too many for a row each. One row chooses among them, and the next changes the chosen one.
pub(crate) struct SettingGroup {
    pub(crate) label: &'static str,
    pub(crate) value_label: &'static str,
    /// The start that their names share.
    pub(crate) prefix: &'static str,
}

/// One of the sides in a match between teams.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Team {
    /// One word, such as "Blue".
    pub(crate) name: &'static str,
    pub(crate) color: Color,
}

/// A moment that is worth seeing again, slowly.
pub(crate) struct Highlight {
    pub(crate) title: &'static str,
    /// How many ticks before the end of the match the moment was.
    pub(crate) ticks_ago: u32,
    pub(crate) stage: Box<dyn Stage>,
}

/// One seat of a replay, to race against.
pub(crate) struct Ghost {
    pub(crate) replay: Replay,
    pub(crate) seat: Seat,
    pub(crate) name: Name,
}

/// The places that a stage leaves free for the controls that the screen draws over every game.
pub(crate) struct OverlayAreas {
    /// The place of the button that pauses or leaves the match.
    pub(crate) button: Rect,
    /// The place of the touch stick and trigger, unless the game handles touch by itself.
    pub(crate) touch_controls: Option<Rect>,
}

/// The touch button above the trigger.
pub(crate) struct DashButton {
    pub(crate) label: &'static str,
    /// How far it has recharged, from 0 to 1.
    pub(crate) charge: f32,
}

/// Shows one match of a game, and turns the players' intents into its controls.
pub(crate) trait Stage {
    /// Returns the game's buttons that carry out what the player in `seat` intends, in a frame of `dt`
    /// seconds.
    fn controls(&mut self, _seat: Seat, _intent: Intent, _dt: f32) -> Controls {
        Controls::NONE
    }

    /// The words on the touch stick and on the trigger. A trigger with none is not drawn.
    fn touch_labels(&self) -> [&'static str; 2] {
        ["Fly", "Fire"]
    }

    /// The touch button for [`Action::Dash`], if that action does anything for this seat now.
    fn dash_button(&self, _seat: Seat) -> Option<DashButton> {
        None
    }

    /// Draws the match within `area`, and queues its sounds. Returns `None` if nothing should be drawn over
    /// it.
    fn draw(&mut self, ui: &mut Ui, area: Rect, source: MatchSource, roster: &Roster)
    -> Option<OverlayAreas>;

    /// Shows a ghost of the same level beside the players. It is called in every frame.
    fn set_ghost(&mut self, _ghost: &Ghost) {}

    /// Describes where the match stands, for a screen reader.
    fn status(&self) -> &str;

    /// Says why the match ended, such as "Out of moves on floor 3." It is `None` until the rules have decided
    /// the match, and stays `None` if the match was cut short, as when a player leaves.
    fn ending(&self) -> Option<&str>;

    /// Whether the stage is still animating what has happened, so that the results should wait.
    fn is_busy(&self) -> bool {
        false
    }
}

pub(crate) fn summarise_stats(game: &(impl ClientGame + ?Sized), stats: &BTreeMap<String, i64>) -> String {
    let shown_stats =
        game.shown_stats().iter().filter_map(|&(stat, noun)| Some(count(*stats.get(stat)?, noun)));
    shown_stats.collect::<Vec<_>>().join(" · ")
}
