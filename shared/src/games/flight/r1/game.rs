//! A run: its start, its tick, its end and its standings.

use std::marker::PhantomData;

use super::{bot::FlightBot, combat, enemy, level, mode::FlightMode, ship, snapshot};
use crate::{
    Seat, Seed,
    codec::Malformed,
    game::{
        Controls, Game, GameInfo, LONGEST_RUN, Placing, Presence, RealTimeGame, SeatEvent, Setup, places,
    },
    games::flight::{Event, Ship, View},
};

/// How long a run goes on after the last ship is destroyed, so that players see the explosion.
pub(super) const ENDING_TICKS: u8 = 36;

/// A run of Sector 7G or Hoshi.
#[derive(Clone)]
pub(crate) struct FlightGame<M> {
    seed: Seed,
    /// The whole state. Nothing is hidden, so it is also the view.
    pub(super) world: View,
    mode: PhantomData<M>,
}

impl<M: FlightMode> Game for FlightGame<M> {
    const INFO: GameInfo = M::INFO;

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let ships = Seat::all().take(setup.seats.into()).map(ship::new).collect();
        let mut world = View { ships, ..View::default() };
        level::begin::<M>(&mut world, setup.seed);
        Self { seed: setup.seed, world, mode: PhantomData }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        if event == SeatEvent::Left {
            let ship = &mut self.world.ships[seat.index()];
            (ship.left_with, ship.is_flying) = (ship.left_with.or(Some(self.world.score)), false);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        self.world.clone()
    }

    fn is_over(&self) -> bool {
        self.world.lost_for >= ENDING_TICKS || self.world.ticks >= LONGEST_RUN
    }

    fn is_decided(&self) -> bool {
        self.is_over() || self.world.flying().next().is_none()
    }

    fn placings(&self) -> Vec<Placing> {
        let cleared = self.world.level - u16::from(self.world.lull == 0);
        let score = |ship: &Ship| ship.left_with.unwrap_or(self.world.score);
        let places = places(self.world.ships.iter().map(|ship| (Presence::Here, score(ship))));
        let placing = |(ship, place): (&Ship, u8)| {
            Placing::new(place, score(ship).into()).with_stats([
                (M::LEVELS_STAT, cleared.into()),
                ("kills", ship.kills.into()),
                ("nodes", ship.nodes.into()),
            ])
        };
        self.world.ships.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        snapshot::encode(&self.world)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        Ok(Self { seed: setup.seed, world: snapshot::decode(setup.seats, snapshot)?, mode: PhantomData })
    }
}

impl<M: FlightMode> RealTimeGame for FlightGame<M> {
    type Bot = FlightBot<M>;

    fn hold(&mut self, seat: Seat, controls: Controls) {
        self.world.ships[seat.index()].controls = controls;
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        let world = &mut self.world;
        world.ticks += 1;
        ship::fly_all::<M>(world, events);
        enemy::hunt_all(world, events);
        combat::resolve(world, events);
        if world.flying().next().is_none() {
            world.lost_for += 1;
        } else if world.lull > 0 {
            world.lull -= 1;
            if world.lull == 0 {
                level::begin::<M>(world, self.seed);
            }
        } else if world.enemies.is_empty() && (world.nodes.is_empty() || !M::NEEDS_NODES) {
            level::clear(world, events);
        }
    }
}
