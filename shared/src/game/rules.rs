//! The traits that a game's rules implement.
//!
//! Every game implements [`Game`], and then either [`RealTimeGame`] or [`TurnBasedGame`]. One type is one
//! revision of one game. Once a revision is released, nothing that it computes may change.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    bot_level::BotLevel,
    controls::Controls,
    event::GameEvent,
    info::{GameInfo, Setup},
    prediction::PredictionHints,
    presence::{Presence, SeatEvent},
    standing::Placing,
};
use crate::{Millis, Seat, codec::Malformed, rng::Rng};

/// The state of one match. It must evolve the same way on every target, and every match must end.
pub(crate) trait Game: Clone + Send + 'static {
    const INFO: GameInfo;

    /// All that one viewer may know. Bots, drawing code and JSON programs get nothing else. Every revision of
    /// a game has the same view and event types, so that one renderer draws them all.
    type View: Serialize + 'static;
    type Event: GameEvent;

    /// Starts a match. `setup` has already been checked against `INFO`.
    fn new(setup: &Setup) -> Self;

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, events: &mut Vec<Self::Event>);

    /// What the player in seat `viewer` sees, or with `None` what a spectator sees.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    fn is_over(&self) -> bool;

    /// Whether the places are final. A game that runs on for a moment to show its ending must say so here, or
    /// a player who leaves during that moment would lose their place.
    fn is_decided(&self) -> bool {
        self.is_over()
    }

    /// Whether the seat's player counts as present in the standings. A score game keeps the default, since a
    /// score stands whether or not its player stayed.
    fn presence(&self, _seat: Seat) -> Presence {
        Presence::Here
    }

    /// Each seat's place and score as the match stands now. An abandoned match is placed by this too.
    fn placings(&self) -> Vec<Placing>;

    /// Encodes all the state that does not follow from the setup. Replays store a hash of these bytes, so a
    /// released revision must keep its layout.
    fn snapshot(&self) -> Vec<u8>;

    /// Decodes a snapshot. The bytes come from the network, so refuse any value that could cause a panic later.
    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed>;
}

/// A game that steps 60 times a second while its players hold buttons. It has no secrets, because every client
/// runs the rules in order to predict the match.
pub(crate) trait RealTimeGame: Game {
    type Bot: Bot<Self, Choice = Controls>;

    const PREDICTION: PredictionHints = PredictionHints::NONE;

    /// Changes what a seat holds. `controls` has only the bits that `INFO.controls` names.
    fn hold(&mut self, seat: Seat, controls: Controls);

    fn tick(&mut self, events: &mut Vec<Self::Event>);
}

/// A game whose players make moves when it asks for them.
pub(crate) trait TurnBasedGame: Game {
    type Move: Serialize + DeserializeOwned;
    type Bot: Bot<Self, Choice = Option<Self::Move>>;

    /// Makes a move. A refused move must change nothing, and its error is a sentence for the player.
    fn act(
        &mut self,
        seat: Seat,
        play: Self::Move,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), &'static str>;

    /// The moves to offer to a seat now.
    fn legal(&self, seat: Seat) -> Vec<Self::Move>;

    /// The move that the game awaits from a seat, if any.
    fn awaited(&self, seat: Seat) -> Option<AwaitedMove>;

    /// Steps whatever moves between turns, such as a shell in flight. A game with secrets is never stepped.
    fn tick(&mut self, _events: &mut Vec<Self::Event>) {}

    /// Replaces what `viewer` may not know with other random values. The tests of secrecy use it to check that
    /// nothing sent depends on those values, and they fail for a game with secrets that leaves this out.
    #[cfg(test)]
    fn disguise(&mut self, _viewer: Option<Seat>, _secrets: Secrets, _rng: &mut Rng) {}
}

/// Which secrets [`TurnBasedGame::disguise`] replaces.
#[cfg(test)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Secrets {
    All,
    /// All but those that the next move's events are meant to reveal, such as a committed plan.
    Lasting,
}

/// A move that a game is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct AwaitedMove {
    /// Numbers the turn. In a game with secrets, the room restarts its timer only when this changes, so small
    /// moves within a turn buy no time. In any other game, a move must quote this number.
    pub(crate) turn: u32,
    /// In a game with secrets, how long the room allows for the turn. Any other game keeps its own time, and
    /// gives here how much of it is left.
    pub(crate) allowed: Millis,
}

/// A computer player. Its choices are logged like a person's, so a bot can change without a new revision.
pub(crate) trait Bot<G: Game>: Send + 'static {
    /// The controls to hold in a real-time game, or the move to make, if any, in a turn-based one.
    type Choice;

    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self;

    fn think(&mut self, view: &G::View) -> BotPlan<Self::Choice>;
}

/// What a bot does now, and how long it waits before it thinks again.
pub(crate) struct BotPlan<C> {
    pub(crate) choice: C,
    pub(crate) rest_ticks: u32,
}

impl<C> BotPlan<C> {
    pub(crate) fn new(choice: C, rest_ticks: u32) -> Self {
        Self { choice, rest_ticks }
    }
}
