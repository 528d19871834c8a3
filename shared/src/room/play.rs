//! A running match: its clock, its bots, and the choice of how it is synced.

use super::{
    ConnectionId, audience::Audience, halt::Halt, mirrored::Mirrored, requests::out_of_place, viewed::Viewed,
};
use crate::{
    ErrorCode, MatchId, Millis, Refusal, Seat, Seed, TICKS_PER_SECOND, Tick,
    game::{BotLevel, Controls, Presence, SeatEvent, SyncMode},
    log::Action,
    protocol::{Format, Payload},
    replay::{BotSeat, Recorder},
    rng::Rng,
};

/// How long the absent are waited for.
struct Patience {
    bot_after_ticks: u32,
    abandon_after: Millis,
}

const IN_REAL_TIME: Patience = Patience { bot_after_ticks: 3 * TICKS_PER_SECOND, abandon_after: 2 * 60_000 };
const IN_TURNS: Patience = Patience { bot_after_ticks: 60 * TICKS_PER_SECOND, abandon_after: 10 * 60_000 };

/// A paused match is abandoned after this long, for others may be waiting to play the next.
const LONGEST_PAUSE: Millis = 10 * 60_000;

/// After the host stalls for longer than this, the match goes on from where it was.
const MAX_CATCH_UP: Millis = 500;

/// Turn and event numbers jump after a restart, so that none is used twice for what the crash lost.
const NUMBERS_PER_RESUMPTION: u32 = 1_000_000;

enum Sync {
    Mirrored(Mirrored),
    Viewed(Viewed),
}

/// What both ways of syncing act on.
pub(super) struct Table {
    pub(super) recorder: Recorder,
    /// Per seat: its own bot, or one that minds it for an absent player.
    pub(super) bots: Vec<Option<BotSeat>>,
}

pub(super) struct Play {
    table: Table,
    sync: Sync,
    patience: &'static Patience,
    bot_rng: Rng,
    /// When the clock last started, and how long the match had run by then.
    started: (Millis, Millis),
    paused_at: Option<Millis>,
    halt: Option<Halt>,
    pub(super) resumptions: u32,
    /// How often its player has paused it.
    pub(super) pauses: u8,
}

impl Play {
    pub(super) fn new(
        recorder: Recorder,
        bots: impl Iterator<Item = Option<BotLevel>>,
        bot_rng: Rng,
        resumptions: u32,
        now: Millis,
    ) -> Self {
        let (seats, tick) = (usize::from(recorder.setup.seats), recorder.sim().tick());
        let first_number = resumptions % (u32::MAX / NUMBERS_PER_RESUMPTION) * NUMBERS_PER_RESUMPTION;
        let game = recorder.sim().info();
        let sync = match game.sync {
            SyncMode::Mirrored => Sync::Mirrored(Mirrored::new(seats, tick, first_number)),
            SyncMode::Viewed => Sync::Viewed(Viewed::new(seats, first_number)),
        };
        let patience = if game.in_turns { &IN_TURNS } else { &IN_REAL_TIME };
        let (table, started) = (Table { recorder, bots: Vec::new() }, (now, tick.millis()));
        let mut play = Self {
            table,
            sync,
            patience,
            bot_rng,
            started,
            paused_at: None,
            halt: None,
            resumptions,
            pauses: 0,
        };
        play.table.bots = Seat::all().zip(bots).map(|(seat, level)| Some(play.hire(seat, level?))).collect();
        play.flush(&mut Audience::default());
        play
    }

    /// A match from a checkpoint: paused, with nothing held, and waiting for those who were playing it.
    pub(super) fn resume(
        recorder: Recorder,
        bots: impl Iterator<Item = Option<BotLevel>>,
        bot_rng: Rng,
        resumptions: u32,
        (pauses, is_wanted): (u8, bool),
        now: Millis,
    ) -> Self {
        let mut play = Self::new(recorder, bots, bot_rng, resumptions.wrapping_add(1), now);
        play.release_all();
        let mut awaited = Vec::new();
        for seat in Seat::all().take(play.table.bots.len()) {
            match play.table.recorder.presence(seat) {
                Presence::Here if play.table.bots[seat.index()].is_none() => awaited.push(seat),
                Presence::Away => play.table.bots[seat.index()] = play.minder(seat),
                _ => {}
            }
        }
        Self {
            paused_at: Some(now),
            halt: Some(Halt { since: now, awaited, is_wanted, ends_at: None }),
            pauses,
            ..play
        }
    }

    pub(super) fn recorder(&self) -> &Recorder {
        &self.table.recorder
    }

    #[cfg(test)]
    pub(super) fn disguise(&mut self, viewer: Option<Seat>, rng: &mut Rng) {
        self.table.recorder.disguise(viewer, rng);
    }

