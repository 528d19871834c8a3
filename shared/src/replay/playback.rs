//! A replay being played again.

use std::{iter::Peekable, sync::Arc};

use super::{
    file::{Replay, ReplayError},
    standings::{SeatOwner, standings},
};
use crate::{
    Tick,
    game::Standing,
    log::{self, LogEntries, LogEntry},
    sim::{Arcade, Sim},
};

/// A keyframe is a copy of the match that seeking can start from. Keyframes are this far apart, or further in a
/// match that would need too many.
const KEYFRAME_TICKS: u32 = 120;
const MAX_KEYFRAMES: u32 = 256;

/// A [`Replay`] that is being played, and can seek. After it returns an error, drop it.
pub struct Playback {
    head: Playhead,
    /// One for every `spacing` ticks from the start, as far as the match has been played.
    keyframes: Vec<Playhead>,
    spacing: u32,
    end: Tick,
    standings: Vec<Standing>,
    final_hash: u64,
}

/// The match at one tick, and the part of the log that is still to come.
struct Playhead {
    sim: Box<dyn Sim>,
    entries: Peekable<LogEntries<Arc<[u8]>>>,
}

impl Playhead {
    fn fork(&self) -> Self {
        Self { sim: self.sim.fork(), entries: self.entries.clone() }
    }
}

impl Playback {
    pub(crate) fn new(arcade: &Arcade, replay: &Replay) -> Result<Self, ReplayError> {
        if replay.setup.seed.hash() != replay.seed_hash {
            return Err(ReplayError::Unfair);
        }
        let sim = arcade.start(&replay.setup)?;
        let head = Playhead { sim, entries: log::entries(replay.log.as_slice().into(), Tick(0)).peekable() };
        Ok(Self {
            keyframes: vec![head.fork()],
            head,
            spacing: replay.ticks.0.div_ceil(MAX_KEYFRAMES).max(KEYFRAME_TICKS),
            end: replay.ticks,
            standings: replay.standings.clone(),
            final_hash: replay.final_hash,
        })
    }

    /// The current tick.
    pub fn tick(&self) -> Tick {
        self.head.sim.tick()
    }

    /// Seeks to `tick`, which may be earlier or later. Seeking within what has already been played is quick.
    /// Seeking to the last tick or beyond also checks that the match ends as recorded.
    pub fn run_to(&mut self, tick: Tick) -> Result<(), ReplayError> {
        let tick = tick.min(self.end);
        let nearest = &self.keyframes[((tick.0 / self.spacing) as usize).min(self.keyframes.len() - 1)];
        if !(nearest.sim.tick()..=tick).contains(&self.tick()) {
            self.head = nearest.fork();
        }
        while self.next_keyframe() < tick {
            self.advance(self.next_keyframe())?;
        }
        self.advance(tick)
    }

