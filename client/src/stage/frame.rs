//! What a stage draws in one frame.

/// What to draw now, in a game's own types of view and event.
pub(crate) struct MirroredFrame<V, E> {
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
pub(crate) struct ViewedFrame<V, E> {
    /// The present: for each of the device's seats, or else as a spectator sees it.
    pub(crate) views: Vec<V>,
    pub(crate) events: Vec<E>,
    /// Whether events have been missed, so that there is no way to the present but a jump.
    pub(crate) has_skipped: bool,
    /// Seconds of animation since the last frame.
    pub(crate) dt: f32,
}
