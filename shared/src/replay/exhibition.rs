//! Matches between bots, with no room or clock around them.

use super::{BotSeat, Recorder, Replay, Sitter};
use crate::{
    MatchId, Refusal, Seat, Tick,
    game::{BotLevel, Setup, SyncMode},
    rng::Rng,
};

/// Far from any path that a game gives its own streams.
const BOT_STREAMS: u64 = u64::MAX;

/// A match between bots, stepped by the caller. The same setup and levels give the same match.
pub struct Exhibition {
    recorder: Recorder,
    levels: Vec<BotLevel>,
    bots: Vec<BotSeat>,
}

impl Exhibition {
    /// Seats one bot for each of `levels`, whatever number of seats `setup` names.
    pub fn new(mut setup: Setup, levels: &[BotLevel]) -> Result<Self, Refusal> {
        setup.seats = u8::try_from(levels.len()).unwrap_or(u8::MAX);
        let seed = setup.seed;
        let recorder = Recorder::new(MatchId::from_bits(Rng::new(seed, &[BOT_STREAMS]).bits()), setup)?;
        let bots = Seat::all()
            .zip(levels)
            .map(|(seat, &level)| {
                BotSeat::new(recorder.sim(), seat, level, Rng::new(seed, &[BOT_STREAMS, seat.0.into()]))
            })
            .collect();
        Ok(Self { recorder, levels: levels.to_vec(), bots })
    }

    /// Plays one tick, and says whether the match goes on.
    pub fn step(&mut self) -> bool {
        self.recorder.clear_events();
        self.recorder.take_news();
        for (seat, bot) in Seat::all().zip(&mut self.bots) {
            let sim = self.recorder.sim();
            if sim.info().sync == SyncMode::Mirrored || sim.waiting(seat).is_some() {
                bot.play(&mut self.recorder);
            }
        }
        self.recorder.run_to(self.tick() + 1);
        !self.recorder.sim().is_over()
    }

    /// How far the match has come.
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
        self.recorder
            .finish(|seat| Some(Sitter { player: None, bot: self.levels.get(seat.index()).copied() }))
    }
}
