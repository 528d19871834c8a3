//! Which control the keyboard is on.

use std::panic::Location;

use macroquad::prelude::{Rect, Vec2};

/// Names a control by the line that draws it, so that it keeps the focus when its label changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Id {
    pub(super) site: &'static Location<'static>,
    /// Tells apart the controls that one line draws in a loop.
    pub(super) nth: usize,
}

/// A control's claim to the focus when nothing has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    First,
    Fallback,
    None,
}

/// The index of the rectangle that an arrow key leads to from `from`.
pub(super) fn neighbour(from: Rect, direction: Vec2, rects: impl Iterator<Item = Rect>) -> Option<usize> {
    let cost = |to: Rect| {
        let offset = to.center() - from.center();
        let gap = offset.abs() - (to.size() + from.size()) / 2.0;
        let ahead = gap.dot(direction.abs());
        let aside = gap.dot(direction.perp().abs());
        // Anything in line beats anything that is not.
        let detour = if aside < 0.0 { 0.0 } else { 1000.0 + 2.0 * aside };
        (offset.dot(direction) > 0.0 && ahead > -1.0).then_some(ahead + detour)
    };
    let costs = rects.enumerate().filter_map(|(index, rect)| Some((index, cost(rect)?)));
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_lead_to_the_nearest_control_in_line_and_stop_at_the_edge() {
        let wide = Rect::new(0.0, 0.0, 200.0, 40.0);
        let [left, right] = [0.0, 110.0].map(|x| Rect::new(x, 50.0, 90.0, 40.0));
        let go = |from, direction| neighbour(from, direction, [wide, left, right].into_iter());
        assert_eq!(go(wide, Vec2::Y), Some(1));
        assert_eq!(go(left, Vec2::X), Some(2));
        assert_eq!(go(right, Vec2::NEG_Y), Some(0));
        assert_eq!(go(right, Vec2::Y), None);
    }
}
