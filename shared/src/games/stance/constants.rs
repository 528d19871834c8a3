//! The constants that every revision shares. Released rules depend on their values.

/// The game's name in URLs and messages.
pub const ID: &str = "stance";
/// The number of cells in the track that the fighters stand on.
pub const TRACK: u8 = 7;
/// The number of slots in a plan.
pub const SLOTS: usize = 5;
/// The number of cards that a fighter may take in a draft.
pub const PICKS: usize = 2;
/// After this many turns, health decides a bout.
pub const MOST_TURNS: u8 = 8;
