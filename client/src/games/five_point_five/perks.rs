//! The perks' names, descriptions and icons.

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::games::five_point_five::Perk;

use crate::gfx::{Canvas, Paint, Tint, palette};

pub(super) const PERKS: [Perk; 6] =
    [Perk::QuickDash, Perk::Plating, Perk::Magnet, Perk::TailGun, Perk::Leech, Perk::Ram];

pub(super) struct PerkLook {
    pub(super) name: &'static str,
    /// What it does, in a few words.
    pub(super) effect: &'static str,
    pub(super) color: Color,
    /// The icon's lines, each a chain of points within 10 units of its centre.
    lines: &'static [&'static [(i8, i8)]],
}

#[rustfmt::skip]
pub(super) fn look(perk: Perk) -> PerkLook {
    let (name, effect, color, lines): (_, _, _, &[&[_]]) = match perk {
        Perk::QuickDash => ("Quick dash", "Dash again sooner", palette::CYAN, &[
            &[(9, 0), (0, -6), (2, 0), (0, 6), (9, 0)], &[(-9, 0), (-2, 0)], &[(-7, -4), (-4, -4)], &[(-7, 4), (-4, 4)],
        ]),
        Perk::Plating => ("Plating", "Take less damage", palette::WHITE, &[
            &[(0, -8), (7, -5), (6, 3), (0, 9), (-6, 3), (-7, -5), (0, -8)], &[(-3, -1), (0, 2), (3, -1)],
        ]),
        Perk::Magnet => ("Magnet", "Pickups fly to you", palette::PINK, &[
            &[(-7, -7), (-7, 3), (-3, 8), (3, 8), (7, 3), (7, -7), (3, -7), (3, 1), (1, 3), (-1, 3), (-3, 1), (-3, -7), (-7, -7)],
            &[(-7, -3), (-3, -3)], &[(7, -3), (3, -3)],
        ]),
        Perk::TailGun => ("Tail gun", "Also fire backwards", palette::GOLD, &[
            &[(0, -9), (6, 1), (0, -1), (-6, 1), (0, -9)], &[(0, 3), (0, 9)], &[(-3, 6), (0, 9), (3, 6)],
        ]),
        Perk::Leech => ("Leech", "Kills refill your shield", palette::GREEN, &[
            &[(0, -9), (6, 1), (6, 5), (3, 8), (-3, 8), (-6, 5), (-6, 1), (0, -9)], &[(0, 1), (0, 5)], &[(-2, 3), (2, 3)],
        ]),
        _ => ("Ram", "Dashes hit harder", palette::ORANGE, &[
            &[(1, 0), (-8, -6), (-6, 0), (-8, 6), (1, 0)], &[(3, -4), (5, -8)], &[(5, 0), (9, 0)], &[(3, 4), (5, 8)],
        ]),
    };
    PerkLook { name, effect, color, lines }
}

/// Draws a perk's icon on a round plate.
pub(super) fn draw_icon(canvas: &mut Canvas, perk: Perk, centre: Vec2, radius: f32) {
    let PerkLook { color, lines, .. } = look(perk);
    let width = 0.6 + radius * 0.05;
    canvas.disc(centre, radius, palette::NIGHT.mixed(color, 0.16));
    canvas.ring(centre, radius, width * 0.6, Paint::neon(color.faded(0.7), radius * 0.3));
    let at = |(x, y): (i8, i8)| centre + vec2(x.into(), y.into()) * radius * 0.075;
    for pair in lines.iter().flat_map(|line| line.windows(2)) {
        canvas.line(at(pair[0]), at(pair[1]), width, color.mixed(palette::WHITE, 0.3));
    }
}
