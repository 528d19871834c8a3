//! Draws the floor, lit from where the player stands, and follows the player over it.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::dungeon::{Cell, Ending, Event, GLYPHS, Move, Tool, View};

use super::{
    looks::{Thing, draw_glyph},
    tiles,
};
use crate::{
    fx::{Burst, EffectQuality, Particles, Popups, Shake, easing},
    gfx::{Canvas, Paint, Tint, Viewport, around, palette},
    ui::{Layout, Ui},
};

/// The width of a cell in the world units that particles and popups use.
const CELL: f32 = 40.0;
/// The sides of a cell on the screen. A floor that does not fit at the smallest scrolls.
const CELL_SIDES: [f32; 2] = [32.0, 60.0];
const BLOW_SECONDS: f32 = 0.22;

/// A blow or a bolt, while it shows.
struct Blow {
    ends: [Vec2; 2],
    color: Color,
    at: f32,
}

#[derive(Default)]
pub(super) struct FloorView {
    /// The floor's number, the count of steps and the health in the last frame.
    seen: (u8, u16, u8),
    /// Where the player is drawn. The player and the enemies slide towards their cells.
    you: Vec2,
    enemies: Vec<(u8, Vec2)>,
    /// The place that the picture keeps in its middle, as far as the floor's edges allow.
    eye: Vec2,
    /// The seconds that have been spent on this floor.
    age: f32,
    blows: Vec<Blow>,
    particles: Particles,
    popups: Popups,
    shake: Shake,
}

impl FloorView {
    /// Follows the view, and returns whether a move has been made since the last frame.
    pub(super) fn update(&mut self, view: &View, events: &[Event], dt: f32, quality: EffectQuality) -> bool {
        let (floor, steps, health) = std::mem::replace(&mut self.seen, (view.floor, view.steps, view.health));
        if floor != view.floor {
            *self = Self { seen: self.seen, you: middle(view.you), eye: middle(view.you), ..Self::default() };
        }
        let share = easing(24.0, dt);
        self.you = self.you.lerp(middle(view.you), share);
        self.eye = self.eye.lerp(self.you, easing(7.0, dt));
        let drawn = |id, at| {
            self.enemies.iter().find(|old| old.0 == id).map_or(at, |old: &(_, Vec2)| old.1.lerp(at, share))
        };
        self.enemies =
            view.enemies.iter().map(|enemy| (enemy.id, drawn(enemy.id, middle(enemy.at)))).collect();
        events.iter().for_each(|&event| self.show(view, event, health));
        self.age += dt;
        self.blows.retain(|blow| self.age < blow.at + BLOW_SECONDS);
        self.particles.update(dt, quality);
        self.popups.update(dt);
        self.shake.update(dt);
        floor != 0 && steps != view.steps
    }

    fn show(&mut self, view: &View, event: Event, health_before: u8) {
        let you = middle(view.you);
        let (at, text, color) = match event {
            Event::Healed { at, by } => {
                (middle(at), healing_words(by, health_before, view.full_health), palette::GREEN)
            }
            Event::Hurt { at, by } => {
                self.shake.add_impulse(0.3 + f32::from(by) * 0.06);
                self.blows.push(Blow { ends: [middle(at), you], color: palette::RED, at: self.age });
                (you, format!("-{by}"), palette::RED)
            }
            Event::Struck { at, .. } => {
                self.you += (middle(at) - you).clamp_length_max(CELL * 0.45);
                self.blows.push(Blow { ends: [you, middle(at)], color: palette::CYAN, at: self.age });
                (middle(at), String::new(), palette::WHITE)
            }
            Event::Killed { at, kind, points } => {
                self.particles.ring(middle(at), CELL * 1.3, 0.4, Thing::Enemy(kind).look().color);
                (middle(at), format!("+{points}"), palette::GOLD)
            }
            Event::Found { at, kind, points: 0 } => {
                let look = Thing::Item(kind).look();
                (middle(at), look.name.into(), look.color)
            }
            Event::Found { points, .. } | Event::Chose { points: points @ 1.., .. } => {
                (you, format!("+{points}"), palette::GOLD)
            }
            // In revision 2 the stairs show the floor's points.
            Event::Cleared { points, .. } if view.offer.is_none() => {
                (you, format!("+{points}"), palette::GOLD)
            }
            Event::Used { tool: tool @ (Tool::Bomb | Tool::Frost) } => {
                let (color, cells) =
                    if tool == Tool::Bomb { (palette::ORANGE, 3.5) } else { (palette::CYAN, 9.0) };
                self.particles.ring(you, CELL * cells, 0.6, color);
                self.particles.burst(
                    you,
                    Burst::round(160, CELL * cells * 2.4, 0.8),
                    [palette::WHITE, color],
                );
                return self.shake.add_impulse(if tool == Tool::Bomb { 0.9 } else { 0.0 });
            }
            Event::Split { at } | Event::Opened { at } => (middle(at), String::new(), palette::VIOLET),
            _ => return,
        };
        self.particles.burst(at, Burst::round(24, 130.0, 0.6), [palette::WHITE, color]);
        if !text.is_empty() {
            self.popups.add(at - Vec2::Y * CELL * 0.8, text, 13.0, color);
        }
    }

