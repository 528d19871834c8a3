//! One running match, with its clock, its bots and its way of syncing.

use serde::{Deserialize, Serialize};

use super::{clock::Clock, mirrored::MirroredSync, state::MatchState, viewed::ViewedSync};
use crate::{
    ErrorCode, MatchId, Millis, Refusal, Seat, TICKS_PER_SECOND, Tick,
    game::{BotLevel, Controls, GameInfo, Presence, SeatEvent, SyncMode},
    log::LogAction,
    protocol::{Absence, Format, Payload},
    replay::{BotPlayer, Recorder},
    rng::Rng,
    room::{
        connections::{Audience, Connections},
        output::ConnectionId,
    },
};

/// How long a match waits for absent players.
struct AbsenceLimits {
    substitute_after_ticks: u32,
    abandon_after: Millis,
}

const IN_REAL_TIME: AbsenceLimits =
    AbsenceLimits { substitute_after_ticks: 3 * TICKS_PER_SECOND, abandon_after: 2 * 60_000 };
const IN_TURNS: AbsenceLimits =
    AbsenceLimits { substitute_after_ticks: 60 * TICKS_PER_SECOND, abandon_after: 10 * 60_000 };

/// A match that wakes late simulates at most this much of the time that it missed, and skips the rest.
const MAX_CATCH_UP: Millis = 500;

/// Turn and event numbers jump by this much after a restart. A crash may lose the last few that were sent, and
/// clients must not see those numbers used again.
const NUMBERS_PER_RESUMPTION: u32 = 1_000_000;

enum MatchSync {
    Mirrored(MirroredSync),
    Viewed(ViewedSync),
}

/// Whose fault an interruption is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blame {
    /// It counts as one of the player's pauses. Otherwise pulling the cable would be a free pause.
    Player,
    Server,
}

/// A match's pauses, as a checkpoint stores them.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedPauses {
    count: u8,
    is_paused_by_player: bool,
}

pub(crate) struct RunningMatch {
    state: MatchState,
    sync: MatchSync,
    clock: Clock,
    bot_seeds: Rng,
    /// How many restarts of the server the match has been through.
    resumptions: u32,
    /// How often its player has paused it.
    pauses: u8,
}

impl RunningMatch {
    /// A match that starts now. `bots` gives the level of the bot in each seat that has one.
    pub(crate) fn start(
        recorder: Recorder,
        bots: impl Iterator<Item = Option<BotLevel>>,
        rng: &mut Rng,
        now: Millis,
    ) -> Self {
        Self::new(recorder, bots, rng, 0, now)
    }

    /// A match from a checkpoint. It is paused, with no controls held, and waits for those who were playing.
    pub(crate) fn restore(
        recorder: Recorder,
        bots: impl Iterator<Item = Option<BotLevel>>,
        rng: &mut Rng,
        resumptions: u32,
        pauses: &SavedPauses,
        now: Millis,
    ) -> Self {
        let mut running = Self::new(recorder, bots, rng, resumptions.wrapping_add(1), now);
        running.release_all();
        let mut awaited = Vec::new();
        for seat in Seat::all().take(running.state.bots.len()) {
            match running.state.recorder.presence(seat) {
                Presence::Here if running.state.bots[seat.index()].is_none() => awaited.push(seat),
                Presence::Away => running.state.bots[seat.index()] = running.substitute(seat),
                _ => {}
            }
        }
        running.clock.pause_until_reconnection(awaited, now);
        if pauses.is_paused_by_player {
            running.clock.pause_until_resumed(now);
        }
        Self { pauses: pauses.count, ..running }
    }

