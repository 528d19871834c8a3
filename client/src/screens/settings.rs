//! The player's settings.

use super::{
    route::{Route, Transition},
    settings_layout::{draw_problem, fit_rows},
};
use crate::{
    platform::WindowRequest,
    settings::SettingsStore,
    ui::{Button, GAP, Layout, Ui},
};

const VOLUMES: [i32; 3] = [0, 10, 100];

#[derive(Default)]
pub(super) struct SettingsScreen {
    summary: String,
}

impl SettingsScreen {
    pub(super) fn frame(&mut self, ui: &mut Ui, store: &SettingsStore) -> Option<Transition> {
        let mut page = ui.page();
        let mut transition = ui.header(&mut page, "Settings").then_some(Transition::Back);
        let (columns, rows) = if ui.is_tall() { (1, 6) } else { (2, 3) };
        let height = fit_rows(&mut page, rows + 1, 60.0);
        let grid = page.cut_top((height + GAP) * rows as f32 - GAP);
        // The sound settings go down the left column, and the picture settings down the right.
        let row = |index: usize| grid.cell(columns, rows, index % rows * columns + index / rows);
        let word = |flag: bool, words: [&'static str; 2]| words[usize::from(flag)];

        let sound = word(ui.settings.is_muted, ["auto", "off"]);
        ui.settings.is_muted ^= ui.toggle(row(0), "Sound", sound);
        if let Some(volume) = ui.stepper(row(1), "Effects volume", ui.settings.effects_volume.into(), VOLUMES)
        {
            ui.settings.effects_volume = volume as u8;
        }
        if let Some(volume) = ui.stepper(row(2), "Music volume", ui.settings.music_volume.into(), VOLUMES) {
            ui.settings.music_volume = volume as u8;
        }
        let sparks = word(ui.settings.has_few_effects, ["auto", "reduced"]);
        let [shake, flashes] =
            [ui.settings.shakes, ui.settings.flashes].map(|flag| word(flag, ["off", "on"]));
        ui.settings.has_few_effects ^= ui.toggle(row(3), "Sparks and glow", sparks);
        ui.settings.shakes ^= ui.toggle(row(4), "Screen shake", shake);
        ui.settings.flashes ^= ui.toggle(row(5), "Flashes", flashes);
        let (effects, music) = (ui.settings.effects_volume, ui.settings.music_volume);
        self.summary = format!(
            "Sound {sound}, effects {effects}, music {music}. Sparks {sparks}, shake {shake}, flashes {flashes}."
        );

        let (foot, fullscreen) = (page.cut_top(height), ui.fullscreen);
        let foot = |index| foot.cell(2 + usize::from(fullscreen.is_some()), 1, index);
        if ui.button(foot(0), Button::primary("Controls")) {
            transition = Some(Transition::Open(Route::Controls));
        }
        if ui.button(foot(1), "Credits") {
            transition = Some(Transition::Open(Route::Credits));
        }
        if let Some(fills) = fullscreen
            && ui.button(foot(2), Button::option("Full screen", fills))
        {
            ui.requests.push(WindowRequest::SetFullscreen(!fills));
        }
        draw_problem(ui, store, page);
        transition
    }

    pub(super) fn status(&self, store: &SettingsStore) -> String {
        format!("Settings. {} {}", self.summary, store.problem().unwrap_or_default())
    }
}
