//! The rules of revision 2 on one screen: four moving pictures, and legends of all that a player meets.

use std::{
    f32::consts::{PI, TAU},
    sync::LazyLock,
};

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    Seat, Seed,
    game::BotLevel,
    games::{
        self,
        five_point_five::{ID, Rock, RockKind, View},
    },
    replay::Exhibition,
};

use super::{art, hazards, modes, perks, rocks::DrawnRock};
use crate::{
    fx::ease_out,
    gfx::{Canvas, Paint, Tint, palette},
    input::Device,
    stage::{Help, Legend, Strip, ships},
    ui::Ui,
};

const ROCKS: [(RockKind, &str); 4] = [
    (RockKind::Plain, "Plain"),
    (RockKind::Explosive, "Explosive"),
    (RockKind::Armoured, "Armoured"),
    (RockKind::Rich, "Rich in pickups"),
];

pub(super) fn sheet(ui: &Ui) -> Help {
    let [left, right, up, _, fire, dash] = ui.main_bindings(ui.input.device.controller());
    let [flying, firing] = ui.thumb_sides();
    let (fly, dash) = match ui.input.device {
        Device::Touch => {
            (format!("Drag your {flying} thumb to fly. Hold your {firing} to fire."), "Tap Dash".into())
        }
        Device::Pad(_) => (format!("Lean the stick to fly. Fire with {fire}."), format!("Press {dash}")),
        _ => (
            format!("Turn with {left} {right}, thrust with {up}, fire with {fire}."),
            format!("Press {dash}"),
        ),
    };
    let pickups = art::PICKUPS.map(|pickup| art::power_up_name(pickup).trim_end_matches(" gun"));
    Help::Sheet {
        lessons: Box::new([
            ("Fly and fire", fly, flight),
            ("Dash", format!("{dash} to send a shot back, or to ram a ship."), dashing),
            ("Rocks, then duel", "Shots hurt once the rocks are gone. Shoot your rivals.".into(), duelling),
            ("Shot down?", "Slide along the edge, and push ships with your shots.".into(), nudging),
        ]),
        legends: Box::new([
            Legend {
                heading: "Rocks",
                note: "They drain your shield.",
                names: ROCKS.map(|(_, name)| name).into(),
                draw: |canvas, nth, centre, radius, time| {
                    rock(canvas, ROCKS[nth].0, centre, radius * 0.85, time);
                },
            },
            Legend {
                heading: "Pickups",
                note: "Shoot one to change it.",
                names: pickups.into(),
                draw: |canvas, nth, at, radius, time| {
                    art::power_up(canvas, art::PICKUPS[nth], at, radius * 0.85, time);
                },
            },
            Legend {
                heading: "Arenas",
                note: "Each round has one.",
                names: modes::ARENAS.map(|kind| modes::arena_words(kind).0).into(),
                draw: |canvas, nth, at, radius, time| {
                    hazards::draw_icon(canvas, modes::ARENAS[nth], at, radius * 1.1, time);
                },
            },
            Legend {
                heading: "Perks",
                note: "Behind after a round? Pick one.",
                names: perks::PERKS.map(|perk| perks::look(perk).name).into(),
                draw: |canvas, nth, centre, radius, _| {
                    perks::draw_icon(canvas, perks::PERKS[nth], centre, radius);
                },
            },
        ]),
    }
}

fn flight(canvas: &mut Canvas, rect: Rect, time: f32) {
    let mut strip = Strip::new(canvas, rect);
    let pose =
        |time: f32| (vec2(-0.55, 0.3 * (time * 2.0).sin()), Vec2::from_angle(0.2 * (time * 2.0).cos()));
    let (place, heading) = pose(time);
    let (centre, nose) = (strip.at(place), heading * strip.size);
    ships::flame(strip.canvas, centre, nose, palette::seat(Seat(0)), time);
    strip.ship(0, place, heading, 1.0);
    for third in 0..3 {
        let age = (time + third as f32 / 3.0).fract();
        let (from, heading) = pose(time - age);
        strip.shot(0, from + Vec2::X * 0.3, vec2(0.95, from.y + heading.y * 2.0), age);
    }
}

