//! The rules of revision 2 on one screen: four lessons, and legends of all that a player meets.

use macroquad::prelude::Vec2;
use seedcade_shared::games::flight::{Breed, Power, Upgrade};

use super::lessons;
use crate::{
    games::flight::{FlightVariant, art, words},
    gfx::Canvas,
    input::Device,
    stage::{Help, Legend, Lesson},
    ui::Ui,
};

const HUNTERS: [Breed; 7] =
    [Breed::Dart, Breed::Wing, Breed::Scout, Breed::Phantom, Breed::Lancer, Breed::Warden, Breed::Hulk];
const DEFENCES: [Breed; 5] = [Breed::Station, Breed::Turret, Breed::Mine, Breed::Launcher, Breed::Emitter];
const FIRST_WAVES: [Breed; 6] =
    [Breed::Mite, Breed::Dart, Breed::Wing, Breed::Splitter, Breed::Carrier, Breed::Mothership];
const LATER_WAVES: [Breed; 6] =
    [Breed::Lancer, Breed::Mender, Breed::Bomber, Breed::Warden, Breed::Hulk, Breed::Phantom];
const GUN_UPGRADES: [Upgrade; 5] =
    [Upgrade::RapidFire, Upgrade::Spread, Upgrade::Pierce, Upgrade::TailGun, Upgrade::Detonator];
const SHIP_UPGRADES: [Upgrade; 4] = [Upgrade::Blades, Upgrade::Armour, Upgrade::Siphon, Upgrade::Daring];

const LAST_HIT: &str = "A hit with no energy destroys you.";

pub(super) fn sheet(variant: FlightVariant, ui: &Ui) -> Help {
    let (lessons, legends) = match variant {
        FlightVariant::Sector7G => (raid_lessons(ui), raid_legends()),
        FlightVariant::Hoshi => (hunt_lessons(ui), hunt_legends()),
    };
    Help::Sheet { lessons: Box::new(lessons), legends: Box::new(legends) }
}

fn flying_lesson(ui: &Ui) -> Lesson {
    let [left, right, up, _, fire, _] = ui.main_bindings(ui.input.device.controller());
    let [flying, firing] = ui.thumb_sides();
    let text = match ui.input.device {
        Device::Touch => format!("Your {flying} thumb flies. Your {firing} fires: drag it to aim."),
        Device::Pad(_) => format!("The left stick flies, and the right one aims. {fire} fires."),
        _ => format!("Fly with {left} {right} {up}. Fire with {fire}, or aim with the mouse."),
    };
    ("Fly and fire", text, lessons::flying)
}

fn raid_lessons(ui: &Ui) -> [Lesson; 4] {
    let [.., dash] = ui.main_bindings(ui.input.device.controller());
    let shift = if ui.input.device == Device::Touch { "Tap Power".into() } else { format!("Press {dash}") };
    [
        flying_lesson(ui),
        ("Take nodes", "Each raises the alarm, which brings hunters.".into(), lessons::raiding),
        ("Run for the gate", "Nodes open it. Get there before the clock runs out.".into(), lessons::escaping),
        ("Shift power", format!("{shift} for guns, shields or engines."), lessons::shifting),
    ]
}

fn hunt_lessons(ui: &Ui) -> [Lesson; 4] {
    [
        flying_lesson(ui),
        ("Fly close", "Stay near enemies to multiply your score.".into(), lessons::grazing),
        ("Upgrade", "Pick one of three after each wave.".into(), lessons::picking),
        ("Mothership", "One comes every fifth wave. Shoot its parts first.".into(), lessons::besieging),
    ]
}

fn raid_legends() -> [Legend; 4] {
    [
        Legend {
            heading: "Hunters",
            note: "Their hits cost you energy.",
            names: names(&HUNTERS),
            draw: |canvas, nth, at, radius, time| art::portrait(canvas, HUNTERS[nth], at, radius, time),
        },
        Legend {
            heading: "Defences",
            note: LAST_HIT,
            names: names(&DEFENCES),
            draw: |canvas, nth, at, radius, time| art::portrait(canvas, DEFENCES[nth], at, radius, time),
        },
        Legend {
            heading: "Places",
            note: "Nodes give energy. Nebulae hide you.",
            names: vec!["Node", "Prize", "Gate", "Rock", "Nebula"],
            draw: draw_place,
        },
        Legend {
            heading: "Power",
            note: "More shots, softer hits, or ramming speed.",
            names: Power::ALL.map(|power| words::power(power).0).into(),
            draw: |canvas, nth, at, radius, _| art::power_icon(canvas, Power::ALL[nth], at, radius),
        },
    ]
}

fn hunt_legends() -> [Legend; 4] {
    [
        Legend {
            heading: "First waves",
            note: "Hits cost energy. Nodes give it.",
            names: names(&FIRST_WAVES),
            draw: |canvas, nth, at, radius, time| art::portrait(canvas, FIRST_WAVES[nth], at, radius, time),
        },
        Legend {
            heading: "Later on",
            note: LAST_HIT,
            names: names(&LATER_WAVES),
            draw: |canvas, nth, at, radius, time| art::portrait(canvas, LATER_WAVES[nth], at, radius, time),
        },
        Legend {
            heading: "Gun upgrades",
            note: "Shots are free.",
            names: GUN_UPGRADES.map(|upgrade| words::upgrade(upgrade).0).into(),
            draw: |canvas, nth, at, radius, _| art::upgrade_icon(canvas, GUN_UPGRADES[nth], at, radius),
        },
        Legend {
            heading: "Ship upgrades",
            note: "Any upgrade stacks to three.",
            names: SHIP_UPGRADES.map(|upgrade| words::upgrade(upgrade).0).into(),
            draw: |canvas, nth, at, radius, _| art::upgrade_icon(canvas, SHIP_UPGRADES[nth], at, radius),
        },
    ]
}

fn names(breeds: &[Breed]) -> Vec<&'static str> {
    breeds.iter().map(|&breed| words::breed(breed).0).collect()
}

fn draw_place(canvas: &mut Canvas, nth: usize, centre: Vec2, radius: f32, time: f32) {
    match nth {
        0 => art::node(canvas, centre, radius * 0.7, false, time),
        1 => art::node(canvas, centre, radius * 0.6, true, time),
        2 => art::gate(canvas, centre, Vec2::X * radius * 0.7, 0, time),
        3 => art::rock(canvas, centre, Vec2::X * radius * 0.85, 3),
        _ => art::nebula(canvas, centre, Vec2::X * radius * 0.9, 5, time),
    }
}
