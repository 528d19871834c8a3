//! The three keys by which names are compared. They are stored, so changing how one is made needs a
//! migration.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};
use unicode_security::mixed_script::AugmentedScriptSet;

/// The key that makes a name unique. It ignores letter case, the width of letters, and invisible joiners.
pub(crate) fn identity(name: &str) -> String {
    let folded: String = without_joiners(name).nfkd().default_case_fold().nfkc().collect();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The key that a search compares. It also ignores accents, and other things that differ from keyboard to
/// keyboard.
pub(crate) fn search(name: &str) -> String {
    // Some keyboards type a lone accent for an apostrophe. Normalising would turn it into a space, so it is
    // replaced first.
    let name = identity(&name.replace(['´', '`', 'ʼ'], "'"));
    let mut key = String::new();
    for c in name.nfd().filter(|c| c.general_category() != GeneralCategory::NonspacingMark) {
        let has_ascii_form = c.script() == Script::Latin
            || c.general_category() == GeneralCategory::DecimalNumber
            || c.general_category_group() == GeneralCategoryGroup::Punctuation;
        match c {
            // Persian and Arabic keyboards give different letters that look the same.
            'ی' | 'ى' => key.push('ي'),
            'ک' => key.push('ك'),
            'ə' | 'ǝ' => key.push('e'),
            '—' => key.push('-'),
            _ => {
                match deunicode::deunicode_char(c).filter(|ascii| has_ascii_form && !ascii.trim().is_empty())
                {
                    Some(ascii) => key.push_str(&ascii.trim().to_lowercase()),
                    None => key.push(c),
                }
            }
        }
    }
    key
}

/// The key that is equal for names that look alike, by Unicode's table of confusable characters. It ignores
/// the case of Latin letters.
pub(crate) fn skeleton(name: &str) -> String {
    // A capital can look like a letter of another script while its small form does not. So the table is
    // applied both before and after case is folded.
    let as_typed: String =
        unicode_security::skeleton(&without_joiners(name).nfkc().collect::<String>()).collect();
    // The table turns "I" into "l". Since case is ignored, "i" must become "l" too.
    unicode_security::skeleton(&identity(&as_typed)).map(|c| if c == 'i' { 'l' } else { c }).collect()
}

/// Whether the two names need more than one script between them. Only then do look-alikes count as imitation:
/// "Amie" and "Arnie" are simply two names.
pub(crate) fn mix_scripts(one: &str, other: &str) -> bool {
    AugmentedScriptSet::for_str(&identity(&format!("{one}{other}"))).is_empty()
}

/// Whether this is one of the invisible characters that some scripts and emoji need. A name may hold them,
/// but its keys do not.
pub(super) fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

fn without_joiners(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| !is_joiner(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_width_and_joiners_do_not_make_another_name() {
        for twin in ["STRASSE 1", "ｓｔｒａße 1", "Stra\u{200d}ße \u{200c} 1\u{fe0f}"] {
            assert_eq!(identity(twin), "strasse 1", "{twin}");
        }
    }

    #[test]
    fn a_search_key_is_the_same_whatever_keyboard_typed_the_name() {
        for (name, typed) in [
            ("İlkay", "ilkay"),
            ("Işıl", "ISIL"),
            ("Zoë", "zoe"),
            ("Łukasz Søren", "lukasz soren"),
            ("Đức", "duc"),
            ("Əli", "eli"),
            ("Æsa Þór", "aesa thor"),
            ("O’Neil", "o'neil"),
            ("O´Neil", "o'neil"),
            ("Anne–Marie", "anne-marie"),
            ("Ψυχή", "ΨΥΧΗ"),
            ("Пётр", "петр"),
            ("علی۲", "علي2"),
            ("ｶﾀｶﾅ", "カタカナ"),
            ("I ❤️ it", "i ❤ it"),
        ] {
            assert_eq!(search(name), search(typed), "{name}");
        }
        assert_eq!(["李", "🚀", "Иван"].map(search), ["李", "🚀", "иван"]);
    }

    #[test]
    fn only_a_name_that_needs_another_script_to_look_like_one_is_its_look_alike() {
        let is_look_alike = |one, other| skeleton(one) == skeleton(other) && mix_scripts(one, other);
        for (taken, new) in [
            ("Alice", "Аlice"),
            ("Bob", "Вob"),
            ("Ivan", "ivаn"),
            ("Ivan", "Іvan"),
            ("Zoë", "Ζoё"),
            ("Papa", "Рара"),
        ] {
            assert!(is_look_alike(taken, new), "{new}");
        }
        for (taken, new) in
            [("Zoe", "Zoë"), ("Amie", "Arnie"), ("Ian", "lan"), ("Ivan", "Иван"), ("Al", "A1")]
        {
            assert!(!is_look_alike(taken, new), "{new}");
        }
    }
}
