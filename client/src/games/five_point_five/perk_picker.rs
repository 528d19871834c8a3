//! Tells the picker which perks are on offer between rounds.

use macroquad::prelude::Vec2;
use seedcade_shared::games::five_point_five::{Perk, Phase, Ship, View};

use super::{
    art,
    perks::{self, PerkLook},
};
use crate::{
    gfx::Canvas,
    stage::{Card, CardLook, Hand, Picker},
    ui::Ui,
};

pub(super) type PerkPicker = Picker<Perk>;

impl Card for Perk {
    const NOUN: &'static str = "a perk";
    const HEADING: &'static str = "Perks";

    fn look(self) -> CardLook {
        let PerkLook { name, effect, color, .. } = perks::look(self);
        CardLook { name, effect, color }
    }

    fn draw_icon(self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        perks::draw_icon(canvas, self, centre, radius);
    }
}

pub(super) fn update(picker: &mut PerkPicker, confirmed: &View, ui: &Ui) {
    // The offers stay through the next countdown, to show what was taken.
    let round = match confirmed.phase {
        Phase::RoundOver { .. } => Some(confirmed.round),
        Phase::Countdown => confirmed.round.checked_sub(1),
        _ => None,
    };
    let hand =
        |ship: &Ship| Hand { offer: ship.offer, held: ship.perks.clone(), color: art::ship_color(ship) };
    picker.update(round.map(u16::from), confirmed.ships.iter().map(hand).collect(), ui);
}
