//! The line that says what a thing does, when the player taps it or first meets it.

use seedcade_shared::games::dungeon::{Cell, View};

use super::looks::Thing;

const SHOWN_SECONDS: f32 = 4.0;

#[derive(Default)]
pub(super) struct Notes {
    /// The kinds of enemy that have been explained in this run.
    met: Vec<Thing>,
    /// The thing that is being explained, and for how many more seconds.
    shown: Option<(Thing, f32)>,
}

impl Notes {
    /// `asked` is a thing that the player has just tapped.
    pub(super) fn update(&mut self, view: &View, asked: Option<Thing>, dt: f32) {
        self.shown = self.shown.map(|(thing, left)| (thing, left - dt)).filter(|&(_, left)| left > 0.0);
        let mut enemies = view.enemies.iter().map(|enemy| Thing::Enemy(enemy.kind));
        let is_free = self.shown.is_none() && view.offer.is_none();
        let new = enemies.find(|enemy| is_free && !self.met.contains(enemy));
        self.met.extend(new);
        self.shown = asked.or(new).map(|thing| (thing, SHOWN_SECONDS)).or(self.shown);
    }

    pub(super) fn line(&self) -> Option<String> {
        let look = self.shown?.0.look();
        Some(format!("{}: {}", look.name, look.effect))
    }
}

/// The door in a cell, if the player has no key for it.
pub(super) fn locked_door(view: &View, cell: Cell) -> Option<Thing> {
    let has_key = view.pack.as_ref().is_some_and(|pack| pack.keys > 0);
    (view.doors.contains(&cell) && !has_key).then_some(Thing::Door)
}
