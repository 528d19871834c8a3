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

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::{
    Seat,
    games::acorn::{self as rules, Event, Move, View},
};

use self::{
    layout::AcornLayout,
    scene::AcornScene,
    squirrels::{SEATS, draw_seat_icon},
    state::ShownMatch,
};
use crate::{
    audio::Track,
    gfx::Canvas,
    roster::{Roster, ViewMode},
    stage::{AnimationQueue, ClientGame, HelpCard, MatchSource, OverlayAreas, Stage, ViewedFrame, side_of},
    ui::Ui,
    wording::count,
};

pub(super) struct AcornClient;

impl ClientGame for AcornClient {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Push your luck. No reading needed."
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        draw_seat_icon(canvas, seat, centre, radius);
    }

    fn help_cards(&self, _: &Ui) -> [HelpCard; 4] {
        help::help_cards()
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

    fn is_busy(&self) -> bool {
        self.animations.is_busy()
    }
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
