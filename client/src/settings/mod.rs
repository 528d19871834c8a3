//! What the player has chosen, and keeping it between runs.

mod file;
mod text;

use seedcade_shared::games::dungeon::GLYPHS;

use self::file::{Document, Field};
use crate::{
    input::Bindings,
    platform::{Platform, Shelf},
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Settings {
    pub(crate) is_muted: bool,
    /// In percent.
    pub(crate) effects_volume: u8,
    pub(crate) music_volume: u8,
    pub(crate) has_few_effects: bool,
    pub(crate) shakes: bool,
    pub(crate) flashes: bool,
    pub(crate) swaps_thumbs: bool,
    /// What stands for the player in Dungeon.
    pub(crate) hero: char,
    pub(crate) bindings: Bindings,
}

impl Settings {
    /// `is_calm` is whether the system asks programs for less motion.
    pub(crate) fn defaults(is_calm: bool) -> Self {
        Self {
            is_muted: false,
            effects_volume: 80,
            music_volume: 50,
            has_few_effects: false,
            shakes: !is_calm,
            flashes: !is_calm,
            swaps_thumbs: false,
            hero: '@',
            bindings: Bindings::default(),
        }
    }

    /// Every setting, under its table and key in the file. Released names never change.
    fn fields(&mut self) -> Vec<(String, &'static str, Field<'_>)> {
        let plain = [
            ("sound", "output", Field::Choice(&mut self.is_muted, ["auto", "off"])),
            ("sound", "effects", Field::Percent(&mut self.effects_volume)),
            ("sound", "music", Field::Percent(&mut self.music_volume)),
            ("picture", "effects", Field::Choice(&mut self.has_few_effects, ["auto", "reduced"])),
            ("picture", "shake", Field::Flag(&mut self.shakes)),
            ("picture", "flashes", Field::Flag(&mut self.flashes)),
            ("touch", "fly", Field::Choice(&mut self.swaps_thumbs, ["left", "right"])),
            ("dungeon", "you", Field::Hero(&mut self.hero)),
        ];
        let bindings = self.bindings.iter_mut().map(|(&(controller, action), switches)| {
            let table = controller.to_string().replace(' ', "").to_lowercase();
            (table, action.name(), Field::Switches(controller, switches))
        });
        plain.into_iter().map(|(table, key, field)| (table.into(), key, field)).chain(bindings).collect()
    }
}

/// The character in `text`, if it can stand for a player in Dungeon. The error says what was expected.
pub(crate) fn read_hero(text: &str) -> Result<char, String> {
    let hero = text.trim().parse().ok().filter(|hero: &char| !hero.is_control() && !GLYPHS.contains(hero));
    hero.ok_or_else(|| {
        format!("one character that the map does not use ({})", GLYPHS.map(String::from).join(" "))
    })
}

/// Keeps the stored settings in step with those in use.
pub(crate) struct Keeper {
    kept: Settings,
    /// Why changes are not being stored.
    problem: Option<String>,
    /// The settings when storing them last failed, so that it is tried once for each change.
    refused: Option<Settings>,
}

impl Keeper {
    /// Whatever can be read of a broken file is used.
    pub(crate) fn open(platform: &Platform) -> (Self, Settings) {
        let mut settings = Settings::defaults(platform.prefers_calm());
        let problem = load(platform).and_then(|document| document.read(&mut settings)).err();
        let problem = problem.map(|why| explain(platform, &why));
        (Self { kept: settings.clone(), problem, refused: None }, settings)
    }

    pub(crate) fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Stores what has changed. The file is read afresh, for it may have been edited or mended meanwhile.
    pub(crate) fn keep(&mut self, settings: &Settings, platform: &mut Platform) {
        if settings == self.refused.as_ref().unwrap_or(&self.kept) {
            return;
        }
        let text = load(platform).and_then(|document| document.rewrite(&self.kept, settings));
        match text.and_then(|text| platform.store(Shelf::Settings, &text)) {
            Ok(()) => *self = Self { kept: settings.clone(), problem: None, refused: None },
            Err(why) => {
                (self.problem, self.refused) = (Some(explain(platform, &why)), Some(settings.clone()));
            }
        }
    }
}

fn load(platform: &Platform) -> Result<Document, String> {
    Document::parse(&platform.load(Shelf::Settings)?)
}

fn explain(platform: &Platform, why: &str) -> String {
    format!(
        "{}, {why}. It is left as it is, and changes last until you quit.",
        platform.locate(Shelf::Settings)
    )
}
