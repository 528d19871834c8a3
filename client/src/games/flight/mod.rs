//! Sector 7G and Hoshi: their controls and their look.

mod art;
mod controls;
mod effects;
mod help;
mod hud;
mod landscape;
mod scene;
mod sounds;
mod space;
mod variant;
mod words;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{Controls, GameInfo},
    games::flight::{self as rules, Event, SPACE_SIZE, Ship, View},
    replay::Exhibition,
};

pub(super) use self::variant::FlightVariant;
use self::{controls::FlightControls, effects::FlightEffects, scene::FlightScene};
use super::ending;
use crate::{
    audio::Track,
    gfx::{Canvas, across_wrap, palette},
    input::{Action, Intent},
    roster::{Roster, ViewMode},
    stage::{
        ClientGame, Corrections, Help, MatchSource, MirroredFrame, OverlayAreas, Stage, direction, px, ships,
    },
    ui::Ui,
};

impl ClientGame for FlightVariant {
    fn id(&self) -> &'static str {
        self.pick(rules::SECTOR_7G, rules::HOSHI)
    }

    fn tagline(&self) -> &'static str {
        self.pick("Steer, and the stars spin round you.", "Outfly waves that hunt you.")
    }

    fn goal(&self) -> &'static str {
        self.pick("Clear each sector of enemies and green nodes.", "Shoot down as many waves as you can.")
    }

    fn usual_minutes(&self) -> u8 {
        self.pick(9, 2)
    }

    fn action_labels(&self, _: &GameInfo) -> [&'static str; Action::ALL.len()] {
        ["Turn left", "Turn right", "Thrust", "", "Fire", ""]
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        self.pick(landscape::draw_sector as fn(&mut _, _, _), landscape::draw_hoshi)(canvas, rect, time);
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(*self, canvas, rect, time);
    }

    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
        let (centre, reach) = (px(SPACE_SIZE) / 2.0, SPACE_SIZE.to_px()[0] / 2.0);
        let radius = rect.size().min_element() / 2.0;
        start
            .view()
            .into_iter()
            .for_each(|view| hud::draw_radar(canvas, (rect.center(), radius), &view, centre, reach));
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
        let (ship_controls, corrections, effects, status, ending, last_flying) = Default::default();
        Box::new(FlightStage {
            variant: *self,
            ship_controls,
            corrections,
            effects,
            status,
            ending,
            last_flying,
        })
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        self.pick(sounds::ALL, &[])
    }
}

struct FlightStage {
    variant: FlightVariant,
    ship_controls: FlightControls,
    corrections: Corrections,
    effects: FlightEffects,
    status: String,
    ending: Option<String>,
    /// The seats that were flying when any last was.
    last_flying: Vec<Seat>,
}

impl FlightStage {
    fn follow_ending(&mut self, view: &View, roster: &Roster) {
        if view.flying().next().is_some() {
            self.last_flying = view.flying().map(|ship| ship.seat).collect();
            self.ending = ending::time_limit(view.ticks);
            return;
        }
        // The run was cut short if the last to fly left instead of being destroyed.
        let was_last = |ship: &&Ship| self.last_flying.is_empty() || self.last_flying.contains(&ship.seat);
        let is_destroyed = view.ships.iter().filter(was_last).any(|ship| ship.left_with.is_none());
        let whose = match view.ships.len() {
            1 if roster.own.is_empty() => "The",
            1 => "Your",
            _ => "The team’s last",
        };
        let level = self.variant.level(view.level).to_lowercase();
        self.ending = is_destroyed.then(|| format!("{whose} ship was destroyed in {level}."));
    }
}

impl Stage for FlightStage {
    fn controls(&mut self, seat: Seat, intent: Intent, dt: f32) -> Controls {
        self.ship_controls.controls(self.variant, seat, intent, dt)
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        let MirroredFrame { predicted: view, confirmed, mispredicted, blend, events, dt } =
            source.mirrored_frame::<View, Event>(ui.dt)?;
        self.follow_ending(&confirmed, roster);
        let error = |(ship, guess): (&Ship, &Ship)| {
            let turn = direction(ship.heading).angle_between(direction(guess.heading));
            (across_wrap(px(guess.pos) - px(ship.pos), px(SPACE_SIZE)), turn)
        };
        self.corrections
            .update(view.ships.iter().zip(mispredicted.iter().flat_map(|guess| &guess.ships)).map(error), dt);
        let (variant, corrections, time) = (self.variant, &self.corrections, self.effects.time);
        let scene = FlightScene { variant, view: &view, roster, corrections, lag: 1.0 - blend, time };
        let panes = scene.panes(area);
        self.ship_controls
            .observe(&view, panes.iter().map(|pane| (pane.owner.seat, pane.viewport.rect.center())));
        self.effects.update(&scene, &events, dt, ui.quality);
        sounds::play(&scene, &events, dt, &mut ui.audio);
        self.status = hud::describe(&scene, panes.first()?.owner);

        space::draw_sky(ui, &scene);
        for pane in &panes {
            let mark = ui.canvas.mark();
            space::draw(ui, &scene, pane, &self.effects);
            ui.canvas.clip_since(mark, if panes.len() > 1 { pane.viewport.rect } else { ui.screen }, 0.0);
        }
        (roster.mode != ViewMode::Demo)
            .then(|| OverlayAreas { button: hud::draw(ui, area, &scene, &panes), touch_controls: Some(area) })
    }

    fn status(&self) -> &str {
        &self.status
    }

    fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }
}
