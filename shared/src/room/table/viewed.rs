//! Syncs a match that has secrets: each viewer gets its own view, and only when that view changes.
//!
//! Turns, events and changes are numbered separately for each viewer. With one shared count, a gap in the
//! numbers would show that a rival had made a secret move.

use super::{state::MatchState, turn::check_turn};
use crate::{
    Refusal, Seat, Tick,
    game::{AwaitedMove, SeatEvent},
    log::LogAction,
    protocol::{Format, Payload, ServerMessage, ViewUpdate},
    room::{
        connections::Audience,
        output::{ConnectionId, Output},
    },
    sim::Sim,
};

/// What one seat, or the spectators, have been told.
#[derive(Default)]
struct Viewer {
    changes: u32,
    turn: u32,
    events: u32,
    view: Option<Payload>,
    legal: Vec<Payload>,
    /// Its last move, or its timeout, has used up `turn`.
    has_answered: bool,
    /// The move awaited from it, and since when.
    timer: Option<(AwaitedMove, Tick)>,
    /// How many seats share its device. They pass the device round, so each gets that many times as long.
    couch_seats: u32,
}

pub(super) struct ViewedSync {
    /// One per seat, then one for all spectators.
    viewers: Vec<Viewer>,
}

impl ViewedSync {
    pub(super) fn new(seats: usize, first_number: u32) -> Self {
        let viewer = || Viewer {
            changes: first_number,
            turn: first_number,
            events: first_number,
            couch_seats: 1,
            ..Viewer::default()
        };
        Self { viewers: std::iter::repeat_with(viewer).take(seats + 1).collect() }
    }

    /// The next timeout or bot move. Between them the room sleeps.
    pub(super) fn due(&self, state: &MatchState) -> Option<Tick> {
        let due = self.viewers.iter().zip(&state.bots).filter_map(|(viewer, bot)| {
            let timeout = viewer.timeout()?;
            Some(bot.as_ref().map_or(timeout, |bot| bot.due.min(timeout)))
        });
        due.min()
    }

    pub(super) fn advance(&mut self, state: &mut MatchState, audience: &mut Audience<'_>, now: Tick) {
        state.recorder.run_to(now);
        for seat in Seat::all().take(state.bots.len()) {
            let viewer = &mut self.viewers[seat.index()];
            match (viewer.timeout(), &mut state.bots[seat.index()]) {
                (Some(timeout), _) if now >= timeout => {
                    viewer.timer = None;
                    state.recorder.apply_if_allowed(seat, LogAction::Seat(SeatEvent::TimedOut));
                }
                (Some(_), Some(bot)) if now >= bot.due => bot.play(&mut state.recorder),
                _ => continue,
            }
            viewer.has_answered = true;
            self.flush(state, audience);
        }
    }

    pub(super) fn make_move(
        &mut self,
        state: &mut MatchState,
        audience: &mut Audience<'_>,
        seat: Seat,
        turn: u32,
        action: LogAction,
    ) -> Result<(), Refusal> {
        let viewer = &mut self.viewers[seat.index()];
        check_turn(turn, viewer.turn)?;
        state.recorder.apply(seat, action)?;
        viewer.has_answered = true;
        self.flush(state, audience);
        Ok(())
    }

    pub(super) fn flush(&mut self, state: &mut MatchState, audience: &mut Audience<'_>) {
        let sim = state.recorder.sim();
        for (seat, viewer) in self.viewers_by_seat() {
            if let Some(seat) = seat
                && viewer.start_timer(sim, seat)
                && let Some(bot) = &mut state.bots[seat.index()]
            {
                bot.begin_turn(sim.tick());
            }
            let seen = sim.encoded_events(seat, Format::Bincode).len() as u32;
            if viewer.refresh(sim, seat) || seen > 0 {
                viewer.changes += 1;
                for format in [Format::Bincode, Format::Json] {
                    let update = || viewer.update(sim, seat, format);
                    audience.broadcast_in(format, |to| to.sees_as(seat), update, Output::reliable);
                }
                viewer.events += seen;
            }
        }
        state.recorder.clear_events();
        state.recorder.take_unsent();
    }

    pub(super) fn send_state(&mut self, state: &MatchState, audience: &mut Audience<'_>, id: ConnectionId) {
        let Some(connection) = audience.get(id) else { return };
        let update = |(seat, viewer): (_, &mut Viewer)| {
            viewer.couch_seats = connection.couch.len() as u32;
            viewer.update(state.recorder.sim(), seat, connection.format)
        };
        let seen = self.viewers_by_seat().filter(|(seat, _)| connection.sees_as(*seat));
        let updates: Vec<_> = seen.map(update).collect();
        updates.iter().for_each(|update| audience.send(id, update));
    }

    fn viewers_by_seat(&mut self) -> impl Iterator<Item = (Option<Seat>, &mut Viewer)> {
        Seat::all().take(self.viewers.len() - 1).map(Some).chain([None]).zip(&mut self.viewers)
    }
}

impl Viewer {
    fn timeout(&self) -> Option<Tick> {
        self.timer.map(|(wait, since)| since + Tick::after(wait.allowed).0 * self.couch_seats)
    }

    /// Restarts the timer if the game awaits a new move from `seat`, and returns whether it did.
    fn start_timer(&mut self, sim: &dyn Sim, seat: Seat) -> bool {
        let wait = sim.awaited(seat);
        let is_new = wait != self.timer.map(|(wait, _)| wait);
        if is_new {
            self.timer = wait.map(|wait| (wait, sim.tick()));
        }
        is_new
    }

    /// Looks at the match again, and returns whether anything has changed for this viewer. A rival's move
    /// advances `turn` only if it changes this viewer's legal moves, so both seats can move at the same time.
    fn refresh(&mut self, sim: &dyn Sim, seat: Option<Seat>) -> bool {
        let legal = legal(sim, seat, Format::Bincode);
        let is_new_turn = std::mem::take(&mut self.has_answered) || legal != self.legal;
        self.turn += u32::from(is_new_turn);
        self.legal = legal;
        let view = Some(sim.encoded_view(seat, Format::Bincode));
        std::mem::replace(&mut self.view, view) != self.view || is_new_turn
    }

    fn update(&self, sim: &dyn Sim, seat: Option<Seat>, format: Format) -> ServerMessage {
        ServerMessage::View(Box::new(ViewUpdate {
            tick: Tick(self.changes),
            state: sim.encoded_view(seat, format),
            turn: Some(self.turn),
            legal: Some(legal(sim, seat, format)),
            first_event: self.events,
            events: sim.encoded_events(seat, format),
            seat,
            ms_left: self.timeout().map(|timeout| Tick(timeout.since(sim.tick())).millis() as u32),
        }))
    }
}

fn legal(sim: &dyn Sim, seat: Option<Seat>, format: Format) -> Vec<Payload> {
    seat.map(|seat| sim.legal(seat, format)).unwrap_or_default()
}
