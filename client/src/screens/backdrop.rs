//! The rocks and fireworks that drift behind the menus.

use std::f32::consts::TAU;

use macroquad::prelude::{Rect, Vec2, vec2};

use crate::{
    fx::{Burst, Particles, any_direction, draw_rock, draw_sky, noise},
    gfx::{Canvas, Tint, Viewport, palette},
    ui::Ui,
};

const ROCKS: u32 = 12;

const SECONDS_BETWEEN_BURSTS: f32 = 2.6;

/// What is behind every menu.
#[derive(Default)]
pub(super) struct Backdrop {
    particles: Particles,
    until_burst: f32,
}

impl Backdrop {
    /// Draws the backdrop. `strength`, from 0 to 1, is the opacity of its rocks and fireworks.
    pub(super) fn draw(&mut self, ui: &mut Ui, strength: f32) {
        let Ui { ref mut canvas, screen, time, dt, quality, .. } = *ui;
        draw_sky(canvas, screen, palette::INDIGO, time);
        let mark = canvas.mark();
        for rock in 0..ROCKS {
            draw_drifting_rock(canvas, screen, rock, time);
        }
        self.until_burst -= dt;
        if self.until_burst < 0.0 {
            self.until_burst = SECONDS_BETWEEN_BURSTS;
            let at = screen.center() + any_direction() * screen.size() * 0.42;
            let colors = [palette::hue(time * 0.13), palette::hue(time * 0.13 + 0.25)];
            self.particles.burst(at, Burst::round(110, 230.0, 2.2).width(1.7), colors);
            self.particles.ring(at, 110.0, 1.3, colors[0]);
        }
        self.particles.update(dt, quality);
        self.particles.draw(canvas, Viewport::whole(screen));
        canvas.fade_since(mark, strength);
    }
}

fn draw_drifting_rock(canvas: &mut Canvas, screen: Rect, rock: u32, time: f32) {
    const CORNERS: u32 = 11;
    let radius = 14.0 + 52.0 * (rock as f32 / ROCKS as f32).powi(2);
    let velocity = Vec2::from_angle(noise(rock, 4) * TAU) * (6.0 + 12.0 * noise(rock, 5));
    let margin = radius * 1.4;
    let span = screen.size() + 2.0 * margin;
    let centre = (vec2(noise(rock, 6), noise(rock, 7)) * span + velocity * time).rem_euclid(span) - margin;
    let turn = time * (noise(rock, 8) - 0.5) * 0.6;
    let corners: [Vec2; CORNERS as usize] = std::array::from_fn(|corner| {
        let reach = radius * (1.1 - 0.38 * noise(rock * CORNERS + corner as u32, 9).powi(2));
        Vec2::from_angle(turn + TAU * corner as f32 / CORNERS as f32) * reach
    });
    let color = palette::hue(0.55 + 0.35 * noise(rock, 10)).faded(0.35 + radius / 160.0);
    draw_rock(canvas, centre, &corners, 1.0 + radius / 80.0, color);
}
