//! Revision 2 of Whirligig. Nobody is out before their first turn, a round that drags on ends in sudden death, and
//! the starting stock of each item can be set.

use super::{
    engine::{PLANETS, ROUNDS, Ruleset, SHOP},
    r1,
    tank::{MOST_STOCK, UNLIMITED},
    weapon::Item,
};
use crate::game::{GameInfo, Setting, Settings};

/// The values of a stock setting, from the one that leaves the choice to others, to the one above [`MOST_STOCK`].
const STOCK_RANGE: [i32; 3] = [-1, -1, MOST_STOCK as i32 + 1];
const STOCK: Setting = Setting::new("stock", "Starting stock", STOCK_RANGE).with_words(&[
    "starter kit",
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "8",
    "9",
    "unlimited",
]);

const fn stock_of(name: &'static str, label: &'static str) -> Setting {
    let words = &["as above", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "unlimited"];
    Setting::new(name, label, STOCK_RANGE).with_words(words)
}

/// The last settings are those of [`Item::ALL`], in its order.
const SETTINGS: [Setting; 16] = [
    ROUNDS,
    PLANETS.with_words(&["by players"]),
    SHOP.with_words(&["after rounds", "any time"]),
    STOCK,
    stock_of("stock_large", "Large blast"),
    stock_of("stock_huge", "Huge blast"),
    stock_of("stock_nova", "Nova"),
    stock_of("stock_two_shots", "Two shots"),
    stock_of("stock_three_shots", "Three shots"),
    stock_of("stock_four_shots", "Four shots"),
    stock_of("stock_five_shots", "Five shots"),
    stock_of("stock_bounce", "Bounce"),
    stock_of("stock_double_bounce", "Bounce 2"),
    stock_of("stock_double_split", "Split 2"),
    stock_of("stock_triple_split", "Split 3"),
    stock_of("stock_cluster", "Cluster"),
];

#[derive(Clone)]
pub(crate) struct Rules;

impl Ruleset for Rules {
    const INFO: GameInfo = r1::Rules::INFO.with_revision(2).with_settings(&SETTINGS);
    const IS_FORGIVING: bool = true;
    const CAN_HURRY: bool = true;

    fn turns(seats: u8) -> u8 {
        // Each seat gets as many turns as the others, and a duel gets more of them.
        seats * if seats == 2 { 6 } else { 4 }
    }

    fn stock(item: Item, settings: &Settings) -> u8 {
        let own = &SETTINGS[SETTINGS.len() - Item::ALL.len() + item as usize];
        match [own, &STOCK].into_iter().find_map(|setting| u8::try_from(setting.value_in(settings)).ok()) {
            Some(count @ ..=MOST_STOCK) => count,
            Some(_) => UNLIMITED,
            None => starter_kit(item),
        }
    }
}

/// Every weapon that can be built from the kit has one blast, which is too weak to destroy a tank with full health.
fn starter_kit(item: Item) -> u8 {
    match item {
        Item::Large => 3,
        Item::Bounce => 2,
        Item::Huge | Item::DoubleBounce => 1,
        _ => 0,
    }
}
