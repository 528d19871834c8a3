//! Sector 7G: its sectors, its alarm, its gate and its power.

use std::collections::BTreeSet;

use super::{
    super::{harming::hit_cost, raid::JUMP_TICKS, sector},
    *,
};
use crate::{
    game::SeatEvent,
    games::flight::{GENTLY, Power, RIGHT, Terrain, TerrainKind, aimed, constants::NORTH},
    math::Length,
};

fn take_node(game: &mut FlightGame<Raid>, is_prize: bool) -> Vec<Event> {
    let pos = game.ship().pos;
    game.world.drop_node(pos, is_prize);
    game.wait(1)
}

#[test]
fn every_sector_has_a_spare_node_a_clear_start_and_nothing_inside_a_rock() {
    for (seed, level) in (0..200).flat_map(|seed| [1, 3, 8, 15].map(|level| (seed, level))) {
        let view = at_level::<Raid>(seed, 1 + seed as u8 % 4, level).view(None);
        let gate = view.gate.unwrap();
        assert_eq!(view.nodes.len(), usize::from(gate.nodes_needed) + 1);
        assert_eq!(view.nodes.iter().filter(|node| node.is_prize).count(), 1);
        let places = view.nodes.iter().map(|node| node.pos).chain(view.ships.iter().map(|ship| ship.pos));
        for place in places.chain([gate.pos]) {
            let mut rocks = view.terrain.iter().filter(|terrain| terrain.kind == TerrainKind::Rock);
            assert!(rocks.all(|rock| !SPACE.offset(place, rock.pos).is_shorter_than(rock.radius.0 + px(40))));
        }
        let mut game = at_level::<Raid>(seed, 1, level);
        assert!(!game.wait(180).contains(&HIT), "seed {seed}, sector {level}");
    }
}

#[test]
fn each_of_the_first_ten_sectors_has_a_breed_that_no_earlier_one_had() {
    for seed in 0..50 {
        let mut met = BTreeSet::new();
        for level in 1..=10 {
            let view = at_level::<Raid>(seed, 1, level).view(None);
            let newcomer = view.new_breed.unwrap() as u8;
            assert!(!met.contains(&newcomer));
            met.extend(view.enemies.iter().map(|enemy| enemy.breed as u8));
            assert!(met.contains(&newcomer), "seed {seed}, sector {level}");
        }
        assert_eq!(met.len(), sector::NEW_BREEDS.len() + 2);
    }
}

#[test]
fn each_node_raises_the_alarm_and_brings_hunters_and_the_last_opens_the_gate() {
    let mut game = raided_by(&[]);
    assert_eq!(game.wait(600), []);
    let first = take_node(&mut game, false);
    assert!(first.contains(&Event::AlarmRaised { alarm: 1 }) && !first.contains(&Event::GateOpened));
    assert_eq!(game.count(Breed::Dart), 2);
    game.destroy(0);
    assert!(take_node(&mut game, false).contains(&Event::GateOpened));
    assert!(!take_node(&mut game, true).contains(&Event::GateOpened));
    assert_eq!(
        (game.world.score, game.mission.alarm),
        (100 + 20 + 200 + 1500, 3),
        "a hunter is worth a fifth"
    );
}

#[test]
fn a_scout_raises_the_alarm_unless_it_is_shot_first() {
    let alarm = |controls| {
        let mut game = raided_by(&[(Breed::Scout, 0, -290)]);
        game.fly(controls, 330);
        game.mission.alarm
    };
    assert_eq!([alarm(Controls::NONE), alarm(FIRE)], [1, 0]);
}

#[test]
fn a_station_keeps_a_ship_from_its_node_and_does_it_no_harm() {
    let mut game = raided_by(&[(Breed::Station, 0, -300)]);
    game.world.drop_node(at(0, -300), false);
    game.ship().power = Some(Power::Engines);
    assert_eq!(game.fly(THRUST, 120), []);
    game.fly(THRUST.with(FIRE, true), 120);
    assert_eq!(game.ship().nodes, 1);
}

#[test]
fn one_ship_takes_the_whole_team_through_an_open_gate_whatever_is_left_alive() {
    let mut game = at_level::<Raid>(1, 3, 1);
    game.world.ships[1].is_flying = false;
    game.seat_event(Seat(2), SeatEvent::Left, &mut Vec::new());
    game.ship().pos = game.mission.gate;
    game.wait(1);
    assert_eq!(game.world.lull, 0, "the gate is still shut");

    (game.mission.nodes_needed, game.world.ticks_left) = (0, 10 * 60 + 30);
    assert!(game.wait(1).contains(&Event::Cleared { level: 1, points: 500 + 10 * 100 }));
    assert!(game.wait(JUMP_TICKS.into()).contains(&Event::Began { level: 2 }));
    assert_eq!(game.world.flying().map(|ship| ship.seat.0).collect::<Vec<_>>(), [0, 1]);
    let placings: Vec<_> = game.placings().iter().map(|placing| (placing.place, placing.score)).collect();
    assert_eq!(placings, [(1, 1500), (1, 1500), (3, 0)]);
}

