//! What one player wants to do, whatever they play with. Games see this, and never a key.

use macroquad::prelude::Vec2;

use super::{Action, Bindings, Controller, Device, Input, Pointer, pads::Pad};

/// One player's input in this frame.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Intent {
    held: [bool; Action::ALL.len()],
    /// Where a stick or a thumb points on the screen, with a length of at most 1.
    pub(crate) stick: Vec2,
    /// Whether a key or button went down in this frame, even one that was down in the last.
    pub(crate) is_fresh: bool,
    /// Whether a finger or the mouse button is down, anywhere.
    pub(crate) is_pressing: bool,
    pub(crate) aim: Option<AimInput>,
}

/// Where a gun should point, on the screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum AimInput {
    /// The gun points at the mouse, whose button is down.
    At(Vec2),
    /// The gun points the way that the firing thumb has been dragged, or that the right stick leans.
    Along(Vec2),
}

impl Intent {
    pub(crate) fn of(controller: Controller, input: &Input, bindings: &Bindings) -> Self {
        let is_held = |action| match controller {
            Controller::Touch => match action {
                Action::Fire => input.touch.is_firing(),
                Action::Dash => input.touch.is_dashing(),
                _ => false,
            },
            _ => bindings.of(controller, action).iter().any(|&source| input.is_held(controller, source)),
        };
        let stick = match controller {
            Controller::Keys(_) => Vec2::ZERO,
            Controller::Pad(number) => input.pads.get(number).map_or(Vec2::ZERO, |pad| pad.stick()),
            Controller::Touch => input.touch.push(),
        };
        let is_own = |pointer: &&Pointer| {
            controller == if pointer.is_finger() { Controller::Touch } else { Device::Mouse.controller() }
        };
        let pointer = input.pointers.iter().find(is_own);
        let aim = match controller {
            Controller::Touch => input.touch.drag().map(AimInput::Along),
            Controller::Pad(number) => input.pads.get(number).and_then(Pad::aim).map(AimInput::Along),
            Controller::Keys(_) => pointer.map(|mouse| AimInput::At(mouse.at)),
        };
        let is_fresh = input.just_pressed(controller).is_some();
        Self { held: Action::ALL.map(is_held), stick, is_fresh, is_pressing: pointer.is_some(), aim }
    }

    pub(crate) fn holds(&self, action: Action) -> bool {
        self.held[action as usize]
    }

    /// Combines controllers, for a device that one person is using.
    pub(crate) fn of_any(
        controllers: impl Iterator<Item = Controller>,
        input: &Input,
        bindings: &Bindings,
    ) -> Self {
        controllers.map(|controller| Self::of(controller, input, bindings)).fold(Self::default(), Self::and)
    }

    /// The four direction actions as a vector, with each axis from -1 to 1.
    pub(crate) fn arrows(&self) -> Vec2 {
        let axis = |less, more| f32::from(i8::from(self.holds(more)) - i8::from(self.holds(less)));
        Vec2::new(axis(Action::Left, Action::Right), axis(Action::Up, Action::Down))
    }

    fn and(self, other: Self) -> Self {
        let stick = if other.stick.length() > self.stick.length() { other.stick } else { self.stick };
        let held = Action::ALL.map(|action| self.holds(action) || other.holds(action));
        let is_fresh = self.is_fresh || other.is_fresh;
        Self {
            held,
            stick,
            is_fresh,
            is_pressing: self.is_pressing || other.is_pressing,
            aim: self.aim.or(other.aim),
        }
    }
}
