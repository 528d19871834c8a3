//! The constants that every revision shares. Released rules depend on their values.

/// The game's name in URLs and messages.
pub const ID: &str = "acorn";
/// The acorns that must be saved to win.
pub const GOAL: u8 = 10;
/// The number of cards in a row.
pub const ROW: usize = 4;

/// How many cards are worth 0, 1 and 2 acorns.
pub(super) const DECK: [u8; 3] = [4, 11, 5];
