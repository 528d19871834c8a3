//! The game's poster, and its rules on one screen.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    Seat,
    game::GameInfo,
    games::whirligig::{Projectile, Shell},
};

use super::{art, terrain::draw_planet};
use crate::{
    gfx::{Canvas, Lettering, Paint, Tint, Viewport, around, palette},
    input::Device,
    stage::HelpCard,
    ui::Ui,
};

/// Draws a shot that swings round one planet to a tank on the next.
pub(super) fn draw_poster(canvas: &mut Canvas, rect: Rect, time: f32) {
    let viewport =
        Viewport::camera(rect, vec2(0.0, -6.0), (rect.size() / vec2(480.0, 270.0)).min_element(), Vec2::X);
    let planets =
        [(vec2(-120.0, 30.0), 78.0, vec2(-0.5, -0.86)), (vec2(150.0, 10.0), 58.0, vec2(0.5, -0.86))];
    for (nth, (centre, radius, up)) in planets.into_iter().enumerate() {
        draw_planet(canvas, viewport, centre, radius, nth);
        let at = viewport.to_screen(centre + up * (radius + 12.0));
        art::tank(canvas, Seat(nth as u8), at, up * 22.0 * viewport.scale, vec2(-up.x, -0.86));
    }
    let path = |share: f32| {
        viewport.to_screen(vec2(
            -150.0 + 330.0 * share,
            -75.0 + 20.0 * share - 230.0 * share * (1.0 - share) * (1.0 - 0.5 * share),
        ))
    };
    let flown = (time * 0.45).fract();
    (0..(flown * 24.0) as u32).for_each(|dot| {
        canvas.disc(path(dot as f32 / 24.0), (2.0 * viewport.scale).max(1.1), palette::CYAN.faded(0.7));
    });
    art::shot(canvas, path(flown), (6.0 * viewport.scale).max(2.0), palette::CYAN);
}

pub(super) fn help_cards(ui: &Ui, rules: &GameInfo) -> [HelpCard; 4] {
    let [left, right, up, down, fire, _] = ui.main_bindings(ui.input.device.controller());
    let aiming = match ui.input.device {
        Device::Touch => {
            "Drag anywhere to swing and stretch the arrow, and trim it with the buttons. Then fire.".into()
        }
        Device::Pad(_) => format!(
            "Swing the arrow and set its power with the stick or the D-pad. {fire} fires, and X opens your weapons."
        ),
        _ => format!(
            "Drag anywhere, or use {left} {right} for the angle and {up} {down} for power. {fire} fires. Enter opens your weapons."
        ),
    };
    let more = match rules.revision {
        1 => "Blasts carve the ground, and tanks fall.",
        _ => "Until your first turn, a shield keeps you at 50 health or more.",
    };
    [
        ("Aim", aiming, aim),
        (
            "Mind the pull",
            format!("Every planet bends your shot, perhaps back to you. {more}"),
            |canvas, centre, time| {
                draw_poster(canvas, around(centre, 92.0, 80.0), time);
            },
        ),
        (
            "Build a weapon",
            "Choose a blast, how many it splits into in flight, and what it does on the ground.".into(),
            weapons,
        ),
        (
            "Earn and shop",
            "Damage, kills and rounds won earn points and money. Hitting yourself costs points. The top score wins."
                .into(),
            |canvas, centre, _| {
                canvas.ring(centre, 28.0, 2.0, Paint::neon(palette::GOLD, 10.0));
                canvas.letter("+100", around(centre, 42.0, 0.0), Lettering::new(12.0, palette::GOLD));
            },
        ),
    ]
}

fn aim(canvas: &mut Canvas, centre: Vec2, time: f32) {
    let (foot, way) = (centre + vec2(-16.0, 26.0), Vec2::from_angle(-1.0 + 0.4 * time.sin()));
    canvas.line(
        foot + way * 24.0,
        foot + way * (54.0 + 10.0 * (time * 1.7).sin()),
        2.0,
        Paint::neon(palette::CYAN, 6.0),
    );
    art::tank(canvas, Seat(0), foot, Vec2::NEG_Y * 14.0, way);
}

fn weapons(canvas: &mut Canvas, centre: Vec2, _: f32) {
    art::projectile_icon(canvas, centre + vec2(0.0, -20.0), Projectile::Nova, palette::GOLD);
    art::shot_icon(canvas, centre + vec2(-21.0, 16.0), 3, palette::CYAN);
    art::shell_icon(canvas, centre + vec2(21.0, 16.0), Shell::Cluster, palette::PINK);
}
