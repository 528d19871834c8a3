//! The player's settings.

mod controls;

use macroquad::prelude::Rect;

use self::controls::Rebinding;
use super::{Screen, Step, credits::Credits};
use crate::{
    client::Client,
    games::Game,
    gfx::{Text, palette},
    ui::{Button, GAP, Layout, TARGET, Ui},
};

const VOLUMES: [i32; 3] = [0, 10, 100];

pub(super) struct SettingsPage {
    game: &'static dyn Game,
    summary: String,
}

impl SettingsPage {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self { game, summary: String::new() }
    }
}

impl Screen for SettingsPage {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        let mut page = ui.page();
        let mut step = ui.header(&mut page, "Settings").then_some(Step::Back);
        let (columns, rows) = if ui.is_tall() { (1, 6) } else { (2, 3) };
        let height = roomy_rows(&mut page, rows + 1, 60.0);
        let grid = page.cut_top((height + GAP) * rows as f32 - GAP);
        // Sound down the left, and the picture down the right.
        let row = |index: usize| grid.cell(columns, rows, index % rows * columns + index / rows);
        let word = |flag: bool, words: [&'static str; 2]| words[usize::from(flag)];

        let sound = word(ui.settings.is_muted, ["auto", "off"]);
        ui.settings.is_muted ^= ui.chooser(row(0), "Sound", sound);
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
        ui.settings.has_few_effects ^= ui.chooser(row(3), "Sparks and glow", sparks);
        ui.settings.shakes ^= ui.chooser(row(4), "Screen shake", shake);
        ui.settings.flashes ^= ui.chooser(row(5), "Flashes", flashes);
        let (effects, music) = (ui.settings.effects_volume, ui.settings.music_volume);
        self.summary = format!(
            "Sound {sound}, effects {effects}, music {music}. Sparks {sparks}, shake {shake}, flashes {flashes}."
        );

        let (foot, fullscreen) = (page.cut_top(height), client.platform.fullscreen());
        let foot = |index| foot.cell(2 + usize::from(fullscreen.is_some()), 1, index);
        if ui.button(foot(0), Button::primary("Controls")) {
            step = Step::open(Rebinding::new(self.game, ui.input.device));
        }
        if ui.button(foot(1), "Credits") {
            step = Step::open(Credits::default());
        }
        if let Some(fills) = fullscreen
            && ui.button(foot(2), Button::option("Full screen", fills))
        {
            client.platform.set_fullscreen(!fills);
        }
        draw_problem(ui, client, page);
        step
    }

    fn status(&self, client: &Client) -> String {
        format!("Settings. {} {}", self.summary, client.keeper.problem().unwrap_or_default())
    }
}

/// The height for `rows` that leave `spare` of the page. What is left over beyond that partly goes above them.
fn roomy_rows(page: &mut Rect, rows: usize, spare: f32) -> f32 {
    let height = ((page.h - spare) / rows as f32 - GAP).clamp(TARGET, 58.0);
    page.cut_top(((page.h - spare - (height + GAP) * rows as f32) / 2.0).clamp(0.0, 40.0) - GAP);
    height
}

/// Why changes are not being kept, if they are not.
fn draw_problem(ui: &mut Ui, client: &Client, mut rect: Rect) {
    if let Some(problem) = client.keeper.problem() {
        ui.canvas.paragraph(
            problem,
            rect.cut_top(rect.h.min(72.0)),
            Text::SMALL.color(palette::ORANGE).centred(),
        );
    }
}
