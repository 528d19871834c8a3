//! Acorn: its look, for players who cannot read yet.

mod cards;
mod ground;
mod help;
mod meters;
mod plan;
mod play;
mod scenery;
mod sounds;

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::{
    Seat,
    games::acorn::{self as rules, Event, Move, View},
};

use self::{plan::Plan, play::Play};
use super::{Feed, Game, Lesson, Spare, Stage, Told, director::Director, side_of};
use crate::{
    art::{Figure, Placement, squirrel},
    audio::Track,
    gfx::Canvas,
    roster::{Occasion, Roster},
    ui::Ui,
    words::count,
};

const SEATS: [Seat; 2] = [Seat(0), Seat(1)];
const SQUIRRELS: [&Figure; 2] = [&squirrel::BLUE_SQUIRREL, &squirrel::RED_SQUIRREL];
const FUR: [Color; 2] = [Color::from_hex(0x3f86e0), Color::from_hex(0xe8622a)];

pub(super) struct Acorn;

impl Game for Acorn {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Push your luck. No reading needed."
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        draw_emblem(canvas, seat, centre, radius);
    }

    fn lessons(&self, _: &Ui) -> [Lesson; 4] {
        help::lessons()
    }

    fn tallies(&self) -> &'static [(&'static str, &'static str)] {
        &[("acorns", "acorn"), ("zeros", "crow")]
    }

    fn music(&self) -> &'static [&'static Track] {
        &[&sounds::WOODS]
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(Match::default())
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

fn draw_emblem(canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
    SQUIRRELS[side_of(seat)].draw(canvas, Placement::new(centre + vec2(0.45, 1.25) * radius, radius / 100.0));
}

#[derive(Default)]
struct Match {
    director: Director<Event>,
    play: Play,
    status: String,
}

/// All that one frame is drawn from.
struct Scene<'a> {
    plan: Plan,
    play: &'a Play,
    /// What is being acted out, and how far that has come.
    beat: Option<(Event, f32)>,
    /// The device's own seat, if it is that one's move now.
    chooser: Option<Seat>,
}

impl Stage for Match {
    fn draw(&mut self, ui: &mut Ui, area: Rect, mut feed: Feed, roster: &Roster) -> Option<Spare> {
        let Told { mut views, events, has_skipped, dt } =
            feed.told::<View, Event>(&roster.own, self.is_busy(), ui.dt)?;
        let is_first = self.status.is_empty();
        self.director.queue(events, has_skipped || is_first);
        let dt = self.director.run(dt, ui.was_tapped(), |event| self.play.begin(event, &mut ui.audio));
        if !self.is_busy() {
            self.play.shown = views.swap_remove(0);
        }
        self.play.update(self.director.beat(), dt);
        ui.audio.music = Some(&sounds::WOODS);

        let chooser = self.play.shown.mover.filter(|&seat| roster.is_own(seat) && !self.is_busy());
        let scene = Scene { plan: Plan::new(area), play: &self.play, beat: self.director.beat(), chooser };
        self.status = describe(&scene, roster);
        scenery::draw(&mut ui.canvas, ui.screen, &scene);
        if roster.occasion == Occasion::Demo {
            ground::draw(&mut ui.canvas, &scene);
            ui.veil(0.85);
            return None;
        }
        meters::draw(ui, &scene, roster, chooser.and_then(|seat| feed.ms_left(seat)));
        let choice: Option<Move> = cards::frame(ui, &scene);
        ground::draw(&mut ui.canvas, &scene);
        if let Some((seat, choice)) = chooser.zip(choice) {
            feed.make_move(seat, &choice);
        }
        Some(Spare { button: scene.plan.button, thumbs: None })
    }

    fn status(&self) -> &str {
        &self.status
    }

    fn is_busy(&self) -> bool {
        self.director.is_busy()
    }
}

fn describe(scene: &Scene, roster: &Roster) -> String {
    let View { mover, saved, at_risk, winner, .. } = scene.play.shown;
    let saved = SEATS.map(|seat| format!("{} {}", roster.name(seat), saved[side_of(seat)])).join(", ");
    let news = match (scene.beat, mover, winner) {
        (Some((Event::Lost { .. }, _)), ..) => "A crow!".into(),
        (_, Some(seat), _) if scene.chooser.is_some() => {
            format!("Your turn, {}. {} at risk.", roster.name(seat), count(at_risk, "acorn"))
        }
        (_, Some(seat), _) => format!("{} has {} at risk.", roster.name(seat), count(at_risk, "acorn")),
        (_, None, Some(seat)) => format!("{} wins.", roster.name(seat)),
        (_, None, None) => "A tie.".into(),
    };
    format!("Saved: {saved}. {news}")
}
