//! Tests of the rules and the bot.

use std::collections::BTreeSet;

use super::{
    floor::{Floor, FloorEnemy, FloorItem},
    game::Dungeon,
};
use crate::{
    Seat, Today,
    game::{BotLevel, Game, Setup, TurnBasedGame},
    games::dungeon::{Ending, Event, FLOORS, ID, Move, walls::Walls},
    replay::Exhibition,
};

fn secret(number: u64) -> Setup {
    Dungeon::INFO.setup(Dungeon::INFO.seed_from(number), 1)
}

/// A run on a first floor whose only open cells are in this top row. `@` is the player. Each item heals 3,
/// and each enemy takes 3.
fn corridor(row: &str) -> Dungeon {
    let mut game = Dungeon::new(&secret(1));
    let places =
        |glyph| (0..).zip(row.chars()).filter(move |&(_, other)| other == glyph).map(|(x, _)| [x, 0]);
    game.floor = Floor {
        number: 1,
        walls: Walls { side: 5, cells: row.chars().chain(['+'; 20]).map(|glyph| glyph == '+').collect() },
        you: places('@').next().unwrap(),
        goal: places('#').next().unwrap(),
        items: places('*').map(|at| FloorItem { at, value: 3 }).collect(),
        enemies: places('&').map(|at| FloorEnemy { id: at[0], at, strength: 3 }).collect(),
        moves_left: 9,
    };
    game
}

fn step(game: &mut Dungeon, way: Move) -> Vec<Event> {
    let mut events = Vec::new();
    game.act(Seat(0), way, &mut events).unwrap();
    events
}

/// The search reads only the map that a player is shown.
#[test]
fn every_floor_of_1000_seeds_has_a_way_to_its_goal_past_no_enemy_within_its_moves() {
    for (seed, number) in (0..1000).flat_map(|seed| (1..=FLOORS).map(move |number| (seed, number))) {
        let floor = Dungeon::generate_floor(secret(seed).seed, None, number);
        let map = floor.map();
        let glyph = |&(x, y): &(i32, i32)| map.get(y as usize).and_then(|row| row.as_bytes().get(x as usize));
        let start = (i32::from(floor.you[0]), i32::from(floor.you[1]));
        let (mut seen, mut front, mut moves) = (BTreeSet::from([start]), vec![start], 0);
        while !front.iter().any(|cell| glyph(cell) == Some(&b'#')) {
            moves += 1;
            assert!(moves <= floor.moves_left, "seed {seed}, floor {number}: {map:#?}");
            let next = front.iter().flat_map(|&(x, y)| [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            front = next
                .filter(|cell| matches!(glyph(cell), Some(b'.' | b'*' | b'#')) && seen.insert(*cell))
                .collect();
        }
        assert!(floor.is_valid() && moves >= 4 && (5..=20).contains(&map.len()));
    }
}

#[test]
fn a_wall_or_the_edge_refuses_a_move() {
    let mut game = corridor("@...#");
    assert_eq!(game.legal(Seat(0)), [Move::Right]);
    for way in [Move::Left, Move::Up, Move::Down] {
        assert_eq!(game.act(Seat(0), way, &mut Vec::new()), Err("A wall is in the way."));
    }
}

#[test]
fn an_item_heals_by_its_value_up_to_full_health() {
    let mut game = Dungeon { health: 15, ..corridor("@**.#") };
    assert_eq!((step(&mut game, Move::Right), game.health), (vec![Event::Healed { at: [1, 0], by: 3 }], 18));
    step(&mut game, Move::Right);
    assert_eq!((game.health, game.score, game.floor.map()[0].as_str()), (20, 30, "....#"));
}

#[test]
fn an_enemy_hurts_by_its_strength_whoever_walks_into_whom() {
    for row in ["@&..#", "@.&#."] {
        let mut game = corridor(row);
        assert_eq!(step(&mut game, Move::Right), [Event::Hurt { at: [1, 0], by: 3 }]);
        assert_eq!((game.health, game.floor.enemies.len()), (17, 0));
    }
}

#[test]
fn after_a_move_each_enemy_steps_onto_free_floor_or_stays_if_there_is_none() {
    for (before, after) in [("@.#&.", "..#.&"), ("@.#&*", "..#&*")] {
        let mut game = corridor(before);
        step(&mut game, Move::Right);
        assert_eq!(game.floor.map()[0], after);
    }
}

#[test]
fn the_goal_pays_for_health_and_moves_left_and_leads_to_a_larger_floor() {
    let mut game = corridor("@#...");
    assert_eq!(step(&mut game, Move::Right), [Event::Cleared { floor: 1, points: 100 + 5 * (20 + 8) }]);
    assert_eq!((game.floor.number, game.floor.map().len()), (2, 6));
}

#[test]
fn a_run_ends_with_its_health_its_moves_or_its_last_floor() {
    let with = |row, change: fn(&mut Dungeon)| {
        let mut game = corridor(row);
        change(&mut game);
        step(&mut game, Move::Right);
        game.ending
    };
    assert_eq!(with("@&..#", |game| game.health = 3), Some(Ending::Slain));
    assert_eq!(with("@...#", |game| game.floor.moves_left = 1), Some(Ending::OutOfMoves));
    assert_eq!(with("@#...", |game| game.floor.moves_left = 1), None);
    assert_eq!(with("@#...", |game| game.floor.number = FLOORS), Some(Ending::Escaped));
}

#[test]
fn daily_runs_share_their_maps_and_not_their_enemies_steps() {
    let daily = Some(Today::new(1, [0; 32]).daily(ID));
    let [mut one, mut other] = [1, 2].map(|number| Dungeon::new(&Setup { daily, ..secret(number) }));
    for game in [&mut one, &mut other] {
        (1..FLOORS).for_each(|_| game.descend(&mut Vec::new()));
    }
    assert_eq!(one.view(None), other.view(None));
    let way = one.legal(Seat(0))[0];
    step(&mut one, way);
    step(&mut other, way);
    assert_ne!(one.floor.enemies, other.floor.enemies);
}

#[test]
fn better_bots_get_deeper_and_the_best_sometimes_escapes() {
    let floors = |level| -> Vec<i64> {
        let run = |seed| Exhibition::new(secret(seed), &[level]).unwrap().finish();
        (0..40).map(|seed| run(seed).standings()[0].stats["floors"]).collect()
    };
    let runs = [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard].map(floors);
    assert!(runs.iter().map(|floors| floors.iter().sum::<i64>()).is_sorted(), "{runs:?}");
    assert!(
        (1..40).contains(&runs[2].iter().filter(|&&floors| floors == i64::from(FLOORS)).count()),
        "{runs:?}"
    );
}
