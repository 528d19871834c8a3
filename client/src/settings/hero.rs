//! The character that stands for the player in Dungeon.

use seedcade_shared::games::dungeon::GLYPHS;

/// Parses the character that stands for a player in Dungeon. The error says what was expected.
pub(crate) fn parse_hero(text: &str) -> Result<char, String> {
    let hero = text.trim().parse().ok().filter(|hero: &char| !hero.is_control() && !GLYPHS.contains(hero));
    hero.ok_or_else(|| {
        format!("one character that the map does not use ({})", GLYPHS.map(String::from).join(" "))
    })
}
