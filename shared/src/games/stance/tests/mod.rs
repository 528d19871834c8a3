mod bots;
mod piles;
mod slots;

use super::{Card::*, Move, Outcome::*, Stance::*, *};

const FOX: Seat = Seat(0);
const PANDA: Seat = Seat(1);

fn drafting(number: u64) -> Duel {
    Duel::new(&Duel::INFO.setup(Duel::INFO.seed_from(number), 2))
}

fn commit(duel: &mut Duel) -> Vec<Event> {
    let mut events = Vec::new();
    SEATS.into_iter().for_each(|seat| duel.act(seat, Move::Commit, &mut events).unwrap());
    events
}

/// The first turn, with the fighters this far apart.
fn apart(distance: u8) -> Duel {
    let mut duel = drafting(1);
    commit(&mut duel);
    duel.ring.bodies[0].advance = (TRACK - 1 - distance) / 2;
    duel.ring.bodies[1].advance = (TRACK - distance) / 2;
    duel
}

/// Plays a turn in which each holds just these cards, and places them from the left.
fn fight(duel: &mut Duel, plans: [&[Card]; 2]) -> Vec<Event> {
    for (seat, plan) in SEATS.into_iter().zip(plans) {
        duel.fighters[seat.index()].hand = plan.into();
        for (slot, &card) in (0..).zip(plan) {
            duel.act(seat, Move::Place { card, slot }, &mut Vec::new()).unwrap();
        }
    }
    commit(duel)
}

/// What came of each card, beat by beat, and the bodies after the last.
fn beats(distance: u8, plans: [&[Card]; 2]) -> (Vec<[Option<Outcome>; 2]>, [Body; 2]) {
    let (mut outcomes, mut last) = (Vec::new(), Default::default());
    for event in fight(&mut apart(distance), plans) {
        if let Event::Acted { deeds, bodies, .. } = event {
            outcomes.push(deeds.map(|deed| deed.map(|deed| deed.outcome)));
            last = bodies;
        }
    }
    (outcomes, last)
}

fn health(duel: &Duel) -> [u8; 2] {
    duel.ring.bodies.map(|body| body.health)
}

fn why(duel: &mut Duel, play: Move) -> &'static str {
    duel.act(FOX, play, &mut Vec::new()).unwrap_err()
}

#[test]
fn a_draft_offers_four_cards_of_which_two_are_taken_and_one_may_be_removed() {
    let mut duel = drafting(1);
    let [(one, _), (two, _), (three, _), _] = duel.fighters[0].offers[..] else { panic!() };
    for play in
        [Move::Pick(one), Move::Pick(two), Move::Cut(Block), Move::Uncut, Move::Cut(Kick), Move::Cut(Jab)]
    {
        duel.act(FOX, play, &mut Vec::new()).unwrap();
    }
    assert!(why(&mut duel, Move::Pick(three)).contains("picked two"));
    assert!(why(&mut duel, Move::Pick(Dizzy)).contains("not on offer"));
    assert!(why(&mut duel, Move::Cut(one)).contains("not in your deck"));
    assert!(why(&mut duel, Move::TakeBack(0)).contains("This is the draft"));
    [Move::Unpick(one), Move::Pick(three)]
        .into_iter()
        .for_each(|play| duel.act(FOX, play, &mut Vec::new()).unwrap());
    commit(&mut duel);
    assert_eq!(duel.fighters[0].cards, [&cards::STARTER[1..], &[two.min(three), two.max(three)]].concat());
    assert_eq!(duel.fighters[1].cards, cards::STARTER);
}

