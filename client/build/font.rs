//! Trims the built-in font to the characters that the client draws with it.

use subsetter::GlyphRemapper;
use ttf_parser::Face;

use crate::output::{Result, emit};

/// The scripts whose letters stand apart and run left to right: Latin to Armenian, Georgian, and more Latin
/// and Greek.
const LETTERS: [[char; 2]; 3] = [[' ', '\u{58f}'], ['\u{10a0}', '\u{10ff}'], ['\u{1d00}', '\u{200a}']];
/// Punctuation and symbols, without the invisible characters that join letters.
const SYMBOLS: [[char; 2]; 1] = [['\u{2010}', '\u{2bff}']];
/// A browser downloads only the commonest characters, because it has fonts of its own for the rest.
const FOR_THE_WEB: [[char; 2]; 5] = [
    [' ', '\u{17f}'],
    ['\u{370}', '\u{45f}'],
    ['\u{2010}', '\u{2193}'],
    ['\u{2212}', '\u{221e}'],
    ['\u{2639}', '\u{2667}'],
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Desktop,
    Web,
}

/// Writes the trimmed font, and a sorted table from each character to its glyph in that font.
pub(crate) fn build(target: Target) -> Result<()> {
    let whole = dejavu::sans_condensed::regular();
    let (font, mut kept) = (Face::parse(whole, 0)?, GlyphRemapper::new());
    let ranges = match target {
        Target::Web => FOR_THE_WEB.to_vec(),
        Target::Desktop => [LETTERS.as_slice(), &SYMBOLS].concat(),
    };
    let glyphs: Vec<_> = (ranges.into_iter().flat_map(|[first, last]| first..=last))
        .filter_map(|character| Some((character, font.glyph_index(character).filter(|id| id.0 != 0)?)))
        .map(|(character, id)| (u32::from(character), kept.remap(id.0)))
        .collect();
    emit("font.ttf", subsetter::subset(whole, 0, &kept)?)?;
    emit("glyphs.rs", format!("&{glyphs:?}"))
}
