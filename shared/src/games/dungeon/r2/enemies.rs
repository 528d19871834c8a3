//! What enemies do in their turn, and what happens when they are struck.
//!
//! In their turn, first every enemy that can reach the player strikes, and then the others move. So what will be
//! struck is known before the player moves, and the view shows it.

use super::floor::{Floor, FloorEnemy, MOST_ENEMIES};
use crate::{
    Rng,
    games::dungeon::{Cell, EnemyKind, Event, Move, route::steps_between},
};

/// A sleeper wakes when the player is this many steps away, or fewer.
const WAKING_STEPS: u8 = 5;
/// How many cells a shooter's bolts fly.
const SHOOTER_RANGE: u8 = 5;

impl FloorEnemy {
    fn chases(&self) -> bool {
        matches!(self.kind, EnemyKind::Chaser | EnemyKind::Splitter)
    }

    pub(super) fn new(id: u8, kind: EnemyKind, at: Cell, floor: u8, rng: &mut Rng) -> Self {
        let (strength, health) = match kind {
            EnemyKind::Walker | EnemyKind::Chaser | EnemyKind::Shooter => (2, 2),
            EnemyKind::Guard => (4, 4),
            EnemyKind::Splitter => (1, 3),
        };
        let strength = strength + (floor + rng.below(3) as u8) / 4;
        let is_pausing = matches!(kind, EnemyKind::Shooter | EnemyKind::Splitter) && rng.chance(50);
        let enemy = Self { id, kind, at, strength, health: health + floor / 4, is_asleep: false, is_pausing };
        Self { is_asleep: enemy.chases(), ..enemy }
    }
}

impl Floor {
    /// The cells that an enemy strikes in its next turn, if the player is in one of them.
    pub(super) fn reach(&self, enemy: &FloorEnemy) -> Vec<Cell> {
        let range = match enemy.kind {
            _ if self.frozen_for > 0 => 0,
            _ if enemy.is_pausing => 0,
            EnemyKind::Shooter => SHOOTER_RANGE,
            _ => 1,
        };
        // Another enemy stops a bolt. Its own cell is in danger only once it has gone, so it is left out.
        let line = |way| {
            let cells = std::iter::successors(self.walls.step(enemy.at, way), move |&cell| {
                self.walls.step(cell, way)
            });
            cells.take(range.into()).take_while(|&cell| self.enemy_at(cell).is_none())
        };
        Move::ALL.into_iter().flat_map(line).filter(|&cell| cell != self.goal).collect()
    }

    /// The enemies that strike the player in their next turn.
    pub(super) fn strikers(&self) -> Vec<FloorEnemy> {
        let near = self.enemies.iter().filter(|enemy| steps_between(enemy.at, self.you) <= SHOOTER_RANGE);
        near.filter(|enemy| self.reach(enemy).contains(&self.you)).copied().collect()
    }

    /// Plays the enemies' turn, and returns the ones that struck the player, as they were when they did.
    pub(super) fn play_enemies(&mut self, rng: &mut Rng) -> Vec<FloorEnemy> {
        if self.frozen_for > 0 {
            self.frozen_for -= 1;
            return Vec::new();
        }
        let may_wake = |enemy: &FloorEnemy| steps_between(enemy.at, self.you) <= WAKING_STEPS;
        let strikers = self.strikers();
        // Measuring the floor is most of a turn's cost, and a search plays many turns.
        let is_chased = self.enemies.iter().any(|it| it.chases() && (!it.is_asleep || may_wake(it)));
        let from_you = is_chased.then(|| self.walls.distances(self.you));
        let steps = |floor: &Self, cell| {
            from_you.as_ref().and_then(|all| all[floor.walls.index(cell)]).unwrap_or(u16::MAX)
        };
        for index in 0..self.enemies.len() {
            let mut enemy = self.enemies[index];
            let step = {
                let mut free = self.walls.neighbours(enemy.at).filter(|&cell| self.is_free(cell));
                match enemy.kind {
                    _ if enemy.is_asleep || enemy.is_pausing || strikers.contains(&enemy) => None,
                    EnemyKind::Walker => Some(free.collect::<Vec<_>>())
                        .filter(|free| !free.is_empty())
                        .map(|free| rng.pick(&free)),
                    EnemyKind::Chaser | EnemyKind::Splitter => {
                        free.find(|&cell| steps(self, cell) < steps(self, enemy.at))
                    }
                    EnemyKind::Guard | EnemyKind::Shooter => None,
                }
            };
            enemy.at = step.unwrap_or(enemy.at);
            enemy.is_asleep &= steps(self, enemy.at) > WAKING_STEPS.into();
            enemy.is_pausing ^= matches!(enemy.kind, EnemyKind::Shooter | EnemyKind::Splitter);
            self.enemies[index] = enemy;
        }
        strikers
    }

    /// Takes health from an enemy, and pushes it one cell along `way` if it can go there. Returns it if it died.
    pub(super) fn strike(
        &mut self,
        index: usize,
        damage: u8,
        way: Option<Move>,
        events: &mut Vec<Event>,
    ) -> Option<FloorEnemy> {
        let mut enemy = self.enemies[index];
        events.push(Event::Struck { at: enemy.at, by: damage.min(enemy.health) });
        (enemy.health, enemy.is_asleep) = (enemy.health.saturating_sub(damage), false);
        if enemy.health == 0 {
            return Some(self.enemies.remove(index));
        }
        let behind = way.and_then(|way| self.walls.step(enemy.at, way)).filter(|&cell| self.is_free(cell));
        if enemy.kind == EnemyKind::Splitter {
            self.split(&mut enemy, events);
        } else if matches!(enemy.kind, EnemyKind::Walker | EnemyKind::Chaser) {
            enemy.at = behind.unwrap_or(enemy.at);
        }
        self.enemies[index] = enemy;
        None
    }

    /// Gives half of a splitter's health to a new one beside it, if there is room.
    fn split(&mut self, splitter: &mut FloorEnemy, events: &mut Vec<Event>) {
        let place = self.walls.neighbours(splitter.at).find(|&cell| self.is_free(cell));
        let id = (0..=u8::MAX).find(|&id| self.enemies.iter().all(|enemy| enemy.id != id));
        if let Some((at, id)) =
            place.zip(id).filter(|_| splitter.health > 1 && self.enemies.len() < MOST_ENEMIES)
        {
            self.enemies.push(FloorEnemy { id, at, health: splitter.health / 2, ..*splitter });
            splitter.health = splitter.health.div_ceil(2);
            events.push(Event::Split { at });
        }
    }
}