/// A ship dashes into a shot, which turns and hits its shooter.
fn dashing(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (mut strip, beat) = (Strip::new(canvas, rect), time % 2.4);
    let (start, caught, rival) = (vec2(-0.8, 0.0), vec2(-0.05, 0.0), vec2(0.8, 0.0));
    let place = start.lerp(caught - Vec2::X * 0.18, ease_out((beat - 0.55) * 4.0));
    for share in [0.0, 0.33, 0.66].into_iter().filter(|_| beat > 0.55) {
        strip.ship(0, start.lerp(place, share), Vec2::X, 0.12 + share * 0.4);
    }
    strip.ship(0, place, Vec2::X, 1.0);
    strip.ship(1, rival, Vec2::NEG_X, 1.0);
    strip.shot(1, rival - Vec2::X * 0.2, caught, beat / 0.75);
    strip.burst(caught, palette::WHITE, (beat - 0.75) * 2.0);
    strip.shot(0, caught, rival, (beat - 0.9) * 1.6);
    strip.burst(rival, palette::RED, (beat - 1.5) * 1.4);
}

/// A ship breaks the last rock, and then its shots hurt a rival.
fn duelling(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (mut strip, beat) = (Strip::new(canvas, rect), time % 3.2);
    let (gun, rival) = (vec2(-0.6, 0.0), vec2(0.8, 0.0));
    if beat < 1.4 {
        rock(strip.canvas, RockKind::Plain, rect.center(), strip.size * 1.5, time);
    } else {
        strip.canvas.border(rect, 6.0, 1.0, Paint::neon(palette::RED.faded((beat - 1.4) * 3.0), 6.0));
    }
    strip.ship(0, vec2(-0.8, 0.0), Vec2::X, 1.0);
    strip.ship(1, rival, Vec2::NEG_X, 1.0 - (beat - 2.5) * 3.0);
    strip.shot(0, gun, Vec2::X * -0.1, beat / 0.7 - 1.0);
    strip.burst(Vec2::ZERO, palette::VIOLET, (beat - 1.4) * 2.5);
    strip.shot(0, gun, rival, (beat - 1.8) / 0.7);
    strip.burst(rival, palette::RED, (beat - 2.5) * 1.5);
}

/// A ship at the edge pushes another.
fn nudging(canvas: &mut Canvas, rect: Rect, time: f32) {
    let (mut strip, beat) = (Strip::new(canvas, rect), time % 2.4);
    let edge = vec2(-0.8, 0.35 * (beat * TAU / 2.4).sin());
    let (top, bottom) = (strip.at(vec2(edge.x, -0.95)), strip.at(vec2(edge.x, 0.95)));
    strip.canvas.line(top, bottom, 1.5, Paint::neon(palette::INDIGO, 6.0));
    strip.ship(0, edge, Vec2::X, 0.6);
    strip.shot(0, Vec2::X * -0.6, Vec2::ZERO, beat / 1.2);
    strip.burst(Vec2::X * 0.1, palette::CYAN, (beat - 1.2) * 2.5);
    let pushed = ease_out(beat - 1.2);
    strip.ship(1, Vec2::X * (0.1 + 0.7 * pushed), Vec2::from_angle(-PI / 2.0 + pushed), 1.0);
}

/// Draws a rock as a match would. Only the rules can make a rock, so it comes from a real level.
fn rock(canvas: &mut Canvas, kind: RockKind, centre: Vec2, radius: f32, time: f32) {
    let Some(rock) = sample_rock(kind) else { return };
    let turn = Vec2::from_angle(time * 0.4) * radius / rock.radius.to_px();
    DrawnRock { rock, round: 1, centre, turn, flash: 0.0, time }.draw(canvas);
}

fn sample_rock(kind: RockKind) -> Option<&'static Rock> {
    static SAMPLES: LazyLock<Vec<Rock>> = LazyLock::new(|| {
        let Ok(rules) = games::find(ID) else { return Vec::new() };
        let mut setup = rules.setup(Seed::Open(1), 2);
        setup.settings.insert("rocks".into(), 5);
        let level = Exhibition::new(setup, &[BotLevel::Easy; 2]).ok().and_then(|start| start.view());
        level.map(|view: View| view.rocks).unwrap_or_default()
    });
    SAMPLES.iter().find(|rock| rock.kind == kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_level_has_every_kind_of_rock() {
        assert!(ROCKS.into_iter().all(|(kind, _)| sample_rock(kind).is_some()));
    }
}
