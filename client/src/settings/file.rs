//! The settings file. It is TOML that is read leniently, and changed in place so that comments and unknown
//! keys stay.

use std::ops::Range;

use toml_edit::{Item, TableLike, Value};

use super::{UserSettings, encoding};

/// A settings file that is valid TOML. Each error from it starts with a line number.
pub(super) struct SettingsFile {
    toml: toml_edit::Document<String>,
    has_crlf: bool,
}

impl SettingsFile {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let text = encoding::lower_booleans(&encoding::decode(bytes));
        let toml = toml_edit::Document::parse(text.clone())
            .map_err(|error| at(&text, error.span(), &error.message().replace('\n', ", ")))?;
        Ok(Self { toml, has_crlf: bytes.contains(&b'\r') })
    }

    /// Reads every valid setting into `settings`, and reports the first that is not valid.
    pub(super) fn read(&self, settings: &mut UserSettings) -> Result<(), String> {
        let mut problems = Vec::new();
        for (name, key, field) in settings.fields() {
            let mut complain = |item: &Item, why: String| problems.push((item.span(), why));
            let mut found = None;
            for (_, table) in named(self.toml.as_table(), &name) {
                match table.as_table_like() {
                    Some(table) => found = named(table, key).last().or(found),
                    None => complain(table, format!("{name} must be a table, under a line [{name}]")),
                }
            }
            if let Some((_, item)) = found
                && let Err(expected) = field.read(item)
            {
                complain(item, format!("{name}.{key} must be {expected}"));
            }
        }
        let first = problems.into_iter().min_by_key(|(span, _)| span.as_ref().map(|span| span.start));
        first.map_or(Ok(()), |(span, why)| Err(at(self.toml.raw(), span, &why)))
    }

    /// Returns the file's text with every change from `before` to `after` made in it. A broken file is never
    /// rewritten.
    pub(super) fn rewrite(self, before: &UserSettings, after: &UserSettings) -> Result<String, String> {
        self.read(&mut before.clone())?;
        let (mut toml, mut before, mut after) = (self.toml.into_mut(), before.clone(), after.clone());
        for ((name, key, old), (.., new)) in before.fields().into_iter().zip(after.fields()) {
            if old.value().to_string() != new.value().to_string() {
                let name = spelling(toml.as_table(), &name);
                let table = toml.entry(&name).or_insert(toml_edit::table()).as_table_like_mut();
                table.into_iter().for_each(|table| set(table, key, new.value()));
            }
        }
        Ok(toml.to_string().replace('\n', if self.has_crlf { "\r\n" } else { "\n" }))
    }
}

/// Sets a key, and keeps any comment beside its old value.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = table.entry(&spelling(table, key)).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn named<'a>(table: &'a dyn TableLike, name: &str) -> impl Iterator<Item = (&'a str, &'a Item)> {
    table.iter().filter(move |(key, _)| key.replace([' ', '_', '-'], "").eq_ignore_ascii_case(name))
}

fn spelling(table: &dyn TableLike, name: &str) -> String {
    named(table, name).last().map_or(name, |(key, _)| key).into()
}

