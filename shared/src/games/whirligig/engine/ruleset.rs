//! What a revision decides, and the settings that every revision has.

use crate::{
    game::{GameInfo, Setting, Settings},
    games::whirligig::Item,
};

pub(crate) const ROUNDS: Setting = Setting::new("rounds", "Rounds", [1, 3, 20]);
pub(crate) const PLANETS: Setting = Setting::new("planets", "Planets", [0, 3, 5]).with_words(&["classic"]);
pub(crate) const SHOP: Setting =
    Setting::new("shop", "Shop open", [0, 0, 1]).with_words(&["between", "always"]);

/// The rules that differ between revisions.
pub(crate) trait Ruleset: Clone + Send + 'static {
    const INFO: GameInfo;
    /// Whether a tank is shielded until its first turn of a round, and a fall cannot destroy it.
    const IS_FORGIVING: bool;
    /// Whether a round ends in sudden death when its turns run out, and can be skipped once only bots are left.
    const CAN_HURRY: bool;

    /// How many turns a round has in all.
    fn turns(seats: u8) -> u8;

    /// How many of an item each seat starts with.
    fn stock(item: Item, settings: &Settings) -> u8;
}
