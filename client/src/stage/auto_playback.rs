//! Plays a match forwards with no controls, for the bots behind the title and for a highlight.

use macroquad::rand::rand;
use seedcade_shared::{
    TICKS_PER_SECOND,
    game::{BotLevel, GameInfo},
    replay::Exhibition,
    session::Rewind,
};

use super::frame::MirroredFrame;

/// A match between bots starts this far in, so that any countdown is over. A game of cards has none, and may be short.
const SKIPPED_TICKS: u32 = 5 * TICKS_PER_SECOND;

pub(crate) enum PlaybackSource {
    Bots(Box<Exhibition>),
    Past(Rewind),
}

impl PlaybackSource {
    fn step<E: 'static>(&mut self) -> Option<Vec<E>> {
        match self {
            Self::Bots(exhibition) => exhibition.step().then(|| exhibition.events()),
            Self::Past(rewind) => rewind.step(),
        }
    }

    fn view<V: 'static>(&self) -> Option<V> {
        match self {
            Self::Bots(exhibition) => exhibition.view(),
            Self::Past(rewind) => rewind.view(),
        }
    }
}

pub(crate) struct AutoPlayback {
    source: PlaybackSource,
    pub(crate) speed: f32,
    /// How far the source is ahead of the picture, in ticks.
    lead: f32,
    pub(crate) has_ended: bool,
}

impl AutoPlayback {
    pub(crate) fn new(source: PlaybackSource) -> Self {
        Self { source, speed: 1.0, lead: 0.0, has_ended: false }
    }

    /// Starts a match between as many bots as the game seats.
    pub(crate) fn of_bots(game: &GameInfo) -> Option<Self> {
        let bots = vec![BotLevel::Medium; game.max_seats.into()];
        let setup = game.setup(game.seed_from(rand().into()), game.max_seats);
        let mut exhibition = Exhibition::new(setup, &bots).ok()?;
        while !game.has_secrets() && exhibition.tick().0 < SKIPPED_TICKS && exhibition.step() {}
        Some(Self::new(PlaybackSource::Bots(Box::new(exhibition))))
    }

    /// Steps the match by `dt` seconds of real time, and returns what to draw.
    pub(crate) fn frame<V: 'static, E: 'static>(&mut self, dt: f32) -> Option<MirroredFrame<V, E>> {
        let (dt, mut events) = (dt * self.speed, Vec::new());
        self.lead -= dt * TICKS_PER_SECOND as f32;
        while self.lead < 0.0 {
            let step = self.source.step();
            self.has_ended = step.is_none();
            self.lead = if self.has_ended { 0.0 } else { self.lead + 1.0 };
            events.extend(step.into_iter().flatten());
        }
        let (predicted, confirmed) = (self.source.view()?, self.source.view()?);
        Some(MirroredFrame { predicted, confirmed, mispredicted: None, blend: 1.0 - self.lead, events, dt })
    }
}
