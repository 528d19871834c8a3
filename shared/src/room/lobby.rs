//! The life of a room between matches: seating the queue, starting, and announcing results.

use super::{Finished, Output, Room, audience::Role, play::Play, result, roster::Slot};
use crate::{
    MatchId, Millis, PlayerId, Seat, Seed,
    game::{Setup, SyncMode},
    protocol::{Format, Lobby, MatchResult, ServerMessage},
    replay::{Recorder, Sitter},
    rng::Rng,
};

/// How long a quick match waits for more people.
const QUICK_WAIT: Millis = 6000;
/// Bots fill a quick match of a versus game up to this many seats.
const QUICK_SEATS: u8 = 4;

/// Where a quick match stands. Once it has started, the room is like any other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Quick {
    No,
    Empty,
    StartsAt(Millis),
}

impl Quick {
    pub(super) fn starts_at(self) -> Option<Millis> {
        if let Self::StartsAt(time) = self { Some(time) } else { None }
    }
}

/// Kept until the next match, for players whose connection was down when it was announced.
pub(super) struct LastResult {
    pub(super) result: MatchResult,
    pub(super) at: Millis,
    pub(super) saved: bool,
    /// Its players, until they show that they have moved on.
    pub(super) owed_to: Vec<PlayerId>,
}

impl LastResult {
    pub(super) fn messages(&self) -> impl Iterator<Item = ServerMessage> {
        let saved = self.saved.then_some(ServerMessage::Saved { id: self.result.id });
        [ServerMessage::Result(Box::new(self.result.clone()))].into_iter().chain(saved)
    }
}

impl Room {
    /// Follows any change to who is here: seats the queue, starts if all is set, and tells everyone.
    pub(super) fn changed(&mut self, now: Millis) {
        if self.play.is_some() {
            return self.announce(now);
        }
        self.seat_the_queue();
        self.hurry_quick_match(now);
        self.number_the_seats();
        // A room of bots plays one match for its first spectator, and more when asked.
        let wanted = self.roster.people().next().is_some() || self.last_result.is_none();
        if wanted && self.roster.is_ready() && !self.audience.guests.is_empty() {
            self.start(now);
        } else {
            self.announce(now);
        }
    }

    fn seat_the_queue(&mut self) {
        for guest in self.audience.guests.iter_mut().filter(|guest| guest.role == Role::Queued) {
            if self.roster.vacancies() > 0 {
                self.roster.seat(guest.player.clone());
                guest.role = self.roster.seat_of(guest.player.id).map_or(Role::Queued, Role::Seated);
            }
        }
    }

    /// Seats move up when one before them goes.
    fn number_the_seats(&mut self) {
        for guest in self.audience.guests.iter_mut().filter(|guest| guest.seat().is_some()) {
            guest.role = self.roster.seat_of(guest.player.id).map_or(Role::Queued, Role::Seated);
        }
    }

    fn hurry_quick_match(&mut self, now: Millis) {
        let present = || self.roster.people().filter(|(_, person)| person.away_since.is_none());
        let nobody_to_wait_for = self.roster.vacancies() == 0 || present().all(|(_, person)| person.ready);
        self.quick = match self.quick {
            Quick::No => Quick::No,
            _ if present().next().is_none() => Quick::Empty,
            Quick::Empty => Quick::StartsAt(now + QUICK_WAIT),
            Quick::StartsAt(time) if now < time && !nobody_to_wait_for => Quick::StartsAt(time),
            Quick::StartsAt(_) => {
                self.roster.unseat(|person| person.away_since.is_some());
                self.roster.people_mut().for_each(|person| person.ready = true);
                self.roster.fill_with_bots(if self.options.game.is_for_score() { 0 } else { QUICK_SEATS });
                Quick::No
            }
        };
    }

    pub(super) fn start(&mut self, now: Millis) {
        let options = &self.options;
        let daily = self.today.filter(|_| options.daily).map(|today| today.daily(options.game.id));
        let seed = options.seed.unwrap_or_else(|| match options.game.sync {
            SyncMode::Mirrored => Seed::Open(daily.map_or_else(|| self.rng.bits(), |daily| daily.level)),
            SyncMode::Viewed => self.rng.secret(),
        });
        let setup = Setup {
            revision: options.revision,
            settings: options.settings.clone(),
            daily,
            ..options.game.setup(seed, self.roster.slots.len() as u8)
        };
        let recorder =
            Recorder::new(MatchId::from_bits(self.rng.bits()), setup).expect("the options were checked");
        let bot_rng = Rng::new(Seed::Open(self.rng.bits()), &[]);
        self.play = Some(Play::new(recorder, self.roster.slots.iter().map(Slot::bot), bot_rng, 0, now));
        self.last_result = None;
        self.show_everyone(now);
    }

