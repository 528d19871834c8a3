//! Tests of the rules and the bot.

mod revision_2;

use super::{
    button::RiseButton,
    course::Course,
    game::{COUNTDOWN_TICKS, KNOCK_DOWN_SPEED, RunnerGame},
    mode::RunnerMode,
    route::{self, CourseSlice, TICKS_PER_CHOICE},
};
use crate::{
    Seat, Seed, TICKS_PER_SECOND,
    game::{BotLevel, Game, LONGEST_RUN, RealTimeGame, SeatEvent},
    games::runner::{
        Body, Event, Kind, Thing,
        r1::{Duck, Squid},
        r2,
    },
    math::{Length, px},
    replay::Exhibition,
};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn new_race<M: RunnerMode>(seed: u64, seats: u8) -> RunnerGame<M> {
    RunnerGame::new(&M::INFO.setup(Seed::Open(seed), seats))
}

/// Runs for `ticks` ticks with seat 0's button in this state.
fn run<M: RunnerMode>(race: &mut RunnerGame<M>, button: RiseButton, ticks: u32) -> Vec<Event> {
    let mut events = Vec::new();
    race.hold(Seat(0), button.controls());
    (0..ticks).for_each(|_| race.tick(&mut events));
    events
}

/// Searches for a route, and plays it by the real rules. `watch` sees the race after each choice.
fn play_a_found_route<M: RunnerMode>(
    seed: u64,
    ticks: u32,
    mut watch: impl FnMut(&RunnerGame<M>),
) -> RunnerGame<M> {
    let mut course = Course::<M>::after(Seed::Open(seed), 0);
    let mut scene = |_| {
        let near = course.things().iter().filter(|thing| thing.is_beside(px(200), px(260)));
        let scene = (near.copied().collect::<Vec<_>>(), course.speed());
        (0..TICKS_PER_CHOICE).for_each(|_| course.advance());
        scene
    };
    let scenes: Vec<_> = (0..ticks / TICKS_PER_CHOICE).map(&mut scene).collect();
    let slices: Vec<_> =
        scenes.iter().map(|(things, speed)| CourseSlice { things, x: 0, speed: *speed }).collect();
    let route =
        route::find::<M>(M::START, &slices, usize::MAX).unwrap_or_else(|| panic!("seed {seed} has no route"));
    // A runner who is alone may be waited for, so later revisions race against a seat that has been left.
    let mut race = new_race::<M>(seed, if M::INFO.revision == 1 { 1 } else { 2 });
    if race.runners.len() > 1 {
        race.seat_event(Seat(1), SeatEvent::Left, &mut Vec::new());
        run(&mut race, RiseButton::Released, COUNTDOWN_TICKS);
    }
    for button in route {
        let events = run(&mut race, button, TICKS_PER_CHOICE);
        assert!(!events.iter().any(|event| matches!(event, Event::Crashed { .. })), "seed {seed}");
        watch(&race);
    }
    assert_eq!((race.runners[0].hearts, race.runners[0].ticks), (M::HEARTS, ticks), "seed {seed}");
    race
}

#[test]
fn the_first_three_minutes_of_1000_markets_can_be_run_without_a_scratch() {
    (0..1000).for_each(|seed| drop(play_a_found_route::<Squid>(seed, 3 * MINUTE, |_| {})));
}

#[test]
fn the_first_three_minutes_of_1000_marshes_can_be_flown() {
    (0..1000).for_each(|seed| drop(play_a_found_route::<Duck>(seed, 3 * MINUTE, |_| {})));
}

fn lasts_an_hour_and_no_longer<M: RunnerMode>() {
    let (mut most_things, mut most_bytes) = (0, 0);
    let race = play_a_found_route::<M>(1, LONGEST_RUN, |race| {
        most_things = most_things.max(race.course.things().len());
        most_bytes = most_bytes.max(race.snapshot().len());
        assert!(race.course.things().iter().all(|thing| thing.pos.fits(px(3000))));
    });
    assert!(
        race.is_over() && most_things <= 48 && most_bytes <= 100,
        "{most_things} things, {most_bytes} bytes"
    );
    let restored = RunnerGame::<M>::restore(&M::INFO.setup(Seed::Open(1), 1), &race.snapshot()).unwrap();
    assert_eq!(restored.course.things(), race.course.things());
}

#[test]
fn a_perfect_run_ends_after_an_hour_and_never_holds_more_than_what_is_near() {
    lasts_an_hour_and_no_longer::<Squid>();
    lasts_an_hour_and_no_longer::<Duck>();
}

#[test]
fn courses_get_faster_and_their_gaps_narrower() {
    let [early, late] = [0, 3 * MINUTE].map(|ticks| Course::<Duck>::after(Seed::Open(1), ticks));
    let gap = |course: &Course<Duck>| course.things()[1].pos.y - course.things()[0].end().y;
    assert!(late.speed() > early.speed() && gap(&late) < gap(&early));
}

