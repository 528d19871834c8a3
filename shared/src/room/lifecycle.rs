//! A room's life: people enter and go, and it moves from the lobby to a match and back.

use super::{
    checkpoint::CheckpointWriter,
    config::RoomConfig,
    members::{Connection, Members, PlayerStatus, Role, Seats},
    options::{LevelChoice, Options},
    output::{ConnectionId, Finished, Output},
    quick_start::QuickStart,
    result::{LastResult, MatchEnd},
    summary::Summary,
    table::{Blame, Table},
};
use crate::{
    MatchId, Millis, PlayerId, Refusal, RoomCode, Seed, Today,
    game::SeatEvent,
    protocol::{Format, Lobby, MatchResult, Player, ServerMessage},
    replay::Recorder,
    rng::Rng,
    sim::Registry,
};

const EMPTY_LOBBY_LASTS: Millis = 10 * 60_000;
/// How long it takes, after the server has stalled, for the sockets that clients gave up on to close and for
/// their players to come back.
const RECOVERY_FROM_STALL: Millis = 10_000;

/// One room, through any number of matches.
pub struct Room {
    pub(super) code: RoomCode,
    pub(super) registry: Registry,
    pub(super) options: Options,
    pub(super) members: Members,
    /// The running match. Without one, the room is a lobby.
    pub(super) table: Option<Table>,
    pub(super) quick_start: QuickStart,
    pub(super) last_result: Option<LastResult>,
    pub(super) checkpoints: CheckpointWriter,
    /// Seeds and match ids are drawn from this, so it must stay unguessable.
    pub(super) rng: Rng,
    today: Option<Today>,
    /// When a connection last went or a match last ended.
    idle_since: Millis,
    /// Until this time, a lost connection is the server's fault.
    recovering_until: Millis,
}

impl Room {
    pub(crate) fn new_in(
        registry: Registry,
        code: RoomCode,
        config: &RoomConfig,
        entropy: [u8; 32],
        now: Millis,
    ) -> Result<Self, Refusal> {
        let options = Options::from_config(registry, config)?;
        Ok(Self {
            code,
            registry,
            members: Members::new(code, Seats::new(options.game, config)?),
            options,
            table: None,
            quick_start: if config.quick { QuickStart::AwaitingFirstPlayer } else { QuickStart::Off },
            last_result: None,
            checkpoints: CheckpointWriter::default(),
            rng: Rng::new(Seed::Secret(entropy), &[]),
            today: None,
            idle_since: now,
            recovering_until: now,
        })
    }

    /// Tells the room what day it is. Until then, a daily room plays on random seeds like any other.
    pub fn set_today(&mut self, today: Today) {
        self.today = Some(today);
    }

    /// Tells the room that the server has just stalled. Clients drop a connection that has gone silent, and this
    /// keeps that from counting as one of their pauses.
    pub fn excuse_stall(&mut self, now: Millis) {
        self.recovering_until = now + RECOVERY_FROM_STALL;
    }

    /// Gives `player` a seat, or gives them their own seat back. A newcomer who joins during a match watches
    /// until the next one.
    pub fn join(
        &mut self,
        id: ConnectionId,
        player: Player,
        format: Format,
        now: Millis,
    ) -> Result<(), Refusal> {
        if let Some(older) = self.members.check_join(id, player.id)? {
            self.members.replace(older);
            // The player may have noticed a dead connection before the server did, which is still an interruption.
            self.interrupt_unattended_run(now);
        }
        self.send_seat_event(player.id, SeatEvent::Back, now);
        self.members.seats.reconnect(&player);
        let role = self.members.seats.seat_of(player.id).map_or(Role::Queued, Role::Seated);
        self.admit(Connection::new(id, player, format, role), now);
        Ok(())
    }

    /// Lets `player` in as a spectator.
    pub fn watch(
        &mut self,
        id: ConnectionId,
        player: Player,
        format: Format,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.members.check_watch(player.id)?;
        self.admit(Connection::new(id, player, format, Role::Watching), now);
        Ok(())
    }

