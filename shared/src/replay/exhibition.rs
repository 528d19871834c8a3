//! Matches between bots, with no room or clock around them.

use super::{bot_player::BotPlayer, file::Replay, recorder::Recorder, standings::SeatOwner};
use crate::{
    MatchId, Refusal, Seat, Tick,
    game::{BotLevel, Setup, SyncMode},
    rng::Rng,
    sim::Registry,
};

/// The bots' random streams start with this number, which no game uses for its own.
const BOT_STREAMS: u64 = u64::MAX;

/// A match between bots, stepped by the caller. The same setup and levels give the same match.
pub struct Exhibition {
    recorder: Recorder,
    levels: Vec<BotLevel>,
    bots: Vec<BotPlayer>,
}

impl Exhibition {
    pub(crate) fn new_in(registry: Registry, mut setup: Setup, levels: &[BotLevel]) -> Result<Self, Refusal> {
        setup.seats = u8::try_from(levels.len()).unwrap_or(u8::MAX);
        let seed = setup.seed;
        let recorder =
            Recorder::new(registry, MatchId::from_bits(Rng::new(seed, &[BOT_STREAMS]).bits()), setup)?;
        let bots = Seat::all()
            .zip(levels)
            .map(|(seat, &level)| {
                BotPlayer::new(recorder.sim(), seat, level, Rng::new(seed, &[BOT_STREAMS, seat.0.into()]))
            })
            .collect();
        Ok(Self { recorder, levels: levels.to_vec(), bots })
    }

    /// Plays one tick, and says whether the match goes on.
    pub fn step(&mut self) -> bool {
        self.recorder.clear_events();
        self.recorder.take_unsent();
        for (seat, bot) in Seat::all().zip(&mut self.bots) {
            let sim = self.recorder.sim();
            if sim.info().sync == SyncMode::Mirrored || sim.awaited(seat).is_some() {
                bot.play(&mut self.recorder);
            }
        }
        self.recorder.run_to(self.tick() + 1);
        !self.recorder.sim().is_over()
    }

    /// The current tick.
    pub fn tick(&self) -> Tick {
        self.recorder.sim().tick()
    }

    /// What happened in the last step. Empty unless `E` is the game's event type.
    pub fn events<E: 'static>(&self) -> Vec<E> {
        self.recorder.sim().events_as()
    }

    /// What a spectator sees, if `V` is the game's view type.
    pub fn view<V: 'static>(&self) -> Option<V> {
        self.recorder.sim().view_as(None)
    }

    /// The size of a snapshot of the match as it is now.
    pub fn snapshot_len(&self) -> usize {
        self.recorder.sim().snapshot().len()
    }

    /// Plays what is left of the match.
    pub fn finish(mut self) -> Replay {
        while self.step() {}
        self.recorder.finish(|seat| SeatOwner { player: None, bot: self.levels.get(seat.index()).copied() })
    }
}
