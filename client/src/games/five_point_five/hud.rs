//! The scores beside the arena.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::games::five_point_five::{Phase, Ship, Status};

use super::{art, scene::ArenaScene};
use crate::{
    gfx::{Align, Lettering, Paint, Text, Tint, Viewport, palette},
    stage::ships,
    ui::{GAP, Layout, TARGET, Ui},
    wording::count,
};

const NARROWEST_CELL: f32 = 104.0;
const WIDEST_CELL: f32 = 190.0;

/// Divides the screen between the arena and a grid, which has one cell for the round and one for each ship.
pub(super) struct ArenaHud {
    pub(super) viewport: Viewport,
    /// The area for the touch controls, which is everything but the grid.
    pub(super) touch_area: Rect,
    grid: Rect,
    columns: usize,
    rows: usize,
}

impl ArenaHud {
    /// The grid goes above the arena or beside it, whichever leaves the arena larger.
    pub(super) fn arrange(safe: Rect, arena: Vec2, ships: usize) -> Self {
        let (room, cells) = (safe.inset(5.0, 5.0), ships + 1);
        let (above, beside) = (Self::above(room, arena, cells), Self::beside(room, arena, cells));
        if beside.viewport.scale > above.viewport.scale { beside } else { above }
    }

    fn above(mut room: Rect, arena: Vec2, cells: usize) -> Self {
        let rows = cells.div_ceil((((room.w + GAP) / (NARROWEST_CELL + GAP)) as usize).max(1));
        let columns = cells.div_ceil(rows);
        let grid = room.cut_top(stack_height(rows)).middle(WIDEST_CELL * columns as f32, f32::MAX);
        // Spare height goes to the bottom, where the thumbs are.
        let viewport = Viewport::fit(arena, room);
        let viewport = viewport.shifted(Vec2::Y * (room.y - viewport.rect.y));
        Self { viewport, touch_area: room, grid, columns, rows }
    }

    fn beside(mut room: Rect, arena: Vec2, cells: usize) -> Self {
        let height = stack_height(cells).min(room.h);
        let spare = room.w - Viewport::fit(arena, room).rect.w - GAP;
        let grid = room.cut_left(spare.clamp(NARROWEST_CELL + 16.0, WIDEST_CELL)).cut_top(height);
        Self { viewport: Viewport::fit(arena, room), touch_area: room, grid, columns: 1, rows: cells }
    }

    /// Draws the grid, and returns the place that it left for the menu's button.
    pub(super) fn draw(&self, ui: &mut Ui, scene: &ArenaScene) -> Rect {
        let cell = |index| self.grid.cell(self.columns, self.rows, index);
        for (index, ship) in scene.confirmed.ships.iter().enumerate() {
            draw_ship(ui, scene, ship, cell(index + 1));
        }
        let mut first = cell(0);
        let button = Rect { h: TARGET, ..first.cut_left(TARGET) };
        draw_round(ui, scene, first);
        button
    }
}

fn stack_height(rows: usize) -> f32 {
    (TARGET + GAP) * rows as f32 - GAP
}

fn draw_round(ui: &mut Ui, scene: &ArenaScene, rect: Rect) {
    let (phase, color) = match scene.confirmed.phase {
        Phase::Duel => ("Duel".into(), palette::RED),
        Phase::RoundOver { .. } => ("Over".into(), palette::WHITE),
        _ => (count(scene.view.rocks.len() as u32, "rock"), palette::WHITE),
    };
    let [upper, lower] = halves(rect);
    ui.canvas.text(&format!("Round {}", scene.confirmed.round), upper, Text::SMALL);
    ui.canvas.letter(&phase, lower, Lettering::new(10.0, color).align(Align::Left));
}

fn draw_ship(ui: &mut Ui, scene: &ArenaScene, ship: &Ship, cell: Rect) {
    let color = palette::seat(ship.seat);
    let mark = ui.canvas.mark();
    ui.card_in(cell, color, scene.roster.is_own(ship.seat));
    let canvas = &mut ui.canvas;
    let mut inside = cell.inset(8.0, 0.0);
    let seat_icon = inside.cut_left(18.0).center();
    ships::ship(canvas, ship.seat, seat_icon - Vec2::Y * 4.0, Vec2::NEG_Y * 8.5, color);
    let levels = [ship.power_ups.rapid_fire, ship.power_ups.power_shots, ship.power_ups.recharge];
    for (slot, (power_up, level)) in art::POWER_UPS.into_iter().zip(levels).enumerate() {
        let foot = seat_icon + vec2(6.0 * slot as f32 - 6.0, 17.0);
        let height = 8.0 * f32::from(level) / f32::from(ship.power_ups.cap.max(1));
        let color = if level > 0 { art::power_up_color(power_up) } else { palette::EDGE };
        canvas.line(foot, foot - Vec2::Y * height, 3.0, color);
    }

    let [upper, mut lower] = halves(inside);
    ui.name(upper, &scene.roster.name(ship.seat), Text::SMALL.color(color.mixed(palette::WHITE, 0.5)));
    let canvas = &mut ui.canvas;
    let pips = lower.cut_right(9.0 * f32::from(scene.confirmed.wins_needed) - 2.0);
    for pip in 0..scene.confirmed.wins_needed {
        let centre = vec2(pips.x + 3.5 + 9.0 * f32::from(pip), pips.center().y);
        if pip < ship.wins {
            canvas.disc(centre, 3.5, Paint::neon(color, 6.0));
        } else {
            canvas.ring(centre, 3.0, 1.0, palette::MUTED.faded(0.7));
        }
    }
    canvas.letter(&ship.score.to_string(), lower, Lettering::new(10.0, palette::WHITE).align(Align::Left));
    if matches!(ship.status, Status::Destroyed | Status::Left) {
        canvas.fade_since(mark, 0.4);
    }
}

fn halves(rect: Rect) -> [Rect; 2] {
    [0, 1].map(|row| rect.inset(0.0, 8.0).cell(1, 2, row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arena_takes_most_of_any_screen_and_never_lies_under_the_scores() {
        for (width, height) in
            [(960.0, 540.0), (844.0, 390.0), (390.0, 844.0), (667.0, 375.0), (360.0, 640.0)]
        {
            for ships in 2..=5 {
                let hud = ArenaHud::arrange(Rect::new(0.0, 0.0, width, height), vec2(1600.0, 900.0), ships);
                let arena = hud.viewport.rect;
                assert!(!arena.overlaps(&hud.grid));
                assert!(arena.w * arena.h > 0.6 * width * height, "{ships} ships at {width}x{height}");
            }
        }
    }
}
