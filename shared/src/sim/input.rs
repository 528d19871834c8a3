//! Gives real-time and turn-based games one interface for their input, so that no game has to stub the methods
//! of the other kind.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Rng, Seat, codec,
    game::{AwaitedMove, Bot, Controls, Game, PredictionHints, RealTimeGame, Secrets, TurnBasedGame},
    log::LogAction,
    protocol::{Format, Payload},
};

/// How games of one kind take their input. [`RealTime`] and [`TurnBased`] are the two kinds.
pub(super) trait InputStyle<G: Game>: 'static {
    type Move: Serialize + DeserializeOwned;
    type Bot: Bot<G>;

    const PREDICTION: PredictionHints = PredictionHints::NONE;

    fn hold(game: &mut G, seat: Seat, controls: Controls);
    fn act(
        game: &mut G,
        seat: Seat,
        play: Self::Move,
        events: &mut Vec<G::Event>,
    ) -> Result<(), &'static str>;
    fn tick(game: &mut G, events: &mut Vec<G::Event>);
    fn legal(game: &G, seat: Seat) -> Vec<Self::Move>;
    fn awaited(game: &G, seat: Seat) -> Option<AwaitedMove>;
    /// Turns what a bot chose into an action for the log.
    fn action(choice: <Self::Bot as Bot<G>>::Choice) -> Option<LogAction>;

    fn disguise(_game: &mut G, _viewer: Option<Seat>, _secrets: Secrets, _rng: &mut Rng) {}

    /// Whether a client could decode this view and these events, if it were sent them.
    fn can_decode(_view: &Payload, _events: &[Payload]) -> bool {
        true
    }
}

pub(super) struct RealTime;

/// A real-time game has no moves, so decoding one always fails.
#[derive(Serialize, Deserialize)]
pub(super) enum NoMove {}

impl<G: RealTimeGame> InputStyle<G> for RealTime {
    type Move = NoMove;
    type Bot = G::Bot;

    const PREDICTION: PredictionHints = G::PREDICTION;

    fn hold(game: &mut G, seat: Seat, controls: Controls) {
        game.hold(seat, controls);
    }

    fn act(_: &mut G, _: Seat, play: NoMove, _: &mut Vec<G::Event>) -> Result<(), &'static str> {
        match play {}
    }

    fn tick(game: &mut G, events: &mut Vec<G::Event>) {
        game.tick(events);
    }

    fn legal(_: &G, _: Seat) -> Vec<NoMove> {
        Vec::new()
    }

    fn awaited(_: &G, _: Seat) -> Option<AwaitedMove> {
        None
    }

    fn action(controls: Controls) -> Option<LogAction> {
        Some(LogAction::Hold(controls))
    }
}

pub(super) struct TurnBased;

impl<G: TurnBasedGame> InputStyle<G> for TurnBased {
    type Move = G::Move;
    type Bot = G::Bot;

    /// A turn-based game names no controls, so it can only be asked to hold nothing.
    fn hold(_: &mut G, _: Seat, _: Controls) {}

    fn act(game: &mut G, seat: Seat, play: G::Move, events: &mut Vec<G::Event>) -> Result<(), &'static str> {
        game.act(seat, play, events)
    }

    fn tick(game: &mut G, events: &mut Vec<G::Event>) {
        game.tick(events);
    }

    fn legal(game: &G, seat: Seat) -> Vec<G::Move> {
        game.legal(seat)
    }

    fn awaited(game: &G, seat: Seat) -> Option<AwaitedMove> {
        game.awaited(seat)
    }

    fn action(play: Option<G::Move>) -> Option<LogAction> {
        play.map(|play| LogAction::Move(codec::encode(&play)))
    }

    fn disguise(game: &mut G, viewer: Option<Seat>, secrets: Secrets, rng: &mut Rng) {
        game.disguise(viewer, secrets, rng);
    }

    fn can_decode(view: &Payload, events: &[Payload]) -> bool {
        view.read::<G::View>(Format::Bincode).is_ok()
            && events.iter().all(|event| event.read::<G::Event>(Format::Bincode).is_ok())
    }
}
