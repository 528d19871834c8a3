//! Finds the text that the built-in font cannot draw, because it lacks the glyphs or they must be joined or
//! reordered.

use std::ops::Range;

use deunicode::deunicode_with_tofu;
use unicode_segmentation::UnicodeSegmentation;

/// A stretch of a line that is all drawn in the same way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TextRun<'a> {
    /// The built-in font draws this text, one character at a time.
    Plain(&'a str),
    /// The platform's fonts must draw this text as a whole.
    Foreign(&'a str),
}

/// Splits a line where it passes between what `is_plain` and what is not.
pub(super) fn runs(text: &str, is_plain: impl Fn(char) -> bool) -> Vec<TextRun<'_>> {
    if text.chars().all(&is_plain) {
        return vec![TextRun::Plain(text)];
    }
    let mut foreign: Vec<Range<usize>> = Vec::new();
    for (start, cluster) in text.grapheme_indices(true).filter(|(_, cluster)| !cluster.chars().all(&is_plain))
    {
        let end = start + cluster.len();
        match foreign.last_mut() {
            // Words that read from right to left must stay in one run, with what lies between them.
            Some(last) if !text[last.end..start].contains(char::is_alphabetic) => last.end = end,
            _ => foreign.push(start..end),
        }
    }
    let (mut runs, mut done) = (Vec::new(), 0);
    for Range { start, end } in foreign {
        runs.extend([TextRun::Plain(&text[done..start]), TextRun::Foreign(&text[start..end])]);
        done = end;
    }
    runs.push(TextRun::Plain(&text[done..]));
    runs.retain(|run| *run != TextRun::Plain(""));
    runs
}

/// Spells a run in Latin letters, or as code points if it has no such spelling.
pub(super) fn transliterate(run: &str) -> String {
    let latin = deunicode_with_tofu(run, "");
    if latin.contains(|character: char| character.is_ascii_graphic()) {
        return latin.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    let seen = run.chars().filter(|character| !matches!(character, '\u{200c}' | '\u{200d}' | ' '));
    seen.map(|character| format!("U+{:04X}", u32::from(character))).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::{super::glyphs::GlyphAtlas, TextRun::*, *};

    #[test]
    fn foreign_words_stay_together_and_an_emoji_is_never_split() {
        let face = GlyphAtlas::new();
        let split = |text| runs(text, |character| face.is_plain(character));
        assert_eq!(split("Zoë Жук"), [Plain("Zoë Жук")]);
        assert_eq!(split("You are نور الدين."), [Plain("You are "), Foreign("نور الدين"), Plain(".")]);
        assert_eq!(
            split("I❤\u{fe0f}you 東"),
            [Plain("I"), Foreign("❤\u{fe0f}"), Plain("you "), Foreign("東")]
        );
    }

    #[test]
    fn what_has_no_transliteration_is_spelled_in_code_points() {
        assert_eq!(transliterate("北京"), "Bei Jing");
        assert_eq!(transliterate("\u{10fffd}"), "U+10FFFD");
    }
}
