//! Five Point Five: its controls and its look.

mod announcer;
mod arena;
mod art;
mod effects;
mod help;
mod hud;
mod landscape;
mod motion;
mod scene;
mod sounds;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::Controls,
    games::five_point_five::{self as rules, Event, FIRE, LEFT, Phase, RIGHT, Status, THRUST, View},
    replay::Exhibition,
    session::Mirror,
};

use self::{announcer::Announcer, effects::ArenaEffects, hud::ArenaHud, motion::Motion, scene::ArenaScene};
use super::ending;
use crate::{
    audio::{Track, music},
    fx::ease_out,
    gfx::{Canvas, Viewport, palette},
    input::{Action, Intent},
    roster::{Roster, ViewMode},
    stage::{
        ClientGame, HelpCard, Highlight, MatchSource, MirroredFrame, OverlayAreas, ShipButtons, Stage,
        Steering, direction, px, ships,
    },
    ui::Ui,
    wording::count,
};

const BUTTONS: ShipButtons = ShipButtons { left: LEFT, right: RIGHT, thrust: THRUST, fire: FIRE };

pub(super) struct FivePointFiveClient;

impl ClientGame for FivePointFiveClient {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Clear the rocks. Then duel."
    }

    fn goal(&self) -> &'static str {
        "Clear the rocks, then be the last ship flying."
    }

    fn usual_minutes(&self) -> u8 {
        3
    }

    fn action_labels(&self) -> [&'static str; Action::ALL.len()] {
        ["Turn left", "Turn right", "Thrust", "", "Fire"]
    }

    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
        start.view().into_iter().for_each(|view| arena::draw_level(canvas, rect, &view));
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        landscape::draw(canvas, rect, time);
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        ships::ship(canvas, seat, centre, Vec2::NEG_Y * radius, palette::seat(seat));
    }

    fn help_cards(&self, ui: &Ui) -> [HelpCard; 4] {
        help::help_cards(ui)
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("rounds", "round"), ("kills", "kill"), ("rocks", "rock")]
    }

    fn music(&self) -> &'static [&'static Track] {
        &[&music::ACTION, &music::CLIMAX]
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(ArenaStage::default())
    }

    fn highlight(&self, finished: &Mirror) -> Option<Highlight> {
        let view =
            finished.confirmed::<View>().filter(|view| matches!(view.phase, Phase::RoundOver { .. }))?;
        let last_tick = finished.rewind(view.phase_ticks + 1).step::<Event>()?;
        let kill = last_tick.into_iter().find_map(|event| match event {
            Event::Destroyed { pos, .. } => Some(px(pos)),
            _ => None,
        })?;
        let stage = Box::new(ArenaStage { focus: kill, ..ArenaStage::default() });
        Some(Highlight { title: "Final kill", ticks_ago: view.phase_ticks, stage })
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

#[derive(Default)]
struct ArenaStage {
    steering: Steering,
    motion: Motion,
    effects: ArenaEffects,
    announcer: Announcer,
    /// The seconds of the match that have been shown. In a replay they can pass faster or slower than real
    /// time.
    time: f32,
    /// The point that a highlight zooms in on.
    focus: Vec2,
    ending: Option<String>,
}

impl Stage for ArenaStage {
    fn controls(&self, seat: Seat, intent: Intent, dt: f32) -> Controls {
        self.steering.controls(BUTTONS, seat, intent, dt)
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        let MirroredFrame { predicted, confirmed, mispredicted, blend, events, dt } =
            source.mirrored_frame::<View, Event>(ui.dt)?;
        let (view, confirmed) = (&predicted, &confirmed);
        self.time += dt;
        self.ending = describe_ending(confirmed, roster);
        self.motion.update(view, mispredicted.as_ref(), blend, dt);

        let hud = ArenaHud::arrange(area, px(view.arena), view.ships.len());
        let (viewport, window) = match roster.mode {
            ViewMode::Demo => (Viewport::cover(px(view.arena), area), area),
            ViewMode::Highlight => {
                let whole = Viewport::fit(px(view.arena), area);
                (whole.magnified(1.0 + ease_out(self.time * 0.6) * 1.2, self.focus), whole.rect)
            }
            _ => (hud.viewport, hud.viewport.rect),
        };
        let shake = if ui.quality.shakes { self.effects.shake(self.time) } else { Vec2::ZERO };
        let (viewport, window, motion) = (viewport.shifted(shake), window.offset(shake), &self.motion);
        let scene = ArenaScene {
            view,
            confirmed,
            motion,
            roster,
            viewport,
            window,
            quality: ui.quality,
            time: self.time,
        };
        let headings = view.ships.iter().map(|ship| viewport.direction_to_screen(direction(ship.heading)));
        self.steering.observe(headings, view.turn_rate);
        self.announcer.update(&scene, dt, &mut ui.audio);
        self.effects.update(&scene, &events, dt);
        sounds::play(&scene, &events, dt, &mut ui.audio);

        arena::draw(ui, &scene, &self.effects, self.announcer.danger());
        if matches!(roster.mode, ViewMode::Demo | ViewMode::Highlight) {
            return None;
        }
        self.announcer.draw(ui, &scene);
        Some(OverlayAreas { button: hud.draw(ui, &scene), touch_controls: Some(hud.touch_area) })
    }

    fn status(&self) -> &str {
        self.announcer.status()
    }

    fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }
}

fn describe_ending(view: &View, roster: &Roster) -> Option<String> {
    let staying = view.ships.iter().filter(|ship| ship.status != Status::Left).count();
    if staying < 2 || !matches!(view.phase, Phase::RoundOver { .. }) {
        return None;
    }
    // The rules limit the rounds, in case many are drawn.
    let most_rounds = view.ships.len() * usize::from(view.wins_needed.saturating_sub(1)) + 3;
    ending::first_to(roster, view.ships.iter().map(|ship| ship.wins), view.wins_needed, "round").or_else(
        || {
            let merits = view.ships.iter().map(|ship| (ship.wins, ship.score));
            (usize::from(view.round) >= most_rounds)
                .then(|| ending::leader_after(roster, merits, &count(view.round, "round")))
        },
    )
}
