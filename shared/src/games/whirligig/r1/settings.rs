//! The settings of a match.

use crate::{game::Setting, games::whirligig::MOST_STOCK};

pub(super) const ROUNDS: Setting = Setting::new("rounds", "Rounds", [1, 3, 20]);
pub(super) const PLANETS: Setting =
    Setting { words: &["classic"], ..Setting::new("planets", "Planets", [0, 3, 5]) };
pub(super) const STOCK: Setting = Setting::new("stock", "Starting stock", [0, 1, MOST_STOCK as i32]);
pub(super) const SHOP: Setting =
    Setting { words: &["between", "always"], ..Setting::new("shop", "Shop open", [0, 0, 1]) };
