//! The colours of ships and arenas, and the shapes of power-ups, in screen units.

use std::f32::consts::TAU;

use macroquad::prelude::{Color, Vec2, vec2};
use seedcade_shared::games::five_point_five::{ArenaKind, PowerUp, Ship};

use crate::gfx::{Canvas, Paint, Tint, palette};

/// The power-ups that stack.
pub(super) const POWER_UPS: [PowerUp; 3] = [PowerUp::RapidFire, PowerUp::PowerShots, PowerUp::Recharge];

/// Every power-up: the three that stack, the two guns and the two gadgets.
pub(super) const PICKUPS: [PowerUp; 7] = [
    PowerUp::RapidFire,
    PowerUp::PowerShots,
    PowerUp::Recharge,
    PowerUp::Spread,
    PowerUp::Homing,
    PowerUp::Mines,
    PowerUp::ShockWave,
];

/// The first team has cool colours, and the second has warm ones.
const TEAM_COLORS: [[Color; 3]; 2] = [
    [palette::CYAN, Color::from_hex(0x8fbfff), Color::from_hex(0x7dffe6)],
    [Color::from_hex(0xffb43d), palette::ORANGE, Color::from_hex(0xff6450)],
];

pub(super) fn team_color(team: u8) -> Color {
    TEAM_COLORS[usize::from(team % 2)][usize::from(team % 2)]
}

/// A ship has its seat's colour, or with teams a shade of its team's.
pub(super) fn ship_color(ship: &Ship) -> Color {
    ship.team
        .map_or(palette::seat(ship.seat), |team| TEAM_COLORS[usize::from(team % 2)][ship.seat.index() % 3])
}

/// The colour of an arena's sky and grid.
pub(super) fn arena_color(kind: Option<ArenaKind>) -> Color {
    match kind {
        Some(ArenaKind::BlackHole) => Color::from_hex(0x8a3dff),
        Some(ArenaKind::Portals) => Color::from_hex(0x12b886),
        Some(ArenaKind::Pulsar) => Color::from_hex(0xff6a3d),
        Some(ArenaKind::Bumpers) => Color::from_hex(0xcf2fb8),
        Some(ArenaKind::Current) => Color::from_hex(0x1a86f0),
        _ => palette::INDIGO,
    }
}

pub(super) fn power_up_name(power_up: PowerUp) -> &'static str {
    match power_up {
        PowerUp::RapidFire => "Rapid fire",
        PowerUp::PowerShots => "Power shots",
        PowerUp::Spread => "Three-way gun",
        PowerUp::Homing => "Homing gun",
        PowerUp::Mines => "Mines",
        PowerUp::ShockWave => "Shock wave",
        _ => "Fast shield",
    }
}

pub(super) fn power_up_color(power_up: PowerUp) -> Color {
    match power_up {
        PowerUp::RapidFire => palette::GOLD,
        PowerUp::PowerShots => palette::RED,
        PowerUp::Spread => palette::CYAN,
        PowerUp::Homing => palette::PINK,
        PowerUp::Mines => palette::ORANGE,
        PowerUp::ShockWave => palette::VIOLET,
        _ => palette::GREEN,
    }
}

/// Draws a power-up as a symbol in a frame. The frame is a ring for one that stacks, a diamond for a gun and
/// a hexagon for a gadget.
pub(super) fn power_up(canvas: &mut Canvas, power_up: PowerUp, centre: Vec2, radius: f32, time: f32) {
    let color = power_up_color(power_up);
    let (width, plate) = (0.7 + radius * 0.07, palette::NIGHT.mixed(color, 0.2));
    glow(canvas, centre, radius * (2.7 + 0.3 * (time * 4.0).sin()), color);
    let frame = match power_up {
        PowerUp::Spread | PowerUp::Homing => Some((4, 1.25)),
        PowerUp::Mines | PowerUp::ShockWave => Some((6, 1.1)),
        _ => None,
    };
    if let Some((sides, reach)) = frame {
        let corners = spokes(sides, 0.0).map(|spoke| centre + spoke * radius * reach);
        canvas.fan(centre, corners.clone(), plate, plate);
        canvas.polygon_outline(corners, width, Paint::neon(color, width * 3.0));
    } else {
        canvas.disc(centre, radius, plate);
        for third in 0..3 {
            let start = time * 2.0 + third as f32 * TAU / 3.0;
            canvas.arc(centre, radius, start, TAU * 0.27, width, Paint::neon(color, width * 3.0));
        }
    }
    power_up_symbol(canvas, power_up, centre, radius, color.mixed(palette::WHITE, 0.55));
}

