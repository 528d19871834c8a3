//! Loads the settings at the start, and stores each change.

use super::{file::SettingsFile, values::UserSettings};
use crate::platform::{MotionPreference, Storage, StorageKey};

/// Keeps the stored settings in step with those in use.
pub(crate) struct SettingsStore {
    saved: UserSettings,
    /// Why changes are not being stored.
    problem: Option<String>,
    /// The settings that last failed to be stored. They are remembered so that storing is tried only once for
    /// each change.
    failed: Option<UserSettings>,
}

impl SettingsStore {
    /// Loads the settings. If the file is broken, whatever can be read of it is used.
    pub(crate) fn open(storage: &dyn Storage, motion: MotionPreference) -> (Self, UserSettings) {
        let mut settings = UserSettings::defaults(motion);
        let problem = load(storage).and_then(|document| document.read(&mut settings)).err();
        let problem = problem.map(|why| explain(storage, &why));
        (Self { saved: settings.clone(), problem, failed: None }, settings)
    }

    pub(crate) fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    /// Stores what has changed. The file is read again first, because it may have been edited or mended
    /// meanwhile.
    pub(crate) fn save_changes(&mut self, settings: &UserSettings, storage: &mut dyn Storage) {
        if settings == self.failed.as_ref().unwrap_or(&self.saved) {
            return;
        }
        let text = load(storage).and_then(|document| document.rewrite(&self.saved, settings));
        match text.and_then(|text| storage.store(StorageKey::Settings, &text)) {
            Ok(()) => *self = Self { saved: settings.clone(), problem: None, failed: None },
            Err(why) => {
                (self.problem, self.failed) = (Some(explain(storage, &why)), Some(settings.clone()));
            }
        }
    }
}

fn load(storage: &dyn Storage) -> Result<SettingsFile, String> {
    SettingsFile::parse(&storage.load(StorageKey::Settings)?)
}

fn explain(storage: &dyn Storage, why: &str) -> String {
    format!(
        "{}, {why}. It is left as it is, and changes last until you quit.",
        storage.locate(StorageKey::Settings)
    )
}
