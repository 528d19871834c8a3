//! The host's file of words that names may not have.

use std::{fs::File, io::Read, path::PathBuf};

use unicode_segmentation::UnicodeSegmentation;

use super::keys;
use crate::flag_values;

const MAX_FILE_BYTES: usize = 1 << 20;
/// A shorter word is blocked only where it stands alone, since it is part of too many names.
const SHORTEST_INSIDE_A_WORD: usize = 5;
/// A spreadsheet puts one of these between its cells.
const SEPARATORS: [char; 5] = [',', ';', '\t', '，', '、'];

/// Its entries are in the form of [`comparable`].
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct WordList {
    blocked_alone: Vec<String>,
    blocked_anywhere: Vec<String>,
    allowed: Vec<String>,
}

impl WordList {
    pub(super) fn read(typed: PathBuf) -> Result<Self, String> {
        let mut bytes = Vec::new();
        File::open(flag_values::path(typed)?)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|why| format!("it cannot be read: {why}"))?;
        Self::parse(&bytes)
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err("it may have at most 1 MiB".into());
        }
        // A byte order mark makes this read UTF-16.
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
        if is_damaged || text.contains('\0') || text.starts_with("{\\rtf") {
            return Err("it is not plain text in UTF-8. Save it again as that".into());
        }
        let mut list = Self::default();
        let lines = text.split(['\r', '\n']).map(|line| line.split('#').next().unwrap_or_default());
        let lines = lines.map(without_number);
        for entry in lines.flat_map(|line| line.split(SEPARATORS)).map(flag_values::unquote) {
            let letters = keys::search(entry).chars().filter(|c| c.is_alphanumeric()).count();
            let entries = match entry.starts_with('!') {
                true => &mut list.allowed,
                false if letters < SHORTEST_INSIDE_A_WORD => &mut list.blocked_alone,
                false => &mut list.blocked_anywhere,
            };
            entries.extend(Some(comparable(entry)).filter(|entry| !entry.is_empty()));
        }
        Ok(list)
    }

    pub(super) fn len(&self) -> usize {
        self.blocked_alone.len() + self.blocked_anywhere.len() + self.allowed.len()
    }

    /// Takes the words that the file allows out of a name's [`words`].
    pub(super) fn remove_allowed(&self, words: &mut [&str]) {
        while let Some(run) = find_run(words, &self.allowed) {
            words[run].fill(" ");
        }
    }

    pub(super) fn blocks(&self, words: &[&str]) -> bool {
        let whole = comparable(&words.concat());
        self.blocked_anywhere.iter().any(|blocked| whole.contains(blocked))
            || find_run(words, &self.blocked_alone).is_some()
    }
}

/// Removes the number from a line of a numbered list, such as `1. word` or `2) word`.
fn without_number(line: &str) -> &str {
    match line.trim_start().split_once(['.', ')']) {
        Some((number, rest)) if number.parse::<u32>().is_ok() && rest.starts_with(char::is_whitespace) => {
            rest
        }
        _ => line,
    }
}

/// Splits a name into its words and what is between them. A capital after a small letter starts a word too.
pub(super) fn words(name: &str) -> Vec<&str> {
    let is_one_word = |one: &str, next: &str| {
        let has = |character: &str, test: fn(char) -> bool| character.starts_with(test);
        has(one, char::is_alphabetic)
            && has(next, char::is_alphabetic)
            && !(has(one, char::is_lowercase) && has(next, char::is_uppercase))
    };
    let mut words = Vec::new();
    for part in name.split_word_bounds() {
        let characters = Vec::from_iter(part.grapheme_indices(true));
        for word in characters.chunk_by(|(_, one), (_, next)| is_one_word(one, next)) {
            let ((start, _), (last, character)) = (word[0], word[word.len() - 1]);
            words.push(&part[start..last + character.len()]);
        }
    }
    words
}

/// Finds neighbouring words that spell one of the entries.
fn find_run(words: &[&str], entries: &[String]) -> Option<std::ops::Range<usize>> {
    let words = Vec::from_iter(words.iter().map(|word| comparable(word)));
    let mut runs = (0..words.len()).flat_map(|start| (start + 1..=words.len()).map(move |end| start..end));
    runs.find(|run| entries.contains(&words[run.clone()].concat()))
}

/// Leaves out case, accents, spaces and punctuation, and makes look-alikes the same.
fn comparable(text: &str) -> String {
    use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
    let is_kept = |c: &char| {
        c.is_alphanumeric() || (!c.is_ascii() && c.general_category_group() == GeneralCategoryGroup::Symbol)
    };
    keys::skeleton(&keys::search(&keys::skeleton(text))).chars().filter(is_kept).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_as_people_save_it() {
        let clean = WordList::parse("zorblax\ngöre\nmr crabb\n!kilian\n".as_bytes()).unwrap();
        assert_eq!([&clean.blocked_alone, &clean.blocked_anywhere, &clean.allowed].map(Vec::len), [1, 2, 1]);
        let utf_16 =
            "\u{feff}zorblax\r\ngöre\r\nmr crabb\r\n!kilian".encode_utf16().flat_map(u16::to_le_bytes);
        assert_eq!(WordList::parse(&Vec::from_iter(utf_16)).unwrap(), clean);
        for saved in [
            "\u{feff}ZORBLAX\r\nGo\u{308}re\r\n\r\n  Mr\u{a0}Crabb  \r\n! Kilian",
            "# Words of class 7B\rzorblax # from May\rgöre\rmr crabb\r!kilian\r",
            "zorblax, göre; \"mr crabb\"\t“!kilian”,,",
            "1. zorblax\n 2.\tgöre\n3) mr crabb\n10. !kilian",
            "- zorblax\n• göre\n* mr crabb\n!kilian\n---\n",
        ] {
            assert_eq!(WordList::parse(saved.as_bytes()).unwrap(), clean, "{saved:?}");
        }
    }

    #[test]
    fn a_file_that_is_not_plain_utf_8_is_refused() {
        for saved in [&b"g\xf6re"[..], b"z\0o\0r\0", b"{\\rtf1 zorblax}", b"PK\x03\x04\x14\0"] {
            assert!(WordList::parse(saved).unwrap_err().contains("UTF-8"), "{saved:?}");
        }
    }
}
