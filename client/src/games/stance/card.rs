//! Draws cards. The stances that a card works from are on its left, those that it hits are on its right, and
//! its numbers are underneath.

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::{
    Seat,
    games::stance::{Card, Stance},
};

use super::{card_text, emblems};
use crate::{
    art::Placement,
    gfx::{Canvas, Lettering, Paint, Text, Tint, around, palette},
    ui::Layout,
};

pub(super) const STANCES: [Stance; 3] = [Stance::Air, Stance::Standing, Stance::Crouching];
const ROUNDING: f32 = 7.0;

pub(super) fn draw(canvas: &mut Canvas, rect: Rect, card: Card, seat: Seat) {
    let face = card.face();
    let kind = match face {
        _ if face.perk.is_some() => palette::VIOLET,
        _ if face.damage > 0 => palette::RED,
        _ => palette::CYAN,
    };
    canvas.panel(rect, ROUNDING, palette::PANEL.mixed(kind, 0.2));
    canvas.border(rect, ROUNDING, 1.3, kind.mixed(palette::WHITE, 0.25));
    let mut inside = rect.inset(3.0, 3.0);
    let (name, numbers) = (inside.cut_top(13.0), inside.cut_bottom(12.0));
    let middle = inside.inset(0.0, -6.0);

    let scale = (middle.h - 8.0).min(middle.w - 20.0).max(0.0) / 84.0;
    canvas.disc(middle.center(), 0.0, Paint::additive(palette::seat(seat).faded(0.3), 60.0 * scale));
    emblems::of(card).draw(canvas, Placement::new(middle.center(), scale.min(1.0)));
    for (row, stance) in [-1.0, 0.0, 1.0].into_iter().zip(STANCES) {
        let y = middle.center().y + row * (middle.h / 3.0).min(17.0);
        let lit = |is_lit: bool, color| if is_lit { color } else { palette::WHITE.faded(0.13) };
        draw_stance(
            canvas,
            vec2(middle.x + 6.0, y),
            4.5,
            stance,
            lit(face.from.contains(&stance), palette::GREEN),
        );
        if !face.hits.is_empty() {
            draw_stance(
                canvas,
                vec2(middle.right() - 6.0, y),
                4.5,
                stance,
                lit(face.hits.contains(&stance), palette::ORANGE),
            );
        }
    }
    let summary = card_text::summary(card);
    if !summary.is_empty() {
        let label = around(
            vec2(middle.center().x, middle.bottom() - 6.0),
            canvas.text_width(&summary, Text::TINY) + 6.0,
            13.0,
        );
        canvas.panel(label, 5.0, palette::NIGHT.faded(0.75));
        canvas.text(&summary, label, Text::TINY.color(palette::CREAM).centred());
    }
    canvas.text(
        face.name,
        name,
        if rect.w > 95.0 { Text::SMALL.color(palette::WHITE) } else { Text::TINY }.centred(),
    );
    let stats = [(Stat::Speed, face.speed), (Stat::Reach, face.reach), (Stat::Damage, face.damage)];
    for (column, (stat, value)) in stats.into_iter().enumerate().filter(|(_, (_, value))| *value > 0) {
        stat.draw(
            canvas,
            vec2(numbers.x + numbers.w * (column as f32 + 0.5) / 3.0, numbers.center().y),
            value,
        );
    }
}

pub(super) fn draw_back(canvas: &mut Canvas, rect: Rect, seat: Seat) {
    let color = palette::seat(seat);
    canvas.panel(rect, ROUNDING, palette::PANEL.mixed(color, 0.16));
    canvas.border(rect, ROUNDING, 1.3, color.faded(0.6));
    canvas.letter("?", rect, Lettering::new((rect.h * 0.3).min(22.0), color.faded(0.7)));
}

pub(super) fn draw_slot(canvas: &mut Canvas, rect: Rect, slot: usize) {
    canvas.panel(rect, ROUNDING, palette::NIGHT.faded(0.5));
    canvas.border(rect, ROUNDING, 1.0, palette::EDGE);
    canvas.letter(&(slot + 1).to_string(), rect, Lettering::new(18.0, palette::EDGE));
}

pub(super) fn draw_glow(canvas: &mut Canvas, rect: Rect, color: Color) {
    canvas.border(rect, ROUNDING, 2.5, Paint::neon(color, ROUNDING));
}

/// Dims a card, and writes across it.
pub(super) fn draw_stamp(canvas: &mut Canvas, rect: Rect, word: &str, color: Color) {
    canvas.panel(rect, ROUNDING, palette::NIGHT.faded(0.4));
    let band = rect.middle(f32::MAX, 20.0);
    canvas.fill_rect(band, palette::NIGHT.faded(0.85));
    canvas.letter(word, band.inset(4.0, 0.0), Lettering::new(9.0, color));
}

/// Draws a word on a tag, so that the rest of the card can still be read.
pub(super) fn draw_tag(canvas: &mut Canvas, rect: Rect, word: &str, color: Color) {
    let style = Lettering::new(8.0, palette::NIGHT);
    let tag =
        around(vec2(rect.x + style.width(word) / 2.0 + 20.0, rect.y + 27.0), style.width(word) + 10.0, 15.0);
    canvas.border(rect, ROUNDING, 2.0, color);
    canvas.panel(tag, 5.0, color);
    canvas.letter(word, tag, style);
}

/// Draws a stance's symbol. Air points up, standing is round, and crouching points down.
pub(super) fn draw_stance(canvas: &mut Canvas, centre: Vec2, radius: f32, stance: Stance, color: Color) {
    let tip = match stance {
        Stance::Air => -0.6,
        Stance::Standing => return canvas.disc(centre, radius * 0.9, color),
        Stance::Crouching => 0.6,
    };
    for side in [-0.8, 0.8] {
        canvas.line(
            centre + vec2(side, -tip) * radius,
            centre + vec2(0.0, tip) * radius,
            radius * 0.7,
            color,
        );
    }
}

#[derive(Clone, Copy)]
pub(super) enum Stat {
    Speed,
    Reach,
    Damage,
}

impl Stat {
    /// Draws the stat's symbol and its value, side by side.
    pub(super) fn draw(self, canvas: &mut Canvas, centre: Vec2, value: u8) {
        let (color, lines): (_, &[[f32; 4]]) = match self {
            Self::Speed => {
                (palette::GOLD, &[[2.0, -4.5, -2.0, 0.5], [-2.0, 0.5, 2.0, -0.5], [2.0, -0.5, -2.0, 4.5]])
            }
            Self::Reach => {
                (palette::CYAN, &[[-3.5, 0.0, 3.5, 0.0], [3.5, 0.0, 0.8, -2.7], [3.5, 0.0, 0.8, 2.7]])
            }
            Self::Damage => {
                (palette::ORANGE, &[[0.0, -4.0, 0.0, 4.0], [-3.5, -2.0, 3.5, 2.0], [-3.5, 2.0, 3.5, -2.0]])
            }
        };
        let sign = centre - Vec2::X * 5.0;
        lines.iter().for_each(|&[x, y, to_x, to_y]| {
            canvas.line(sign + vec2(x, y), sign + vec2(to_x, to_y), 1.4, color);
        });
        canvas.text(
            &value.to_string(),
            around(centre + Vec2::X * 4.5, 12.0, 0.0),
            Text::SMALL.color(palette::WHITE).centred(),
        );
    }
}
