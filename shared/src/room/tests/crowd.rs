//! Helpers for tests of a party, whose members are the players from 101 up.

use std::ops::RangeInclusive;

use super::*;

pub(super) fn id_of(player: u64) -> Value {
    json!(TestRoom::player(player).id)
}

impl TestRoom {
    pub(super) fn party(game: &str, members: RangeInclusive<u64>) -> Self {
        let mut test = Self::new(json!({"game": game, "party": true}));
        test.keeps_views = false;
        members.for_each(|id| test.join(id).unwrap());
        test
    }

    pub(super) fn all_ready(&mut self, members: impl IntoIterator<Item = u64>) {
        members.into_iter().for_each(|id| self.say(id, json!("ready")));
    }

    /// The players at each table whose match is running. A bot is 0.
    pub(super) fn running_tables(&self) -> Vec<Vec<u64>> {
        let number = |player: PlayerId| (101..200).find(|&id| Self::player(id).id == player).unwrap();
        let scores = self.room.tables.iter().filter_map(|table| table.score());
        scores.map(|table| table.seats.iter().map(|seat| seat.player.map_or(0, number)).collect()).collect()
    }

    /// Plays a match of pennies so that `winner` wins it.
    pub(super) fn win(&mut self, winner: u64) {
        let table = self.running_tables().into_iter().find(|table| table.contains(&winner)).unwrap();
        while self.running_tables().contains(&table) {
            for (seat, &id) in table.iter().enumerate() {
                let side = if seat == 1 && id == winner { "tails" } else { "heads" };
                self.say(id, json!({"move": {"turn": self.last(id, "view")["turn"], "move": side}}));
            }
        }
    }

    /// Lets the running matches end by themselves.
    pub(super) fn wait_out_round(&mut self) {
        for _ in 0..3600 {
            if !self.room.summary().playing {
                return;
            }
            self.wait(1000);
        }
        panic!("the round did not end");
    }

    /// A member's points and matches played, as `viewer` was last told.
    pub(super) fn standing(&self, viewer: u64, member: u64) -> (u64, u64) {
        let standings = self.last(viewer, "party")["standings"].as_array().unwrap();
        let own = standings.iter().find(|standing| standing["player"] == id_of(member)).unwrap();
        (own["points"].as_u64().unwrap(), own["played"].as_u64().unwrap())
    }

    /// A member's status, as `viewer` can work it out from what they were sent.
    pub(super) fn status(&self, viewer: u64, member: u64) -> Value {
        let mut members = Value::Null;
        for message in &self.inboxes[&viewer] {
            if let Some(attendance) = message.get("attendance") {
                members = attendance["members"].clone();
            }
            for change in message["statuses"].as_array().into_iter().flatten() {
                members[change[0].as_u64().unwrap() as usize]["status"] = change[1].clone();
            }
        }
        members.as_array().unwrap().iter().find(|it| it["player"]["id"] == id_of(member)).unwrap()["status"]
            .clone()
    }

    pub(super) fn count(&self, id: u64, kind: &str) -> usize {
        self.inboxes.get(&id).into_iter().flatten().filter(|message| message.get(kind).is_some()).count()
    }

    /// Asserts that a message is refused with this code, and that nobody else hears of it.
    #[track_caller]
    pub(super) fn assert_refused(&mut self, id: u64, message: Value, code: &str) {
        let before = std::mem::take(&mut self.inboxes);
        self.say(id, message.clone());
        assert_eq!(
            (self.last(id, "error")["code"].as_str(), self.inboxes.values().flatten().count()),
            (Some(code), 1),
            "{message}"
        );
        self.inboxes = before;
    }
}
