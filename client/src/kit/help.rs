//! A game maker's "How to play": their own cards, and one on the controls.

use macroquad::prelude::Vec2;
use seedcade_shared::{Seat, game::Game};

use super::stage::Stage;
use crate::{
    gfx::{Canvas, Lettering, Paint, around, palette},
    input::Device,
    stage::{Help, HelpCard},
    ui::Ui,
};

/// One place is for the controls.
pub(super) const MOST_CARDS: usize = Help::CARD_PLACES - 1;

pub(super) fn of<S: Stage>(ui: &Ui) -> Help {
    let controls = if S::Game::INFO.in_turns { choosing(ui) } else { moving(ui) + &firing::<S>(ui) };
    let cards = S::HELP.iter().map(|&(heading, text)| (heading, text.into())).chain([("Controls", controls)]);
    let pictures = [number::<0>, number::<1>, number::<2>, number::<3>];
    Help::Cards(
        cards
            .zip(pictures)
            .map(|((heading, text), picture)| -> HelpCard { (heading, text, picture) })
            .collect(),
    )
}

fn choosing(ui: &Ui) -> String {
    match ui.input.device {
        Device::Touch => "Tap what you choose.",
        Device::Pad(_) => "Point with the stick or the D-pad, and choose with A.",
        Device::Keys | Device::Mouse => {
            "Click what you choose, or point with the arrow keys and press Enter."
        }
    }
    .into()
}

fn moving(ui: &Ui) -> String {
    let [left, right, up, down, ..] = ui.main_bindings(ui.input.device.controller());
    match ui.input.device {
        Device::Touch => format!("Drag your {} thumb to move.", ui.thumb_sides()[0]),
        Device::Pad(_) => "Move with the left stick.".into(),
        Device::Keys | Device::Mouse => format!("Move with {up} {left} {down} {right}."),
    }
}

fn firing<S: Stage>(ui: &Ui) -> String {
    let ([.., key, _], verb) = (ui.main_bindings(ui.input.device.controller()), S::BUTTON.to_lowercase());
    match (ui.input.device, S::AIMS) {
        _ if verb.is_empty() => String::new(),
        (Device::Touch, true) => {
            format!(" Hold your {} thumb down to {verb}, and drag it to aim.", ui.thumb_sides()[1])
        }
        (Device::Touch, false) => format!(" Put your {} thumb down to {verb}.", ui.thumb_sides()[1]),
        (Device::Pad(_), true) => format!(" Lean the right stick to aim and {verb}, or hold {key}."),
        (_, true) => format!(" Hold the mouse button to aim and {verb}, or hold {key}."),
        (_, false) => format!(" Press {key} to {verb}."),
    }
}

fn number<const NTH: u8>(canvas: &mut Canvas, centre: Vec2, _time: f32) {
    let color = palette::seat(Seat(NTH));
    canvas.ring(centre, 24.0, 2.0, Paint::neon(color, 8.0));
    canvas.letter(&(NTH + 1).to_string(), around(centre, 40.0, 0.0), Lettering::new(18.0, color));
}
