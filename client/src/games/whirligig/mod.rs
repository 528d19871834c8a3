//! Whirligig: its controls and its look.

mod aiming;
mod armoury;
mod art;
mod camera;
mod effects;
mod field;
mod help;
mod hud;
mod sounds;
mod terrain;

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::BotLevel,
    games::whirligig::{self as rules, Aim, Event, Move, Phase, View},
    replay::Exhibition,
};

use self::{aiming::Aiming, camera::Camera, effects::Effects, hud::Plan, terrain::Terrain};
use super::{Feed, Frame, Game, Lesson, Spare, Stage};
use crate::{
    audio::Track,
    gfx::{Canvas, Viewport},
    input::Action,
    roster::{Occasion, Roster},
    ui::Ui,
};

/// A purchase that the server has not confirmed by then was refused or lost, and another may be tried.
const PATIENCE_SECONDS: f32 = 1.5;

pub(super) struct Whirligig;

impl Game for Whirligig {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Artillery, where gravity bends every shot."
    }

    fn meanings(&self) -> [&'static str; Action::ALL.len()] {
        ["Aim left", "Aim right", "More power", "Less power", "Fire"]
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_level(&self, canvas: &mut Canvas, rect: Rect, start: &Exhibition) {
        start.view().into_iter().for_each(|view| field::draw_level(canvas, rect, &view));
    }

    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        art::tank(
            canvas,
            seat,
            centre + Vec2::Y * radius * 0.3,
            Vec2::NEG_Y * radius * 0.85,
            Vec2::from_angle(-0.7),
        );
    }

    fn lessons(&self, ui: &Ui) -> [Lesson; 4] {
        help::lessons(ui)
    }

    fn tallies(&self) -> &'static [(&'static str, &'static str)] {
        &[("rounds", "round"), ("kills", "kill")]
    }

    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String {
        let [hits, shots, own_goals] =
            ["hits", "shots", "own_goals"].map(|stat| stats.get(stat).copied().unwrap_or(0));
        let blunders = if own_goals > 0 { format!(" · {own_goals} own") } else { String::new() };
        format!("{} · {hits}/{shots} hit{blunders}", super::tally(self, stats))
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
        Box::new(Match::default())
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

#[derive(Default)]
struct Match {
    camera: Camera,
    terrain: Terrain,
    effects: Effects,
    aiming: Aiming,
    /// The seat and turn that a move has answered, and when.
    answered: Option<(Seat, u8, f32)>,
    time: f32,
    status: String,
}

/// All that one frame is drawn from.
struct Scene<'a> {
    view: &'a View,
    roster: &'a Roster,
    viewport: Viewport,
    /// How far the picture has come from the tick before `view`.
    blend: f32,
    /// The device's seat that is to move, and its aim as it stands here, ahead of the server.
    own: Option<(Seat, Aim)>,
    time: f32,
}

impl Stage for Match {
    fn draw(&mut self, ui: &mut Ui, area: Rect, mut feed: Feed, roster: &Roster) -> Option<Spare> {
        let Frame { predicted, confirmed, blend, events, dt, .. } = feed.frame::<View, Event>(ui.dt)?;
        self.time += dt;
        let (view, is_demo) = (&predicted, roster.occasion == Occasion::Demo);
        let plan = Plan::new(area, view.tanks.len(), !roster.own.is_empty());
        // Turns are the server's to give, and a move must answer the one that it last confirmed.
        let seat = roster.own.iter().copied().find(|&seat| confirmed.awaits(seat));
        let own = seat.map(|seat| (seat, self.aiming.follow(seat, &confirmed, self.time)));

        self.terrain.follow(&view.sky);
        let viewport = self.camera.follow(view, if is_demo { area } else { plan.field }, dt);
        let shake = if ui.detail.shakes { self.effects.shake.offset(self.time) } else { Vec2::ZERO };
        let scene = Scene { view, roster, viewport: viewport.shifted(shake), blend, own, time: self.time };
        self.effects.update(&scene, &events, ui.detail, dt);
        sounds::play(&scene, &events, &mut ui.audio);
        field::draw(ui, &scene, &self.terrain, &self.effects);
        if is_demo {
            return None;
        }
        self.status = hud::draw(ui, &scene, &plan);

        let play = match own {
            Some((seat, _)) if confirmed.phase == Phase::Shop => {
                armoury::shop(ui, &plan, &confirmed, seat, roster)
            }
            Some((seat, _)) => self.aiming.frame(ui, &plan, &scene, &confirmed.tanks[seat.index()]),
            None => None,
        };
        if let Some((seat, play)) = seat.zip(play) {
            let turn = confirmed.tanks[seat.index()].turn;
            let is_repeat = self.answered.is_some_and(|(who, which, when)| {
                (who, which) == (seat, turn) && self.time < when + PATIENCE_SECONDS
            });
            if !is_repeat && !self.aiming.is_slip(&play, self.time) {
                feed.make_move(seat, &play);
                self.answered = (!matches!(play, Move::Aim(_))).then_some((seat, turn, self.time));
            }
        }
        Some(Spare { button: plan.button, thumbs: None })
    }

    fn status(&self) -> &str {
        &self.status
    }
}
