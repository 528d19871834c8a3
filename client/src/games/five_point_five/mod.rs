//! Five Point Five: its controls and its look.

mod announcer;
mod arena;
mod art;
mod effects;
mod help;
mod hud;
mod motion;
mod steering;

use std::collections::BTreeMap;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::Controls,
    games::five_point_five::{self as rules, Event, View},
    math,
};

use self::{announcer::Announcer, effects::Effects, hud::Hud, motion::Motion, steering::Steering};
use super::{Feed, Frame, Game, Stage};
use crate::{
    gfx::{Canvas, Viewport, palette},
    input::Device,
    roster::Roster,
    ui::Ui,
    words::count,
};

pub(super) struct FivePointFive;

impl Game for FivePointFive {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn draw_poster(&self, ui: &mut Ui, rect: Rect) {
        help::draw_poster(ui, rect);
    }

    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        art::ship(canvas, seat, centre, Vec2::NEG_Y * radius, palette::seat(seat));
    }

    fn draw_help(&self, ui: &mut Ui, rect: Rect) -> String {
        help::draw(ui, rect)
    }

    fn summarise(&self, stats: &BTreeMap<String, i64>) -> String {
        let tally = |stat, noun| Some(count(*stats.get(stat)?, noun));
        let tallies = [tally("rounds", "round"), tally("kills", "kill"), tally("rocks", "rock")];
        tallies.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(Match::default())
    }
}

#[derive(Default)]
struct Match {
    steering: Steering,
    motion: Motion,
    effects: Effects,
    announcer: Announcer,
    /// Seconds of the match shown so far, which in a replay are not those of the clock.
    time: f32,
}

/// All that one frame is drawn from.
struct Scene<'a> {
    /// The best guess at the present, for all that moves.
    view: &'a View,
    /// What the server has vouched for, for all that cannot be taken back.
    confirmed: &'a View,
    motion: &'a Motion,
    roster: &'a Roster,
    viewport: Viewport,
    time: f32,
}

impl Stage for Match {
    fn controls(&mut self, ui: &Ui) -> Controls {
        self.steering.controls(ui)
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, feed: Feed, roster: &Roster) -> Option<Rect> {
        let Frame { predicted, confirmed, mispredicted, blend, events, dt } =
            feed.frame::<View, Event>(ui.dt)?;
        let (view, confirmed) = (&predicted, &confirmed);
        self.time += dt;
        self.motion.update(view, mispredicted.as_ref(), blend, dt);

        let hud = Hud::arrange(area, px(view.arena), view.ships.len());
        let viewport = hud.viewport.shifted(self.effects.shake(self.time));
        let scene = Scene { view, confirmed, motion: &self.motion, roster, viewport, time: self.time };
        self.steering.observe(&scene);
        self.announcer.update(&scene, dt);
        self.effects.update(&scene, &events, dt);

        arena::draw(ui, &scene, &self.effects, self.announcer.danger());
        self.announcer.draw(ui, &scene);
        if let Some(own) = roster.own.filter(|_| ui.input.device == Device::Touch) {
            self.steering.thumbs.draw(&mut ui.canvas, hud.thumb_room, palette::seat(own));
        }
        Some(hud.draw(ui, &scene))
    }

    fn status(&self) -> &str {
        self.announcer.status()
    }
}

/// From the rules' fixed point to arena pixels.
fn px(vector: math::Vec2) -> Vec2 {
    vector.to_px().into()
}

fn direction(angle: math::Angle) -> Vec2 {
    Vec2::from_angle(angle.to_radians())
}
