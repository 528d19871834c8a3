//! Where the map, the gauges and the buttons go.

use macroquad::prelude::Rect;

use crate::ui::{GAP, Layout, TARGET};

pub(super) struct DungeonLayout {
    pub(super) map: Rect,
    pub(super) gauges: Rect,
    pub(super) legend: Rect,
    pub(super) tools: Rect,
    /// The arrows and the button that waits, in three columns and two rows.
    pub(super) pad: Rect,
    pub(super) hero: Rect,
}

impl DungeonLayout {
    pub(super) fn new(area: Rect) -> Self {
        let mut map = area.inset(8.0, 8.0);
        let pad_height = 2.0 * TARGET + GAP;
        if area.h > area.w {
            let hero = map.cut_top(TARGET).inset(TARGET + GAP, 0.0).cut_right(TARGET);
            let (gauges, mut pad) = (map.cut_top(42.0).inset(6.0, 0.0), map.cut_bottom(pad_height));
            let (tools, legend) = (pad.cut_right(pad.w * 0.46), map.cut_bottom(54.0));
            return Self { map, gauges, legend, tools, pad, hero };
        }
        let (mut left, mut right) = (map.cut_left(176.0), map.cut_right((area.w * 0.2).clamp(120.0, 176.0)));
        left.cut_top(TARGET);
        let (gauges, pad) = (left.cut_top(42.0).inset(4.0, 0.0), left.cut_bottom(pad_height));
        let hero = right.cut_top(TARGET).cut_left(TARGET);
        Self { map, gauges, legend: right, tools: left.cut_bottom(left.h.min(pad_height)), pad, hero }
    }
}
