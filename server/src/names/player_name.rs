//! Checks the names that people type, and makes one up for those who type none.

use seedcade_shared::{game::BotLevel, labels};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use super::keys::{self, is_joiner};
use crate::random;

const MAX_CHARACTERS: usize = 20;
const MAX_LABEL_CHARACTERS: usize = 60;
/// The most code points in one visible character. It is enough for any syllable, and too few for a tall stack
/// of accents.
const MAX_PARTS_PER_CHARACTER: usize = 10;

const ADJECTIVES: [&str; 32] = [
    "Amber", "Bold", "Brave", "Brisk", "Calm", "Clever", "Cosmic", "Dapper", "Eager", "Fizzy", "Fuzzy",
    "Gentle", "Giddy", "Golden", "Happy", "Jolly", "Keen", "Lucky", "Lunar", "Merry", "Mighty", "Nimble",
    "Plucky", "Polar", "Quiet", "Rapid", "Rosy", "Solar", "Sunny", "Swift", "Witty", "Zesty",
];
const ANIMALS: [&str; 32] = [
    "Badger", "Bison", "Crane", "Dingo", "Falcon", "Ferret", "Finch", "Fox", "Gecko", "Heron", "Ibis",
    "Koala", "Lemur", "Llama", "Lynx", "Marten", "Moose", "Moth", "Newt", "Orca", "Otter", "Owl", "Panda",
    "Puffin", "Quail", "Raven", "Seal", "Squid", "Tapir", "Walrus", "Wombat", "Yak",
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NameError {
    #[error("A name needs at least one letter, digit or symbol.")]
    Empty,
    #[error("A name has at most {most} characters, and this one has {length}.")]
    TooLong { most: usize, length: usize },
    #[error("A name cannot contain the invisible or control character U+{:04X}.", u32::from(*.0))]
    Invisible(char),
    #[error("A name cannot stack that many marks on one letter.")]
    Stacked,
    #[error("This arcade does not allow that name. Choose another, or ask its host to give it to you.")]
    Filtered,
    #[error("This arcade makes its players' names up, and only its host can change one.")]
    OnlyGenerated,
}

/// A name that is trimmed, normalised and fit to show.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct PlayerName(String);

impl PlayerName {
    pub(crate) fn parse(typed: &str) -> Result<Self, NameError> {
        clean(typed, MAX_CHARACTERS).map(Self)
    }

    /// Makes up a friendly name. Each further `attempt` adds a digit, which makes a free name ten times as
    /// likely.
    pub(crate) fn generate(attempt: u32) -> Self {
        let pick = |words: &[&'static str]| words[random::bits() as usize % words.len()];
        let name = format!("{} {}", pick(&ADJECTIVES), pick(&ANIMALS));
        match attempt.min(6) {
            0 => Self(name),
            digits => Self(format!("{name} {}", random::bits() % 10_u64.pow(digits))),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Reads the name that the admin has given to a season, an invite or a key.
pub(crate) fn label(typed: &str) -> Result<String, NameError> {
    clean(typed, MAX_LABEL_CHARACTERS)
}

/// Trims and normalises a name, and checks that it is fit to show and has at most `most` characters.
fn clean(typed: &str, most: usize) -> Result<String, NameError> {
    let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    // Emoji skip the checks below. A flag such as Scotland's is spelt with invisible characters, and a
    // new emoji may be missing from the other Unicode tables.
    let not_emoji = || name.graphemes(true).filter(|character| emojis::get(character).is_none());
    if let Some(hidden) = not_emoji().flat_map(str::chars).find(|&c| is_invisible(c) && !is_joiner(c)) {
        return Err(NameError::Invisible(hidden));
    }
    if !name
        .chars()
        .any(|c| !is_joiner(c) && c != ' ' && c.general_category_group() != GeneralCategoryGroup::Mark)
    {
        return Err(NameError::Empty);
    }
    if not_emoji().any(|character| character.chars().count() > MAX_PARTS_PER_CHARACTER) {
        return Err(NameError::Stacked);
    }
    match name.graphemes(true).count() {
        length if length > most => Err(NameError::TooLong { most, length }),
        _ => Ok(name),
    }
}

/// The name that the pages show for one of the server's bots.
pub(crate) fn bot(level: &str) -> String {
    format!("Bot ({level})")
}

/// Whether the name looks like a label that the games or the pages show, such as "Open seat", or ends in a
/// tag such as "(program)".
pub(crate) fn is_reserved(name: &str) -> bool {
    let bots = [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard].map(|level| bot(level.name()));
    let skeleton = keys::skeleton(name);
    labels::all().chain(bots).any(|label| keys::skeleton(&label) == skeleton)
        || labels::tags().any(|tag| skeleton.ends_with(&keys::skeleton(&format!("({tag})"))))
}

fn is_invisible(c: char) -> bool {
    // These look blank, although Unicode counts them as letters, marks or symbols.
    let is_blank = matches!(
        c,
        '\u{34f}'
            | '\u{115f}'
            | '\u{1160}'
            | '\u{17b4}'
            | '\u{17b5}'
            | '\u{2800}'
            | '\u{3164}'
            | '\u{ffa0}'
            | '\u{1d159}'
    );
    use GeneralCategory::{Control, Format, PrivateUse, Unassigned};
    is_blank || matches!(c.general_category(), Control | Format | PrivateUse | Unassigned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_trimmed_and_normalised() {
        assert_eq!(PlayerName::parse(" Zoe\u{308} \t Ray\n").unwrap().as_str(), "Zoë Ray");
    }

    #[test]
    fn length_is_counted_as_a_person_would() {
        let family = "👩\u{200d}👩\u{200d}👧";
        assert!(PlayerName::parse(&family.repeat(20)).is_ok());
        assert_eq!(
            PlayerName::parse(&family.repeat(21)),
            Err(NameError::TooLong { most: MAX_CHARACTERS, length: 21 })
        );
    }

    #[test]
    fn what_cannot_be_seen_is_refused() {
        assert_eq!(PlayerName::parse(" \u{200d} \u{301}"), Err(NameError::Empty));
        assert_eq!(PlayerName::parse(&format!("x{}", "\u{301}".repeat(30))), Err(NameError::Stacked));
        for hidden in ['\0', '\u{200b}', '\u{202e}', '\u{3164}'] {
            assert_eq!(PlayerName::parse(&format!("ab{hidden}c")), Err(NameError::Invisible(hidden)));
        }
    }

    #[test]
    fn every_emoji_is_allowed_and_the_invisible_parts_of_a_flag_are_not_allowed_elsewhere() {
        let tones = |emoji: &'static emojis::Emoji| emoji.skin_tones().into_iter().flatten().chain([emoji]);
        for emoji in emojis::iter().flat_map(tones) {
            assert!(
                PlayerName::parse(emoji.as_str()).is_ok()
                    && PlayerName::parse(&format!("A{emoji}{emoji}b")).is_ok(),
                "{emoji}"
            );
        }
        assert!(PlayerName::parse("🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}").is_ok());
        for hidden in ["a\u{e0067}", "🏴\u{e0068}\u{e0069}\u{e007f}"] {
            assert!(matches!(PlayerName::parse(hidden), Err(NameError::Invisible(_))));
        }
    }

    #[test]
    fn what_the_product_shows_in_place_of_a_name_is_reserved() {
        for name in [
            "Bot Nova",
            "BOT  ION",
            "Вot Sol",
            "Bot (hard)",
            "deleted player",
            "Open seat",
            "Player 2",
            "Bob (P2)",
            "Bob (program)",
            "You",
        ] {
            assert!(is_reserved(name), "{name}");
        }
        for name in ["Nova", "Bob (Sr)", "Bot Builder", "Player 42", "Youssef"] {
            assert!(!is_reserved(name), "{name}");
        }
    }

    #[test]
    fn generated_names_are_valid() {
        for name in (0..500).map(|n| PlayerName::generate(n % 10)) {
            assert_eq!(PlayerName::parse(name.as_str()), Ok(name));
        }
    }
}