#[test]
fn a_squid_rises_until_its_ink_runs_out_and_refills_on_foot() {
    let mut body = Squid::START;
    let mut hold = |button, ticks| {
        (0..ticks).for_each(|_| assert_eq!(Squid::fly(&mut body, button, &[], 0), None));
        body
    };
    assert!(hold(RiseButton::Held, 90).y.0 < px(100));
    let dry = hold(RiseButton::Held, 40);
    assert!(dry.ink == 0 && dry.fall.0 > 0 && !dry.is_jetting);
    assert_eq!(hold(RiseButton::Released, 120), Squid::START);
}

#[test]
fn a_crate_is_walked_on_from_above_and_run_into_from_the_side() {
    let things = [Thing::new(Kind::Crate, [-50, 560], [100, 80])];
    let (mut above, mut beside) =
        (Body { y: Length(px(400)), is_resting: false, ..Squid::START }, Squid::START);
    assert!((0..60).all(|_| Squid::fly(&mut above, RiseButton::Released, &things, 0).is_none()));
    assert_eq!((above.y.0, above.is_resting), (px(560), true));
    assert_eq!(Squid::fly(&mut beside, RiseButton::Released, &things, 0), Some(Kind::Crate));
}

#[test]
fn each_crash_costs_a_heart_and_the_run_ends_with_the_third() {
    let mut race = new_race::<Squid>(1, 1);
    let mut hearts = Vec::new();
    while !race.is_over() {
        if let [Event::Crashed { hearts: left, .. }] = run(&mut race, RiseButton::Released, 1)[..] {
            hearts.push(left);
        }
    }
    assert_eq!((hearts, race.runners[0].score), (vec![2, 1, 0], race.course.distance() / 20));
}

#[test]
fn what_hangs_knocks_a_squid_down() {
    let mut race = new_race::<Squid>(1, 1);
    let lamp = loop {
        race.course.advance();
        let is_next = |thing: &&Thing| thing.kind.hangs() && thing.is_beside(0, px(1));
        if let Some(&lamp) = race.course.things().iter().find(is_next) {
            break lamp;
        }
    };
    race.runners[0].body = Body { y: Length(lamp.end().y + px(30)), is_resting: false, ..Squid::START };
    assert!(run(&mut race, RiseButton::Held, 1).contains(&Event::Crashed {
        seat: Seat(0),
        into: lamp.kind,
        hearts: 2
    }));
    assert_eq!(race.runners[0].body.fall.0, KNOCK_DOWN_SPEED);
}

#[test]
fn ink_breaks_wares_for_its_own_runner_only() {
    let mut race = new_race::<Squid>(1, 2);
    run(&mut race, RiseButton::Released, COUNTDOWN_TICKS + 105);
    let events = run(&mut race, RiseButton::Held, 60);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Broke { seat: Seat(0), .. })).count(), 3);
    assert_eq!((race.runners[0].score - race.runners[1].score, race.runners[1].broken.len()), (75, 0));
}

#[test]
fn a_duck_glides_at_first_flaps_once_a_press_and_drowns() {
    let mut race = new_race::<Duck>(1, 1);
    assert!(run(&mut race, RiseButton::Released, 30).is_empty() && race.runners[0].body == Duck::START);
    let seat = Seat(0);
    assert_eq!(
        run(&mut race, RiseButton::Held, 90),
        [Event::Rose { seat }, Event::Crashed { seat, into: Kind::Water, hearts: 0 }]
    );
}

#[test]
fn each_gap_is_a_point_and_a_post_ends_the_run() {
    let mut race = play_a_found_route::<Duck>(1, 600, |_| {});
    assert_eq!(race.runners[0].score, (race.course.distance() - 122) / 390 - 1);
    let events: Vec<_> =
        (0..60).flat_map(|nth| run(&mut race, RiseButton::held_if(nth % 2 == 0), 2)).collect();
    assert_eq!(events.last(), Some(&Event::Crashed { seat: Seat(0), into: Kind::Post, hearts: 0 }));
}

#[test]
fn a_race_goes_on_until_its_last_runner_is_out_and_leaving_keeps_the_score() {
    let mut race = new_race::<Squid>(1, 2);
    run(&mut race, RiseButton::Released, COUNTDOWN_TICKS + 60);
    race.seat_event(Seat(0), SeatEvent::Left, &mut Vec::new());
    run(&mut race, RiseButton::Released, 60);
    let placings: Vec<_> = race.placings().iter().map(|placing| (placing.place, placing.score)).collect();
    assert_eq!((race.is_over(), placings), (false, vec![(2, 15), (1, 30)]));
}

#[test]
fn better_bots_run_further() {
    for game in [&Squid::INFO, &Duck::INFO, &r2::Squid::INFO, &r2::Duck::INFO] {
        let total = |level| -> i64 {
            let run = |seed| Exhibition::new(game.setup(Seed::Open(seed), 1), &[level]).unwrap().finish();
            (0..20).map(|seed| run(seed).standings()[0].score).sum()
        };
        let totals = [BotLevel::Easy, BotLevel::Medium, BotLevel::Hard].map(total);
        assert!(totals[0] > 0 && totals.is_sorted(), "{}: {totals:?}", game.id);
    }
}
