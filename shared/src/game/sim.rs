//! A running game with its types erased, so that rooms, sessions and replays name no game.

use std::any::Any;

use super::{Bot, BotLevel, BotPlan, Effect, Game, GameInfo, Placing, Presence, Setup, SyncMode, Wait};
use crate::{
    ErrorCode, Refusal, Seat, Tick,
    codec::{self, Malformed},
    log::Action,
    protocol::{Format, Payload},
    rng::Rng,
};

/// A game's line in the registry.
#[derive(Debug)]
pub(crate) struct Listing {
    pub(crate) info: &'static GameInfo,
    start: fn(&Setup) -> Box<dyn Sim>,
}

impl Listing {
    pub(crate) const fn of<G: Game>() -> Self {
        Self { info: &G::INFO, start: |setup| Box::new(Running::new(G::new(setup), setup, Tick(0))) }
    }

    pub(crate) fn start(&self, setup: &Setup) -> Result<Box<dyn Sim>, Refusal> {
        self.info.check(setup)?;
        Ok((self.start)(setup))
    }
}

/// One match's state, of whichever game.
pub(crate) trait Sim: Send {
    fn info(&self) -> &'static GameInfo;
    fn tick(&self) -> Tick;
    /// A refused action changes nothing.
    fn apply(&mut self, seat: Seat, action: &Action) -> Result<(), Refusal>;
    /// Steps until `tick`, or until the match is over.
    fn run_to(&mut self, tick: Tick);
    fn is_over(&self) -> bool;
    /// See [`Game::is_decided`]. Abandoning a match ends it, and does not decide it.
    fn is_decided(&self) -> bool;
    /// The seats that were there when the match was decided; none if it never was.
    fn stayers(&self) -> Vec<Seat>;
    fn placings(&self) -> Vec<Placing>;
    fn snapshot(&self) -> Vec<u8>;
    fn restore(&mut self, setup: &Setup, tick: Tick, snapshot: &[u8]) -> Result<(), Malformed>;
    fn fork(&self) -> Box<dyn Sim>;

    fn view(&self, viewer: Option<Seat>) -> Box<dyn Any>;
    fn encoded_view(&self, viewer: Option<Seat>, format: Format) -> Payload;
    fn legal(&self, seat: Seat, format: Format) -> Vec<Payload>;
    fn waiting(&self, seat: Seat) -> Option<Wait>;
    /// Turns a move from the wire into one for the log.
    fn read_move(&self, play: &Payload, format: Format) -> Result<Action, Refusal>;

    /// What has happened since [`Sim::clear_events`], oldest first.
    fn events(&self) -> Box<dyn Iterator<Item = (Tick, &dyn AnyEffect)> + '_>;
    fn clear_events(&mut self);

    /// A bot's mind, for [`Sim::think`].
    fn bot(&self, seat: Seat, level: BotLevel, rng: Rng) -> Box<dyn Any + Send>;
    fn think(&self, seat: Seat, bot: &mut dyn Any) -> BotPlan<Action>;

    #[cfg(test)]
    fn disguise(&mut self, viewer: Option<Seat>, rng: &mut Rng);

    fn hash(&self) -> u64 {
        codec::hash(&self.snapshot())
    }
}

impl dyn Sim + '_ {
    /// The view, if `V` is its type.
    pub(crate) fn view_as<V: 'static>(&self, viewer: Option<Seat>) -> Option<V> {
        self.view(viewer).downcast().ok().map(|view| *view)
    }

    /// The events, if `E` is their type.
    pub(crate) fn events_as<E: 'static>(&self) -> Vec<E> {
        self.events().filter_map(|(_, event)| event.boxed().downcast().ok().map(|event| *event)).collect()
    }
}

/// An [`Effect`] of whichever game.
pub(crate) trait AnyEffect {
    fn key(&self) -> u64;
    fn needs_confirming(&self) -> bool;
    fn encoded_for(&self, viewer: Option<Seat>, format: Format) -> Option<Payload>;
    fn boxed(&self) -> Box<dyn Any + Send>;
}

impl<E: Effect> AnyEffect for E {
    fn key(&self) -> u64 {
        Effect::key(self)
    }

