//! Searches for a way through a course, with no quicker a hand than a person's.

use std::collections::BTreeSet;

use super::{Body, Sport, Thing};
use crate::math::px;

/// The button changes no more often than this.
pub(super) const TICKS_PER_CHOICE: u32 = 4;

/// The course during one choice.
pub(super) struct Leg<'a> {
    pub(super) things: &'a [Thing],
    /// Where the runner is among them at its start.
    pub(super) x: i32,
    pub(super) speed: i32,
}

/// Whether to hold the button in each of `legs` so as to touch nothing, if that is found within so many `tries`.
pub(super) fn find<S: Sport>(start: Body, legs: &[Leg], tries: usize) -> Option<Vec<bool>> {
    let (mut route, mut seen) = (Vec::new(), BTreeSet::new());
    let mut open: Vec<_> = choices::<S>(0, start, legs.first()?).into();
    for _ in 0..tries {
        let (nth, mut body, is_held) = open.pop()?;
        let Leg { things, x, speed } = legs[nth];
        let is_clear = (1..=TICKS_PER_CHOICE as i32)
            .all(|tick| S::fly(&mut body, is_held, things, x + speed * tick).is_none());
        // A body much like one that has been tried would fare much the same.
        if !is_clear || !seen.insert((nth, body.y.0 / px(6), body.fall.0 / px(1), body.ink / 24, is_held)) {
            continue;
        }
        route.truncate(nth);
        route.push(is_held);
        let Some(next) = legs.get(nth + 1) else { return Some(route) };
        open.extend(choices::<S>(nth + 1, body, next));
    }
    None
}

/// The likelier last.
fn choices<S: Sport>(nth: usize, body: Body, leg: &Leg) -> [(usize, Body, bool); 2] {
    let guess = S::is_too_low(&body, leg.things, leg.x);
    [(nth, body, !guess), (nth, body, guess)]
}