    /// Sends the room, and then its match as it stands.
    pub(super) fn show_everyone(&mut self, now: Millis) {
        self.announce(now);
        // A report of an earlier stamp would mislead the clock that starts from here.
        self.audience.guests.iter_mut().for_each(|guest| guest.tardiest = None);
        let everyone: Vec<_> = self.audience.guests.iter().map(|guest| guest.id).collect();
        if let Some(play) = &mut self.play {
            everyone.into_iter().for_each(|id| play.show(id, &mut self.audience, now));
        }
    }

    /// Announces the result and returns to the lobby, if the match is over.
    pub(super) fn finish_if_over(&mut self, now: Millis) -> bool {
        let Some(play) = self.play.take_if(|play| play.is_over()) else { return false };
        self.finish(play, None, now);
        true
    }

    pub(super) fn finish(&mut self, mut play: Play, unranked: Option<&str>, now: Millis) {
        play.flush(&mut self.audience);
        let (pauses, stayers) = (play.pauses, play.recorder().sim().stayers());
        let replay = play.into_recorder().finish(|seat: Seat| {
            let slot = self.roster.slots.get(seat.index())?;
            Some(Sitter { player: slot.person().map(|person| person.player.id), bot: slot.bot() })
        });
        let mut result = self.result_of(&replay, &stayers, pauses);
        result.unranked = unranked.map(String::from).or(result.unranked);
        self.audience.broadcast(&ServerMessage::Result(Box::new(result.clone())));
        let (leavers, unranked) = (result::leavers(&replay, &stayers), result.unranked.clone());
        self.audience.outbox.push(Output::Finished(Box::new(Finished { replay, unranked, leavers })));

        // A page may reload or lose its link unnoticed. A program that was here would take a repeat for a new result.
        let is_program = |seat| {
            self.audience.count(|guest| guest.seat() == Some(seat) && guest.format == Format::Json) > 0
        };
        let owed_to = self.roster.people().filter(|(seat, _)| !is_program(*seat));
        self.back_to_lobby(result, owed_to.map(|(_, person)| person.player.id).collect(), now);
    }

    pub(super) fn back_to_lobby(&mut self, result: MatchResult, owed_to: Vec<PlayerId>, now: Millis) {
        self.last_result = Some(LastResult { result, at: now, saved: false, owed_to });
        self.idle_since = now;
        self.roster.people_mut().for_each(|person| person.ready = false);
        self.roster.unseat(|person| person.left);
        self.roster.unseat_overdue(now);
        self.changed(now);
    }

    fn announce(&mut self, now: Millis) {
        self.checkpointed = None;
        let halt = self.play.as_ref().and_then(Play::halt);
        let starts_at = self.quick.starts_at().or(halt.and_then(|halt| halt.ends_at));
        let mut lobby = Lobby {
            room: self.code,
            game: self.options.game.id.into(),
            revision: self.options.revision,
            settings: self.options.settings.clone(),
            seed: self.options.seed,
            public: self.options.public,
            flexible: self.roster.flexible,
            seat: None,
            host: self.roster.host(),
            seats: self.roster.occupants(),
            spectators: self.audience.count(|guest| guest.seat().is_none()) as u32,
            queued: false,
            starts_in_ms: starts_at.map(|time| time.saturating_sub(now) as u32),
            playing: self.play.as_ref().map(Play::id),
            paused: halt.is_some(),
            pauses: self.play.as_ref().map_or(0, |play| play.pauses),
            may_pause: false,
            couch: Vec::new(),
            seed_hash: self.play.as_ref().and_then(|play| play.recorder().setup.seed.hash()),
            daily: self.options.daily,
        };
        for guest in &mut self.audience.guests {
            (lobby.seat, lobby.queued) = (guest.seat(), guest.role == Role::Queued);
            lobby.may_pause = guest.seat().is_some() && self.roster.is_alone(guest.player.id);
            lobby.couch = self.roster.seats_of(guest.player.id).filter(|_| guest.seat().is_some()).collect();
            guest.couch.clone_from(&lobby.couch);
            self.audience.outbox.send(guest, &ServerMessage::Lobby(Box::new(lobby.clone())));
        }
        self.audience.outbox.push(Output::Changed);
    }
}
