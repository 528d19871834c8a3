//! The settings themselves, and their names in the settings file.

use super::field::SettingField;
use crate::{audio::Volume, input::Bindings, platform::MotionPreference};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct UserSettings {
    pub(crate) is_muted: bool,
    /// The two volumes are in percent.
    pub(crate) effects_volume: u8,
    pub(crate) music_volume: u8,
    pub(crate) has_few_effects: bool,
    pub(crate) shakes: bool,
    pub(crate) flashes: bool,
    pub(crate) swaps_thumbs: bool,
    /// The character that stands for the player in Dungeon.
    pub(crate) hero: char,
    /// Whether Stance still shows the tips of a first bout.
    pub(crate) guides_stance: bool,
    pub(crate) bindings: Bindings,
}

impl UserSettings {
    pub(crate) fn defaults(motion: MotionPreference) -> Self {
        let allows_motion = motion == MotionPreference::Full;
        Self {
            is_muted: false,
            effects_volume: 80,
            music_volume: 50,
            has_few_effects: false,
            shakes: allows_motion,
            flashes: allows_motion,
            swaps_thumbs: false,
            hero: '@',
            guides_stance: true,
            bindings: Bindings::default(),
        }
    }

    pub(crate) fn volume(&self) -> Volume {
        if self.is_muted {
            Volume::Muted
        } else {
            Volume::On { effects: self.effects_volume, music: self.music_volume }
        }
    }

    /// Lists every setting with its table and key in the file. A name that has been released never changes.
    pub(super) fn fields(&mut self) -> Vec<(String, &'static str, SettingField<'_>)> {
        let plain = [
            ("sound", "output", SettingField::Choice(&mut self.is_muted, ["auto", "off"])),
            ("sound", "effects", SettingField::Percent(&mut self.effects_volume)),
            ("sound", "music", SettingField::Percent(&mut self.music_volume)),
            ("picture", "effects", SettingField::Choice(&mut self.has_few_effects, ["auto", "reduced"])),
            ("picture", "shake", SettingField::Flag(&mut self.shakes)),
            ("picture", "flashes", SettingField::Flag(&mut self.flashes)),
            ("touch", "fly", SettingField::Choice(&mut self.swaps_thumbs, ["left", "right"])),
            ("dungeon", "you", SettingField::Hero(&mut self.hero)),
            ("stance", "tips", SettingField::Flag(&mut self.guides_stance)),
        ];
        let bindings = self.bindings.iter_mut().map(|(&(controller, action), sources)| {
            let table = controller.to_string().replace(' ', "").to_lowercase();
            (table, action.name(), SettingField::Sources(controller, sources))
        });
        plain.into_iter().map(|(table, key, field)| (table.into(), key, field)).chain(bindings).collect()
    }
}
