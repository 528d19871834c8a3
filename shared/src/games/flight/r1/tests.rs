//! Tests of the rules and the bot.

use super::{
    combat::HIT_COST,
    game::{ENDING_TICKS, FlightGame},
    level::{self, TICKS_BETWEEN_LEVELS},
    mode::{FlightMode, Hoshi, Sector7G},
    ship::SHOT_COST,
};
use crate::{
    Seat, Seed,
    game::{BotLevel, Controls, Game, LONGEST_RUN, RealTimeGame, SeatEvent},
    games::flight::{
        Breed, Bullet, Enemy, Event, FIRE, FULL_ENERGY, Node, THRUST, Tactic, aimed,
        constants::{NORTH, SPACE},
    },
    math::{Angle, Vec2, px, px_per_s},
    replay::Exhibition,
};

fn new_game<M: FlightMode>(seats: u8) -> FlightGame<M> {
    FlightGame::new(&M::INFO.setup(Seed::Open(1), seats))
}

/// A run in which seat 0 faces north from the centre, and these enemies hunt it from these offsets in pixels.
fn hunted_by<M: FlightMode>(seats: u8, enemies: &[(Breed, i32, i32)]) -> FlightGame<M> {
    let mut game = new_game::<M>(seats);
    let enemy = |(id, &(breed, x, y))| Enemy {
        tactic: Tactic::Hunt,
        ..level::new_enemy(id, breed, SPACE.centre() + Vec2::new(px(x), px(y)), 1)
    };
    game.world.enemies = (0..).zip(enemies).map(enemy).collect();
    game.world.nodes = vec![Node { id: 0, pos: Vec2::ZERO, is_prize: false }];
    game
}

fn fly<M: FlightMode>(game: &mut FlightGame<M>, controls: Controls, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    game.hold(Seat(0), controls);
    (0..ticks).for_each(|_| game.tick(&mut events));
    events
}

/// An enemy's offset from seat 0's ship, in pixels.
fn offset_of<M>(game: &FlightGame<M>, enemy: usize) -> (i32, i32) {
    let offset = SPACE.offset(game.world.ships[0].pos, game.world.enemies[enemy].pos);
    (offset.x / px(1), offset.y / px(1))
}

fn shoot_at<M>(game: &mut FlightGame<M>, seat: usize) {
    let pos = game.world.ships[seat].pos;
    game.world.bullets.push(Bullet { seat: None, pos, vel: Vec2::ZERO, life: 1 });
}

#[test]
fn a_dart_flies_to_where_a_faster_ship_will_be_and_meets_it() {
    let mut game = hunted_by::<Hoshi>(1, &[(Breed::Dart, 450, -750)]);
    game.world.ships[0].vel = NORTH.vector(px_per_s(390));
    fly(&mut game, THRUST, 40);
    // The ship is far to the south-west, and the dart heads west for its path.
    let (dart, (_, ahead)) = (game.world.enemies[0], offset_of(&game, 0));
    assert!(ahead < -400 && dart.vel.x < -3 * dart.vel.y.abs(), "{dart:?}");
    assert!(fly(&mut game, THRUST, 100).contains(&Event::Hit { seat: Seat(0) }));
    assert_eq!(game.world.enemies[0].tactic, Tactic::BreakOff);
}

#[test]
fn two_wings_that_come_from_the_front_take_a_flank_each_and_fire_from_there() {
    let mut game = hunted_by::<Hoshi>(1, &[(Breed::Wing, -20, -900), (Breed::Wing, 20, -900)]);
    let events = fly(&mut game, Controls::NONE, 300);
    let [(right, right_ahead), (left, left_ahead)] = [0, 1].map(|enemy| offset_of(&game, enemy));
    assert!(right > 230 && left < -230 && right_ahead.abs().max(left_ahead.abs()) < 60, "{:?}", game.world);
    assert!([0, 1].iter().all(|&enemy| events.contains(&Event::EnemyFired { enemy })));
}

#[test]
fn a_lancer_keeps_its_distance_and_a_hulk_closes_in_with_three_barrels() {
    let mut lancer = hunted_by::<Hoshi>(1, &[(Breed::Lancer, 0, -150)]);
    fly(&mut lancer, Controls::NONE, 240);
    let (x, y) = offset_of(&lancer, 0);
    assert!((360..480).contains(&(x * x + y * y).isqrt()), "{x}, {y}");
    let mut hulk = hunted_by::<Hoshi>(1, &[(Breed::Hulk, 0, -400)]);
    fly(&mut hulk, Controls::NONE, 60);
    assert!(hulk.world.bullets.len() == 3 && offset_of(&hulk, 0).1 > -350);
}

#[test]
fn a_hurt_enemy_breaks_off_and_comes_back() {
    let mut game = hunted_by::<Hoshi>(1, &[(Breed::Dart, 0, -300)]);
    fly(&mut game, FIRE, 1);
    fly(&mut game, Controls::NONE, 90);
    assert!(game.world.enemies[0].tactic == Tactic::BreakOff && offset_of(&game, 0).1 < -300);
    assert!(fly(&mut game, Controls::NONE, 180).contains(&Event::Hit { seat: Seat(0) }));
}

#[test]
fn enemies_that_start_in_a_heap_spread_out() {
    let mut game = hunted_by::<Hoshi>(1, &[0, 1, 2, 3].map(|nth| (Breed::Hulk, nth, -1500 - nth % 2)));
    fly(&mut game, Controls::NONE, 300);
    let enemies = &game.world.enemies;
    let pairs = enemies
        .iter()
        .flat_map(|one| enemies.iter().filter(|other| other.id > one.id).map(move |other| (one, other)));
    assert!(pairs.into_iter().all(|(one, other)| !(one.pos - other.pos).is_shorter_than(px(84))));
}

