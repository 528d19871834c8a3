//! Who sits at this device, and with which controller.

use macroquad::prelude::Vec2;

use super::{Action, Bindings, Controller, Device, Input, PadButton, Pointer};

/// What one player's hands are doing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Intent {
    held: [bool; Action::ALL.len()],
    /// Where a stick or a thumb points on the screen, with a length of at most 1.
    pub(crate) stick: Vec2,
    /// Whether a key or button went down in this frame, even one that was down in the last.
    pub(crate) is_fresh: bool,
    /// Whether a finger or the mouse button is down, anywhere.
    pub(crate) is_pressing: bool,
    pub(crate) aim: Option<Aim>,
}

/// Where a gun should point, on the screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// At the mouse, whose button is down.
    At(Vec2),
    /// The way that the firing thumb has been dragged.
    Along(Vec2),
}

impl Intent {
    pub(crate) fn of(controller: Controller, input: &Input, bindings: &Bindings) -> Self {
        let is_held = |action| match controller {
            Controller::Touch => action == Action::Fire && input.thumbs.is_firing(),
            _ => bindings.of(controller, action).iter().any(|&switch| input.is_held(controller, switch)),
        };
        let stick = match controller {
            Controller::Keys(_) => Vec2::ZERO,
            Controller::Pad(number) => input.pads.get(number).map_or(Vec2::ZERO, |pad| pad.stick()),
            Controller::Touch => input.thumbs.push(),
        };
        let is_own = |pointer: &&Pointer| {
            controller == if pointer.is_finger() { Controller::Touch } else { Device::Mouse.controller() }
        };
        let pointer = input.pointers.iter().find(is_own);
        let aim = match controller {
            Controller::Touch => input.thumbs.drag().map(Aim::Along),
            _ => pointer.map(|mouse| Aim::At(mouse.at)),
        };
        let is_fresh = input.flicked(controller).is_some();
        Self { held: Action::ALL.map(is_held), stick, is_fresh, is_pressing: pointer.is_some(), aim }
    }

    pub(crate) fn holds(&self, action: Action) -> bool {
        self.held[action as usize]
    }

    /// Of whoever holds the device, by any controller.
    pub(crate) fn of_anyone(input: &Input, bindings: &Bindings) -> Self {
        Controller::all()
            .map(|controller| Self::of(controller, input, bindings))
            .fold(Self::default(), Self::and)
    }

    /// Where the four directions point, each axis from -1 to 1.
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

/// A controller for each of the device's seats, in their order. During a match a seat can lose its own.
#[derive(Debug, Default)]
pub(crate) struct Couch(Vec<Option<Controller>>);

impl Couch {
    /// How many seats to ask for.
    pub(crate) fn size(&self) -> u8 {
        self.0.len().max(1) as u8
    }

    pub(crate) fn controller(&self, nth: usize) -> Option<Controller> {
        *self.0.get(nth)?
    }

    pub(crate) fn first_pad(&self) -> Option<u8> {
        self.0
            .iter()
            .find_map(|seat| if let Some(Controller::Pad(number)) = seat { Some(*number) } else { None })
    }

    pub(crate) fn has(&self, controller: Controller) -> bool {
        self.0.contains(&Some(controller))
    }

    /// The first of `seats` that nobody steers.
    pub(crate) fn vacancy(&self, seats: usize) -> Option<usize> {
        (0..seats).find(|&nth| seats > 1 && self.controller(nth).is_none())
    }

    /// Someone alone is steering by whatever they used last, and by any keys.
    pub(crate) fn arrive(&mut self, device: Device) {
        if self.0.len() <= 1 {
            self.0 = match device.controller() {
                Controller::Keys(_) => Vec::new(),
                controller => vec![Some(controller)],
            };
        }
    }

    /// Between matches: fire joins, and a pad leaves by B or by being unplugged. Says whether anyone joined.
    pub(crate) fn gather(&mut self, input: &Input, bindings: &Bindings, most: usize) -> bool {
        self.drop_unplugged(input);
        let is_shared = self.0.len() > 1;
        for seat in self.0.iter_mut().filter(|_| is_shared) {
            let backs_out =
                |number| input.pads.get(number).is_some_and(|pad| pad.was_pressed(PadButton::BACK));
            seat.take_if(|controller| matches!(*controller, Controller::Pad(number) if backs_out(number)));
        }
        self.0.retain(Option::is_some);
        let newcomers: Vec<_> =
            self.newcomers(input, bindings).take(most.saturating_sub(self.0.len())).collect();
        self.0.extend(newcomers.iter().copied().map(Some));
        !newcomers.is_empty()
    }

