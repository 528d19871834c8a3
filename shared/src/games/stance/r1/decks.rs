//! The cards that a fighter starts with, and the cards that can be drafted.

use crate::games::stance::Card;

/// The deck that each fighter starts with.
pub(super) const STARTER_DECK: [Card; 12] = {
    use Card::*;
    [Jab, Jab, Jab, Kick, Kick, Sweep, DiveKick, Move, Move, Jump, Crouch, Block]
};

/// The cards that a draft can offer. The cards after these enter a deck only through the perks of other
/// cards.
pub(super) fn draft_pool() -> &'static [Card] {
    &Card::ALL[Card::Uppercut as usize..Card::Haymaker as usize]
}
