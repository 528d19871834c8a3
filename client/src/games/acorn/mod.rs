//! Acorn's presentation. It is made for players who cannot read yet.

mod cards;
mod help;
mod hud;
mod lawn;
mod layout;
mod scene;
mod scenery;
mod sounds;
mod squirrels;
mod state;

use macroquad::prelude::{Color, Rect, Vec2};
use seedcade_shared::{
    Seat,
    game::GameInfo,
    games::acorn::{self as rules, Event, GOAL, Move, View},
};

use self::{
    layout::AcornLayout,
    scene::AcornScene,
    squirrels::{SEATS, draw_seat_icon},
    state::ShownMatch,
};
use super::ending;
use crate::{
    audio::Track,
    gfx::Canvas,
    roster::{Roster, ViewMode},
    stage::{AnimationQueue, ClientGame, Help, MatchSource, OverlayAreas, Stage, ViewedFrame, side_of},
    ui::Ui,
    wording::count,
};

/// A match ends after this many turns, although nobody has saved enough.
const MOST_TURNS: usize = 200;

pub(super) struct AcornClient;

impl ClientGame for AcornClient {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Push your luck. No reading needed."
    }

    fn goal(&self) -> &'static str {
        "Be the first to save ten acorns."
    }

    fn usual_minutes(&self) -> u8 {
        2
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        scenery::draw_landscape(canvas, rect, time);
    }

    fn landscape_tint(&self) -> Color {
        Color::new(0.25, 0.27, 0.36, 1.0)
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        draw_seat_icon(canvas, seat, centre, radius);
    }

    fn help(&self, _: &Ui, _: &GameInfo) -> Help {
        Help::Cards(help::help_cards().into())
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("acorns", "acorn"), ("zeros", "crow")]
    }

    fn music(&self) -> &'static [&'static Track] {
        &[&sounds::WOODS]
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(AcornStage::default())
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

#[derive(Default)]
struct AcornStage {
    animations: AnimationQueue<Event>,
    state: ShownMatch,
    status: String,
    ending: Option<String>,
    /// How often the turn has passed. The view does not number the turns.
    turns_passed: usize,
}

impl Stage for AcornStage {
    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        let ViewedFrame { mut views, events, has_skipped, dt } =
            source.viewed_frame::<View, Event>(&roster.own, self.is_busy(), ui.dt)?;
        let is_first = self.status.is_empty();
        self.turns_passed += events.iter().filter(|event| matches!(event, Event::TurnBegan { .. })).count();
        self.ending = describe_ending(&views[0], self.turns_passed + 1, roster);
        self.animations.queue(events);
        if has_skipped || is_first {
            self.animations.clear();
        }
        let dt =
            self.animations.run(dt, ui.was_tapped_anywhere(), |event| self.state.begin(event, &mut ui.audio));
        if !self.is_busy() {
            self.state.shown = views.swap_remove(0);
        }
        self.state.update(self.animations.current(), dt);
        ui.audio.music = Some(&sounds::WOODS);

        let chooser = self.state.shown.mover.filter(|&seat| roster.is_own(seat) && !self.is_busy());
        let scene = AcornScene {
            layout: AcornLayout::new(area),
            state: &self.state,
            current: self.animations.current(),
            chooser,
        };
        self.status = describe(&scene, roster);
        scenery::draw(&mut ui.canvas, ui.screen, &scene);
        if roster.mode == ViewMode::Demo {
            lawn::draw(&mut ui.canvas, &scene);
            ui.dim_screen(0.85);
            return None;
        }
        hud::draw(ui, &scene, roster, chooser.and_then(|seat| source.ms_left(seat)));
        let choice: Option<Move> = cards::frame(ui, &scene);
        lawn::draw(&mut ui.canvas, &scene);
        if let Some((seat, choice)) = chooser.zip(choice) {
            source.make_move(seat, &choice);
        }
        Some(OverlayAreas { button: scene.layout.button, touch_controls: None })
    }

    fn status(&self) -> &str {
        &self.status
    }

    fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }

    fn is_busy(&self) -> bool {
        self.animations.is_busy()
    }
}

fn describe_ending(view: &View, turn: usize, roster: &Roster) -> Option<String> {
    let is_out_of_turns = view.mover.is_none() && turn >= MOST_TURNS;
    ending::first_to(roster, view.saved, GOAL, "acorn").or_else(|| {
        is_out_of_turns.then(|| ending::leader_after(roster, view.saved, &format!("{MOST_TURNS} turns")))
    })
}

fn describe(scene: &AcornScene, roster: &Roster) -> String {
    let View { mover, saved, at_risk, winner, .. } = scene.state.shown;
    let saved = SEATS.map(|seat| format!("{} {}", roster.name(seat), saved[side_of(seat)])).join(", ");
    let news = match (scene.current, mover, winner) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_that_nobody_has_won_ends_by_the_rules_only_on_its_last_turn() {
        let (mut view, mut roster) = (View::default(), Roster::of_demo());
        (view.saved, roster.own) = ([4, 7], vec![Seat(1)]);
        assert_eq!(describe_ending(&view, 12, &roster), None);
        assert_eq!(describe_ending(&view, MOST_TURNS, &roster).unwrap(), "You had the lead after 200 turns.");
    }
}
