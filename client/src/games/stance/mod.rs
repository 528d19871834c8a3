//! Stance: its cards, its fighters and its table.

mod arena;
mod card;
mod draft;
mod fight;
mod help;
mod hud;
mod plan;
mod poses;
mod sounds;
mod table;
mod text;

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    Seat,
    games::stance::{self as rules, Event, Phase, View},
};

use self::{
    fight::{Cue, Fight},
    plan::Plan,
    table::Table,
};
use super::{Feed, Game, Lesson, Spare, Stage, Told, director::Director, side_of};
use crate::{
    art::{Figure, Placement, fighter},
    audio::Track,
    gfx::Canvas,
    roster::{Occasion, Roster},
    ui::Ui,
};

const SEATS: [Seat; 2] = [Seat(0), Seat(1)];
const FIGHTERS: [&Figure; 2] = [&fighter::FOX, &fighter::PANDA];

pub(super) struct Stance;

impl Game for Stance {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Plan five moves. Outguess your rival."
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_emblem(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        let placement = Placement::new(centre + vec2(0.0, 1.35) * radius, radius / 100.0);
        FIGHTERS[side_of(seat)].draw_in(canvas, placement, &fighter::STAND.still(0));
    }

    fn lessons(&self, _: &Ui) -> [Lesson; 4] {
        help::lessons()
    }

    fn tallies(&self) -> &'static [(&'static str, &'static str)] {
        &[("bouts", "bout"), ("damage", "damage")]
    }

    fn music(&self) -> &'static [&'static Track] {
        &[&sounds::DOJO]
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
    director: Director<Cue>,
    fight: Fight,
    table: Table,
    status: String,
}

impl Stage for Match {
    fn draw(&mut self, ui: &mut Ui, area: Rect, mut feed: Feed, roster: &Roster) -> Option<Spare> {
        let Told { views, events, has_skipped, dt } =
            feed.told::<View, Event>(&roster.own, self.is_busy(), ui.dt)?;
        self.director.queue(events.into_iter().flat_map(Cue::of), has_skipped || self.status.is_empty());
        let dt = self.director.run(dt, ui.was_tapped(), |cue| self.fight.begin(cue, roster, &mut ui.audio));
        // On a couch, the first who has yet to commit.
        let is_awaited =
            |view: &&View| view.own.as_ref().is_some_and(|own| !view.fighters[side_of(own.seat)].committed);
        let view = views.iter().find(is_awaited).unwrap_or(&views[0]);
        if !self.is_busy() {
            self.fight.catch_up(view);
        }
        let preview = self.table.preview(view).filter(|_| !self.is_busy());
        self.fight.update(preview, ui.detail, dt);
        ui.audio.music = Some(&sounds::DOJO);

        if roster.occasion == Occasion::Demo {
            self.status = "Demo.".into();
            arena::draw(ui, Rect { h: area.h * 0.9, ..area }, &self.fight, self.director.beat());
            return None;
        }
        let plan = Plan::new(area);
        arena::draw(ui, plan.arena, &self.fight, self.director.beat());
        let seat = view.own.as_ref().map(|own| own.seat);
        hud::draw(ui, &plan, &self.fight, roster, seat.and_then(|seat| feed.ms_left(seat)));
        plan.draw_table(ui);
        let news = if self.is_busy() {
            table::draw_plans(ui, &plan, &self.fight, roster)
        } else if view.phase == Phase::Over {
            "The match is over.".into()
        } else {
            let (choice, news) = self.table.frame(ui, &plan, view, roster);
            seat.zip(choice).into_iter().for_each(|(seat, choice)| feed.make_move(seat, &choice));
            news
        };
        self.status = format!("{} {news}", hud::describe(&self.fight.shown, roster));
        Some(Spare { button: plan.button, thumbs: None })
    }

    fn status(&self) -> &str {
        &self.status
    }

    fn is_busy(&self) -> bool {
        self.director.is_busy()
    }
}