    fn new(
        recorder: Recorder,
        bots: impl Iterator<Item = Option<BotLevel>>,
        rng: &mut Rng,
        resumptions: u32,
        now: Millis,
    ) -> Self {
        let (seats, sim) = (usize::from(recorder.setup.seats), recorder.sim());
        let first_number = resumptions % (u32::MAX / NUMBERS_PER_RESUMPTION) * NUMBERS_PER_RESUMPTION;
        let sync = match sim.info().sync {
            SyncMode::Mirrored => MatchSync::Mirrored(MirroredSync::new(seats, sim.tick(), first_number)),
            SyncMode::Viewed => MatchSync::Viewed(ViewedSync::new(seats, first_number)),
        };
        let mut bot_seeds = rng.fork();
        let new_bot = |(seat, level): (Seat, Option<BotLevel>)| {
            level.map(|level| BotPlayer::new(sim, seat, level, bot_seeds.fork()))
        };
        let bots = Seat::all().zip(bots).map(new_bot).collect();
        let clock = Clock::Running { elapsed: sim.tick().millis(), since: now };
        let mut running =
            Self { state: MatchState { recorder, bots }, sync, clock, bot_seeds, resumptions, pauses: 0 };
        // Nobody has been shown the match yet, so its first changes are sent to nobody.
        running.flush(&mut Connections::default().at_table(0));
        running
    }

    pub(crate) fn id(&self) -> MatchId {
        self.recorder().id
    }

    pub(crate) fn recorder(&self) -> &Recorder {
        &self.state.recorder
    }

    #[cfg(test)]
    pub(crate) fn recorder_mut(&mut self) -> &mut Recorder {
        &mut self.state.recorder
    }

    pub(crate) fn into_recorder(self) -> Recorder {
        self.state.recorder
    }

    pub(crate) fn is_over(&self) -> bool {
        self.recorder().sim().is_over()
    }

    /// A decided match only shows its ending. It runs to its end whoever comes, goes or asks for a pause.
    pub(crate) fn is_decided(&self) -> bool {
        self.recorder().sim().is_decided()
    }

    pub(crate) fn resumptions(&self) -> u32 {
        self.resumptions
    }

    pub(crate) fn pauses(&self) -> u8 {
        self.pauses
    }

    pub(crate) fn save_pauses(&self) -> SavedPauses {
        SavedPauses { count: self.pauses, is_paused_by_player: self.clock.is_paused_by_player() }
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.clock.is_paused()
    }

    /// Whether it wakes every few ticks, whatever its players do.
    pub(crate) fn is_stepping(&self) -> bool {
        matches!(self.sync, MatchSync::Mirrored(_)) && self.clock.is_running()
    }

    pub(crate) fn countdown_ends_at(&self) -> Option<Millis> {
        self.clock.countdown_ends_at()
    }

    /// Why the player who has this seat is not playing, if they are not.
    pub(crate) fn absence(&self, seat: Seat, now: Millis) -> Option<Absence> {
        let (sim, substitute) = (self.recorder().sim(), self.state.bots[seat.index()].as_ref());
        let takes_over_at = substitute.and_then(BotPlayer::takes_over_at).filter(|_| !sim.is_decided());
        match (self.recorder().presence(seat), takes_over_at) {
            (Presence::Left, _) => Some(Absence::Left),
            (Presence::Away, _) => Some(Absence::Away { bot_in_ms: substitute.map(|_| 0) }),
            (Presence::Here, Some(tick)) => {
                let wait = tick.millis().saturating_sub(self.clock.elapsed(now));
                Some(Absence::Away { bot_in_ms: Some(wait as u32) })
            }
            (Presence::Here, None) => {
                (sim.is_decided() && !sim.seats_that_stayed().contains(&seat)).then_some(Absence::OutOfTime)
            }
        }
    }

    /// Stops the clock because nobody is connected.
    pub(crate) fn stop_clock(&mut self, now: Millis) {
        self.clock.stop(now);
    }

    /// Someone has connected, so the match goes on, or soon will.
    pub(crate) fn connected(&mut self, now: Millis) {
        self.clock.connected(now);
    }

