//! The names that the host does not want players to choose. The doc comments on the flags are the text of
//! `--help`.

use clap::{
    Args, ValueEnum,
    builder::{PathBufValueParser, TypedValueParser},
};
use rustrict::{Censor, Type};

use super::{
    keys,
    player_name::{NameError, PlayerName},
    word_list::{self, WordList},
};
use crate::flag_values;

/// What the crate finds inside a longer word is mostly part of a name, as in Dickinson or Kumar. These are not.
const RUDE_IN_ANY_WORD: [&str; 9] =
    ["fuck", "cunt", "bitch", "nigger", "nigga", "faggot", "hitler", "penis", "porn"];
/// No name has this character, so it can mark what the crate finds.
const MARK: char = '\u{e000}';

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FilterLevel {
    Off,
    On,
    Generated,
}

#[derive(Args, Clone)]
pub(crate) struct NameFilter {
    /// Which names players may choose: off allows any, on refuses rude ones, and generated lets them choose none
    #[arg(long, env = "SEEDCADE_NAME_FILTER", default_value = "off", value_name = "off|on|generated",
          value_parser = level)]
    name_filter: FilterLevel,

    /// A text file with more words that names may not have, one on each line [default: no file]
    #[arg(long, env = "SEEDCADE_NAME_WORDS", value_name = "FILE",
          value_parser = PathBufValueParser::new().try_map(WordList::read))]
    name_words: Option<WordList>,
}

impl NameFilter {
    pub(crate) fn entries_in_file(&self) -> Option<usize> {
        self.name_words.as_ref().map(WordList::len)
    }

    /// Reads a name that a player has chosen. The admin's choice and a generated name need no check.
    pub(crate) fn check(&self, typed: &str) -> Result<PlayerName, NameError> {
        if self.name_filter == FilterLevel::Generated {
            return Err(NameError::OnlyGenerated);
        }
        let name = PlayerName::parse(typed)?;
        let mut words = word_list::words(name.as_str());
        let list = self.name_words.as_ref();
        list.into_iter().for_each(|list| list.remove_allowed(&mut words));
        let is_refused = list.is_some_and(|list| list.blocks(&words))
            || (self.name_filter == FilterLevel::On && is_rude(&words.concat()));
        if is_refused { Err(NameError::Filtered) } else { Ok(name) }
    }
}

fn level(typed: &str) -> Result<FilterLevel, &'static str> {
    let switch = flag_values::switch(typed).map(|switch| match switch {
        flag_values::OnOff::On => FilterLevel::On,
        flag_values::OnOff::Off => FilterLevel::Off,
    });
    switch
        .or_else(|_| FilterLevel::from_str(flag_values::unquote(typed), true))
        .or(Err("it must be one of: off, on, generated"))
}

fn is_rude(name: &str) -> bool {
    // The mild kinds would refuse Debra, Braun and Virginie.
    let kinds = (Type::PROFANE | Type::OFFENSIVE | Type::SEXUAL) & Type::MODERATE_OR_HIGHER;
    let spaced = word_list::words(name).iter().fold(String::new(), |mut spaced, word| {
        let is_joined = spaced.ends_with(char::is_alphabetic) && word.starts_with(char::is_uppercase);
        spaced.extend(is_joined.then_some(' '));
        spaced + word
    });
    let marked = Censor::from_str(&spaced)
        .with_censor_threshold(kinds)
        .with_censor_first_character_threshold(kinds)
        .with_censor_replacement(MARK)
        .censor();
    let mut words = marked.split(|c: char| c != MARK && !c.is_alphabetic()).filter(|word| !word.is_empty());
    let plain = keys::search(name);
    words.any(|word| word.chars().all(|c| c == MARK))
        || (marked.contains(MARK) && RUDE_IN_ANY_WORD.iter().any(|rude| plain.contains(rude)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filter(level: FilterLevel, file: &str) -> NameFilter {
        NameFilter { name_filter: level, name_words: Some(WordList::parse(file.as_bytes()).unwrap()) }
    }

    fn refused<'a>(filter: &NameFilter, names: &'a str) -> Vec<&'a str> {
        names.split(',').map(str::trim).filter(|name| filter.check(name).is_err()).collect()
    }

    fn assert_all_refused(filter: &NameFilter, names: &str) {
        assert_eq!(refused(filter, names), Vec::from_iter(names.split(',').map(str::trim)));
    }

    #[test]
    fn ordinary_names_pass() {
        let names = "Scunthorpe, Cassandra, Dickinson, Emily Dickinson, DICKINSON, Penistone, Sussex, Kumar, Hoffman,
                     Philipp, Anna-Lena, Annalisa, Anaïs, Dijkstra, Hancock, Cummings, Yoshita, Debra, McCumiskey,
                     Assassin, Classic Bass, Анна, 李明, Zoë 🚀, Ada 1999";
        assert_eq!(refused(&filter(FilterLevel::On, ""), names), [""; 0]);
    }

    #[test]
    fn rude_names_are_refused_however_they_are_spelt_but_only_if_the_filter_is_on() {
        let names =
            "fuck, FuckYou, fucklord, f u c k, F.U.C.K, fUcK, fuuuck, ＦＵＣＫ, fück, $hit, sh1thead, Shit99,
                     BigDick, Big Ass, asshole, xXcuntXx, mrpenis, Hitler, Dickinson sucks cock";
        assert_all_refused(&filter(FilterLevel::On, ""), names);
        assert_eq!(refused(&filter(FilterLevel::Off, ""), names), [""; 0]);
    }

    #[test]
    fn the_file_blocks_a_short_word_where_it_stands_alone_and_a_long_one_anywhere() {
        let filter = filter(FilterLevel::On, "ass\nand\nZorblax\nMr Crabb\n笨蛋\nGöre\n!Kilian");
        assert_all_refused(
            &filter,
            "And, Me AND You, MeAndYou, a.n.d, and99, thezorblaxes, Z0RBLAX, Ζorblax",
        );
        assert_all_refused(&filter, "mr_crabb, MrCrabb, 大笨蛋啊, gore, Kilian fuck");
        assert_eq!(refused(&filter, "Cassandra, Andy, Crabb, Zorb, Gorest, Kilian, KILIAN B"), [""; 0]);
    }

    #[test]
    fn the_strictest_level_takes_no_chosen_name() {
        assert_eq!(filter(FilterLevel::Generated, "").check("Ada"), Err(NameError::OnlyGenerated));
    }
}
