//! Draws the floor as glyphs, lit from where the player stands.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::dungeon::{Cell, Ending, Event, GLYPHS, View};

use super::hud::ending_text;
use crate::{
    fx::{Burst, EffectQuality, Particles, Popups, Shake, easing},
    gfx::{Canvas, Lettering, Paint, Text, Tint, Viewport, around, palette},
    ui::{Layout, Ui},
};

/// The width of a cell in the world units that particles and popups use.
const CELL: f32 = 40.0;

#[derive(Default)]
pub(super) struct FloorView {
    /// The floor's number and the count of steps in the last frame.
    seen: (u8, u16),
    /// Where the player is drawn. The player and the enemies slide towards their cells.
    you: Vec2,
    enemies: Vec<(u8, Vec2)>,
    /// The seconds that have been spent on this floor.
    age: f32,
    particles: Particles,
    popups: Popups,
    shake: Shake,
}

impl FloorView {
    /// Follows the view, and returns whether a step has been taken since the last frame.
    pub(super) fn update(&mut self, view: &View, events: &[Event], dt: f32, quality: EffectQuality) -> bool {
        let (floor, steps) = std::mem::replace(&mut self.seen, (view.floor, view.steps));
        if floor != view.floor {
            *self = Self { seen: self.seen, you: middle(view.you), ..Self::default() };
        }
        let share = easing(24.0, dt);
        self.you = self.you.lerp(middle(view.you), share);
        let drawn = |id, at| {
            self.enemies.iter().find(|old| old.0 == id).map_or(at, |old: &(_, Vec2)| old.1.lerp(at, share))
        };
        self.enemies =
            view.enemies.iter().map(|enemy| (enemy.id, drawn(enemy.id, middle(enemy.at)))).collect();
        for &event in events {
            let (at, text, color) = match event {
                Event::Healed { at, by } => (middle(at), format!("+{by}"), palette::GREEN),
                Event::Hurt { at, by } => {
                    self.shake.add_impulse(0.3 + f32::from(by) * 0.06);
                    (middle(at), format!("-{by}"), palette::RED)
                }
                Event::Cleared { points, .. } => (self.you, format!("+{points}"), palette::GOLD),
                _ => continue,
            };
            self.particles.burst(at, Burst::round(24, 130.0, 0.6), [palette::WHITE, color]);
            self.popups.add(at - Vec2::Y * CELL * 0.8, text, 13.0, color);
        }
        self.age += dt;
        self.particles.update(dt, quality);
        self.popups.update(dt);
        self.shake.update(dt);
        floor != 0 && steps != view.steps
    }

