//! The state of a run, and how a turn is played.

use serde::{Deserialize, Serialize};

use super::{
    bot::DungeonBot,
    floor::{Floor, FloorEnemy, FloorItem},
    hero::{BOMB_STEPS, Hero, POTION_HEALTH},
};
use crate::{
    Millis, Rng, Seat, Seed,
    codec::{self, Malformed},
    game::{AwaitedMove, Game, GameInfo, Placing, SeatEvent, Secrets, Setup, TurnBasedGame},
    games::dungeon::{
        Cell, Ending, Enemy, Event, FLOORS, Gift, Item, ItemKind, Move, Threat, Tool, View, r1,
        route::steps_between,
    },
};

const TIME_TO_MOVE: Millis = 10 * 60_000;
const POINTS_PER_FLOOR: u32 = 100;
/// The points for each unit of a healing item's value and, at a goal, for each unit of health and each move left.
const POINTS_PER_UNIT: u32 = 5;
/// The points for each unit of gold, and for each unit of a killed enemy's strength.
const POINTS_PER_COIN: u32 = 10;
/// What the player gets for leaving the gifts, times the number of the floor below.
const POINTS_FOR_NO_GIFT: u32 = 50;
const BOMB_DAMAGE: u8 = 5;
const FROST_TURNS: u8 = 6;
/// The health with which each floor must be passable.
const TRIAL_HEALTH: u8 = 17;

// The random streams that draw each floor, move the enemies after each step, and draw each offer.
const MAP_STREAMS: u64 = 0;
const STEP_STREAMS: u64 = 1;
const GIFT_STREAMS: u64 = 2;

/// A run of Dungeon. Its fields, in this order, are its snapshot.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Dungeon {
    seed: Seed,
    /// In a daily run, the public number that draws the floors and the gifts in place of `seed`.
    daily: Option<u64>,
    pub(super) floor: Floor,
    pub(super) hero: Hero,
    pub(super) offer: Option<[Gift; 3]>,
    pub(super) score: u32,
    /// How many items the player has picked up.
    items: u16,
    kills: u16,
    /// How many moves of any kind the player has made in the whole run.
    steps: u16,
    pub(super) ending: Option<Ending>,
}

impl Dungeon {
    fn level_rng(seed: Seed, daily: Option<u64>, stream: u64, number: u8) -> Rng {
        Rng::new(daily.map_or(seed, Seed::Open), &[stream, number.into()])
    }

    fn on_floor(floor: Floor, seed: Seed, daily: Option<u64>) -> Self {
        let hero = Hero::new();
        Self { seed, daily, floor, hero, offer: None, score: 0, items: 0, kills: 0, steps: 0, ending: None }
    }

    /// Draws floors until a weak and short-sighted player gets through one. That player's walkers take steps of their
    /// own, so that a daily floor does not depend on the secret seed.
    fn draw_floor(seed: Seed, daily: Option<u64>, number: u8) -> Floor {
        let mut rng = Self::level_rng(seed, daily, MAP_STREAMS, number);
        loop {
            let mut trial = Self::on_floor(Floor::new(number, &mut rng), Seed::Open(rng.bits()), None);
            (trial.hero.health, trial.hero.tools) = (TRIAL_HEALTH, Vec::new());
            if trial.has_way_through(1, 2) {
                return trial.floor;
            }
        }
    }

    pub(super) fn enter_floor(&mut self, number: u8) {
        self.floor = Self::draw_floor(self.seed, self.daily, number);
    }

