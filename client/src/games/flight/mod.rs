//! Sector 7G and Hoshi: their controls and their look.

mod art;
mod controls;
mod effects;
mod help;
mod hud;
mod sounds;
mod space;

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    Seat,
    game::Controls,
    games::flight::{self as rules, Event, SPACE_SIZE, Ship, View},
    math,
    replay::Exhibition,
};

use self::{controls::Helm, effects::Effects};
use super::{Feed, Frame, Game, Lesson, Spare, Stage, corrections::Corrections, direction, px, ships};
use crate::{
    audio::Track,
    gfx::{Canvas, Viewport, across_wrap, palette},
    input::{Action, Intent},
    roster::{Occasion, Roster},
    ui::{Layout, Ui},
};

/// The side of a square that has as much space in it as a picture shows.
const SHOWN: f32 = 1120.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Flight {
    Sector7G,
    Hoshi,
}

impl Flight {
    fn pick<T>(self, sector: T, hoshi: T) -> T {
        if self == Self::Sector7G { sector } else { hoshi }
    }

    fn level(self, number: u16) -> String {
        format!("{} {number}", self.pick("Sector", "Wave"))
    }

    /// The picture in `rect` of a ship at `pos` whose nose points along `nose`.
    fn viewport(self, rect: Rect, pos: Vec2, nose: Vec2) -> Viewport {
        let axis = self.pick(vec2(-nose.y, -nose.x), Vec2::X);
        Viewport::camera(rect, pos, (rect.w * rect.h).sqrt() / SHOWN, axis).repeating(px(SPACE_SIZE))
    }
}

impl Game for Flight {
    fn id(&self) -> &'static str {
        self.pick(rules::SECTOR_7G, rules::HOSHI)
    }

    fn tagline(&self) -> &'static str {
        self.pick("Steer, and the stars spin round you.", "Outfly waves that hunt you.")
    }

    fn meanings(&self) -> [&'static str; Action::ALL.len()] {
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

    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        ships::ship(canvas, seat, centre, Vec2::NEG_Y * radius, palette::seat(seat));
    }

    fn lessons(&self, ui: &Ui) -> [Lesson; 4] {
        help::lessons(*self, ui)
    }

    fn tallies(&self) -> &'static [(&'static str, &'static str)] {
        &[("sectors", "sector"), ("waves", "wave"), ("kills", "kill"), ("nodes", "node")]
    }

    fn music(&self) -> &'static [&'static Track] {
        self.pick(&[&sounds::DRIFT], &[&sounds::HUNT])
    }

    fn stage(&self) -> Box<dyn Stage> {
        let (helm, corrections, effects, status) = Default::default();
        Box::new(Sortie { flight: *self, helm, corrections, effects, status })
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        self.pick(sounds::ALL, &[])
    }
}

struct Sortie {
    flight: Flight,
    helm: Helm,
    corrections: Corrections,
    effects: Effects,
    status: String,
}

/// All that one frame is drawn from.
struct Scene<'a> {
    flight: Flight,
    view: &'a View,
    roster: &'a Roster,
    corrections: &'a Corrections,
    /// How far the picture is behind the view, in ticks.
    lag: f32,
    time: f32,
}

/// One player's part of the screen.
struct Pane<'a> {
    /// Whose it is, and whom it follows: another, while that one is destroyed.
    owner: &'a Ship,
    followed: &'a Ship,
    viewport: Viewport,
}

impl<'a> Scene<'a> {
    fn place(&self, pos: math::Vec2, vel: math::Vec2) -> Vec2 {
        px(pos) - px(vel) * self.lag
    }

    /// A ship's place and the direction of its nose.
    fn pose(&self, ship: &Ship) -> (Vec2, Vec2) {
        let ((offset, turn), vel) =
            (self.corrections.of(ship.seat), px(ship.vel) * f32::from(ship.is_flying));
        let heading = ship.heading.to_radians() - ship.turn().to_radians() * self.lag;
        (px(ship.pos) - vel * self.lag + offset, Vec2::from_angle(heading + turn))
    }

    /// A couch splits the screen.
    fn panes(&self, area: Rect) -> Vec<Pane<'a>> {
        let own = self.view.ships.iter().filter(|ship| self.roster.is_own(ship.seat));
        let watched = self.view.flying().chain(&self.view.ships).take(self.roster.own.is_empty().into());
        let owners: Vec<_> = own.chain(watched).collect();
        let (long, short) = (owners.len().min(2), owners.len().div_ceil(2));
        let (columns, rows) = if area.w > area.h { (long, short) } else { (short, long) };
        let pane = |(index, owner): (usize, &'a Ship)| {
            let followed = self.view.flying().next().filter(|_| !owner.is_flying).unwrap_or(owner);
            let (pos, nose) = self.pose(followed);
            Pane {
                owner,
                followed,
                viewport: self.flight.viewport(area.cell(columns, rows, index), pos, nose),
            }
        };
        owners.into_iter().enumerate().map(pane).collect()
    }
}

impl Stage for Sortie {
    fn controls(&self, seat: Seat, intent: Intent, dt: f32) -> Controls {
        self.helm.controls(self.flight, seat, intent, dt)
    }

    fn draw(&mut self, ui: &mut Ui, area: Rect, mut feed: Feed, roster: &Roster) -> Option<Spare> {
        let Frame { predicted: view, mispredicted, blend, events, dt, .. } =
            feed.frame::<View, Event>(ui.dt)?;
        let error = |(ship, guess): (&Ship, &Ship)| {
            let turn = direction(ship.heading).angle_between(direction(guess.heading));
            (across_wrap(px(guess.pos) - px(ship.pos), px(SPACE_SIZE)), turn)
        };
        self.corrections
            .update(view.ships.iter().zip(mispredicted.iter().flat_map(|guess| &guess.ships)).map(error), dt);
        let (flight, corrections, time) = (self.flight, &self.corrections, self.effects.time);
        let scene = Scene { flight, view: &view, roster, corrections, lag: 1.0 - blend, time };
        let panes = scene.panes(area);
        self.helm.observe(&view, panes.iter().map(|pane| (pane.owner.seat, pane.viewport.rect.center())));
        self.effects.update(&scene, &events, dt, ui.detail);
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
        (roster.occasion != Occasion::Demo)
            .then(|| Spare { button: hud::draw(ui, area, &scene, &panes), thumbs: Some(area) })
    }

    fn status(&self) -> &str {
        &self.status
    }
}
