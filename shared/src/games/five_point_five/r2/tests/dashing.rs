//! The dash, its parry and its ram.

use super::*;

#[test]
fn a_dash_covers_170_pixels_and_then_slows() {
    let mut scene = Scene::duel(2, &[]);
    scene.ship(B).body = at(800, 600);
    scene.press(A, DASH, dash::TICKS);
    assert_eq!((scene.seen(A).pos.to_px()[0] - 100.0).round(), 170.0);
    scene.run(1);
    assert!(scene.seen(A).vel.is_shorter_than(dash::EXIT_SPEED));
}

#[test]
fn a_dash_needs_its_cooldown_and_a_new_press() {
    let mut scene = Scene::duel(2, &[]);
    scene.ship(B).body = at(800, 600);
    scene.press(A, DASH, 2 * dash::COOLDOWN);
    assert_eq!(count!(scene, Event::Dashed { .. }), 1);
    scene.run(1);
    scene.press(A, DASH, 1);
    scene.run(dash::COOLDOWN / 2);
    assert_eq!((count!(scene, Event::Dashed { .. }), scene.seen(A).dash.unwrap().charge), (2, 50));

    // A press that comes early counts once the dash is ready.
    scene.press(A, DASH, dash::COOLDOWN / 2 - 1);
    assert_eq!(count!(scene, Event::Dashed { .. }), 2);
    scene.press(A, DASH, 1);
    assert_eq!(count!(scene, Event::Dashed { .. }), 3);
}

/// A fires at B, who dashes towards the bullet this many ticks before the bullet would hit.
fn dash_before_the_hit(ticks: u16) -> Scene {
    let mut scene = Scene::duel(2, &[]);
    scene.ship(B).heading = Angle::HALF;
    scene.ship(B).body = at(690, 60);
    scene.press(A, FIRE, 1);
    scene.run(45 - ticks);
    scene.press(B, DASH, 1);
    scene.run_until(|view| view.bullets.is_empty());
    scene
}

#[test]
fn the_first_instant_of_a_dash_turns_a_bullet_back_on_its_shooter() {
    for early in [2, 10, 18] {
        let scene = dash_before_the_hit(early);
        assert_eq!(count!(scene, Event::Parried { seat: B, by: A, .. }), 1, "{early} ticks early");
        assert_eq!(count!(scene, Event::Hit { seat: A, by: B, impact: Impact::Shield, .. }), 1);
        assert_eq!((scene.health(B), scene.game.placings()[1].stats[3]), (200, ("parries", 1)));
    }
}

#[test]
fn a_dash_that_comes_too_early_turns_nothing_back() {
    let scene = dash_before_the_hit(26);
    assert_eq!((count!(scene, Event::Parried { .. }), count!(scene, Event::Hit { seat: B, .. })), (0, 1));
}

#[test]
fn a_parried_bullet_hangs_still_for_a_moment() {
    let mut scene = Scene::duel(2, &[]);
    scene.ship(B).heading = Angle::QUARTER;
    scene.press(A, FIRE, 1);
    scene.run(19);
    scene.press(B, DASH, 1);
    scene.run_until(|view| view.bullets[0].kind == BulletKind::Returned);
    assert_eq!(scene.run_until(|view| view.bullets[0].vel != Vec2::ZERO), dash::CATCH + 1);
}

fn ram(scene: &mut Scene) {
    scene.ship(B).body = at(220, 60);
    scene.press(A, DASH, 1);
    scene.run_until(|view| !view.ships[0].dash.unwrap().active);
}

#[test]
fn a_dash_stops_on_a_rival_and_after_a_hit_stop_shoves_it() {
    let mut scene = Scene::rocks(2, &[]);
    ram(&mut scene);
    assert_eq!(count!(scene, Event::Rammed { seat: B, by: A, impact: Impact::Push, .. }), 1);
    assert_eq!(scene.run_until(|view| view.ships[1].vel != Vec2::ZERO), dash::HIT_STOP);
    assert!(scene.seen(B).vel.x > px_per_s(550) && scene.seen(A).vel.x < 0);
    assert_eq!(scene.health(B), 200);
}

#[test]
fn a_ram_hurts_in_the_duel_and_more_with_the_perk() {
    let (mut plain, mut perked) = (Scene::duel(2, &[]), Scene::duel(2, &[]));
    perked.give_perk(A, Perk::Ram);
    ram(&mut plain);
    ram(&mut perked);
    assert_eq!((plain.health(A), plain.health(B), perked.health(B)), (200, 182, 176));
}

#[test]
fn two_ships_that_dash_into_each_other_fare_alike() {
    let mut scene = Scene::duel(2, &[]);
    scene.ship(B).heading = Angle::HALF;
    scene.game.hold(B, DASH);
    scene.press(A, DASH, SECOND);
    assert_eq!((count!(scene, Event::Rammed { .. }), scene.health(A), scene.health(B)), (2, 182, 182));
    assert_eq!(scene.seen(A).vel, -scene.seen(B).vel);
}

#[test]
fn a_dash_hits_a_rock_as_a_bullet_would_and_does_no_harm_to_the_ship() {
    let mut scene = Scene::rocks(2, &[]);
    scene.add_rock(3, at(260, 60));
    scene.press(A, DASH, SECOND / 2);
    assert_eq!((count!(scene, Event::Chipped { by: Some(A), .. }), scene.health(A)), (1, 200));
    assert!(scene.seen(A).vel.x < 0);
}
