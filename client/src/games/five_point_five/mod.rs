//! Five Point Five: its controls and its look.

mod announcer;
mod arena;
mod art;
mod effects;
mod help;
mod hud;
mod motion;
mod steering;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::{Controls, Standing},
    games::five_point_five::{self as rules, Event, View},
    math,
    session::Session,
};

use self::{announcer::Announcer, effects::Effects, hud::Hud, motion::Motion, steering::Steering};
use super::{Game, Stage};
use crate::{
    gfx::{Canvas, Viewport, palette},
    input::Device,
    roster::{Roster, count},
    ui::Ui,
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

    fn summarise(&self, standing: &Standing) -> String {
        let tally = |stat, noun| Some(count(*standing.stats.get(stat)?, noun));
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
}

impl Stage for Match {
    fn controls(&mut self, ui: &Ui) -> Controls {
        self.steering.controls(ui)
    }

    fn draw(&mut self, ui: &mut Ui, session: &mut Session, roster: &Roster) -> Option<Rect> {
        let events = session.take_events::<Event>();
        let mirror = session.mirror()?;
        let (view, confirmed) = (&mirror.predicted::<View>()?, &mirror.confirmed::<View>()?);
        self.motion.update(view, mirror.mispredicted::<View>().as_ref(), mirror.blend(), ui.dt);

        let hud = Hud::arrange(ui.safe, px(view.arena), view.ships.len());
        let viewport = hud.viewport.shifted(self.effects.shake(ui.time));
        let scene = Scene { view, confirmed, motion: &self.motion, roster, viewport };
        self.steering.observe(&scene);
        self.announcer.update(&scene, ui.dt);
        self.effects.update(&scene, &events, ui.dt);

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
