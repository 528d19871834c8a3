use super::{combat::HIT_COST, ship::SHOT_COST, *};
use crate::{game::BotLevel, replay::Exhibition};

fn sortie<M: Mission>(seats: u8) -> Sortie<M> {
    Sortie::new(&M::INFO.setup(Seed::Open(1), seats))
}

/// Seat 0 faces north from the centre. The enemies are hunting from these offsets, in pixels.
fn duel<M: Mission>(seats: u8, enemies: &[(Breed, i32, i32)]) -> Sortie<M> {
    let mut sortie = sortie::<M>(seats);
    let enemy = |(id, &(breed, x, y))| {
        let (pos, health) = (SPACE.centre() + Vec2::new(px(x), px(y)), level::full_health(breed, 1));
        Enemy { id, breed, tactic: Tactic::Hunt, timer: 0, pos, vel: Vec2::ZERO, health, reload: 0 }
    };
    sortie.world.enemies = (0..).zip(enemies).map(enemy).collect();
    sortie.world.nodes = vec![Node { id: 0, pos: Vec2::ZERO }];
    sortie
}

fn fly<M: Mission>(sortie: &mut Sortie<M>, controls: Controls, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    sortie.hold(Seat(0), controls);
    (0..ticks).for_each(|_| sortie.tick(&mut events));
    events
}

/// From seat 0's ship, in pixels.
fn bearing<M>(sortie: &Sortie<M>, enemy: usize) -> (i32, i32) {
    let offset = SPACE.offset(sortie.world.ships[0].pos, sortie.world.enemies[enemy].pos);
    (offset.x / px(1), offset.y / px(1))
}

fn shoot_at<M>(sortie: &mut Sortie<M>, seat: usize) {
    let pos = sortie.world.ships[seat].pos;
    sortie.world.bullets.push(Bullet { seat: None, pos, vel: Vec2::ZERO, life: 1 });
}

#[test]
fn a_dart_flies_to_where_a_faster_ship_will_be_and_meets_it() {
    let mut sortie = duel::<Hoshi>(1, &[(Breed::Dart, 450, -750)]);
    sortie.world.ships[0].vel = NORTH.vector(crate::math::px_per_s(390));
    fly(&mut sortie, THRUST, 40);
    // The ship is far to the south-west, and the dart heads west for its path.
    let (dart, (_, ahead)) = (sortie.world.enemies[0], bearing(&sortie, 0));
    assert!(ahead < -400 && dart.vel.x < -3 * dart.vel.y.abs(), "{dart:?}");
    assert!(fly(&mut sortie, THRUST, 100).contains(&Event::Hit { seat: Seat(0) }));
    assert_eq!(sortie.world.enemies[0].tactic, Tactic::BreakOff);
}

#[test]
fn two_wings_that_come_from_the_front_take_a_flank_each_and_fire_from_there() {
    let mut sortie = duel::<Hoshi>(1, &[(Breed::Wing, -20, -900), (Breed::Wing, 20, -900)]);
    let events = fly(&mut sortie, Controls::NONE, 300);
    let [(right, right_ahead), (left, left_ahead)] = [0, 1].map(|enemy| bearing(&sortie, enemy));
    assert!(right > 230 && left < -230 && right_ahead.abs().max(left_ahead.abs()) < 60, "{:?}", sortie.world);
    assert!([0, 1].iter().all(|&enemy| events.contains(&Event::EnemyFired { enemy })));
}

#[test]
fn a_lancer_keeps_its_distance_and_a_hulk_closes_in_with_three_barrels() {
    let mut lancer = duel::<Hoshi>(1, &[(Breed::Lancer, 0, -150)]);
    fly(&mut lancer, Controls::NONE, 240);
    let (x, y) = bearing(&lancer, 0);
    assert!((360..480).contains(&(x * x + y * y).isqrt()), "{x}, {y}");
    let mut hulk = duel::<Hoshi>(1, &[(Breed::Hulk, 0, -400)]);
    fly(&mut hulk, Controls::NONE, 60);
    assert!(hulk.world.bullets.len() == 3 && bearing(&hulk, 0).1 > -350);
}

#[test]
fn a_hurt_enemy_breaks_off_and_comes_back() {
    let mut sortie = duel::<Hoshi>(1, &[(Breed::Dart, 0, -300)]);
    fly(&mut sortie, FIRE, 1);
    fly(&mut sortie, Controls::NONE, 90);
    assert!(sortie.world.enemies[0].tactic == Tactic::BreakOff && bearing(&sortie, 0).1 < -300);
    assert!(fly(&mut sortie, Controls::NONE, 180).contains(&Event::Hit { seat: Seat(0) }));
}

#[test]
fn enemies_that_start_in_a_heap_spread_out() {
    let mut sortie = duel::<Hoshi>(1, &[0, 1, 2, 3].map(|nth| (Breed::Hulk, nth, -1500 - nth % 2)));
    fly(&mut sortie, Controls::NONE, 300);
    let enemies = &sortie.world.enemies;
    let pairs = enemies
        .iter()
        .flat_map(|one| enemies.iter().filter(|other| other.id > one.id).map(move |other| (one, other)));
    assert!(pairs.into_iter().all(|(one, other)| !(one.pos - other.pos).is_shorter_than(px(84))));
}

