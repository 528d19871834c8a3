//! The game's poster, the hints on its controls, and the rules of revision 1 on one screen.

use std::f32::consts::TAU;

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::Seat;

use super::art;
use crate::{
    fx::draw_rock,
    gfx::{Canvas, Paint, Tint, palette},
    input::Device,
    stage::{HelpCard, ships},
    ui::Ui,
};

/// Describes the keys or the gamepad that the player used last, in two short lines.
pub(super) fn controls_hints(ui: &Ui, has_dash: bool) -> [String; 2] {
    let [left, right, up, _, fire, dash] = ui.main_bindings(ui.input.device.controller());
    let flying = match ui.input.device {
        Device::Pad(_) => "Stick flies".into(),
        _ => format!("{left} {right} turn  ·  {up} thrust"),
    };
    [flying, if has_dash { format!("{fire} fire  ·  {dash} dash") } else { format!("{fire} fire") }]
}

fn controls_lesson(ui: &Ui) -> String {
    let [left, right, up, _, fire, _] = ui.main_bindings(ui.input.device.controller());
    let [flying, firing] = ui.thumb_sides();
    match ui.input.device {
        Device::Touch => {
            format!(
                "Drag your {flying} thumb to aim, and further to thrust. Hold your {firing} thumb down to fire."
            )
        }
        Device::Pad(_) => {
            format!("Lean the left stick to aim, and further to thrust. Fire with {fire}. The edges wrap.")
        }
        Device::Keys | Device::Mouse => {
            format!("Turn with {left} and {right}, thrust with {up}, and fire with {fire}. The edges wrap.")
        }
    }
}

/// Draws five ships in formation.
pub(super) fn draw_poster(canvas: &mut Canvas, rect: Rect, time: f32) {
    let radius = (rect.w / 15.0).min(rect.h / 6.5);
    for (seat, column) in (0..).map(Seat).zip([0.0_f32, -1.0, 1.0, -2.0, 2.0]) {
        let phase = time * 1.4 + column * 1.9;
        let centre =
            rect.center() + vec2(column * 2.8, column.abs() * 0.9 - 1.5 + 0.15 * phase.sin()) * radius;
        let nose = Vec2::from_angle(0.06 * phase.cos()).rotate(Vec2::NEG_Y) * radius;
        ships::flame(canvas, centre, nose, palette::seat(seat), time * 0.4 + column);
        ships::ship(canvas, seat, centre, nose, palette::seat(seat));
    }
}

pub(super) fn help_cards(ui: &Ui) -> [HelpCard; 4] {
    [
        ("Fly", controls_lesson(ui), flying),
        (
            "Clear the rocks",
            "Rocks drain your shield. While any is left, shots only push: shove a rival into one.".into(),
            mining,
        ),
        (
            "Power up",
            "Rocks drop rapid fire, power shots and a faster shield. They stack, and last the round.".into(),
            collecting,
        ),
        (
            "Duel",
            "When the last rock breaks, shots hurt and nobody comes back. The last ship wins the round."
                .into(),
            duelling,
        ),
    ]
}

fn ship(canvas: &mut Canvas, seat: u8, centre: Vec2, heading: Vec2) {
    ships::ship(canvas, Seat(seat), centre, heading * 11.0, palette::seat(Seat(seat)));
}

fn shot(canvas: &mut Canvas, from: Vec2, to: Vec2, time: f32) {
    let head = from.lerp(to, (time * 1.6).fract());
    ships::bullet(canvas, head, (from - to) * 0.4, 2.5, palette::seat(Seat(0)));
}

fn flying(canvas: &mut Canvas, centre: Vec2, time: f32) {
    let outward = Vec2::from_angle(time * 1.5);
    canvas.ring(centre, 26.0, 1.0, palette::EDGE);
    ships::flame(canvas, centre + outward * 26.0, outward.perp() * 11.0, palette::seat(Seat(0)), time);
    ship(canvas, 0, centre + outward * 26.0, outward.perp());
}

fn mining(canvas: &mut Canvas, centre: Vec2, time: f32) {
    let aim = vec2(1.0, -1.0).normalize();
    let mut turn = time * 0.4;
    let corners = [22.0, 19.0, 23.0, 21.0, 15.0, 22.0, 23.0, 18.0, 22.0].map(|reach| {
        turn += TAU / 9.0;
        Vec2::from_angle(turn) * reach
    });
    shot(canvas, centre - aim * 22.0, centre + aim * 8.0, time);
    draw_rock(canvas, centre + aim * 24.0, &corners, 1.5, palette::VIOLET);
    ship(canvas, 0, centre - aim * 36.0, aim);
}

fn collecting(canvas: &mut Canvas, centre: Vec2, time: f32) {
    for (index, power_up) in art::POWER_UPS.into_iter().enumerate() {
        let outward = Vec2::from_angle(TAU * (index as f32 / 3.0 - 0.25));
        art::power_up(canvas, power_up, centre + outward * 23.0, 14.0, time);
    }
}

fn duelling(canvas: &mut Canvas, centre: Vec2, time: f32) {
    let aim = vec2(1.0, 1.0).normalize();
    let flash = 1.0 - (time * 1.6).fract();
    shot(canvas, centre - aim * 20.0, centre + aim * 12.0, time);
    ship(canvas, 0, centre - aim * 34.0, aim);
    ship(canvas, 1, centre + aim * 28.0, Vec2::NEG_X);
    canvas.ring(centre + aim * 28.0, 18.0, 1.5, Paint::additive(palette::RED.faded(0.3 + flash), 8.0));
}
