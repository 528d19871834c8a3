//! The perks' names, descriptions and icons.

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::games::five_point_five::Perk;

use crate::{
    fx::{IconLines, draw_line_icon},
    gfx::{Canvas, palette},
};

pub(super) const PERKS: [Perk; 6] =
    [Perk::QuickDash, Perk::Plating, Perk::Magnet, Perk::TailGun, Perk::Leech, Perk::Ram];

pub(super) struct PerkLook {
    pub(super) name: &'static str,
    /// What it does, in a few words.
    pub(super) effect: &'static str,
    pub(super) color: Color,
    lines: IconLines,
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
    draw_line_icon(canvas, lines, centre, radius, color);
}
