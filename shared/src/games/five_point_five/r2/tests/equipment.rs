//! Pickups, and what guns, gadgets and perks do.

use std::collections::BTreeSet;

use super::*;

fn duel_with(power_up: PowerUp) -> Scene {
    let mut scene = Scene::duel(2, &[]);
    scene.ship(A).gear.gain(power_up);
    scene
}

#[test]
fn three_kinds_stack_while_a_gun_or_a_gadget_replaces_the_last() {
    use PowerUp::*;

    let mut scene = Scene::rocks(2, &[]);
    for power_up in [RapidFire, RapidFire, RapidFire, RapidFire, Recharge, Spread, Mines, Homing] {
        scene.round().pickups.push(PickupState::new(power_up, at(100, 60)));
        scene.run(1);
    }
    let Ship { power_ups, gun, gadget, .. } = scene.seen(A);
    assert_eq!((power_ups.rapid_fire, power_ups.recharge, gun, gadget), (3, 1, Some(Homing), Some(Mines)));
}

#[test]
fn shooting_a_pickup_takes_it_through_all_seven_kinds() {
    let mut scene = Scene::rocks(2, &[]);
    scene.round().pickups.push(PickupState::new(PowerUp::Mines, at(250, 60)));
    let mut kinds = BTreeSet::new();
    for _ in 0..7 {
        scene.run(SECOND / 2);
        scene.shoot(A);
        kinds.insert(scene.view().pickups[0].power_up as u8);
    }
    assert_eq!((kinds.len(), scene.view().pickups[0].power_up), (7, PowerUp::Mines));
}

#[test]
fn a_three_way_shot_changes_a_pickup_only_once() {
    let mut scene = duel_with(PowerUp::Spread);
    scene.round().pickups.push(PickupState { settling: 0, ..PickupState::new(PowerUp::Mines, at(170, 60)) });
    scene.press(A, FIRE, 10);
    assert_eq!((count!(scene, Event::PickupChanged { .. }), scene.view().bullets.len()), (1, 2));
}

#[test]
fn pickups_keep_appearing_in_a_duel() {
    let mut scene = Scene::duel(2, &[]);
    scene.run(10 * SECOND);
    assert_eq!(scene.view().pickups.len(), 2);
}

#[test]
fn three_way_fire_does_more_than_a_plain_shot_up_close_and_less_from_afar() {
    let damage_at = |x| {
        let mut scene = duel_with(PowerUp::Spread);
        scene.ship(B).body = at(x, 60);
        scene.shoot(A);
        200 - scene.health(B)
    };
    assert_eq!([200, 500].map(damage_at), [24, 8]);
}

#[test]
fn a_homing_shot_finds_a_rival_that_a_plain_one_misses() {
    let hits = [PowerUp::RapidFire, PowerUp::Homing].map(|power_up| {
        let mut scene = duel_with(power_up);
        scene.ship(B).body = at(500, 140);
        scene.shoot(A);
        count!(scene, Event::Hit { .. })
    });
    assert_eq!(hits, [0, 1]);
}

#[test]
fn a_mine_waits_for_a_rival_and_spares_its_owner() {
    let mut scene = duel_with(PowerUp::Mines);
    scene.ship(B).body = at(800, 600);
    scene.press(A, DASH, SECOND);
    scene.ship(A).body = at(100, 60);
    scene.run(SECOND);
    assert_eq!(scene.view().mines.len(), 1);
    scene.ship(B).body = at(150, 60);
    scene.run(1);
    assert_eq!((scene.view().mines.len(), scene.health(A), scene.health(B)), (0, 200, 178));
}

#[test]
fn a_mine_can_be_shot_and_a_ship_has_at_most_three() {
    let mut scene = duel_with(PowerUp::Mines);
    (0..5).for_each(|_| scene.round().lay_mine(A));
    assert_eq!(scene.view().mines.len(), 3);
    scene.ship(A).body = at(800, 600);
    scene.ship(B).heading = Angle::HALF;
    scene.shoot(B);
    assert_eq!((scene.view().mines.len(), scene.health(B)), (2, 200));
}

#[test]
fn a_shock_wave_ends_a_dash_and_hurts_only_in_the_duel() {
    for (mut scene, health) in [(Scene::rocks(2, &[]), 200), (Scene::duel(2, &[]), 186)] {
        scene.ship(A).gear.gain(PowerUp::ShockWave);
        scene.press(A, DASH, dash::TICKS + 1);
        assert_eq!(count!(scene, Event::Blast { cause: BlastCause::ShockWave, .. }), 1);
        assert_eq!((scene.health(A), scene.health(B)), (200, health));
        assert!(scene.seen(B).vel.x > px_per_s(300));
    }
}

#[test]
fn a_quick_dash_is_ready_sooner() {
    let mut scene = Scene::duel(2, &[]);
    scene.give_perk(B, Perk::QuickDash);
    scene.press(B, DASH, 1);
    assert_eq!(scene.run_until(|view| view.ships[1].dash.unwrap().charge == 100), perk::QUICK_COOLDOWN);
}

#[test]
fn plating_spares_the_hull() {
    let mut scene = Scene::duel(2, &[]);
    scene.give_perk(B, Perk::Plating);
    scene.round().attack(B, A, 2 * FULL);
    assert_eq!((scene.seen(B).shield, scene.seen(B).hull), (0, 12));
}

#[test]
fn a_magnet_draws_a_pickup_in() {
    let mut scene = Scene::rocks(2, &[]);
    scene.give_perk(B, Perk::Magnet);
    scene.round().pickups.push(PickupState::new(PowerUp::Mines, at(260, 60)));
    scene.run(SECOND);
    assert_eq!(count!(scene, Event::Collected { seat: B, .. }), 1);
}

#[test]
fn a_tail_gun_hits_a_ship_behind() {
    let mut scene = Scene::duel(2, &[]);
    scene.give_perk(B, Perk::TailGun);
    scene.shoot(B);
    assert_eq!(count!(scene, Event::Hit { seat: A, by: B, .. }), 1);
}

#[test]
fn a_leech_gains_some_shield_from_a_hit_and_all_of_it_from_a_kill() {
    let mut scene = Scene::duel(3, &[]);
    scene.give_perk(A, Perk::Leech);
    scene.round().attack(A, C, FULL);
    scene.round().attack(B, A, FULL);
    assert_eq!(scene.seen(A).shield, perk::LEECHED as u8);
    scene.destroy(&[B], A);
    assert_eq!(scene.seen(A).shield, 100);
}
