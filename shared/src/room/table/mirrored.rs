//! Syncs a match that has no secrets: it schedules inputs, steps the rules, and sends the log as it grows.

use super::{state::MatchState, turn::check_turn};
use crate::{
    ErrorCode, Millis, Refusal, Seat, TICKS_PER_SECOND, Tick,
    early_presses::{self, EarlyPress},
    game::Controls,
    input_queue::InputQueue,
    log::LogAction,
    protocol::{Batch, Format, ServerMessage, Snapshot, ViewUpdate},
    replay::BotPlayer,
    room::{
        connections::{Audience, Connection},
        output::{ConnectionId, Output},
    },
};

/// The room wakes this often, so an input is passed on at most two ticks after it is applied.
const TICKS_PER_WAKE: u32 = 3;
/// With nothing to send, an empty batch still goes out this often, so that clients know the server is there.
const HEARTBEAT_TICKS: u32 = TICKS_PER_SECOND / 4;
const SLOW_VIEW_EVERY_TICKS: u32 = TICKS_PER_SECOND / 4;
const HASH_EVERY_TICKS: u32 = TICKS_PER_SECOND;
const REPORT_EVERY_TICKS: u32 = TICKS_PER_SECOND;
/// How far ahead an input may be stamped. No honest client predicts this far.
const MAX_LEAD_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// This is more than a person can press during the longest stall that a connection survives.
const MAX_QUEUED_INPUTS: usize = 512;

pub(super) struct MirroredSync {
    seats: Vec<InputQueue>,
    /// The ticks at which a batch, a state hash, input timings and a view for everyone were last sent.
    sent: Tick,
    hashed: Tick,
    reported: Tick,
    viewed_by_all: Tick,
    events_so_far: u32,
    /// How long the log was when programs were last sent a view.
    viewed_log: usize,
}

impl MirroredSync {
    pub(super) fn new(seats: usize, tick: Tick, first_event: u32) -> Self {
        let seats = vec![InputQueue::default(); seats];
        Self {
            seats,
            sent: tick,
            hashed: tick,
            reported: tick,
            viewed_by_all: tick,
            events_so_far: first_event,
            viewed_log: 0,
        }
    }

    pub(super) fn due(state: &MatchState) -> Tick {
        state.recorder.sim().tick() + TICKS_PER_WAKE
    }

    /// Queues an input for the tick `stamp`, and returns how many milliseconds early it arrived. A probe has
    /// no controls, and is only timed.
    pub(super) fn take_stamped(
        &mut self,
        seat: Seat,
        stamp: Tick,
        controls: Option<Controls>,
        elapsed: Millis,
    ) -> Result<i32, Refusal> {
        if stamp > Tick::after(elapsed) + MAX_LEAD_TICKS {
            return Err(Refusal::new(ErrorCode::Flooding, "An input was stamped over two seconds ahead."));
        }
        if let Some(controls) = controls {
            self.enqueue(seat, stamp, controls)?;
        }
        Ok(((stamp + 1).millis() as i64 - elapsed as i64).max(i32::MIN.into()) as i32)
    }

    /// Queues a JSON input, which has no stamp. Programs often repeat an input, so a repeat is dropped.
    pub(super) fn hold(&mut self, seat: Seat, now: Tick, controls: Controls) -> Result<(), Refusal> {
        if self.seats[seat.index()].latest() == controls { Ok(()) } else { self.enqueue(seat, now, controls) }
    }

    /// A move that is not awaited still goes to the game, because the game can give the best reason to refuse it.
    pub(super) fn make_move(
        state: &mut MatchState,
        seat: Seat,
        turn: u32,
        action: LogAction,
    ) -> Result<(), Refusal> {
        if let Some(wait) = state.recorder.sim().awaited(seat) {
            check_turn(turn, wait.turn)?;
        }
        state.recorder.apply(seat, action)
    }

    fn enqueue(&mut self, seat: Seat, stamp: Tick, controls: Controls) -> Result<(), Refusal> {
        let queue = &mut self.seats[seat.index()];
        if queue.len() >= MAX_QUEUED_INPUTS {
            return Err(Refusal::new(ErrorCode::Flooding, "Inputs came faster than they can be played."));
        }
        queue.push(stamp, controls);
        Ok(())
    }

    /// Releases a seat's controls and drops its queued inputs, for a pause or a change of who plays it.
    pub(super) fn release(&mut self, state: &mut MatchState, seat: Seat) {
        self.seats[seat.index()] = InputQueue::default();
        state.recorder.apply_if_allowed(seat, LogAction::Hold(Controls::NONE));
        state.bots[seat.index()].iter_mut().for_each(BotPlayer::controls_released);
    }

    pub(super) fn advance(&mut self, state: &mut MatchState, audience: &mut Audience<'_>, target: Tick) {
        let MatchState { recorder, bots } = state;
        while recorder.sim().tick() < target && !recorder.sim().is_over() {
            let tick = recorder.sim().tick();
            for ((seat, inputs), bot) in Seat::all().zip(&mut self.seats).zip(&mut *bots) {
                if let Some(bot) = bot {
                    bot.play(recorder);
                } else if let Some(controls) = inputs.pop(tick) {
                    recorder.apply_if_allowed(seat, LogAction::Hold(controls));
                }
            }
            recorder.run_to(tick + 1);
        }
        let sim = recorder.sim();
        let has_event_to_confirm = sim.events().any(|(_, event)| event.needs_confirming());
        let is_due = recorder.has_unsent() || sim.tick().since(self.sent) >= HEARTBEAT_TICKS;
        if is_due || has_event_to_confirm || !self.early_presses(state).is_empty() {
            self.flush(state, audience);
        }
        self.send_views(state, audience);
        self.events_so_far += state.recorder.sim().events().count() as u32;
        state.recorder.clear_events();
    }

