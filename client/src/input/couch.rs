//! A couch is the people who play at one device. This file tracks which controller each of them has.

use super::{Action, Bindings, Controller, Device, Input, PadButton, intent::Intent};

/// The controller of each of this device's seats, in their order. A seat can lose its controller during a
/// match.
#[derive(Debug, Clone, Default)]
pub(crate) struct Couch {
    seats: Vec<Option<Controller>>,
    /// The gamepads that have gone during this match, each with the seat that it gets back. A page also loses
    /// sight of its gamepads when it reloads.
    unplugged: Vec<(Controller, usize)>,
}

impl Couch {
    /// The couch that [`Couch::controllers`] described. Any controller that does not exist is left out.
    pub(crate) fn of(controllers: &[Option<Controller>]) -> Self {
        let known =
            |seat: &Option<Controller>| Controller::all().find(|&controller| Some(controller) == *seat);
        Self { seats: controllers.iter().map(known).collect(), unplugged: Vec::new() }
    }

    /// The controller that each seat has, or had before it was unplugged.
    pub(crate) fn controllers(&self) -> Vec<Option<Controller>> {
        let lost = |nth| self.unplugged.iter().rfind(|&&(_, seat)| seat == nth).map(|&(pad, _)| pad);
        (0..self.seats.len()).map(|nth| self.controller(nth).or(lost(nth))).collect()
    }

    /// How many seats to ask for.
    pub(crate) fn size(&self) -> u8 {
        self.seats.len().max(1) as u8
    }

    pub(crate) fn controller(&self, nth: usize) -> Option<Controller> {
        *self.seats.get(nth)?
    }

    pub(crate) fn first_pad(&self) -> Option<u8> {
        self.seats
            .iter()
            .find_map(|seat| if let Some(Controller::Pad(number)) = seat { Some(*number) } else { None })
    }

    pub(crate) fn has(&self, controller: Controller) -> bool {
        self.seats.contains(&Some(controller))
    }

    /// Finds the first of this device's `seats` that has no controller. A single seat needs none.
    pub(crate) fn unassigned_seat(&self, seats: usize) -> Option<usize> {
        (0..seats).find(|&nth| seats > 1 && self.controller(nth).is_none())
    }

    /// Gives a lone player's seat to the device that they used last, so that the next person to press fire
    /// gets a second seat.
    pub(crate) fn keep_device(&mut self, device: Device) {
        if self.seats.len() <= 1 {
            self.seats = match device.controller() {
                Controller::Keys(_) => Vec::new(),
                controller => vec![Some(controller)],
            };
        }
    }

    /// Lets people join and leave between matches. Fire joins, and a gamepad leaves by B or by being
    /// unplugged. Returns whether anyone joined.
    pub(crate) fn join_and_leave(&mut self, input: &Input, bindings: &Bindings, most: usize) -> bool {
        self.drop_unplugged(input);
        let is_shared = self.seats.len() > 1;
        for seat in self.seats.iter_mut().filter(|_| is_shared) {
            let backs_out =
                |number| input.pads.get(number).is_some_and(|pad| pad.was_pressed(PadButton::BACK));
            seat.take_if(|controller| matches!(*controller, Controller::Pad(number) if backs_out(number)));
        }
        self.seats.retain(Option::is_some);
        self.unplugged.clear();
        let newcomers: Vec<_> =
            self.newcomers(input, bindings).take(most.saturating_sub(self.seats.len())).collect();
        self.seats.extend(newcomers.iter().copied().map(Some));
        !newcomers.is_empty()
    }

    /// During a match, gives a seat that has no controller to whoever presses fire. A gamepad that comes
    /// back gets its own seat.
    pub(crate) fn reassign(&mut self, input: &Input, bindings: &Bindings, seats: usize) {
        self.drop_unplugged(input);
        let Some(nth) = self.unassigned_seat(seats) else { return };
        self.seats.resize(self.seats.len().max(seats), None);
        let touch = (input.touch.is_firing() && !self.has(Controller::Touch)).then_some(Controller::Touch);
        let newcomer = self.newcomers(input, bindings).next();
        let own = self
            .controllers()
            .iter()
            .zip(&self.seats)
            .position(|(had, has)| has.is_none() && had.is_some() && *had == newcomer);
        self.seats[own.unwrap_or(nth)] = newcomer.or(touch);
    }

