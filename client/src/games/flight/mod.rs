//! Sector 7G and Hoshi: their controls and their look.

mod art;
mod controls;
mod effects;
mod help;
mod hud;
mod landscape;
mod pace;
mod scene;
mod sounds;
mod space;
mod stage;
mod upgrade_picker;
mod variant;
mod words;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::GameInfo,
    games::flight::{self as rules, SPACE_SIZE, View},
    replay::Exhibition,
};

use self::stage::FlightStage;
pub(super) use self::variant::FlightVariant;
use crate::{
    audio::Track,
    gfx::{Canvas, palette},
    input::Action,
    stage::{ClientGame, Help, Stage, px, ships},
    ui::Ui,
};

impl ClientGame for FlightVariant {
    fn id(&self) -> &'static str {
        self.pick(rules::SECTOR_7G, rules::HOSHI)
    }

    fn tagline(&self) -> &'static str {
        self.pick("Grab the nodes. Outrun the alarm.", "Fly close. Build your ship.")
    }

    fn goal(&self) -> &'static str {
        self.pick("Take the green nodes, and get out of each sector.", "Shoot down as many waves as you can.")
    }

    fn usual_minutes(&self) -> u8 {
        4
    }

    fn action_labels(&self, rules: &GameInfo) -> [&'static str; Action::ALL.len()] {
        let shift = if rules.controls.contains(&"engines") { "Power" } else { "" };
        ["Turn left", "Turn right", "Thrust", "", "Fire", shift]
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        self.pick(landscape::draw_sector as fn(&mut _, _, _), landscape::draw_hoshi)(canvas, rect, time);
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(*self, canvas, rect, time);
    }

    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
        let (centre, radius) = (px(SPACE_SIZE) / 2.0, rect.size().min_element() / 2.0);
        match start.view::<View>().filter(|view| !view.enemies.is_empty()) {
            Some(view) => hud::radar::draw(canvas, (rect.center(), radius), &view, centre, centre.x),
            // A wave that has yet to arrive has no layout to show.
            None => self.draw_poster(canvas, rect, 0.0),
        }
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        ships::ship(canvas, seat, centre, Vec2::NEG_Y * radius, palette::seat(seat));
    }

    fn help(&self, ui: &Ui, rules: &GameInfo) -> Help {
        help::help(*self, ui, rules)
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("sectors", "sector"), ("waves", "wave"), ("kills", "kill"), ("nodes", "node")]
    }

    fn music(&self) -> &'static [&'static Track] {
        sounds::tracks(*self)
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(FlightStage::new(*self))
    }

    fn has_ghosts(&self) -> bool {
        true
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        self.pick(sounds::ALL, &[])
    }
}