    /// Shows the whole floor in `room` if its cells are then large enough, and otherwise the part round the player.
    pub(super) fn viewport(&self, room: Rect, view: &View) -> Viewport {
        let cells = view.map.len().max(1) as f32;
        let scale =
            (room.size().min_element() / (cells + 0.2)).clamp(CELL_SIDES[0], CELL_SIDES[1]).floor() / CELL;
        let (middle, half) = (Vec2::splat(cells * CELL / 2.0), room.size() / 2.0 / scale);
        let slack = (middle + 0.1 * CELL - half).max(Vec2::ZERO);
        Viewport::camera(room, self.eye.clamp(middle - slack, middle + slack), scale, Vec2::X)
    }

    /// The way to the cell `walk` is marked.
    pub(super) fn draw(&self, ui: &mut Ui, room: Rect, view: &View, hero: char, walk: Option<Cell>) {
        // Each floor's walls get a blue or a violet, because nothing else on the map has those colours.
        let stone = palette::hue(0.55 + 0.2 * (f32::from(view.floor) * 0.618).fract());
        let shake = if ui.quality.shakes { self.shake.offset(self.age) } else { Vec2::ZERO };
        let (viewport, canvas) = (self.viewport(room, view).shifted(shake), &mut ui.canvas);
        let (at, size) = (|point| viewport.to_screen(point), CELL * viewport.scale);
        let tile = |cell| around(at(middle(cell)), size, size);
        canvas.vertical_gradient(ui.screen, palette::NIGHT, palette::NIGHT.mixed(stone, 0.1));

        let side = view.map.len() as f32;
        let whole = around(at(Vec2::splat(side * CELL / 2.0)), side * size + 6.0, side * size + 6.0);
        let mark = canvas.mark();
        canvas.panel(whole, 8.0, palette::NIGHT);
        self.draw_stone(canvas, viewport, view, stone);
        view.doors.iter().for_each(|&door| tiles::door(canvas, tile(door)));
        view.threats.iter().for_each(|threat| tiles::threat(canvas, tile(threat.at)));
        let mut end = view.you;
        for (_, cell) in walk.map(|cell| view.route_to(cell)).unwrap_or_default() {
            // The dot stands between two cells, where nothing that lies on them hides it.
            canvas.disc(at(middle(end).midpoint(middle(cell))), size * 0.09, palette::CYAN);
            end = cell;
        }
        if end != view.you {
            canvas.border(tile(end).inset(3.0, 3.0), 6.0, 1.5, palette::CYAN.faded(0.7));
        }
        tiles::goal(canvas, at(middle(view.goal)), size, self.age);
        view.items.iter().for_each(|item| tiles::item(canvas, item, at(middle(item.at)), size));
        for (enemy, &(_, drawn)) in view.enemies.iter().zip(&self.enemies) {
            tiles::enemy(canvas, enemy, at(drawn), size, view.frozen_for > 0);
        }
        let is_hurt = view.ending == Some(Ending::Slain) || view.threat(view.you) > 0;
        let token = around(at(self.you), size * 0.84, size * 0.84);
        canvas.panel(token, size * 0.2, palette::NIGHT.mixed(palette::CYAN, 0.25));
        canvas.border(
            token,
            size * 0.2,
            2.0,
            Paint::neon(if is_hurt { palette::RED } else { palette::CYAN }, size * 0.2),
        );
        draw_glyph(canvas, hero, at(self.you), size * 0.9, palette::CYAN.mixed(palette::WHITE, 0.6));
        for cell in Move::ALL.into_iter().filter_map(|way| view.step(view.you, way)).chain([view.you]) {
            if let cost @ 1.. = view.cost_of_step(cell) {
                tiles::harm(canvas, tile(cell), cost.saturating_add((view.moves_left == 0).into()));
            }
        }
        for Blow { ends, color, at: time } in &self.blows {
            let left = 1.0 - (self.age - time) / BLOW_SECONDS;
            canvas.line(
                at(ends[0]),
                at(ends[1]),
                size * 0.14 * left,
                Paint::additive(color.faded(left), size * 0.3),
            );
        }
        self.particles.draw(canvas, viewport);
        // What happens on the floor stays off the gauges.
        canvas.clip_since(mark, room, 0.0);
        canvas.border(whole.intersect(room).unwrap_or(room), 8.0, 1.5, Paint::neon(stone.faded(0.7), 7.0));
        point_at(canvas, room, [at(self.you), at(middle(view.goal))]);
        let inside = room.inset(0.0, 26.0);
        self.popups.draw(canvas, room, |point| {
            at(point)
                .clamp(inside.point() + Vec2::Y * 16.0, inside.point() + inside.size().max(Vec2::splat(16.0)))
        });
    }

