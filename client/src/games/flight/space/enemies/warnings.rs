//! Draws the warning that an enemy gives before it attacks, and the attacks that are not shots.

use std::f32::consts::TAU;

use macroquad::prelude::Vec2;
use seedcade_shared::games::flight::{BEAM_LENGTH, Breed};

use super::DrawnEnemy;
use crate::{
    games::flight::art,
    gfx::{Canvas, Paint, Tint, palette},
    stage::px,
};

// The first two mirror the rules. Lengths are in the world's pixels.
const SCOUT_WIND_UP: f32 = 170.0;
const MINE_BLAST: f32 = 130.0;
const BEAM_WIDTH: f32 = 14.0;
const AIM_LINE: f32 = 1000.0;

impl DrawnEnemy<'_> {
    pub(super) fn warn(&self, canvas: &mut Canvas) {
        let Self { enemy, centre, way, radius, color, camera, .. } = *self;
        let charge = self.charge();
        // A lancer's line must show even when the lancer does not.
        if !camera
            .contains(centre, camera.length(if enemy.breed == Breed::Lancer { AIM_LINE } else { 340.0 }))
        {
            return;
        }
        match enemy.breed {
            Breed::Dart => {
                self.lane(canvas, 300.0, radius * 0.5, 0.2 + 0.3 * charge);
                for nth in 0..4 {
                    let along = (nth as f32 + (self.time * 4.0).fract()) / 4.0;
                    let color = color.mixed(palette::WHITE, 0.45).faded(2.0 - along * 2.0);
                    art::arrow(canvas, self.ahead(50.0 + 220.0 * along), way * radius * 0.5, color);
                }
            }
            Breed::Lancer => {
                self.lane(canvas, AIM_LINE, camera.length(22.0) * (1.1 - charge), 0.22);
                let color =
                    color.mixed(palette::RED, charge).mixed(palette::WHITE, 0.2).faded(0.3 + charge * 0.7);
                canvas.line(centre, self.ahead(AIM_LINE), 1.2, Paint::additive(color, 5.0));
            }
            Breed::Emitter => {
                let end = self.ahead(BEAM_LENGTH.to_px());
                canvas.line(
                    centre,
                    end,
                    camera.length(BEAM_WIDTH),
                    Paint::additive(color.faded(0.18 * charge), 0.0),
                );
                canvas.line(centre, end, 1.2, Paint::additive(color.faded(charge), 4.0));
            }
            Breed::Mine => {
                let reach = camera.length(MINE_BLAST);
                canvas.disc(centre, reach * charge, Paint::additive(color.faded(0.16), 0.0));
                canvas.ring(centre, reach, 1.6, Paint::additive(color.faded(0.9), 8.0));
            }
            Breed::Scout => self.call(canvas),
            Breed::Mite => self.lane(canvas, 110.0, radius * 0.3, 0.45),
            _ => {
                let paint = Paint::additive(color.faded(charge * 0.8), 5.0);
                canvas.ring(centre, radius * (2.0 - charge), 1.3, paint);
            }
        }
    }

    /// Draws a scout's signal, and the time that is left to stop it.
    fn call(&self, canvas: &mut Canvas) {
        let Self { centre, radius, color, .. } = *self;
        for ring in 0..3 {
            let age = (self.time * 0.9 + ring as f32 / 3.0).fract();
            let paint = Paint::additive(color.faded(0.8 * (1.0 - age)), 5.0);
            canvas.ring(centre, radius * (1.5 + 4.0 * age), 1.5, paint);
        }
        let done = (1.0 - f32::from(self.enemy.timer) / SCOUT_WIND_UP).max(0.01);
        canvas.ring(centre, radius * 1.5, 4.0, palette::NIGHT.mixed(color, 0.3));
        canvas.arc(centre, radius * 1.5, -TAU / 4.0, TAU * done, 4.0, Paint::neon(palette::RED, 8.0));
    }

    pub(super) fn attack(&self, canvas: &mut Canvas) {
        let Self { centre, camera, .. } = *self;
        if !camera.contains(centre, camera.length(BEAM_LENGTH.to_px())) {
            return;
        }
        match self.enemy.breed {
            Breed::Emitter => {
                let ends = [centre, self.ahead(BEAM_LENGTH.to_px())];
                art::beam(canvas, ends, camera.length(BEAM_WIDTH), self.color, self.time);
            }
            Breed::Dart | Breed::Mite => {
                let (side, color) = (self.way.perp() * self.radius * 0.6, self.color.faded(0.55));
                let tip = (centre - camera.vector(px(self.enemy.vel)) * 13.0, color.faded(0.0));
                canvas.gradient([(centre + side, color), (centre - side, color), tip, tip]);
            }
            _ => {}
        }
    }

    /// Draws a band that fades out ahead of it.
    fn lane(&self, canvas: &mut Canvas, length: f32, half_width: f32, opacity: f32) {
        let (side, end) = (self.way.perp() * half_width, self.ahead(length));
        let (near, far) = (self.color.faded(opacity), self.color.faded(0.0));
        canvas.gradient([
            (self.centre + side, near),
            (self.centre - side, near),
            (end - side, far),
            (end + side, far),
        ]);
    }

    fn ahead(&self, length: f32) -> Vec2 {
        self.centre + self.way * self.camera.length(length)
    }
}
