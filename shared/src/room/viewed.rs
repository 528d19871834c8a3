//! Syncing a match that has secrets: each viewer gets its own view, and only when that changes.
//!
//! Every number sent is counted per viewer, so that not even a gap gives a hidden move away.

use super::{ConnectionId, audience::Audience, play::Table, requests::check_turn};
use crate::{
    Refusal, Seat, Tick,
    game::{SeatEvent, Sim, Wait},
    log::Action,
    protocol::{Format, Payload, ServerMessage, ViewUpdate},
};

/// A bot takes this long over the first move of its turn, so that people can follow.
const BOT_PONDERS_TICKS: u32 = 45;

/// What one seat, or the spectators, have been told.
#[derive(Default)]
struct Viewer {
    changes: u32,
    turn: u32,
    events: u32,
    view: Option<Payload>,
    legal: Vec<Payload>,
    /// Its last move, or its timeout, has used up `turn`.
    answered: bool,
    /// The move awaited from it, and since when.
    timer: Option<(Wait, Tick)>,
    /// Its device has other seats too, which take turns with it, so it has this many times as long.
    couch: u32,
}

pub(super) struct Viewed {
    /// One per seat, then one for all spectators.
    viewers: Vec<Viewer>,
}

impl Viewed {
    pub(super) fn new(seats: usize, first_number: u32) -> Self {
        let viewer = || Viewer {
            changes: first_number,
            turn: first_number,
            events: first_number,
            couch: 1,
            ..Viewer::default()
        };
        Self { viewers: std::iter::repeat_with(viewer).take(seats + 1).collect() }
    }

    /// The next timeout or bot move. Between them the room sleeps.
    pub(super) fn due(&self, table: &Table) -> Option<Tick> {
        let due = self.viewers.iter().zip(&table.bots).filter_map(|(viewer, bot)| {
            let timeout = viewer.timeout()?;
            Some(bot.as_ref().map_or(timeout, |bot| bot.due.min(timeout)))
        });
        due.min()
    }

    pub(super) fn advance(&mut self, table: &mut Table, audience: &mut Audience, now: Tick) {
        table.recorder.run_to(now);
        for seat in Seat::all().take(table.bots.len()) {
            let viewer = &mut self.viewers[seat.index()];
            match (viewer.timeout(), &mut table.bots[seat.index()]) {
                (Some(timeout), _) if now >= timeout => {
                    viewer.timer = None;
                    table.recorder.offer(seat, Action::Seat(SeatEvent::TimedOut));
                }
                (Some(_), Some(bot)) if now >= bot.due => bot.play(&mut table.recorder),
                _ => continue,
            }
            viewer.answered = true;
            self.flush(table, audience);
        }
    }

    pub(super) fn make_move(
        &mut self,
        table: &mut Table,
        audience: &mut Audience,
        seat: Seat,
        turn: u32,
        action: Action,
    ) -> Result<(), Refusal> {
        let viewer = &mut self.viewers[seat.index()];
        check_turn(turn, viewer.turn)?;
        table.recorder.apply(seat, action)?;
        viewer.answered = true;
        self.flush(table, audience);
        Ok(())
    }

    pub(super) fn flush(&mut self, table: &mut Table, audience: &mut Audience) {
        let sim = table.recorder.sim();
        for (seat, viewer) in self.each() {
            if let Some(seat) = seat
                && viewer.start_timer(sim, seat)
                && let Some(bot) = &mut table.bots[seat.index()]
            {
                bot.due = bot.due.max(sim.tick() + BOT_PONDERS_TICKS);
            }
            let seen = seen_events(sim, seat, Format::Bincode).len() as u32;
            if viewer.look(sim, seat) || seen > 0 {
                viewer.changes += 1;
                for guest in audience.guests.iter().filter(|guest| guest.sees_as(seat)) {
                    audience.outbox.send(guest, &viewer.update(sim, seat, guest.format));
                }
                viewer.events += seen;
            }
        }
        table.recorder.clear_events();
        table.recorder.take_news();
    }

    pub(super) fn show(&mut self, table: &Table, audience: &mut Audience, id: ConnectionId) {
        let Some(guest) = audience.guests.iter().find(|guest| guest.id == id) else { return };
        for (seat, viewer) in self.each().filter(|(seat, _)| guest.sees_as(*seat)) {
            viewer.couch = guest.couch.len() as u32;
            audience.outbox.send(guest, &viewer.update(table.recorder.sim(), seat, guest.format));
        }
    }

    fn each(&mut self) -> impl Iterator<Item = (Option<Seat>, &mut Viewer)> {
        Seat::all().take(self.viewers.len() - 1).map(Some).chain([None]).zip(&mut self.viewers)
    }
}

impl Viewer {
    fn timeout(&self) -> Option<Tick> {
        self.timer.map(|(wait, since)| since + Tick::after(wait.allowed).0 * self.couch)
    }

    /// Follows what the game awaits from `seat`, and says whether that is a new turn.
    fn start_timer(&mut self, sim: &dyn Sim, seat: Seat) -> bool {
        let wait = sim.waiting(seat);
        let is_new = wait != self.timer.map(|(wait, _)| wait);
        if is_new {
            self.timer = wait.map(|wait| (wait, sim.tick()));
        }
        is_new
    }

    /// Takes in the match as it is now, and says whether it looks any different. Another seat's
    /// move leaves `turn` alone unless it changes this one's choices, so both can move at once.
    fn look(&mut self, sim: &dyn Sim, seat: Option<Seat>) -> bool {
        let legal = legal(sim, seat, Format::Bincode);
        let is_new_turn = std::mem::take(&mut self.answered) || legal != self.legal;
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
            events: seen_events(sim, seat, format),
            seat,
            ms_left: self.timeout().map(|timeout| Tick(timeout.since(sim.tick())).millis() as u32),
        }))
    }
}

fn legal(sim: &dyn Sim, seat: Option<Seat>, format: Format) -> Vec<Payload> {
    seat.map(|seat| sim.legal(seat, format)).unwrap_or_default()
}

fn seen_events(sim: &dyn Sim, seat: Option<Seat>, format: Format) -> Vec<Payload> {
    sim.events().filter_map(|(_, event)| event.encoded_for(seat, format)).collect()
}
