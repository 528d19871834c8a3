//! The game's poster, and its rules on one screen.

use macroquad::prelude::{Rect, Vec2, vec2};

use super::{
    landscape::cell_size,
    map::{draw_counted, draw_glyph},
};
use crate::{
    gfx::{Canvas, Tint, around, palette},
    stage::HelpCard,
};

pub(super) fn draw_poster(canvas: &mut Canvas, rect: Rect, time: f32) {
    let size = cell_size(rect);
    let rows = if time.fract() < 0.5 { ["+*.+#", "@..&.", ".++.."] } else { ["+*.+#", ".@..&", ".++.."] };
    for (y, row) in rows.into_iter().enumerate() {
        for (x, glyph) in row.chars().enumerate() {
            let centre = rect.center() + vec2(x as f32 - 2.0, y as f32 - 1.0) * size;
            let shade = if glyph == '+' { 0.55 } else { 0.16 };
            canvas.panel(
                around(centre, size * 0.92, size * 0.92),
                size * 0.14,
                palette::NIGHT.mixed(palette::VIOLET, shade),
            );
            let colors =
                [('@', palette::CYAN), ('#', palette::GOLD), ('*', palette::GREEN), ('&', palette::RED)];
            if let Some(&(_, color)) = colors.iter().find(|&&(known, _)| known == glyph) {
                draw_glyph(canvas, glyph, centre, size, color);
            }
        }
    }
}

pub(super) fn help_cards() -> [HelpCard; 4] {
    [
        ("Walk", "Step by the arrows, a stick or a swipe. Any character can stand for you.".into(), |canvas, centre, time| {
            draw_glyph(canvas, ['@', 'Ω', '☺', '♞'][time as usize % 4], centre, 56.0, palette::CYAN);
        }),
        (
            "Reach the goal",
            "It leads down, and pays for the health and moves that you have left. If either runs out, the run ends.".into(),
            |canvas, centre, _| draw_glyph(canvas, '#', centre, 56.0, palette::GOLD),
        ),
        ("Avoid enemies", "Each steps at random after you do. If you meet, it takes its number from your health.".into(), |canvas, centre, time| {
            draw_counted(canvas, ('&', 4), centre + Vec2::X * 8.0 * (time * 3.0).sin().signum(), 56.0, palette::RED);
        }),
        ("Fetch items", "Each heals by its number and earns points, if you can spare the moves.".into(), |canvas, centre, _| {
            draw_counted(canvas, ('*', 3), centre, 56.0, palette::GREEN);
        }),
    ]
}
