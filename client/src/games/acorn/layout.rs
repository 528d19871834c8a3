//! Where everything goes, on a wide screen and on a tall one.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{Seat, games::acorn::ROW};

use crate::{
    gfx::around,
    stage::side_of,
    ui::{Layout, TARGET},
};

/// The size of a card, in the art's units.
pub(super) const CARD: Vec2 = vec2(200.0, 270.0);

pub(super) struct AcornLayout {
    pub(super) button: Rect,
    pub(super) score_bars: [Rect; 2],
    pub(super) cards: [Rect; ROW],
    pub(super) keep: Rect,
    /// The squirrels stand on the lower edge of this rectangle.
    pub(super) lawn: Rect,
    /// The number of layout units in one unit of a squirrel's drawing.
    pub(super) scale: f32,
}

impl AcornLayout {
    pub(super) fn new(area: Rect) -> Self {
        let is_tall = area.h > area.w;
        let mut page = area.inset(10.0, 8.0).middle(if is_tall { 480.0 } else { 980.0 }, f32::MAX);
        let (button, score_bars, keep, lawn, columns);
        if is_tall {
            let mut top = page.cut_top(104.0);
            button = top.cut_right(TARGET).cut_top(TARGET);
            score_bars = [0, 1].map(|seat| top.cell(1, 2, seat));
            keep = page.cut_bottom((page.h * 0.16).min(112.0)).middle(230.0, f32::MAX);
            (lawn, columns) = (page.cut_bottom(page.h * 0.24).offset(vec2(0.0, -12.0)), 2);
        } else {
            let top = page.cut_top((page.h * 0.14).clamp(48.0, 64.0));
            button = top.middle(TARGET, TARGET);
            let width = (top.w - TARGET) / 2.0 - 10.0;
            score_bars = [top.x, top.right() - width].map(|x| Rect { x, w: width, ..top });
            (lawn, columns) = (page.cut_bottom(page.h * 0.44).offset(vec2(0.0, -10.0)), ROW);
            let side = (page.w * 0.19).min(page.h);
            keep = page.cut_right(side + 12.0).middle(side, side);
        }
        let room = page.inset(6.0, 10.0).cell(columns, ROW / columns, 0).size();
        let size = CARD * (room / CARD).min_element();
        let grid = vec2(columns as f32, (ROW / columns) as f32);
        let cards = std::array::from_fn(|card| {
            let place = vec2((card % columns) as f32, (card / columns) as f32) - (grid - 1.0) / 2.0;
            around(page.center() + place * (size + 12.0), size.x, size.y)
        });
        Self { button, score_bars, cards, keep, lawn, scale: (lawn.h / 290.0).min(lawn.w / 900.0) }
    }

    /// A point on the lawn's edge, from 0 on the left to 1 on the right.
    pub(super) fn on_lawn(&self, share: f32) -> Vec2 {
        vec2(self.lawn.x + self.lawn.w * share, self.lawn.bottom())
    }

    /// Returns the centre and the height of a seat's `nth` saved acorn.
    pub(super) fn in_score_bar(&self, seat: Seat, nth: u8) -> (Vec2, f32) {
        let bar = self.score_bars[side_of(seat)];
        let pitch = (bar.w - bar.h - 14.0) / 10.0;
        let centre = vec2(bar.x + bar.h + 6.0 + pitch * (f32::from(nth.min(9)) + 0.5), bar.y + bar.h * 0.66);
        (centre, (bar.h * 0.54).min(pitch * 1.15))
    }
}
