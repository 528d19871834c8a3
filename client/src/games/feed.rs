//! Where a stage gets its match from.

use seedcade_shared::session::Session;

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

impl Feed<'_> {
    /// `dt` is the real time since the last frame.
    pub(super) fn frame<V: 'static, E: 'static>(self, dt: f32) -> Option<Frame<V, E>> {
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
