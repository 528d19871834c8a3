//! Gamepads, each keeping its number for as long as it is plugged in.

use macroquad::prelude::Vec2;

use crate::platform::{MAX_PADS, PadReading};

/// The buttons' names on an Xbox pad, in the order of the browser's standard mapping.
const BUTTONS: [&str; 16] = [
    "A",
    "B",
    "X",
    "Y",
    "LB",
    "RB",
    "LT",
    "RT",
    "Select",
    "Start",
    "Left Stick",
    "Right Stick",
    "Up",
    "Down",
    "Left",
    "Right",
];
/// A stick counts as centred within this distance of the middle, because a worn one does not rest there
/// exactly.
const DEAD_ZONE: f32 = 0.3;
/// How far the stick must lean to start counting as an arrow in menus, and how far to go on counting.
const LEANING: [f32; 2] = [0.65, 0.4];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct PadButton(u8);

impl PadButton {
    pub(crate) const CONFIRM: Self = Self(0);
    pub(crate) const MORE: Self = Self(2);
    pub(crate) const BACK: Self = Self(1);
    pub(crate) const START: Self = Self(9);
    pub(crate) const ARROWS: [(Self, Vec2); 4] =
        [(Self(12), Vec2::NEG_Y), (Self(13), Vec2::Y), (Self(14), Vec2::NEG_X), (Self(15), Vec2::X)];

