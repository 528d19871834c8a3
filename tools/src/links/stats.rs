//! How responsive play is over a link. It is measured from what a player sent and saw, and from what the server applied.

use std::collections::BTreeSet;

use seedcade_shared::{
    Millis, Seat, TICKS_PER_SECOND, Tick,
    game::Controls,
    games::five_point_five::{Event, View},
    protocol::{ClientMessage, Format},
    session::Session,
};

use super::{history::History, rivals::RivalStats};

/// Ships cannot move during the first countdown, which is when clocks settle.
const SETTLED: Tick = Tick(3 * TICKS_PER_SECOND);
const WEBSOCKET_HEADER_BYTES: usize = 2;
const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;

/// These figures hold only for one unbroken connection to a match that was never paused.
#[derive(Default)]
pub(crate) struct PlayStats {
    pub(super) seat: Option<Seat>,
    stamp: Tick,
    inputs: Vec<(Tick, Controls)>,
    /// The controls of the last frame, if that frame did not show them.
    unshown: Option<Controls>,
    own_shots: BTreeSet<(u8, u16)>,
    /// Each event that was shown, and the tick that was drawn then.
    pub(super) events: Vec<(Tick, Event)>,
    pub(crate) sent: u32,
    pub(super) bytes_down: usize,
    pub(crate) rollbacks: u32,
    pub(crate) late: u32,
    pub(crate) presses_lost: u32,
    /// Inputs that showed neither in their own frame nor in the next.
    pub(crate) slow_to_show: u32,
    pub(crate) repeated_shots: u32,
    pub(crate) frames: u32,
    pub(crate) frames_held: u32,
    /// How far ahead of the server the picture was, at each input.
    pub(crate) leads_ms: Vec<f64>,
    pub(crate) rivals: RivalStats,
}

impl PlayStats {
    pub(super) fn sent(&mut self, frame: &[u8], session: &Session, started_at: Option<Millis>, now: Millis) {
        let (after, controls) = match ClientMessage::decode(frame, Format::Bincode) {
            Ok(ClientMessage::Hold { after, controls }) => (after, Some(controls)),
            Ok(ClientMessage::Probe { after }) => (after, None),
            _ => return,
        };
        self.stamp = Tick(self.stamp.0.saturating_add_signed(after));
        let (Some(controls), Some(mirror), Some(started_at)) = (controls, session.mirror(), started_at)
        else {
            return;
        };
        self.seat = mirror.seat();
        self.inputs.push((self.stamp, controls));
        if self.stamp >= SETTLED {
            let shown_ms = (f64::from(mirror.tick().0) - 1.0 + f64::from(mirror.blend())) * TICK_MS;
            self.leads_ms.push(shown_ms - (now - started_at) as f64);
        }
    }

    pub(super) fn received(&mut self, frame: &[u8], session: &Session) {
        if session.mirror().is_some_and(|mirror| mirror.tick() >= SETTLED) {
            self.bytes_down += frame.len() + WEBSOCKET_HEADER_BYTES;
        }
    }

    pub(super) fn drew(&mut self, session: &mut Session, controls: Controls, frame_ms: Millis) {
        let events: Vec<Event> = session.take_events();
        let Some(mirror) = session.mirror().filter(|_| session.result().is_none()) else { return };
        let (Some(view), Some(seat)) = (mirror.predicted::<View>(), mirror.seat()) else { return };
        if mirror.tick() < SETTLED {
            return;
        }
        self.frames += 1;
        self.frames_held += u32::from(mirror.is_stalled());
        let shown = view.ships[seat.index()].controls;
        self.slow_to_show +=
            u32::from(self.unshown.is_some_and(|earlier| shown != earlier && shown != controls));
        self.unshown = (shown != controls).then_some(controls);
        for event in events {
            self.events.push((mirror.tick(), event));
            if let Event::Fired { seat: by, shot, .. } = event {
                self.repeated_shots += u32::from(by == seat && !self.own_shots.insert((view.round, shot)));
            }
        }
        let wrong = mirror.mispredicted::<View>();
        self.rollbacks += u32::from(wrong.is_some());
        self.rivals.drew(seat, mirror.tick(), &view, wrong.as_ref(), frame_ms);
    }

    /// Compares what was sent and drawn with the server's match.
    pub(super) fn compare(&mut self, history: &History) {
        let Some(seat) = self.seat else { return };
        self.rivals.compare(|tick, seat| history.pose(tick, seat));
        let applied: Vec<Controls> = history.held.iter().map(|seats| seats[seat.index()]).collect();
        for &(stamp, controls) in self.inputs.iter().filter(|(stamp, _)| *stamp >= SETTLED) {
            self.sent += 1;
            self.late += u32::from(applied.get(stamp.0 as usize) != Some(&controls));
        }
        let sent = presses(self.inputs.iter().map(|(_, controls)| *controls));
        self.presses_lost = sent.abs_diff(presses(applied.into_iter()));
    }

    /// This holds only for devices that draw one frame for each tick.
    pub(crate) fn bytes_down_per_second(&self) -> f64 {
        self.bytes_down as f64 / f64::from(self.frames) * f64::from(TICKS_PER_SECOND)
    }

    pub(crate) fn merge(mut self, other: Self) -> Self {
        self.sent += other.sent;
        self.late += other.late;
        self.presses_lost += other.presses_lost;
        self.slow_to_show += other.slow_to_show;
        self.repeated_shots += other.repeated_shots;
        self.frames += other.frames;
        self.frames_held += other.frames_held;
        self.leads_ms.extend(other.leads_ms);
        self.bytes_down += other.bytes_down;
        self.rollbacks += other.rollbacks;
        self.rivals.merge(other.rivals);
        self
    }
}

fn presses(states: impl Iterator<Item = Controls>) -> u32 {
    let mut before = Controls::NONE;
    states.map(|now| (now.0 & !std::mem::replace(&mut before, now).0).count_ones()).sum()
}