    pub(super) fn halt(&self) -> Option<&Halt> {
        self.halt.as_ref()
    }

    /// Whether its player has paused it.
    pub(super) fn is_paused(&self) -> bool {
        self.halt().is_some_and(|halt| halt.is_wanted)
    }

    pub(super) fn id(&self) -> MatchId {
        self.table.recorder.id
    }

    pub(super) fn is_over(&self) -> bool {
        self.table.recorder.sim().is_over()
    }

    /// A decided match only shows its ending, and runs out by itself whoever comes, goes or pauses.
    pub(super) fn is_decided(&self) -> bool {
        self.table.recorder.sim().is_decided()
    }

    pub(super) fn into_recorder(self) -> Recorder {
        self.table.recorder
    }

    pub(super) fn stop_clock(&mut self, now: Millis) {
        // Someone came and went during the wait, so patience starts afresh.
        if self.halt.as_mut().and_then(|halt| halt.ends_at.take()).is_some() {
            (self.started, self.paused_at) = ((now, self.elapsed(now)), None);
        }
        self.paused_at.get_or_insert(now);
    }

    /// Stands still until [`Play::wake`] has counted down. It counts as a pause, or pulling the cable would be a free one.
    pub(super) fn interrupt(&mut self, audience: &mut Audience, now: Millis) -> &mut Halt {
        self.stop_clock(now);
        if self.halt.is_none() {
            self.pauses = self.pauses.saturating_add(1);
            self.release_all();
        }
        self.flush(audience);
        self.halt.get_or_insert(Halt { since: now, ..Halt::default() })
    }

    /// Stands still until [`Play::unpause`], and says whether that is a change.
    pub(super) fn pause(&mut self, audience: &mut Audience, now: Millis) -> bool {
        !std::mem::replace(&mut self.interrupt(audience, now).is_wanted, true)
    }

    /// Starts the countdown that ends a pause, and says whether there was one.
    pub(super) fn unpause(&mut self, now: Millis) -> bool {
        let was_paused = self.halt.as_mut().is_some_and(|halt| std::mem::take(&mut halt.is_wanted));
        self.wake(now);
        was_paused
    }

    /// Someone has connected, so the match goes on, or soon will.
    pub(super) fn wake(&mut self, now: Millis) {
        if let Some(halt) = &mut self.halt {
            halt.count_down(now);
        } else if self.paused_at.is_some() {
            (self.started, self.paused_at) = ((now, self.elapsed(now)), None);
        }
    }

    /// Ends a halt if it is time, and says whether it did.
    pub(super) fn go_on(&mut self, audience: &mut Audience, now: Millis) -> bool {
        let is_due = |halt: &mut Halt| halt.ends_at.is_some_and(|end| now >= end);
        let Some(halt) = self.halt.take_if(is_due) else { return false };
        self.wake(now);
        halt.awaited.into_iter().for_each(|seat| self.seat_event(seat, SeatEvent::Away, audience, now));
        self.flush(audience);
        true
    }

    pub(super) fn abandon(&mut self) {
        let Table { recorder, bots } = &mut self.table;
        bots.iter_mut().flatten().for_each(|bot| bot.take_over(recorder));
        recorder.offer(Seat(0), Action::Abandon);
    }

    pub(super) fn deadline(&self) -> Option<Millis> {
        let due = match (&self.sync, self.paused_at) {
            (_, Some(paused_at)) => {
                return Some(match self.halt {
                    Some(Halt { ends_at: Some(end), .. }) => end,
                    Some(Halt { is_wanted: true, since, .. }) => since + LONGEST_PAUSE,
                    // Coming and going does not stretch it for ever.
                    Some(Halt { since, .. }) => {
                        (paused_at + self.patience.abandon_after).min(since + LONGEST_PAUSE)
                    }
                    None => paused_at + self.patience.abandon_after,
                });
            }
            (Sync::Mirrored(_), None) => Mirrored::due(&self.table),
            (Sync::Viewed(viewed), None) => viewed.due(&self.table)?,
        };
        Some((self.started.0 + due.millis()).saturating_sub(self.started.1))
    }

    /// Call it once the deadline has come.
    pub(super) fn advance(&mut self, audience: &mut Audience, now: Millis) {
        if self.paused_at.is_some() {
            return self.abandon();
        }
        self.started.0 += now.saturating_sub(self.deadline().unwrap_or(now)).saturating_sub(MAX_CATCH_UP);
        let tick = Tick::after(self.elapsed(now));
        match &mut self.sync {
            Sync::Mirrored(mirrored) => mirrored.advance(&mut self.table, audience, tick),
            Sync::Viewed(viewed) => viewed.advance(&mut self.table, audience, tick),
        }
    }

