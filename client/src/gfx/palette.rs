//! The colours that all screens and games share.

use macroquad::color::{Color, hsl_to_rgb};
use seedcade_shared::Seat;

/// The darkest background.
pub const NIGHT: Color = Color::from_hex(0x05040f);
/// The background of a card.
pub const PANEL: Color = Color::from_hex(0x131234);
/// The border of a card.
pub const EDGE: Color = Color::from_hex(0x3b3a7d);
/// Text that matters less.
pub const MUTED: Color = Color::from_hex(0x9c9fd0);
/// Ordinary text, and the sixth seat's colour.
pub const WHITE: Color = Color::from_hex(0xf4f6ff);

/// The first seat's colour.
pub const CYAN: Color = Color::from_hex(0x35e4ff);
/// The second seat's colour.
pub const PINK: Color = Color::from_hex(0xff5cc8);
/// The third seat's colour.
pub const GOLD: Color = Color::from_hex(0xffd23f);
/// The fourth seat's colour.
pub const GREEN: Color = Color::from_hex(0x62f58b);
/// The fifth seat's colour.
pub const ORANGE: Color = Color::from_hex(0xff8a3d);
/// A bright colour that no seat has.
pub const VIOLET: Color = Color::from_hex(0x9584ff);
pub(crate) const INDIGO: Color = Color::from_hex(0x4a48f0);
/// Danger.
pub const RED: Color = Color::from_hex(0xff4060);
/// The outline of all drawn art.
pub(crate) const PLUM: Color = Color::from_hex(0x2b1b3d);
pub(crate) const CREAM: Color = Color::from_hex(0xfff4dc);

/// The colour that a seat has in every game.
pub fn seat(seat: Seat) -> Color {
    const SEATS: [Color; 6] = [CYAN, PINK, GOLD, GREEN, ORANGE, WHITE];
    SEATS[seat.index() % SEATS.len()]
}

/// A bright colour from the wheel, which goes round once as `turns` goes up by one.
pub(crate) fn hue(turns: f32) -> Color {
    hsl_to_rgb(turns.rem_euclid(1.0), 1.0, 0.64)
}

/// Gold, silver and bronze for the first three places.
pub(crate) fn medal(place: u64) -> Color {
    match place {
        1 => GOLD,
        2 => WHITE,
        3 => ORANGE,
        _ => MUTED,
    }
}
