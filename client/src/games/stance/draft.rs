//! The draft, in which a player takes cards from those on offer, and may remove one from their deck.

use seedcade_shared::games::stance::{Card, Move, PICKS, Private};

use super::{
    card,
    card_input::CardInput,
    layout::{StanceLayout, card_place},
};
use crate::{
    gfx::palette,
    ui::{FocusPriority, Ui},
};

/// Which cards the draft shows.
#[derive(Clone, Copy, Default)]
pub(super) enum Draft {
    #[default]
    Offers,
    /// The player's own cards, with the one that they have pressed once, to read it.
    Deck(Option<Card>),
}

impl Draft {
    /// Draws the draft, and returns a sentence that tells the player what to do.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        layout: &StanceLayout,
        own: &Private,
        input: &mut CardInput,
    ) -> String {
        let (task, label, other) = match self {
            Self::Offers => (offers(ui, layout, own, input), "My deck", Self::Deck(None)),
            Self::Deck(read) => (deck(ui, layout, own, read, input), "Offers", Self::Offers),
        };
        if ui.button(layout.buttons[1], label) {
            *self = other;
        }
        task
    }
}

/// The offered cards that the player has taken.
pub(super) fn taken(own: &Private) -> Vec<Card> {
    own.offers.iter().filter(|(_, is_picked)| *is_picked).map(|&(card, _)| card).collect()
}

fn offers(ui: &mut Ui, layout: &StanceLayout, own: &Private, input: &mut CardInput) -> String {
    let picks = taken(own).len();
    for (index, &(card, is_picked)) in own.offers.iter().enumerate() {
        let (rect, mark) = (
            card_place(layout.rows(), if layout.is_tall { 2 } else { 4 }, own.offers.len(), index),
            ui.canvas.mark(),
        );
        let (verb, play) =
            if is_picked { ("Put back", Move::Unpick(card)) } else { ("Take", Move::Pick(card)) };
        let (touch, is_open) = (
            ui.hotspot(rect, &format!("{verb} {}", card.face().name), FocusPriority::First),
            is_picked || picks < PICKS,
        );
        input.card(ui, rect, card, touch, is_open.then_some(play));
        if is_picked {
            card::draw_tag(&mut ui.canvas, rect, "Taken", palette::GREEN);
        }
        ui.canvas.fade_since(mark, if is_open { 1.0 } else { 0.45 });
    }
    format!("Draft: take two cards ({picks} taken). You may remove one from your deck.")
}

fn deck(
    ui: &mut Ui,
    layout: &StanceLayout,
    own: &Private,
    read: &mut Option<Card>,
    input: &mut CardInput,
) -> String {
    let kinds: Vec<_> = own.cards.chunk_by(PartialEq::eq).collect();
    let taken = taken(own);
    let count = kinds.len() + taken.len();
    let columns =
        if layout.is_tall { count.isqrt().max(3) + usize::from(count > 9) } else { count.div_ceil(2) };
    for (index, copies) in kinds.iter().enumerate() {
        let (rect, card) = (card_place(layout.rows(), columns, count, index), copies[0]);
        let is_read = *read == Some(card);
        let (verb, play) = match Some(card) {
            this if this == own.cut => ("Keep", Some(Move::Uncut)),
            _ if is_read => ("Remove", Some(Move::Cut(card))),
            _ => ("Read", None),
        };
        let touch = ui.hotspot(rect, &format!("{verb} {}", card.face().name), FocusPriority::First);
        input.card(ui, rect, card, touch, play);
        if touch.clicked {
            *read = play.is_none().then_some(card);
        }
        if own.cut == Some(card) {
            card::draw_tag(&mut ui.canvas, rect, "One goes", palette::RED);
        } else if is_read {
            card::draw_tag(&mut ui.canvas, rect, "Remove?", palette::GOLD);
        } else if copies.len() > 1 {
            card::draw_tag(&mut ui.canvas, rect, &format!("x {}", copies.len()), palette::MUTED);
        }
    }
    // A card that was just taken cannot be removed. It is put back among the offers instead.
    for (index, card) in (kinds.len()..).zip(taken) {
        let rect = card_place(layout.rows(), columns, count, index);
        let touch = ui.hotspot(rect, &format!("Read {}, just taken", card.face().name), FocusPriority::First);
        input.card(ui, rect, card, touch, None);
        read.take_if(|_| touch.clicked);
        card::draw_tag(&mut ui.canvas, rect, "Taken", palette::GREEN);
    }
    format!(
        "Draft: your deck. {}",
        own.cut.map_or("Press a card to read it, and again to remove it.".into(), |card| format!(
            "One {} goes.",
            card.face().name
        ))
    )
}
