//! The podium on which a playlist or a knockout ends.

use macroquad::prelude::Rect;

use super::room_view::ScoreRow;
use crate::{
    fx::ease_out,
    gfx::{Lettering, Paint, Text, Tint, palette},
    ui::{Layout, Ui},
};

/// The places from left to right, each with its step's share of the height.
const STEPS: [(u8, f32); 3] = [(2, 0.42), (1, 0.58), (3, 0.3)];
/// If more share a place, the last line counts the rest.
const MOST_NAMES: usize = 3;

/// The steps rise, last place first, as `age` goes up from 0. `largest` is the size of the winner's name.
pub(super) fn draw(ui: &mut Ui, rect: Rect, rows: &[ScoreRow], age: f32, largest: f32) {
    for ((place, share), mut column) in STEPS.into_iter().zip(rect.columns::<3>()) {
        let mut names: Vec<_> =
            rows.iter().filter(|row| row.standing.place == place).map(|row| row.name.to_string()).collect();
        if names.len() > MOST_NAMES {
            let rest = names.split_off(MOST_NAMES - 1).len();
            names.push(format!("and {rest} more"));
        }
        let (risen, color) = (ease_out(age * 1.5 - f32::from(3 - place) * 0.5), palette::medal(place.into()));
        let mark = ui.canvas.mark();
        let step = column.cut_bottom(rect.h * share * risen.max(0.3));
        ui.canvas.panel(step, 8.0, palette::PANEL.mixed(color, 0.22));
        ui.canvas.border(step, 8.0, 1.8, Paint::neon(color, 8.0));
        ui.canvas.letter(
            &place.to_string(),
            step,
            Lettering::new((step.h * 0.5).min(largest * 2.2), color).glowing(),
        );
        let size =
            (if place == 1 { largest } else { largest * 0.8 }).min(column.h / names.len() as f32 / 1.3);
        for name in names.iter().rev() {
            let style = Text::BODY.sized(size).color(color).centred();
            // A long name gets smaller before it is cut short.
            let fitted = ui.canvas.fitted(name, column.w, style, size * 0.6);
            ui.canvas.text(name, Rect { y: column.bottom() - size * 1.3, h: size * 1.3, ..column }, fitted);
            column.h -= size * 1.3;
        }
        // A tie leaves the next step empty.
        ui.canvas.fade_since(mark, if names.is_empty() { risen * 0.25 } else { risen });
    }
}
