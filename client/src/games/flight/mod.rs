//! Sector 7G and Hoshi: their controls and their look.

mod art;
mod controls;
mod effects;
mod help;
mod hud;
mod scene;
mod sounds;
mod space;
mod variant;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::Controls,
    games::flight::{self as rules, Event, SPACE_SIZE, Ship, View},
    replay::Exhibition,
};

pub(super) use self::variant::FlightVariant;
use self::{controls::FlightControls, effects::FlightEffects, scene::FlightScene};
use crate::{
    audio::Track,
    gfx::{Canvas, across_wrap, palette},
    input::{Action, Intent},
    roster::{Roster, ViewMode},
    stage::{
        ClientGame, Corrections, HelpCard, MatchSource, MirroredFrame, OverlayAreas, Stage, direction, px,
        ships,
    },
    ui::{Layout, Ui},
};

impl ClientGame for FlightVariant {
    fn id(&self) -> &'static str {
        self.pick(rules::SECTOR_7G, rules::HOSHI)
    }

    fn tagline(&self) -> &'static str {
        self.pick("Steer, and the stars spin round you.", "Outfly waves that hunt you.")
    }

    fn action_labels(&self) -> [&'static str; Action::ALL.len()] {
        ["Turn left", "Turn right", "Thrust", "", "Fire"]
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

    fn help_cards(&self, ui: &Ui) -> [HelpCard; 4] {
        help::help_cards(*self, ui)
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("sectors", "sector"), ("waves", "wave"), ("kills", "kill"), ("nodes", "node")]
    }

    fn music(&self) -> &'static [&'static Track] {
        self.pick(&[&sounds::DRIFT], &[&sounds::HUNT])
    }

    fn stage(&self) -> Box<dyn Stage> {
        let (ship_controls, corrections, effects, status) = Default::default();
        Box::new(FlightStage { variant: *self, ship_controls, corrections, effects, status })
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
}

impl Stage for FlightStage {
    fn controls(&self, seat: Seat, intent: Intent, dt: f32) -> Controls {
        self.ship_controls.controls(self.variant, seat, intent, dt)
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        let MirroredFrame { predicted: view, mispredicted, blend, events, dt, .. } =
            source.mirrored_frame::<View, Event>(ui.dt)?;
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
            ui.canvas.cull_since(
                mark,
                if panes.len() > 1 { pane.viewport.rect } else { ui.screen.inset(-200.0, -200.0) },
            );
        }
        (roster.mode != ViewMode::Demo)
            .then(|| OverlayAreas { button: hud::draw(ui, area, &scene, &panes), touch_controls: Some(area) })
    }

    fn status(&self) -> &str {
        &self.status
    }
}