/// Draws a power-up's symbol alone, at the size that it has in a frame of `radius`.
pub(super) fn power_up_symbol(
    canvas: &mut Canvas,
    power_up: PowerUp,
    centre: Vec2,
    radius: f32,
    color: Color,
) {
    let (width, unit) = (0.7 + radius * 0.07, radius / 10.0);
    let strokes: &[[f32; 4]] = match power_up {
        PowerUp::RapidFire => &[[-4., -4., 0., 0.], [0., 0., -4., 4.], [1., -4., 5., 0.], [5., 0., 1., 4.]],
        PowerUp::PowerShots => &[[2., -6., -3., 0.], [-3., 0., 3., 0.], [3., 0., -2., 6.]],
        PowerUp::Spread => &[[0., 5., 0., -6.], [0., 5., -5., -2.5], [0., 5., 5., -2.5]],
        PowerUp::Homing => {
            canvas.ring(centre, 4.0 * unit, width, color);
            &[[0., -7., 0., -4.], [0., 4., 0., 7.], [-7., 0., -4., 0.], [4., 0., 7., 0.], [0., 0., 0., 0.]]
        }
        PowerUp::Mines => {
            canvas.disc(centre, 3.8 * unit, color);
            &[[0., -6., 0., 6.], [-5.2, -3., 5.2, 3.], [-5.2, 3., 5.2, -3.]]
        }
        PowerUp::ShockWave => {
            canvas.disc(centre, 1.6 * unit, color);
            for (reach, start) in [(4.0, -0.9), (4.0, 2.24), (7.0, -0.9), (7.0, 2.24)] {
                canvas.arc(centre, reach * unit, start, 1.8, width, color);
            }
            &[]
        }
        _ => &[[-5., 0., 5., 0.], [0., -5., 0., 5.]],
    };
    for &[x0, y0, x1, y1] in strokes {
        canvas.line(centre + vec2(x0, y0) * unit, centre + vec2(x1, y1) * unit, width, color);
    }
}

/// Draws a pool of light that fades away at `reach`.
pub(super) fn glow(canvas: &mut Canvas, centre: Vec2, reach: f32, color: Color) {
    canvas.disc(centre, 0.0, Paint::additive(color, reach));
}

/// Draws a star with four sharp points, one of which is at the offset `point`.
pub(super) fn star(canvas: &mut Canvas, centre: Vec2, point: Vec2, color: Color) {
    for ray in [point, -point, point.perp() * 0.65, point.perp() * -0.65] {
        let (side, clear) = (ray.perp() * 0.11, color.faded(0.0));
        canvas.gradient([
            (centre, color),
            (centre + side, clear),
            (centre + ray, clear),
            (centre - side, clear),
        ]);
        let width = (ray.length() * 0.015).max(0.7);
        canvas.line(centre, centre + ray * 0.7, width, Paint::additive(color.faded(0.6), width * 5.0));
    }
}

/// Lists `count` evenly spaced directions, starting at the angle `first`.
pub(super) fn spokes(count: u32, first: f32) -> impl Iterator<Item = Vec2> + Clone {
    (0..count).map(move |nth| Vec2::from_angle(first + TAU * nth as f32 / count as f32))
}

/// All the pieces of one rock share a colour. Rocks are blue, because no ship is.
pub(super) fn rock_hue(round: u8, family: u16) -> f32 {
    0.6 + 0.16 * (f32::from(round) * 0.3 + f32::from(family) * 0.382).fract()
}
