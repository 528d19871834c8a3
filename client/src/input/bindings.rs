//! Which keys and buttons do what, for each controller.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use super::PadButton;
use crate::platform::{Key, Keymap, MAX_PADS};

/// The default keys of each set, for left, right, up, down and fire. None uses Ctrl, because Ctrl+W closes a
/// browser's tab.
const KEY_SETS: [[&[&str]; 5]; 5] = [
    [&["Left"], &["Right"], &["Up"], &["Down"], &["Space", "Right Shift"]],
    [&["A"], &["D"], &["W"], &["S"], &["C"]],
    [&["J"], &["L"], &["I"], &["K"], &["M"]],
    [&["Num 4"], &["Num 6"], &["Num 8"], &["Num 5"], &["Num 0"]],
    [&["F"], &["H"], &["T"], &["G"], &["B"]],
];
const PAD: [&[&str]; 5] = [&["Left"], &["Right"], &["Up", "LT"], &["Down"], &["A", "RT"]];
/// Where players look for a dash. Left Shift lies beside the second set of keys. A gamepad's "down" is left
/// out, because a thumb that turns with the D-pad often brushes it.
const SPARE_DASH_KEY: (Controller, &str) = (Controller::Keys(1), "Left Shift");
const SPARE_DASH_BUTTONS: [&str; 4] = ["B", "X", "LB", "RB"];

/// What a player can do in any game. Each game says what it means there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Action {
    Left,
    Right,
    Up,
    Down,
    Fire,
    Dash,
}

impl Action {
    pub(crate) const ALL: [Self; 6] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::Fire, Self::Dash];

    pub(crate) fn name(self) -> &'static str {
        ["left", "right", "up", "down", "fire", "dash"][self as usize]
    }

    /// No game has both "down" and a dash, so one key can serve the two.
    fn can_share_with(self, other: Self) -> bool {
        matches!((self, other), (Self::Down, Self::Dash) | (Self::Dash, Self::Down))
    }
}

/// What one person plays with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) enum Controller {
    /// One of the sets of keys that share the keyboard.
    Keys(u8),
    Pad(u8),
    Touch,
}

impl Controller {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..KEY_SETS.len() as u8)
            .map(Self::Keys)
            .chain((0..MAX_PADS as u8).map(Self::Pad))
            .chain([Self::Touch])
    }

    /// Finds this controller's key or button by its name, in any letter case and with or without spaces.
    pub(crate) fn input_named(self, name: &str) -> Option<KeyOrButton> {
        let plain = |name: &str| name.replace([' ', '_'], "").to_lowercase();
        self.sources().find(|source| plain(&source.name()) == plain(name))
    }

    /// Lists every key or button that can be bound on this controller.
    pub(super) fn sources(self) -> impl Iterator<Item = KeyOrButton> {
        let keys = Key::all().map(KeyOrButton::Key).filter(move |_| matches!(self, Self::Keys(_)));
        keys.chain(PadButton::all().map(KeyOrButton::Button).filter(move |_| matches!(self, Self::Pad(_))))
    }

    fn shares_device_with(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Keys(_), Self::Keys(_)))
    }
}

