//! How one setting is spelled in the settings file.

use toml_edit::{Array, Item, Value};

use super::parse_hero;
use crate::input::{Controller, KeyOrButton};

/// One setting, and how the file spells it.
pub(super) enum SettingField<'a> {
    Flag(&'a mut bool),
    /// A flag that the file spells as one of two words. The word for false comes first.
    Choice(&'a mut bool, [&'static str; 2]),
    Percent(&'a mut u8),
    Hero(&'a mut char),
    Sources(Controller, &'a mut Vec<KeyOrButton>),
}

impl SettingField<'_> {
    /// Sets the setting from the file's value. The error says what was expected.
    pub(super) fn read(self, item: &Item) -> Result<(), String> {
        let word = item.as_value().map(word).unwrap_or_default();
        match self {
            Self::Flag(flag) => {
                let known =
                    ["false", "true", "off", "on", "no", "yes"].iter().position(|&known| known == word);
                *flag = known.ok_or("true or false")? % 2 == 1;
            }
            Self::Choice(flag, [no, yes]) => {
                *flag =
                    [no, yes].iter().position(|&known| known == word).ok_or(format!("{no:?} or {yes:?}"))?
                        == 1;
            }
            Self::Percent(percent) => {
                let number = word.trim_end_matches('%').trim().parse().ok();
                *percent = number.filter(|&number| number <= 100).ok_or("a whole number from 0 to 100")?;
            }
            Self::Hero(hero) => *hero = parse_hero(item.as_str().unwrap_or(&word))?,
            Self::Sources(controller, sources) => {
                let names =
                    item.as_array().map_or(vec![word], |names| names.iter().map(self::word).collect());
                let kind = if let Controller::Pad(_) = controller { "button" } else { "key" };
                let found = names.iter().map(|name| {
                    controller
                        .input_named(name)
                        .ok_or(format!("a {kind} that can be bound, and {name:?} is none"))
                });
                *sources = found.collect::<Result<_, _>>()?;
            }
        }
        Ok(())
    }

    pub(super) fn value(&self) -> Value {
        match self {
            Self::Flag(flag) => (**flag).into(),
            Self::Choice(flag, words) => words[usize::from(**flag)].into(),
            Self::Percent(percent) => i64::from(**percent).into(),
            Self::Hero(hero) => hero.to_string().into(),
            Self::Sources(_, sources) => match sources[..] {
                [only] => only.name().into(),
                _ => sources.iter().map(|source| source.name()).collect::<Array>().into(),
            },
        }
    }
}

/// Returns a value as one lower-case word, whether or not it was in quotes.
fn word(value: &Value) -> String {
    let word = match value {
        Value::String(text) => text.value().clone(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(flag) => flag.value().to_string(),
        _ => String::new(),
    };
    word.trim().to_lowercase()
}