#[test]
fn any_number_of_cards_go_in_any_slots_and_can_be_taken_back_until_the_commit() {
    let mut duel = apart(1);
    duel.fighters[0].hand = vec![Jab, Sweep];
    let place = |card, slot| Move::Place { card, slot };
    for play in [place(Sweep, 4), place(Jab, 0), Move::TakeBack(0), place(Jab, 2)] {
        duel.act(FOX, play, &mut Vec::new()).unwrap();
    }
    assert_eq!(duel.legal(FOX), [Move::Commit, Move::TakeBack(2), Move::TakeBack(4)]);
    assert!(why(&mut duel, place(Jab, 1)).contains("not in your hand"));
    assert!(why(&mut duel, Move::TakeBack(5)).contains("0 to 4"));
    assert!(why(&mut duel, Move::Uncut).contains("draft is over"));
    duel.act(FOX, Move::Commit, &mut Vec::new()).unwrap();
    assert!(why(&mut duel, Move::TakeBack(2)).contains("have committed"));
    let mut events = Vec::new();
    duel.act(PANDA, Move::Commit, &mut events).unwrap();
    assert_eq!(events[0], Event::Revealed { plans: [[None, None, Some(Jab), None, Some(Sweep)], [None; 5]] });
}

#[test]
fn endless_changes_of_mind_are_cut_off_and_commit_still_works() {
    let mut duel = drafting(1);
    let dither = [Move::Cut(Jab), Move::Uncut].into_iter().cycle();
    assert_eq!(dither.take_while(|&play| duel.act(FOX, play, &mut Vec::new()).is_ok()).count(), 200);
    assert_eq!(duel.legal(FOX), [Move::Commit]);
}

#[test]
fn the_preview_follows_ones_own_stance_and_passes_over_what_would_be_skipped() {
    let mut duel = apart(2);
    duel.fighters[0].slots = [Some(Crouch), Some(Knee), None, Some(Jump), Some(DiveKick)];
    let preview = duel.view(Some(FOX)).own.unwrap().preview;
    assert_eq!(preview, [Standing, Crouching, Crouching, Crouching, Air, Standing]);
}

#[test]
fn a_bout_ends_at_zero_health_and_the_match_at_two_bouts_with_a_draft_before_each() {
    let mut duel = apart(2);
    for (bout, plans, winner) in
        [(1, [&[Kick][..], &[]], FOX), (2, [&[], &[Kick]], PANDA), (3, [&[Kick], &[]], FOX)]
    {
        assert_eq!((duel.bout, health(&duel)), (bout, [20, 20]));
        duel.ring.bodies[winner.rival().index()].health = 2;
        assert_eq!(fight(&mut duel, plans).last(), Some(&Event::BoutEnded { winner: Some(winner) }));
        if bout < 3 {
            assert_eq!(duel.phase, Phase::Draft);
            commit(&mut duel);
        }
    }
    let results: Vec<_> = duel.placings().iter().map(|placing| (placing.place, placing.score)).collect();
    assert!(duel.is_over() && results == [(1, 1060), (2, 530)]);
}

#[test]
fn after_eight_turns_health_decides_and_three_drawn_bouts_are_a_tie() {
    let mut duel = apart(2);
    fight(&mut duel, [&[], &[Kick]]);
    let last = (1..MOST_TURNS).map(|_| commit(&mut duel)).last().unwrap();
    assert_eq!(last.last(), Some(&Event::BoutEnded { winner: Some(PANDA) }));

    let mut duel = drafting(1);
    (0..3 * (MOST_TURNS + 1)).for_each(|_| drop(commit(&mut duel)));
    assert!(duel.is_over() && duel.placings().iter().all(|placing| placing.place == 1));
}

#[test]
fn a_timeout_commits_the_plan_as_it_stands_and_the_third_in_a_row_gives_the_match_away() {
    let mut duel = apart(2);
    duel.fighters[0].slots[1] = Some(Kick);
    for _ in 0..2 {
        duel.seat_event(FOX, SeatEvent::TimedOut, &mut Vec::new());
        duel.act(PANDA, Move::Commit, &mut Vec::new()).unwrap();
    }
    assert_eq!((health(&duel), duel.turn), ([20, 17], 3));
    duel.seat_event(FOX, SeatEvent::TimedOut, &mut Vec::new());
    assert!(duel.is_over() && duel.placings()[1].place == 1);
}
