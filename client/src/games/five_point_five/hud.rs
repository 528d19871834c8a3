//! The scores beside the arena.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    TICKS_PER_SECOND,
    games::five_point_five::{Mode, Perk, Phase, Ship, Status, View},
};

use super::{art, framing, perk_picker::PerkPicker, perks, scene::ArenaScene};
use crate::{
    gfx::{Align, Canvas, Lettering, Paint, Text, Tint, Viewport, around, palette},
    stage::ships,
    ui::{GAP, Layout, TARGET, Ui},
    wording::{clock, count},
};

const NARROWEST_CELL: f32 = 104.0;
const WIDEST_CELL: f32 = 190.0;
const PIP_PITCH: f32 = 9.0;
const PERK_RADIUS: f32 = 7.0;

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
        let grid = room.cut_top(TARGET).middle(WIDEST_CELL * cells as f32, f32::MAX);
        // Spare height goes to the bottom, where the thumbs are.
        let viewport = Viewport::fit(arena, room);
        let viewport = viewport.shifted(Vec2::Y * (room.y - viewport.rect.y));
        Self { viewport, touch_area: room, grid, columns: cells, rows: 1 }
    }

    fn beside(mut room: Rect, arena: Vec2, cells: usize) -> Self {
        let height = stack_height(cells).min(room.h);
        let spare = room.w - Viewport::fit(arena, room).rect.w - GAP;
        let grid = room.cut_left(spare.clamp(NARROWEST_CELL + 16.0, WIDEST_CELL)).cut_top(height);
        Self { viewport: Viewport::fit(arena, room), touch_area: room, grid, columns: 1, rows: cells }
    }

    /// Draws the grid, and returns the place that it left for the menu's button.
    pub(super) fn draw(&self, ui: &mut Ui, scene: &ArenaScene, picker: &PerkPicker, rocks_left: f32) -> Rect {
        let (mut first, mut rest) = (self.grid.cell(self.columns, self.rows, 0), self.grid);
        // In a narrow row, the round keeps its width and the ships share the rest.
        first.w = first.w.max(NARROWEST_CELL);
        rest.cut_left(first.w);
        let cell = |index| match self.rows {
            1 => rest.cell(self.columns - 1, 1, index),
            rows => self.grid.cell(1, rows, index + 1),
        };
        for (index, ship) in scene.confirmed.ships.iter().enumerate() {
            draw_ship(ui, scene, ship, picker.new_card(ship.seat), cell(index));
        }
        let button = Rect { h: TARGET, ..first.cut_left(TARGET) };
        draw_round(ui, scene, rocks_left, first);
        button
    }
}

fn stack_height(rows: usize) -> f32 {
    (TARGET + GAP) * rows as f32 - GAP
}

fn draw_round(ui: &mut Ui, ArenaScene { view, confirmed, .. }: &ArenaScene, rocks_left: f32, rect: Rect) {
    let round = format!("Round {}", confirmed.round);
    let (heading, phase, color) = match confirmed.phase {
        Phase::Duel if confirmed.mode == Mode::Race => {
            ("Duel".into(), clock(confirmed.ticks_left.div_ceil(TICKS_PER_SECOND)), palette::RED)
        }
        Phase::Duel => (round, "Duel".into(), palette::RED),
        Phase::RoundOver { .. } => (round, "Over".into(), palette::WHITE),
        _ if framing::last_rocks(view).is_empty() => (round, "Rocks".into(), palette::WHITE),
        _ => (round, count(view.rocks.len() as u32, "rock"), palette::GOLD),
    };
    if matches!(confirmed.phase, Phase::Countdown | Phase::Rocks) {
        let bar = Rect { y: rect.bottom() - 5.0, w: rect.w.min(56.0), h: 3.0, ..rect };
        ui.canvas.fill_rect(bar, palette::EDGE);
        ui.canvas.fill_rect(Rect { w: bar.w * rocks_left, ..bar }, palette::WHITE);
    }
    let [upper, lower] = halves(rect);
    ui.canvas.text(&heading, upper, ui.canvas.fitted(&heading, upper.w, Text::SMALL, 10.0));
    ui.canvas.letter(&phase, lower, Lettering::new(10.0, color).align(Align::Left));
}

/// Draws a seat's cell, with its perks along the bottom.
fn draw_ship(ui: &mut Ui, scene: &ArenaScene, ship: &Ship, new_perk: Option<Perk>, cell: Rect) {
    let (color, is_own) = (art::ship_color(ship), scene.roster.is_own(ship.seat));
    let (mark, is_narrow) = (ui.canvas.mark(), cell.w < NARROWEST_CELL);
    match ship.team.map(art::team_color) {
        Some(team) => {
            ui.canvas.panel(cell, 10.0, palette::NIGHT.mixed(team, 0.26));
            let (width, border) = if is_own { (1.8, palette::WHITE) } else { (1.0, team.faded(0.7)) };
            ui.canvas.border(cell, 10.0, width, border);
        }
        None => ui.card_in(cell, color, is_own),
    }
    let mut inside = cell.inset(if is_narrow { 4.0 } else { 8.0 }, 0.0);
    if is_narrow {
        draw_narrow(&mut ui.canvas, scene.confirmed, ship, inside);
    } else {
        draw_icon(&mut ui.canvas, ship, inside.cut_left(18.0).center());
        draw_wide(ui, scene, ship, new_perk, inside);
    }
    if matches!(ship.status, Status::Destroyed | Status::Left) && new_perk.is_none() {
        ui.canvas.fade_since(mark, 0.45);
    }
    let pitch = (inside.w / ship.perks.len() as f32).min(2.0 * PERK_RADIUS + 2.0);
    for (nth, &perk) in ship.perks.iter().enumerate() {
        let centre = vec2(inside.x + PERK_RADIUS + pitch * nth as f32, cell.bottom() + 0.5);
        perks::draw_icon(&mut ui.canvas, perk, centre, PERK_RADIUS);
    }
}

