//! The shapes of power-ups, in screen units.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::games::five_point_five::PowerUp;

use crate::gfx::{Canvas, Paint, Tint, palette};

pub(super) const POWER_UPS: [PowerUp; 3] = [PowerUp::RapidFire, PowerUp::PowerShots, PowerUp::Recharge];

pub(super) fn power_up_name(power_up: PowerUp) -> &'static str {
    match power_up {
        PowerUp::RapidFire => "Rapid fire",
        PowerUp::PowerShots => "Power shots",
        _ => "Fast shield",
    }
}

pub(super) fn power_up_color(power_up: PowerUp) -> Color {
    match power_up {
        PowerUp::RapidFire => palette::GOLD,
        PowerUp::PowerShots => palette::RED,
        _ => palette::GREEN,
    }
}

/// Draws a power-up as a symbol in a turning ring.
pub(super) fn power_up(canvas: &mut Canvas, power_up: PowerUp, centre: Vec2, radius: f32, time: f32) {
    let color = power_up_color(power_up);
    let width = 0.7 + radius * 0.06;
    canvas.disc(centre, radius * 0.9, Paint::neon(color.faded(0.22), radius * 1.2));
    for third in 0..3 {
        let start = time * 2.0 + third as f32 * TAU / 3.0;
        canvas.arc(centre, radius, start, TAU / 4.0, width, color);
    }
    let strokes: &[[f32; 4]] = match power_up {
        PowerUp::RapidFire => &[[-4., -4., 0., 0.], [0., 0., -4., 4.], [1., -4., 5., 0.], [5., 0., 1., 4.]],
        PowerUp::PowerShots => &[[2., -5., -3., 0.], [-3., 0., 3., 0.], [3., 0., -2., 5.]],
        _ => &[[-4.5, 0., 4.5, 0.], [0., -4.5, 0., 4.5]],
    };
    let at = |x, y| centre + vec2(x, y) * radius / 10.0;
    for &[x0, y0, x1, y1] in strokes {
        canvas.line(at(x0, y0), at(x1, y1), width, color.mixed(palette::WHITE, 0.6));
    }
}

/// All the pieces of one rock share a colour. Rocks are blue, because no ship is.
pub(super) fn rock_hue(round: u8, family: u16) -> f32 {
    0.6 + 0.16 * (f32::from(round) * 0.3 + f32::from(family) * 0.382).fract()
}
