//! Syncing a match that hides nothing: schedule inputs, step, and send the log as it grows.

use super::{ConnectionId, Output, audience::Audience, play::Table, requests::check_turn};
use crate::{
    ErrorCode, Millis, Refusal, Seat, TICKS_PER_SECOND, Tick,
    game::Controls,
    input_queue::InputQueue,
    log::Action,
    protocol::{Batch, Format, Payload, ServerMessage, Snapshot, ViewUpdate},
    replay::BotSeat,
};

/// The room wakes this often, so an input leaves at most two ticks after its own.
const TICKS_PER_WAKE: u32 = 3;
const HEARTBEAT_TICKS: u32 = TICKS_PER_SECOND / 4;
const HASH_EVERY_TICKS: u32 = TICKS_PER_SECOND;
const REPORT_EVERY_TICKS: u32 = TICKS_PER_SECOND;
/// More than any client predicts.
const MAX_LEAD_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// More than a person presses during the longest stall that a connection survives.
const MAX_QUEUED_INPUTS: usize = 512;

pub(super) struct Mirrored {
    seats: Vec<InputQueue>,
    sent: Tick,
    hashed: Tick,
    reported: Tick,
    events_so_far: u32,
    /// How long the log was when programs were last sent a view.
    viewed_log: usize,
}

impl Mirrored {
    pub(super) fn new(seats: usize, tick: Tick, first_event: u32) -> Self {
        let seats = vec![InputQueue::default(); seats];
        Self { seats, sent: tick, hashed: tick, reported: tick, events_so_far: first_event, viewed_log: 0 }
    }

    pub(super) fn due(table: &Table) -> Tick {
        table.recorder.sim().tick() + TICKS_PER_WAKE
    }

    pub(super) fn stamped(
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

    /// Takes an input with no stamp. Programs repeat theirs, and repeats stay out of the log.
    pub(super) fn hold(&mut self, seat: Seat, now: Tick, controls: Controls) -> Result<(), Refusal> {
        if self.seats[seat.index()].latest() == controls { Ok(()) } else { self.enqueue(seat, now, controls) }
    }

    /// A move from a seat that is not awaited goes to the game, which knows best why it is refused.
    pub(super) fn make_move(table: &mut Table, seat: Seat, turn: u32, action: Action) -> Result<(), Refusal> {
        if let Some(wait) = table.recorder.sim().waiting(seat) {
            check_turn(turn, wait.turn)?;
        }
        table.recorder.apply(seat, action)
    }

    fn enqueue(&mut self, seat: Seat, stamp: Tick, controls: Controls) -> Result<(), Refusal> {
        let queue = &mut self.seats[seat.index()];
        if queue.len() >= MAX_QUEUED_INPUTS {
            return Err(Refusal::new(ErrorCode::Flooding, "Inputs came faster than they can be played."));
        }
        queue.push(stamp, controls);
        Ok(())
    }

    /// Lets go of everything, because the seat is changing hands or has stood still.
    pub(super) fn release(&mut self, table: &mut Table, seat: Seat) {
        self.seats[seat.index()] = InputQueue::default();
        table.recorder.offer(seat, Action::Hold(Controls::NONE));
        table.bots[seat.index()].iter_mut().for_each(BotSeat::let_go);
    }

    pub(super) fn advance(&mut self, table: &mut Table, audience: &mut Audience, target: Tick) {
        let Table { recorder, bots } = table;
        while recorder.sim().tick() < target && !recorder.sim().is_over() {
            let tick = recorder.sim().tick();
            for ((seat, inputs), bot) in Seat::all().zip(&mut self.seats).zip(&mut *bots) {
                if let Some(bot) = bot {
                    bot.play(recorder);
                } else if let Some(controls) = inputs.pop(tick) {
                    recorder.offer(seat, Action::Hold(controls));
                }
            }
            recorder.run_to(tick + 1);
        }
        let sim = recorder.sim();
        let is_grave = sim.events().any(|(_, event)| event.needs_confirming());
        if recorder.has_news() || is_grave || sim.tick().since(self.sent) >= HEARTBEAT_TICKS {
            self.flush(table, audience);
        }
        self.send_views(table, audience);
        self.events_so_far += table.recorder.sim().events().count() as u32;
        table.recorder.clear_events();
    }

    pub(super) fn flush(&mut self, table: &mut Table, audience: &mut Audience) {
        let tick = table.recorder.sim().tick();
        if tick == self.sent && !table.recorder.has_news() {
            return;
        }
        let batch = Batch { ticks: tick.since(self.sent), log: table.recorder.take_news() };
        self.sent = tick;
        let is_checked = tick.since(self.hashed) >= HASH_EVERY_TICKS || table.recorder.sim().is_over();
        if is_checked {
            self.hashed = tick;
        }
        let message = || match is_checked {
            true => ServerMessage::CheckedBatch(batch, (table.recorder.sim().hash() as u32).to_le_bytes()),
            false => ServerMessage::Batch(batch),
        };
        audience.broadcast_in(Format::Bincode, || message().encode(Format::Bincode), Output::reliable);
        if tick.since(self.reported) >= REPORT_EVERY_TICKS {
            self.reported = tick;
            // After a batch, so that both share a packet.
            audience.report();
        }
    }

    pub(super) fn show(&self, table: &Table, audience: &mut Audience, id: ConnectionId) {
        let recorder = &table.recorder;
        let message = match audience.get(id).map(|guest| (guest.format, guest.seat())) {
            Some((Format::Json, seat)) => self.view(table, seat),
            _ => ServerMessage::Snapshot(Box::new(Snapshot {
                id: recorder.id,
                setup: recorder.setup.clone(),
                tick: recorder.sim().tick(),
                state: recorder.sim().snapshot(),
            })),
        };
        audience.send(id, &message);
    }

    /// To programs, which have no copy of the rules: at each wake in real time, and at each change in turns.
    fn send_views(&mut self, table: &Table, audience: &mut Audience) {
        let (sim, logged) = (table.recorder.sim(), table.recorder.log().len());
        if !sim.info().in_turns {
            audience.broadcast_in(
                Format::Json,
                || self.view(table, None).encode(Format::Json),
                Output::skippable,
            );
        } else if std::mem::replace(&mut self.viewed_log, logged) != logged || sim.events().next().is_some() {
            for guest in audience.guests.iter().filter(|guest| guest.format == Format::Json) {
                audience.outbox.send(guest, &self.view(table, guest.seat()));
            }
        }
    }

    fn view(&self, table: &Table, seat: Option<Seat>) -> ServerMessage {
        let sim = table.recorder.sim();
        let (in_turns, wait) = (sim.info().in_turns, seat.and_then(|seat| sim.waiting(seat)));
        let events: Vec<Payload> =
            sim.events().filter_map(|(_, event)| event.encoded_for(None, Format::Json)).collect();
        ServerMessage::View(Box::new(ViewUpdate {
            tick: sim.tick(),
            state: sim.encoded_view(None, Format::Json),
            turn: in_turns.then(|| wait.map_or(0, |wait| wait.turn)),
            legal: in_turns.then(|| seat.map(|seat| sim.legal(seat, Format::Json)).unwrap_or_default()),
            first_event: self.events_so_far,
            events,
            seat: seat.filter(|_| in_turns),
            ms_left: wait.map(|wait| wait.allowed as u32),
        }))
    }
}
