//! Rounds, perks between them, the edge, the modes, and the standings.

use super::*;

/// A match of three in which A has won the first round, and the offers have just been made.
fn offered() -> Scene {
    let mut scene = Scene::duel(3, &[]);
    scene.destroy(&[B, C], A);
    assert_eq!(scene.run_until(|view| view.ships[1].offer.is_some()), round::PAUSE);
    scene
}

#[test]
fn whoever_is_behind_picks_a_perk_and_one_who_does_not_pick_gets_the_first() {
    let mut scene = offered();
    let offer = scene.seen(B).offer.unwrap();
    assert_eq!((scene.seen(A).offer, scene.seen(C).offer), (None, Some(offer)));
    scene.game.hold(A, PICK_PERK[0]);
    scene.game.hold(C, Controls(FIRE.0 | RIGHT.0 | DASH.0));
    scene.press(B, PICK_PERK[2], 1);
    assert_eq!(scene.run_until(|view| view.round == 2), round::PERK_PICKING - 1);
    assert_eq!([A, B, C].map(|seat| scene.seen(seat).perks), [vec![], vec![offer[2]], vec![offer[0]]]);
}

#[test]
fn the_next_round_starts_as_soon_as_everyone_has_picked_or_left() {
    let mut scene = offered();
    scene.seat_event(C, SeatEvent::Left);
    scene.press(B, PICK_PERK[1], 1);
    assert_eq!((scene.view().round, scene.view().phase), (2, Phase::Countdown));
}

#[test]
fn perks_last_the_match_never_repeat_and_stop_at_four() {
    let mut scene = Scene::duel(3, &[("wins", 5)]);
    for winner in [A, B, A, B, A, B] {
        scene.destroy(&[C, if winner == A { B } else { A }], winner);
        scene.run_until(|view| view.phase == Phase::Rocks);
        scene.begin_duel();
    }
    let mut perks: Vec<_> = scene.seen(C).perks.iter().map(|&perk| perk as u8).collect();
    perks.sort_unstable();
    perks.dedup();
    assert_eq!((perks.len(), scene.seen(C).perks.len(), scene.seen(A).perks.len()), (4, 4, 0));
}

#[test]
fn a_destroyed_ship_goes_to_the_edge_where_its_shots_only_push() {
    let mut scene = Scene::duel(3, &[]);
    scene.destroy(&[A], B);
    assert_eq!(scene.run_until(|view| view.ships[0].at_edge), ship::TO_THE_EDGE);
    assert_eq!((scene.seen(A).status, scene.seen(A).pos), (Status::Destroyed, at(100, 44).pos));
    (scene.ship(A).heading, scene.ship(B).body) = (Angle::QUARTER, at(100, 400));
    scene.shoot(A);
    assert_eq!(
        (count!(scene, Event::Hit { seat: B, by: A, impact: Impact::Push, .. }), scene.health(B)),
        (1, 200)
    );
    assert!(scene.seen(B).vel.y > 0 && scene.ship(B).last_attacker().is_none());
}

#[test]
fn a_ship_at_the_edge_slides_round_the_border_and_can_neither_dash_nor_be_hit() {
    let mut scene = Scene::duel(3, &[]);
    scene.destroy(&[A], B);
    scene.run(ship::TO_THE_EDGE);
    scene.ship(A).heading = Angle::degrees(135);
    scene.press(A, Controls(THRUST.0 | DASH.0), 2 * SECOND);
    let pos = scene.seen(A).pos;
    assert!(pos.x == ship::EDGE_INSET && pos.y > px(150), "{:?}", pos.to_px());
    scene.run(5 * SECOND);
    (scene.ship(A).body, scene.ship(B).heading) = (at(44, 60), Angle::HALF);
    scene.shoot(B);
    assert_eq!(count!(scene, Event::Dashed { .. } | Event::Hit { .. }), 0);
}

#[test]
fn ships_that_destroy_each_other_draw_the_round() {
    let mut scene = Scene::duel(2, &[]);
    scene.ship(B).heading = Angle::HALF;
    scene.game.hold(A, FIRE);
    scene.game.hold(B, FIRE);
    for ship in &mut scene.round().ships {
        (ship.shield, ship.hull) = (0, 1);
    }
    scene.run(SECOND);
    assert_eq!(scene.view().phase, Phase::RoundOver { winner: None });
}

#[test]
fn team_mates_cannot_hit_each_other_and_win_and_place_together() {
    let mut scene = Scene::duel(4, &[TEAMS, ("wins", 1)]);
    assert_eq!([A, B, C, D].map(|seat| scene.seen(seat).team), [0, 0, 1, 1].map(Some));
    scene.shoot(A);
    assert_eq!((count!(scene, Event::Hit { .. }), count!(scene, Event::Hit { seat: C, .. })), (1, 1));
    scene.destroy(&[A], C);
    scene.destroy(&[C], B);
    assert_eq!(scene.view().phase, Phase::Duel);
    scene.destroy(&[D], B);
    assert_eq!((scene.view().decided, scene.seen(A).wins, scene.places()), (true, 1, vec![1, 1, 3, 3]));
}

