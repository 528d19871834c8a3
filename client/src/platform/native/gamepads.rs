//! Gamepads, through gilrs.

use gilrs::{Axis, Button::*, EventType, Gilrs};
use macroquad::prelude::vec2;

use crate::platform::gamepad::PadReading;

/// The buttons in the order of the browser's standard mapping.
#[rustfmt::skip]
const BUTTONS: [gilrs::Button; 16] = [
    South, East, West, North, LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2,
    Select, Start, LeftThumb, RightThumb, DPadUp, DPadDown, DPadLeft, DPadRight,
];

/// Reads every gamepad. A button that was tapped between two frames counts as held.
pub(super) fn read(gilrs: &mut Gilrs) -> Vec<PadReading> {
    let taps: Vec<_> = std::iter::from_fn(|| gilrs.next_event())
        .filter_map(|event| match event.event {
            EventType::ButtonPressed(button, _) => Some((event.id, button)),
            _ => None,
        })
        .collect();
    let read = |(id, pad): (_, gilrs::Gamepad)| {
        let is_down = |button| pad.is_pressed(button) || taps.contains(&(id, button));
        PadReading {
            id: usize::from(id),
            buttons: (0..).zip(BUTTONS).map(|(bit, button)| u32::from(is_down(button)) << bit).sum(),
            stick: vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY)),
            right_stick: vec2(pad.value(Axis::RightStickX), -pad.value(Axis::RightStickY)),
        }
    };
    gilrs.gamepads().map(read).collect()
}
