//! Starting a round of matches, and what follows when each of them and then the round ends.

use super::{
    connections::{Connection, Role},
    output::{Finished, Output},
    party::Scored,
    result::{LastResult, MatchEnd},
    state::{Room, Waits},
    table::{RunningMatch, Table, absences},
};
use crate::{
    ErrorCode, MatchId, Millis, PlayerId, Refusal, Seat,
    game::GameInfo,
    protocol::{Absence, Format, MatchResult, ServerMessage},
    replay::Recorder,
};

impl Room {
    /// Says that a result has been stored.
    pub fn saved(&mut self, id: MatchId) {
        if let Some(last) = self.results.iter_mut().find(|last| last.result.id == id) {
            last.is_saved = true;
            self.checkpoints.room_changed();
        }
        let players = self.party.as_ref().and_then(|party| party.players_of(id));
        self.connections.send_where(|to| is_told_of_match(to, players), &ServerMessage::Saved { id });
    }

    pub(super) fn start_round(&mut self, now: Millis) {
        self.options.fix_revision();
        let sizes: Vec<_> = self.tables.iter().map(|table| table.seats.len() as u8).collect();
        let setups = self.options.draw_setups(&sizes, self.today, &mut self.rng);
        for (Table { seats, running }, setup) in self.tables.iter_mut().zip(setups) {
            let id = MatchId::from_bits(self.rng.bits());
            let recorder =
                Recorder::new(self.arcade, id, setup).expect("the options and the seats were checked");
            *running = Some(RunningMatch::start(recorder, seats.bot_levels(), &mut self.rng, now));
            if let Some(party) = &mut self.party {
                party.start_match(id, seats.players().iter().map(|player| player.id).collect());
            }
        }
        if let Some(party) = &mut self.party {
            party.fix_draw();
            party.clear_podium();
        }
        (self.results, self.waits) = (Vec::new(), Waits::default());
        self.place_connections(|_| true, 0);
        self.announce(now);
        (0..self.tables.len()).for_each(|index| self.send_match(index, now));
        self.send_scores(|_| true);
    }

    /// Announces the result of each match that is over, and returns whether there was one.
    pub(super) fn finish_if_over(&mut self, now: Millis) -> bool {
        self.finish_ended(None, now)
    }

    /// `unranked` is a reason that keeps all these matches off the leaderboard.
    pub(super) fn finish_ended(&mut self, unranked: Option<&str>, now: Millis) -> bool {
        let mut has_finished = false;
        while let Some((index, running)) = self.take_match(RunningMatch::is_over) {
            self.finish(index, running, unranked, now);
            has_finished = true;
        }
        has_finished
    }

    fn finish(&mut self, index: usize, mut running: RunningMatch, unranked: Option<&str>, now: Millis) {
        running.flush(&mut self.connections.at_table(index));
        let seats = &self.tables[index].seats;
        let (pauses, seats_that_stayed) = (running.pauses(), running.recorder().sim().seats_that_stayed());
        let absences = absences(seats, &running, now);
        let replay = running.into_recorder().finish(|seat| seats.owner_of(seat));
        let end_of_match = MatchEnd { replay: &replay, seats_that_stayed, pauses };
        let (mut result, leavers) = (end_of_match.result(&self.options, seats), end_of_match.leavers());
        result.unranked = unranked.map(String::from).or(result.unranked);

        let players: Vec<_> = seats.people().map(|(_, player)| player.id).collect();
        let party_players = self.party.as_ref().map(|_| players.as_slice());
        let message = ServerMessage::Result(Box::new(result.clone()));
        let is_told = |to: &Connection| to.table == index && is_told_of_match(to, party_players);
        for to in self.connections.open.iter().filter(|to| is_told(to)) {
            self.connections.outbox.send_absences(to, &absences);
        }
        self.connections.send_where(is_told, &message);
        self.output(Output::Finished(Box::new(Finished {
            replay,
            unranked: result.unranked.clone(),
            leavers,
        })));
        // A page may be reloading unnoticed, so it gets the result again when it is back. A JSON program that got
        // it now must not, because it would count the repeat as another match.
        let is_on_json = |player| {
            self.connections
                .count(|it| (it.player, it.role, it.format) == (player, Role::Member, Format::Json))
                > 0
        };
        let owed_to = players.into_iter().filter(|&player| !is_on_json(player)).collect();
        self.return_to_lobby(index, result, absences, owed_to, now);
    }

