//! A client's copy of a mirrored match: the state that the server has confirmed, and a prediction of what follows.

use std::collections::VecDeque;

use serde::de::DeserializeOwned;

use super::{
    clock::{PredictionClock, Viewpoint},
    events::EventQueue,
    rewind::{RecentPlay, Rewind},
    rivals::Rivals,
};
use crate::{
    ErrorCode, MatchId, Millis, Refusal, Seat, TICKS_PER_SECOND, Tick, early_presses,
    game::{Controls, Setup},
    input_queue::InputQueue,
    log::{self, LogAction, LogEntry},
    protocol::{Batch, Snapshot},
    sim::{Arcade, Sim},
};

/// After this long without a batch, the picture holds still.
const STALLED_AFTER: Millis = 500;
/// How far a client may predict. It is less than the server allows an input to be stamped ahead.
const MAX_PREDICTION_TICKS: u32 = TICKS_PER_SECOND * 3 / 2;
/// A *probe* is a message that is timed like an input, but changes nothing. A client that has no input to send
/// sends one this often until its clock has settled, and less often after that.
const PROBE_WHILE_SETTLING: Millis = 200;
const PROBE_WHILE_IDLE: Millis = 1000;

/// The copy no longer follows the server's.
pub(super) struct Desync;

/// What a batch has beside its log.
#[derive(Clone, Copy)]
pub(super) enum BatchKind {
    Plain,
    Checked([u8; 4]),
    Early,
}

/// An input to send, stamped with the tick that it is for.
pub(super) struct StampedInput {
    pub(super) stamp: Tick,
    /// An index into the couch, and that seat's new controls. A probe, which is only timed, has none.
    pub(super) change: Option<(u8, Controls)>,
}

/// One of the client's own seats.
struct LocalSeat {
    seat: Seat,
    /// Its inputs that `confirmed` has not had.
    unconfirmed: InputQueue,
    /// Its inputs that `predicted` has not had.
    unpredicted: InputQueue,
    sent: Option<Controls>,
}

/// A mirrored match as one client has it.
pub struct Mirror {
    id: MatchId,
    setup: Setup,
    couch: Vec<LocalSeat>,
    pub(super) clock: PredictionClock,
    heard_at: Millis,
    is_stalled: bool,
    pub(super) confirmed: Box<dyn Sim>,
    history: RecentPlay,
    predicted: Box<dyn Sim>,
    rivals: Rivals,
    /// `rivals` as it was when `predicted` was last stepped.
    assumed_rivals: Rivals,
    /// The couch's log entries that `predicted` has assumed, and that the server has not confirmed yet.
    guesses: VecDeque<LogEntry>,
    guessed_wrong: bool,
    mispredicted: Option<Box<dyn Sim>>,
    blend: u32,
    sent_at: Millis,
    events: EventQueue,
}

impl Mirror {
    pub(super) fn new(
        arcade: &Arcade,
        snapshot: Snapshot,
        couch: &[Seat],
        round_trip: Millis,
        now: Millis,
    ) -> Result<Self, Refusal> {
        let Snapshot { id, setup, tick, state } = snapshot;
        let mut confirmed = arcade.start(&setup)?;
        confirmed.restore(&setup, tick, &state).map_err(|why| {
            Refusal::new(ErrorCode::Malformed, format!("The server's snapshot cannot be read: {why}."))
        })?;
        let queue = InputQueue::default;
        let own = |&seat| LocalSeat { seat, unconfirmed: queue(), unpredicted: queue(), sent: None };
        let rivals = Rivals::new(confirmed.prediction_hints(), tick);
        Ok(Self {
            id,
            setup,
            couch: couch.iter().map(own).collect(),
            clock: PredictionClock::new(
                tick,
                round_trip,
                if couch.is_empty() { Viewpoint::Spectator } else { Viewpoint::Player },
                now,
            ),
            heard_at: now,
            is_stalled: false,
            predicted: confirmed.fork(),
            history: RecentPlay::new(&*confirmed),
            confirmed,
            assumed_rivals: rivals.clone(),
            rivals,
            guesses: VecDeque::new(),
            guessed_wrong: false,
            mispredicted: None,
            blend: 1000,
            sent_at: now,
            events: EventQueue::default(),
        })
    }

