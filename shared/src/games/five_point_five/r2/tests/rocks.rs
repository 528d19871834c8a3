//! The kinds of rock, and the rule that bullets only push while any is left.

use super::*;

#[test]
fn bullets_only_push_until_the_last_rock_breaks() {
    let mut scene = Scene::rocks(2, &[]);
    scene.shoot(A);
    assert_eq!((count!(scene, Event::Hit { impact: Impact::Push, .. }), scene.health(B)), (1, 200));
    assert!(scene.seen(B).vel.x > 0);
    scene.begin_duel();
    scene.shoot(A);
    assert_eq!((scene.view().phase, scene.health(B)), (Phase::Duel, 189));
}

/// Shoots at a family's large rock until it breaks, and returns the scene and the number of shots.
fn shoot_to_pieces(family: u16) -> (Scene, usize) {
    let mut scene = Scene::rocks(2, &[]);
    scene.ship(A).body = at(100, 450);
    scene.add_rock(family, at(600, 450));
    while count!(scene, Event::RockBroke { .. }) == 0 {
        scene.shoot(A);
    }
    let shots = count!(scene, Event::Fired { .. });
    (scene, shots)
}

#[test]
fn each_kind_of_large_rock_takes_its_own_number_of_shots() {
    assert_eq!([1, 2, 3, 0].map(|family| shoot_to_pieces(family).1), [1, 2, 5, 10]);
}

#[test]
fn the_rich_rock_pays_for_every_hit_and_leaves_three_pickups_and_no_pieces() {
    let (scene, _) = shoot_to_pieces(0);
    assert_eq!(
        (scene.seen(A).score, scene.view().pickups.len(), scene.view().rocks.len()),
        (9 * 20 + 250, 3, 1)
    );
}

#[test]
fn an_explosive_rock_sets_off_its_pieces_and_its_neighbour_for_whoever_shot_it() {
    let mut scene = Scene::rocks(2, &[]);
    scene.ship(A).body = at(100, 450);
    scene.add_rock(1, at(600, 450));
    scene.add_rock(7, at(760, 450));
    scene.shoot(A);
    scene.run(3 * SECOND);
    assert_eq!(count!(scene, Event::Blast { cause: BlastCause::Rock, by: Some(A), .. }), 8);
    assert_eq!((scene.view().rocks.len(), scene.game.placings()[0].stats[2]), (1, ("rocks", 8)));
}

#[test]
fn a_rocks_blast_wrecks_a_ship_with_no_shield_and_counts_as_a_shove() {
    let mut scene = Scene::rocks(2, &[]);
    (scene.ship(A).body, scene.ship(B).body) = (at(100, 450), at(600, 560));
    scene.round().attack(B, A, 0);
    let pilot = scene.round().pilots[1].clone();
    scene.ship(B).damage(FULL, &pilot);
    scene.ship(B).gear.gain(PowerUp::Homing);
    scene.add_rock(1, at(600, 450));
    scene.shoot(A);
    assert_eq!(count!(scene, Event::Wrecked { seat: B, by: Some(A), .. }), 1);
    assert_eq!((scene.seen(A).score, scene.seen(B).gun), (10 + round::SHOVE_POINTS, None));
    assert!(scene.view().pickups.iter().any(|pickup| pickup.power_up == PowerUp::Homing));
    scene.run_until(|view| view.ships[1].status == Status::Safe);
}

#[test]
fn flying_into_a_rock_drains_the_shield_but_never_the_hull() {
    let mut scene = Scene::rocks(2, &[]);
    scene.add_rock(2, at(260, 60));
    scene.game.hold(A, THRUST);
    scene.run_until(|view| view.ships[0].shield == 0);
    assert_eq!((count!(scene, Event::Bumped { seat: A, .. }), scene.seen(A).hull), (2, 100));
    scene.run_until(|view| view.ships[0].status == Status::Wrecked);
}

#[test]
fn rocks_that_nobody_shoots_crumble_so_that_the_duel_must_come() {
    for rocks in [1, 10] {
        let mut scene =
            Scene { game: FivePointFive::new(&setup(3, 5, &[("rocks", rocks)])), events: Vec::new() };
        scene.run(round::COUNTDOWN + round::CRUMBLE_AFTER + 25 * SECOND);
        assert_eq!((count!(scene, Event::Crumbling), count!(scene, Event::DuelBegan)), (1, 1));
    }
}

#[test]
fn the_last_few_pieces_crumble_after_ten_seconds() {
    let mut scene = Scene::rocks(2, &[]);
    scene.run(SECOND);
    let last = scene.view().rocks[0].id;
    scene.round().break_rock(last, None, &mut Vec::new());
    assert_eq!(scene.run_until(|view| view.crumbling), 10 * SECOND + 1);
}
