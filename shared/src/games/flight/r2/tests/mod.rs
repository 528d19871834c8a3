//! Tests of the rules and the bot, and the scenes that they start from.

mod enemies;
mod hunts;
mod raids;
mod runs;

use super::{
    enemy::EnemyState, game::FlightGame, hunt::Hunt, mission::Mission, raid::Raid, ship::ShipState,
    world::BulletState,
};
use crate::{
    Seat, Seed,
    game::{Controls, Game, RealTimeGame},
    games::flight::{Breed, Event, FIRE, FULL_ENERGY, THRUST, Tactic, constants::SPACE},
    math::{Angle, Vec2, px},
};

const HIT: Event = Event::Hit { seat: Seat(0) };

fn at_level<M: Mission>(seed: u64, seats: u8, level: u16) -> FlightGame<M> {
    let mut game = FlightGame::<M>::new(&M::INFO.setup(Seed::Open(seed), seats));
    game.world.enemies.clear();
    game.world.nodes.clear();
    game.begin_level(level);
    game
}

/// A point that is this many pixels from where seat 0 starts, facing north.
fn at(x: i32, y: i32) -> Vec2 {
    SPACE.centre() + Vec2::new(px(x), px(y))
}

/// An empty first sector, in which these enemies hunt.
fn raided_by(enemies: &[(Breed, i32, i32)]) -> FlightGame<Raid> {
    let mut game = at_level::<Raid>(1, 1, 1);
    (game.world.enemies, game.world.nodes, game.world.terrain) = Default::default();
    game.add(enemies);
    game
}

/// A first wave that has only these enemies.
fn hunted_by(enemies: &[(Breed, i32, i32)]) -> FlightGame<Hunt> {
    let mut game = at_level::<Hunt>(1, 1, 1);
    game.mission.reserves.clear();
    game.add(enemies);
    game
}

#[expect(private_bounds, reason = "only this revision has missions")]
impl<M: Mission> FlightGame<M> {
    fn add(&mut self, enemies: &[(Breed, i32, i32)]) {
        for &(breed, x, y) in enemies {
            let heading = Angle::of(-Vec2::new(x, y));
            self.world.spawn(EnemyState { heading, ..EnemyState::new(breed, at(x, y)) });
        }
    }

    fn ship(&mut self) -> &mut ShipState {
        &mut self.world.ships[0]
    }

    fn fly(&mut self, controls: Controls, ticks: u32) -> Vec<Event> {
        let mut events = Vec::new();
        self.hold(Seat(0), controls);
        (0..ticks).for_each(|_| self.tick(&mut events));
        events
    }

    fn wait(&mut self, ticks: u32) -> Vec<Event> {
        self.fly(Controls::NONE, ticks)
    }

    /// Plays on with the same controls until `is_done`, and returns how many ticks that took.
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> u32 {
        let start = self.world.ticks;
        while !is_done(self) {
            assert!(self.world.ticks < start + 3000, "it never happened");
            self.tick(&mut Vec::new());
        }
        self.world.ticks - start
    }

    fn count(&self, breed: Breed) -> usize {
        self.world.enemies.iter().filter(|enemy| enemy.breed == breed).count()
    }

    /// An enemy's offset from seat 0's ship, in pixels.
    fn offset_of(&self, enemy: usize) -> (i32, i32) {
        let offset = SPACE.offset(self.world.ships[0].pos, self.world.enemies[enemy].pos);
        (offset.x / px(1), offset.y / px(1))
    }

    /// Has an enemy's shot hit seat 0's ship, and returns the events of that tick.
    fn shoot_ship(&mut self) -> Vec<Event> {
        self.ship().safe = 0;
        let pos = self.ship().pos;
        self.world.fire(BulletState::new(None, pos, Vec2::ZERO, 1));
        self.wait(1)
    }

    fn destroy(&mut self, enemy: usize) -> Vec<Event> {
        self.world.enemies[enemy].health = 0;
        self.wait(1)
    }
}

fn count(events: &[Event], is_wanted: impl Fn(&Event) -> bool) -> usize {
    events.iter().filter(|event| is_wanted(event)).count()
}