    /// Tells the room that a connection has closed. Its player keeps their seat for a while.
    pub fn disconnect(&mut self, id: ConnectionId, now: Millis) {
        self.drop_connection(id, SeatEvent::Away, now);
    }

    /// Makes a player leave, whether or not they are connected, and closes their connections with `why`.
    pub fn expel(&mut self, player: PlayerId, why: &Refusal, now: Millis) {
        self.members.connections.evict(player, why, Output::Close);
        self.depart(Some(player), SeatEvent::Left, now);
    }

    /// Ends the room. A running match is stored as it stands, and `unranked` says why it does not count.
    pub fn close(&mut self, unranked: &str, now: Millis) {
        if let Some(mut table) = self.table.take() {
            table.abandon();
            self.finish(table, Some(unranked), now);
        }
        self.output(Output::Ended);
    }

    /// Shows a player's new name.
    pub fn rename(&mut self, player: &Player, now: Millis) {
        self.members.rename(player);
        self.after_change(now);
    }

    /// Tells everyone that a result has been stored.
    pub fn saved(&mut self, id: MatchId) {
        if let Some(last) = self.last_result.as_mut().filter(|last| last.result.id == id) {
            last.is_saved = true;
            self.checkpoints.room_changed();
        }
        self.members.connections.broadcast(&ServerMessage::Saved { id });
    }

    /// Does what is due. Call it once [`Room::deadline`] has come. Calling it sooner is harmless.
    pub fn advance(&mut self, now: Millis) {
        if now < self.deadline() {
            return;
        }
        if let Some(table) = &mut self.table {
            if table.end_countdown(&mut self.members.connections, now) {
                self.send_everything(now);
            } else {
                table.advance(&mut self.members.connections, now);
            }
            self.finish_if_over(now);
        } else if self.closes_at().is_some_and(|closing| now >= closing) {
            self.output(Output::Ended);
        } else {
            self.members.seats.unseat_expired(now);
            self.after_change(now);
        }
    }

    /// When [`Room::advance`] next has something to do.
    pub fn deadline(&self) -> Millis {
        let in_lobby = || [self.closes_at(), self.members.seats.next_expiry(), self.quick_start.starts_at()];
        let deadline = match &self.table {
            Some(table) => table.deadline(),
            None => in_lobby().into_iter().flatten().min(),
        };
        deadline.unwrap_or(Millis::MAX)
    }