    pub(super) fn draw(&self, ui: &mut Ui, room: Rect, view: &View, hero: char) {
        let [floor, wall, goal, item, enemy] = GLYPHS;
        // Each floor's walls get a blue or a violet, because nothing else on the map has those colours.
        let stone = palette::hue(0.5 + 0.28 * (f32::from(view.floor) * 0.618).fract());
        let (side, canvas) = (view.map.len().max(1) as f32 * CELL, &mut ui.canvas);
        canvas.vertical_gradient(ui.screen, palette::NIGHT, palette::NIGHT.mixed(stone, 0.1));
        let viewport = Viewport::camera(
            room,
            Vec2::splat(side / 2.0),
            room.size().min_element() / (side + 8.0),
            Vec2::X,
        )
        .shifted(if ui.quality.shakes { self.shake.offset(self.age) } else { Vec2::ZERO });
        let (at, size) = (|point| viewport.to_screen(point), CELL * viewport.scale);
        let frame = around(viewport.rect.center(), side * viewport.scale + 6.0, side * viewport.scale + 6.0);
        canvas.panel(frame, 8.0, palette::NIGHT);
        canvas.border(frame, 8.0, 1.5, Paint::neon(stone.faded(0.7), 7.0));

        for (y, row) in (0..=u8::MAX).zip(&view.map) {
            for (x, glyph) in (0..=u8::MAX).zip(row.chars()) {
                let place = middle([x, y]);
                let light = (1.0 - place.distance(self.you) / (CELL * 7.0)).max(0.0).powi(2);
                let (tile, shade) =
                    (around(at(place), size, size).inset(size * 0.04, size * 0.04), 0.3 + 0.25 * light);
                if glyph == wall {
                    canvas.panel(tile, size * 0.14, palette::NIGHT.mixed(stone, shade));
                    canvas.text(
                        &wall.to_string(),
                        tile,
                        style(size * 0.7, palette::NIGHT.mixed(stone, shade + 0.25)),
                    );
                } else {
                    canvas.panel(
                        tile,
                        size * 0.14,
                        palette::PANEL.mixed(palette::CYAN, 0.14 * light).faded(0.6),
                    );
                }
                if glyph == floor && [x, y] != view.you {
                    canvas.disc(at(place), size * 0.04 + 0.3, palette::MUTED.faded(0.3 + 0.5 * light));
                }
            }
        }
        draw_glyph(
            canvas,
            goal,
            at(middle(view.goal)),
            size,
            palette::GOLD.mixed(palette::WHITE, 0.3 * (self.age * 4.0).sin()),
        );
        for thing in &view.items {
            draw_counted(canvas, (item, thing.value), at(middle(thing.at)), size, palette::GREEN);
        }
        for (thing, &(_, drawn)) in view.enemies.iter().zip(&self.enemies) {
            let color = palette::ORANGE.mixed(palette::RED, f32::from(thing.strength) / 6.0);
            draw_counted(canvas, (enemy, thing.strength), at(drawn), size, color);
        }
        let color = if view.ending == Some(Ending::Slain) { palette::RED } else { palette::CYAN };
        canvas.border(
            around(at(self.you), size * 0.92, size * 0.92),
            size * 0.2,
            1.5,
            Paint::neon(color, size * 0.2),
        );
        draw_glyph(canvas, hero, at(self.you), size, color.mixed(palette::WHITE, 0.4));
        self.particles.draw(canvas, viewport);
        self.popups.draw(canvas, room, at);
        if let Some(ending) = view.ending {
            canvas.panel(room.middle(260.0, 54.0), 12.0, palette::NIGHT.faded(0.85));
            canvas.letter(
                ending_text(ending),
                room.middle(230.0, 54.0),
                Lettering::new(22.0, palette::GOLD).glowing(),
            );
        }
    }
}

fn middle([x, y]: Cell) -> Vec2 {
    (vec2(x.into(), y.into()) + 0.5) * CELL
}

fn style(size: f32, color: Color) -> Text {
    Text::BODY.sized(size.round().max(1.0)).color(color).centred()
}

/// Draws a glowing character in a cell whose side is `size`.
pub(super) fn draw_glyph(canvas: &mut Canvas, glyph: char, centre: Vec2, size: f32, color: Color) {
    canvas.disc(centre, 0.0, Paint::additive(color.faded(0.55), size * 0.7));
    // The font draws `*` small and high, so it is enlarged and lowered.
    let (grown, drop) = if glyph == '*' { (1.15, 0.16) } else { (0.75, 0.0) };
    canvas.text(
        &glyph.to_string(),
        around(centre + Vec2::Y * size * drop, size * 3.0, size),
        style(size * grown, color),
    );
}

pub(super) fn draw_counted(
    canvas: &mut Canvas,
    (glyph, amount): (char, u8),
    centre: Vec2,
    size: f32,
    color: Color,
) {
    draw_glyph(canvas, glyph, centre - size * 0.06, size, color);
    let badge = around(centre + size * 0.3, size, size);
    canvas.disc(badge.center(), (size * 0.19).max(4.5), palette::NIGHT.faded(0.85));
    canvas.letter(&amount.to_string(), badge, Lettering::new((size * 0.2).max(5.5), palette::WHITE));
}
