//! The interface of a running match, with the game's own types erased.

use std::any::Any;

use serde::de::DeserializeOwned;

use crate::{
    Refusal, Seat, Tick,
    codec::{self, Malformed},
    game::{
        AwaitedMove, BotLevel, BotPlan, GameEvent, GameInfo, Placing, PredictionHints, Presence, Secrets,
        Setup,
    },
    log::LogAction,
    protocol::{Format, Payload},
    rng::Rng,
};

/// The simulation of one match, of any game. Most methods are those of [`Game`](crate::game::Game).
pub(crate) trait Sim: Send {
    fn info(&self) -> &'static GameInfo;
    fn prediction_hints(&self) -> PredictionHints;
    fn tick(&self) -> Tick;
    /// Applies an action at the current tick. A refused action changes nothing.
    fn apply(&mut self, seat: Seat, action: &LogAction) -> Result<(), Refusal>;
    /// Steps until `tick`, or until the match is over.
    fn run_to(&mut self, tick: Tick);
    fn is_over(&self) -> bool;
    /// Whether the places are final. Abandoning a match ends it without deciding it.
    fn is_decided(&self) -> bool;
    fn presence(&self, seat: Seat) -> Presence;
    /// The seats whose players were present when the match was decided. An undecided match has none.
    fn seats_that_stayed(&self) -> Vec<Seat>;
    fn placings(&self) -> Vec<Placing>;
    fn snapshot(&self) -> Vec<u8>;
    fn restore(&mut self, setup: &Setup, tick: Tick, snapshot: &[u8]) -> Result<(), Malformed>;
    /// A copy of the match, without its pending events.
    fn fork(&self) -> Box<dyn Sim>;

    fn view(&self, viewer: Option<Seat>) -> Box<dyn Any>;
    fn encoded_view(&self, viewer: Option<Seat>, format: Format) -> Payload;
    fn legal(&self, seat: Seat, format: Format) -> Vec<Payload>;
    fn awaited(&self, seat: Seat) -> Option<AwaitedMove>;
    /// Turns a move from the wire into an action for the log.
    fn read_move(&self, play: &Payload, format: Format) -> Result<LogAction, Refusal>;

    /// What has happened since [`Sim::clear_events`], oldest first.
    fn events(&self) -> Box<dyn Iterator<Item = (Tick, &dyn AnyEvent)> + '_>;
    fn clear_events(&mut self);

    /// The state of a new bot, to pass to [`Sim::think`].
    fn new_bot(&self, seat: Seat, level: BotLevel, rng: Rng) -> Box<dyn Any + Send>;
    fn think(&self, seat: Seat, bot: &mut dyn Any) -> BotPlan<Option<LogAction>>;

    fn disguise(&mut self, viewer: Option<Seat>, secrets: Secrets, rng: &mut Rng);
    /// Whether a client could decode all that `viewer` would be sent now.
    fn can_be_decoded(&self, viewer: Option<Seat>) -> bool;

    fn hash(&self) -> u64 {
        codec::hash(&self.snapshot())
    }
}

impl dyn Sim + '_ {
    /// The moves on offer to a seat, if `M` is their type.
    pub(crate) fn legal_as<M: DeserializeOwned>(&self, seat: Seat) -> Result<Vec<M>, Refusal> {
        self.legal(seat, Format::Bincode).iter().map(|play| play.read(Format::Bincode)).collect()
    }

    /// The view, if `V` is its type.
    pub(crate) fn view_as<V: 'static>(&self, viewer: Option<Seat>) -> Option<V> {
        self.view(viewer).downcast().ok().map(|view| *view)
    }

    /// The events, if `E` is their type.
    pub(crate) fn events_as<E: 'static>(&self) -> Vec<E> {
        self.events().filter_map(|(_, event)| event.boxed().downcast().ok().map(|event| *event)).collect()
    }

    /// The events that `viewer` may see, encoded for the wire.
    pub(crate) fn encoded_events(&self, viewer: Option<Seat>, format: Format) -> Vec<Payload> {
        self.events().filter_map(|(_, event)| event.encoded_for(viewer, format)).collect()
    }
}

/// A [`GameEvent`] of any game.
pub(crate) trait AnyEvent {
    fn key(&self) -> u64;
    fn needs_confirming(&self) -> bool;
    fn encoded_for(&self, viewer: Option<Seat>, format: Format) -> Option<Payload>;
    fn boxed(&self) -> Box<dyn Any + Send>;
}

impl<E: GameEvent> AnyEvent for E {
    fn key(&self) -> u64 {
        GameEvent::key(self)
    }

    fn needs_confirming(&self) -> bool {
        GameEvent::needs_confirming(self)
    }

    fn encoded_for(&self, viewer: Option<Seat>, format: Format) -> Option<Payload> {
        self.seen_by(viewer).map(|seen| Payload::of(&seen, format))
    }

    fn boxed(&self) -> Box<dyn Any + Send> {
        Box::new(self.clone())
    }
}
