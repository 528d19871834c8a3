//! Where a stage gets its match from.

use seedcade_shared::{
    Millis, Seat,
    session::{Mirror, Session},
};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    auto_playback::AutoPlayback,
    frame::{MirroredFrame, ViewedFrame},
    replay_player::ReplayPlayer,
};

/// A live session, a replay with a playhead, or a match that plays by itself.
pub(crate) enum MatchSource<'a> {
    Live(&'a mut Session),
    Replay(&'a mut ReplayPlayer),
    AutoPlayback(&'a mut AutoPlayback),
}

impl MatchSource<'_> {
    /// Returns what to draw of a viewed game. An automatic playback waits while the stage `is_busy`, but a
    /// live match does not.
    pub(crate) fn viewed_frame<V, E>(
        &mut self,
        own: &[Seat],
        is_busy: bool,
        dt: f32,
    ) -> Option<ViewedFrame<V, E>>
    where
        V: DeserializeOwned + 'static,
        E: DeserializeOwned + 'static,
    {
        let (MirroredFrame { confirmed, events, .. }, dt) = match self {
            Self::Replay(player) => (player.frame()?, dt * player.current_speed()),
            Self::AutoPlayback(playback) => (playback.frame(if is_busy { 0.0 } else { dt })?, dt),
            Self::Live(session) => {
                let all = session.views()?;
                let views = match own {
                    [] => vec![all.view(None)?],
                    _ => own.iter().map(|&seat| all.view(Some(seat))).collect::<Option<_>>()?,
                };
                return Some(ViewedFrame {
                    views,
                    events: all.take_events(),
                    has_skipped: all.take_skip(),
                    dt,
                });
            }
        };
        Some(ViewedFrame { views: vec![confirmed], events, has_skipped: false, dt })
    }

    pub(crate) fn make_move(&mut self, seat: Seat, play: &impl Serialize) {
        if let Self::Live(session) = self {
            session.make_move(seat, play);
        }
    }

    /// How long one of the device's seats has left for its move.
    pub(crate) fn ms_left(&mut self, seat: Seat) -> Option<Millis> {
        if let Self::Live(session) = self { session.views()?.ms_left(seat) } else { None }
    }

    pub(crate) fn has_ended(&self) -> bool {
        match self {
            Self::Live(session) => session.lobby().is_none_or(|lobby| lobby.playing.is_none()),
            Self::Replay(player) => player.has_ended(),
            Self::AutoPlayback(playback) => playback.has_ended,
        }
    }

    /// The mirror of a live match, which can play its last few seconds again.
    pub(crate) fn live_mirror(&self) -> Option<&Mirror> {
        if let Self::Live(session) = self { session.mirror() } else { None }
    }

    /// Returns what to draw of a mirrored game. `dt` is the real time since the last frame.
    pub(crate) fn mirrored_frame<V: 'static, E: 'static>(&mut self, dt: f32) -> Option<MirroredFrame<V, E>> {
        match self {
            Self::Replay(player) => player.frame(),
            Self::AutoPlayback(playback) => playback.frame(dt),
            Self::Live(session) => {
                let events = session.take_events();
                let mirror = session.mirror()?;
                Some(MirroredFrame {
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
