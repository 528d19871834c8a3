//! Flappy Duck: flap through the gaps between posts.

use crate::{
    Rng, Seed,
    game::{Contest, GameInfo},
    games::runner::{
        Body, Event, FLAPPY_DUCK, FLOOR, Kind, Runner, Thing,
        engine::{Course, CourseGenerator, RiseButton, RunnerMode, ramp},
    },
    math::{Length, px, px_per_s},
};

/// The box in which a duck is hit is a little smaller than the duck looks.
const HALF_WIDTH: i32 = px(22);
const HALF_HEIGHT: i32 = px(18);
/// The speed that a duck gains in each tick of falling.
const GRAVITY: i32 = px_per_s(28);
const FLAP: i32 = px_per_s(500);
const FASTEST_FALL: i32 = px_per_s(760);
/// A duck glides until its first flap, or until a post is this near.
const GLIDES_UNTIL: i32 = px(260);

/// The level of the water. Courses are laid out in whole pixels.
pub(crate) const WATER: i32 = FLOOR.0 / px(1);
pub(crate) const POST_WIDTH: i32 = 100;
/// How many stretches at the start have no posts.
pub(crate) const OPEN_STRETCHES: u32 = 2;
/// The gaps get narrower until this stretch.
pub(crate) const HARDEST_STRETCH: u32 = 90;

#[derive(Clone)]
pub(crate) struct Duck;

impl CourseGenerator for Duck {
    const SPEEDS: [i32; 2] = [px_per_s(220), px_per_s(310)];
    const STRETCH_LENGTH: i32 = px(390);

    fn generate_stretch(_: Seed, nth: u32, rng: &mut Rng) -> Vec<Thing> {
        if nth < OPEN_STRETCHES {
            return Vec::new();
        }
        let (gap, swing) =
            (ramp([230, 160], nth, HARDEST_STRETCH), ramp([90, 135], nth, HARDEST_STRETCH / 3));
        let top = (WATER - gap) / 2 + rng.between(-swing, swing);
        vec![
            Thing::new(Kind::Post, [0, 0], [POST_WIDTH, top]),
            Thing::new(Kind::Post, [0, top + gap], [POST_WIDTH, WATER - top - gap]),
        ]
    }
}

impl RunnerMode for Duck {
    const INFO: GameInfo = GameInfo::real_time(
        FLAPPY_DUCK,
        "Flappy Duck",
        "Tap to flap through the gaps, a point each.",
        &["rise"],
    )
    .with_seats(1, 5)
    .with_contest(Contest::Score);
    const HEARTS: u8 = 1;
    const START: Body = Body {
        y: Length(FLOOR.0 / 2),
        fall: Length(0),
        ink: 0,
        is_resting: true,
        is_jetting: false,
        was_held: false,
    };
    const FEATS_STAT: &'static str = "gaps";

    fn fly(body: &mut Body, button: RiseButton, things: &[Thing], x: i32) -> Option<Kind> {
        fly(body, button, things, x, 0)
    }

    fn reward(runner: &mut Runner, course: &Course<Self>, events: &mut Vec<Event>) {
        score_gap(runner, course, events);
    }

    fn is_too_low(body: &Body, things: &[Thing], x: i32) -> bool {
        let next = things.iter().find(|post| post.pos.y > 0 && post.end().x > x - HALF_WIDTH);
        !body.was_held && body.y.0 + body.fall.0 * 4 > next.map_or(FLOOR.0, |post| post.pos.y) - px(45)
    }
}

/// Moves a duck for one tick, and returns what it hit. `wind` adds to gravity.
pub(crate) fn fly(body: &mut Body, button: RiseButton, things: &[Thing], x: i32, wind: i32) -> Option<Kind> {
    let is_held = button == RiseButton::Held;
    let flaps = is_held && !body.was_held;
    body.is_resting &= !flaps && !things.iter().any(|post| post.is_beside(x, GLIDES_UNTIL));
    let fall = match body.is_resting {
        true => 0,
        false if flaps => -FLAP,
        false => (body.fall.0 + GRAVITY + wind).min(FASTEST_FALL),
    };
    let y = (body.y.0 + fall).clamp(HALF_HEIGHT, FLOOR.0 - HALF_HEIGHT);
    (body.y, body.fall, body.was_held) = (Length(y), Length(fall), is_held);
    let is_hit = |post: &&Thing| {
        post.kind == Kind::Post
            && post.is_beside(x, HALF_WIDTH)
            && post.after(x).is_between(y - HALF_HEIGHT, y + HALF_HEIGHT)
    };
    things.iter().find(is_hit).map(|post| post.kind).or((y + HALF_HEIGHT == FLOOR.0).then_some(Kind::Water))
}

/// Gives a duck its point, if it has just come out of a gap.
pub(crate) fn score_gap(runner: &mut Runner, course: &Course<impl CourseGenerator>, events: &mut Vec<Event>) {
    let has_just_passed = |post: &Thing| {
        post.kind == Kind::Post && (0..course.last_speed()).contains(&(-HALF_WIDTH - post.end().x))
    };
    if course.things().iter().any(has_just_passed) {
        (runner.feats, runner.score) = (runner.feats + 1, runner.score + 1);
        events.push(Event::Passed { seat: runner.seat, score: runner.score });
    }
}
