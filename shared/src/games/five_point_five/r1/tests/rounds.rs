//! Tests of rounds, seats and the result of a match.

use super::*;

/// Ends the round with only `winner` left, or as a draw, and runs through the pause after it.
fn finish_round(scene: &mut Scene, winner: Option<Seat>) {
    scene.run_until(|view| view.phase != Phase::Countdown);
    scene.game.round.field.rocks.clear();
    for (seat, ship) in Seat::all().zip(&mut scene.game.round.ships) {
        ship.hull = if Some(seat) == winner { FULL } else { 0 };
    }
    scene.run_until(|view| matches!(view.phase, Phase::RoundOver { .. }));
    scene.run(ROUND.pause);
}

#[test]
fn a_match_is_first_to_two_round_wins() {
    let mut scene = Scene::rocks(3);
    for winner in [Some(B), None, Some(A), Some(B)] {
        assert!(!scene.game.is_over());
        finish_round(&mut scene, winner);
    }
    assert!(scene.game.is_over());
    assert_eq!(scene.places(), [2, 1, 3]);
    assert_eq!(scene.game.placings()[1].stats, [("rounds", 2), ("kills", 0), ("rocks", 0)]);
}

#[test]
fn the_wins_needed_are_a_setting() {
    let mut setup = setup(1, 2);
    setup.settings.insert(WINS.name.into(), 1);
    let mut scene = Scene::new(&setup);
    finish_round(&mut scene, Some(A));
    assert!(scene.game.is_over());
}

#[test]
fn draws_run_into_a_cap_on_rounds_and_then_score_decides() {
    let mut scene = Scene::rocks(2);
    scene.rock().body = at(700, 450);
    scene.shoot(&[B]);
    while !scene.game.is_over() {
        finish_round(&mut scene, None);
    }
    assert_eq!((scene.view().round, scene.places()), (5, vec![2, 1]));
}

#[test]
fn power_ups_last_the_round_and_the_next_has_a_new_field() {
    let mut scene = Scene::new(&setup(1, 2));
    let first_field = scene.view().rocks;
    scene.ship(A).gain(PowerUp::RapidFire);
    finish_round(&mut scene, Some(A));

    assert_eq!((scene.view().round, scene.view().phase), (2, Phase::Countdown));
    assert_eq!(scene.seen(A).power_ups.rapid_fire, 0);
    assert_ne!(scene.view().rocks, first_field);
}

#[test]
fn a_seat_that_is_away_earns_no_score_and_places_last_until_it_is_back() {
    let mut scene = Scene::rocks(2);
    scene.rock().body = at(700, 450);
    scene.seat_event(B, SeatEvent::Away);
    scene.shoot(&[B]);
    assert_eq!((count!(scene, Event::RockBroke { .. }), scene.seen(B).score), (1, 0));
    assert_eq!(scene.places(), [1, 2]);

    scene.seat_event(B, SeatEvent::Back);
    assert_eq!(scene.places(), [1, 1]);
}

#[test]
fn a_ship_whose_player_left_stays_out_and_with_one_seat_left_the_match_ends() {
    let mut scene = Scene::rocks(3);
    scene.seat_event(B, SeatEvent::Left);
    scene.shoot(&[A]);
    assert_eq!(count!(scene, Event::Hit { seat: B, .. }), 0);
    finish_round(&mut scene, Some(A));
    assert_eq!((scene.seen(B).status, scene.ship(B).is_in_play()), (Status::Left, false));
    assert!(!scene.game.is_over());

    scene.seat_event(A, SeatEvent::Left);
    assert!(scene.game.is_over());
    assert_eq!(scene.places(), [2, 3, 1]);
}

#[test]
fn the_order_of_the_seats_never_matters() {
    for seed in 0..10 {
        let (mut scene, mut mirror) = (Scene::new(&setup(seed, 5)), Scene::new(&setup(seed, 5)));
        mirror.game.round.ships.reverse();
        let mut bots = Bots::new(&[BotLevel::Hard; 5]);
        while !matches!(scene.view().phase, Phase::RoundOver { .. }) {
            bots.play_tick(&mut scene);
            for (seat, pilot) in Seat::all().zip(scene.game.round.pilots.iter().rev()) {
                mirror.game.hold(seat, pilot.controls);
            }
            mirror.run(1);
        }
        for (ship, twin) in scene.view().ships.into_iter().zip(mirror.view().ships.into_iter().rev()) {
            assert_eq!(ship, Ship { seat: ship.seat, ..twin }, "seed {seed}");
        }
    }
}
