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
    stage::{Stage, View},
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
/// A replay skips the waits between moves, so it rests for this long on each event.
const REPLAY_REST_SECONDS: f32 = 0.7;
const UNREADABLE: &str = "The game's view or event cannot be decoded. Both travel in a compact form that has no \
    field names, so remove serde's tag, untagged, flatten and skip_serializing_if from them.";

pub(super) struct MatchStage<S: Stage> {
    world: World<S>,
    holder: Holder,
    /// What the last frame showed, which is what a player's input answers.
    shown: Option<(View<S>, Viewport)>,
    status: String,
    seconds_since_end: Option<f32>,
    is_unreadable: bool,
    replay_rest: f32,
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
            is_unreadable: false,
            replay_rest: 0.0,
        }
    }

    /// Follows whose turn it is among this device's seats.
    fn follow_holder(&mut self, session: &mut Session, roster: &Roster, dt: f32) {
        let before = self.holder.seat();
        self.holder = self.holder.after(session, &roster.own, dt);
        if let (Some(views), Some(from), Some(to)) = (session.views(), before, self.holder.seat()) {
            views.hand_over(from, to);
        }
    }

    /// What to draw, if it has arrived. Whatever cannot be decoded sets `is_unreadable`.
    fn frame(&mut self, source: &mut MatchSource, dt: f32) -> Option<Frame<S>> {
        let seat = self.holder.seat();
        let views = if let MatchSource::Live(session) = source { session.views() } else { None };
        let Some(views) = views else { return source.mirrored_frame(dt).map(Frame::mirrored) };
        views.has_view(seat).then_some(())?;
        let decoded = views.view(seat).zip(views.take_events_of(seat).ok());
        self.is_unreadable |= decoded.is_none();
        decoded.map(|(view, events)| Frame::new(view, events, dt))
    }

    /// Sets how far the frame's effects move on, where the match's own time does not suit them. `dt` is real time.
    fn pace(&mut self, frame: &mut Frame<S>, source: &MatchSource, dt: f32) {
        match source {
            // The match's time has stopped, and its last effects must still play out.
            _ if self.seconds_since_end.is_some() => frame.dt = dt,
            // Such a replay jumps over the waits between moves.
            MatchSource::Replay(player) if Self::INFO.has_secrets() => {
                frame.dt = dt * player.current_speed();
                self.replay_rest =
                    if frame.events.is_empty() { self.replay_rest - frame.dt } else { REPLAY_REST_SECONDS };
            }
            _ => {}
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
        draw_sky(&mut ui.canvas, ui.screen, palette::INDIGO, ui.time);
        // The title already shows the game in its picture, and a second copy behind the buttons would be clutter.
        (roster.mode != ViewMode::Demo).then_some(())?;
        if let MatchSource::Live(session) = &mut source {
            self.follow_holder(session, roster, ui.dt);
        }
        let frame = self.frame(&mut source, ui.dt);
        self.seconds_since_end = source.has_ended().then(|| self.seconds_since_end.unwrap_or(0.0) + ui.dt);
        let is_real_time = !Self::INFO.in_turns;
        let hud = Hud::arrange(area, S::SIZE, roster.seats().count(), is_real_time && !roster.own.is_empty());
        let overlay = OverlayAreas { button: hud.button, touch_controls: is_real_time.then_some(area) };
        ui.audio.music = Some(Self::MUSIC);

        if let Holder::PassingTo(seat) = self.holder {
            self.draw_handover(ui, roster, seat);
            return Some(overlay);
        } else if self.is_unreadable {
            self.draw_fault(ui, hud.world, UNREADABLE);
            return Some(overlay);
        }
        let mut frame = frame?;
        self.pace(&mut frame, &source, ui.dt);
        let seat = self.holder.seat();
        let mut session = if let MatchSource::Live(session) = source { Some(session) } else { None };
        session.take_if(|_| self.seconds_since_end.is_some());
        let ms_left =
            session.as_deref_mut().zip(seat).and_then(|(session, seat)| table::ms_left(session, seat));
        let viewport = World::<S>::viewport(hud.world);
        self.world.draw(&frame, Showing { surface: Surface::Screen(ui), viewport, roster, seat, session });
        self.shown = Some((frame.view, viewport));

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
        self.seconds_since_end.map_or(self.replay_rest > 0.0, |seconds| seconds < LINGER_SECONDS)
    }
}

/// The status, the stage's description and every score, as sentences for a screen reader.
fn describe(status: String, captions: &Captions, roster: &Roster) -> String {
    let scores =
        roster.seats().filter_map(|seat| Some(format!("{}: {}", roster.name(seat), captions.score(seat)?)));
    let parts =
        [status, captions.description.clone()].into_iter().chain(scores).filter(|part| !part.is_empty());
    let sentence = |part: String| if part.ends_with(['.', '!', '?', '…']) { part } else { part + "." };
    Vec::from_iter(parts.map(sentence)).join(" ")
}
