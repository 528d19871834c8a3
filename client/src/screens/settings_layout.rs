//! What the settings screen and the controls screen share.

use macroquad::prelude::Rect;

use crate::{
    gfx::{Text, palette},
    settings::SettingsStore,
    ui::{GAP, Layout, TARGET, Ui},
};

/// Returns the height at which `rows` rows leave `spare` of the page free. If there is more room, some is cut
/// off the top as a margin.
pub(super) fn fit_rows(page: &mut Rect, rows: usize, spare: f32) -> f32 {
    let height = ((page.h - spare) / rows as f32 - GAP).clamp(TARGET, 58.0);
    page.cut_top(((page.h - spare - (height + GAP) * rows as f32) / 2.0).clamp(0.0, 40.0) - GAP);
    height
}

/// Draws the reason why settings are not being saved, if they are not.
pub(super) fn draw_problem(ui: &mut Ui, store: &SettingsStore, mut rect: Rect) {
    if let Some(problem) = store.problem() {
        ui.canvas.paragraph(
            problem,
            rect.cut_top(rect.h.min(72.0)),
            Text::SMALL.color(palette::ORANGE).centred(),
        );
    }
}
