//! The flight games' posters, the hint on their controls, and their rules on one screen.

mod cards;
mod lessons;
mod poster;
mod sheet;

use seedcade_shared::game::GameInfo;

pub(super) use self::poster::draw_poster;
use super::FlightVariant;
use crate::{input::Device, stage::Help, ui::Ui};

/// Describes the controls in one line, for the device that the player used last.
pub(super) fn hint(ui: &Ui) -> String {
    let [left, right, up, _, fire, _] = ui.main_bindings(ui.input.device.controller());
    let [flying, firing] = if ui.settings.swaps_thumbs { ["Right", "left"] } else { ["Left", "right"] };
    match ui.input.device {
        Device::Touch => format!("{flying} thumb flies · {firing} fires, drag to aim"),
        Device::Pad(_) => format!("Left stick flies · right stick aims · {fire} fires"),
        Device::Keys | Device::Mouse => {
            format!("{left} {right} turn · {up} thrust · {fire} fires · the mouse aims")
        }
    }
}

pub(super) fn help(variant: FlightVariant, ui: &Ui, rules: &GameInfo) -> Help {
    if rules.revision > 1 { sheet::sheet(variant, ui) } else { Help::Cards(cards::cards(variant, ui)) }
}
