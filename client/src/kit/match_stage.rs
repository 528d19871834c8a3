//! Shows a match through a game maker's stage, as the client's screens expect a stage to.

use macroquad::prelude::Rect;
use seedcade_shared::{
    Millis, Seat,
    game::{Controls, Game, GameInfo},
    session::Session,
};

use super::{
    captions::Captions,
    holder::Holder,
    hud::Hud,
    intent::Intent,
    scene::{Showing, Surface},
    stage::{Event, Stage, View},
    table,
    world::{Frame, World},
};
use crate::{
    audio::{Track, music},
    fx::draw_sky,
    gfx::{Text, Viewport, palette},
    input,
    roster::{Roster, ViewMode},
    stage::{self, MatchSource, OverlayAreas},
    ui::{Button, Ui},
};

/// The end of a match stays on the screen for this long before the results.
const LINGER_SECONDS: f32 = 1.5;
const UNREADABLE: &str = "The game's view cannot be decoded. Views travel in a compact form that has no field names, \
    so remove serde's tag, untagged, flatten and skip_serializing_if from it.";

pub(super) struct MatchStage<S: Stage> {
    world: World<S>,
    holder: Holder,
    /// What the last frame showed, which is what a player's input answers.
    shown: Option<(View<S>, Viewport)>,
    status: String,
    seconds_since_end: Option<f32>,
}

impl<S: Stage> MatchStage<S> {
    const INFO: &'static GameInfo = &S::Game::INFO;
    pub(super) const MUSIC: &'static Track = if Self::INFO.in_turns { &music::MENU } else { &music::ACTION };

    pub(super) fn new() -> Self {
        Self {
            world: World::default(),
            holder: Holder::Nobody,
            shown: None,
            status: String::new(),
            seconds_since_end: None,
        }
    }

    /// Follows whose turn it is among this device's seats.
    fn follow_holder(&mut self, session: &mut Session, roster: &Roster, dt: f32) {
        let is_here = |seat| session.views().is_none_or(|views| views.encoded_view(Some(seat)).is_some());
        if !roster.own.iter().copied().all(is_here) {
            return;
        }
        let before = self.holder.seat();
        self.holder = self.holder.after(session, &roster.own, dt);
        if let Some(views) = session.views().filter(|_| before.is_some() && before != self.holder.seat()) {
            // The last holder's view was the same, so these have been shown already.
            views.take_events_of::<Event<S>>(self.holder.seat());
        }
    }

    fn frame(&self, source: &mut MatchSource, dt: f32) -> Result<Option<Frame<S>>, &'static str> {
        let seat = self.holder.seat();
        let MatchSource::Live(session) = source else {
            return Ok(source.mirrored_frame(dt).map(Frame::mirrored));
        };
        match session.views() {
            None => Ok(source.mirrored_frame(dt).map(Frame::mirrored)),
            Some(views) if views.encoded_view(seat).is_none() => Ok(None),
            Some(views) => {
                Ok(Some(Frame::new(views.view(seat).ok_or(UNREADABLE)?, views.take_events_of(seat), dt)))
            }
        }
    }

    /// Hides the game until the next player has the device.
    fn draw_handover(&mut self, ui: &mut Ui, roster: &Roster, seat: Seat) {
        self.status = format!("Pass the device to {}.", roster.name(seat));
        let row = ui.dialog("No peeking", &self.status, palette::seat(seat));
        if ui.button(row, Button::primary("Show my game").color(palette::seat(seat))) {
            // The stage may remember what the last holder saw.
            (self.holder, self.world) = (Holder::held_by(seat), World::default());
        }
    }

    /// The stage's own status, or else a plain one.
    fn status_line(&self, roster: &Roster, ms_left: Option<Millis>) -> String {
        let is_playing = Self::INFO.in_turns && self.seconds_since_end.is_none();
        match (self.world.captions().status.as_str(), self.holder.seat()) {
            ("", Some(_)) if is_playing && ms_left.is_none() => "Waiting…".into(),
            ("", Some(_)) if is_playing && roster.solo().is_some() => "Your move.".into(),
            ("", Some(seat)) if is_playing => format!("{} to move.", roster.name(seat)),
            ("", None) if roster.mode == ViewMode::Queued => "You play in the next match.".into(),
            ("", None) if roster.mode == ViewMode::Live => "Watching.".into(),
            (status, _) => status.into(),
        }
    }

    fn draw_fault(&mut self, ui: &mut Ui, rect: Rect, fault: &str) {
        ui.canvas.paragraph(fault, rect, Text::BODY.color(palette::RED).centred());
        self.status = fault.into();
    }
}

