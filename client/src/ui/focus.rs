//! The focus, which is the control that keys and gamepads act on.

use std::panic::Location;

use macroquad::prelude::{Rect, Vec2};

use crate::platform::ControlRole;

/// Names a control by the line that draws it, so that it keeps the focus when its label changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct WidgetId {
    pub(super) site: &'static Location<'static>,
    /// Tells apart the controls that one line draws in a loop.
    pub(super) nth: usize,
}

/// Decides which control gets the focus when none has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FocusPriority {
    First,
    Fallback,
    None,
}

/// A control as it was drawn.
pub(super) struct Widget {
    pub(super) id: WidgetId,
    pub(super) rect: Rect,
    pub(super) label: String,
    pub(super) role: ControlRole,
    pub(super) priority: FocusPriority,
}

/// The direction in which Tab was pressed.
#[derive(Clone, Copy)]
pub(super) enum Tab {
    Forward,
    Backward,
}

/// Which control has the focus.
#[derive(Default)]
pub(super) struct Focus {
    pub(super) current: Option<WidgetId>,
    /// The control that had the focus before it disappeared, as under a dialog. It gets the focus back if it returns.
    previous: Option<WidgetId>,
}

impl Focus {
    /// Moves the focus among `widgets`, and returns whether it moved. Returns `None` if no widget has it.
    pub(super) fn navigate(&mut self, widgets: &[Widget], arrows: &[Vec2], tab: Option<Tab>) -> Option<bool> {
        let find = |id| widgets.iter().position(|widget| Some(widget.id) == id);
        let (kept, regained) = (find(self.current), find(self.previous));
        if kept.is_none() && (regained.is_some() || self.previous.is_none()) {
            self.previous = self.current.filter(|_| regained.is_none());
        }
        let first_with = |priority| widgets.iter().position(|widget| widget.priority == priority);
        let default = first_with(FocusPriority::First).or(first_with(FocusPriority::Fallback));
        // A match has no default control. There only Tab brings the focus, because the arrows may be steering.
        let from = kept.or(regained).or(default).or(tab.and(widgets.len().checked_sub(1)))?;
        let mut index = from;
        for &direction in arrows {
            let rects = widgets.iter().map(|widget| widget.rect);
            index = neighbour(widgets[index].rect, direction, rects).unwrap_or(index);
        }
        index += match tab {
            Some(Tab::Forward) => 1,
            Some(Tab::Backward) => widgets.len() - 1,
            None => 0,
        };
        index %= widgets.len();
        self.current = Some(widgets[index].id);
        Some(index != from)
    }
}

/// The index of the rectangle that an arrow key leads to from `from`.
fn neighbour(from: Rect, direction: Vec2, rects: impl Iterator<Item = Rect>) -> Option<usize> {
    let cost = |to: Rect| {
        let offset = to.center() - from.center();
        let gap = offset.abs() - (to.size() + from.size()) / 2.0;
        let ahead = gap.dot(direction.abs());
        let aside = gap.dot(direction.perp().abs());
        // A control that is in line with the present one always beats a control that is not.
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
