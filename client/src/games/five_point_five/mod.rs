//! Five Point Five: its controls and its look.

mod announcer;
mod arena;
mod art;
mod camera;
mod countdown;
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
mod lessons;
mod modes;
mod motion;
mod music;
mod outcome;
mod perk_picker;
mod perks;
mod picture;
mod rocks;
mod rocks_left;
mod scene;
mod ship_art;
mod sky;
mod sounds;
mod trails;
mod weapons;

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{Controls, GameInfo, Settings},
    games::five_point_five::{
        self as rules, DASH, Event, FIRE, LEFT, PICK_PERK, RIGHT, Ship, Status, THRUST, View,
    },
    replay::Exhibition,
    session::Mirror,
};

use self::{
    announcer::Announcer, framing::Kill, hud::ArenaHud, instant_replay::InstantReplay,
    perk_picker::PerkPicker, picture::ArenaPicture, rocks_left::RocksLeft,
};
use crate::{
    audio::Track,
    gfx::{Canvas, Viewport, palette},
    input::{Action, Intent},
    roster::{Roster, ViewMode},
    stage::{
        ClientGame, DashButton, Help, Highlight, MatchSource, OverlayAreas, ShipButtons, Stage, Steering,
        Team, direction, picker_cards, px, ships, summarise_stats,
    },
    ui::Ui,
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
        "Clear the rocks, then win the duel."
    }

    fn usual_minutes(&self) -> u8 {
        3
    }

    fn action_labels(&self, rules: &GameInfo) -> [&'static str; Action::ALL.len()] {
        ["Turn left", "Turn right", "Thrust", "", "Fire", if rules.revision > 1 { "Dash" } else { "" }]
    }

    fn uses_setting(&self, name: &str, settings: &Settings) -> bool {
        modes::uses_setting(name, settings)
    }

    fn team(&self, settings: &Settings, seat: Seat, seats: usize) -> Option<Team> {
        modes::team_of(settings, seat, seats)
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

    fn draw_team_icon(&self, canvas: &mut Canvas, seat: Seat, team: Option<Team>, centre: Vec2, radius: f32) {
        let color = team.map_or(palette::seat(seat), |team| team.color);
        ships::ship(canvas, seat, centre, Vec2::NEG_Y * radius, color);
    }

    fn help(&self, ui: &Ui, rules: &GameInfo) -> Help {
        if rules.revision > 1 { lessons::sheet(ui) } else { Help::Cards(help::help_cards(ui).into()) }
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("rounds", "round"), ("kills", "kill"), ("parries", "parry"), ("rocks", "rock")]
    }

    /// Nobody wins rounds in a race, so a count of none is left out.
    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String {
        let mut stats = stats.clone();
        stats.retain(|stat, count| stat != "rounds" || *count > 0);
        summarise_stats(self, &stats)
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
    picker: PerkPicker,
    rocks_left: RocksLeft,
    /// The charge of each seat's dash in the last frame. Revision 1 has none, and nor has a destroyed ship.
    dash_charges: Vec<Option<f32>>,
    ending: Option<String>,
}

impl Stage for ArenaStage {
    fn controls(&mut self, seat: Seat, intent: Intent, dt: f32) -> Controls {
        let dashes = intent.holds(Action::Dash) && self.dash_button(seat).is_some();
        let flying = self.steering.controls(BUTTONS, seat, intent, dt).with(DASH, dashes);
        self.picker.controls(PICK_PERK, seat, intent, dt).unwrap_or(flying)
    }

    fn dash_button(&self, seat: Seat) -> Option<DashButton> {
        Some(DashButton { label: "Dash", charge: (*self.dash_charges.get(seat.index())?)? })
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
        self.ending = outcome::of_match(confirmed, roster);
        let charge = |ship: &Ship| {
            let dash = ship.dash.filter(|_| ship.status != Status::Destroyed)?;
            Some(if ship.status.is_in_play() { f32::from(dash.charge) / 100.0 } else { 0.0 })
        };
        self.dash_charges = view.ships.iter().map(charge).collect();
        perk_picker::update(&mut self.picker, confirmed, ui);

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
        self.announcer.update(&scene, &self.picker, &frame.events, dt, &mut ui.audio);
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
        let (button, is_picking) =
            (hud.draw(ui, &scene, &self.picker, self.rocks_left.share(view)), self.picker.is_showing());
        if is_picking {
            picker_cards::draw(ui, roster, hud.touch_area, &mut self.picker, confirmed.ticks_left, "");
        } else if !is_replaying {
            self.announcer.draw(ui, &scene);
        }
        Some(OverlayAreas {
            button,
            touch_controls: (!is_picking && !is_replaying).then_some(hud.touch_area),
        })
    }

    fn status(&self) -> &str {
        self.instant_replay.status().unwrap_or(self.announcer.status())
    }

    fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }
}