    /// The cell that a step leads to. It may hold an enemy, or a door that the player can unlock.
    fn destination(&self, way: Move) -> Result<Cell, &'static str> {
        let Floor { walls, doors, you, .. } = &self.floor;
        match walls.adjacent(*you, way) {
            Some(door) if doors.contains(&door) && self.hero.keys == 0 => Err("That door needs a key."),
            Some(cell) if doors.contains(&cell) || walls.is_open(cell) => Ok(cell),
            _ => Err("A wall is in the way."),
        }
    }

    fn check(&self, play: Move) -> Result<(), &'static str> {
        match Tool::ALL.into_iter().find(|tool| tool.to_move() == play) {
            _ if self.is_over() => Err("The run is over."),
            _ if self.offer.is_some() && Move::ALL.contains(&play) => Ok(()),
            _ if self.offer.is_some() => Err("Choose a gift first: left, up or right, or down for points."),
            Some(tool) if !self.hero.tools.contains(&tool) => Err("You do not have that tool."),
            None if play != Move::Wait => self.destination(play).map(|_| ()),
            _ => Ok(()),
        }
    }

    fn choose(&mut self, offer: [Gift; 3], way: Move, events: &mut Vec<Event>) {
        let gift = Move::GIFTS.iter().position(|&other| other == way).map(|nth| offer[nth]);
        let points = if gift.is_none() { POINTS_FOR_NO_GIFT * u32::from(self.floor.number) } else { 0 };
        gift.into_iter().for_each(|gift| self.hero.take(gift));
        self.floor.moves_left += self.floor.moves_left / 3 * u16::from(self.hero.count(Gift::Lantern));
        self.score += points;
        events.push(Event::Chose { gift, points });
    }

    fn use_tool(&mut self, tool: Tool, events: &mut Vec<Event>) {
        let (you, tools) = (self.floor.you, &mut self.hero.tools);
        tools.iter().position(|&held| held == tool).map(|index| tools.remove(index));
        events.push(Event::Used { tool });
        match tool {
            Tool::Frost => self.floor.frozen_for = FROST_TURNS,
            Tool::Potion => self.heal(POTION_HEALTH, events),
            Tool::Bomb => {
                self.floor.walls.around(you).into_iter().for_each(|cell| self.floor.open(cell));
                // Going backwards leaves out the splitters that this blast makes.
                for index in (0..self.floor.enemies.len()).rev() {
                    if steps_between(self.floor.enemies[index].at, you) <= BOMB_STEPS {
                        self.strike(index, BOMB_DAMAGE, None, events);
                    }
                }
            }
        }
        // There is room now for a tool that the player is standing on.
        self.pick_up(events);
    }

    /// Plays a turn in which the player steps or waits.
    fn take_turn(&mut self, way: Move, events: &mut Vec<Event>) {
        let is_starving = self.floor.moves_left == 0;
        self.floor.moves_left = self.floor.moves_left.saturating_sub(1);
        if let Ok(cell) = self.destination(way) {
            self.step_to(cell, way, events);
        }
        if self.floor.you == self.floor.goal {
            return self.descend(events);
        }
        let strikers = self.floor.play_enemies(&mut Rng::new(self.seed, &[STEP_STREAMS, self.steps.into()]));
        let blows: Vec<_> =
            strikers.iter().map(|enemy| (enemy.at, self.hero.damage_from(enemy.strength))).collect();
        for (at, by) in blows.into_iter().chain(is_starving.then_some((self.floor.you, 1))) {
            self.hero.health = self.hero.health.saturating_sub(by);
            events.push(Event::Hurt { at, by });
        }
        if self.hero.health == 0 {
            self.end(if strikers.is_empty() { Ending::OutOfMoves } else { Ending::Slain }, events);
        }
    }

    fn step_to(&mut self, cell: Cell, way: Move, events: &mut Vec<Event>) {
        if let Some(index) = self.floor.enemy_at(cell) {
            return self.strike(index, self.hero.blow(), Some(way), events);
        }
        if self.floor.doors.contains(&cell) {
            self.hero.keys -= 1;
            self.floor.open(cell);
            events.push(Event::Opened { at: cell });
        }
        self.floor.you = cell;
        self.pick_up(events);
    }

    fn strike(&mut self, index: usize, damage: u8, way: Option<Move>, events: &mut Vec<Event>) {
        let Some(FloorEnemy { at, kind, strength, .. }) = self.floor.strike(index, damage, way, events)
        else {
            return;
        };
        let points = POINTS_PER_COIN * u32::from(strength);
        (self.score, self.kills) = (self.score + points, self.kills + 1);
        events.push(Event::Killed { at, kind, points });
        self.hero.heal(self.hero.count(Gift::Fang));
    }

    fn heal(&mut self, by: u8, events: &mut Vec<Event>) {
        self.hero.heal(by);
        events.push(Event::Healed { at: self.floor.you, by });
    }

    /// Picks up any item in the player's cell, but no tool that there is no room for.
    fn pick_up(&mut self, events: &mut Vec<Event>) {
        let can_take = |item: &FloorItem| {
            item.at == self.floor.you && (item.kind.tool().is_none() || self.hero.has_room())
        };
        let Some(index) = self.floor.items.iter().position(can_take) else { return };
        let FloorItem { at, kind, value } = self.floor.items.remove(index);
        self.items += 1;
        if kind == ItemKind::Health {
            self.score += POINTS_PER_UNIT * u32::from(value);
            return self.heal(value, events);
        }
        let points = POINTS_PER_COIN * u32::from(value) * (2 + u32::from(self.hero.count(Gift::Purse))) / 2;
        self.score += points;
        self.hero.keys = self.hero.keys.saturating_add((kind == ItemKind::Key).into());
        self.hero.tools.extend(kind.tool());
        events.push(Event::Found { at, kind, points });
    }

    /// Scores the floor, and moves on to the stairs or ends the run.
    fn descend(&mut self, events: &mut Vec<Event>) {
        let number = self.floor.number;
        let spare = u32::from(self.hero.health) + u32::from(self.floor.moves_left);
        let points = POINTS_PER_FLOOR * u32::from(number) + POINTS_PER_UNIT * spare;
        self.score += points;
        events.push(Event::Cleared { floor: number, points });
        if number == FLOORS {
            return self.end(Ending::Escaped, events);
        }
        self.enter_floor(number + 1);
        self.offer = Some(self.hero.offer(&mut Self::level_rng(self.seed, self.daily, GIFT_STREAMS, number)));
    }

    fn end(&mut self, how: Ending, events: &mut Vec<Event>) {
        (self.ending, self.offer) = (Some(how), None);
        events.push(Event::Ended { how });
    }

    fn threats(&self) -> Vec<Threat> {
        let mut threats: Vec<Threat> = Vec::new();
        for enemy in &self.floor.enemies {
            let damage = self.hero.damage_from(enemy.strength);
            for at in self.floor.reach(enemy) {
                match threats.iter_mut().find(|threat| threat.at == at) {
                    Some(threat) => threat.damage = threat.damage.saturating_add(damage),
                    None => threats.push(Threat { at, damage }),
                }
            }
        }
        for &at in &self.floor.doors {
            if let damage @ 1.. = self.try_step(at) {
                threats.push(Threat { at, damage });
            }
        }
        threats
    }

    /// What enemies would take for a step at `cell`, or 0 if no step leads there. It is tried on a copy, because a blow
    /// or a key can clear a shooter's line, and a blow can push an enemy out of reach.
    fn try_step(&self, cell: Cell) -> u8 {
        let is_beside = steps_between(cell, self.floor.you) == 1;
        let Some(way) = Move::ALL.into_iter().find(|&way| is_beside && self.destination(way) == Ok(cell))
        else {
            return 0;
        };
        let mut trial = self.clone();
        trial.step_to(cell, way, &mut Vec::new());
        let blows = trial.floor.strikers().into_iter().map(|enemy| self.hero.damage_from(enemy.strength));
        blows.fold(0, u8::saturating_add)
    }
}