#[test]
fn in_sector_7g_enemies_keep_their_posts_and_in_hoshi_they_come() {
    let (mut sector, mut hoshi) = (sortie::<Sector7G>(1), sortie::<Hoshi>(1));
    let is_hit = |events: Vec<Event>| events.contains(&Event::Hit { seat: Seat(0) });
    assert!(!is_hit(fly(&mut sector, Controls::NONE, 600)) && is_hit(fly(&mut hoshi, Controls::NONE, 600)));
}

#[test]
fn shots_and_hits_draw_on_one_store_which_comes_back_in_peace() {
    let mut sortie = duel::<Sector7G>(1, &[]);
    fly(&mut sortie, FIRE, 1);
    shoot_at(&mut sortie, 0);
    fly(&mut sortie, Controls::NONE, 100);
    assert_eq!(sortie.world.ships[0].energy, FULL_ENERGY - SHOT_COST - HIT_COST);
    fly(&mut sortie, Controls::NONE, 300);
    assert_eq!(sortie.world.ships[0].energy, FULL_ENERGY);
    sortie.world.ships[0].energy = 0;
    assert_eq!(fly(&mut sortie, FIRE, 3), []);
}

#[test]
fn only_a_hit_with_no_energy_left_destroys_and_the_run_ends_with_the_last_ship() {
    let mut sortie = duel::<Sector7G>(1, &[]);
    sortie.world.ships[0].energy = 1;
    for event in [Event::Hit { seat: Seat(0) }, Event::Destroyed { seat: Seat(0) }] {
        assert!(!sortie.is_over());
        shoot_at(&mut sortie, 0);
        assert_eq!(fly(&mut sortie, Controls::NONE, LINGER_TICKS.into()), [event]);
    }
    assert!(sortie.is_over());
}

#[test]
fn a_sector_needs_its_nodes_too_and_clearing_it_brings_a_team_mate_back() {
    let mut sortie = duel::<Sector7G>(3, &[(Breed::Hulk, 0, -300)]);
    (sortie.world.ships[1].is_flying, sortie.world.enemies[0].health) = (false, 1);
    sortie.seat_event(Seat(2), SeatEvent::Left, &mut Vec::new());
    fly(&mut sortie, FIRE, 30);
    assert_eq!((sortie.world.enemies.len(), sortie.world.lull, sortie.world.score), (0, 0, 400));
    sortie.world.nodes[0].pos = sortie.world.ships[0].pos;
    assert!(fly(&mut sortie, Controls::NONE, 1).contains(&Event::Cleared { level: 1, points: 250 }));
    assert_eq!(sortie.world.flying().map(|ship| ship.seat.0).collect::<Vec<_>>(), [0, 1]);
    let placings: Vec<_> = sortie.placings().iter().map(|placing| (placing.place, placing.score)).collect();
    assert_eq!(placings, [(1, 700), (1, 700), (3, 0)], "whoever leaves keeps only the score so far");
    fly(&mut sortie, Controls::NONE, LULL_TICKS.into());
    assert_eq!((sortie.world.level, sortie.world.enemies.len()), (2, 8));
}

#[test]
fn an_aim_counts_from_the_nose_in_sector_7g_and_from_north_in_hoshi() {
    fn shot<M: Mission>() -> (i32, i32) {
        let mut sortie = duel::<M>(1, &[(Breed::Hulk, 0, 1900)]);
        sortie.world.ships[0].heading = Angle::ZERO;
        fly(&mut sortie, aimed(32).with(FIRE, true), 1);
        (sortie.world.bullets[0].vel.x.signum(), sortie.world.bullets[0].vel.y.signum())
    }
    assert_eq!((shot::<Sector7G>(), shot::<Hoshi>()), ((0, 1), (1, 0)));
}

#[test]
fn a_gun_that_is_not_aimed_finds_an_enemy_near_the_nose_and_none_further_off() {
    let strikes = |x, aim: Controls| {
        let mut sortie = duel::<Hoshi>(1, &[(Breed::Hulk, x, -560)]);
        fly(&mut sortie, aim.with(FIRE, true), 40).iter().any(|event| matches!(event, Event::Struck { .. }))
    };
    assert_eq!(
        [strikes(120, Controls::NONE), strikes(120, aimed(0)), strikes(200, Controls::NONE)],
        [true, false, false]
    );
}

#[test]
fn a_run_that_nothing_can_end_ends_after_an_hour_and_its_state_stays_small() {
    let (mut sortie, mut most_bytes) = (sortie::<Hoshi>(4), 0);
    let setup = Hoshi::INFO.setup(Seed::Open(1), 4);
    while !sortie.is_over() {
        for ship in &mut sortie.world.ships {
            (ship.energy, ship.safe, ship.controls) = (FULL_ENERGY, u8::MAX, THRUST.with(FIRE, true));
        }
        sortie.world.enemies.pop();
        fly(&mut sortie, THRUST.with(FIRE, true), 30);
        most_bytes = most_bytes.max(sortie.snapshot().len());
        assert!(Sortie::<Hoshi>::restore(&setup, &sortie.snapshot()).is_ok());
    }
    assert!(
        sortie.world.ticks == LONGEST_RUN && sortie.world.level > 200 && most_bytes < 2000,
        "{most_bytes}"
    );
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
