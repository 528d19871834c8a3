//! Tells the picker which upgrades are on offer between Hoshi's waves.

use std::iter::repeat_n;

use macroquad::prelude::Vec2;
use seedcade_shared::games::flight::{Ship, Upgrade, View};

use super::{art, words};
use crate::{
    gfx::{Canvas, palette},
    stage::{Card, CardLook, Hand, Picker},
    ui::Ui,
};

impl Card for Upgrade {
    const NOUN: &'static str = "an upgrade";
    const HEADING: &'static str = "Upgrades";

    fn look(self) -> CardLook {
        let (name, effect) = words::upgrade(self);
        CardLook { name, effect, color: art::upgrade_color(self) }
    }

    fn draw_icon(self, canvas: &mut Canvas, centre: Vec2, radius: f32) {
        art::upgrade_icon(canvas, self, centre, radius);
    }
}

pub(super) fn update(picker: &mut Picker<Upgrade>, confirmed: &View, ui: &Ui) {
    let hand = |ship: &Ship| {
        let copies = |upgrade| repeat_n(upgrade, ship.upgrades.rank(upgrade).into());
        let held = Upgrade::ALL.into_iter().flat_map(copies).collect();
        Hand { offer: ship.offer, held, color: palette::seat(ship.seat) }
    };
    let wave = (confirmed.lull > 0).then_some(confirmed.level);
    picker.update(wave, confirmed.ships.iter().map(hand).collect(), ui);
}
