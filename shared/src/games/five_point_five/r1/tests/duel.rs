//! Tests of the duel, which follows the last rock.

use super::*;

/// Damages a ship so that one more hit destroys it.
fn weaken(scene: &mut Scene, seat: Seat) {
    scene.ship(seat).damage(2 * FULL - 1);
}

#[test]
fn bullets_take_shield_first_and_then_hull() {
    let mut scene = Scene::duel(2);
    while scene.seen(B).shield > 0 {
        assert_eq!(scene.seen(B).hull, 100);
        scene.shoot(&[A]);
    }
    scene.shoot(&[A]);
    assert!(scene.seen(B).hull < 100);
    assert!(matches!(scene.events.last(), Some(Event::Hit { impact: Impact::Hull, .. })));
}

#[test]
fn shields_recharge_when_left_alone_and_hulls_do_not() {
    let mut scene = Scene::duel(2);
    scene.ship(B).damage(FULL + FULL / 2);
    assert_eq!(scene.run_until(|view| view.ships[1].shield > 0), SHIP.recharge_delay);
    scene.run_until(|view| view.ships[1].shield == 100);
    assert_eq!(scene.seen(B).hull, 50);
}

#[test]
fn a_kill_scores_and_nobody_comes_back() {
    let mut scene = Scene::duel(3);
    weaken(&mut scene, B);
    scene.shoot(&[A]);
    scene.run(10 * SECOND);

    assert_eq!((scene.view().phase, scene.seen(B).status), (Phase::Duel, Status::Destroyed));
    assert_eq!(count!(scene, Event::Destroyed { seat: B, by: Some(A), .. }), 1);
    assert_eq!(scene.seen(A).score, ROUND.kill_points);
}

#[test]
fn two_who_finish_a_ship_together_both_score() {
    let mut scene = Scene::duel(3);
    weaken(&mut scene, B);
    scene.ship(C).heading = Angle::HALF;
    scene.shoot(&[A, C]);
    assert_eq!([A, C].map(|seat| scene.seen(seat).score), [ROUND.kill_points; 2]);
}

#[test]
fn the_last_ship_wins_the_round_and_cannot_lose_it_afterwards() {
    let mut scene = Scene::duel(2);
    weaken(&mut scene, A);
    weaken(&mut scene, B);
    scene.ship(B).heading = Angle::HALF;
    scene.press(A, FIRE, 3);
    scene.shoot(&[B]);

    assert_eq!(scene.view().phase, Phase::RoundOver { winner: Some(A) });
    assert_eq!((scene.seen(A).status, scene.seen(A).wins), (Status::Flying, 1));
}

#[test]
fn a_tie_is_a_drawn_round() {
    let mut scene = Scene::duel(2);
    weaken(&mut scene, A);
    weaken(&mut scene, B);
    scene.ship(B).heading = Angle::HALF;
    scene.shoot(&[A, B]);

    assert_eq!(scene.view().phase, Phase::RoundOver { winner: None });
    assert_eq!([A, B].map(|seat| scene.seen(seat).wins), [0, 0]);
}

#[test]
fn the_arena_closes_in_after_forty_seconds_and_the_outermost_ship_falls_first() {
    let mut scene = Scene::duel(2);
    assert_eq!(scene.run_until(|view| view.closing_radius.is_some()), 40 * SECOND);
    scene.run_until(|view| view.phase != Phase::Duel);

    assert_eq!(count!(scene, Event::Closing), 1);
    assert_eq!(count!(scene, Event::Destroyed { seat: A, by: None, .. }), 1);
    assert_eq!(scene.view().phase, Phase::RoundOver { winner: Some(B) });
}

#[test]
fn not_even_the_centre_is_safe_in_the_end() {
    let mut scene = Scene::duel(2);
    (scene.ship(A).body, scene.ship(B).body) = (at(800, 450), at(800, 450));
    assert!(scene.run_until(|view| view.phase != Phase::Duel) < 70 * SECOND);
}
