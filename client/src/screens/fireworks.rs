//! The fireworks behind a winner.

use macroquad::{
    prelude::{Color, vec2},
    rand::gen_range,
};

use crate::{
    fx::{Burst, Particles},
    gfx::{Viewport, palette},
    ui::Ui,
};

const SECONDS_BETWEEN_BURSTS: f32 = 0.55;

#[derive(Default)]
pub(super) struct Fireworks {
    particles: Particles,
    next_burst_at: f32,
}

impl Fireworks {
    pub(super) fn draw(&mut self, ui: &mut Ui, color: Color) {
        if ui.time >= self.next_burst_at {
            self.next_burst_at = ui.time + SECONDS_BETWEEN_BURSTS;
            let at = vec2(gen_range(0.1, 0.9), gen_range(0.1, 0.7)) * ui.screen.size();
            let sparks = Burst::round(90, 260.0, 1.8).width(1.8);
            self.particles.burst(at, sparks, [color, palette::hue(ui.time * 0.3)]);
        }
        self.particles.update(ui.dt, ui.quality);
        self.particles.draw(&mut ui.canvas, Viewport::whole(ui.screen));
    }
}
