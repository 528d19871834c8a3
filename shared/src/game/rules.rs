//! The traits that a game's rules implement.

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

/// The state of one match, and the rules that every kind of game has.
///
/// A game also implements either [`RealTimeGame`] or [`TurnBasedGame`]. One type is one revision of one game. Once
/// people have played a revision, nothing that it computes may change, or their replays would stop verifying.
///
/// The same setup and the same input must give the same state on every machine. So use whole numbers and not
/// floats, `Vec` or `BTreeMap` and not `HashMap`, and [`Rng`] for every random draw. Every match must end.
pub trait Game: Clone + Send + 'static {
    /// The game's id, name, seats and settings.
    const INFO: GameInfo;

    /// All that one viewer may know. Bots, drawing code and JSON programs get nothing else. Every revision of
    /// a game has the same view and event types, so that one stage draws them all.
    type View: Serialize + 'static;
    /// What the rules report, so that clients can show effects and play sounds. A game with none uses `()`.
    type Event: GameEvent;

    /// Starts a match. `setup` has already been checked against [`Self::INFO`].
    fn new(setup: &Setup) -> Self;

    /// Hears that a seat's player has gone, come back or run out of time. [`Attendance`](super::Attendance) keeps
    /// count for you. An event that leaves the seat's [`Presence`] as it is must change nothing, unless it is a timeout.
    fn seat_event(&mut self, seat: Seat, event: SeatEvent, events: &mut Vec<Self::Event>);

    /// What the player in seat `viewer` sees, or with `None` what a spectator sees. Replays and the menus show the
    /// spectator's view too, so put a secret in it once that no longer matters.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    /// Whether the match has ended. After that it gets no more input.
    fn is_over(&self) -> bool;

    /// Whether the places are final. A game that runs on for a moment to show its ending must say so here, or
    /// a player who leaves during that moment would lose their place. That moment may last 30 seconds.
    fn is_decided(&self) -> bool {
        self.is_over()
    }

    /// Whether the seat's player counts as present in the standings. A versus game must implement this. A score
    /// game keeps the default, since a score stands whether or not its player stayed.
    fn presence(&self, _seat: Seat) -> Presence {
        Presence::Here
    }

    /// Each seat's place and score as the match stands now, in seat order. An abandoned match is placed by this
    /// too. [`places`](super::places) works out the places.
    fn placings(&self) -> Vec<Placing>;

    /// Encodes all the state that does not follow from the setup, usually with [`codec::encode`](crate::codec::encode).
    /// A match survives a restart in these bytes, and its replay stores a hash of them.
    fn snapshot(&self) -> Vec<u8>;

    /// Decodes a snapshot, usually with [`codec::decode`](crate::codec::decode). The bytes come from a server or
    /// from storage, so refuse any value that could cause a panic later.
    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed>;
}

/// A game that steps 60 times a second while its players hold buttons. It has no secrets, because every client
/// runs the rules in order to predict the match. So its view can simply be a clone of itself.
///
/// The first tick comes as soon as everyone is ready, so begin with a countdown or a quiet moment.
pub trait RealTimeGame: Game {
    /// Fills empty seats, stands in for absent players, and plays behind the title.
    type Bot: Bot<Self, Choice = Controls>;

    /// Helps a client to guess what the other seats hold.
    const PREDICTION: PredictionHints = PredictionHints::NONE;

    /// Changes what a seat holds. `controls` has only the bits that [`GameInfo::controls`] names. Store them, and act on
    /// them in [`Self::tick`]: holding the same controls again must change nothing.
    fn hold(&mut self, seat: Seat, controls: Controls);

    /// Advances the match by a sixtieth of a second.
    fn tick(&mut self, events: &mut Vec<Self::Event>);
}

/// A game whose players make moves when it asks for them. It may await moves from several seats at once.
///
/// Only the server runs its rules, and each client gets its own view, so it can have secrets. The exception is a
/// [stepped](GameInfo::stepped) game.
pub trait TurnBasedGame: Game<View: DeserializeOwned, Event: DeserializeOwned> {
    /// What a player can do. A JSON program sends it as `serde_json` writes it.
    type Move: Serialize + DeserializeOwned;
    /// Fills empty seats, stands in for absent players, and plays behind the title.
    type Bot: Bot<Self, Choice = Option<Self::Move>>;

    /// Makes a move. Any seat can send any move at any time, so check it first. A refused move must change
    /// nothing, and its error is a sentence for the player.
    fn act(
        &mut self,
        seat: Seat,
        play: Self::Move,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), &'static str>;

    /// The moves to offer to a seat now. A seat that is not awaited usually has none.
    fn legal(&self, seat: Seat) -> Vec<Self::Move>;

    /// The move that the game awaits from a seat, if any. When its time is up, [`Game::seat_event`] gets
    /// [`SeatEvent::TimedOut`], and must move the match on.
    fn awaited(&self, seat: Seat) -> Option<AwaitedMove>;

    /// Steps whatever moves between turns, such as a shell in flight. Only a [stepped](GameInfo::stepped) game is
    /// asked to.
    fn tick(&mut self, _events: &mut Vec<Self::Event>) {}

    /// Says what is secret: replaces all that `viewer` may not know with other values, drawn from `rng`.
    ///
    /// Only the [conformance suite](crate::conformance) calls this. It then checks that nothing which the viewer is
    /// sent has changed. So shuffle the deck, deal the rivals other hands, and replace a stored seed with
    /// [`Rng::secret_seed`]. A game that hides nothing leaves the body empty.
    fn disguise(&mut self, viewer: Option<Seat>, secrets: Secrets, rng: &mut Rng);
}

/// Which secrets [`TurnBasedGame::disguise`] replaces. Most games can ignore this, and replace them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Secrets {
    /// Every one.
    All,
    /// All but those that the next move's events are meant to reveal, such as a committed plan.
    Lasting,
}

/// A move that a game is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AwaitedMove {
    pub(crate) turn: u32,
    pub(crate) allowed: Millis,
}

impl AwaitedMove {
    /// `turn` numbers the turn, and `allowed` is how many milliseconds the player has for it. The room restarts its
    /// timer only when one of them changes, so count the turns up, and small moves within a turn buy no time. People who
    /// share a device get this time once for each of their seats.
    ///
    /// A [stepped](GameInfo::stepped) game keeps its own time, and gives in `allowed` how much of it is left.
    pub const fn new(turn: u32, allowed: Millis) -> Self {
        Self { turn, allowed }
    }
}

/// A computer player. Its choices are logged like a person's, so a bot can change without a new revision.
pub trait Bot<G: Game>: Send + 'static {
    /// [`Controls`] in a real-time game. In a turn-based one it is `Option<Move>`, where `None` is no move yet.
    type Choice;

    /// Makes the bot for a seat. `rng` is for its own use.
    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self;

    /// Chooses from its seat's view. Unless the game is stepped, a turn-based bot is asked only while its move is
    /// awaited, and first three quarters of a second into its turn. To seem to think for longer, first choose `None`.
    fn think(&mut self, view: &G::View) -> BotPlan<Self::Choice>;
}

/// What a bot does now, and how long it waits before it thinks again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct BotPlan<C> {
    /// The controls to hold, or the move to make.
    pub choice: C,
    /// The ticks until it thinks again. There are 60 in a second.
    pub rest_ticks: u32,
}

impl<C> BotPlan<C> {
    /// Makes `choice` now, and thinks again after `rest_ticks`.
    pub const fn new(choice: C, rest_ticks: u32) -> Self {
        Self { choice, rest_ticks }
    }
}