#[test]
fn a_nebula_hides_a_ship_and_a_rock_stops_ships_and_shots() {
    let with = |kind, pos, radius| {
        let mut game = raided_by(&[(Breed::Turret, 0, -340)]);
        game.world.enemies[0].tactic = Tactic::Patrol;
        game.world.terrain = vec![Terrain { kind, pos, radius: Length(px(radius)) }];
        game
    };
    let is_hit = |mut game: FlightGame<Raid>| game.wait(400).contains(&HIT);
    assert!(is_hit(with(TerrainKind::Nebula, at(900, 0), 380)));
    assert!(!is_hit(with(TerrainKind::Nebula, at(0, 0), 380)));
    assert!(!is_hit(with(TerrainKind::Rock, at(0, -170), 60)));
    let mut game = with(TerrainKind::Rock, at(0, -170), 60);
    game.fly(THRUST.with(FIRE, true), 60);
    assert_eq!((game.offset_of(0).1 < -240, game.world.enemies[0].health), (true, 4));
}

#[test]
fn each_system_is_best_at_its_own_job_and_keeps_the_power_when_its_button_is_released() {
    let figures = Power::ALL.map(|power| {
        let mut game = raided_by(&[]);
        game.fly(power.button(), 1);
        let shots =
            count(&game.fly(THRUST.with(FIRE, true), 130), |event| matches!(event, Event::Fired { .. }));
        let speed = game.ship().vel.length() * 60 / px(1);
        game.shoot_ship();
        let cost = FULL_ENERGY - game.ship().energy;
        game.fly(FIRE, 20);
        let barrels =
            game.world.bullets.iter().filter(|shot| shot.life == game.world.bullets[0].life).count();
        (shots * barrels, cost, (speed + 5) / 10 * 10)
    });
    assert_eq!(hit_cost(1), 104);
    assert_eq!(figures, [(20, 104, 320), (13, 78, 320), (13, 104, 450)]);
}

#[test]
fn only_a_ship_with_its_power_in_its_engines_rams_an_enemy_unharmed() {
    let outcome = |power: Power| {
        let mut game = raided_by(&[(Breed::Splitter, 0, -500)]);
        game.world.enemies[0].health = 5;
        let events = game.fly(THRUST.with(power.button(), true), 120);
        (events.contains(&HIT), game.ship().kills > 0)
    };
    assert_eq!([outcome(Power::Engines), outcome(Power::Guns)], [(false, true), (true, false)]);
}

#[test]
fn one_ram_takes_6_health_even_from_an_enemy_that_would_retreat() {
    let mut game = raided_by(&[(Breed::Hulk, 0, -10)]);
    (game.ship().power, game.ship().vel) = (Some(Power::Engines), Vec2::new(0, px(-5)));
    game.world.enemies[0].health = 10;
    game.wait(5);
    assert_eq!(game.world.enemies[0].health, 4);
}

#[test]
fn in_overtime_a_node_pays_for_the_full_alarm_that_the_view_shows() {
    let mut game = raided_by(&[]);
    game.world.ticks_left = 0;
    game.wait(1);
    game.world.drop_node(at(0, 0), false);
    game.wait(1);
    assert_eq!((game.view(None).alarm, game.world.score), (5, 500));
}

#[test]
fn a_gentle_turn_is_a_third_as_fast_and_the_view_says_so() {
    let turned = |controls| {
        let mut game = raided_by(&[]);
        game.fly(controls, 30);
        let ship = game.view(None).ships[0];
        assert_eq!(ship.heading, NORTH + ship.turn().times(30));
        (ship.heading - NORTH).signed() / Angle::degrees(1).signed()
    };
    assert_eq!([turned(RIGHT), turned(RIGHT.with(GENTLY, true))], [98, 32]);
}

#[test]
fn an_aim_counts_from_the_nose_in_sector_7g_and_from_north_in_hoshi() {
    fn shot<M: Mission>(mut game: FlightGame<M>) -> (i32, i32) {
        game.ship().heading = Angle::ZERO;
        game.fly(aimed(32).with(FIRE, true), 1);
        (game.world.bullets[0].vel.x.signum(), game.world.bullets[0].vel.y.signum())
    }
    assert_eq!((shot(raided_by(&[])), shot(hunted_by(&[(Breed::Hulk, 0, 1900)]))), ((0, 1), (1, 0)));
}