#[test]
fn in_sector_7g_enemies_keep_their_posts_and_in_hoshi_they_come() {
    let (mut sector, mut hoshi) = (new_game::<Sector7G>(1), new_game::<Hoshi>(1));
    let is_hit = |events: Vec<Event>| events.contains(&Event::Hit { seat: Seat(0) });
    assert!(!is_hit(fly(&mut sector, Controls::NONE, 600)) && is_hit(fly(&mut hoshi, Controls::NONE, 600)));
}

#[test]
fn shots_and_hits_draw_on_one_store_which_comes_back_in_peace() {
    let mut game = hunted_by::<Sector7G>(1, &[]);
    fly(&mut game, FIRE, 1);
    shoot_at(&mut game, 0);
    fly(&mut game, Controls::NONE, 100);
    assert_eq!(game.world.ships[0].energy, FULL_ENERGY - SHOT_COST - HIT_COST);
    fly(&mut game, Controls::NONE, 300);
    assert_eq!(game.world.ships[0].energy, FULL_ENERGY);
    game.world.ships[0].energy = 0;
    assert_eq!(fly(&mut game, FIRE, 3), []);
}

#[test]
fn only_a_hit_with_no_energy_left_destroys_and_the_run_ends_with_the_last_ship() {
    let mut game = hunted_by::<Sector7G>(1, &[]);
    game.world.ships[0].energy = 1;
    for event in [Event::Hit { seat: Seat(0) }, Event::Destroyed { seat: Seat(0) }] {
        assert!(!game.is_over());
        shoot_at(&mut game, 0);
        assert_eq!(fly(&mut game, Controls::NONE, ENDING_TICKS.into()), [event]);
    }
    assert!(game.is_over());
}

#[test]
fn a_sector_needs_its_nodes_too_and_clearing_it_brings_a_team_mate_back() {
    let mut game = hunted_by::<Sector7G>(3, &[(Breed::Hulk, 0, -300)]);
    (game.world.ships[1].is_flying, game.world.enemies[0].health) = (false, 1);
    game.seat_event(Seat(2), SeatEvent::Left, &mut Vec::new());
    fly(&mut game, FIRE, 30);
    assert_eq!((game.world.enemies.len(), game.world.lull, game.world.score), (0, 0, 400));
    game.world.nodes[0].pos = game.world.ships[0].pos;
    assert!(fly(&mut game, Controls::NONE, 1).contains(&Event::Cleared { level: 1, points: 250 }));
    assert_eq!(game.world.flying().map(|ship| ship.seat.0).collect::<Vec<_>>(), [0, 1]);
    let placings: Vec<_> = game.placings().iter().map(|placing| (placing.place, placing.score)).collect();
    assert_eq!(placings, [(1, 700), (1, 700), (3, 0)], "whoever leaves keeps only the score so far");
    fly(&mut game, Controls::NONE, TICKS_BETWEEN_LEVELS.into());
    assert_eq!((game.world.level, game.world.enemies.len()), (2, 8));
}

#[test]
fn an_aim_counts_from_the_nose_in_sector_7g_and_from_north_in_hoshi() {
    fn shot<M: FlightMode>() -> (i32, i32) {
        let mut game = hunted_by::<M>(1, &[(Breed::Hulk, 0, 1900)]);
        game.world.ships[0].heading = Angle::ZERO;
        fly(&mut game, aimed(32).with(FIRE, true), 1);
        (game.world.bullets[0].vel.x.signum(), game.world.bullets[0].vel.y.signum())
    }
    assert_eq!((shot::<Sector7G>(), shot::<Hoshi>()), ((0, 1), (1, 0)));
}

#[test]
fn a_gun_that_is_not_aimed_finds_an_enemy_near_the_nose_and_none_further_off() {
    let strikes = |x, aim: Controls| {
        let mut game = hunted_by::<Hoshi>(1, &[(Breed::Hulk, x, -560)]);
        fly(&mut game, aim.with(FIRE, true), 40).iter().any(|event| matches!(event, Event::Struck { .. }))
    };
    assert_eq!(
        [strikes(120, Controls::NONE), strikes(120, aimed(0)), strikes(200, Controls::NONE)],
        [true, false, false]
    );
}

#[test]
fn a_run_that_nothing_can_end_ends_after_an_hour_and_its_state_stays_small() {
    let (mut game, mut most_bytes) = (new_game::<Hoshi>(4), 0);
    let setup = Hoshi::INFO.setup(Seed::Open(1), 4);
    while !game.is_over() {
        for ship in &mut game.world.ships {
            (ship.energy, ship.safe, ship.controls) = (FULL_ENERGY, u8::MAX, THRUST.with(FIRE, true));
        }
        game.world.enemies.pop();
        fly(&mut game, THRUST.with(FIRE, true), 30);
        most_bytes = most_bytes.max(game.snapshot().len());
        assert!(FlightGame::<Hoshi>::restore(&setup, &game.snapshot()).is_ok());
    }
    assert!(game.world.ticks == LONGEST_RUN && game.world.level > 200 && most_bytes < 2000, "{most_bytes}");
}

#[test]
fn better_bots_score_more() {
    for game in [&Sector7G::INFO, &Hoshi::INFO] {
        let total = |level| -> i64 {
            let run = |seed| Exhibition::new(game.setup(Seed::Open(seed), 1), &[level]).unwrap().finish();
            (0..10).map(|seed| run(seed).standings()[0].score).sum()
        };
        let totals = [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard].map(total);
        assert!(totals[0] > 0 && totals.is_sorted(), "{}: {totals:?}", game.id);
    }
}
