//! Brings a stored room back.

use std::panic;

use seedcade_shared::{replay::Replay, room::Room};

use crate::{persistence::ResultQueue, random, store::ClaimedRoom};

/// This runs a game's rules, and a panic in them must cost only their room.
pub(crate) fn decode_room(stored: &ClaimedRoom) -> Result<Room, String> {
    let resume = || Room::resume_with_log(&stored.whole, &stored.log, &stored.tail, random::bytes(), 0);
    panic::catch_unwind(resume).or(Err("its game's rules panicked"))?.map_err(|why| why.to_string())
}

/// Gives a room the results of the matches that ended after its last checkpoint. Otherwise their ends would
/// be played twice. `stored` has those of its unsettled matches that are in the database.
pub(crate) fn apply_results(room: &mut Room, results: &ResultQueue, stored: &[Replay]) {
    for unsettled in room.all_unsettled() {
        // A result in the spool is announced as saved later, when it reaches the database. One that is
        // already in the database is announced as saved at once.
        if let Some(replay) = results.waiting_replay(unsettled) {
            room.conclude(&replay, 0);
        } else if let Some(replay) = stored.iter().find(|replay| replay.id() == unsettled) {
            room.settle(replay, 0);
        }
    }
}
