//! The traits that a game implements.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{GameInfo, Placing, Presence, Setup};
use crate::{Millis, Seat, codec::Malformed, rng::Rng};

/// The rules of one game: deterministic on every target, and of bounded length.
///
/// A mirrored game steps in `tick` and takes held controls or moves. A viewed game takes only
/// moves. Either says in `waiting` whose moves it awaits.
pub(crate) trait Game: Clone + Send + 'static {
    const INFO: GameInfo;

    /// Something done once, as opposed to a control that is held.
    type Move: Serialize + DeserializeOwned;
    /// All that one viewer may know. Bots, drawing and JSON programs get nothing else.
    type View: Serialize + 'static;
    type Event: Effect;
    type Bot: Bot<Self>;

    /// `setup` has been checked against `INFO`.
    fn new(setup: &Setup) -> Self;

    /// `controls` has only the bits named in `INFO.controls`.
    fn hold(&mut self, _seat: Seat, _controls: Controls) {}

    /// A refused move must change nothing. The error is a sentence for the player.
    fn act(
        &mut self,
        seat: Seat,
        play: Self::Move,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), &'static str>;

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, events: &mut Vec<Self::Event>);

    fn tick(&mut self, _events: &mut Vec<Self::Event>) {}

    /// A spectator is `None`.
    fn view(&self, viewer: Option<Seat>) -> Self::View;

    fn legal(&self, _seat: Seat) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Whether a move is awaited from `seat`.
    fn waiting(&self, _seat: Seat) -> Option<Wait> {
        None
    }

    fn is_over(&self) -> bool;

    /// Whether nothing that a player does can change the places any more. A game that goes on for a moment to
    /// show its ending must say so here, or whoever leaves during that moment would lose their place.
    fn is_decided(&self) -> bool {
        self.is_over()
    }

    /// What the places make of this seat's player. A game for a score does not ask who stayed.
    fn presence(&self, _seat: Seat) -> Presence {
        Presence::Here
    }

    /// One per seat, as things stand: an abandoned match is placed too.
    fn placings(&self) -> Vec<Placing>;

    /// All that `setup` does not imply. State hashes cover this, so a revision fixes it.
    fn snapshot(&self) -> Vec<u8>;

    /// The bytes come from the network: no value in them may cause a panic later.
    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed>;

    /// Draws afresh all that `viewer` may not know. The tests of secrecy fail until a viewed game has this.
    #[cfg(test)]
    fn disguise(&mut self, _viewer: Option<Seat>, _rng: &mut Rng) {}
}

/// A move that a game is waiting for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Wait {
    /// In a viewed game the timer restarts only when this changes, so small moves within a turn buy no time.
    /// In a mirrored one it is the number that a move must answer.
    pub(crate) turn: u32,
    /// A mirrored game keeps its own time, and says here what is left.
    pub(crate) allowed: Millis,
}

/// Something that happened, for clients to show and play.
pub(crate) trait Effect: Clone + Serialize + Send + 'static {
    /// Equal for the same happening, even if a rollback moves it by a few ticks or pixels.
    fn key(&self) -> u64;

    /// Whether it is too grave to take back, like a death, and so waits for the server.
    fn needs_confirming(&self) -> bool;

    /// What `viewer` may know of it. There is no default, so that no game leaks by omission.
    fn seen_by(&self, viewer: Option<Seat>) -> Option<Self>;
}

/// Makes an [`Effect`] of an event that everyone may see, and that only the server announces.
macro_rules! public_and_confirmed {
    ($event:ty) => {
        impl $crate::game::Effect for $event {
            fn key(&self) -> u64 {
                0
            }

            fn needs_confirming(&self) -> bool {
                true
            }

            fn seen_by(&self, _viewer: Option<$crate::Seat>) -> Option<Self> {
                Some(self.clone())
            }
        }
    };
}
pub(crate) use public_and_confirmed;

/// A computer player. Its inputs are logged like anyone's, so it can change without a revision.
pub(crate) trait Bot<G: Game>: Send + 'static {
    fn new(seat: Seat, level: BotLevel, rng: Rng) -> Self;

    fn think(&mut self, view: &G::View) -> BotPlan<G::Move>;
}

/// What a bot does now.
pub(crate) struct BotPlan<M> {
    pub(crate) controls: Controls,
    pub(crate) play: Option<M>,
    /// How long until it looks again.
    pub(crate) rest_ticks: u32,
}

impl<M> BotPlan<M> {
    /// In a game with no held controls.
    pub(crate) fn play(play: Option<M>, rest_ticks: u32) -> Self {
        Self { controls: Controls::NONE, play, rest_ticks }
    }
}

/// The `Move` of a game that has only held controls.
#[derive(Serialize, Deserialize)]
pub(crate) enum NoMove {}

/// The buttons that a seat holds: bit `n` is [`GameInfo::controls`]`[n]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls(pub u32);

impl Controls {
    /// Nothing held.
    pub const NONE: Self = Self(0);

    /// Whether all of `buttons` are held.
    pub fn has(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// These controls with `buttons` held or released.
    #[must_use]
    pub fn with(self, buttons: Self, held: bool) -> Self {
        Self(if held { self.0 | buttons.0 } else { self.0 & !buttons.0 })
    }
}

/// What happens to a seat apart from play. The game decides what each means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SeatEvent {
    /// The connection has dropped. In a versus game this comes only when a bot starts to play for the seat.
    Away,
    Back,
    /// For good.
    Left,
    /// The time given by [`Game::waiting`] ran out.
    TimedOut,
}

/// How well a bot plays.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BotLevel {
    /// For a first match. It makes a match unranked.
    Easy,
    /// A fair opponent.
    #[default]
    Medium,
    /// Uses every tactic.
    Hard,
}

impl BotLevel {
    /// The level's name, as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}
