//! What a stage draws in one frame.

/// One frame of a mirrored game, which is a game that the client simulates and predicts. `V` and `E` are the
/// game's view and event.
pub(crate) struct MirroredFrame<V, E> {
    /// The prediction of the present.
    pub(crate) predicted: V,
    /// The latest state that the server has confirmed.
    pub(crate) confirmed: V,
    /// The earlier prediction of the present, if that has just proved wrong.
    pub(crate) mispredicted: Option<V>,
    /// How far the picture has come from the previous tick to the predicted one, from 0 to 1.
    pub(crate) blend: f32,
    /// The events since the last frame.
    pub(crate) events: Vec<E>,
    /// The seconds of the match that have passed since the last frame.
    pub(crate) dt: f32,
}

/// One frame of a viewed game, which is a game with secrets. The server sends its views, and the client
/// predicts nothing.
pub(crate) struct ViewedFrame<V, E> {
    /// The present view of each of this device's seats. A spectator gets one view.
    pub(crate) views: Vec<V>,
    pub(crate) events: Vec<E>,
    /// Whether events have been missed, so that the stage must jump to the present.
    pub(crate) has_skipped: bool,
    /// Seconds of animation since the last frame.
    pub(crate) dt: f32,
}
