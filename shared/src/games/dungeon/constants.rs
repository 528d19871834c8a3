//! The constants that every revision shares. Released rules depend on their values.

/// The game's name in URLs and messages.
pub const ID: &str = "dungeon";
/// The number of floors.
pub const FLOORS: u8 = 10;
/// The player's health at the start.
pub const FULL_HEALTH: u8 = 20;
/// The characters of a map: floor, wall, goal, item and enemy.
pub const GLYPHS: [char; 5] = ['.', '+', '#', '*', '&'];
