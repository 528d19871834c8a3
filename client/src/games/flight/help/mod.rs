//! The flight games' posters, the hint on their controls, and their rules on one screen.

mod cards;
mod hint;
mod lessons;
mod poster;
mod sheet;

use seedcade_shared::game::GameInfo;

pub(super) use self::{hint::hint, poster::draw_poster};
use super::FlightVariant;
use crate::{stage::Help, ui::Ui};

pub(super) fn help(variant: FlightVariant, ui: &Ui, rules: &GameInfo) -> Help {
    if rules.revision > 1 { sheet::sheet(variant, ui) } else { Help::Cards(cards::cards(variant, ui).into()) }
}
