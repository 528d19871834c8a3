//! Stance: its cards, its fighters and its table.

mod arena;
mod card;
mod card_input;
mod card_table;
mod card_text;
mod draft;
mod emblems;
mod fight;
mod fighters;
mod guide;
mod hand;
mod help;
mod hud;
mod layout;
mod look_back;
mod played_turn;
mod poses;
mod sounds;

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::{
    Seat,
    game::GameInfo,
    games::stance::{self as rules, Event, Phase, View},
};

use self::{
    card_table::CardTable,
    fight::{Fight, FightStep},
    fighters::FIGHTERS,
    layout::StanceLayout,
};
use super::ending;
use crate::{
    art::{Placement, fighter},
    audio::Track,
    gfx::Canvas,
    roster::{Roster, ViewMode},
    stage::{AnimationQueue, ClientGame, Help, MatchSource, OverlayAreas, Stage, ViewedFrame, side_of},
    ui::{Layout, Ui},
    wording::count,
};

pub(super) struct StanceClient;

impl ClientGame for StanceClient {
    fn id(&self) -> &'static str {
        rules::ID
    }

    fn tagline(&self) -> &'static str {
        "Plan five moves. Outguess your rival."
    }

    fn goal(&self) -> &'static str {
        "Outguess your rival to knock them out."
    }

    fn usual_minutes(&self) -> u8 {
        5
    }

    fn draw_landscape(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        arena::draw_landscape(canvas, rect, time);
    }

    fn landscape_tint(&self) -> Color {
        Color::new(0.34, 0.29, 0.42, 1.0)
    }

    fn draw_poster(&self, canvas: &mut Canvas, rect: Rect, time: f32) {
        help::draw_poster(canvas, rect, time);
    }

    fn draw_seat_icon(&self, canvas: &mut Canvas, seat: Seat, centre: Vec2, radius: f32) {
        let placement = Placement::new(centre + vec2(0.0, 1.35) * radius, radius / 100.0);
        FIGHTERS[side_of(seat)].draw_in(canvas, placement, &fighter::STAND.still(0));
    }

    fn help(&self, _: &Ui, _: &GameInfo) -> Help {
        Help::Cards(help::help_cards().into())
    }

    fn shown_stats(&self) -> &'static [(&'static str, &'static str)] {
        &[("bouts", "bout"), ("damage", "damage")]
    }

    fn music(&self) -> &'static [&'static Track] {
        &[&sounds::DOJO]
    }

    fn stage(&self) -> Box<dyn Stage> {
        Box::new(StanceStage::default())
    }

    #[cfg(test)]
    fn sounds(&self) -> &'static [&'static crate::audio::Sound] {
        sounds::ALL
    }
}

#[derive(Default)]
struct StanceStage {
    animations: AnimationQueue<FightStep>,
    fight: Fight,
    table: CardTable,
    status: String,
    ending: Option<String>,
    /// Whether the latest event was the end of a bout.
    has_bout_ended: bool,
}

impl Stage for StanceStage {
    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        let ViewedFrame { views, events, has_skipped, dt } =
            source.viewed_frame::<View, Event>(&roster.own, self.is_busy(), ui.dt)?;
        if let Some(latest) = events.last() {
            self.has_bout_ended = matches!(latest, Event::BoutEnded { .. });
        }
        self.ending = describe_ending(&views[0], self.has_bout_ended, roster);
        self.animations.queue(events.into_iter().flat_map(FightStep::of));
        if has_skipped || self.status.is_empty() {
            self.animations.clear();
        }
        let dt = self
            .animations
            .run(dt, ui.was_tapped_anywhere(), |step| self.fight.begin(step, roster, &mut ui.audio));
        // A shared device shows the view of the first of its seats that has not committed yet.
        let is_awaited =
            |view: &&View| view.own.as_ref().is_some_and(|own| !view.fighters[side_of(own.seat)].committed);
        let view = views.iter().find(is_awaited).unwrap_or(&views[0]);
        if !self.is_busy() {
            self.fight.catch_up(view, self.table.looked_at(view));
        }
        let preview = self.table.preview(view).filter(|_| !self.is_busy());
        self.fight.update(preview, ui.quality, dt);
        ui.audio.music = Some(&sounds::DOJO);

        if roster.mode == ViewMode::Demo {
            self.status = "Demo.".into();
            arena::draw(ui, Rect { h: area.h * 0.9, ..area }, &self.fight, self.animations.current());
            return None;
        }
        // The tips end with the first bout that the player sees through.
        ui.settings.guides_stance &= roster.own.is_empty() || !self.fight.has_bout_ended();
        let layout = StanceLayout::new(area);
        let mut track = layout.arena;
        if layout.is_tall && ui.settings.guides_stance && view.own.is_some() {
            track.cut_top(guide::HEIGHT);
        }
        arena::draw(ui, track, &self.fight, self.animations.current());
        let seat = view.own.as_ref().map(|own| own.seat);
        hud::draw(ui, &layout, &self.fight, roster, seat.and_then(|seat| source.ms_left(seat)));
        layout.draw_table(ui);
        let news = if self.is_busy() {
            card_table::draw_plans(ui, &layout, &self.fight, roster)
        } else if view.phase == Phase::Over {
            "The match is over.".into()
        } else {
            let (choice, news) = self.table.frame(ui, &layout, view, self.fight.last_turn.as_ref(), roster);
            seat.zip(choice).into_iter().for_each(|(seat, choice)| source.make_move(seat, &choice));
            news
        };
        self.status = format!("{} {news}", hud::describe(&self.fight.shown, roster));
        Some(OverlayAreas { button: layout.button, touch_controls: None })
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

fn describe_ending(view: &View, has_bout_ended: bool, roster: &Roster) -> Option<String> {
    let wins = view.fighters.each_ref().map(|fighter| fighter.wins);
    // A bout that is followed by no draft was the last one that the rules allow.
    let is_out_of_bouts = view.phase == Phase::Over && has_bout_ended && view.turn > 0;
    ending::first_to(roster, wins, view.wins_needed, "bout")
        .or_else(|| is_out_of_bouts.then(|| ending::leader_after(roster, wins, &count(view.bout, "bout"))))
}
