//! Revision 1 of Whirligig.
//!
//! Revision 1 is released, so it must not change what it computes: stored replays depend on its outcomes and
//! on the bytes of its snapshots. New rules belong in a new revision.

use super::{
    constants::ID,
    engine::{PLANETS, ROUNDS, Ruleset, SHOP},
    tank::MOST_STOCK,
    weapon::Item,
};
use crate::game::{GameInfo, Setting, Settings};

const STOCK: Setting = Setting::new("stock", "Starting stock", [0, 1, MOST_STOCK as i32]);

#[derive(Clone)]
pub(crate) struct Rules;

impl Ruleset for Rules {
    const INFO: GameInfo =
        GameInfo::turn_based(ID, "Whirligig", "Artillery among planets whose gravity bends every shot.")
            .stepped()
            .with_seats(2, 6)
            .with_settings(&[ROUNDS, PLANETS, STOCK, SHOP]);
    const IS_FORGIVING: bool = false;
    const CAN_HURRY: bool = false;

    fn turns(seats: u8) -> u8 {
        8 * seats
    }

    fn stock(_: Item, settings: &Settings) -> u8 {
        STOCK.value_in(settings) as u8
    }
}
