//! Brief stars of light, which mark the moments that matter most: a parry, a ram and a kill.

use macroquad::prelude::{Color, Vec2};

use super::{art, scene::ArenaScene};
use crate::{
    fx::ease_out,
    gfx::{Canvas, Tint, palette::WHITE},
};

const LIFE_SECONDS: f32 = 0.34;

struct Flare {
    at: Vec2,
    /// The offset to the star's longest point.
    point: Vec2,
    color: Color,
    /// The share of its life that it has lived.
    age: f32,
}

#[derive(Default)]
pub(super) struct Flares(Vec<Flare>);

impl Flares {
    pub(super) fn add(&mut self, at: Vec2, point: Vec2, color: Color) {
        self.0.push(Flare { at, point, color, age: 0.0 });
    }

    pub(super) fn update(&mut self, dt: f32) {
        self.0.iter_mut().for_each(|flare| flare.age += dt / LIFE_SECONDS);
        self.0.retain(|flare| flare.age < 1.0);
    }

    /// With flashes turned off, a flare is a small star with no glare.
    pub(super) fn draw(&self, canvas: &mut Canvas, ArenaScene { viewport, quality, .. }: &ArenaScene) {
        for &Flare { at, point, color, age } in &self.0 {
            let size = (0.6 + 0.4 * ease_out(age * 5.0))
                * (1.0 - age * age)
                * if quality.flashes { 1.0 } else { 0.4 };
            for centre in viewport.wrapped(at, point.length()) {
                let point = viewport.direction_to_screen(point) * viewport.scale * size;
                if quality.flashes {
                    art::glow(canvas, centre, point.length() * 0.9, color.mixed(WHITE, 0.15));
                }
                art::star(canvas, centre, point * 1.2, color);
                art::star(canvas, centre, point * 0.7, WHITE);
            }
        }
    }
}