    pub(crate) fn remove(&mut self, nth: usize) {
        self.seats.get_mut(nth).map(Option::take);
    }

    pub(crate) fn truncate(&mut self, seats: usize) {
        self.seats.truncate(seats);
    }

    /// Returns one intent for each of `seats`. A single seat answers to every controller.
    pub(crate) fn intents(&self, input: &Input, bindings: &Bindings, seats: usize) -> Vec<Intent> {
        let intent = |controller| Intent::of(controller, input, bindings);
        match seats {
            1 => vec![Intent::of_any(Controller::all(), input, bindings)],
            _ => (0..seats).map(|nth| self.controller(nth).map(intent).unwrap_or_default()).collect(),
        }
    }

    fn newcomers(&self, input: &Input, bindings: &Bindings) -> impl Iterator<Item = Controller> {
        Controller::all().filter(move |&controller| {
            let triggers = bindings.of(controller, Action::Fire);
            !self.has(controller) && triggers.iter().any(|&source| input.was_just_pressed(controller, source))
        })
    }

    fn drop_unplugged(&mut self, input: &Input) {
        for (nth, seat) in self.seats.iter_mut().enumerate() {
            let gone = seat.take_if(
                |controller| matches!(*controller, Controller::Pad(pad) if input.pads.get(pad).is_none()),
            );
            self.unplugged.extend(gone.map(|pad| (pad, nth)));
        }
    }
}

#[cfg(test)]
mod tests {
    use macroquad::prelude::KeyCode;

    use super::{Controller::*, *};
    use crate::platform::PadReading;

    /// Simulates a frame in which these keys go down, and gamepads 1, 2 and so on hold these buttons.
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
            assert!(couch.join_and_leave(&input, &bindings, 5));
        }
        frame(&mut input, &[KeyCode::B, KeyCode::Space], &[0, 1]);
        assert!(!couch.join_and_leave(&input, &bindings, 5));
        assert_eq!(couch.seats, [Keys(1), Pad(1), Keys(0), Pad(0), Keys(2)].map(Some));
        assert_eq!(firing(&couch, &input, 5), [false, true, true, false, false]);
    }

    #[test]
    fn gamepads_that_a_reload_has_hidden_get_their_own_seats_back_in_any_order() {
        let (mut input, bindings, pads) =
            (Input::default(), Bindings::default(), [Some(Pad(0)), Some(Pad(1))]);
        let mut couch = Couch::of(&pads);
        for held in [&[][..], &[0, 0], &[0, 1], &[1, 0]] {
            frame(&mut input, &[], held);
            couch.reassign(&input, &bindings, 2);
            assert_eq!(couch.controllers(), pads);
        }
        assert_eq!(couch.seats, pads);
    }

    #[test]
    fn someone_alone_can_use_anything() {
        let (mut couch, mut input) = (Couch::default(), Input::default());
        couch.keep_device(Device::Touch);
        frame(&mut input, &[KeyCode::Kp0], &[]);
        assert_eq!((couch.size(), firing(&couch, &input, 1)), (1, vec![true]));
    }

    #[test]
    fn an_unplugged_pad_leaves_the_lobby_but_in_a_match_its_seat_waits_for_another_controller() {
        let (mut input, bindings) = (Input::default(), Bindings::default());
        let mut couch = Couch::of(&[Some(Pad(0)), Some(Keys(0))]);
        frame(&mut input, &[KeyCode::Space], &[]);
        couch.reassign(&input, &bindings, 2);
        assert_eq!((couch.unassigned_seat(2), firing(&couch, &input, 2)), (Some(0), vec![false, true]));
        frame(&mut input, &[], &[1]);
        couch.reassign(&input, &bindings, 2);
        assert_eq!(firing(&couch, &input, 2), [true, false]);
        frame(&mut input, &[], &[]);
        couch.join_and_leave(&input, &bindings, 5);
        assert_eq!(couch.seats, [Some(Keys(0))]);
    }
}