/// Draws a seat's name and score. A perk that it has just taken is named in place of the score.
fn draw_wide(ui: &mut Ui, scene: &ArenaScene, ship: &Ship, new_perk: Option<Perk>, inside: Rect) {
    let [upper, mut lower] = halves(inside.offset(Vec2::Y * if ship.perks.is_empty() { 0.0 } else { -2.0 }));
    let color = art::ship_color(ship).mixed(palette::WHITE, 0.5);
    ui.name(upper, &scene.roster.name(ship.seat), Text::SMALL.color(color));
    let canvas = &mut ui.canvas;
    match (new_perk.map(perks::look), scene.confirmed.goal) {
        (Some(look), _) => {
            let text = format!("+{}", look.name);
            canvas.text(&text, lower, canvas.fitted(&text, lower.w, Text::SMALL.color(palette::GOLD), 9.0));
        }
        (_, Some(goal)) => draw_progress(canvas, ship, goal, lower),
        (_, None) => {
            let needed = scene.confirmed.wins_needed;
            draw_wins(canvas, ship, needed, lower.cut_right(PIP_PITCH * f32::from(needed) - 2.0));
            canvas.letter(
                &ship.score.to_string(),
                lower,
                Lettering::new(10.0, palette::WHITE).align(Align::Left),
            );
        }
    }
}

/// Draws only a seat's ship and how near it is to winning, which is all that a phone's one row has room for.
fn draw_narrow(canvas: &mut Canvas, view: &View, ship: &Ship, inside: Rect) {
    let [upper, lower] = halves(inside.offset(Vec2::NEG_Y * 1.5));
    ships::ship(canvas, ship.seat, upper.center(), Vec2::NEG_Y * 8.0, art::ship_color(ship));
    match view.goal {
        Some(goal) => draw_progress(canvas, ship, goal, lower),
        None => draw_wins(canvas, ship, view.wins_needed, lower),
    }
}

/// Draws a seat's ship, above a bar for each power-up that stacks.
fn draw_icon(canvas: &mut Canvas, ship: &Ship, centre: Vec2) {
    ships::ship(canvas, ship.seat, centre - Vec2::Y * 4.0, Vec2::NEG_Y * 8.5, art::ship_color(ship));
    let levels = [ship.power_ups.rapid_fire, ship.power_ups.power_shots, ship.power_ups.recharge];
    for (slot, (power_up, level)) in art::POWER_UPS.into_iter().zip(levels).enumerate() {
        let foot = centre + vec2(6.0 * slot as f32 - 6.0, 17.0);
        let height = 8.0 * f32::from(level) / f32::from(ship.power_ups.cap.max(1));
        let color = if level > 0 { art::power_up_color(power_up) } else { palette::EDGE };
        canvas.line(foot, foot - Vec2::Y * height, 3.0, color);
    }
}

/// Draws a dot for each round that must be won, in the middle of `row`.
fn draw_wins(canvas: &mut Canvas, ship: &Ship, needed: u8, row: Rect) {
    let pitch = PIP_PITCH.min((row.w + 2.0) / f32::from(needed));
    for pip in 0..needed {
        let centre = row.center() + Vec2::X * pitch * (f32::from(pip) - f32::from(needed - 1) / 2.0);
        if pip < ship.wins {
            canvas.disc(centre, 3.5, Paint::neon(art::ship_color(ship), 6.0));
        } else {
            canvas.ring(centre, 3.0, 1.0, palette::MUTED.faded(0.7));
        }
    }
}

/// Draws a race's score on a bar, which fills towards a chequered finish line.
fn draw_progress(canvas: &mut Canvas, ship: &Ship, goal: u32, row: Rect) {
    const CHECK: f32 = 3.25;
    let bar = Rect { w: row.w - 2.0 * CHECK, ..around(row.center(), row.w, 4.0 * CHECK) };
    let share = (ship.score as f32 / goal.max(1) as f32).min(1.0);
    canvas.fill_rect(bar, palette::NIGHT.mixed(palette::EDGE, 0.45));
    canvas.fill_rect(Rect { w: bar.w * share, ..bar }, palette::NIGHT.mixed(art::ship_color(ship), 0.6));
    for nth in 0..4 {
        let corner = vec2(bar.right(), bar.y) + vec2((nth % 2) as f32, nth as f32) * CHECK;
        canvas.fill_rect(Rect::new(corner.x, corner.y, CHECK, CHECK), palette::WHITE);
    }
    let style = Lettering::new(8.0, palette::WHITE).align(Align::Left);
    canvas.letter(&ship.score.to_string(), bar.inset(3.0, 0.0), style);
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
