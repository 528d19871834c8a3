//! Says why a run or a race ended.

use seedcade_shared::{
    TICKS_PER_SECOND,
    games::runner::{DAZE_TICKS, FLOOR, Runner, View},
};

use super::{RunnerVariant, milestones};
use crate::{
    games::ending::{sole_best, time_limit},
    roster::Roster,
    wording::count,
};

/// A duck touches the water when its middle is this near to it, in pixels.
const DUCK_HALF_HEIGHT: f32 = 18.0;

pub(super) fn describe(variant: RunnerVariant, view: &View, roster: &Roster) -> Option<String> {
    if !view.runners.iter().all(Runner::is_out) {
        return time_limit(view.ticks);
    }
    // The count of a daze stops when a runner is out, so it tells a crash from leaving.
    let last = view.runners.iter().find(|runner| runner.ticks == view.ticks && runner.dazed == DAZE_TICKS)?;
    let (crash, progress) = match variant {
        RunnerVariant::Squid => {
            ("ran out of hearts", format!("after {}", count(last.ticks / TICKS_PER_SECOND, "second")))
        }
        RunnerVariant::Duck => (
            if last.body.y.to_px() + DUCK_HALF_HEIGHT >= FLOOR.to_px() {
                "fell in the water"
            } else {
                "flew into a post"
            },
            match last.feats {
                0 => "before the first gap".into(),
                gaps => match milestones::medals_for(gaps).last().filter(|_| !view.zones.is_empty()) {
                    Some((medal, _)) => {
                        format!("after {}, with a {} medal", count(gaps, "gap"), medal.to_lowercase())
                    }
                    None => format!("after {}", count(gaps, "gap")),
                },
            },
        ),
    };
    let who = roster.subject(last.seat);
    Some(match sole_best(view.runners.iter().map(|runner| runner.ticks)) {
        _ if view.runners.len() == 1 => format!("{who} {crash} {progress}."),
        Some(_) => format!("{who} lasted longest, and {crash} {progress}."),
        None => format!("Everyone was out {progress}."),
    })
}
