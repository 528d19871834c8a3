//! Tests of levels, turns, rounds and the shop, and the helpers of the other tests.

mod bots;
mod physics;
mod revision_2;
mod weapons;

use proptest::prelude::*;

use std::f64::consts::TAU;

use super::{game::MOST_AIMS_A_TURN, level::SPACING, rounds::TURN_TICKS, ruleset::Ruleset, state, tanks};
use crate::{
    Rng, Seat, Seed,
    game::{Bot, BotLevel, Game, Setup, TurnBasedGame},
    games::whirligig::{
        Aim, CORE, Circle, Event, FIELD, FULL_HEALTH, Item, MOST_SHOTS, MOST_STOCK, Move, Phase, Projectile,
        Shell, Shot, Sky, TANK_RADIUS, Tank, View, Weapon,
        bot::WhirligigBot,
        r1,
        shot::{Collision, LIFE_TICKS, blast_damage},
        sky::{FINE, SURFACE_PULL},
    },
    math::{Angle, Length, Vec2, px},
    protocol::{ClientMessage, Format, Payload},
    replay::Exhibition,
};

/// Most tests play revision 1, whose rules all later revisions build on.
type Whirligig = state::Whirligig<r1::Rules>;

fn setup(seed: u64, seats: u8, settings: &[(&str, i32)]) -> Setup {
    let mut setup = Whirligig::INFO.setup(Seed::Open(seed), seats);
    setup.settings.extend(settings.iter().map(|&(name, value)| (name.into(), value)));
    setup
}

/// A match on one planet of radius 200. Seat 0 is on top and has the move, and the others stand at these
/// angles.
fn planet(others: &[i32], settings: &[(&str, i32)]) -> Whirligig {
    on_one_planet(Whirligig::new(&setup(1, others.len() as u8 + 1, settings)), others)
}

fn on_one_planet<R: Ruleset>(mut game: state::Whirligig<R>, others: &[i32]) -> state::Whirligig<R> {
    let planet = Circle { pos: Vec2::ZERO, radius: Length(px(200)) };
    (game.world.sky.planets, game.world.mover) = (vec![planet], Seat(0));
    for ((tank, seat_state), &degrees) in
        game.world.tanks.iter_mut().zip(&mut game.seat_states).zip([-90].iter().chain(others))
    {
        tanks::land(tank, seat_state, planet, (0, Angle::degrees(degrees)));
    }
    game
}

fn aim(degrees: i32, power: u16) -> Aim {
    Aim::new(Angle::degrees(degrees), power)
}

fn run_while<R: Ruleset>(game: &mut state::Whirligig<R>, phase: Phase) -> Vec<Event> {
    let mut events = Vec::new();
    while game.world.phase == phase {
        game.tick(&mut events);
        assert!(game.world.shots.len() <= MOST_SHOTS);
    }
    events
}

fn fire<R: Ruleset>(game: &mut state::Whirligig<R>, aim: Aim) -> Vec<Event> {
    game.act(game.world.mover, Move::Fire(aim), &mut Vec::new()).unwrap();
    run_while(game, Phase::Flight)
}

/// Makes the mover fire straight up and away into space.
fn waste_turn<R: Ruleset>(game: &mut state::Whirligig<R>) {
    fire(game, Aim::new(game.world.tanks[game.world.mover.index()].up, 1000));
}

fn why(game: &mut Whirligig, seat: u8, play: Move) -> &'static str {
    game.act(Seat(seat), play, &mut Vec::new()).unwrap_err()
}

/// The angle and power that hit a neighbour who stands 12 degrees to the right.
const POINT_BLANK: (i32, u16) = (6, 1000);

#[test]
fn over_1000_seeds_planets_are_well_spaced_and_players_a_quarter_turn_apart_where_there_is_room() {
    for (seed, seats, chosen) in
        (0..1000).flat_map(|seed| (2..=6).flat_map(move |seats| (0..=5).map(move |n| (seed, seats, n))))
    {
        let View { sky: Sky { planets, .. }, tanks, .. } =
            Whirligig::new(&setup(seed, seats, &[("planets", chosen)])).world;
        assert_eq!(planets.len(), if chosen == 0 { usize::from(seats / 2) } else { chosen as usize });
        for (index, one) in planets.iter().enumerate() {
            assert!(
                one.pos.x.abs() + one.radius.0 < FIELD.x / 2 && one.pos.y.abs() + one.radius.0 < FIELD.y / 2
            );
            assert!(
                planets[..index]
                    .iter()
                    .all(|other| (other.pos - one.pos).length() >= one.radius.0 + other.radius.0 + SPACING)
            );
        }
        for (index, one) in tanks.iter().enumerate() {
            let sharers = tanks.iter().filter(|tank| tank.planet == one.planet).count();
            assert!(sharers <= tanks.len().div_ceil(planets.len()));
            let least = Angle::degrees(90.min(360 / sharers as i32)).signed() - 1;
            let apart =
                |other: &Tank| other.planet != one.planet || (other.up - one.up).signed().abs() >= least;
            assert!(tanks[..index].iter().all(apart), "seed {seed}, {seats} seats, {chosen} planets");
        }
    }
}