    /// Follows the end of the match at one table.
    pub(super) fn return_to_lobby(
        &mut self,
        index: usize,
        result: MatchResult,
        absences: Vec<(Seat, Absence)>,
        owed_to: Vec<PlayerId>,
        now: Millis,
    ) {
        self.results.push(LastResult {
            table: index,
            result,
            absences,
            announced_at: now,
            is_saved: false,
            owed_to,
        });
        self.idle_since = now;
        let seats = &self.tables[index].seats;
        let has_played = |player| self.party.is_none() || seats.seat_of(player).is_some();
        self.members
            .list
            .iter_mut()
            .filter(|it| has_played(it.player.id))
            .for_each(|member| member.unready());
        if self.is_playing() {
            self.place_connections(|table| table == index, index);
            self.after_change(now);
            return self.send_scores(|_| true);
        }
        let game_before = self.options.game.id;
        self.finish_round(now);
        self.after_change(now);
        self.warn_released_clients(game_before);
    }

    fn finish_round(&mut self, now: Millis) {
        let Some(party) = &mut self.party else { return };
        let was_contest = party.is_contest_open();
        let has_own_bots = self.tables.iter().any(|table| table.seats.has_own_bots());
        let results: Vec<_> = self.results.iter().map(|last| &last.result).collect();
        party.finish_round(
            self.options.game,
            &results,
            if has_own_bots { Scored::Everyone } else { Scored::Players },
        );
        let next_game = party.next_game().map(String::from);
        if was_contest && !party.is_contest_open() {
            self.show_podium(now);
        }
        self.clear_tables_if_several();
        if let Some(game) = next_game.and_then(|game| self.shared_revision(&game, None).ok()) {
            self.switch_to(game).expect("a party can play any game");
        }
    }

    /// Changes the game between rounds, unless the room plays it already.
    pub(super) fn switch_to(&mut self, game: &'static GameInfo) -> Result<(), Refusal> {
        if (game.id, game.revision) == (self.options.game.id, self.options.game.revision) {
            return Ok(());
        }
        let kept = if let [table] = &self.tables[..] { table.seats.switched_to(game) } else { None };
        if kept.is_none() && self.party.is_none() {
            let (name, most, here) = (game.name, game.max_seats, self.tables[0].seats.people().count());
            let message =
                format!("{name} seats {most}, and {here} are here. Only a party plays at several tables.");
            return Err(Refusal::new(ErrorCode::RoomFull, message));
        }
        self.options = self.options.switched_to(game);
        match kept {
            Some(seats) => self.tables = vec![Table::new(seats)],
            None => self.clear_tables(),
        }
        self.members.unready_all();
        // A result does not name its game, so one that came now would be taken for a result of the new game.
        self.results.iter_mut().for_each(|last| last.owed_to.clear());
        Ok(())
    }

    /// A client from before rooms could switch goes on showing the old game's lobby until the next match starts.
    pub(super) fn warn_released_clients(&mut self, game_before: &str) {
        let GameInfo { id, name, .. } = self.options.game;
        if *id != game_before {
            let message = format!("This room now plays {name}. Update Seedcade to see that in the lobby.");
            let warning = ServerMessage::Error(Refusal::new(ErrorCode::GameChanged, message));
            self.connections.send_where(|to| to.format == Format::Bincode, &warning);
        }
    }
}

/// In a party, a member hears only of their own matches. `players` is `None` in any other room.
fn is_told_of_match(connection: &Connection, players: Option<&[PlayerId]>) -> bool {
    connection.role == Role::Spectator || players.is_none_or(|players| players.contains(&connection.player))
}
