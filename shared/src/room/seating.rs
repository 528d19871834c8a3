//! Who sits where between rounds, and which table each connection sees.

use std::cmp::Reverse;

use super::{
    connections::Role,
    members::{Member, Presence},
    party::Entrant,
    state::Room,
    table::{Seats, Table},
};
use crate::{Millis, PlayerId, protocol::Player};

impl Room {
    /// Lets go of those who have been away for too long. Only a party remembers them.
    pub(super) fn drop_absent_members(&mut self, now: Millis) {
        for index in 0..self.members.list.len() {
            let member = &self.members.list[index];
            if member.presence == Presence::Missing || member.expires_at().is_some_and(|expiry| now >= expiry)
            {
                match self.is_in_match(member.player.id) {
                    true => self.members.list[index].presence = Presence::Missing,
                    false => self.members.list[index].go(),
                }
            }
        }
        if let Some(party) = &mut self.party {
            return party.follow_members(&mut self.members, &mut self.rng);
        }
        // A seat in a quick lobby is not kept, because strangers are waiting for it.
        let is_seat_kept =
            |player| !self.quick_start.is_pending() && self.tables[0].seats.seat_of(player).is_some();
        self.members.list.retain(|member| match member.presence {
            Presence::Connected => true,
            Presence::Away { .. } | Presence::Missing => is_seat_kept(member.player.id),
            Presence::Gone => false,
        });
    }

    /// Seats everyone who is to play in the next round.
    pub(super) fn seat_members(&mut self) {
        match self.due_pairs() {
            None => self.seat(Member::wants_to_play),
            Some(pairs) if pairs.is_empty() => self.tables = vec![self.table_for(&[])],
            Some(pairs) => self.tables = pairs.iter().map(|pair| self.table_for(pair)).collect(),
        }
    }

    /// Seats the members for whom `is_playing` holds. A party is dealt again only when they have changed.
    pub(super) fn seat(&mut self, is_playing: fn(&Member) -> bool) {
        let game = self.options.game;
        let table_size = self.party.as_ref().map_or(game.max_seats, |party| party.table_size(game));
        let entrant =
            |member: &Member| Entrant { player: member.player.id, seats: member.couch.min(table_size) };
        let entrants: Vec<_> =
            self.members.list.iter().filter(|member| is_playing(member)).map(entrant).collect();
        let seats_needed: usize = entrants.iter().map(|entrant| usize::from(entrant.seats)).sum();
        let Some(party) = self.party.as_ref().filter(|_| seats_needed > table_size.into()) else {
            return self.seat_at_one_table(&entrants);
        };
        let people = || self.tables.iter().flat_map(|table| table.seats.people());
        let has_seats = |it: &Entrant| {
            people().filter(|(_, player)| player.id == it.player).count() == usize::from(it.seats)
        };
        // This counts those who have left a seat too, because their table would wait for them.
        let dealt_players: usize = self.tables.iter().map(|table| table.seats.players().len()).sum();
        if self.tables.len() > 1 && dealt_players == entrants.len() && entrants.iter().all(has_seats) {
            return;
        }
        let dealt = party.deal(&entrants, game, &mut self.rng.fork());
        let table = |dealt: &Vec<Entrant>| {
            let players = dealt.iter().flat_map(|it| std::iter::repeat_n(it.player, it.seats.into()));
            let mut table = self.table_for(&players.collect::<Vec<_>>());
            table.seats.fill_odd_seats();
            table
        };
        self.tables = dealt.iter().map(table).collect();
    }

    /// Takes a party's tables apart, so that it is dealt again.
    pub(super) fn clear_tables(&mut self) {
        self.tables = vec![self.table_for(&[])];
    }

    /// A single table stays, because it keeps its seats and its bots from round to round.
    pub(super) fn clear_tables_if_several(&mut self) {
        if self.tables.len() > 1 {
            self.clear_tables();
        }
    }

    /// Points each connection at its own table if it has one, and otherwise at the table `otherwise`.
    /// `is_moved` picks the connections by the table that they are at.
    pub(super) fn place_connections(&mut self, is_moved: impl Fn(usize) -> bool, otherwise: usize) {
        for connection in self.connections.open.iter_mut().filter(|connection| is_moved(connection.table)) {
            let is_home = |table: &Table| table.seats.seat_of(connection.player).is_some();
            let home = self.tables.iter().position(is_home).filter(|_| connection.role == Role::Member);
            let index = home.unwrap_or(otherwise);
            connection.sit_at(index, self.tables[index].seats.seats_of(connection.player));
        }
    }

    /// The running match that is best to watch. Its players are there, and its leaders are closest.
    pub(super) fn closest_table(&self) -> Option<usize> {
        let dullness = |(index, table): (usize, &Table)| {
            let mut scores: Vec<_> = table.score()?.seats.iter().map(|seat| seat.score).collect();
            scores.sort_by_key(|&score| Reverse(score));
            let lead = scores.get(1).map_or(0, |&second| scores[0].abs_diff(second));
            let is_unattended = table.seats.people().all(|(_, player)| !self.members.is_connected(player.id));
            Some((is_unattended, lead, Reverse(scores.first().copied()), index))
        };
        self.tables.iter().enumerate().filter_map(dullness).min().map(|(.., index)| index)
    }

    /// People keep their seats and the bots stay, as far as there is room for them.
    fn seat_at_one_table(&mut self, entrants: &[Entrant]) {
        self.clear_tables_if_several();
        let seats = &mut self.tables[0].seats;
        seats.keep_only(|player| entrants.iter().any(|entrant| entrant.player == player));
        for entrant in entrants {
            if let Some(member) = self.members.get(entrant.player) {
                seats.seat(&member.player, entrant.seats);
            }
        }
    }

    fn table_for(&self, players: &[PlayerId]) -> Table {
        let known = |&player: &PlayerId| -> Option<Player> { Some(self.members.get(player)?.player.clone()) };
        Table::new(Seats::dealt(self.options.game, players.iter().filter_map(known)))
    }
}
