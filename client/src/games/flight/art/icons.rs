//! The icons of upgrades and powers.

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::games::flight::{Power, Upgrade};

use super::colors::NODE;
use crate::{
    fx::{IconLines, draw_line_icon},
    gfx::{Canvas, palette},
};

const SHIELD: &[(i8, i8)] = &[(0, -8), (7, -5), (6, 3), (0, 9), (-6, 3), (-7, -5), (0, -8)];

pub(crate) fn upgrade_icon(canvas: &mut Canvas, upgrade: Upgrade, centre: Vec2, radius: f32) {
    let (color, lines) = upgrade_look(upgrade);
    draw_line_icon(canvas, lines, centre, radius, color);
}

pub(crate) fn upgrade_color(upgrade: Upgrade) -> Color {
    upgrade_look(upgrade).0
}

pub(crate) fn power_icon(canvas: &mut Canvas, power: Power, centre: Vec2, radius: f32) {
    let (color, lines) = power_look(power);
    draw_line_icon(canvas, lines, centre, radius, color);
}

pub(crate) fn power_color(power: Power) -> Color {
    power_look(power).0
}

#[rustfmt::skip]
fn upgrade_look(upgrade: Upgrade) -> (Color, IconLines) {
    match upgrade {
        Upgrade::RapidFire => (palette::GOLD, &[
            &[(-5, -3), (0, -8), (5, -3)], &[(-5, 2), (0, -3), (5, 2)], &[(-5, 7), (0, 2), (5, 7)],
        ]),
        Upgrade::Spread => (palette::ORANGE, &[
            &[(0, 8), (0, -9)], &[(-2, 7), (-8, -5)], &[(2, 7), (8, -5)], &[(-2, -6), (0, -9), (2, -6)],
        ]),
        Upgrade::Pierce => (palette::CYAN, &[
            &[(0, 9), (0, -9)], &[(-4, -5), (0, -9), (4, -5)], &[(-8, 0), (-3, 0)], &[(3, 0), (8, 0)],
            &[(-7, 4), (-3, 4)], &[(3, 4), (7, 4)],
        ]),
        Upgrade::TailGun => (palette::VIOLET, &[
            &[(0, -9), (6, 1), (0, -1), (-6, 1), (0, -9)], &[(0, 3), (0, 9)], &[(-3, 6), (0, 9), (3, 6)],
        ]),
        Upgrade::Blades => (palette::GREEN, &[
            &[(0, 0), (-2, -5), (2, -9), (3, -3), (0, 0), (5, -2), (9, 2), (3, 3), (0, 0)],
            &[(0, 0), (2, 5), (-2, 9), (-3, 3), (0, 0), (-5, 2), (-9, -2), (-3, -3), (0, 0)],
        ]),
        Upgrade::Detonator => (palette::RED, &[&[
            (0, -9), (2, -3), (8, -5), (4, 0), (8, 5), (2, 3), (0, 9), (-2, 3), (-8, 5), (-4, 0), (-8, -5), (-2, -3),
            (0, -9),
        ]]),
        Upgrade::Armour => (palette::WHITE, &[SHIELD, &[(-3, -1), (0, 2), (3, -1)]]),
        Upgrade::Siphon => (NODE, &[
            &[(0, -9), (6, 1), (6, 5), (3, 8), (-3, 8), (-6, 5), (-6, 1), (0, -9)], &[(0, 1), (0, 5)], &[(-2, 3), (2, 3)],
        ]),
        _ => (palette::PINK, &[&[(3, -9), (-5, 1), (-1, 1), (-3, 9), (5, -2), (1, -2), (3, -9)]]),
    }
}

#[rustfmt::skip]
fn power_look(power: Power) -> (Color, IconLines) {
    match power {
        Power::Guns => (palette::ORANGE, &[
            &[(-2, 8), (-2, -5), (0, -9), (2, -5), (2, 8), (-2, 8)], &[(-6, 6), (-6, -3)], &[(6, 6), (6, -3)],
        ]),
        Power::Shields => (palette::CYAN, &[SHIELD, &[(0, -4), (0, 4)]]),
        _ => (palette::GOLD, &[
            &[(-3, -8), (3, -8), (6, -2), (-6, -2), (-3, -8)], &[(-4, 1), (0, 9), (4, 1)], &[(0, 1), (0, 3)],
        ]),
    }
}