#[test]
fn the_smaller_team_takes_less_damage() {
    let mut scene = Scene::duel(3, &[TEAMS]);
    scene.round().attack(C, A, FULL);
    scene.round().attack(A, C, FULL);
    assert!(scene.seen(A).shield == 0 && scene.seen(C).shield >= 50);
}

#[test]
fn which_team_is_smaller_depends_on_who_has_stayed() {
    for (seats, leaver, shield) in [(3, A, 0), (5, A, 0), (4, D, 70), (5, D, 80)] {
        let mut scene = Scene::duel(seats, &[TEAMS]);
        let target = Seat(if seats == 4 { 2 } else { seats - 1 });
        scene.seat_event(leaver, SeatEvent::Left);
        scene.round().attack(target, B, FULL);
        assert_eq!(scene.seen(target).shield, shield, "{seats} seats without {leaver:?}");
    }
}

#[test]
fn a_shot_from_the_edge_cannot_be_parried_and_sets_off_no_mine() {
    let mut scene = Scene::duel(3, &[]);
    scene.destroy(&[A], B);
    scene.run(ship::TO_THE_EDGE);
    (scene.ship(A).heading, scene.ship(B).body) = (Angle::QUARTER, at(100, 120));
    scene.round().lay_mine(B);
    (scene.ship(B).heading, scene.ship(B).body) = (-Angle::QUARTER, at(100, 320));
    scene.press(A, FIRE, 20);
    scene.press(B, DASH, SECOND / 2);
    assert_eq!(count!(scene, Event::Parried { .. } | Event::Blast { .. }), 0);
    assert_eq!(count!(scene, Event::Hit { seat: B, impact: Impact::Push, .. }), 1);
}

#[test]
fn a_match_of_teams_ends_when_one_team_has_left() {
    let mut scene = Scene::duel(4, &[TEAMS]);
    scene.seat_event(A, SeatEvent::Left);
    assert!(!scene.game.is_over());
    scene.seat_event(B, SeatEvent::Left);
    assert_eq!((scene.game.is_over(), scene.places()), (true, vec![4, 3, 1, 1]));
}

#[test]
fn in_a_race_ships_come_back_and_the_goal_ends_the_match_at_once() {
    let mut scene = Scene::duel(2, &[RACE, ("goal", 1)]);
    scene.destroy(&[A], B);
    assert_eq!((scene.view().phase, scene.seen(A).status), (Phase::Duel, Status::Wrecked));
    scene.run_until(|view| view.ships[0].status == Status::Flying);
    scene.destroy(&[A], B);
    assert_eq!((scene.view().phase, scene.view().decided), (Phase::RoundOver { winner: Some(B) }, true));
    assert_eq!(scene.places(), [2, 1]);
}

#[test]
fn a_races_duel_ends_on_time_and_whoever_has_fewer_points_gets_a_perk() {
    let mut scene = Scene::duel(2, &[RACE]);
    scene.destroy(&[A], B);
    assert_eq!(scene.run_until(|view| view.phase != Phase::Duel), round::DUEL - 1);
    scene.run_until(|view| view.round == 2);
    assert_eq!(
        (count!(scene, Event::Closing), scene.seen(A).perks.len(), scene.seen(B).perks.len()),
        (0, 1, 0)
    );
}

#[test]
fn nothing_after_the_deciding_moment_changes_the_standings() {
    let mut scene = Scene::rocks(2, &[RACE, ("goal", 1)]);
    scene.round().pilots[1].score = 1000;
    scene.round().pilots[0].score = 990;
    scene.add_rock(0, at(250, 60));
    scene.run(1);
    let decided = scene.game.placings();
    scene.shoot(A);
    scene.seat_event(B, SeatEvent::Left);
    scene.run(round::LAST_PAUSE);
    assert_eq!((count!(scene, Event::Chipped { .. }), scene.game.is_over()), (1, true));
    assert_eq!(scene.game.placings(), decided);
}

#[test]
fn of_two_who_leave_the_later_places_higher() {
    let mut scene = Scene::duel(3, &[]);
    scene.round().pilots[0].score = 900;
    scene.seat_event(A, SeatEvent::Left);
    scene.seat_event(C, SeatEvent::Left);
    assert_eq!(scene.places(), [3, 1, 2]);
}

#[test]
fn a_match_in_which_nobody_plays_ends_in_every_mode_and_arena() {
    for (mode, kind) in (0..3).flat_map(|mode| ARENA_KINDS.map(|kind| (mode, kind))) {
        let mut game = FivePointFive::new(&setup(4, 3, &[("mode", mode), arena(kind)]));
        (0..20 * 60 * TICKS_PER_SECOND).for_each(|_| game.tick(&mut Vec::new()));
        assert!(game.is_over(), "mode {mode} in {kind:?}");
    }
}
