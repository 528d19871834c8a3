//! Skies, hills, and the rocks that drift behind the menus.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Rect, Vec2, vec2};

use super::{Burst, Particles, any_direction, noise};
use crate::{
    gfx::{Canvas, Ink, Tint, Viewport, palette},
    ui::Ui,
};

const ROCKS: u32 = 12;
const SECONDS_BETWEEN_BURSTS: f32 = 2.6;

/// Clouds of colour with stars in front. `mood` is the colour of the larger cloud.
pub(crate) fn draw_sky(canvas: &mut Canvas, rect: Rect, mood: Color, time: f32) {
    const CELLS: u32 = 10;
    let clouds = [(vec2(0.2, 0.15), mood, 0.2), (vec2(0.88, 0.92), palette::PINK, 0.11)];
    let corner = |column: u32, row: u32| {
        let place = vec2(column as f32, row as f32) / CELLS as f32;
        let color = clouds.iter().fold(palette::NIGHT, |color, &(centre, cloud, strength)| {
            color.mixed(cloud, strength * (-3.4 * place.distance_squared(centre)).exp())
        });
        (rect.point() + place * rect.size(), color)
    };
    for (x, y) in (0..CELLS * CELLS).map(|cell| (cell % CELLS, cell / CELLS)) {
        canvas.gradient([corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)]);
    }
    for star in 0..140 {
        let nearness = noise(star, 2).powi(3);
        let place = vec2(noise(star, 0) + time * 0.003 * nearness, noise(star, 1)).fract();
        let twinkle = 0.8 + 0.2 * (time * (1.0 + 2.0 * noise(star, 3)) + star as f32).sin();
        let color = palette::MUTED.faded((0.25 + 0.55 * nearness) * twinkle);
        canvas.disc(rect.point() + place * rect.size(), 0.45 + 0.6 * nearness, Ink::light(color, 0.0));
    }
}

/// Rolling hills from the top of `rect` down to `foot`, as seen after going `scroll` to the right.
pub(crate) fn draw_hills(canvas: &mut Canvas, rect: Rect, foot: f32, scroll: f32, color: Color) {
    const STEP: f32 = 16.0;
    let ridge = |x: f32| {
        let along = (x + scroll) / (foot - rect.y).max(1.0);
        vec2(
            x,
            rect.y + (foot - rect.y) * (0.36 + 0.24 * (along * 0.9).sin() + 0.12 * (along * 2.1 + 1.0).sin()),
        )
    };
    for step in 0..(rect.w / STEP).ceil() as u32 {
        let [left, right] =
            [step, step + 1].map(|step| ridge((rect.x + step as f32 * STEP).min(rect.right())));
        canvas.gradient([left, right, vec2(right.x, foot), vec2(left.x, foot)].map(|corner| (corner, color)));
        canvas.line(left, right, 1.5, color);
    }
}

/// A glowing outline round a dark, faceted body. `corners` are offsets from `centre`.
pub(crate) fn draw_rock(canvas: &mut Canvas, centre: Vec2, corners: &[Vec2], width: f32, color: Color) {
    let outline = || corners.iter().map(|&corner| centre + corner);
    let shade = |share| palette::NIGHT.mixed(color, share).faded(color.a);
    canvas.fan(centre, outline(), shade(0.04), shade(0.2));
    let ridge = || {
        corners.iter().step_by(3).enumerate().map(|(index, &corner)| (corner, [0.5, 0.3, 0.42][index % 3]))
    };
    if corners.len() > 7 {
        let facet = Ink::light(color.faded(0.2), 0.0);
        canvas.circuit(ridge().map(|(corner, depth)| centre + corner * depth), width * 0.5, facet);
        for (corner, depth) in ridge() {
            canvas.line(centre + corner * depth, centre + corner, width * 0.5, facet);
        }
    }
    canvas.circuit(outline(), width, Ink::neon(color, width * 5.0));
}

/// What is behind every menu.
#[derive(Default)]
pub(crate) struct Backdrop {
    particles: Particles,
    until_burst: f32,
}

impl Backdrop {
    /// `liveliness`, from 0 to 1, is how much it may draw the eye.
    pub(crate) fn draw(&mut self, ui: &mut Ui, liveliness: f32) {
        let Ui { ref mut canvas, screen, time, dt, detail, .. } = *ui;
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
        self.particles.update(dt, detail);
        self.particles.draw(canvas, Viewport::whole(screen));
        canvas.fade_since(mark, liveliness);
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
