//! The keyboard's layout under X11, where key events name characters rather than places.

use x11rb::protocol::xproto::ConnectionExt;

use crate::platform::keys::{Keymap, x11_places};

const FIRST_KEY: u8 = 8;

pub(super) fn keymap() -> Option<Keymap> {
    let (display, _) = x11rb::connect(None).ok()?;
    let mapping = display.get_keyboard_mapping(FIRST_KEY, 64).ok()?.reply().ok()?;
    let character = |key: u8| {
        let keysym =
            mapping.keysyms.get(usize::from(key - FIRST_KEY) * usize::from(mapping.keysyms_per_keycode))?;
        // The first 256 keysyms are the Latin-1 characters.
        Some(u8::try_from(*keysym).map_or('?', char::from))
    };
    let characters = x11_places().map(|(place, key)| Some((place.to_owned(), character(key)?)));
    Some(Keymap { characters: characters.collect::<Option<_>>()?, events_follow_layout: true })
}
