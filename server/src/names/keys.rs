//! The forms in which names are compared. All three are stored, so a change to one needs a migration.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};
use unicode_security::mixed_script::AugmentedScriptSet;

/// Two names with the same identity are the same name. It leaves out letter case, width and joiners.
pub(crate) fn identity(name: &str) -> String {
    let folded: String = without_joiners(name).nfkd().default_case_fold().nfkc().collect();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What a search compares. It also leaves out accents, and all else that differs from keyboard to keyboard.
pub(crate) fn search(name: &str) -> String {
    // Decomposing would turn a lone accent, which some keyboards give for an apostrophe, into a space.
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

/// What a name looks like, by Unicode's table of confusable characters. Latin letters may be in any case.
pub(crate) fn skeleton(name: &str) -> String {
    // A capital can look like another script's where its small letter does not, so the table comes first too.
    let as_typed: String =
        unicode_security::skeleton(&without_joiners(name).nfkc().collect::<String>()).collect();
    // The table makes "I" an "l", so "i" must follow.
    unicode_security::skeleton(&identity(&as_typed)).map(|c| if c == 'i' { 'l' } else { c }).collect()
}

/// Whether no one script can write both names. Within a script, "Amie" and "Arnie" are just two names.
pub(crate) fn mix_scripts(one: &str, other: &str) -> bool {
    AugmentedScriptSet::for_str(&identity(&format!("{one}{other}"))).is_empty()
}

/// Invisible, but some scripts and emoji need them. They are allowed, and left out of every key.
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