    /// Plays one tick and returns its events. The list is empty unless `E` is the game's event type.
    pub fn step<E: 'static>(&mut self) -> Result<Vec<E>, ReplayError> {
        self.advance(self.end.min(self.tick() + 1))?;
        Ok(self.head.sim.events_as())
    }

    /// What a spectator saw at this point, if `V` is the game's view type.
    pub fn view<V: 'static>(&self) -> Option<V> {
        self.head.sim.view_as(None)
    }

    /// The tick of the next entry in the log, or the last tick if there is none.
    pub fn next_action(&mut self) -> Tick {
        self.head.entries.peek().and_then(|entry| entry.as_ref().ok()).map_or(self.end, |entry| entry.tick)
    }

    /// Plays to the end, checks it against the recorded one, and returns the final state.
    pub(crate) fn into_end(mut self) -> Result<Box<dyn Sim>, ReplayError> {
        self.run_to(self.end)?;
        Ok(self.head.sim)
    }

    fn next_keyframe(&self) -> Tick {
        Tick(self.spacing.saturating_mul(self.keyframes.len() as u32))
    }

    /// Plays on to `tick`, which lies beyond neither the end nor the next keyframe.
    fn advance(&mut self, tick: Tick) -> Result<(), ReplayError> {
        let Playhead { sim, entries } = &mut self.head;
        sim.clear_events();
        let is_end = tick == self.end;
        let is_due = |entry: &LogEntry| entry.tick < tick || is_end;
        while let Some(entry) = entries.next_if(|entry| entry.as_ref().map_or(true, is_due)) {
            let entry = entry.map_err(|_| ReplayError::Damaged)?;
            if entry.tick > self.end {
                return Err(ReplayError::Disagrees("length"));
            }
            sim.run_to(entry.tick);
            sim.apply(entry.seat, &entry.action)?;
        }
        sim.run_to(tick);
        if sim.tick() != tick || sim.is_over() != is_end {
            return Err(ReplayError::Disagrees("length"));
        }
        if is_end {
            return self.check_ending();
        }
        if tick == self.next_keyframe() {
            self.keyframes.push(self.head.fork());
        }
        Ok(())
    }

    fn check_ending(&self) -> Result<(), ReplayError> {
        let sim = &*self.head.sim;
        let owner_of = |seat| {
            let recorded = self.standings.iter().find(|standing| standing.seat == seat);
            recorded.map(|&Standing { player, bot, .. }| SeatOwner { player, bot }).unwrap_or_default()
        };
        if standings(sim, owner_of) != self.standings {
            Err(ReplayError::Disagrees("standings"))
        } else if sim.hash() != self.final_hash {
            Err(ReplayError::Disagrees("final state"))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;

    use super::*;
    use crate::{
        Seed,
        game::BotLevel,
        games::{
            self,
            five_point_five::{self, Event},
        },
        replay::Exhibition,
    };

    /// A match as it was first played: the state's hash at each tick, and what each tick led to.
    struct Original {
        replay: Replay,
        hashes: Vec<u64>,
        events: Vec<Vec<Event>>,
    }

    static ORIGINAL: LazyLock<Original> = LazyLock::new(|| {
        let setup = games::find(five_point_five::ID).unwrap().setup(Seed::Open(7), 2);
        let mut exhibition = Exhibition::new(setup, &[BotLevel::Hard; 2]).unwrap();
        let (mut events, mut goes_on) = (Vec::new(), true);
        while goes_on {
            goes_on = exhibition.step();
            events.push(exhibition.events());
        }
        let replay = exhibition.finish();
        let mut playback = replay.play().unwrap();
        let mut hashes = vec![playback.head.sim.hash()];
        while playback.tick() < replay.ticks {
            playback.step::<Event>().unwrap();
            hashes.push(playback.head.sim.hash());
        }
        Original { replay, hashes, events }
    });

    /// Any tick, but often one at a keyframe or at the end, or next to one.
    fn any_tick() -> impl Strategy<Value = u32> {
        let end = ORIGINAL.replay.ticks.0;
        let landmark =
            prop_oneof![(0..=end / KEYFRAME_TICKS).prop_map(|nth| nth * KEYFRAME_TICKS), Just(end)];
        prop_oneof![0..=end, (landmark, -1..=1).prop_map(|(tick, off)| tick.saturating_add_signed(off))]
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(32))]

        #[test]
        fn any_order_of_seeks_gives_the_states_and_events_of_straight_play(
            seeks in prop::collection::vec((any_tick(), any::<bool>()), 1..24),
        ) {
            let Original { replay, hashes, events } = &*ORIGINAL;
            let mut playback = replay.play().unwrap();
            for (tick, then_step) in seeks {
                playback.run_to(Tick(tick)).unwrap();
                let tick = tick.min(replay.ticks.0) as usize;
                prop_assert_eq!(playback.head.sim.hash(), hashes[tick]);
                if then_step {
                    let expected = events.get(tick).cloned().unwrap_or_default();
                    prop_assert_eq!(playback.step::<Event>().unwrap(), expected);
                }
            }
        }
    }

    #[test]
    fn once_played_through_no_tick_is_far_from_a_keyframe() {
        let mut playback = ORIGINAL.replay.play().unwrap();
        playback.run_to(Tick(u32::MAX)).unwrap();
        let ticks: Vec<_> = playback.keyframes.iter().map(|keyframe| keyframe.sim.tick().0).collect();
        assert_eq!(ticks, (0..playback.end.0).step_by(KEYFRAME_TICKS as usize).collect::<Vec<_>>());
    }

    #[test]
    fn however_long_a_match_claims_to_be_its_keyframes_are_few() {
        for ticks in [MAX_KEYFRAMES * KEYFRAME_TICKS + 1, 1_000_000, u32::MAX] {
            let playback = Replay { ticks: Tick(ticks), ..ORIGINAL.replay.clone() }.play().unwrap();
            assert!(ticks.div_ceil(playback.spacing) <= MAX_KEYFRAMES);
        }
    }

    #[test]
    fn a_log_that_outlasts_the_match_is_not_played_out() {
        let mut playback = Replay { ticks: Tick(300), ..ORIGINAL.replay.clone() }.play().unwrap();
        assert_eq!(playback.run_to(Tick(300)), Err(ReplayError::Disagrees("length")));
        assert!(playback.tick() <= Tick(300));
    }
}