#[test]
fn a_shot_is_at_most_16_bytes_on_the_wire_whatever_the_weapon_seat_or_turn() {
    let (mut tank, mut last_turn) = (tanks::new(|_| 0), 0);
    (0..1000).for_each(|_| (tanks::next_turn(&mut tank), last_turn = last_turn.max(tank.turn)).1);
    for weapon in weapons::all() {
        let play =
            Payload::of(&Move::Fire(Aim { angle: 3599, power: 1000, fuse: 50, weapon }), Format::Bincode);
        assert!(
            ClientMessage::CouchMove { nth: 5, turn: last_turn.into(), play }.encode(Format::Bincode).len()
                <= 16
        );
    }
}

#[test]
fn each_wrong_move_is_told_why() {
    let mut game = planet(&[90], &[("stock", 0)]);
    let nova = Aim { weapon: Item::Nova.fitted_to(Weapon::default()), ..aim(0, 0) };
    assert_eq!(why(&mut game, 1, Move::Fire(aim(0, 0))), "It is not your turn.");
    assert_eq!(why(&mut game, 0, Move::Fire(nova)), "You have none of that left.");
    assert_eq!(why(&mut game, 0, Move::Buy(Item::Bounce)), "The shop opens between rounds.");
    assert!(why(&mut game, 0, Move::Fire(aim(0, 1001))).contains("0 to 1000"));
    assert!(why(&mut game, 0, Move::Fire(Aim { angle: 3600, ..aim(0, 0) })).contains("0 to 3599"));
    assert!(why(&mut game, 0, Move::Fire(Aim { fuse: 1, ..aim(0, 0) })).contains("2 to 50"));
    assert!(
        why(&mut game, 0, Move::Fire(Aim { weapon: Weapon { shot: 6, ..Weapon::default() }, ..aim(0, 0) }))
            .contains("1 to 5")
    );
    (0..MOST_AIMS_A_TURN).for_each(|_| game.act(Seat(0), Move::Aim(aim(9, 9)), &mut Vec::new()).unwrap());
    assert!(why(&mut game, 0, Move::Aim(aim(0, 0))).contains("too often"));
    assert_eq!(game.legal(Seat(0)), [Move::Fire(aim(9, 9))]);
}

#[test]
fn damage_and_kills_earn_points_and_money_which_the_shop_takes_between_rounds() {
    let mut game = planet(&[-78], &[("stock", 0)]);
    game.world.tanks[1].health = 30;
    game.world.tanks[0].health = 200;
    assert!(
        fire(&mut game, aim(POINT_BLANK.0, POINT_BLANK.1))
            .contains(&Event::Destroyed { seat: Seat(1), by: Seat(0) })
    );
    let backfire = i32::from(200 - game.world.tanks[0].health);
    assert_eq!((game.world.winner, game.world.tanks[0].score), (Some(Seat(0)), 30 + 100 + 150 - backfire));
    run_while(&mut game, Phase::RoundOver);
    assert_eq!([0, 1].map(|seat| game.world.tanks[seat].money), [400, 120]);

    assert_eq!(why(&mut game, 1, Move::Buy(Item::Nova)), "You do not have the money for that.");
    assert!(why(&mut game, 1, Move::Fire(aim(0, 0))).contains("shop is open"));
    (0..MOST_STOCK).for_each(|_| game.act(Seat(0), Move::Buy(Item::Bounce), &mut Vec::new()).unwrap());
    assert!(why(&mut game, 0, Move::Buy(Item::Bounce)).contains("only nine"));
    [0, 1].into_iter().for_each(|seat| game.act(Seat(seat), Move::Done, &mut Vec::new()).unwrap());
    assert_eq!(why(&mut game, 0, Move::Done), "You have left the shop.");
    game.tick(&mut Vec::new());
    let tank = &game.world.tanks[0];
    assert_eq!((game.world.round, tank.money, tank.has(Item::Bounce), tank.health), (2, 220, 9, FULL_HEALTH));
    assert!(game.world.sky.craters.is_empty());
}

