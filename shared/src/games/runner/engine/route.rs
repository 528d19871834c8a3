//! Searches for a route through a course, changing the button no faster than a person could.

use std::collections::BTreeSet;

use super::{button::RiseButton, mode::RunnerMode};
use crate::{
    games::runner::{Body, Thing},
    math::px,
};

/// A route changes the button at most once in this many ticks.
pub(super) const TICKS_PER_CHOICE: u32 = 4;

/// The course during one choice of a route.
pub(super) struct CourseSlice<'a> {
    pub(super) things: &'a [Thing],
    /// The runner's position among `things` as the choice starts.
    pub(super) x: i32,
    pub(super) speed: i32,
}

/// Searches depth first for a state of the button in each of `slices` with which the runner touches nothing. It
/// gives up after `tries` steps.
pub(super) fn find<M: RunnerMode>(
    start: Body,
    slices: &[CourseSlice],
    tries: usize,
) -> Option<Vec<RiseButton>> {
    let (mut route, mut seen) = (Vec::new(), BTreeSet::new());
    let mut open: Vec<_> = choices::<M>(0, start, slices.first()?).into();
    for _ in 0..tries {
        let (nth, mut body, button) = open.pop()?;
        let CourseSlice { things, x, speed } = slices[nth];
        let is_clear = (1..=TICKS_PER_CHOICE as i32)
            .map(|tick| x + speed * tick)
            .all(|x| M::fly(&mut body, button, things, x).is_none() && M::can_rely_on(&body, things, x));
        // A body that is close to one already tried would end much the same way, so it is skipped.
        if !is_clear || !seen.insert((nth, body.y.0 / px(6), body.fall.0 / px(1), body.ink / 24, button)) {
            continue;
        }
        route.truncate(nth);
        route.push(button);
        let Some(next) = slices.get(nth + 1) else { return Some(route) };
        open.extend(choices::<M>(nth + 1, body, next));
    }
    None
}

/// Both choices for one slice. The more promising one comes last, so the search tries it first.
fn choices<M: RunnerMode>(nth: usize, body: Body, slice: &CourseSlice) -> [(usize, Body, RiseButton); 2] {
    let guess = M::is_too_low(&body, slice.things, slice.x);
    [!guess, guess].map(|is_held| (nth, body, RiseButton::held_if(is_held)))
}