    /// The next thing for the room's owner to do. Drain this after each call to any other method.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.members.connections.outbox.pop()
    }

    /// The room as people outside it see it.
    pub fn summary(&self) -> Summary {
        let seats = &self.members.seats;
        let host = seats.people().find(|(seat, _)| Some(*seat) == seats.host());
        Summary {
            code: self.code,
            game: self.options.game.id,
            host: host.map(|(_, person)| person.player.name.clone()),
            players: seats.people().count(),
            bots: seats.bots(),
            seats: seats.len(),
            joinable: self.members.is_joinable(),
            playing: self.table.is_some(),
            public: self.options.is_public && !seats.is_deserted(),
            quick: self.quick_start.is_pending() && !seats.has_couch(),
            members: self.members.ids(),
        }
    }

    pub(super) fn output(&mut self, output: Output) {
        self.members.connections.outbox.push(output);
    }

    fn closes_at(&self) -> Option<Millis> {
        self.members.connections.is_empty().then_some(self.idle_since + EMPTY_LOBBY_LASTS)
    }

    fn admit(&mut self, connection: Connection, now: Millis) {
        let (id, player) = (connection.id, connection.player.id);
        // A spectator must not restart a run whose own player is still away.
        let may_go_on = connection.seat().is_some() || !self.is_unattended_run();
        let was_playing = self.table.is_some();
        if let Some(table) = &mut self.table {
            // The newcomer's snapshot is of this moment, so the others must be sent everything up to it first.
            table.flush(&mut self.members.connections);
            if may_go_on {
                table.connected(now);
            }
        }
        self.members.connections.open.push(connection);
        if let Some(last) = self.last_result.as_ref().filter(|last| last.owed_to.contains(&player)) {
            last.messages().for_each(|message| self.members.connections.send(id, &message));
        }
        self.after_change(now);
        if let Some(table) = self.table.as_mut().filter(|_| was_playing) {
            table.send_state(id, &mut self.members.connections, now);
        }
        self.finish_if_over(now);
    }

    /// Takes a connection out of the room. `how` is `Away` or `Left`.
    pub(super) fn drop_connection(&mut self, id: ConnectionId, how: SeatEvent, now: Millis) {
        if let Some(connection) = self.members.connections.remove(id) {
            self.depart(connection.seat().map(|_| connection.player.id), how, now);
        }
    }

    /// Follows someone's going. `seated` is their id if they had a seat, and `how` is `Away` or `Left`.
    pub(super) fn depart(&mut self, seated: Option<PlayerId>, how: SeatEvent, now: Millis) {
        self.idle_since = now;
        if let Some(player) = seated {
            self.send_seat_event(player, how, now);
            let seats = &mut self.members.seats;
            seats.set_status(
                player,
                if how == SeatEvent::Left { PlayerStatus::Left } else { PlayerStatus::Away { since: now } },
            );
            match &mut self.table {
                None => seats.unseat(|status| status == PlayerStatus::Left),
                // Nobody is left who could end a pause.
                Some(table) if !seats.has_people() => _ = table.resume(now),
                Some(_) => self.interrupt_unattended_run(now),
            }
        }
        if let Some(table) = self.table.as_mut().filter(|_| self.members.connections.is_empty()) {
            match (self.members.seats.has_people(), table.is_decided()) {
                (true, false) => table.stop_clock(now),
                (false, false) => table.abandon(),
                // The run's score is final, and the player who left it is waiting to see it stored.
                (false, true) if self.options.game.is_for_score() => table.abandon(),
                (_, true) => {}
            }
        }
        if !self.finish_if_over(now) {
            self.after_change(now);
        }
    }

    /// Tells the running match, if there is one, what has happened to each of a player's seats.
    fn send_seat_event(&mut self, player: PlayerId, event: SeatEvent, now: Millis) {
        let Members { seats, connections, .. } = &mut self.members;
        if let Some(table) = &mut self.table {
            seats.seats_of(player).for_each(|seat| table.seat_event(seat, event, connections, now));
        }
    }

    /// Whether this is a real-time score game whose players are all disconnected.
    fn is_unattended_run(&self) -> bool {
        let game = self.options.game;
        game.is_for_score() && !game.in_turns && self.members.are_all_players_away()
    }

    /// No bot plays for an absent player in a score game, so the run waits for them instead.
    fn interrupt_unattended_run(&mut self, now: Millis) {
        let is_unattended = self.is_unattended_run();
        if let Some(table) = self.table.as_mut().filter(|table| is_unattended && !table.is_decided()) {
            let blame = if now < self.recovering_until { Blame::Server } else { Blame::Player };
            table.interrupt(blame, &mut self.members.connections, now);
        }
    }

    /// Follows any change to the members or the options, and tells everyone. In the lobby it also seats those who
    /// are queued, and starts the match if everyone is ready.
    pub(super) fn after_change(&mut self, now: Millis) {
        if self.table.is_some() {
            return self.send_lobby(now);
        }
        self.members.seat_the_queue();
        self.quick_start.update(&mut self.members.seats, self.options.game, now);
        self.members.renumber_seats();
        // A room of bots plays one match for its first spectator, and more only when a spectator asks.
        let is_wanted = self.members.seats.has_people() || self.last_result.is_none();
        if is_wanted && self.members.seats.is_ready() && !self.members.connections.is_empty() {
            self.start(now);
        } else {
            self.send_lobby(now);
        }
    }

    pub(super) fn start(&mut self, now: Millis) {
        let seats = &self.members.seats;
        let setup = self.options.draw_setup(seats.len() as u8, self.today, &mut self.rng);
        let recorder = Recorder::new(self.registry, MatchId::from_bits(self.rng.bits()), setup);
        let recorder = recorder.expect("the options and the seats were checked");
        self.table = Some(Table::start(recorder, seats.bot_levels(), &mut self.rng, now));
        self.last_result = None;
        self.send_everything(now);
    }

    /// Announces the result and returns to the lobby if the match is over, and returns whether it was.
    pub(super) fn finish_if_over(&mut self, now: Millis) -> bool {
        let Some(table) = self.table.take_if(|table| table.is_over()) else { return false };
        self.finish(table, None, now);
        true
    }

    fn finish(&mut self, mut table: Table, unranked: Option<&str>, now: Millis) {
        table.flush(&mut self.members.connections);
        let (pauses, seats_that_stayed) = (table.pauses(), table.recorder().sim().seats_that_stayed());
        let replay = table.into_recorder().finish(|seat| self.members.seats.owner_of(seat));
        let end_of_match = MatchEnd { replay: &replay, seats_that_stayed, pauses };
        let (mut result, leavers) =
            (end_of_match.result(&self.options, &self.members.seats), end_of_match.leavers());
        result.unranked = unranked.map(String::from).or(result.unranked);
        self.members.connections.broadcast(&ServerMessage::Result(Box::new(result.clone())));
        self.output(Output::Finished(Box::new(Finished {
            replay,
            unranked: result.unranked.clone(),
            leavers,
        })));
        // A page may be reloading unnoticed, so it gets the result again when it is back. A JSON program that got
        // it now must not, because it would count the repeat as another match.
        self.return_to_lobby(result, self.members.players_not_on_json(), now);
    }

    pub(super) fn return_to_lobby(&mut self, result: MatchResult, owed_to: Vec<PlayerId>, now: Millis) {
        self.last_result = Some(LastResult { result, announced_at: now, is_saved: false, owed_to });
        self.idle_since = now;
        self.members.seats.set_all_connected(PlayerStatus::NotReady);
        self.members.seats.unseat_expired(now);
        self.after_change(now);
    }

    /// Sends everyone the lobby, and then the whole match as it is now.
    pub(super) fn send_everything(&mut self, now: Millis) {
        self.send_lobby(now);
        let connections = &mut self.members.connections;
        connections.forget_input_timing();
        if let Some(table) = &mut self.table {
            let everyone: Vec<_> = connections.open.iter().map(|connection| connection.id).collect();
            everyone.into_iter().for_each(|id| table.send_state(id, connections, now));
        }
    }

    fn send_lobby(&mut self, now: Millis) {
        let (options, seats, table) = (&self.options, &self.members.seats, self.table.as_ref());
        let starts_at = self.quick_start.starts_at().or(table.and_then(Table::countdown_ends_at));
        let lobby = Lobby {
            room: self.code,
            game: options.game.id.into(),
            revision: options.game.revision,
            settings: options.settings.clone(),
            seed: options.level.chosen_seed(),
            daily: options.level == LevelChoice::Daily,
            public: options.is_public,
            flexible: seats.flexible,
            host: seats.host(),
            seats: seats.occupants(),
            spectators: self.members.connections.count(|connection| connection.seat().is_none()) as u32,
            starts_in_ms: starts_at.map(|time| time.saturating_sub(now) as u32),
            playing: table.map(Table::id),
            paused: table.is_some_and(Table::is_paused),
            pauses: table.map_or(0, Table::pauses),
            seed_hash: table.and_then(|table| table.recorder().setup.seed.hash()),
            // These four are filled in for each receiver.
            seat: None,
            couch: Vec::new(),
            queued: false,
            may_pause: false,
        };
        self.members.send_lobby(lobby);
        self.checkpoints.room_changed();
        self.output(Output::Changed);
    }
}
