//! What happened in a match on the server, to compare with what its players sent and saw.

use seedcade_shared::{
    Tick,
    game::Controls,
    games::five_point_five::{Event, View},
    replay::Replay,
};

use super::rivals::Pose;

pub(super) struct History {
    /// What each seat held in the step from each tick.
    pub(super) held: Vec<Vec<Controls>>,
    /// Each seat's pose after the step from each tick.
    poses: Vec<Vec<Option<Pose>>>,
    /// Each event, and the tick that its step led to.
    pub(super) events: Vec<(Tick, Event)>,
}

impl History {
    pub(super) fn of(replay: &Replay) -> Option<Self> {
        let mut playback = replay.play().ok()?;
        let mut history = Self { held: Vec::new(), poses: Vec::new(), events: Vec::new() };
        while playback.tick() < replay.ticks() {
            let (events, view) = (playback.step().ok()?, playback.view::<View>()?);
            history.held.push(view.ships.iter().map(|ship| ship.controls).collect());
            history.poses.push(view.ships.iter().map(|ship| Pose::of(ship, &view)).collect());
            history.events.extend(events.into_iter().map(|event| (playback.tick(), event)));
        }
        Some(history)
    }

    pub(super) fn pose(&self, tick: Tick, seat: usize) -> Option<Pose> {
        self.poses.get((tick.0 as usize).checked_sub(1)?)?[seat]
    }
}
