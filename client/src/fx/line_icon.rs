//! Icons that are a few lines on a round plate.

use macroquad::prelude::{Color, Vec2, vec2};

use crate::gfx::{Canvas, Paint, Tint, palette};

/// An icon's lines, each a chain of points within 10 units of its centre.
pub(crate) type IconLines = &'static [&'static [(i8, i8)]];

pub(crate) fn draw_line_icon(canvas: &mut Canvas, lines: IconLines, centre: Vec2, radius: f32, color: Color) {
    let width = 0.6 + radius * 0.05;
    canvas.disc(centre, radius, palette::NIGHT.mixed(color, 0.16));
    canvas.ring(centre, radius, width * 0.6, Paint::neon(color.faded(0.7), radius * 0.3));
    let at = |(x, y): (i8, i8)| centre + vec2(x.into(), y.into()) * radius * 0.075;
    for pair in lines.iter().flat_map(|line| line.windows(2)) {
        canvas.line(at(pair[0]), at(pair[1]), width, color.mixed(palette::WHITE, 0.3));
    }
}
