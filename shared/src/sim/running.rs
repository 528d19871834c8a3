//! The one implementation of [`Sim`], which wraps a game's state.

use std::{any::Any, marker::PhantomData};

use super::{
    erased::{AnyEvent, Sim},
    input::InputStyle,
};
use crate::{
    ErrorCode, Refusal, Seat, Tick,
    codec::{self, Malformed},
    game::{
        AwaitedMove, Bot, BotLevel, BotPlan, Game, GameInfo, Placing, PredictionHints, Presence, Secrets,
        Setup, SyncMode,
    },
    log::LogAction,
    protocol::{Format, Payload},
    rng::Rng,
};

pub(super) struct RunningGame<G: Game, I> {
    game: G,
    seats: u8,
    tick: Tick,
    is_abandoned: bool,
    events: Vec<G::Event>,
    /// When each of `events` happened.
    event_ticks: Vec<Tick>,
    input: PhantomData<fn() -> I>,
}

impl<G: Game, I: InputStyle<G>> RunningGame<G, I> {
    pub(super) fn start(setup: &Setup) -> Box<dyn Sim> {
        Box::new(Self::new(G::new(setup), setup.seats, Tick(0)))
    }

    fn new(game: G, seats: u8, tick: Tick) -> Self {
        let (events, event_ticks) = (Vec::new(), Vec::new());
        Self { game, seats, tick, is_abandoned: false, events, event_ticks, input: PhantomData }
    }

    fn stamp_new_events(&mut self) {
        self.event_ticks.resize(self.events.len(), self.tick);
    }
}

impl<G: Game, I: InputStyle<G>> Sim for RunningGame<G, I> {
    fn info(&self) -> &'static GameInfo {
        &G::INFO
    }

    fn prediction_hints(&self) -> PredictionHints {
        I::PREDICTION
    }

    fn tick(&self) -> Tick {
        self.tick
    }

    fn apply(&mut self, seat: Seat, action: &LogAction) -> Result<(), Refusal> {
        let illegal = |why| Refusal::new(ErrorCode::IllegalMove, why);
        match action {
            _ if self.is_over() => return Err(illegal("The match is over.")),
            _ if seat.0 >= self.seats => return Err(illegal("The match has no such seat.")),
            LogAction::Hold(controls) if G::INFO.has_controls(*controls) => {
                I::hold(&mut self.game, seat, *controls);
            }
            LogAction::Hold(_) => return Err(illegal("The game has no such control.")),
            LogAction::Move(bytes) => {
                let play = codec::decode(bytes).map_err(|_| illegal("The game has no such move."))?;
                I::act(&mut self.game, seat, play, &mut self.events).map_err(illegal)?;
            }
            LogAction::Seat(event) => self.game.seat_event(seat, *event, &mut self.events),
            LogAction::Abandon => self.is_abandoned = true,
        }
        self.stamp_new_events();
        Ok(())
    }

    fn run_to(&mut self, tick: Tick) {
        while self.tick < tick && !self.is_over() {
            if G::INFO.sync == SyncMode::Viewed {
                // A viewed game has no steps. Its ticks only record when each move was made.
                self.tick = tick;
                return;
            }
            I::tick(&mut self.game, &mut self.events);
            self.stamp_new_events();
            self.tick = self.tick + 1;
        }
    }

    fn is_over(&self) -> bool {
        self.is_abandoned || self.game.is_over()
    }

    fn is_decided(&self) -> bool {
        self.game.is_decided()
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.game.presence(seat)
    }

    fn seats_that_stayed(&self) -> Vec<Seat> {
        let has_stayed = |&seat: &Seat| self.is_decided() && self.game.presence(seat) == Presence::Here;
        Seat::all().take(self.seats.into()).filter(has_stayed).collect()
    }

    fn placings(&self) -> Vec<Placing> {
        self.game.placings()
    }

    fn snapshot(&self) -> Vec<u8> {
        self.game.snapshot()
    }

    fn restore(&mut self, setup: &Setup, tick: Tick, snapshot: &[u8]) -> Result<(), Malformed> {
        *self = Self::new(G::restore(setup, snapshot)?, setup.seats, tick);
        Ok(())
    }

    fn fork(&self) -> Box<dyn Sim> {
        Box::new(Self { game: self.game.clone(), events: Vec::new(), event_ticks: Vec::new(), ..*self })
    }

    fn view(&self, viewer: Option<Seat>) -> Box<dyn Any> {
        Box::new(self.game.view(viewer))
    }

    fn encoded_view(&self, viewer: Option<Seat>, format: Format) -> Payload {
        Payload::of(&self.game.view(viewer), format)
    }

    fn legal(&self, seat: Seat, format: Format) -> Vec<Payload> {
        I::legal(&self.game, seat).iter().map(|play| Payload::of(play, format)).collect()
    }

    fn awaited(&self, seat: Seat) -> Option<AwaitedMove> {
        I::awaited(&self.game, seat)
    }

    fn read_move(&self, play: &Payload, format: Format) -> Result<LogAction, Refusal> {
        play.read::<I::Move>(format).map(|play| LogAction::Move(codec::encode(&play)))
    }

    fn events(&self) -> Box<dyn Iterator<Item = (Tick, &dyn AnyEvent)> + '_> {
        Box::new(self.event_ticks.iter().zip(&self.events).map(|(&tick, event)| (tick, event as _)))
    }

    fn clear_events(&mut self) {
        self.events.clear();
        self.event_ticks.clear();
    }

    fn new_bot(&self, seat: Seat, level: BotLevel, rng: Rng) -> Box<dyn Any + Send> {
        Box::new(I::Bot::new(seat, level, rng))
    }

    fn think(&self, seat: Seat, bot: &mut dyn Any) -> BotPlan<Option<LogAction>> {
        let bot: &mut I::Bot = bot.downcast_mut().expect("a bot plays the game that made it");
        let BotPlan { choice, rest_ticks } = bot.think(&self.game.view(Some(seat)));
        BotPlan::new(I::action(choice), rest_ticks)
    }

    fn disguise(&mut self, viewer: Option<Seat>, secrets: Secrets, rng: &mut Rng) {
        I::disguise(&mut self.game, viewer, secrets, rng);
    }

    fn can_be_decoded(&self, viewer: Option<Seat>) -> bool {
        let events = <dyn Sim>::encoded_events(self, viewer, Format::Bincode);
        I::can_decode(&self.encoded_view(viewer, Format::Bincode), &events)
    }
}
