//! A run: its start, its tick, its end and its standings.

use super::{bot::FlightBot, mission::Mission, ship::ShipState, world::World};
use crate::{
    Seat, Seed,
    codec::{self, Malformed},
    game::{
        Controls, Game, GameInfo, LONGEST_RUN, Placing, Presence, RealTimeGame, SeatEvent, Setup, places,
    },
    games::flight::{Event, View},
};

/// How long a run goes on after the last ship is destroyed, so that players see the explosion.
pub(super) const ENDING_TICKS: u8 = 70;

/// A run of Sector 7G or Hoshi.
#[derive(Clone)]
pub(crate) struct FlightGame<M> {
    seed: Seed,
    pub(super) world: World,
    pub(super) mission: M,
}

#[expect(private_bounds, reason = "only this revision has missions")]
impl<M: Mission> FlightGame<M> {
    pub(super) fn begin_level(&mut self, level: u16) {
        self.world.level = level;
        self.world.terrain = M::terrain(self.seed, level);
        self.mission.begin(&mut self.world, self.seed);
    }

    fn run_clocks(&mut self, events: &mut Vec<Event>) {
        let world = &mut self.world;
        if world.lull > 0 {
            world.lull -= 1;
            if world.lull == 0 {
                let level = world.level + 1;
                self.begin_level(level);
                events.push(Event::Began { level });
            }
        } else if world.ticks_left > 0 {
            world.ticks_left -= 1;
            events.extend((world.ticks_left == 0).then_some(Event::Overtime));
        }
    }
}

impl<M: Mission> Game for FlightGame<M> {
    const INFO: GameInfo = M::INFO;

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let ships =
            Seat::all().take(setup.seats.into()).map(|seat| ShipState::new(seat, M::STYLE.first_power));
        let mut game = Self { seed: setup.seed, world: World::new(ships.collect()), mission: M::default() };
        game.begin_level(1);
        game
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        if event == SeatEvent::Left {
            let ship = &mut self.world.ships[seat.index()];
            ship.left_with = ship.left_with.or(Some(self.world.score));
            (ship.is_flying, ship.offer) = (false, None);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let mut view = self.world.view(M::STYLE);
        self.mission.observe(&self.world, &mut view);
        view
    }

    fn is_over(&self) -> bool {
        self.world.lost_for >= ENDING_TICKS || self.world.ticks >= LONGEST_RUN
    }

    fn is_decided(&self) -> bool {
        self.is_over() || self.world.flying().next().is_none()
    }

    fn placings(&self) -> Vec<Placing> {
        let cleared = self.world.level - u16::from(self.world.lull == 0);
        let score = |ship: &ShipState| ship.left_with.unwrap_or(self.world.score);
        let places = places(self.world.ships.iter().map(|ship| (Presence::Here, score(ship))));
        let placing = |(ship, place): (&ShipState, u8)| {
            Placing::new(place, score(ship).into()).with_stats([
                (M::STYLE.levels_stat, cleared.into()),
                ("kills", ship.kills.into()),
                ("nodes", ship.nodes.into()),
            ])
        };
        self.world.ships.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(&(&self.world, &self.mission))
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let (mut world, mission): (World, M) = codec::decode(snapshot)?;
        if !world.is_valid(setup.seats) || !mission.is_valid() {
            return Err(Malformed::Invalid);
        }
        world.terrain = M::terrain(setup.seed, world.level);
        Ok(Self { seed: setup.seed, world, mission })
    }
}

impl<M: Mission> RealTimeGame for FlightGame<M> {
    type Bot = FlightBot;

    fn hold(&mut self, seat: Seat, controls: Controls) {
        self.world.ships[seat.index()].controls = controls;
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        let (world, mut news) = (&mut self.world, Vec::new());
        world.ticks += 1;
        if world.flying().next().is_none() {
            // The score is final, so what is left only drifts.
            world.lost_for = world.lost_for.saturating_add(1);
            world.drift();
            return;
        }
        let (ticks, can_recharge) = (world.ticks, !world.is_overtime());
        for ship in world.ships.iter_mut().filter(|ship| ship.is_flying) {
            ship.fly(M::STYLE.turn_rate, ticks, can_recharge);
        }
        world.fire_guns(M::STYLE, &mut news);
        world.steer_enemies(M::STYLE);
        world.attack(&mut news);
        world.collide(&mut news);
        world.remove_destroyed(&mut news);
        if world.flying().next().is_some() {
            self.mission.tick(world, self.seed, &mut news);
            self.run_clocks(&mut news);
        }
        events.append(&mut news);
    }
}
