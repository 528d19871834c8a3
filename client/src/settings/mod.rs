//! The player's settings, and the file that keeps them between runs.

mod encoding;
mod field;
mod file;
mod hero;
mod store;
mod values;

pub(crate) use self::{hero::parse_hero, store::SettingsStore, values::UserSettings};