    /// Pauses the match until its player has reconnected.
    pub(crate) fn interrupt(&mut self, blame: Blame, audience: &mut Audience<'_>, now: Millis) {
        if !self.clock.is_paused() {
            self.pauses = self.pauses.saturating_add((blame == Blame::Player).into());
            self.release_all();
        }
        self.clock.pause_until_reconnection(Vec::new(), now);
        self.flush(audience);
    }

    /// Pauses the match until [`RunningMatch::resume`], and returns whether that is a change.
    pub(crate) fn pause(&mut self, audience: &mut Audience<'_>, now: Millis) -> bool {
        let was_paused = self.clock.is_paused_by_player();
        self.interrupt(Blame::Player, audience, now);
        self.clock.pause_until_resumed(now);
        !was_paused
    }

    /// Starts the countdown that ends a pause, and returns whether a player had paused the match.
    pub(crate) fn resume(&mut self, now: Millis) -> bool {
        let was_paused = self.clock.is_paused_by_player();
        self.clock.resume(now);
        was_paused
    }

    /// Goes on if a countdown has ended, and returns whether it did.
    pub(crate) fn end_countdown(&mut self, audience: &mut Audience<'_>, now: Millis) -> bool {
        let Some(missing) = self.clock.end_countdown(now) else { return false };
        missing.into_iter().for_each(|seat| self.seat_event(seat, SeatEvent::Away, audience, now));
        self.flush(audience);
        true
    }

    /// Ends the match as it stands.
    pub(crate) fn abandon(&mut self) {
        let MatchState { recorder, bots } = &mut self.state;
        // A player who is absent now counts as away, even if their substitute has not started yet.
        bots.iter_mut().flatten().for_each(|bot| bot.take_over(recorder));
        recorder.apply_if_allowed(Seat(0), LogAction::Abandon);
    }

    pub(crate) fn deadline(&self) -> Option<Millis> {
        let next_work = || match &self.sync {
            MatchSync::Mirrored(_) => Some(MirroredSync::due(&self.state).millis()),
            MatchSync::Viewed(viewed) => viewed.due(&self.state).map(Tick::millis),
        };
        self.clock.deadline(next_work, self.absence_limits().abandon_after)
    }

    /// Does the work of a deadline that has come, other than the end of a countdown.
    pub(crate) fn advance(&mut self, audience: &mut Audience<'_>, now: Millis) {
        if !self.clock.is_running() {
            return self.abandon();
        }
        let lateness = now.saturating_sub(self.deadline().unwrap_or(now));
        self.clock.skip(lateness.saturating_sub(MAX_CATCH_UP));
        let tick = Tick::after(self.clock.elapsed(now));
        match &mut self.sync {
            MatchSync::Mirrored(mirrored) => mirrored.advance(&mut self.state, audience, tick),
            MatchSync::Viewed(viewed) => viewed.advance(&mut self.state, audience, tick),
        }
    }

    /// Sends everyone the changes that they have not been sent yet.
    pub(crate) fn flush(&mut self, audience: &mut Audience<'_>) {
        match &mut self.sync {
            MatchSync::Mirrored(mirrored) => mirrored.flush(&mut self.state, audience),
            MatchSync::Viewed(viewed) => viewed.flush(&mut self.state, audience),
        }
    }

    /// Sends one connection the whole match as it is now. Flush first, or it will get some changes twice.
    pub(crate) fn send_state(&mut self, id: ConnectionId, audience: &mut Audience<'_>, now: Millis) {
        self.update_viewed_tick(now);
        match &mut self.sync {
            MatchSync::Mirrored(mirrored) => mirrored.send_state(&self.state, audience, id),
            MatchSync::Viewed(viewed) => viewed.send_state(&self.state, audience, id),
        }
    }