impl Game for Dungeon {
    const INFO: GameInfo = r1::Dungeon::INFO
        .with_revision(2)
        .with_summary("Fight or slip past ten floors of glyphs, and bet your moves on their gold.");

    type View = View;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        let (seed, daily) = (setup.seed, setup.daily.map(|daily| daily.level));
        Self::on_floor(Self::draw_floor(seed, daily, 1), seed, daily)
    }

    fn seat_event(&mut self, _seat: Seat, event: SeatEvent, events: &mut Vec<Event>) {
        if let SeatEvent::Left | SeatEvent::TimedOut = event {
            self.end(Ending::GaveUp, events);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> View {
        let Floor { number: floor, you, goal, moves_left, frozen_for, .. } = self.floor;
        let enemy = |&FloorEnemy { id, kind, at, strength, health, is_asleep, is_pausing }| Enemy {
            id,
            at,
            strength: self.hero.damage_from(strength),
            kind,
            health,
            is_resting: is_asleep || is_pausing,
            cost_to_strike: self.try_step(at),
        };
        View {
            floor,
            map: self.floor.map(),
            you,
            goal,
            items: self
                .floor
                .items
                .iter()
                .map(|&FloorItem { at, kind, value }| Item { at, value, kind })
                .collect(),
            enemies: self.floor.enemies.iter().map(enemy).collect(),
            health: self.hero.health,
            moves_left,
            steps: self.steps,
            score: self.score,
            ending: self.ending,
            full_health: self.hero.full_health(),
            doors: self.floor.doors.clone(),
            threats: self.threats(),
            frozen_for,
            pack: Some(self.hero.pack()),
            offer: self.offer,
        }
    }

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn placings(&self) -> Vec<Placing> {
        let floors = self.floor.number - u8::from(self.ending != Some(Ending::Escaped));
        let stats =
            vec![("floors", floors.into()), ("items", self.items.into()), ("kills", self.kills.into())];
        vec![Placing::new(1, self.score.into()).with_stats(stats)]
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn restore(_: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let game: Self = codec::decode(snapshot)?;
        let is_valid = game.floor.is_valid()
            && game.hero.is_valid(game.floor.number)
            && game.score < 1 << 24
            && game.items.max(game.steps).max(game.kills) < 1 << 14;
        is_valid.then_some(game).ok_or(Malformed::Invalid)
    }
}

impl TurnBasedGame for Dungeon {
    type Move = Move;
    type Bot = DungeonBot;

    fn act(&mut self, _seat: Seat, play: Move, events: &mut Vec<Event>) -> Result<(), &'static str> {
        self.check(play)?;
        self.steps += 1;
        match (self.offer.take(), Tool::ALL.into_iter().find(|tool| tool.to_move() == play)) {
            (Some(offer), _) => self.choose(offer, play, events),
            (None, Some(tool)) => self.use_tool(tool, events),
            (None, None) => self.take_turn(play, events),
        }
        Ok(())
    }

    fn legal(&self, _seat: Seat) -> Vec<Move> {
        let moves = Move::ALL.into_iter().chain([Move::Wait]).chain(Tool::ALL.map(Tool::to_move));
        moves.filter(|&play| self.check(play).is_ok()).collect()
    }

    fn awaited(&self, _seat: Seat) -> Option<AwaitedMove> {
        (!self.is_over()).then_some(AwaitedMove::new(self.steps.into(), TIME_TO_MOVE))
    }

    fn disguise(&mut self, _viewer: Option<Seat>, _secrets: Secrets, rng: &mut Rng) {
        self.seed = rng.secret_seed();
    }
}
