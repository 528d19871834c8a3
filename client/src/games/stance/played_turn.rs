//! Both plans of a turn, and what came of each card.

use std::cmp::Ordering;

use macroquad::prelude::Rect;
use seedcade_shared::{
    Seat,
    games::stance::{Body, Deed, Outcome, Plan, SLOTS},
};

use super::{card, card_text};
use crate::{
    gfx::{Canvas, palette},
    stage::side_of,
};

#[derive(Clone, Copy, Default)]
pub(super) struct PlayedTurn {
    pub(super) plans: [Plan; 2],
    /// The cards that have acted so far.
    pub(super) deeds: [[Option<Deed>; SLOTS]; 2],
    /// The fighters after each slot in which a card has acted.
    pub(super) bodies: [Option<[Body; 2]>; SLOTS],
}

impl PlayedTurn {
    pub(super) fn draw_slot(&self, canvas: &mut Canvas, rect: Rect, seat: Seat, slot: usize) {
        match self.plans[side_of(seat)][slot] {
            Some(card) => card::draw(canvas, rect, card, seat),
            None => card::draw_slot(canvas, rect, slot),
        }
        match self.deeds[side_of(seat)][slot].map(|deed| deed.outcome) {
            Some(Outcome::Skipped(_)) => card::draw_stamp(canvas, rect, "Skipped", palette::RED),
            Some(Outcome::TooFar) => card::draw_stamp(canvas, rect, "Too far", palette::MUTED),
            Some(Outcome::Missed(_)) => card::draw_stamp(canvas, rect, "Missed", palette::MUTED),
            Some(Outcome::Blocked) => card::draw_stamp(canvas, rect, "Blocked", palette::CYAN),
            Some(Outcome::Hit(damage)) => {
                card::draw_stamp(canvas, rect, &format!("Hit {damage}"), palette::GOLD);
            }
            _ => {}
        }
    }

    /// Says what the card in a slot did, if it acted.
    pub(super) fn describe(&self, seat: Seat, slot: usize) -> Option<String> {
        let deed = self.deeds[side_of(seat)][slot]?;
        let (face, words) = (deed.card.face(), card_text::deed(deed));
        let more = match deed.outcome {
            Outcome::Done | Outcome::Hit(_) => card_text::effects(deed.card),
            Outcome::TooFar => format!("It reaches only {}.", face.reach),
            _ => String::new(),
        };
        let rivals = self.deeds[side_of(seat.rival())][slot].map(|theirs| theirs.card.face());
        let order = rivals.map(|theirs| {
            let when = match face.speed.cmp(&theirs.speed) {
                Ordering::Greater => "before",
                Ordering::Equal => "with",
                Ordering::Less => "after",
            };
            format!(" It acted {when} {}, at speed {} to {}.", theirs.name, face.speed, theirs.speed)
        });
        Some(format!("{words} {more}").trim_end().to_owned() + &order.unwrap_or_default())
    }
}
