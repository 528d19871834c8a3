//! Five Point Five: its controls and its look.

mod announcer;
mod arena;
mod art;
mod camera;
mod effects;
#[cfg(test)]
mod fixtures;
mod flares;
mod framing;
mod grid;
mod hazards;
mod help;
mod hud;
mod instant_replay;
mod labels;
mod landscape;
mod motion;
mod music;
mod picture;
mod rocks;
mod scene;
mod ship_art;
mod sky;
mod sounds;
mod trails;
mod weapons;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::Controls,
    games::five_point_five::{self as rules, Event, FIRE, LEFT, Phase, RIGHT, Status, THRUST, View},
    replay::Exhibition,
    session::Mirror,
};

use self::{
    announcer::Announcer, framing::Kill, hud::ArenaHud, instant_replay::InstantReplay, picture::ArenaPicture,
};
use super::ending;
use crate::{
    audio::Track,
    gfx::{Canvas, Viewport, palette},
    input::{Action, Intent},
    roster::{Roster, ViewMode},
    stage::{
        ClientGame, HelpCard, Highlight, MatchSource, OverlayAreas, ShipButtons, Stage, Steering, direction,
        px, ships,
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
        music::TRACKS
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(ArenaStage::default())
    }

    fn highlight(&self, finished: &Mirror) -> Option<Highlight> {
        let (kill, ticks_ago) = Kill::deciding(finished)?;
        let stage = Box::new(ArenaStage { picture: ArenaPicture::of_kill(kill), ..ArenaStage::default() });
        Some(Highlight { title: "Final kill", ticks_ago, stage })
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

#[derive(Default)]
struct ArenaStage {
    steering: Steering,
    picture: ArenaPicture,
    instant_replay: InstantReplay,
    announcer: Announcer,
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
        let frame = source.mirrored_frame::<View, Event>(ui.dt)?;
        let (view, confirmed, dt) = (&frame.predicted, &frame.confirmed, frame.dt);
        self.ending = describe_ending(confirmed, roster);

        let hud = ArenaHud::arrange(area, px(view.arena), view.ships.len());
        let whole = match roster.mode {
            ViewMode::Demo => Viewport::cover(px(view.arena), area),
            ViewMode::Highlight => Viewport::fit(px(view.arena), area),
            _ => hud.viewport,
        };
        self.picture.update(&frame, roster, whole, ui.quality);
        let scene = self.picture.scene(&frame, roster, whole, ui.quality);
        let viewport = scene.viewport;
        let headings = view.ships.iter().map(|ship| viewport.direction_to_screen(direction(ship.heading)));
        self.steering.observe(headings, view.turn_rate);
        self.announcer.update(&scene, dt, &mut ui.audio);
        self.instant_replay.update(source.live_mirror(), view, &mut ui.audio);
        let is_replaying = self.instant_replay.draw(ui, roster, whole, self.announcer.status());
        sounds::play(&scene, &frame.events, dt, &mut ui.audio);
        ui.audio.music = music::track(&scene);
        if !is_replaying {
            self.picture.draw(ui, &scene);
        }
        if matches!(roster.mode, ViewMode::Demo | ViewMode::Highlight) {
            return None;
        }
        if !is_replaying {
            self.announcer.draw(ui, &scene);
        }
        Some(OverlayAreas { button: hud.draw(ui, &scene), touch_controls: Some(hud.touch_area) })
    }

    fn status(&self) -> &str {
        self.instant_replay.status().unwrap_or(self.announcer.status())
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
