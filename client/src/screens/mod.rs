//! The screens, and the stack that holds them.

mod bot_match;
mod cockpit;
mod countdown;
mod credits;
mod demo;
mod emotes;
mod entering;
mod help;
mod highlight;
mod join;
mod leaderboard;
mod list;
mod lobby;
mod outage;
mod picker;
mod play;
mod player;
mod rename;
mod results;
mod settings;
mod stack;
mod standings;
mod title;
mod viewer;

use seedcade_shared::game::Controls;

pub(crate) use self::stack::Stack;
use self::viewer::Viewer;
use crate::{client::Client, ui::Ui};

/// One screen. Only the top one of the stack runs.
trait Screen {
    /// Draws the screen and acts on what the player did.
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step>;

    /// What is on the screen, in words that start with its name.
    fn status(&self, client: &Client) -> String;

    /// The game's buttons that are held in each of this device's seats.
    fn controls(&mut self, _ui: &Ui, _client: &mut Client) -> Vec<Controls> {
        Vec::new()
    }

    /// How much of the backdrop's life shows, from 0 to 1.
    fn backdrop(&self) -> f32 {
        0.45
    }

    /// Whether it has more of its match to show, which the result should wait for.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether it is of no use while the room cannot be reached.
    fn needs_room(&self) -> bool {
        false
    }
}

/// A move that a screen asks for. Entering and leaving rooms is up to the server instead.
enum Step {
    Open(Box<dyn Screen>),
    Watch(Box<Viewer>),
    Back,
    /// To the title.
    Home,
}

impl Step {
    fn open(screen: impl Screen + 'static) -> Option<Self> {
        Some(Self::Open(Box::new(screen)))
    }

    fn watch(viewer: Viewer) -> Option<Self> {
        Some(Self::Watch(Box::new(viewer)))
    }
}