    pub(super) fn flush(&mut self, state: &mut MatchState, audience: &mut Audience<'_>) {
        let tick = state.recorder.sim().tick();
        if tick == self.sent && !state.recorder.has_unsent() {
            return;
        }
        let batch = Batch { ticks: tick.since(self.sent), log: state.recorder.take_unsent() };
        self.sent = tick;
        let early = self.early_presses(state);
        // A batch cannot have both early presses and a hash, so the hash may wait for a later one.
        let hash_after = if early.is_empty() { HASH_EVERY_TICKS } else { 2 * HASH_EVERY_TICKS };
        let is_checked = tick.since(self.hashed) >= hash_after || state.recorder.sim().is_over();
        if is_checked {
            self.hashed = tick;
        }
        let message = || match is_checked {
            true => ServerMessage::CheckedBatch(batch, (state.recorder.sim().hash() as u32).to_le_bytes()),
            false if early.is_empty() => ServerMessage::Batch(batch),
            false => {
                ServerMessage::EarlyBatch(Batch { log: early_presses::pack(&early, &batch.log), ..batch })
            }
        };
        audience.broadcast_in(Format::Bincode, |_| true, message, Output::reliable);
        if tick.since(self.reported) >= REPORT_EVERY_TICKS {
            self.reported = tick;
            // Timings go right after a batch, so that both share a packet.
            audience.report_input_timing();
        }
    }

    /// The queued presses of the game's early buttons that the next wake will apply.
    fn early_presses(&self, state: &MatchState) -> Vec<EarlyPress> {
        let (sim, mut presses) = (state.recorder.sim(), Vec::new());
        let buttons = sim.prediction_hints().early;
        for (seat, inputs) in Seat::all().zip(&self.seats).filter(|_| !buttons.is_empty()) {
            for (after, pressed) in (0..TICKS_PER_WAKE as u8).zip(inputs.upcoming_presses(sim.tick())) {
                let pressed_buttons = (0..).zip(buttons).filter(|&(_, &button)| pressed.has(button));
                presses.extend(pressed_buttons.map(|(button, _)| EarlyPress { after, button, seat }));
            }
        }
        presses
    }

    pub(super) fn send_state(&self, state: &MatchState, audience: &mut Audience<'_>, id: ConnectionId) {
        let recorder = &state.recorder;
        let message = match audience.get(id).map(|connection| (connection.format, connection.seat())) {
            Some((Format::Json, seat)) => self.view(state, seat),
            _ => ServerMessage::Snapshot(Box::new(Snapshot {
                id: recorder.id,
                setup: recorder.setup.clone(),
                tick: recorder.sim().tick(),
                state: recorder.sim().snapshot(),
            })),
        };
        audience.send(id, &message);
    }

    /// Sends views to JSON programs, which cannot run the rules. A real-time game sends one whenever the room
    /// wakes, and a turn-based game sends one whenever something changes.
    fn send_views(&mut self, state: &MatchState, audience: &mut Audience<'_>) {
        let (sim, logged) = (state.recorder.sim(), state.recorder.log().len());
        if !sim.info().in_turns {
            let is_for_all = sim.tick().since(self.viewed_by_all) >= SLOW_VIEW_EVERY_TICKS || sim.is_over();
            if is_for_all {
                self.viewed_by_all = sim.tick();
            }
            let rate = audience.view_rate();
            let is_due = |to: &Connection| is_for_all || !rate.is_slow_for(to.seat());
            audience.broadcast_in(Format::Json, is_due, || self.view(state, None), Output::skippable);
        } else if std::mem::replace(&mut self.viewed_log, logged) != logged || sim.events().next().is_some() {
            for seat in Seat::all().take(self.seats.len()).map(Some).chain([None]) {
                let view = || self.view(state, seat);
                audience.broadcast_in(Format::Json, |to| to.seat() == seat, view, Output::reliable);
            }
        }
    }

    fn view(&self, state: &MatchState, seat: Option<Seat>) -> ServerMessage {
        let sim = state.recorder.sim();
        let (in_turns, wait) = (sim.info().in_turns, seat.and_then(|seat| sim.awaited(seat)));
        ServerMessage::View(Box::new(ViewUpdate {
            tick: sim.tick(),
            state: sim.encoded_view(None, Format::Json),
            turn: in_turns.then(|| wait.map_or(0, |wait| wait.turn)),
            legal: in_turns.then(|| seat.map(|seat| sim.legal(seat, Format::Json)).unwrap_or_default()),
            first_event: self.events_so_far,
            events: sim.encoded_events(None, Format::Json),
            seat: seat.filter(|_| in_turns),
            ms_left: wait.map(|wait| wait.allowed as u32),
        }))
    }
}
