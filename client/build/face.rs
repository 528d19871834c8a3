//! The part of the text face that the client draws with.

use ab_glyph::{Font, FontRef};
use subsetter::GlyphRemapper;

use crate::{Result, emit};

/// Scripts that are written left to right in separate letters: Latin to Armenian, Georgian, and more Latin and Greek.
const LETTERS: [[char; 2]; 3] = [[' ', '\u{58f}'], ['\u{10a0}', '\u{10ff}'], ['\u{1d00}', '\u{200a}']];
/// Punctuation and symbols, less the joiners.
const SYMBOLS: [[char; 2]; 1] = [['\u{2010}', '\u{2bff}']];
/// A browser has fonts of its own for the rest, so it downloads only the commonest.
const FOR_THE_WEB: [[char; 2]; 5] = [
    [' ', '\u{17f}'],
    ['\u{370}', '\u{45f}'],
    ['\u{2010}', '\u{2193}'],
    ['\u{2212}', '\u{221e}'],
    ['\u{2639}', '\u{2667}'],
];

/// Writes the outlines, and a sorted list of each character's glyph among them.
pub(crate) fn build(is_for_the_web: bool) -> Result<()> {
    let whole = dejavu::sans_condensed::regular();
    let (font, mut kept) = (FontRef::try_from_slice(whole)?, GlyphRemapper::new());
    let ranges = if is_for_the_web { FOR_THE_WEB.to_vec() } else { [LETTERS.as_slice(), &SYMBOLS].concat() };
    let glyphs: Vec<_> = (ranges.into_iter().flat_map(|[first, last]| first..=last))
        .filter(|&character| font.glyph_id(character).0 != 0)
        .map(|character| (u32::from(character), kept.remap(font.glyph_id(character).0)))
        .collect();
    emit("face.ttf", subsetter::subset(whole, 0, &kept)?)?;
    emit("glyphs.rs", format!("&{glyphs:?}"))
}
