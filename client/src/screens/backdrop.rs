//! The rocks and fireworks that drift behind the menus.

use crate::{
    fx::{Burst, Particles, any_direction, draw_drifting_rocks, draw_sky},
    gfx::{Viewport, palette},
    ui::Ui,
};

const SECONDS_BETWEEN_BURSTS: f32 = 2.6;

/// What is behind a menu that belongs to no game.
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
        draw_drifting_rocks(canvas, screen, time);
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
