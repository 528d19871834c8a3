//! The cards in a player's hand. Each keeps its place for the whole turn, so a second tap finds a gap, and not the
//! next card.

use seedcade_shared::games::stance::{Card, Move, Private};

use super::{
    card,
    card_input::CardInput,
    layout::{StanceLayout, card_place},
};
use crate::{
    gfx::palette,
    ui::{FocusPriority, Ui},
};

#[derive(Default)]
pub(super) struct Hand {
    /// The cards that were dealt, each with its place. Of several that are alike, the later ones leave first.
    dealt: Vec<(Card, usize)>,
}

impl Hand {
    /// Draws the hand, with a glow on any card that is `suggested`. `cursor` is the slot for the next card.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        layout: &StanceLayout,
        own: &Private,
        cursor: Option<usize>,
        mut suggested: Option<Card>,
        input: &mut CardInput,
    ) {
        if self.dealt.is_empty() {
            self.dealt = own.hand.iter().chain(own.slots.iter().flatten()).copied().zip(0..).collect();
        }
        let count = self.dealt.len();
        let columns = if layout.is_tall { count.div_ceil(2) } else { count };
        let priority = if cursor.is_some() { FocusPriority::First } else { FocusPriority::None };
        let held = self.held(&own.hand);
        for &(card, place) in &held {
            let (rect, mark) = (card_place(layout.lower, columns, count, place), ui.canvas.mark());
            let touch = ui.hotspot(rect, &format!("Place {}", card.face().name), priority);
            input.card(ui, rect, card, touch, cursor.map(|slot| Move::Place { card, slot: slot as u8 }));
            if touch.clicked {
                // It goes behind the other cards that are held, so it is the copy that leaves.
                self.dealt.sort_by_key(|it| (!held.contains(it), it.1 == place));
            }
            if suggested.take_if(|it| *it == card).is_some() {
                card::draw_glow(&mut ui.canvas, rect, palette::GOLD);
            }
            let fits = cursor.is_some_and(|slot| card.face().from.contains(&own.preview[slot]));
            ui.canvas.fade_since(mark, if fits { 1.0 } else { 0.45 });
        }
    }

    /// The dealt cards that are still in `hand`, in the order of their places.
    fn held(&self, hand: &[Card]) -> Vec<(Card, usize)> {
        let mut left = hand.to_vec();
        let mut take = |card| left.iter().position(|&it| it == card).map(|index| left.swap_remove(index));
        let mut held: Vec<_> = self.dealt.iter().copied().filter(|&(card, _)| take(card).is_some()).collect();
        held.sort_by_key(|&(_, place)| place);
        held
    }
}
