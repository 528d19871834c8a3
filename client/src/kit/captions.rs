//! What a stage says about its match, for the client to show round the world.

use seedcade_shared::Seat;

/// It is emptied before each frame.
#[derive(Default)]
pub(super) struct Captions {
    pub(super) status: String,
    pub(super) description: String,
    pub(super) scores: Vec<(Seat, String)>,
    pub(super) ending: String,
    /// A mistake of the game's maker, which is shown so that they can find it.
    pub(super) fault: Option<String>,
}

impl Captions {
    pub(super) fn score(&self, seat: Seat) -> Option<&str> {
        self.scores.iter().rfind(|(owner, _)| *owner == seat).map(|(_, score)| score.as_str())
    }
}
