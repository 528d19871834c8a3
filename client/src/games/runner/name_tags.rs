//! The names over the runners. All runners are in one column and often in one spot, so the names are stacked.

use macroquad::prelude::{Color, Rect, Vec2};

use crate::{
    games::names,
    gfx::{Canvas, Text, Tint, around, palette},
    roster::Name,
};

const HEIGHT: f32 = 16.0;

pub(super) struct RunnerLabel {
    pub(super) name: Name,
    pub(super) color: Color,
    pub(super) at: Vec2,
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, mut labels: Vec<RunnerLabel>) {
    stack(&mut labels, area.y + HEIGHT / 2.0);
    for RunnerLabel { name, color, at } in labels {
        let style = Text::TINY.color(color).centred();
        // The label is centred on its runner, who is near the left edge.
        let text = names::fitted(canvas, &name, 2.0 * (at.x - area.x) - 14.0, style);
        let rect = around(at, canvas.text_width(&text, style) + 12.0, HEIGHT);
        canvas.panel(rect, HEIGHT / 2.0, palette::NIGHT.faded(0.7));
        canvas.text(&text, rect, style);
    }
}

/// Moves labels up until none covers another, but none above `top`.
fn stack(labels: &mut [RunnerLabel], top: f32) {
    labels.sort_by(|one, other| one.at.y.total_cmp(&other.at.y));
    let mut lowest = f32::INFINITY;
    for (above, label) in labels.iter_mut().enumerate().rev() {
        label.at.y = label.at.y.min(lowest).max(top + HEIGHT * above as f32);
        lowest = label.at.y - HEIGHT;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stacked(heights: &[i16]) -> Vec<i16> {
        let label =
            |&y| RunnerLabel { name: Name::plain(""), color: palette::WHITE, at: Vec2::Y * f32::from(y) };
        let mut labels: Vec<_> = heights.iter().map(label).collect();
        stack(&mut labels, 8.0);
        labels.iter().map(|label| label.at.y as i16).collect()
    }

    #[test]
    fn names_neither_cover_each_other_nor_leave_the_screen() {
        assert_eq!(stacked(&[300, 100]), [100, 300]);
        assert_eq!(stacked(&[300, 300, 295]), [268, 284, 300]);
        assert_eq!(stacked(&[-20, 10, 10]), [8, 24, 40]);
    }
}