    /// The match's id.
    pub fn id(&self) -> MatchId {
        self.id
    }

    /// The match's game, revision, settings and seed.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The client's seat, or the first of its couch; none for a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.couch.first().map(|own| own.seat)
    }

    /// The tick that [`Mirror::predicted`] has reached.
    pub fn tick(&self) -> Tick {
        self.predicted.tick()
    }

    /// What to draw, if `V` is the game's view type.
    pub fn predicted<V: 'static>(&self) -> Option<V> {
        self.predicted.view_as(self.seat())
    }

    /// What the server has confirmed. Deaths and results come from here.
    pub fn confirmed<V: 'static>(&self) -> Option<V> {
        self.confirmed.view_as(self.seat())
    }

    /// After an update that rolled back: what [`Mirror::predicted`] would have been without it.
    /// The difference is the correction, to be faded out.
    pub fn mispredicted<V: 'static>(&self) -> Option<V> {
        self.mispredicted.as_ref()?.view_as(self.seat())
    }

    /// The moves on offer to a seat in the confirmed match, if `M` is their type.
    pub fn legal<M: DeserializeOwned>(&self, seat: Seat) -> Vec<M> {
        self.confirmed.legal_as(seat).unwrap_or_default()
    }

    /// How long a seat has left for its move, if one is awaited.
    pub fn ms_left(&self, seat: Seat) -> Option<Millis> {
        self.confirmed.awaited(seat).map(|wait| wait.allowed)
    }

    /// How far to draw from the tick before [`Mirror::predicted`] (0) toward it (1).
    #[expect(clippy::float_arithmetic, reason = "only drawing uses it")]
    pub fn blend(&self) -> f32 {
        self.blend as f32 / 1000.0
    }

    /// Whether the picture is holding still because the server has gone quiet.
    pub fn is_stalled(&self) -> bool {
        self.is_stalled
    }

    /// The confirmed match from `ticks` ago, to play again. At least the last six seconds are kept.
    pub fn rewind(&self, ticks: u32) -> Rewind {
        self.history.rewind(self.confirmed.tick(), ticks)
    }

    pub(super) fn take_events<E: 'static>(&mut self) -> Vec<E> {
        self.events.take()
    }

    pub(super) fn has_rolled_back(&self) -> bool {
        self.mispredicted.is_some()
    }

    pub(super) fn confirm(&mut self, batch: &Batch, kind: BatchKind, now: Millis) -> Result<(), Desync> {
        let end = self.confirmed.tick() + batch.ticks;
        let (early, log) = match kind {
            BatchKind::Early => early_presses::unpack(&batch.log).map_err(|_| Desync)?,
            BatchKind::Plain | BatchKind::Checked(_) => (Vec::new(), batch.log.as_slice()),
        };
        for entry in log::entries(log, self.confirmed.tick()) {
            let entry = entry.ok().filter(|entry| entry.tick <= end).ok_or(Desync)?;
            self.confirmed.run_to(entry.tick);
            self.confirmed.apply(entry.seat, &entry.action).map_err(|_| Desync)?;
            if let LogAction::Hold(controls) = entry.action {
                match self.couch.iter_mut().find(|own| own.seat == entry.seat) {
                    Some(own) => own.unconfirmed.acknowledge(controls),
                    None => self.rivals.hold(entry.seat, controls),
                }
            }
            self.guessed_wrong |= self.guesses.pop_front_if(|guess| *guess == entry).is_none();
            self.history.push(entry);
        }
        self.confirmed.run_to(end);
        self.rivals.confirm(end, early);
        self.history.start_segment_if_due(&*self.confirmed);
        self.guessed_wrong |= self.guesses.front().is_some_and(|guess| guess.tick < end);
        self.events.confirmed(&mut *self.confirmed);
        self.clock.heard(end, now);
        self.heard_at = now;
        match kind {
            BatchKind::Checked(hash) if hash != (self.confirmed.hash() as u32).to_le_bytes() => Err(Desync),
            _ => Ok(()),
        }
    }

    /// Advances to the time `now`, and returns the inputs to send.
    pub(super) fn update(&mut self, controls: &[Controls], now: Millis) -> Vec<StampedInput> {
        self.is_stalled = now.saturating_sub(self.heard_at) > STALLED_AFTER && !self.confirmed.is_over();
        if self.is_stalled {
            self.clock.hold(now);
        } else {
            self.clock.advance(now);
        }
        let (clock_tick, blend) = self.clock.position();
        let tick = clock_tick.clamp(self.confirmed.tick(), self.confirmed.tick() + MAX_PREDICTION_TICKS);
        self.blend = if tick == clock_tick && !self.predicted.is_over() { blend } else { 1000 };
        let stamped = self.stamp(tick, controls, now);
        self.rivals.heard_nothing_until(self.clock.overdue_tick(now).min(tick));
        self.predict(tick + 1);
        stamped
    }

    /// An input is stamped with the tick that is being drawn, so that it shows in this very frame.
    fn stamp(&mut self, tick: Tick, controls: &[Controls], now: Millis) -> Vec<StampedInput> {
        let mut stamped = Vec::new();
        if self.couch.is_empty() || self.confirmed.is_over() {
            return stamped;
        }
        for (nth, own) in (0..).zip(&mut self.couch) {
            let controls = controls.get(usize::from(nth)).copied().unwrap_or_default();
            if own.sent.replace(controls) != Some(controls) {
                own.unconfirmed.push(tick, controls);
                own.unpredicted.push(tick, controls);
                self.guessed_wrong |= self.predicted.tick() > tick;
                stamped.push(StampedInput { stamp: tick, change: Some((nth, controls)) });
            }
        }
        let probe_after = if self.clock.is_settled() { PROBE_WHILE_IDLE } else { PROBE_WHILE_SETTLING };
        if stamped.is_empty() && now >= self.sent_at + probe_after {
            stamped.push(StampedInput { stamp: tick, change: None });
        }
        if !stamped.is_empty() {
            self.sent_at = now;
            self.clock.sent(tick, now);
        }
        stamped
    }

    fn predict(&mut self, target: Tick) {
        self.mispredicted = None;
        let is_out_of_range = !(self.confirmed.tick()..=target).contains(&self.predicted.tick());
        if std::mem::take(&mut self.guessed_wrong)
            || is_out_of_range
            || !self.rivals.agrees_with(&self.assumed_rivals, self.predicted.tick())
        {
            let mut wrong = std::mem::replace(&mut self.predicted, self.confirmed.fork());
            // After a jump in time there is no correction to smooth: everything has moved.
            if wrong.tick() <= target && target.since(wrong.tick()) <= MAX_PREDICTION_TICKS {
                play_on(&mut *wrong, &mut self.couch, &self.assumed_rivals, target, drop);
                self.mispredicted = Some(wrong);
            }
            self.couch.iter_mut().for_each(|own| own.unpredicted.clone_from(&own.unconfirmed));
            self.guesses.clear();
            self.events.roll_back();
        }
        self.assumed_rivals.clone_from(&self.rivals);
        play_on(&mut *self.predicted, &mut self.couch, &self.rivals, target, |guess| {
            self.guesses.push_back(guess);
        });
        self.events.predicted(&mut *self.predicted);
    }
}

/// Steps the match with the couch's own inputs, and with guesses for the other seats.
fn play_on(
    sim: &mut dyn Sim,
    couch: &mut [LocalSeat],
    rivals: &Rivals,
    target: Tick,
    mut guessed: impl FnMut(LogEntry),
) {
    while sim.tick() < target && !sim.is_over() {
        let tick = sim.tick();
        for LocalSeat { seat, unpredicted, .. } in &mut *couch {
            if let Some(action) = unpredicted.pop(tick).map(LogAction::Hold)
                && sim.apply(*seat, &action).is_ok()
            {
                guessed(LogEntry { tick, seat: *seat, action });
            }
        }
        hold_all(sim, rivals.guessed(tick));
        sim.run_to(tick + 1);
        // A guess only moves a rival. The view still shows what they hold, so that a flame does not go out.
        hold_all(sim, rivals.last_heard(tick));
    }
}

fn hold_all(sim: &mut dyn Sim, seats: impl Iterator<Item = (Seat, Controls)>) {
    // This is refused only once the match is over.
    seats.for_each(|(seat, controls)| _ = sim.apply(seat, &LogAction::Hold(controls)));
}
