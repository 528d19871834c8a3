//! Sector 7G and Hoshi: up to four ships fight through a large wrapping space, for one score.
//!
//! A ship has one store of energy, for its shield and its gun.

mod bot;
mod combat;
mod enemy;
mod event;
mod level;
mod ship;
#[cfg(test)]
mod tests;
mod view;

use std::marker::PhantomData;

pub use event::Event;
pub use ship::{TURN, aimed};
pub use view::{Breed, Bullet, Enemy, Node, Ship, Tactic, View};

use crate::{
    Seat, Seed, TICKS_PER_SECOND,
    codec::{self, Malformed},
    game::{
        Contest, Controls, Game, GameInfo, LONGEST_RUN, Placing, Presence, RealTimeGame, SeatEvent, Setup,
        SyncMode, places,
    },
    math::{Angle, Torus, Vec2, px},
};

/// Sector 7G's name in URLs and messages.
pub const SECTOR_7G: &str = "sector-7g";
/// Hoshi's.
pub const HOSHI: &str = "hoshi";

/// Turns anticlockwise.
pub const LEFT: Controls = Controls(1);
/// Turns clockwise.
pub const RIGHT: Controls = Controls(1 << 1);
/// Speeds up along the heading.
pub const THRUST: Controls = Controls(1 << 2);
/// Fires along the heading, unless the gun is [`aimed`].
pub const FIRE: Controls = Controls(1 << 3);

/// The width and height of space, whose edges wrap.
pub const SPACE_SIZE: Vec2 = Vec2::new(px(4000), px(4000));
/// A full store of energy.
pub const FULL_ENERGY: u16 = 1000;

const SPACE: Torus = Torus { size: SPACE_SIZE };
const NORTH: Angle = Angle::degrees(-90);
/// Between one level and the next.
const LULL_TICKS: u8 = 150;
/// Long enough to see the last ship burst.
const LINGER_TICKS: u8 = 36;

/// What sets one flight game apart from the other.
pub(crate) trait Mission: Clone + Send + 'static {
    const INFO: GameInfo;
    /// The stat that cleared levels are recorded as.
    const LEVELS: &'static str;
    /// Whether the picture turns with the ship, so that an aim is measured from its nose and not from north.
    const TURNS_WITH_SHIP: bool;
    /// Whether a level's nodes must be collected to clear it.
    const NEEDS_NODES: bool;
    /// How long enemies keep to their posts, unless a ship comes near.
    const PATROL_TICKS: u16;
}

const fn info(id: &'static str, name: &'static str, summary: &'static str) -> GameInfo {
    GameInfo {
        id,
        name,
        summary,
        min_seats: 1,
        max_seats: 4,
        revision: 1,
        settings: &[],
        controls: &[
            "left", "right", "thrust", "fire", "aim", "aim_1", "aim_2", "aim_4", "aim_8", "aim_16", "aim_32",
            "aim_64",
        ],
        in_turns: false,
        contest: Contest::TeamScore,
        sync: SyncMode::Mirrored,
    }
}

#[derive(Clone)]
pub(crate) struct Sector7G;

impl Mission for Sector7G {
    const INFO: GameInfo = info(
        SECTOR_7G,
        "Sector 7G",
        "Follow the lines to every node and enemy, while the stars spin round you.",
    );
    const LEVELS: &'static str = "sectors";
    const TURNS_WITH_SHIP: bool = true;
    const NEEDS_NODES: bool = true;
    const PATROL_TICKS: u16 = 60 * TICKS_PER_SECOND as u16;
}

#[derive(Clone)]
pub(crate) struct Hoshi;

impl Mission for Hoshi {
    const INFO: GameInfo =
        info(HOSHI, "Hoshi", "Watch the radar, and outfly endless waves that intercept and flank.");
    const LEVELS: &'static str = "waves";
    const TURNS_WITH_SHIP: bool = false;
    const NEEDS_NODES: bool = false;
    const PATROL_TICKS: u16 = 0;
}

#[derive(Clone)]
pub(crate) struct Sortie<M> {
    seed: Seed,
    /// Nothing is hidden, so the view is the whole state.
    world: View,
    mission: PhantomData<M>,
}

impl<M: Mission> Game for Sortie<M> {
    const INFO: GameInfo = M::INFO;

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let ships = Seat::all().take(setup.seats.into()).map(Ship::new).collect();
        let mut world = View { ships, ..View::default() };
        level::begin::<M>(&mut world, setup.seed);
        Self { seed: setup.seed, world, mission: PhantomData }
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
        self.world.lost_for >= LINGER_TICKS || self.world.ticks >= LONGEST_RUN
    }

    fn is_decided(&self) -> bool {
        self.is_over() || self.world.flying().next().is_none()
    }

    fn placings(&self) -> Vec<Placing> {
        let cleared = self.world.level - u16::from(self.world.lull == 0);
        let score = |ship: &Ship| ship.left_with.unwrap_or(self.world.score);
        let places = places(self.world.ships.iter().map(|ship| (Presence::Here, score(ship))));
        let placing = |(ship, place): (&Ship, u8)| Placing {
            place,
            score: score(ship).into(),
            stats: vec![
                (M::LEVELS, cleared.into()),
                ("kills", ship.kills.into()),
                ("nodes", ship.nodes.into()),
            ],
        };
        self.world.ships.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(&self.world)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let world: View = codec::decode(snapshot)?;
        let is_sound = world.is_valid(setup.seats);
        is_sound.then_some(Self { seed: setup.seed, world, mission: PhantomData }).ok_or(Malformed::Invalid)
    }
}

impl<M: Mission> RealTimeGame for Sortie<M> {
    type Bot = bot::Wingman;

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

/// Where to aim a shot of `speed` at something that is `offset` away and moves by `vel` relative to the gun.
fn lead(offset: Vec2, vel: Vec2, speed: i32) -> Vec2 {
    const FURTHEST_TICKS: i32 = 150;
    (0..3).fold(offset, |guess, _| offset + vel * (guess.length() / speed).min(FURTHEST_TICKS))
}
