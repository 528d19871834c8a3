//! The draft: the cards on offer, or one's own deck to remove a card from.

use seedcade_shared::games::stance::{Move, PICKS, Private};

use super::{
    card,
    plan::{Plan, card_place},
    table::Handling,
};
use crate::{gfx::palette, ui::Ui};

#[derive(Default)]
pub(super) struct Draft {
    shows_deck: bool,
}

impl Draft {
    /// Gives what the player is to do, in words.
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        plan: &Plan,
        own: &Private,
        handling: &mut Handling,
    ) -> String {
        let task =
            if self.shows_deck { deck(ui, plan, own, handling) } else { offers(ui, plan, own, handling) };
        self.shows_deck ^= ui.button(plan.buttons[1], if self.shows_deck { "Offers" } else { "My deck" });
        task
    }
}

fn offers(ui: &mut Ui, plan: &Plan, own: &Private, handling: &mut Handling) -> String {
    let picks = own.offers.iter().filter(|(_, is_picked)| *is_picked).count();
    for (index, &(card, is_picked)) in own.offers.iter().enumerate() {
        let (rect, mark) = (
            card_place(plan.rows(), if plan.is_tall { 2 } else { 4 }, own.offers.len(), index),
            ui.canvas.mark(),
        );
        let (verb, play) =
            if is_picked { ("Put back", Move::Unpick(card)) } else { ("Take", Move::Pick(card)) };
        let (touch, is_open) =
            (ui.hotspot(rect, &format!("{verb} {}", card.face().name), true), is_picked || picks < PICKS);
        handling.card(ui, rect, card, touch, is_open.then_some(play));
        if is_picked {
            card::draw_tag(&mut ui.canvas, rect, "Taken", palette::GREEN);
        }
        ui.canvas.fade_since(mark, if is_open { 1.0 } else { 0.45 });
    }
    format!("Draft: take two cards ({picks} taken). You may remove one from your deck.")
}

fn deck(ui: &mut Ui, plan: &Plan, own: &Private, handling: &mut Handling) -> String {
    let kinds: Vec<_> = own.cards.chunk_by(PartialEq::eq).collect();
    let columns = if plan.is_tall {
        kinds.len().isqrt().max(3) + usize::from(kinds.len() > 9)
    } else {
        kinds.len().div_ceil(2)
    };
    for (index, copies) in kinds.iter().enumerate() {
        let (rect, card) = (card_place(plan.rows(), columns, kinds.len(), index), copies[0]);
        let (verb, play) =
            if own.cut == Some(card) { ("Keep", Move::Uncut) } else { ("Remove", Move::Cut(card)) };
        let touch = ui.hotspot(rect, &format!("{verb} {}", card.face().name), true);
        handling.card(ui, rect, card, touch, Some(play));
        if own.cut == Some(card) {
            card::draw_tag(&mut ui.canvas, rect, "One goes", palette::RED);
        } else if copies.len() > 1 {
            card::draw_tag(&mut ui.canvas, rect, &format!("x {}", copies.len()), palette::MUTED);
        }
    }
    format!(
        "Draft: your deck. {}",
        own.cut.map_or("Press a card to remove it.".into(), |card| format!("One {} goes.", card.face().name))
    )
}