fn at(text: &str, span: Option<Range<usize>>, why: &str) -> String {
    let before = text.bytes().take(span.map_or(0, |span| span.start));
    format!("line {}: {}", 1 + before.filter(|&byte| byte == b'\n').count(), why.trim_end_matches('.'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        input::{Action, Controller},
        platform::MotionPreference,
    };

    /// A file as a released client wrote it. It must keep loading.
    const FILE: &str = include_str!("released.toml");

    fn read(bytes: impl AsRef<[u8]>) -> (UserSettings, Result<(), String>) {
        let mut settings = UserSettings::defaults(MotionPreference::Full);
        let outcome = SettingsFile::parse(bytes.as_ref()).and_then(|document| document.read(&mut settings));
        (settings, outcome)
    }

    fn chosen() -> UserSettings {
        let mut bindings = UserSettings::defaults(MotionPreference::Full).bindings;
        for (controller, action, name) in
            [(Controller::Keys(1), Action::Fire, "Left Shift"), (Controller::Pad(0), Action::Up, "X")]
        {
            bindings.bind(controller, action, controller.input_named(name).unwrap());
        }
        UserSettings {
            is_muted: true,
            effects_volume: 100,
            music_volume: 0,
            has_few_effects: true,
            shakes: false,
            flashes: false,
            swaps_thumbs: true,
            hero: 'R',
            guides_stance: true,
            bindings,
        }
    }

    #[test]
    fn a_file_loads_however_it_was_saved() {
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let variants: [Vec<u8>; 11] = [
            FILE.into(),
            FILE.replace(' ', "\u{a0}").into(),
            format!("\u{feff}{}", FILE.replace('\n', "\r\n")).into(),
            FILE.replace('\n', "\r").into(),
            FILE.to_uppercase().into(),
            FILE.replace("false", "False # really").replace("100", "'100%'").into(),
            FILE.replace("keys2", "Keys_2").replace("Left Shift", "leftshift").into(),
            format!("colour = 3\n{FILE}wobble = []\n[later]\nx = 1").into(),
            utf16(&format!("\u{feff}{FILE}"), u16::to_le_bytes),
            utf16(FILE, u16::to_be_bytes),
            [b"# R\xe9glages\n", FILE.as_bytes()].concat(),
        ];
        for (index, bytes) in variants.into_iter().enumerate() {
            assert_eq!(read(bytes), (chosen(), Ok(())), "variant {index}");
        }
        assert_eq!(read(""), (UserSettings::defaults(MotionPreference::Full), Ok(())));
    }

    #[test]
    fn a_broken_file_is_reported_with_its_line_and_is_never_rewritten() {
        for (file, why) in [
            ("[sound]\r\nmusic = 10\r\n[picture\r\n", "line 3: "),
            ("[sound]\n\noutput = off\n", "line 3: "),
            ("[sound]\nmusic = 1\nmusic = 2\n", "line 3: duplicate key"),
            ("[sound]\nmusic = 101\n", "line 2: sound.music must be a whole number from 0 to 100"),
            ("[sound]\nmusic = 0.5\n", "line 2: sound.music must be a whole number from 0 to 100"),
            ("[dungeon]\nyou = '&'\n", "line 2: dungeon.you must be one character that the map does not use"),
            ("[dungeon]\nyou = 'me'\n", "line 2: dungeon.you must be one character"),
            ("\nsound = 'off'\n", "line 2: sound must be a table"),
            ("[touch]\nfly = 1\n[sound]\nmusic = -1", "line 2: touch.fly must be \"left\" or \"right\""),
            (
                "[keys1]\nfire = ['Space', 'Enter']",
                "line 2: keys1.fire must be a key that can be bound, and \"enter\"",
            ),
        ] {
            let problem = read(file).1.unwrap_err();
            assert!(problem.starts_with(why), "{file:?}: {problem}");
            let rewritten =
                SettingsFile::parse(file.as_bytes()).and_then(|file| file.rewrite(&chosen(), &chosen()));
            assert_eq!(rewritten, Err(problem));
        }
        assert_eq!(read("[sound]\noutput = 7\nmusic = 10").0.music_volume, 10);
    }

    #[test]
    fn any_character_that_can_stand_for_a_player_is_read_back_as_it_was_written() {
        for hero in ['r', 'Ω', '7', '"', '\'', '\\', '“', '’', '🦊'] {
            let (before, after) = (read("").0, UserSettings { hero, ..read("").0 });
            let text = SettingsFile::parse(b"").unwrap().rewrite(&before, &after).unwrap();
            assert_eq!(read(&text), (after, Ok(())), "{text}");
        }
    }

    #[test]
    fn a_change_leaves_the_rest_of_the_file_alone() {
        let file = "# Mine\r\n[Sound]\r\nMusic = 10  # quiet\r\nreverb = 3\r\n";
        let before = read(file).0;
        let after = UserSettings { music_volume: 20, shakes: false, ..before.clone() };
        assert_eq!(
            SettingsFile::parse(file.as_bytes()).unwrap().rewrite(&before, &after).unwrap(),
            "# Mine\r\n[Sound]\r\nMusic = 20  # quiet\r\nreverb = 3\r\n\r\n[picture]\r\nshake = false\r\n"
        );
    }

    #[test]
    fn what_is_written_is_read_back_in_any_shape_of_file() {
        for file in ["", "sound.music = 3\n", "picture = { shake = true }", "[sound]\nmusic = 3\n[SOUND]\n"] {
            let text =
                SettingsFile::parse(file.as_bytes()).unwrap().rewrite(&read(file).0, &chosen()).unwrap();
            assert_eq!(read(&text), (chosen(), Ok(())), "{text}");
        }
    }
}
