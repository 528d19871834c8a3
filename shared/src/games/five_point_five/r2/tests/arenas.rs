//! The five kinds of arena.

use std::collections::BTreeSet;

use super::*;
use crate::games::five_point_five::{HazardKind, r2::tuning::hazard};

/// A duel in an arena whose hazards are fully grown.
fn duel_in(kind: ArenaKind) -> Scene {
    let mut scene = Scene::with_hazards(2, &[arena(kind)]);
    scene.run(hazard::GROWING);
    scene.begin_duel();
    scene
}

#[test]
fn five_rounds_play_all_five_arenas_in_an_order_that_the_seed_draws() {
    let order = |seed| {
        let rules = MatchRules::new(&setup(seed, 2, &[]));
        [1, 2, 3, 4, 5].map(|round| rules.arena_of(round) as u8)
    };
    assert!((0..20).all(|seed| BTreeSet::from(order(seed)).len() == 5));
    assert_eq!((0..40).map(|seed| order(seed)[0]).collect::<BTreeSet<_>>().len(), 5);
}

#[test]
fn every_level_has_each_kind_of_rock_and_nothing_touches_a_ship_in_its_first_second() {
    for (seed, kind) in (0..300).zip(ARENA_KINDS.into_iter().cycle()) {
        let seats = 2 + (seed % 4) as u8;
        let mut scene =
            Scene { game: FivePointFive::new(&setup(seed, seats, &[arena(kind)])), events: Vec::new() };
        let kinds: BTreeSet<_> = scene.view().rocks.iter().map(|rock| rock.kind as u8).collect();
        assert_eq!(kinds.len(), 4, "seed {seed}");
        assert_eq!(scene.view().rocks.iter().filter(|rock| rock.kind == RockKind::Rich).count(), 1);
        scene.run(round::COUNTDOWN + SECOND);
        let touches = count!(
            scene,
            Event::Bumped { .. } | Event::Hurt { .. } | Event::Bounced { .. } | Event::Teleported { .. }
        );
        assert_eq!(touches, 0, "seed {seed}");
    }
}

#[test]
fn a_black_hole_bends_ships_rocks_and_bullets() {
    let mut scene = Scene::with_hazards(2, &[arena(ArenaKind::BlackHole)]);
    scene.run(hazard::GROWING);
    scene.add_rock(2, at(800, 700));
    scene.ship(A).body = at(560, 300);
    scene.press(A, FIRE, 1);
    scene.run(30);
    let view = scene.view();
    assert!(view.ships[0].vel.x > 0 && view.ships[0].vel.y > 0);
    assert!(view.rocks[0].vel.y < 0);
    assert!(view.bullets[0].pos.y > px(350));
}

#[test]
fn a_black_holes_core_hurts_a_ship_and_throws_it_out() {
    let mut scene = duel_in(ArenaKind::BlackHole);
    scene.ship(A).body = at(700, 450);
    scene.run_until(|view| view.ships[0].shield < 100);
    assert_eq!(scene.health(A), 165);
    scene.run(SECOND);
    assert!(scene.seen(A).pos.x < px(450));
}

#[test]
fn what_enters_one_portal_leaves_the_other_at_the_same_velocity() {
    let mut scene = duel_in(ArenaKind::Portals);
    let [entry, exit] = [0, 1].map(|nth| scene.view().hazards[nth].pos);
    scene.ship(A).body = MovingBody::still(entry - Vec2::new(px(150), 0));
    scene.ship(B).body = MovingBody::still(exit + Vec2::new(px(200), 0));
    scene.shoot(A);
    assert_eq!(count!(scene, Event::Hit { seat: B, heading: Angle::ZERO, .. }), 1);
    scene.press(A, DASH, SECOND / 2);
    assert_eq!(count!(scene, Event::Teleported { seat: A, .. }), 1);
    assert!((scene.seen(A).pos - exit).is_shorter_than(px(250)) && scene.seen(A).vel.x > 0);
}

#[test]
fn a_pulsars_beam_hurts_a_ship_unless_it_dashes_through() {
    for (controls, health) in [(Controls::NONE, 180), (DASH, 200)] {
        let mut scene = duel_in(ArenaKind::Pulsar);
        let HazardKind::Pulsar { angle, spin, .. } = scene.view().hazards[0].kind else { panic!() };
        let ahead = angle + spin.times(40);
        scene.ship(A).body = MovingBody::still(ARENA.centre() + ahead.vector(px(300)));
        scene.ship(A).heading = ahead - Angle::QUARTER.times(spin.signed().signum());
        scene.press(A, controls, 50);
        assert_eq!(scene.health(A), health);
    }
}

#[test]
fn a_bumper_throws_a_ship_off_and_a_bullet_ricochets() {
    let mut scene = duel_in(ArenaKind::Bumpers);
    scene.ship(A).body = at(640, 450);
    scene.press(A, FIRE, 1);
    scene.run(15);
    assert!(scene.view().bullets[0].vel.x < 0);
    scene.game.hold(A, THRUST);
    scene.run_until(|view| view.ships[0].vel.x < 0);
    assert!(scene.seen(A).vel.x < -px_per_s(500));
    assert_eq!((count!(scene, Event::Bounced { seat: A, .. }), scene.health(A)), (1, 200));
}

#[test]
fn a_current_carries_a_ship_round_the_centre_and_the_view_says_how_fast() {
    let mut scene = duel_in(ArenaKind::Current);
    scene.ship(A).body = at(1080, 450);
    assert_eq!(scene.seen(A).vel.y.abs(), hazard::CURRENT_SPEED);
    scene.run(3 * SECOND);
    let from_centre = scene.seen(A).pos - ARENA.centre();
    assert!(from_centre.x.abs() < px(20) && (from_centre.y.abs() - px(280)).abs() < px(5));
    assert_eq!(scene.seen(B).pos, at(400, 60).pos);
}
