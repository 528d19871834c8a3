//! How responsive play is over a link. It is measured from what a player sent and saw, and from what the server applied.

use std::{collections::BTreeSet, f64::consts::TAU};

use seedcade_shared::{
    Millis, Seat, TICKS_PER_SECOND, Tick,
    game::Controls,
    games::five_point_five::{Event, Ship, View},
    protocol::{ClientMessage, Format},
    replay::Replay,
    session::Session,
};

/// Ships cannot move during the first countdown, which is when clocks settle.
const SETTLED: Tick = Tick(3 * TICKS_PER_SECOND);
const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;

/// These figures hold only for one unbroken connection to a match that was never paused.
#[derive(Default)]
pub(crate) struct PlayStats {
    seat: Option<Seat>,
    stamp: Tick,
    inputs: Vec<(Tick, Controls)>,
    /// The controls of the last frame, if that frame did not show them.
    unshown: Option<Controls>,
    own_shots: BTreeSet<(u8, u16)>,
    pub(crate) sent: u32,
    pub(crate) late: u32,
    pub(crate) presses_lost: u32,
    /// Inputs that showed neither in their own frame nor in the next.
    pub(crate) slow_to_show: u32,
    pub(crate) repeated_shots: u32,
    pub(crate) frames: u32,
    pub(crate) frames_held: u32,
    /// How far ahead of the server the picture was, at each input.
    pub(crate) leads_ms: Vec<f64>,
    /// How far each rollback moved another ship, before smoothing. Ships that did not move are left out.
    pub(crate) corrections_px: Vec<f64>,
    pub(crate) corrections_degrees: Vec<f64>,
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

    pub(super) fn drew(&mut self, session: &mut Session, controls: Controls) {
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
            if let Event::Fired { seat: by, shot, .. } = event {
                self.repeated_shots += u32::from(by == seat && !self.own_shots.insert((view.round, shot)));
            }
        }
        let Some(wrong) = mirror.mispredicted::<View>().filter(|wrong| wrong.round == view.round) else {
            return;
        };
        for (was, is) in wrong.ships.iter().zip(&view.ships) {
            if is.seat != seat && was.status.is_in_play() && is.status.is_in_play() {
                self.corrected(was, is, view.arena.to_px());
            }
        }
    }

    fn corrected(&mut self, was: &Ship, is: &Ship, [width, height]: [f32; 2]) {
        let around = |from: f32, to: f32, span: f64| {
            let apart = f64::from(to - from).rem_euclid(span);
            apart.min(span - apart)
        };
        let ([x0, y0], [x1, y1]) = (was.pos.to_px(), is.pos.to_px());
        if was.pos != is.pos {
            self.corrections_px.push(around(x0, x1, width.into()).hypot(around(y0, y1, height.into())));
        }
        if was.heading != is.heading {
            self.corrections_degrees
                .push(around(was.heading.to_radians(), is.heading.to_radians(), TAU).to_degrees());
        }
    }

    /// Compares the inputs that were sent with what was `held` on each tick of the server's match.
    pub(super) fn compare(&mut self, held: &[Vec<Controls>]) {
        let Some(seat) = self.seat else { return };
        let applied: Vec<Controls> = held.iter().map(|seats| seats[seat.index()]).collect();
        for &(stamp, controls) in self.inputs.iter().filter(|(stamp, _)| *stamp >= SETTLED) {
            self.sent += 1;
            self.late += u32::from(applied.get(stamp.0 as usize) != Some(&controls));
        }
        let sent = presses(self.inputs.iter().map(|(_, controls)| *controls));
        self.presses_lost = sent.abs_diff(presses(applied.into_iter()));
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
        self.corrections_px.extend(other.corrections_px);
        self.corrections_degrees.extend(other.corrections_degrees);
        self
    }
}

/// What each seat held on each tick.
pub(super) fn held_in(replay: &Replay) -> Option<Vec<Vec<Controls>>> {
    let mut playback = replay.play().ok()?;
    let held = |tick| {
        playback.run_to(Tick(tick)).ok()?;
        Some(playback.view::<View>()?.ships.iter().map(|ship| ship.controls).collect())
    };
    (1..=replay.ticks().0).map(held).collect()
}

fn presses(states: impl Iterator<Item = Controls>) -> u32 {
    let mut before = Controls::NONE;
    states.map(|now| (now.0 & !std::mem::replace(&mut before, now).0).count_ones()).sum()
}
