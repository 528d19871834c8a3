//! Where a stage gets its match from.

use seedcade_shared::{Millis, Seat, session::Session};
use serde::{Serialize, de::DeserializeOwned};

use super::Film;
use crate::replay::Reel;

/// A match as it is played, or as it was.
pub(crate) enum Feed<'a> {
    Live(&'a mut Session),
    Replay(&'a mut Reel),
    Film(&'a mut Film),
}

/// What to draw now, in a game's own types of view and event.
pub(crate) struct Frame<V, E> {
    /// The best guess at the present.
    pub(crate) predicted: V,
    /// What the server has vouched for.
    pub(crate) confirmed: V,
    /// What had been guessed for the present, if that has just proved wrong.
    pub(crate) mispredicted: Option<V>,
    /// How far the picture has come from the tick before `predicted`, from 0 to 1.
    pub(crate) blend: f32,
    /// What has happened since the last frame, and how many seconds of the match that took.
    pub(crate) events: Vec<E>,
    pub(crate) dt: f32,
}

/// The same for a game with secrets, which is not predicted but told.
pub(crate) struct Told<V, E> {
    /// The present: for each of the device's seats, or else as a spectator sees it.
    pub(crate) views: Vec<V>,
    pub(crate) events: Vec<E>,
    /// Whether events have been missed, so that there is no way to the present but a jump.
    pub(crate) has_skipped: bool,
    /// Seconds of animation since the last frame.
    pub(crate) dt: f32,
}

impl Feed<'_> {
    /// A recording waits while the stage `is_busy`, and a live match does not.
    pub(super) fn told<V, E>(&mut self, own: &[Seat], is_busy: bool, dt: f32) -> Option<Told<V, E>>
    where
        V: DeserializeOwned + 'static,
        E: DeserializeOwned + 'static,
    {
        let (Frame { confirmed, events, .. }, dt) = match self {
            Self::Replay(reel) => (reel.frame()?, dt * reel.pace()),
            Self::Film(film) => (film.frame(if is_busy { 0.0 } else { dt })?, dt),
            Self::Live(session) => {
                let all = session.views()?;
                let views = match own {
                    [] => vec![all.view(None)?],
                    _ => own.iter().map(|&seat| all.view(Some(seat))).collect::<Option<_>>()?,
                };
                return Some(Told { views, events: all.take_events(), has_skipped: all.take_skip(), dt });
            }
        };
        Some(Told { views: vec![confirmed], events, has_skipped: false, dt })
    }

    pub(super) fn make_move(&mut self, seat: Seat, play: &impl Serialize) {
        if let Self::Live(session) = self {
            session.make_move(seat, play);
        }
    }

    /// How long one of the device's seats has left for its move.
    pub(super) fn ms_left(&mut self, seat: Seat) -> Option<Millis> {
        if let Self::Live(session) = self { session.views()?.ms_left(seat) } else { None }
    }

    /// `dt` is the real time since the last frame.
    pub(super) fn frame<V: 'static, E: 'static>(&mut self, dt: f32) -> Option<Frame<V, E>> {
        match self {
            Self::Replay(reel) => reel.frame(),
            Self::Film(film) => film.frame(dt),
            Self::Live(session) => {
                let events = session.take_events();
                let mirror = session.mirror()?;
                Some(Frame {
                    predicted: mirror.predicted()?,
                    confirmed: mirror.confirmed()?,
                    mispredicted: mirror.mispredicted(),
                    blend: mirror.blend(),
                    events,
                    dt,
                })
            }
        }
    }
}
