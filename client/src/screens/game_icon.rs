//! The small picture that stands for a game in a list.

use macroquad::prelude::Rect;
use seedcade_shared::Seat;

use crate::{games, stage::ClientGame, ui::Ui};

/// Draws one of the game's seat icons in the middle of `rect`. Several games have the same ships, so
/// neighbouring games take different seats.
pub(super) fn draw(ui: &mut Ui, rect: Rect, game: &dyn ClientGame) {
    let nth = games::all().iter().position(|other| other.id() == game.id()).unwrap_or(0) as u8;
    let seat = Seat(nth % 3 % game.newest().max_seats);
    game.draw_seat_icon(&mut ui.canvas, seat, rect.center(), rect.size().min_element() * 0.42);
}
