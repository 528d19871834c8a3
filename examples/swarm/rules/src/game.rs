//! One match, and what happens in each of its ticks.

use seedcade_shared::{
    Seat, Seed, TICKS_PER_SECOND,
    codec::{self, Malformed},
    game::{
        Contest, Controls, Game, GameInfo, Placing, Presence, RealTimeGame, SeatEvent, Setting, Setup, places,
    },
    math::{Vec2, px, px_per_s, sweep},
};
use serde::{Deserialize, Serialize};

use crate::{Bullet, CENTRE, Enemy, Event, Kind, SIDE, Ship, WAVES, bot::Pilot, kept_inside, ship, waves};

const LIVES: Setting = Setting::new("lives", "Lives", [1, 4, 9]);
/// A gem fades after this many ticks.
pub const GEM_TICKS: u32 = 5 * TICKS_PER_SECOND;
const MAGNET_REACH: i32 = px(75);
const MAGNET_SPEED: i32 = px_per_s(480);
const GEMS_PER_STEP: u32 = 10;
/// The multipliers at which the guns gain a barrel.
const UPGRADES: [u32; 2] = [3, 10];
/// A crash destroys every enemy within this distance, so that the ship has room to come back.
const BLAST: i32 = px(190);
/// After its last group, a wave has this long before the next begins. Each second that is saved earns a bonus.
const CLEARING_TICKS: u32 = 12 * TICKS_PER_SECOND;
const BONUS_PER_SECOND: u32 = 100;
const BONUS_PER_LIFE: u32 = 20_000;

/// The whole match. Nothing in it is secret, so it is also the view.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Swarm {
    seed: Seed,
    next_id: u32,
    pub ships: Vec<Ship>,
    pub bullets: Vec<Bullet>,
    pub enemies: Vec<Enemy>,
    pub gems: Vec<Gem>,
    /// The wave, from 1, and the ticks since it began.
    pub wave: u32,
    pub wave_tick: u32,
    pub lives: u32,
    pub score: u32,
    /// The gems that count towards the multiplier. A crash loses half of them.
    pub charge: u32,
    pub outcome: Option<Outcome>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Gem {
    id: u32,
    pub at: Vec2,
    pub ticks_left: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Survived,
    Overrun,
    Deserted,
}

impl Game for Swarm {
    const INFO: GameInfo =
        GameInfo::real_time("swarm", "Swarm", "Hold the arena for ten waves.", ship::CONTROL_NAMES)
            .with_seats(1, 4)
            .with_contest(Contest::TeamScore)
            .with_settings(&[LIVES]);
    type View = Self;
    type Event = Event;

    fn new(setup: &Setup) -> Self {
        Self {
            seed: setup.seed,
            next_id: 0,
            ships: (0..setup.seats).map(|seat| Ship::new(seat, setup.seats)).collect(),
            bullets: Vec::new(),
            enemies: Vec::new(),
            gems: Vec::new(),
            wave: 1,
            wave_tick: 0,
            lives: LIVES.value_in(&setup.settings) as u32 + u32::from(setup.seats - 1),
            score: 0,
            charge: 0,
            outcome: None,
        }
    }

    fn seat_event(&mut self, seat: Seat, event: SeatEvent, _events: &mut Vec<Event>) {
        let ship = &mut self.ships[seat.index()];
        ship.presence = ship.presence.after(event);
        if event == SeatEvent::Left {
            ship.left_with.get_or_insert(self.score);
        }
        if self.ships.iter().all(|ship| ship.presence == Presence::Left) {
            self.outcome.get_or_insert(Outcome::Deserted);
        }
    }

    fn view(&self, _viewer: Option<Seat>) -> Self {
        self.clone()
    }

    fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    fn placings(&self) -> Vec<Placing> {
        let score = |ship: &Ship| i64::from(ship.left_with.unwrap_or(self.score));
        let places = places(self.ships.iter().map(|ship| (Presence::Here, score(ship))));
        let placing = |(ship, place): (&Ship, u8)| {
            Placing::new(place, score(ship))
                .with_stats([("kills", ship.kills.into()), ("gems", ship.gems.into())])
        };
        self.ships.iter().zip(places).map(placing).collect()
    }

    fn snapshot(&self) -> Vec<u8> {
        codec::encode(self)
    }

    fn restore(setup: &Setup, snapshot: &[u8]) -> Result<Self, Malformed> {
        let game: Self = codec::decode(snapshot)?;
        let ships = game.ships.iter().flat_map(|it| [it.at, it.velocity]);
        let bullets = game.bullets.iter().flat_map(|it| [it.at, it.velocity]);
        let enemies = game.enemies.iter().flat_map(|it| [it.at, it.velocity]);
        let mut vectors = ships.chain(bullets).chain(enemies).chain(game.gems.iter().map(|it| it.at));
        let is_sound = vectors.all(|vector| vector.fits(px(2 * SIDE)))
            && game.ships.len() == usize::from(setup.seats)
            && game.bullets.iter().all(|bullet| bullet.seat.0 < setup.seats)
            && (1..=WAVES).contains(&game.wave)
            && [game.next_id, game.wave_tick, game.lives, game.charge].iter().all(|&count| count < 100_000);
        if is_sound { Ok(game) } else { Err(Malformed::Invalid) }
    }
}

impl RealTimeGame for Swarm {
    type Bot = Pilot;

    fn hold(&mut self, seat: Seat, controls: Controls) {
        self.ships[seat.index()].held = controls;
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        self.move_ships(events);
        self.move_enemies();
        self.move_bullets(events);
        self.move_gems(events);
        self.crash_ships(events);
        self.advance_wave(events);
    }
}

impl Swarm {
    /// What every kill's points are multiplied by.
    pub fn multiplier(&self) -> u32 {
        1 + self.charge / GEMS_PER_STEP
    }

    /// The enemy that is easiest to hit from `at`.
    pub fn nearest_enemy(&self, at: Vec2) -> Option<&Enemy> {
        self.enemies.iter().filter(|it| it.can_be_shot()).min_by_key(|it| (it.at - at).length_squared())
    }

    fn barrels(&self) -> i32 {
        1 + UPGRADES.iter().filter(|&&needed| self.multiplier() >= needed).count() as i32
    }

    fn add_enemies(&mut self, enemies: Vec<Enemy>) {
        for enemy in enemies {
            self.next_id += 1;
            self.enemies.push(Enemy { id: self.next_id, ..enemy });
        }
    }

    fn move_ships(&mut self, events: &mut Vec<Event>) {
        let barrels = self.barrels();
        for (seat, ship) in (0..).map(Seat).zip(&mut self.ships) {
            if ship.fly() {
                self.bullets.extend(ship.volley(seat, barrels));
                events.push(Event::Fired { seat });
            }
        }
    }

    fn move_enemies(&mut self) {
        let mut bolts = Vec::new();
        self.enemies.retain_mut(|enemy| {
            let target = nearest_ship(&mut self.ships, enemy.at).map(|ship| ship.at);
            bolts.extend(target.and_then(|target| enemy.bolt(self.wave_tick, target)));
            enemy.advance(target)
        });
        self.add_enemies(bolts);
    }

    fn move_bullets(&mut self, events: &mut Vec<Event>) {
        for bullet in std::mem::take(&mut self.bullets) {
            let meets =
                |enemy: &Enemy| sweep(bullet.at, bullet.velocity, enemy.at, enemy.kind.radius() + px(4));
            let targets = self.enemies.iter().enumerate().filter(|(_, enemy)| enemy.can_be_shot());
            let at = bullet.at + bullet.velocity;
            match targets.filter_map(|(index, enemy)| Some((meets(enemy)?, index))).min() {
                Some((_, index)) => self.hit(index, bullet.seat, events),
                None if (at - CENTRE).fits(px(SIDE / 2)) => self.bullets.push(Bullet { at, ..bullet }),
                None => {}
            }
        }
    }