impl<S: Stage> stage::Stage for MatchStage<S> {
    fn controls(&mut self, seat: Seat, intent: input::Intent, _dt: f32) -> Controls {
        let Some((view, viewport)) = &self.shown else { return Controls::NONE };
        self.world.stage.controls(view, seat, &Intent::new(intent, *viewport))
    }

    fn touch_labels(&self) -> [&'static str; 2] {
        ["Move", S::BUTTON]
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        mut source: MatchSource,
        roster: &Roster,
    ) -> Option<OverlayAreas> {
        if let MatchSource::Live(session) = &mut source {
            self.follow_holder(session, roster, ui.dt);
        }
        let frame = self.frame(&mut source, ui.dt);
        self.seconds_since_end = source.has_ended().then(|| self.seconds_since_end.unwrap_or(0.0) + ui.dt);
        let is_real_time = !Self::INFO.in_turns;
        let hud = Hud::arrange(area, S::SIZE, roster.seats().count(), is_real_time && !roster.own.is_empty());
        let overlay = OverlayAreas { button: hud.button, touch_controls: is_real_time.then_some(area) };
        draw_sky(&mut ui.canvas, ui.screen, palette::INDIGO, ui.time);
        ui.audio.music = Some(Self::MUSIC);

        let mut frame = match (self.holder, frame) {
            (Holder::PassingTo(seat), _) => {
                self.draw_handover(ui, roster, seat);
                return Some(overlay);
            }
            (_, Err(fault)) => {
                self.draw_fault(ui, hud.world, fault);
                return Some(overlay);
            }
            (_, Ok(frame)) => frame?,
        };
        let has_ended = self.seconds_since_end.is_some();
        if has_ended {
            // The match's own time has stopped, and its last effects must still play out.
            frame.dt = ui.dt;
        }
        let (seat, is_demo) = (self.holder.seat(), roster.mode == ViewMode::Demo);
        let mut session = if let MatchSource::Live(session) = source { Some(session) } else { None };
        session.take_if(|_| has_ended);
        let ms_left =
            session.as_deref_mut().zip(seat).and_then(|(session, seat)| table::ms_left(session, seat));
        let viewport = World::<S>::viewport(if is_demo { area } else { hud.world });
        self.world.draw(&frame, Showing { surface: Surface::Screen(ui), viewport, roster, seat, session });
        self.shown = Some((frame.view, viewport));
        if is_demo {
            return None;
        }

        let (status, captions) = (self.status_line(roster, ms_left), self.world.captions());
        hud.draw(ui, roster, captions, &status, seat.filter(|_| is_real_time || ms_left.is_some()), ms_left);
        self.status = describe(status, captions, roster);
        if let Some(fault) = captions.fault.clone() {
            self.draw_fault(ui, hud.world, &fault);
        }
        Some(overlay)
    }

    fn status(&self) -> &str {
        &self.status
    }

    /// A stage need not explain an ending, so one without words does not mean that the match was cut short.
    fn ending(&self) -> Option<&str> {
        Some(&self.world.captions().ending)
    }

    fn is_busy(&self) -> bool {
        self.seconds_since_end.is_some_and(|seconds| seconds < LINGER_SECONDS)
    }
}

/// The status and every score, for a screen reader.
fn describe(status: String, captions: &Captions, roster: &Roster) -> String {
    let scores =
        roster.seats().filter_map(|seat| Some(format!("{}: {}.", roster.name(seat), captions.score(seat)?)));
    Vec::from_iter([status].into_iter().chain(scores)).join(" ")
}
