//! Tests of what one slot's cards do.

use super::*;

#[test]
fn an_uppercut_is_used_standing_hits_air_and_standing_and_launches() {
    let (outcomes, bodies) = outcomes_of(1, [&[Uppercut, Uppercut], &[]]);
    assert_eq!((outcomes, bodies[1].stance), (vec![[Some(Hit(4)), None]; 2], Air));
    assert_eq!(outcomes_of(1, [&[Uppercut], &[Crouch]]).0[1], [Some(Missed(Crouching)), None]);
    assert_eq!(outcomes_of(1, [&[Jump, Uppercut], &[]]).0[1], [Some(Skipped(Air)), None]);
}

#[test]
fn crouch_and_then_move_wastes_the_move() {
    let (outcomes, bodies) = outcomes_of(4, [&[Crouch, Card::Move], &[]]);
    assert_eq!((outcomes[1], bodies[0].advance), ([Some(Skipped(Crouching)), None], 1));
}

#[test]
fn an_attack_needs_its_reach_which_counts_after_its_own_step() {
    assert_eq!(outcomes_of(2, [&[Jab, Kick], &[]]).0, [[Some(TooFar), None], [Some(Hit(3)), None]]);
    assert_eq!(outcomes_of(2, [&[Knee], &[]]).0, [[Some(Hit(2)), None]]);
}

#[test]
fn the_faster_card_acts_first_and_can_spoil_the_slower() {
    assert_eq!(outcomes_of(1, [&[Kick], &[Uppercut]]).0, [[None, Some(Hit(4))], [Some(Skipped(Air)), None]]);
    assert_eq!(outcomes_of(1, [&[Palm], &[Jab]]).0, [[Some(Hit(3)), None], [None, Some(TooFar)]]);
}

#[test]
fn equal_speeds_trade_even_to_a_double_knockout() {
    let (outcomes, bodies) = outcomes_of(1, [&[Uppercut], &[Uppercut]]);
    assert_eq!((outcomes, bodies.map(|body| body.stance)), (vec![[Some(Hit(4)); 2]], [Air; 2]));
    let mut game = apart(1);
    game.track.bodies.iter_mut().for_each(|body| body.health = 1);
    assert_eq!(fight(&mut game, [&[Jab], &[Jab]]).last(), Some(&Event::BoutEnded { winner: None }));
}

#[test]
fn a_knockout_ends_the_turn_before_the_slower_card() {
    let mut game = apart(1);
    game.track.bodies.iter_mut().for_each(|body| body.health = 1);
    let events = fight(&mut game, [&[Kick, Kick], &[Jab]]);
    assert!(matches!(events[1..], [Event::Acted { .. }, Event::BoutEnded { winner: Some(PANDA) }]));
}

#[test]
fn a_guard_lasts_for_its_slot_takes_the_sting_and_is_no_use_against_a_throw() {
    let (outcomes, bodies) = outcomes_of(1, [&[Uppercut, Kick], &[Block]]);
    assert_eq!((outcomes[1][0], outcomes[2][0], bodies[1].stance), (Some(Blocked), Some(Hit(3)), Standing));
    assert_eq!(outcomes_of(1, [&[Haymaker], &[Block]]).0[1][0], Some(Hit(1)));
    assert_eq!(outcomes_of(1, [&[Throw], &[Block]]).0[1][0], Some(Hit(5)));
}

#[test]
fn fighters_never_pass_share_a_cell_or_leave_the_track() {
    let advances = |distance, plans| outcomes_of(distance, plans).1.map(|body| body.advance);
    assert_eq!(advances(2, [&[Card::Move, Card::Move], &[]]), [3, 2]);
    assert_eq!(advances(4, [&[Card::Move], &[Card::Move]]), [2, 2]);
    assert_eq!(advances(6, [&[Backflip], &[]]), [0, 0]);
    assert_eq!(advances(1, [&[Throw, Card::Move, Throw], &[]]), [4, 0]);
    assert_eq!(advances(4, [&[Lasso], &[]]), [1, 4]);
}

#[test]
fn every_turn_starts_standing_where_the_last_one_ended() {
    let mut game = apart(4);
    fight(&mut game, [&[Jump], &[Crouch]]);
    assert_eq!(game.track.bodies.map(|body| (body.stance, body.advance)), [(Standing, 2), (Standing, 1)]);
}

#[test]
fn a_burn_hurts_at_the_end_of_three_turns_and_mending_heals_at_the_start_of_three() {
    let mut game = apart(2);
    game.track.bodies[0].health = 10;
    fight(&mut game, [&[Ember, Breathe], &[]]);
    let healths = [(); 4].map(|()| (health(&game), commit(&mut game)).0);
    assert_eq!(healths, [[11, 18], [12, 17], [13, 16], [13, 16]]);
}

#[test]
fn healing_stops_at_full_health() {
    assert_eq!(outcomes_of(2, [&[Tea], &[Kick]]).1[0].health, 20);
}
