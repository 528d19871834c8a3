//! The hint on the controls.

use crate::{input::Device, ui::Ui};

/// Describes the controls in one line, for the device that the player used last.
pub(crate) fn hint(ui: &Ui) -> String {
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
