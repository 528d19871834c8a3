//! The flight games' posters, and their rules on one screen.

use std::f32::consts::TAU;

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{Seat, game::GameInfo, games::flight::Breed};

use super::{FlightVariant, art};
use crate::{
    gfx::{Canvas, Paint, Tint, palette},
    input::Device,
    stage::{Help, HelpCard, ships},
    ui::Ui,
};

const BREEDS: [Breed; 4] = [Breed::Dart, Breed::Wing, Breed::Lancer, Breed::Hulk];

/// Describes the controls in one line, for the device that the player used last.
pub(super) fn hint(ui: &Ui) -> String {
    let [left, right, up, _, fire, _] = ui.main_bindings(ui.input.device.controller());
    let [flying, firing] = if ui.settings.swaps_thumbs { ["Right", "left"] } else { ["Left", "right"] };
    match ui.input.device {
        Device::Touch => format!("{flying} thumb flies · {firing} fires, drag to aim"),
        Device::Pad(_) => format!("Stick flies · {fire} fires"),
        Device::Keys | Device::Mouse => {
            format!("{left} {right} turn · {up} thrust · {fire} or the mouse fires")
        }
    }
}

pub(super) fn draw_poster(variant: FlightVariant, canvas: &mut Canvas, rect: Rect, time: f32) {
    let radius = rect.size().min_element() / 2.5;
    // A wide poster spreads out, so that its craft can be larger.
    let spread = vec2((rect.w / 2.6).clamp(radius, radius * 1.9), radius * 0.92);
    variant.pick(guided as fn(&mut _, _, _, _), hunted)(canvas, rect.center(), spread, time);
}

pub(super) fn help(variant: FlightVariant, ui: &Ui, _: &GameInfo) -> Help {
    Help::Cards(help_cards(variant, ui))
}

fn help_cards(variant: FlightVariant, ui: &Ui) -> [HelpCard; 4] {
    let goal: HelpCard = match variant {
        FlightVariant::Sector7G => (
            "Follow the lines",
            "They run to every enemy and every green node. Get them all to reach the next sector.".into(),
            |canvas, centre, time| guided(canvas, centre, Vec2::splat(36.0), time),
        ),
        FlightVariant::Hoshi => (
            "Watch the radars",
            "Waves come from all sides, without end. Green nodes give energy.".into(),
            |canvas, centre, time| hunted(canvas, centre, Vec2::splat(36.0), time),
        ),
    };
    let energy = "Shots and hits draw on one store. A hit with none left destroys you, until a team-mate clears the level.";
    let enemies = "Red ones ram, orange ones flank, violet ones snipe, and the big ones fire in threes.";
    [
        ("Fly", hint(ui).replace(" · ", ", ") + ".", |canvas, centre, time| {
            pilot(canvas, centre, Vec2::from_angle(time) * 15.0, time);
        }),
        goal,
        ("Mind your energy", energy.into(), |canvas, centre, time| {
            canvas.arc(
                centre,
                30.0,
                -TAU / 4.0,
                TAU * (1.0 - (time / 4.0).fract()),
                3.0,
                Paint::neon(palette::CYAN, 5.0),
            );
            pilot(canvas, centre - Vec2::Y * 4.0, Vec2::NEG_Y * 11.0, time);
        }),
        ("Know your enemy", enemies.into(), |canvas, centre, _| {
            for (breed, corner) in
                BREEDS.into_iter().zip([(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)])
            {
                art::enemy(
                    canvas,
                    breed,
                    centre + Vec2::from(corner) * 19.0,
                    Vec2::NEG_Y * 13.0,
                    art::color(breed),
                );
            }
        }),
    ]
}

fn pilot(canvas: &mut Canvas, centre: Vec2, nose: Vec2, time: f32) {
    ships::flame(canvas, centre, nose, palette::CYAN, time * 0.4);
    ships::ship(canvas, Seat(0), centre, nose, palette::CYAN);
}

fn guided(canvas: &mut Canvas, centre: Vec2, spread: Vec2, time: f32) {
    let size = spread.element_sum() / 2.0;
    for (nth, breed) in
        [None, Some(Breed::Wing), None, Some(Breed::Hulk), Some(Breed::Dart)].into_iter().enumerate()
    {
        let way = Vec2::from_angle(time * 0.5 + nth as f32 * TAU / 5.0) * spread;
        art::guide(
            canvas,
            [centre + way.normalize_or_zero() * size * 0.3, centre + way * 0.75],
            [palette::CYAN, breed.map_or(art::NODE, art::color)],
        );
        match breed {
            Some(breed) => art::enemy(
                canvas,
                breed,
                centre + way,
                way.normalize_or_zero() * size * -0.17,
                art::color(breed),
            ),
            None => art::node(canvas, centre + way, size * 0.12, time),
        }
    }
    pilot(canvas, centre, Vec2::NEG_Y * size * 0.2, time);
}

fn hunted(canvas: &mut Canvas, centre: Vec2, spread: Vec2, time: f32) {
    let (size, radius) = (spread.element_sum() / 2.0, spread.y);
    [0.5, 1.0]
        .into_iter()
        .for_each(|share| canvas.ring(centre, radius * share, 1.0, palette::VIOLET.faded(0.5)));
    canvas.line(
        centre,
        centre + Vec2::from_angle(time * 2.0) * radius,
        1.0,
        Paint::additive(palette::GREEN.faded(0.5), 6.0),
    );
    for (breed, place) in
        BREEDS.into_iter().zip([vec2(0.5, -0.7), vec2(-0.85, 0.1), vec2(0.8, 0.45), vec2(-0.4, -0.8)])
    {
        let offset = place * spread * (1.0 + 0.08 * (time * 2.0 + place.x * 9.0).sin());
        art::enemy(
            canvas,
            breed,
            centre + offset,
            offset.normalize_or_zero() * size * -0.19,
            art::color(breed),
        );
    }
    pilot(canvas, centre, Vec2::from_angle(-1.0) * size * 0.2, time);
}