    /// Lists the buttons that can be bound. Start cannot, because it opens the menu.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..BUTTONS.len() as u8).map(Self).filter(|&button| button != Self::START)
    }

    pub(super) fn name(self) -> &'static str {
        BUTTONS[usize::from(self.0)]
    }

    pub(super) fn label(self) -> String {
        let is_arrow = Self::ARROWS.iter().any(|&(arrow, _)| arrow == self);
        format!("{}{}", if is_arrow { "D-pad " } else { "" }, self.name())
    }

    fn is_in(self, buttons: u32) -> bool {
        buttons >> self.0 & 1 == 1
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Pad {
    now: PadReading,
    pressed: u32,
    /// One bit for each arrow that the stick is leaning towards.
    leaning: u32,
    /// The buttons that menus take as pressed in this frame, including the stick's arrows.
    commands: u32,
    /// A wheel or a throttle can rest anywhere, so a stick counts only once it has been in the middle. The left
    /// stick comes first.
    has_centred: [bool; 2],
}

impl Pad {
    pub(crate) fn is_held(&self, button: PadButton) -> bool {
        button.is_in(self.now.buttons)
    }

    pub(crate) fn was_pressed(&self, button: PadButton) -> bool {
        button.is_in(self.pressed)
    }

    pub(crate) fn pressed_for_menu(&self, button: PadButton) -> bool {
        button.is_in(self.commands)
    }

    pub(crate) fn stick(&self) -> Vec2 {
        let is_pushed = self.now.stick.length() > DEAD_ZONE;
        if is_pushed { self.now.stick.clamp_length_max(1.0) } else { Vec2::ZERO }
    }

    /// Where the right stick points, if it is pushed.
    pub(crate) fn aim(&self) -> Option<Vec2> {
        Some(self.now.right_stick).filter(|push| push.length() > DEAD_ZONE)
    }

    fn follow(&mut self, mut now: PadReading) {
        let mut has_centred = self.has_centred;
        for (stick, has_centred) in [&mut now.stick, &mut now.right_stick].into_iter().zip(&mut has_centred) {
            *has_centred |= stick.length() < DEAD_ZONE;
            *stick *= f32::from(*has_centred);
        }
        let leans = |&(arrow, direction): &(PadButton, Vec2)| {
            let (along, across) = (now.stick.dot(direction), now.stick.perp_dot(direction).abs());
            if arrow.is_in(self.leaning) { along > LEANING[1] } else { along > LEANING[0].max(across) }
        };
        let leaning = PadButton::ARROWS.into_iter().filter(leans).map(|(arrow, _)| 1 << arrow.0).sum();
        let pressed = now.buttons & !self.now.buttons;
        *self = Self { now, pressed, leaning, commands: pressed | leaning & !self.leaning, has_centred };
    }
}

#[derive(Default)]
pub(crate) struct Pads {
    slots: [Option<Pad>; MAX_PADS],
    /// The number of a gamepad that was unplugged in this frame.
    pub(crate) unplugged: Option<u8>,
}

impl Pads {
    /// Takes this frame's readings, and returns the number of a gamepad that is being used.
    pub(super) fn update(&mut self, readings: &[PadReading]) -> Option<u8> {
        self.unplugged = None;
        for (number, slot) in (0..).zip(&mut self.slots) {
            if slot.take_if(|pad| readings.iter().all(|reading| reading.id != pad.now.id)).is_some() {
                self.unplugged = Some(number);
            }
        }
        for &reading in readings {
            if let Some(pad) = self.slots.iter_mut().flatten().find(|pad| pad.now.id == reading.id) {
                pad.follow(reading);
            } else if let Some(slot) = self.slots.iter_mut().find(|slot| slot.is_none()) {
                let pad = slot.insert(Pad::default());
                pad.follow(reading);
                // A browser reveals a gamepad only at its first press. The player could not see the focus
                // then, so menus ignore that press.
                pad.commands = 0;
            }
        }
        self.all().find(|(_, pad)| pad.pressed | pad.commands != 0).map(|(number, _)| number)
    }

    /// The pad whose Start has just been pressed.
    pub(crate) fn start_pressed_on(&self) -> Option<u8> {
        self.all().find(|(_, pad)| pad.pressed_for_menu(PadButton::START)).map(|(number, _)| number)
    }

    pub(crate) fn get(&self, number: u8) -> Option<&Pad> {
        self.slots.get(usize::from(number))?.as_ref()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (u8, &Pad)> {
        (0..).zip(&self.slots).filter_map(|(number, slot)| Some((number, slot.as_ref()?)))
    }
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::vec2;

    use super::*;

    fn idle(id: usize) -> PadReading {
        PadReading { id, ..PadReading::default() }
    }

    #[test]
    fn a_pad_keeps_its_number_and_a_newcomer_takes_the_first_free_one() {
        let mut pads = Pads::default();
        pads.update(&[idle(7), idle(8)]);
        pads.update(&[idle(8)]);
        assert_eq!((pads.unplugged, pads.get(1).unwrap().now.id), (Some(0), 8));
        pads.update(&(8..20).map(idle).collect::<Vec<_>>());
        assert_eq!((pads.get(0).unwrap().now.id, pads.all().count()), (9, MAX_PADS));
    }

    #[test]
    fn the_press_that_wakes_a_pad_works_no_menu() {
        let mut pads = Pads::default();
        assert_eq!(pads.update(&[PadReading { buttons: 1, ..idle(0) }]), Some(0));
        let pad = pads.get(0).unwrap();
        assert!(pad.was_pressed(PadButton::CONFIRM) && !pad.pressed_for_menu(PadButton::CONFIRM));
    }

    #[test]
    fn a_throttle_that_rests_at_one_end_steers_nothing() {
        let mut pad = Pad::default();
        pad.follow(PadReading { stick: Vec2::NEG_Y, right_stick: Vec2::NEG_X, ..idle(0) });
        assert_eq!((pad.stick(), pad.aim(), pad.commands), (Vec2::ZERO, None, 0));
    }

    #[test]
    fn a_trembling_stick_is_one_arrow_and_a_drifting_one_is_none() {
        let (mut pad, (down, _)) = (Pad::default(), PadButton::ARROWS[1]);
        let arrows = [0.2, 0.7, 0.6, 0.7, 0.2, 0.9].map(|y| {
            pad.follow(PadReading { stick: vec2(0.1, y), ..idle(0) });
            (pad.pressed_for_menu(down), pad.stick() != Vec2::ZERO)
        });
        assert_eq!(arrows.map(|(arrow, _)| arrow), [false, true, false, false, false, true]);
        assert_eq!(arrows.map(|(_, push)| push), [false, true, true, true, false, true]);
    }
}
