//! Tests of the part of a round in which rocks are left.

use super::*;

#[test]
fn bullets_push_but_do_not_hurt_while_a_rock_is_left() {
    let mut scene = Scene::rocks(2);
    scene.shoot(&[A]);
    scene.run(SECOND);

    let victim = scene.seen(B);
    assert_eq!((victim.shield, victim.hull), (100, 100));
    assert!(victim.pos.x > px(400 + 150), "a push is a real shove");
    assert_eq!(count!(scene, Event::Hit { seat: B, by: A, impact: Impact::Push, .. }), 1);
}

#[test]
fn rocks_split_large_to_medium_to_small() {
    let mut scene = Scene::rocks(2);
    let mut broken = Vec::new();
    while let Some(rock) = scene.view().rocks.first() {
        broken.push(rock.size);
        scene.game.round.break_rock(rock.id, None, &mut scene.events);
    }
    let branch = [RockSize::Medium, RockSize::Small, RockSize::Small, RockSize::Small];
    assert_eq!(broken, [&[RockSize::Large][..], &branch, &branch, &branch].concat());
}

#[test]
fn a_shot_rock_scores_and_drops_what_it_holds() {
    let mut scene = Scene::rocks(2);
    (scene.rock().body, scene.rock().drop) = (at(700, 450), Some(PowerUp::PowerShots));
    scene.shoot(&[B]);

    assert_eq!(scene.seen(B).score, RockTuning::of(RockSize::Large).points);
    assert_eq!(scene.view().pickups[0].power_up, PowerUp::PowerShots);
}

#[test]
fn a_rock_shot_by_two_at_once_splits_once_and_scores_for_both() {
    let mut scene = Scene::rocks(2);
    (scene.ship(B).body, scene.ship(B).heading, scene.rock().body) =
        (at(800, 450), Angle::HALF, at(500, 450));
    scene.shoot(&[A, B]);

    assert_eq!(scene.view().rocks.len(), 3);
    assert!(scene.seen(A).score > 0);
    assert_eq!(scene.seen(A).score, scene.seen(B).score);
}

#[test]
fn a_rock_drains_the_shield_and_bounces_the_ship() {
    let mut scene = Scene::rocks(2);
    scene.ship(A).shield = FULL / 10;
    scene.ram(A);

    let ship = scene.seen(A);
    assert_eq!((ship.status, ship.shield, ship.hull), (Status::Flying, 0, 100));
    assert!(ship.vel.x < 0);
    assert_eq!(count!(scene, Event::Bumped { seat: A, .. }), 1);
}

#[test]
fn two_bumps_in_quick_succession_count_as_one() {
    let mut scene = Scene::rocks(2);
    scene.ram(A);
    scene.ram(A);
    assert_eq!((scene.seen(A).status, count!(scene, Event::Bumped { .. })), (Status::Flying, 1));
}

/// A scene in which ship A, which had two power shots, has just been wrecked.
fn wreck() -> Scene {
    let mut scene = Scene::rocks(2);
    scene.ship(A).gain(PowerUp::PowerShots);
    scene.ship(A).gain(PowerUp::PowerShots);
    scene.ship(A).damage(FULL);
    scene.ram(A);
    scene
}

#[test]
fn a_ship_that_hits_a_rock_with_no_shield_drops_a_power_up() {
    let scene = wreck();
    assert_eq!((scene.seen(A).status, scene.seen(A).power_ups.power_shots), (Status::Wrecked, 1));
    assert_eq!(scene.view().pickups[0].power_up, PowerUp::PowerShots);
    assert_eq!(count!(scene, Event::Wrecked { seat: A, by: None, .. }), 1);
}

#[test]
fn a_wrecked_ship_ignores_its_controls_and_comes_back_after_two_seconds() {
    let mut scene = wreck();
    scene.press(A, FIRE, 2 * SECOND - 1);
    assert_eq!((scene.seen(A).status, count!(scene, Event::Fired { .. })), (Status::Wrecked, 0));
    scene.run(1);
    let ship = scene.seen(A);
    assert_eq!((ship.status, ship.shield, ship.power_ups.power_shots), (Status::Safe, 100, 1));
}

#[test]
fn a_ship_that_comes_back_is_briefly_safe() {
    let mut scene = wreck();
    scene.run_until(|view| view.ships[0].status == Status::Safe);
    scene.ship(A).body = at(600, 450);
    scene.shoot(&[B]);
    scene.ram(A);
    assert_eq!(count!(scene, Event::Hit { .. } | Event::Bumped { .. }), 0);
    assert!(scene.run_until(|view| view.ships[0].status == Status::Flying) < SECOND);
}

#[test]
fn a_shove_into_a_rock_credits_the_shover() {
    let mut scene = Scene::rocks(2);
    scene.rock().body = at(520, 450);
    scene.ship(B).damage(FULL);
    scene.shoot(&[A]);
    scene.run(SECOND);

    assert_eq!(count!(scene, Event::Wrecked { seat: B, by: Some(A), .. }), 1);
    assert_eq!(scene.seen(A).score, ROUND.shove_points);
}

#[test]
fn the_last_rock_begins_the_duel_and_brings_wrecked_ships_back() {
    let mut scene = wreck();
    while let Some(rock) = scene.view().rocks.first() {
        assert_eq!(scene.view().phase, Phase::Rocks);
        scene.game.round.break_rock(rock.id, None, &mut scene.events);
        scene.run(1);
    }
    assert_eq!((scene.view().phase, scene.seen(A).status), (Phase::Duel, Status::Safe));
    assert_eq!(count!(scene, Event::DuelBegan), 1);
}

#[test]
fn rocks_crumble_after_ninety_seconds_however_many_there_are() {
    for multiplier in [ROCKS.min, ROCKS.max] {
        let mut setup = setup(1, 5);
        setup.settings.insert(ROCKS.name.into(), multiplier);
        let mut scene = Scene::new(&setup);
        assert_eq!(scene.run_until(|view| view.crumbling), (3 + 90) * SECOND);
        assert!(scene.run_until(|view| view.phase == Phase::Duel) < 25 * SECOND);
        assert_eq!(count!(scene, Event::Crumbling), 1);
        assert!(scene.view().ships.iter().all(|ship| ship.score == 0));
    }
}
