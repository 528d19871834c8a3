//! The numbers that a room's host can change.

use std::collections::BTreeMap;

/// Setting names and their values.
pub type Settings = BTreeMap<String, i32>;

/// One number that a host can change. Only a match with every setting at its default is ranked.
///
/// ```
/// use seedcade_shared::game::{Setting, Settings};
///
/// const PACE: Setting = Setting::new("pace", "Pace", [0, 1, 2]).with_words(&["Slow", "Usual", "Fast"]);
///
/// assert_eq!(PACE.show(PACE.value_in(&Settings::new())), "Usual");
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its key in [`Settings`].
    pub name: &'static str,
    /// Its name for people.
    pub label: &'static str,
    /// The least value.
    pub min: i32,
    /// The greatest value.
    pub max: i32,
    /// The value in ranked matches.
    pub default: i32,
    /// Words to show in place of its values, from `min` up. Later values are shown as numbers.
    pub words: &'static [&'static str],
}

impl Setting {
    /// A setting that is shown as a number. The three numbers are its least value, its default and its greatest value.
    pub const fn new(name: &'static str, label: &'static str, [min, default, max]: [i32; 3]) -> Self {
        Self { name, label, min, max, default, words: &[] }
    }

    /// Shows these words in place of its values, from the least up.
    #[must_use]
    pub const fn with_words(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    /// A value as people should see it.
    pub fn show(&self, value: i32) -> String {
        let word =
            usize::try_from(i64::from(value) - i64::from(self.min)).ok().and_then(|nth| self.words.get(nth));
        word.map_or_else(|| value.to_string(), |&word| word.into())
    }

    /// This setting's value in `settings`, or its default.
    pub fn value_in(&self, settings: &Settings) -> i32 {
        settings.get(self.name).copied().unwrap_or(self.default)
    }
}
