//! Drawing a floor from a seed: its size, its walls, its vaults, and where everything starts.

use super::floor::{Floor, FloorEnemy, FloorItem, LARGEST_SIDE, SMALLEST_SIDE};
use crate::{
    Rng,
    games::dungeon::{Cell, EnemyKind, ItemKind, Move, Tool, route::steps_between, walls::Walls},
};

/// The kinds of enemy, in the order of the floors that bring them in.
pub(super) const ENEMY_KINDS: [EnemyKind; 5] =
    [EnemyKind::Walker, EnemyKind::Chaser, EnemyKind::Guard, EnemyKind::Shooter, EnemyKind::Splitter];
/// No enemy starts fewer than this many steps from the player.
const SAFE_STEPS: u16 = 3;

/// Guards stand beside at most this many steps of the way, so that a player with full health can always pass.
const MOST_GUARDED_STEPS: usize = 2;

/// A closed cell of treasure, and its door.
struct Vault {
    inside: Cell,
    door: Cell,
    outside: Cell,
}

impl Floor {
    pub(super) fn new(number: u8, rng: &mut Rng) -> Self {
        let usual = 4 + 3 * i32::from(number) / 2;
        let side = rng.between(usual - 2, usual + 2).clamp(SMALLEST_SIDE.into(), LARGEST_SIDE.into()) as u8;
        loop {
            if let Some(floor) = Plan::draw(number, side, rng) {
                return floor;
            }
        }
    }
}

/// A floor that is being filled.
struct Plan<'a> {
    floor: Floor,
    /// One shortest way to the goal. Nothing that stays put stands on it.
    way: Vec<Cell>,
    /// The cells that are still empty, in a random order. Each has the steps that a visit adds to the way.
    spots: Vec<(Cell, u16)>,
    from_you: Vec<Option<u16>>,
    rng: &'a mut Rng,
}

impl<'a> Plan<'a> {
    /// Draws a floor, unless its walls turn out to shut off too much of it.
    fn draw(number: u8, side: u8, rng: &'a mut Rng) -> Option<Floor> {
        let mut walls = random_walls(side, rng);
        let vaults: Vec<_> = (0..rng.between(0, i32::from(side) / 6))
            .chain((side >= 8).then_some(0))
            .filter_map(|_| build_vault(&mut walls, rng))
            .collect();
        let you = rng.pick(&walls.open_cells().collect::<Vec<_>>());
        let from_you = walls.distances(you);
        walls.cells = from_you.iter().map(Option::is_none).collect();
        let are_vaults_shut = vaults.iter().all(|vault| {
            walls.is_open(vault.outside)
                && vaults.iter().filter(|other| steps_between(other.inside, vault.inside) < 4).count() == 1
        });
        if 5 * walls.open_cells().count() < 3 * walls.cells.len() || !are_vaults_shut {
            return None;
        }

        let steps = |cell: &Cell| from_you[walls.index(*cell)].unwrap_or(0);
        let furthest = walls.open_cells().map(|cell| steps(&cell)).max()?;
        let goal =
            rng.pick(&walls.open_cells().filter(|cell| 4 * steps(cell) >= 3 * furthest).collect::<Vec<_>>());
        let nearer = |cell: &Cell| walls.neighbours(*cell).find(|next| steps(next) < steps(cell));
        let (way, from_goal): (Vec<_>, _) =
            (std::iter::successors(Some(goal), nearer).collect(), walls.distances(goal));
        let detour = |cell| steps(&cell) + from_goal[walls.index(cell)].unwrap_or(0) - steps(&goal);
        let is_spot =
            |&cell: &Cell| cell != you && cell != goal && vaults.iter().all(|vault| vault.outside != cell);
        let mut spots: Vec<_> = walls.open_cells().filter(is_spot).map(|cell| (cell, detour(cell))).collect();
        rng.shuffle(&mut spots);

        let moves_left = steps(&goal) * 3 / 2 + 2 * u16::from(side) + 4;
        let (doors, items, enemies) = Default::default();
        let floor = Floor { number, walls, doors, you, goal, items, enemies, moves_left, frozen_for: 0 };
        let mut plan = Self { floor, way, spots, from_you, rng };
        plan.place_treasure(&vaults);
        plan.place_enemies();
        let has_newcomer = |&kind| plan.floor.enemies.iter().any(|enemy| enemy.kind == kind);
        let has_gold = plan.floor.items.iter().any(|item| item.kind == ItemKind::Gold);
        (has_gold && ENEMY_KINDS.get(usize::from(number) - 1).is_none_or(has_newcomer)).then_some(plan.floor)
    }

    /// Takes an empty cell that suits, if there is one. `suits` also gets the cell's detour.
    fn take_spot(&mut self, suits: impl Fn(&Self, Cell, u16) -> bool) -> Option<(Cell, u16)> {
        let index = self.spots.iter().position(|&(cell, detour)| suits(self, cell, detour))?;
        Some(self.spots.swap_remove(index))
    }

