//! Tests of turning, thrusting, firing and power-ups.

use super::*;

#[test]
fn ships_may_only_turn_during_the_countdown() {
    let mut scene = Scene::new(&setup(1, 2));
    let before = scene.view();
    scene.press(A, RIGHT.with(THRUST, true).with(FIRE, true), 20);

    let after = scene.view();
    assert_ne!(after.ships[0].heading, before.ships[0].heading);
    assert_eq!(after.ships[0].pos, before.ships[0].pos);
    assert_eq!((after.rocks, after.bullets), (before.rocks, vec![]));
    assert_eq!(scene.run_until(|view| view.phase == Phase::Rocks), 3 * SECOND - 20);
    assert_eq!(scene.events, [Event::RoundBegan { round: 1 }]);
}

#[test]
fn a_turn_starts_slowly_for_fine_aim() {
    let mut scene = Scene::rocks(2);
    scene.press(A, LEFT, 1);
    assert_eq!(scene.seen(A).heading, Angle::degrees(-1));
    scene.press(A, RIGHT, 10);
    assert_eq!(scene.seen(A).turn, scene.view().turn_rate);
    scene.press(A, LEFT.with(RIGHT, true), 1);
    assert_eq!(scene.seen(A).turn, Angle::ZERO);
}

#[test]
fn a_ship_thrusts_to_a_top_speed_then_drifts_round_the_wrap_and_stops() {
    let mut scene = Scene::rocks(2);
    scene.press(A, THRUST, 3 * SECOND);
    assert_eq!(scene.seen(A).vel, Vec2::new(SHIP.top_speed, 0));
    scene.run_until(|view| view.ships[0].pos.x < px(100));
    scene.run_until(|view| view.ships[0].vel == Vec2::ZERO);
}

#[test]
fn no_bullet_passes_through_a_rock_or_a_ship_at_any_speed_or_across_the_wrap() {
    for speed in [px(12), px(90), px(700), px(5000)] {
        let mut scene = Scene::rocks(2);
        (scene.ship(B).body, scene.rock().body) = (at(5, 700), at(5, 100));
        for y in [700, 100] {
            let bullet = MovingBody { vel: Vec2::new(speed, 0), ..at(1500, y) };
            scene.game.round.launch(A, bullet, &mut scene.events);
        }
        scene.run(12);
        assert_eq!((count!(scene, Event::Hit { .. }), count!(scene, Event::RockBroke { .. })), (1, 1));
    }
}

#[test]
fn a_bullet_stops_at_the_first_thing_in_its_way() {
    let mut scene = Scene::rocks(3);
    scene.shoot(&[A]);
    assert_eq!((count!(scene, Event::Hit { seat: B, .. }), count!(scene, Event::Hit { .. })), (1, 1));
}

#[test]
fn power_ups_stack_to_a_cap() {
    let mut scene = Scene::rocks(2);
    for collected in 1..=POWER_UP_CAP + 1 {
        scene.game.round.drop_pickup(PowerUp::RapidFire, at(200, 450).pos, Vec2::ZERO);
        scene.run(1);
        assert_eq!(scene.seen(A).power_ups.rapid_fire, collected.min(POWER_UP_CAP));
    }
    assert_eq!(scene.view().pickups, []);
}

#[test]
fn a_dead_heat_for_a_power_up_rewards_both_ships() {
    let mut scene = Scene::rocks(2);
    scene.ship(B).body = at(240, 450);
    scene.game.round.drop_pickup(PowerUp::Recharge, at(220, 450).pos, Vec2::ZERO);
    scene.run(1);
    assert_eq!(count!(scene, Event::Collected { level: 1, .. }), 2);
}

#[test]
fn power_ups_adrift_fade_with_age_or_when_there_are_too_many() {
    let mut scene = Scene::rocks(2);
    for _ in 0..40 {
        scene.game.round.drop_pickup(PowerUp::Recharge, at(800, 100).pos, Vec2::ZERO);
        scene.run(1);
    }
    assert_eq!(scene.view().pickups.len(), usize::from(PICKUP.most_at_once));
    scene.run(PICKUP.life);
    assert_eq!(scene.view().pickups, []);
}

/// Measures a scene in which ship A has none of `power_up`, and then a scene in which it has one.
fn without_and_with<T>(power_up: PowerUp, start: fn(u8) -> Scene, measure: impl Fn(Scene) -> T) -> (T, T) {
    let mut powered = start(2);
    powered.ship(A).gain(power_up);
    (measure(start(2)), measure(powered))
}

#[test]
fn rapid_fire_reloads_faster() {
    let (without, with) = without_and_with(PowerUp::RapidFire, Scene::rocks, |mut scene| {
        scene.press(A, FIRE, 3 * SECOND);
        count!(scene, Event::Fired { .. })
    });
    assert!(with > without);
}

#[test]
fn power_shots_push_harder_and_hurt_more() {
    let victim = |mut scene: Scene| {
        scene.shoot(&[A]);
        scene.seen(B)
    };
    let (without, with) = without_and_with(PowerUp::PowerShots, Scene::rocks, victim);
    assert!(with.vel.x > without.vel.x);
    let (without, with) = without_and_with(PowerUp::PowerShots, Scene::duel, victim);
    assert!(with.shield < without.shield);
}

#[test]
fn recharge_refills_the_shield_faster() {
    let (without, with) = without_and_with(PowerUp::Recharge, Scene::rocks, |mut scene| {
        scene.ship(A).shield = 0;
        scene.run_until(|view| view.ships[0].shield == 100)
    });
    assert!(with < without);
}