    pub(crate) fn seat_event(
        &mut self,
        seat: Seat,
        event: SeatEvent,
        audience: &mut Audience<'_>,
        now: Millis,
    ) {
        self.update_viewed_tick(now);
        if !self.is_decided() {
            let substitute = if event == SeatEvent::Away { self.substitute(seat) } else { None };
            // A substitute logs the absence itself, when it takes over.
            if substitute.is_none() {
                self.state.recorder.apply_if_allowed(seat, LogAction::Seat(event));
            }
            self.state.bots[seat.index()] = substitute;
        }
        self.clock.stop_awaiting(seat);
        match &mut self.sync {
            MatchSync::Mirrored(mirrored) => mirrored.release(&mut self.state, seat),
            MatchSync::Viewed(viewed) => viewed.flush(&mut self.state, audience),
        }
    }

    /// Takes an input or a probe for the tick `stamp`, and returns how many milliseconds early it arrived.
    pub(crate) fn take_stamped(
        &mut self,
        seat: Seat,
        stamp: Tick,
        controls: Option<Controls>,
        now: Millis,
    ) -> Result<i32, Refusal> {
        let elapsed = self.clock.elapsed(now);
        self.sync_for(controls.unwrap_or_default())?.take_stamped(seat, stamp, controls, elapsed)
    }

    /// Takes an input that is to apply as soon as possible.
    pub(crate) fn hold(&mut self, seat: Seat, controls: Controls, now: Millis) -> Result<(), Refusal> {
        let tick = Tick::after(self.clock.elapsed(now));
        self.sync_for(controls)?.hold(seat, tick, controls)
    }

    pub(crate) fn make_move(
        &mut self,
        seat: Seat,
        turn: u32,
        (play, format): (&Payload, Format),
        audience: &mut Audience<'_>,
        now: Millis,
    ) -> Result<(), Refusal> {
        let action = self.recorder().sim().read_move(play, format)?;
        if self.is_paused() {
            return Err(Refusal::out_of_place("The match stands still. Move when it goes on."));
        }
        self.update_viewed_tick(now);
        match &mut self.sync {
            MatchSync::Mirrored(_) => MirroredSync::make_move(&mut self.state, seat, turn, action),
            MatchSync::Viewed(viewed) => viewed.make_move(&mut self.state, audience, seat, turn, action),
        }
    }

    pub(crate) fn game(&self) -> &'static GameInfo {
        self.recorder().sim().info()
    }

    fn absence_limits(&self) -> &'static AbsenceLimits {
        if self.game().in_turns { &IN_TURNS } else { &IN_REAL_TIME }
    }

    /// The sync that queues held controls, if this game has these controls.
    fn sync_for(&mut self, controls: Controls) -> Result<&mut MirroredSync, Refusal> {
        let game = self.game();
        match &mut self.sync {
            MatchSync::Mirrored(mirrored) if game.has_controls(controls) => Ok(mirrored),
            MatchSync::Mirrored(_) => {
                Err(Refusal::new(ErrorCode::Malformed, format!("{} has no such control.", game.name)))
            }
            MatchSync::Viewed(_) => {
                Err(Refusal::out_of_place(format!("{} takes moves, not held controls.", game.name)))
            }
        }
    }

    /// Releases every seat's controls, and drops the inputs that were queued.
    fn release_all(&mut self) {
        if let MatchSync::Mirrored(mirrored) = &mut self.sync {
            Seat::all().take(self.state.bots.len()).for_each(|seat| mirrored.release(&mut self.state, seat));
        }
    }

    /// A viewed match is not stepped, so its tick is brought up to date just before anything happens in it.
    fn update_viewed_tick(&mut self, now: Millis) {
        if let MatchSync::Viewed(_) = self.sync {
            self.state.recorder.run_to(Tick::after(self.clock.elapsed(now)));
        }
    }

    /// A bot to play for an absent player. A score game gets none, because a score must be the player's own.
    fn substitute(&mut self, seat: Seat) -> Option<BotPlayer> {
        if self.game().is_for_score() {
            return None;
        }
        let (wait, rng) = (self.absence_limits().substitute_after_ticks, self.bot_seeds.fork());
        Some(BotPlayer::substitute(self.recorder().sim(), seat, wait, rng))
    }
}