    /// Everything lies off the way, and gold is worth more the further off it lies.
    fn place_treasure(&mut self, vaults: &[Vault]) {
        let (number, side) = (self.floor.number, i32::from(self.floor.walls.side));
        for &Vault { inside, door, .. } in vaults {
            self.floor.open(inside);
            self.floor.doors.push(door);
            self.floor.items.push(FloorItem { at: inside, kind: ItemKind::Gold, value: 30 + 8 * number });
        }
        let counts = [
            (ItemKind::Gold, self.rng.between(1, 1 + side / 4)),
            (ItemKind::Health, self.rng.between(0, 1 + side / 8)),
            (self.rng.pick(&Tool::ALL).to_item(), 1),
            (self.rng.pick(&Tool::ALL).to_item(), self.rng.between(0, side / 10)),
            (ItemKind::Key, self.rng.chance(55).into()),
        ];
        for kind in counts.into_iter().flat_map(|(kind, count)| std::iter::repeat_n(kind, count as usize)) {
            let most = if kind == ItemKind::Gold { 2 * side } else { 2 + side / 2 } as u16;
            let Some((at, detour)) = self.take_spot(|_, _, detour| (2..=most).contains(&detour)) else {
                continue;
            };
            let value = match kind {
                ItemKind::Gold => 4 + number + detour as u8,
                ItemKind::Health => self.rng.between(3, 6) as u8,
                _ => 0,
            };
            self.floor.items.push(FloorItem { at, kind, value });
        }
    }

    /// How many blows a player who keeps to the way gets from guards.
    fn guarded_steps(&self) -> usize {
        let guards = self.floor.enemies.iter().filter(|enemy| enemy.kind == EnemyKind::Guard);
        guards.map(|guard| self.way.iter().filter(|&&cell| steps_between(cell, guard.at) == 1).count()).sum()
    }

    fn place_enemies(&mut self) {
        let number = self.floor.number;
        let percent = self.rng.between(6, 9);
        let count = (self.floor.walls.open_cells().count() * percent as usize / 100)
            .max(2 + self.rng.below(2) as usize);
        let known = &ENEMY_KINDS[..usize::from(number).min(ENEMY_KINDS.len())];
        for id in 0..count as u8 {
            let kind = if id == 0 { known[known.len() - 1] } else { self.rng.pick(known) };
            let suits = |plan: &Self, cell, detour| {
                let is_far = plan.from_you[plan.floor.walls.index(cell)] >= Some(SAFE_STEPS);
                let is_beside = |other: Cell| steps_between(cell, other) == 1;
                // Half of the enemies wait near the way, so that no floor is only a walk.
                let is_in_place = match kind {
                    EnemyKind::Guard if id % 2 == 0 => plan.way.iter().any(|&on_way| is_beside(on_way)),
                    EnemyKind::Guard => plan.floor.items.iter().any(|item| is_beside(item.at)),
                    _ => id % 2 == 1 || detour <= 4,
                };
                let stays_put = matches!(kind, EnemyKind::Guard | EnemyKind::Shooter);
                let passes = plan.way.iter().filter(|&&on_way| is_beside(on_way)).count();
                let is_fair = kind != EnemyKind::Guard || passes + plan.guarded_steps() <= MOST_GUARDED_STEPS;
                let faces_start =
                    kind == EnemyKind::Shooter && (0..2).any(|axis| cell[axis] == plan.floor.you[axis]);
                is_far && !faces_start && is_in_place && is_fair && !(stays_put && plan.way.contains(&cell))
            };
            if let Some((at, _)) = self.take_spot(suits) {
                self.floor.enemies.push(FloorEnemy::new(id, kind, at, number, self.rng));
            }
        }
    }
}

/// Scatters short straight walls, which make corners and corridors.
fn random_walls(side: u8, rng: &mut Rng) -> Walls {
    let mut walls = Walls { side, cells: vec![false; usize::from(side).pow(2)] };
    let wanted = walls.cells.len() * rng.between(20, 30) as usize / 100;
    while walls.cells.iter().filter(|&&is_wall| is_wall).count() < wanted {
        let (start, way) = ([(); 2].map(|()| rng.below(side.into()) as u8), rng.pick(&Move::ALL));
        let length = rng.between(1, 1 + i32::from(side) / 4) as usize;
        let line = std::iter::successors(Some(start), |&cell| walls.adjacent(cell, way));
        for cell in line.take(length).collect::<Vec<_>>() {
            walls.set(cell, true);
        }
    }
    walls
}

/// Walls in one cell on every side. One of those walls is its door.
fn build_vault(walls: &mut Walls, rng: &mut Rng) -> Option<Vault> {
    let (inside, way) = ([(); 2].map(|()| rng.below(walls.side.into()) as u8), rng.pick(&Move::ALL));
    let door = walls.adjacent(inside, way)?;
    let outside = walls.adjacent(door, way)?;
    walls.around(inside).into_iter().for_each(|cell| walls.set(cell, true));
    walls.set(outside, false);
    Some(Vault { inside, door, outside })
}
