//! One run on the screen: it joins the controls, the picture, the sounds and the HUD.

use macroquad::prelude::Rect;
use seedcade_shared::{
    Seat,
    game::Controls,
    games::flight::{Event, PICK_UPGRADE, SPACE_SIZE, Ship, Upgrade, View},
};

use super::{
    FlightVariant,
    controls::FlightControls,
    effects::FlightEffects,
    hud::{self, Notices},
    pace::Pace,
    scene::FlightScene,
    sounds, space, upgrade_picker,
};
use crate::{
    games::ending,
    gfx::across_wrap,
    input::Intent,
    roster::{Roster, ViewMode},
    stage::{
        Corrections, DashButton, Ghost, MatchSource, MirroredFrame, OverlayAreas, Picker, Stage, direction,
        picker_cards, px,
    },
    ui::{Layout, Ui},
};

#[derive(Default)]
pub(super) struct FlightStage {
    variant: FlightVariant,
    ship_controls: FlightControls,
    picker: Picker<Upgrade>,
    corrections: Corrections,
    effects: FlightEffects,
    notices: Notices,
    pace: Option<Pace>,
    status: String,
    ending: Option<String>,
    /// The seats that were flying when any last was.
    last_flying: Vec<Seat>,
}

impl FlightStage {
    pub(super) fn new(variant: FlightVariant) -> Self {
        Self { variant, ..Self::default() }
    }

    fn follow_ending(&mut self, view: &View, roster: &Roster) {
        if view.flying().next().is_some() {
            self.last_flying = view.flying().map(|ship| ship.seat).collect();
            self.ending = ending::time_limit(view.ticks);
            return;
        }
        // The run was cut short if the last to fly left instead of being destroyed.
        let was_last = |ship: &&Ship| self.last_flying.is_empty() || self.last_flying.contains(&ship.seat);
        let is_destroyed = view.ships.iter().filter(was_last).any(|ship| ship.left_with.is_none());
        let whose = match view.ships.len() {
            1 if roster.own.is_empty() => "The",
            1 => "Your",
            _ => "The team’s last",
        };
        let level = self.variant.level(view.level).to_lowercase();
        self.ending = is_destroyed.then(|| format!("{whose} ship was destroyed in {level}."));
    }

    fn follow_corrections(&mut self, frame: &MirroredFrame<View, Event>) {
        let error = |(ship, guess): (&Ship, &Ship)| {
            let turn = direction(ship.heading).angle_between(direction(guess.heading));
            (across_wrap(px(guess.pos) - px(ship.pos), px(SPACE_SIZE)), turn)
        };
        let guesses = frame.mispredicted.iter().flat_map(|guess| &guess.ships);
        self.corrections.update(frame.predicted.ships.iter().zip(guesses).map(error), frame.dt);
    }

    /// Only someone who is flying has a rival.
    fn follow_pace(&mut self, source: &MatchSource, roster: &Roster, view: &View) {
        let Some(mirror) = source.live_mirror().filter(|_| !roster.own.is_empty()) else { return };
        self.pace = self.pace.take().or_else(|| Pace::of_bots(mirror.setup()));
        self.pace.iter_mut().for_each(|pace| pace.follow(view));
    }
}

impl Stage for FlightStage {
    fn controls(&mut self, seat: Seat, intent: Intent, dt: f32) -> Controls {
        let flying = self.ship_controls.controls(self.variant, seat, intent, dt);
        self.picker.controls(PICK_UPGRADE, seat, intent, dt).unwrap_or(flying)
    }

    fn dash_button(&self, seat: Seat) -> Option<DashButton> {
        self.ship_controls.can_shift_power(seat).then_some(DashButton { label: "Power", charge: 1.0 })
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        let frame = source.mirrored_frame::<View, Event>(ui.dt)?;
        let MirroredFrame { predicted: view, confirmed, events, dt, .. } = &frame;
        self.follow_ending(confirmed, roster);
        self.follow_corrections(&frame);
        self.follow_pace(&source, roster, view);
        upgrade_picker::update(&mut self.picker, confirmed, ui);
        let (variant, corrections, time) = (self.variant, &self.corrections, self.effects.time);
        let scene = FlightScene { variant, view, roster, corrections, lag: 1.0 - frame.blend, time };
        let panes = scene.panes(area);
        let first = panes.first()?;
        let centres =
            panes.iter().map(|pane| (pane.owner.seat, pane.viewport.to_screen(scene.pose(pane.followed).0)));
        self.ship_controls.observe(view, centres);
        self.effects.update(&scene, events, *dt, ui.quality);
        self.notices.update(&scene, events, first.followed);
        sounds::play(&scene, events, *dt, &mut ui.audio);
        let more = self.picker.describe(roster).chain(self.pace.as_ref().and_then(Pace::describe));
        self.status =
            more.fold(hud::describe(&scene, first.owner, &self.notices), |all, next| all + " " + &next);

        space::draw_sky(ui, &scene);
        for pane in &panes {
            let mark = ui.canvas.mark();
            space::draw(ui, &scene, pane, &self.effects);
            if panes.len() > 1 {
                ui.canvas.clip_since(mark, pane.viewport.rect, 0.0);
            }
        }
        if roster.mode == ViewMode::Demo {
            return None;
        }
        let is_picking = self.picker.is_showing();
        let notices = (!is_picking).then_some(&self.notices);
        let button = hud::draw(ui, area, &scene, &panes, notices, self.pace.as_ref());
        if is_picking {
            picker_cards::draw(
                ui,
                roster,
                area.inset(8.0, 8.0),
                &mut self.picker,
                confirmed.pick_ticks_left.into(),
                &self.notices.reward,
            );
        }
        Some(OverlayAreas { button, touch_controls: (!is_picking).then_some(area) })
    }

    fn set_ghost(&mut self, ghost: &Ghost) {
        if !self.pace.as_ref().is_some_and(Pace::is_ghost) {
            self.pace = Pace::of_ghost(ghost);
        }
    }

    fn status(&self) -> &str {
        &self.status
    }

    fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }
}
