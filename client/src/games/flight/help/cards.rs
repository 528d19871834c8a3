//! The rules of revision 1, on four cards.

use std::f32::consts::TAU;

use macroquad::prelude::Vec2;
use seedcade_shared::games::flight::Breed;

use super::{hint::hint, poster};
use crate::{
    games::flight::{
        FlightVariant,
        art::{self, ShipArt},
    },
    gfx::{Paint, palette},
    stage::HelpCard,
    ui::Ui,
};

const BREEDS: [Breed; 4] = [Breed::Dart, Breed::Wing, Breed::Lancer, Breed::Hulk];

pub(super) fn cards(variant: FlightVariant, ui: &Ui) -> [HelpCard; 4] {
    let goal: HelpCard = match variant {
        FlightVariant::Sector7G => (
            "Follow the lines",
            "They run to every enemy and every green node. Get them all to reach the next sector.".into(),
            |canvas, centre, time| poster::guided(canvas, centre, 36.0, time),
        ),
        FlightVariant::Hoshi => (
            "Watch the radars",
            "Waves come from all sides, without end. Green nodes give energy.".into(),
            |canvas, centre, time| poster::hunted(canvas, centre, 36.0, time),
        ),
    };
    let energy = "Shots and hits draw on one store. A hit with none left destroys you, until a team-mate clears the level.";
    let enemies = "Red ones ram, orange ones flank, violet ones snipe, and the big ones fire in threes.";
    [
        ("Fly", hint(ui).replace(" · ", ", ") + ".", |canvas, centre, time| {
            ShipArt::plain(time).draw(canvas, centre, Vec2::from_angle(time) * 15.0);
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
            ShipArt::plain(time).draw(canvas, centre - Vec2::Y * 4.0, Vec2::NEG_Y * 11.0);
        }),
        ("Know your enemy", enemies.into(), |canvas, centre, time| {
            for (breed, corner) in
                BREEDS.into_iter().zip([(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)])
            {
                art::portrait(canvas, breed, centre + Vec2::from(corner) * 19.0, 17.0, time);
            }
        }),
    ]
}