    /// During a match: fire takes over a seat that has no controller, as after a reload or a flat battery.
    pub(crate) fn refill(&mut self, input: &Input, bindings: &Bindings, seats: usize) {
        self.drop_unplugged(input);
        let Some(nth) = self.vacancy(seats) else { return };
        self.0.resize(self.0.len().max(seats), None);
        let touch = (input.thumbs.is_firing() && !self.has(Controller::Touch)).then_some(Controller::Touch);
        let newcomer = self.newcomers(input, bindings).next();
        self.0[nth] = newcomer.or(touch);
    }

    pub(crate) fn remove(&mut self, nth: usize) {
        self.0.get_mut(nth).map(Option::take);
    }

    pub(crate) fn truncate(&mut self, seats: usize) {
        self.0.truncate(seats);
    }

    /// One for each of `seats`. A single seat answers to every controller.
    pub(crate) fn intents(&self, input: &Input, bindings: &Bindings, seats: usize) -> Vec<Intent> {
        let intent = |controller| Intent::of(controller, input, bindings);
        match seats {
            1 => vec![Intent::of_anyone(input, bindings)],
            _ => (0..seats).map(|nth| self.controller(nth).map(intent).unwrap_or_default()).collect(),
        }
    }

    fn newcomers(&self, input: &Input, bindings: &Bindings) -> impl Iterator<Item = Controller> {
        Controller::all().filter(move |&controller| {
            let mut triggers = bindings.of(controller, Action::Fire).iter();
            !self.has(controller) && triggers.any(|&switch| input.was_flicked(controller, switch))
        })
    }

    fn drop_unplugged(&mut self, input: &Input) {
        for seat in &mut self.0 {
            seat.take_if(
                |controller| matches!(*controller, Controller::Pad(pad) if input.pads.get(pad).is_none()),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::KeyCode;

    use super::{super::PadReading, Controller::*, *};

    /// A frame in which these keys go down, and gamepads 1, 2 and so on hold these buttons.
    fn frame(input: &mut Input, keys: &[KeyCode], pads: &[u32]) {
        input.pressed = keys.into();
        let reading = |(id, &buttons)| PadReading { id, buttons, ..PadReading::default() };
        input.pads.update(&pads.iter().enumerate().map(reading).collect::<Vec<_>>());
    }

    fn firing(couch: &Couch, input: &Input, seats: usize) -> Vec<bool> {
        couch
            .intents(input, &Bindings::default(), seats)
            .iter()
            .map(|intent| intent.holds(Action::Fire))
            .collect()
    }

    #[test]
    fn five_of_any_kind_join_by_firing_and_each_steers_its_own_seat() {
        let (mut couch, mut input, bindings) = (Couch::default(), Input::default(), Bindings::default());
        for (keys, pads) in [([KeyCode::C], [0, 1]), ([KeyCode::Space], [1, 1]), ([KeyCode::M], [0, 0])] {
            frame(&mut input, &keys, &pads);
            assert!(couch.gather(&input, &bindings, 5));
        }
        frame(&mut input, &[KeyCode::B, KeyCode::Space], &[0, 1]);
        assert!(!couch.gather(&input, &bindings, 5));
        assert_eq!(couch.0, [Keys(1), Pad(1), Keys(0), Pad(0), Keys(2)].map(Some));
        assert_eq!(firing(&couch, &input, 5), [false, true, true, false, false]);
    }

    #[test]
    fn someone_alone_can_use_anything() {
        let (mut couch, mut input) = (Couch::default(), Input::default());
        couch.arrive(Device::Touch);
        frame(&mut input, &[KeyCode::Kp0], &[]);
        assert_eq!((couch.size(), firing(&couch, &input, 1)), (1, vec![true]));
    }

    #[test]
    fn an_unplugged_pad_leaves_the_lobby_but_in_a_match_its_seat_waits_for_another_controller() {
        let (mut input, bindings) = (Input::default(), Bindings::default());
        let mut couch = Couch(vec![Some(Pad(0)), Some(Keys(0))]);
        frame(&mut input, &[KeyCode::Space], &[]);
        couch.refill(&input, &bindings, 2);
        assert_eq!((couch.vacancy(2), firing(&couch, &input, 2)), (Some(0), vec![false, true]));
        frame(&mut input, &[], &[1]);
        couch.refill(&input, &bindings, 2);
        assert_eq!(firing(&couch, &input, 2), [true, false]);
        frame(&mut input, &[], &[]);
        couch.gather(&input, &bindings, 5);
        assert_eq!(couch.0, [Some(Keys(0))]);
    }
}