    /// Tells everyone all that they have not been told yet.
    pub(super) fn flush(&mut self, audience: &mut Audience) {
        match &mut self.sync {
            Sync::Mirrored(mirrored) => mirrored.flush(&mut self.table, audience),
            Sync::Viewed(viewed) => viewed.flush(&mut self.table, audience),
        }
    }

    /// Gives one connection the match as it stands. Flush first.
    pub(super) fn show(&mut self, id: ConnectionId, audience: &mut Audience, now: Millis) {
        self.date(now);
        match &mut self.sync {
            Sync::Mirrored(mirrored) => mirrored.show(&self.table, audience, id),
            Sync::Viewed(viewed) => viewed.show(&self.table, audience, id),
        }
    }

    pub(super) fn seat_event(&mut self, seat: Seat, event: SeatEvent, audience: &mut Audience, now: Millis) {
        self.date(now);
        if !self.is_decided() {
            let minder = if event == SeatEvent::Away { self.minder(seat) } else { None };
            // A minder reports the absence itself, when it takes over.
            if minder.is_none() {
                self.table.recorder.offer(seat, Action::Seat(event));
            }
            self.table.bots[seat.index()] = minder;
        }
        if let Some(halt) = &mut self.halt {
            halt.awaited.retain(|&awaited| awaited != seat);
        }
        match &mut self.sync {
            Sync::Mirrored(mirrored) => mirrored.release(&mut self.table, seat),
            Sync::Viewed(viewed) => viewed.flush(&mut self.table, audience),
        }
    }

    /// Takes a stamped input or probe, and says how many milliseconds early it came.
    pub(super) fn stamped(
        &mut self,
        seat: Seat,
        stamp: Tick,
        controls: Option<Controls>,
        now: Millis,
    ) -> Result<i32, Refusal> {
        let elapsed = self.elapsed(now);
        self.mirrored(controls.unwrap_or_default())?.stamped(seat, stamp, controls, elapsed)
    }

    pub(super) fn hold(&mut self, seat: Seat, controls: Controls, now: Millis) -> Result<(), Refusal> {
        let tick = Tick::after(self.elapsed(now));
        self.mirrored(controls)?.hold(seat, tick, controls)
    }

    pub(super) fn make_move(
        &mut self,
        seat: Seat,
        turn: u32,
        (play, format): (&Payload, Format),
        audience: &mut Audience,
        now: Millis,
    ) -> Result<(), Refusal> {
        let action = self.table.recorder.sim().read_move(play, format)?;
        if self.halt.is_some() {
            return Err(out_of_place("The match stands still. Move when it goes on."));
        }
        self.date(now);
        match &mut self.sync {
            Sync::Mirrored(_) => Mirrored::make_move(&mut self.table, seat, turn, action),
            Sync::Viewed(viewed) => viewed.make_move(&mut self.table, audience, seat, turn, action),
        }
    }

    fn mirrored(&mut self, controls: Controls) -> Result<&mut Mirrored, Refusal> {
        let game = self.table.recorder.sim().info();
        match &mut self.sync {
            Sync::Mirrored(mirrored) if game.knows(controls) => Ok(mirrored),
            Sync::Mirrored(_) => {
                Err(Refusal::new(ErrorCode::Malformed, format!("{} has no such control.", game.name)))
            }
            Sync::Viewed(_) => Err(out_of_place(format!("{} takes moves, not held controls.", game.name))),
        }
    }

    /// Lets go of every seat's controls, and of the inputs that were on their way.
    fn release_all(&mut self) {
        if let Sync::Mirrored(mirrored) = &mut self.sync {
            Seat::all().take(self.table.bots.len()).for_each(|seat| mirrored.release(&mut self.table, seat));
        }
    }

    /// A viewed match has no steps, so its tick moves only when something is about to happen.
    fn date(&mut self, now: Millis) {
        if let Sync::Viewed(_) = self.sync {
            self.table.recorder.run_to(Tick::after(self.elapsed(now)));
        }
    }

    fn elapsed(&self, now: Millis) -> Millis {
        (self.paused_at.unwrap_or(now) + self.started.1).saturating_sub(self.started.0)
    }

    /// A score must be the player's own, so there an absent seat stands idle.
    fn minder(&mut self, seat: Seat) -> Option<BotSeat> {
        if self.table.recorder.sim().info().is_for_score() {
            return None;
        }
        let mut minder = self.hire(seat, BotLevel::default());
        (minder.due, minder.is_standing_by) = (minder.due + self.patience.bot_after_ticks, true);
        Some(minder)
    }

    fn hire(&mut self, seat: Seat, level: BotLevel) -> BotSeat {
        BotSeat::new(self.table.recorder.sim(), seat, level, Rng::new(Seed::Open(self.bot_rng.bits()), &[]))
    }
}