    fn needs_confirming(&self) -> bool {
        Effect::needs_confirming(self)
    }

    fn encoded_for(&self, viewer: Option<Seat>, format: Format) -> Option<Payload> {
        self.seen_by(viewer).map(|seen| Payload::of(&seen, format))
    }

    fn boxed(&self) -> Box<dyn Any + Send> {
        Box::new(self.clone())
    }
}

struct Running<G: Game> {
    game: G,
    seats: u8,
    tick: Tick,
    abandoned: bool,
    events: Vec<G::Event>,
    /// When each of `events` happened.
    event_ticks: Vec<Tick>,
}

impl<G: Game> Running<G> {
    fn new(game: G, setup: &Setup, tick: Tick) -> Self {
        Self { game, seats: setup.seats, tick, abandoned: false, events: Vec::new(), event_ticks: Vec::new() }
    }

    fn date_events(&mut self) {
        self.event_ticks.resize(self.events.len(), self.tick);
    }
}

impl<G: Game> Sim for Running<G> {
    fn info(&self) -> &'static GameInfo {
        &G::INFO
    }

    fn tick(&self) -> Tick {
        self.tick
    }

    fn apply(&mut self, seat: Seat, action: &Action) -> Result<(), Refusal> {
        let illegal = |why| Refusal::new(ErrorCode::IllegalMove, why);
        match action {
            _ if self.is_over() => return Err(illegal("The match is over.")),
            _ if seat.0 >= self.seats => return Err(illegal("The match has no such seat.")),
            Action::Hold(controls) if G::INFO.knows(*controls) => self.game.hold(seat, *controls),
            Action::Hold(_) => return Err(illegal("The game has no such control.")),
            Action::Move(bytes) => {
                let play = codec::decode(bytes).map_err(|_| illegal("The game has no such move."))?;
                self.game.act(seat, play, &mut self.events).map_err(illegal)?;
            }
            Action::Seat(event) => self.game.seat_event(seat, *event, &mut self.events),
            Action::Abandon => self.abandoned = true,
        }
        self.date_events();
        Ok(())
    }

    fn run_to(&mut self, tick: Tick) {
        while self.tick < tick && !self.is_over() {
            if G::INFO.sync == SyncMode::Viewed {
                // Here ticks only date the moves.
                self.tick = tick;
                return;
            }
            self.game.tick(&mut self.events);
            self.date_events();
            self.tick = self.tick + 1;
        }
    }

    fn is_over(&self) -> bool {
        self.abandoned || self.game.is_over()
    }

    fn is_decided(&self) -> bool {
        self.game.is_decided()
    }

    fn stayers(&self) -> Vec<Seat> {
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
        *self = Self::new(G::restore(setup, snapshot)?, setup, tick);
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
        self.game.legal(seat).iter().map(|play| Payload::of(play, format)).collect()
    }

    fn waiting(&self, seat: Seat) -> Option<Wait> {
        self.game.waiting(seat)
    }

    fn read_move(&self, play: &Payload, format: Format) -> Result<Action, Refusal> {
        play.read::<G::Move>(format).map(|play| Action::Move(codec::encode(&play)))
    }

    fn events(&self) -> Box<dyn Iterator<Item = (Tick, &dyn AnyEffect)> + '_> {
        Box::new(self.event_ticks.iter().zip(&self.events).map(|(&tick, event)| (tick, event as _)))
    }

    fn clear_events(&mut self) {
        self.events.clear();
        self.event_ticks.clear();
    }

    fn bot(&self, seat: Seat, level: BotLevel, rng: Rng) -> Box<dyn Any + Send> {
        Box::new(G::Bot::new(seat, level, rng))
    }

    fn think(&self, seat: Seat, bot: &mut dyn Any) -> BotPlan<Action> {
        let bot: &mut G::Bot = bot.downcast_mut().expect("a bot plays the game that made it");
        let BotPlan { controls, play, rest_ticks } = bot.think(&self.game.view(Some(seat)));
        BotPlan { controls, play: play.map(|play| Action::Move(codec::encode(&play))), rest_ticks }
    }

    #[cfg(test)]
    fn disguise(&mut self, viewer: Option<Seat>, rng: &mut Rng) {
        self.game.disguise(viewer, rng);
    }
}