    fn hit(&mut self, index: usize, by: Seat, events: &mut Vec<Event>) {
        self.enemies[index].hits += 1;
        if self.enemies[index].can_be_shot() {
            return;
        }
        let enemy @ Enemy { id, kind, at, .. } = self.enemies.remove(index);
        let ship = &mut self.ships[by.index()];
        ship.kills = ship.kills.saturating_add(1);
        self.score = self.score.saturating_add(kind.points() * self.multiplier());
        self.gems.push(Gem { id, at: kept_inside(at, px(20)), ticks_left: GEM_TICKS });
        self.add_enemies(enemy.brood().collect());
        events.push(Event::Killed { id, kind, at });
    }

    fn move_gems(&mut self, events: &mut Vec<Event>) {
        let barrels = self.barrels();
        self.gems.retain_mut(|gem| {
            gem.ticks_left = gem.ticks_left.saturating_sub(1);
            let is_near = |ship: &&mut Ship| (ship.at - gem.at).is_shorter_than(MAGNET_REACH);
            let Some(ship) = nearest_ship(&mut self.ships, gem.at).filter(is_near) else {
                return gem.ticks_left > 0;
            };
            gem.at += (ship.at - gem.at).capped(MAGNET_SPEED);
            if gem.at == ship.at {
                (self.charge, ship.gems) = (self.charge + 1, ship.gems.saturating_add(1));
                events.push(Event::Collected { id: gem.id, at: gem.at });
            }
            gem.at != ship.at
        });
        if self.barrels() > barrels {
            events.push(Event::Upgraded { barrels: self.barrels() });
        }
    }

    fn crash_ships(&mut self, events: &mut Vec<Event>) {
        for (seat, ship) in (0..).map(Seat).zip(&mut self.ships) {
            let at = ship.at;
            let touches =
                |it: &Enemy| it.warp == 0 && (it.at - at).is_shorter_than(it.kind.radius() + Ship::RADIUS);
            if ship.is_flying() && ship.shield == 0 && self.enemies.iter().any(touches) {
                ship.crash();
                (self.lives, self.charge) = (self.lives.saturating_sub(1), self.charge / 2);
                self.enemies.retain(|it| it.kind != Kind::Bolt && !(it.at - at).is_shorter_than(BLAST));
                events.push(Event::Crashed { seat, at });
            }
        }
    }

    fn advance_wave(&mut self, events: &mut Vec<Event>) {
        self.wave_tick += 1;
        self.add_enemies(waves::arrivals(self.seed, self.wave, self.wave_tick, self.ships.len()));
        let ticks_left = (waves::last_arrival(self.wave) + CLEARING_TICKS).saturating_sub(self.wave_tick);
        let is_cleared = ticks_left < CLEARING_TICKS && self.enemies.is_empty();
        if self.lives == 0 {
            self.outcome = Some(Outcome::Overrun);
            return;
        }
        if is_cleared {
            let bonus = ticks_left.div_ceil(TICKS_PER_SECOND) * BONUS_PER_SECOND * self.wave;
            self.score = self.score.saturating_add(bonus);
            events.push(Event::WaveCleared { bonus });
        }
        if is_cleared || ticks_left == 0 {
            self.end_wave();
        }
    }

    fn end_wave(&mut self) {
        if self.wave < WAVES {
            (self.wave, self.wave_tick) = (self.wave + 1, 0);
        } else {
            self.score = self.score.saturating_add(self.lives * BONUS_PER_LIFE);
            self.outcome = Some(Outcome::Survived);
        }
    }
}

fn nearest_ship(ships: &mut [Ship], to: Vec2) -> Option<&mut Ship> {
    ships.iter_mut().filter(|ship| ship.is_flying()).min_by_key(|ship| (ship.at - to).length_squared())
}