#[test]
fn by_a_setting_the_mover_can_buy_during_a_round() {
    let mut game = planet(&[90], &[("shop", 1), ("stock", 3)]);
    game.world.tanks.iter_mut().for_each(|tank| tank.money = 40);
    game.act(Seat(0), Move::Buy(Item::Large), &mut Vec::new()).unwrap();
    assert_eq!(
        (game.world.tanks[0].has(Item::Large), why(&mut game, 1, Move::Buy(Item::Large))),
        (4, "It is not your turn.")
    );
}

#[test]
fn own_goals_count_against_the_score() {
    let mut game = planet(&[90], &[]);
    game.world.tanks[0].health = 40;
    assert!(fire(&mut game, aim(-90, 100)).contains(&Event::Destroyed { seat: Seat(0), by: Seat(0) }));
    let tank = &game.world.tanks[0];
    assert_eq!(
        (tank.score, tank.tally.own_goals, tank.tally.kills, game.world.winner),
        (-140, 1, 0, Some(Seat(1)))
    );
}

#[test]
fn the_last_aim_is_remembered_without_what_has_run_out() {
    let mut game = planet(&[90], &[]);
    game.world.tanks[0].stock.insert(Item::Bounce, 2);
    let bounce = Item::Bounce.fitted_to(Weapon::default());
    fire(&mut game, Aim { weapon: Item::Nova.fitted_to(bounce), ..aim(-80, 990) });
    assert_eq!(game.world.tanks[0].aim, Aim { weapon: bounce, ..aim(-80, 990) });
}

#[test]
fn a_turn_and_the_shop_time_out_and_three_lost_turns_in_a_row_are_leaving() {
    let mut game = planet(&[90, 0], &[]);
    for _ in 0..3 {
        (1..TURN_TICKS).for_each(|_| game.tick(&mut Vec::new()));
        assert_eq!((game.world.mover, game.world.tanks[0].health), (Seat(0), FULL_HEALTH));
        game.tick(&mut Vec::new());
        (0..2).for_each(|_| waste_turn(&mut game));
    }
    assert_eq!((game.world.mover, game.world.tanks[0].health, game.placings()[0].place), (Seat(1), 0, 3));

    game.world.turns_left = 0;
    waste_turn(&mut game);
    run_while(&mut game, Phase::RoundOver);
    assert_eq!(run_while(&mut game, Phase::Shop)[0], Event::RoundBegan { round: 2 });
}

#[test]
fn when_the_turns_run_out_the_healthiest_wins_and_after_the_last_round_score_decides() {
    let mut game = planet(&[90], &[("rounds", 1)]);
    (game.world.tanks[0].health, game.world.tanks[0].score) = (99, 151);
    (0..r1::Rules::turns(2)).for_each(|_| waste_turn(&mut game));
    assert_eq!((game.world.phase, game.world.winner), (Phase::RoundOver, Some(Seat(1))));
    run_while(&mut game, Phase::RoundOver);
    assert!(game.is_over() && game.placings()[0].place == 1 && game.placings()[1].stats[0] == ("rounds", 1));
}

proptest! {
    #![proptest_config(crate::testing::seeded(24))]

    #[test]
    fn wild_shots_leave_a_state_that_restores_and_a_damaged_one_never_panics(seed: u64, at: prop::sample::Index, byte: u8) {
        let (setup, mut rng) = (setup(seed, 6, &[("stock", 9), ("planets", (seed % 6) as i32)]), Rng::new(Seed::Open(seed), &[]));
        let (mut game, weapons) = (Whirligig::new(&setup), weapons::all().collect::<Vec<_>>());
        for _ in 0..9 {
            let aim = Aim { weapon: rng.pick(&weapons), ..aim(rng.between(0, 359), rng.below(600) as u16) };
            game.act(game.world.mover, Move::Fire(aim), &mut Vec::new()).ok();
            (0..rng.below(400)).for_each(|_| game.tick(&mut Vec::new()));
            let mut snapshot = game.snapshot();
            prop_assert_eq!(&Whirligig::restore(&setup, &snapshot).unwrap().world, &game.world);
            *at.get_mut(&mut snapshot) = byte;
            if let Ok(mut damaged) = Whirligig::restore(&setup, &snapshot) {
                (0..300).for_each(|_| damaged.tick(&mut Vec::new()));
            }
        }
    }
}
