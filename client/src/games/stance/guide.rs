//! The tips that guide a new player through their first bout. Each follows from the table as it stands, so the
//! player can ignore one, undo a card or reload the page, and still get a tip that fits.

use macroquad::prelude::Rect;
use seedcade_shared::games::stance::{Card, PICKS, Phase, Private, TRACK, View};

use super::{card_text, draft};
use crate::{
    gfx::{Text, Tint, palette},
    ui::{Button, Layout, TARGET, Ui},
    wording::count,
};

/// The room that is left for a tip above the fighters, on an upright screen.
pub(super) const HEIGHT: f32 = 36.0;

pub(super) struct Tip {
    pub(super) text: String,
    /// The card in the hand that the tip is about.
    pub(super) card: Option<Card>,
}

impl Tip {
    /// The tip for a player whose next card goes in the slot `cursor`.
    pub(super) fn of(view: &View, own: &Private, cursor: Option<usize>) -> Self {
        let plain = |text: &str| Self { text: text.into(), card: None };
        let (picks, placed) = (draft::taken(own).len(), own.slots.iter().flatten().count());
        let mut planned = own.slots.into_iter().zip(own.preview);
        let wasted = planned
            .find_map(|(card, stance)| Some((card.filter(|it| !it.face().from.contains(&stance))?, stance)));
        match (view.phase, wasted) {
            (Phase::Draft, _) if picks == 1 => plain(
                "Green marks are the stances that a card works from: air, standing, crouching. Orange ones are those it hits.",
            ),
            (Phase::Draft, _) if picks < PICKS => {
                plain("Add two cards to your deck. The numbers on a card are its speed, its reach and its damage.")
            }
            (Phase::Draft, _) => plain("They are yours for the rest of the match. Press Done."),
            (_, Some((card, stance))) => plain(&format!(
                "{} will be skipped, because you will be {}. Press it to take it back.",
                card.face().name,
                card_text::stance(stance)
            )),
            _ if view.turn == 2 && placed == 0 => {
                plain("Your rival plans too. Look back shows why each card hit or missed. Then plan your answer.")
            }
            _ => cursor.and_then(|slot| Self::next_card(view, own, slot)).unwrap_or_else(|| {
                plain("Press Fight. Both plans play from left to right, and in each slot the faster card acts first.")
            }),
        }
    }

    /// Suggests an attack that would hit a rival who does nothing, or else a card that leads to one.
    fn next_card(view: &View, own: &Private, slot: usize) -> Option<Self> {
        let advances: u8 = view.fighters.iter().map(|fighter| fighter.body.advance).sum();
        let after = |distance: u8, card: &Card| distance.saturating_add_signed(-card.face().step).max(1);
        let distance = own.slots[..slot].iter().flatten().fold((TRACK - 1).saturating_sub(advances), after);
        let usable = || own.hand.iter().copied().filter(|card| card.face().from.contains(&own.preview[slot]));
        let tip = |card: Card, words: String| Self {
            text: format!("Press {}. {words}", card.face().name),
            card: Some(card),
        };

        let attacks =
            usable().filter(|card| card.face().damage > 0 && card.face().reach >= after(distance, card));
        let attack = attacks.max_by_key(|card| card.face().damage + card.face().speed).map(|card| {
            let (reach, away) = (count(card.face().reach, "cell"), after(distance, &card));
            tip(
                card,
                format!("It reaches {reach}, and your rival will be {away} away. Faster cards strike first."),
            )
        });
        let step = usable().find(|card| card.face().step > 0 && distance > 1).map(|card| {
            tip(card, format!("It steps closer. No attack of yours reaches {}.", count(distance, "cell")))
        });
        let opening = usable().find_map(|card| {
            let stance = card.face().into.filter(|&stance| stance != own.preview[slot])?;
            let dim = own.hand.iter().find(|it| it.face().damage > 0 && it.face().from == [stance])?;
            Some(tip(
                card,
                format!("{} is dim because it works only {}.", dim.face().name, card_text::stance(stance)),
            ))
        });
        attack.or(step).or(opening)
    }

    /// Draws the tip along the top of `arena`, and returns whether the player turned the tips off.
    pub(super) fn draw(&self, ui: &mut Ui, mut arena: Rect) -> bool {
        let style = Text::SMALL.color(palette::WHITE);
        // A low arena has no room above the fighters, so the tip and its button stand on either side of them.
        let is_low = arena.w > 4.5 * arena.h;
        let (mut words, button);
        if is_low {
            arena = arena.inset(6.0, 0.0);
            (words, button) = (arena.cut_left(arena.w * 0.33), arena.cut_right(74.0).middle(74.0, TARGET));
        } else {
            arena.cut_top(12.0);
            let width = (arena.w - 12.0).min(620.0);
            let height = (ui.canvas.paragraph_height(&self.text, width - 102.0, style) + 8.0).max(TARGET);
            words = Rect { h: height, ..arena }.middle(width, height);
            button = words.cut_right(74.0).middle(74.0, TARGET);
        }
        ui.canvas.panel(words, 10.0, palette::NIGHT.faded(0.85));
        ui.canvas.border(words, 10.0, 1.3, palette::GOLD);
        ui.canvas.paragraph(&self.text, words.inset(10.0, 0.0), style);
        let is_pressed = ui.button(button, Button::card("No tips"));
        ui.canvas.text("No tips", button, Text::SMALL.color(palette::MUTED).centred());
        is_pressed
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn tip(hand: &Value, slots: [Option<&str>; 2], preview: &str) -> String {
        let mut view = View::default();
        (view.phase, view.turn) = (Phase::Plan, 1);
        view.fighters.iter_mut().for_each(|fighter| fighter.body.advance = 2);
        let own = json!({
            "seat": 0, "cards": [], "offers": [], "cut": null, "hand": hand,
            "slots": [slots[0], slots[1], null, null, null],
            "preview": ["standing", preview, preview, preview, preview, preview],
        });
        let cursor = slots.iter().flatten().count();
        Tip::of(&view, &serde_json::from_value(own).unwrap(), Some(cursor)).text
    }

    #[test]
    fn a_tip_fits_the_distance_and_the_stance_that_the_plan_leads_to() {
        let tips = [
            (
                json!(["jab", "kick"]),
                [None, None],
                "standing",
                "Press Kick. It reaches 2 cells, and your rival will be 2 away",
            ),
            (json!(["jab", "move"]), [None, None], "standing", "Press Move. It steps closer."),
            (
                json!(["jab"]),
                [Some("move"), None],
                "standing",
                "Press Jab. It reaches 1 cell, and your rival will be 1 away",
            ),
            (
                json!(["sweep", "crouch"]),
                [None, None],
                "standing",
                "Press Crouch. Sweep is dim because it works only crouching.",
            ),
            (
                json!([]),
                [Some("crouch"), Some("kick")],
                "crouching",
                "Kick will be skipped, because you will be crouching.",
            ),
            (json!(["block"]), [Some("kick"), None], "standing", "Press Fight."),
        ];
        for (hand, slots, preview, start) in tips {
            let tip = tip(&hand, slots, preview);
            assert!(tip.starts_with(start), "{tip}");
        }
    }
}
