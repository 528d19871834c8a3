//! Whirligig: its controls and its look.

mod aiming;
mod art;
mod camera;
mod effects;
mod field;
mod help;
mod hud;
mod landscape;
mod news;
mod scene;
mod sounds;
mod terrain;
mod weapon_menu;

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{BotLevel, GameInfo},
    games::whirligig::{self as rules, Event, Move, Phase, View},
    replay::Exhibition,
};

use self::{
    aiming::Aiming, camera::PlanetCamera, effects::WhirligigEffects, hud::WhirligigLayout, news::News,
    scene::WhirligigScene, terrain::Terrain,
};
use super::ending;
use crate::{
    audio::Track,
    gfx::Canvas,
    input::Action,
    roster::{Roster, ViewMode},
    stage::{
        ClientGame, Help, MatchSource, MirroredFrame, OverlayAreas, SettingGroup, Stage, summarise_stats,
    },
    ui::{Layout, Ui},
    wording::count,
};

/// A move that the server has not confirmed after this long was refused or lost, so another may be tried.
const ANSWER_TIMEOUT_SECONDS: f32 = 1.5;

pub(super) struct WhirligigClient;

impl ClientGame for WhirligigClient {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Artillery, where gravity bends every shot."
    }

    fn goal(&self) -> &'static str {
        "Hit the other tanks to earn the most points."
    }

    fn usual_minutes(&self) -> u8 {
        8
    }

    fn action_labels(&self, _: &GameInfo) -> [&'static str; Action::ALL.len()] {
        ["Aim left", "Aim right", "More power", "Less power", "Fire", ""]
    }

    fn setting_group(&self) -> Option<SettingGroup> {
        Some(SettingGroup { label: "One item", value_label: "How many", prefix: "stock_" })
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        landscape::draw(canvas, rect, time);
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
        start.view().into_iter().for_each(|view| field::draw_level(canvas, rect, &view));
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        art::tank(
            canvas,
            seat,
            centre + Vec2::Y * radius * 0.3,
            Vec2::NEG_Y * radius * 0.85,
            Vec2::from_angle(-0.7),
        );
    }

    fn help(&self, ui: &Ui, rules: &GameInfo) -> Help {
        Help::Cards(help::help_cards(ui, rules).into())
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("rounds", "round"), ("kills", "kill")]
    }

    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String {
        let [hits, shots, own_goals] =
            ["hits", "shots", "own_goals"].map(|stat| stats.get(stat).copied().unwrap_or(0));
        let blunders = if own_goals > 0 { format!(" · {own_goals} own") } else { String::new() };
        format!("{} · {hits}/{shots} hit{blunders}", summarise_stats(self, stats))
    }

    fn awards(&self) -> &'static [(&'static str, &'static str)] {
        &[("Most kills", "kills"), ("Most rounds", "rounds")]
    }

    fn bot_level(&self, level: BotLevel) -> &'static str {
        if level == BotLevel::Hard { "genius" } else { level.name() }
    }

    fn music(&self) -> &'static [&'static Track] {
        &[&sounds::ORRERY]
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(WhirligigStage::default())
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

#[derive(Default)]
struct WhirligigStage {
    camera: PlanetCamera,
    terrain: Terrain,
    effects: WhirligigEffects,
    aiming: Aiming,
    news: News,
    /// The seat and turn for which a move was last sent, and when it was sent.
    answered: Option<(Seat, u8, f32)>,
    /// The last round for which a skip was sent, so that a second press is not refused with an error.
    skipped_round: Option<u8>,
    time: f32,
    status: String,
    ending: Option<String>,
}

impl Stage for WhirligigStage {
    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        let MirroredFrame { predicted, confirmed, blend, events, dt, .. } =
            source.mirrored_frame::<View, Event>(ui.dt)?;
        self.time += dt;
        self.ending = describe_ending(&confirmed, roster);
        let (view, is_demo) = (&predicted, roster.mode == ViewMode::Demo);
        let layout = WhirligigLayout::new(area, view.tanks.len(), !roster.own.is_empty());
        // A move must answer the turn that the server last confirmed, and so the predicted state is not used
        // here.
        let seat = roster.own.iter().copied().find(|&seat| confirmed.awaits(seat));
        let own = seat.zip(self.aiming.follow(seat, &confirmed, ui.now));

        self.terrain.follow(&view.sky);
        let field = if is_demo { area } else { layout.field };
        let mut frame = field;
        if own.is_some() && hud::needs_hint(view) {
            frame.cut_bottom(hud::HINT_HEIGHT);
        }
        frame.cut_top(self.news.height());
        let viewport = self.camera.follow(view, &events, own.is_some(), [field, frame], dt);
        let shake = if ui.quality.shakes { self.effects.shake.offset(self.time) } else { Vec2::ZERO };
        let scene =
            WhirligigScene { view, roster, viewport: viewport.shifted(shake), blend, own, time: self.time };
        self.effects.update(&scene, &events, ui.quality, dt);
        sounds::play(&scene, &events, &mut ui.audio);
        field::draw(ui, &scene, &self.terrain, &self.effects);
        if is_demo {
            return None;
        }
        self.news.update(&scene, &events);
        self.news.draw(ui, layout.field, self.time);
        self.status = hud::draw(ui, &scene, &layout) + &self.news.describe();
        if let Some(seat) = roster.own.iter().copied().find(|&seat| confirmed.can_skip(seat))
            && hud::offer_skip(ui, &layout)
            && self.skipped_round.replace(confirmed.round) != Some(confirmed.round)
        {
            source.make_move(seat, &Move::Skip);
        }

        let play = match own {
            Some((seat, _)) if confirmed.phase == Phase::Shop => {
                weapon_menu::shop(ui, &layout, &confirmed, seat, roster)
            }
            Some((seat, _)) => self.aiming.frame(ui, &layout, &scene, &confirmed.tanks[seat.index()]),
            None => None,
        };
        if let Some((seat, play)) = seat.zip(play) {
            let turn = confirmed.tanks[seat.index()].turn;
            let is_repeat = self.answered.is_some_and(|(who, which, when)| {
                (who, which) == (seat, turn) && self.time < when + ANSWER_TIMEOUT_SECONDS
            });
            if !is_repeat && !self.aiming.is_double_click(&play, ui.now) {
                source.make_move(seat, &play);
                self.answered = (!matches!(play, Move::Aim(_))).then_some((seat, turn, self.time));
            }
        }
        Some(OverlayAreas { button: layout.button, touch_controls: None })
    }

    fn status(&self) -> &str {
        &self.status
    }

    fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }
}

fn describe_ending(view: &View, roster: &Roster) -> Option<String> {
    // A match that ends because players left is over before its clock has run down.
    let has_round_ended = view.phase == Phase::RoundOver || view.phase == Phase::Over && view.ticks_left == 0;
    let scores = view.tanks.iter().map(|tank| tank.score);
    (has_round_ended && view.round >= view.rounds)
        .then(|| ending::leader_after(roster, scores, &count(view.rounds, "round")))
}