impl fmt::Display for Controller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keys(set) => write!(f, "Keys {}", set + 1),
            Self::Pad(number) => write!(f, "Gamepad {}", number + 1),
            Self::Touch => write!(f, "Touch"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeyOrButton {
    Key(Key),
    Button(PadButton),
}

impl KeyOrButton {
    /// The name that the settings file uses.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Key(key) => key.name(),
            Self::Button(button) => button.name().into(),
        }
    }

    /// The name that the player sees, which follows their keyboard's layout.
    pub(crate) fn label(self, keymap: &Keymap) -> String {
        match self {
            Self::Key(key) => keymap.label(key),
            Self::Button(button) => button.label(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Bindings {
    /// What the settings file holds. A dash is empty here until the player binds it.
    bound: BTreeMap<(Controller, Action), Vec<KeyOrButton>>,
    spare_for_dash: Vec<(Controller, KeyOrButton)>,
}

impl Default for Bindings {
    fn default() -> Self {
        let pads = (0..MAX_PADS as u8).map(Controller::Pad);
        let spares = pads.flat_map(|pad| SPARE_DASH_BUTTONS.map(|name| (pad, name))).chain([SPARE_DASH_KEY]);
        let spares =
            spares.filter_map(|(controller, name)| Some((controller, controller.input_named(name)?)));
        let mut bindings = Self { bound: BTreeMap::new(), spare_for_dash: spares.collect() };
        Controller::all().for_each(|controller| bindings.reset(controller));
        bindings
    }
}

impl Bindings {
    pub(crate) fn of(&self, controller: Controller, action: Action) -> Cow<'_, [KeyOrButton]> {
        match self.bound.get(&(controller, action)) {
            Some(sources) if sources.is_empty() && action == Action::Dash => {
                self.default_dash(controller).into()
            }
            sources => sources.map_or(&[][..], Vec::as_slice).into(),
        }
    }

    /// Until it is bound, the dash takes a keyboard's "down" and whichever spare keys and buttons are free. So
    /// it never clashes with settings that were chosen without it in mind.
    fn default_dash(&self, controller: Controller) -> Vec<KeyOrButton> {
        let down = self.of(controller, Action::Down);
        let down = down.iter().copied().filter(|source| matches!(source, KeyOrButton::Key(_)));
        let spares = self.spare_for_dash.iter().filter(|(owner, _)| *owner == controller);
        down.chain(spares.map(|&(_, source)| source))
            .filter(|&source| self.other_use(controller, Action::Dash, source).is_none())
            .collect()
    }

    pub(crate) fn bind(&mut self, controller: Controller, action: Action, source: KeyOrButton) {
        self.bound.insert((controller, action), vec![source]);
    }

    pub(crate) fn reset(&mut self, controller: Controller) {
        let defaults = match controller {
            Controller::Keys(set) => KEY_SETS[usize::from(set)],
            Controller::Pad(_) => PAD,
            Controller::Touch => return,
        };
        for (action, names) in Action::ALL.into_iter().zip(defaults) {
            let sources = names.iter().filter_map(|name| controller.input_named(name));
            self.bound.insert((controller, action), sources.collect());
        }
        self.bound.insert((controller, Action::Dash), Vec::new());
    }

    /// Finds a key or button of this binding that is also bound to something else. Returns it with that other
    /// controller and action.
    pub(crate) fn conflict(
        &self,
        controller: Controller,
        action: Action,
    ) -> Option<(KeyOrButton, Controller, Action)> {
        self.of(controller, action).iter().find_map(|&source| {
            let (other, theirs) = self.other_use(controller, action, source)?;
            Some((source, other, theirs))
        })
    }

    fn other_use(
        &self,
        controller: Controller,
        action: Action,
        source: KeyOrButton,
    ) -> Option<(Controller, Action)> {
        let uses = self.bound.iter().filter(|(_, sources)| sources.contains(&source));
        uses.map(|(&user, _)| user).find(|&(other, theirs)| {
            let is_own = other == controller && (theirs == action || theirs.can_share_with(action));
            controller.shares_device_with(other) && !is_own
        })
    }

    pub(crate) fn iter_mut(
        &mut self,
    ) -> impl Iterator<Item = (&(Controller, Action), &mut Vec<KeyOrButton>)> {
        self.bound.iter_mut()
    }
}

/// The device that the player used last, which decides the hints and highlights that are shown.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Device {
    #[default]
    Keys,
    Mouse,
    Touch,
    Pad(u8),
}

impl Device {
    /// The controller that someone who has just used this device is assumed to play with.
    pub(crate) fn controller(self) -> Controller {
        match self {
            Self::Keys | Self::Mouse => Controller::Keys(0),
            Self::Pad(number) => Controller::Pad(number),
            Self::Touch => Controller::Touch,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::{Controller::*, *};
    use crate::platform::keys::tests::{AZERTY, DVORAK, keymap};

    #[test]
    fn the_defaults_are_all_different_keys_on_azerty_and_dvorak_too() {
        let bindings = Bindings::default();
        for keymap in [Keymap::default(), keymap(AZERTY, true), keymap(DVORAK, true)] {
            let codes: HashSet<_> = (bindings.bound.values().flatten())
                .filter_map(
                    |source| if let KeyOrButton::Key(key) = source { keymap.code(*key) } else { None },
                )
                .collect();
            assert_eq!(codes.len(), KEY_SETS.as_flattened().concat().len());
        }
        assert!(
            bindings
                .bound
                .keys()
                .all(|&(controller, action)| bindings.conflict(controller, action).is_none())
        );
        assert_eq!(Action::ALL.map(|action| bindings.of(Pad(4), action).len()), [1, 1, 2, 1, 2, 4]);
    }

    fn dash_of(bindings: &Bindings, controller: Controller) -> String {
        bindings
            .of(controller, Action::Dash)
            .iter()
            .map(|source| source.name())
            .collect::<Vec<_>>()
            .join(", ")
    }

    #[test]
    fn every_set_of_keys_and_every_gamepad_can_dash() {
        let dashes =
            [Keys(0), Keys(1), Keys(2), Keys(3), Keys(4), Pad(3)].map(|it| dash_of(&Bindings::default(), it));
        assert_eq!(dashes, ["Down", "S, Left Shift", "K", "Num 5", "G", "B, X, LB, RB"]);
    }

    #[test]
    fn an_unbound_dash_follows_down_and_gives_way_to_other_bindings() {
        let mut bindings = Bindings::default();
        for (controller, action, name) in
            [(Keys(0), Action::Fire, "Left Shift"), (Keys(1), Action::Down, "X"), (Pad(0), Action::Up, "B")]
        {
            bindings.bind(controller, action, controller.input_named(name).unwrap());
            assert_eq!(bindings.conflict(controller, action), None);
        }
        assert_eq!([Keys(1), Pad(0)].map(|it| dash_of(&bindings, it)), ["X", "X, LB, RB"]);
    }

    #[test]
    fn a_bound_dash_may_share_its_key_only_with_its_own_down() {
        let conflict = |name| {
            let mut bindings = Bindings::default();
            bindings.bind(Keys(0), Action::Dash, Keys(0).input_named(name).unwrap());
            assert_eq!(dash_of(&bindings, Keys(0)), name);
            bindings.conflict(Keys(0), Action::Dash).map(|(_, controller, action)| (controller, action))
        };
        let expected = [None, Some((Keys(0), Action::Fire)), Some((Keys(1), Action::Down))];
        assert_eq!(["Down", "Space", "S"].map(conflict), expected);
    }

    #[test]
    fn keys_conflict_across_sets_and_buttons_only_on_their_own_pad() {
        let (mut bindings, w) = (Bindings::default(), Keys(0).input_named("w").unwrap());
        bindings.bind(Keys(0), Action::Fire, w);
        assert_eq!(bindings.conflict(Keys(1), Action::Up), Some((w, Keys(0), Action::Fire)));
        bindings.bind(Pad(0), Action::Up, Pad(0).input_named("rt").unwrap());
        assert!(bindings.conflict(Pad(0), Action::Fire).is_some());
        assert!(bindings.conflict(Pad(1), Action::Fire).is_none());
        [Keys(0), Pad(0)].into_iter().for_each(|controller| bindings.reset(controller));
        assert_eq!(bindings, Bindings::default());
    }
}