    fn draw_stone(&self, canvas: &mut Canvas, viewport: Viewport, view: &View, stone: Color) {
        let is_wall =
            |x: u8, y: usize| view.map.get(y).and_then(|row| row.chars().nth(x.into())) == Some(GLYPHS[1]);
        let (size, flicker) =
            (CELL * viewport.scale, 1.0 + 0.04 * (self.age * 7.0).sin() * (self.age * 2.3).cos());
        for (y, row) in (0..=u8::MAX).zip(&view.map) {
            for (x, glyph) in (0..=u8::MAX).zip(row.chars()) {
                let cell = around(viewport.to_screen(middle([x, y])), size, size);
                if !cell.overlaps(&viewport.rect) {
                    continue;
                }
                let light = (flicker - middle([x, y]).distance(self.you) / (CELL * 6.0)).max(0.0).powi(2);
                let seed = u32::from_le_bytes([x, y, view.floor, 0]);
                if glyph == GLYPHS[1] {
                    tiles::wall(canvas, cell, stone, light, seed, !is_wall(x, usize::from(y) + 1));
                } else {
                    tiles::flagstone(canvas, cell, stone, light, seed);
                }
            }
        }
    }
}

/// Draws a small goal at the edge of `room`, if the real one is beyond it.
fn point_at(canvas: &mut Canvas, room: Rect, [you, goal]: [Vec2; 2]) {
    if room.contains(goal) {
        return;
    }
    let inside = room.inset(9.0, 9.0);
    let (at, way) =
        (goal.max(inside.point()).min(inside.point() + inside.size()), (goal - you).normalize_or_zero());
    canvas.disc(at, 11.0, palette::NIGHT.faded(0.85));
    Thing::Goal.draw(canvas, at, 20.0);
    for side in [-1.0, 1.0] {
        canvas.line(at + way * 18.0, at + way * 12.0 + way.perp() * 6.0 * side, 2.0, palette::GOLD);
    }
}

/// Says how much an item or a potion really healed.
fn healing_words(by: u8, health: u8, full_health: u8) -> String {
    match by.min(full_health.saturating_sub(health)) {
        0 => "Full".into(),
        gained => format!("+{gained}"),
    }
}

fn middle([x, y]: Cell) -> Vec2 {
    (vec2(x.into(), y.into()) + 0.5) * CELL
}

/// The cell at a point of the screen, if the floor has one there.
pub(super) fn cell_at(viewport: Viewport, view: &View, point: Vec2) -> Option<Cell> {
    let cell = (((point - viewport.rect.center()) / viewport.scale + viewport.focus) / CELL).floor();
    (cell.min_element() >= 0.0 && cell.max_element() < view.map.len() as f32)
        .then_some([cell.x as u8, cell.y as u8])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn healing_shows_only_what_was_gained() {
        assert_eq!([10, 19, 20].map(|health| healing_words(2, health, 20)), ["+2", "+1", "Full"]);
    }

    #[test]
    fn on_a_phone_the_largest_floor_scrolls_with_the_player_and_a_tap_finds_its_cell() {
        let room = Rect::new(8.0, 120.0, 344.0, 330.0);
        for you in [[0, 0], [10, 7], [19, 19]] {
            let view: View = serde_json::from_value(json!({
                "floor": 10, "map": vec![".".repeat(20); 20], "you": you, "goal": [1, 1], "items": [], "enemies": [],
                "health": 9, "moves_left": 9, "steps": 0, "score": 0,
            }))
            .unwrap();
            let mut floor = FloorView::default();
            floor.update(&view, &[], 0.0, EffectQuality::FULL);
            let viewport = floor.viewport(room, &view);
            let at = viewport.to_screen(middle(you));
            assert!(viewport.scale * CELL >= 32.0 && room.inset(16.0, 16.0).contains(at));
            assert_eq!(cell_at(viewport, &view, at + 15.0), Some(you));
        }
    }
}
