//! The state of a run, and its rules.

use serde::{Deserialize, Serialize};

use super::{
    bot::DungeonBot,
    floor::{Floor, FloorEnemy, FloorItem},
};
use crate::{
    Millis, Rng, Seat, Seed,
    codec::{self, Malformed},
    game::{AwaitedMove, Contest, Game, GameInfo, Placing, SeatEvent, Secrets, Setup, TurnBasedGame},
    games::dungeon::{
        Ending, Event, FLOORS, FULL_HEALTH, ID, Move, View,
        wire::{Released, released_view},
    },
};

const TIME_TO_MOVE: Millis = 10 * 60_000;
const POINTS_PER_FLOOR: u32 = 100;
/// The points for each unit of an item's value and, at a goal, for each unit of health and each move left.
const POINTS_PER_UNIT: u32 = 5;

// The random streams that generate each floor and that move the enemies after each step.
const MAP_STREAMS: u64 = 0;
const STEP_STREAMS: u64 = 1;

/// A run of Dungeon. Its fields, in this order, are its snapshot.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Dungeon {
    pub(super) seed: Seed,
    /// In a daily run, the public number that generates the maps in place of `seed`.
    pub(super) daily: Option<u64>,
    pub(super) floor: Floor,
    pub(super) health: u8,
    pub(super) score: u32,
    /// How many items the player has picked up.
    pub(super) items: u16,
    /// How many moves the player has made in the whole run.
    pub(super) steps: u16,
    pub(super) ending: Option<Ending>,
}

impl Dungeon {
    pub(super) fn generate_floor(seed: Seed, daily: Option<u64>, number: u8) -> Floor {
        Floor::new(number, &mut Rng::new(daily.map_or(seed, Seed::Open), &[MAP_STREAMS, number.into()]))
    }

    /// Picks up any item in the player's cell.
    fn pick_up(&mut self, events: &mut Vec<Event>) {
        for FloorItem { at, value } in self.floor.items.extract_if(.., |item| item.at == self.floor.you) {
            self.health = FULL_HEALTH.min(self.health + value);
            (self.score, self.items) = (self.score + POINTS_PER_UNIT * u32::from(value), self.items + 1);
            events.push(Event::Healed { at, by: value });
        }
    }

    /// Any enemy in the player's cell strikes once and disappears.
    fn fight(&mut self, events: &mut Vec<Event>) {
        for FloorEnemy { at, strength, .. } in
            self.floor.enemies.extract_if(.., |enemy| enemy.at == self.floor.you)
        {
            self.health = self.health.saturating_sub(strength);
            events.push(Event::Hurt { at, by: strength });
        }
    }

    /// Scores the floor, and moves on to the next one or ends the run.
    pub(super) fn descend(&mut self, events: &mut Vec<Event>) {
        let number = self.floor.number;
        let spare = u32::from(self.health) + u32::from(self.floor.moves_left);
        let points = POINTS_PER_FLOOR * u32::from(number) + POINTS_PER_UNIT * spare;
        self.score += points;
        events.push(Event::Cleared { floor: number, points });
        if number == FLOORS {
            self.end(Ending::Escaped, events);
        } else {
            self.floor = Self::generate_floor(self.seed, self.daily, number + 1);
        }
    }

    fn end(&mut self, how: Ending, events: &mut Vec<Event>) {
        self.ending = Some(how);
        events.push(Event::Ended { how });
    }
}

impl Game for Dungeon {
    const INFO: GameInfo = GameInfo::turn_based(
        ID,
        "Dungeon",
        "Reach the goal of ten glyph maps before your health or your moves run out.",
    )
    .with_seats(1, 1)
    .with_contest(Contest::Score);

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let (seed, daily) = (setup.seed, setup.daily.map(|daily| daily.level));
        let floor = Self::generate_floor(seed, daily, 1);
        Self { seed, daily, floor, health: FULL_HEALTH, score: 0, items: 0, steps: 0, ending: None }
    }

    fn seat_event(&mut self, _seat: Seat, event: SeatEvent, events: &mut Vec<Event>) {
        if let SeatEvent::Left | SeatEvent::TimedOut = event {
            self.end(Ending::GaveUp, events);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let Floor { number: floor, you, goal, moves_left, .. } = self.floor;
        let items = self.floor.items.iter().map(|item| (item.at, item.value)).collect();
        let enemies = self.floor.enemies.iter().map(|enemy| (enemy.id, enemy.at, enemy.strength)).collect();
        let Self { health, score, steps, ending, .. } = *self;
        let map = self.floor.map();
        released_view(
            floor,
            Released { map, you, goal, items, enemies, health, moves_left, steps, score, ending },
        )
    }

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn placings(&self) -> Vec<Placing> {
        let floors = self.floor.number - u8::from(self.ending != Some(Ending::Escaped));
        let stats = vec![("floors", floors.into()), ("items", self.items.into())];
        vec![Placing::new(1, self.score.into()).with_stats(stats)]
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn restore(_: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let game: Self = codec::decode(snapshot)?;
        let is_valid = game.floor.is_valid()
            && (game.floor.moves_left > 0 || game.is_over())
            && game.health <= FULL_HEALTH
            && game.score < 1 << 24
            && game.items.max(game.steps) < 1 << 14;
        is_valid.then_some(game).ok_or(Malformed::Invalid)
    }
}

impl TurnBasedGame for Dungeon {
    type Move = Move;
    type Bot = DungeonBot;

    fn act(&mut self, _seat: Seat, way: Move, events: &mut Vec<Event>) -> Result<(), &'static str> {
        if !Move::ALL.contains(&way) {
            return Err("In this revision you can only take a step.");
        }
        self.floor.you = self.floor.walls.step(self.floor.you, way).ok_or("A wall is in the way.")?;
        (self.floor.moves_left, self.steps) = (self.floor.moves_left - 1, self.steps + 1);
        if self.floor.you == self.floor.goal {
            self.descend(events);
            return Ok(());
        }
        self.pick_up(events);
        self.fight(events);
        if self.health > 0 {
            self.floor.move_enemies(&mut Rng::new(self.seed, &[STEP_STREAMS, self.steps.into()]));
            self.fight(events);
        }
        if self.health == 0 {
            self.end(Ending::Slain, events);
        } else if self.floor.moves_left == 0 {
            self.end(Ending::OutOfMoves, events);
        }
        Ok(())
    }

    fn legal(&self, _seat: Seat) -> Vec<Move> {
        let is_open = |&way: &Move| !self.is_over() && self.floor.walls.step(self.floor.you, way).is_some();
        Move::ALL.into_iter().filter(is_open).collect()
    }

    fn awaited(&self, _seat: Seat) -> Option<AwaitedMove> {
        (!self.is_over()).then_some(AwaitedMove::new(self.steps.into(), TIME_TO_MOVE))
    }

    fn disguise(&mut self, _viewer: Option<Seat>, _secrets: Secrets, rng: &mut Rng) {
        self.seed = rng.secret_seed();
    }
}
