//! Turns a bot's intent into buttons, no faster than a person could press them.

use super::{
    controls::{DASH, FIRE, LEFT, RIGHT, THRUST},
    turning::TURN_RAMP,
    view::Ship,
};
use crate::{game::Controls, math::Angle};

/// The fewest ticks for which a bot holds a button.
const SHORTEST_PRESS: u32 = 3;
/// A change of buttons spends this much budget, and each tick earns 1. That allows six changes a second.
const CHANGE_COST: i32 = 10;
/// The most budget that a bot can save up for a quick burst of changes.
const MAX_BUDGET: i32 = 4 * CHANGE_COST;
/// A bot thrusts only when it faces within this angle of the heading that it wants.
const THRUST_WITHIN: Angle = Angle::degrees(35);
/// A bot fires only when it faces within this angle of the heading that it wants.
const FIRE_WITHIN: Angle = Angle::degrees(25);

/// What a bot wants its ship to do.
#[derive(Default)]
pub(super) struct BotIntent {
    /// The direction to face, or `None` to keep the present one.
    pub(super) heading: Option<Angle>,
    /// Whether to thrust once the ship roughly faces `heading`.
    pub(super) thrust: bool,
    /// Whether to fire once the ship roughly faces `heading`.
    pub(super) fire: bool,
    /// Whether to dash at once.
    pub(super) dash: bool,
}

/// The buttons that a bot holds, and its budget for changing them.
pub(super) struct ButtonLimiter {
    held: Controls,
    budget: i32,
}

impl ButtonLimiter {
    pub(super) const FULL_BUDGET: Self = Self { held: Controls::NONE, budget: MAX_BUDGET };

    /// Returns the buttons to hold, and for how many ticks.
    pub(super) fn press(&mut self, intent: &BotIntent, me: &Ship, reaction: u32) -> (Controls, u32) {
        let error = intent.heading.map_or(0, |heading| (heading - me.heading).signed());
        let turn_ticks = ticks_to_turn(error, me.turn);
        let turns = turn_ticks >= SHORTEST_PRESS;
        let wanted = Controls::NONE
            .with(if error < 0 { LEFT } else { RIGHT }, turns)
            .with(THRUST, intent.thrust && error.abs() < THRUST_WITHIN.signed())
            .with(FIRE, intent.fire && error.abs() < FIRE_WITHIN.signed())
            .with(DASH, intent.dash && !self.held.has(DASH));

        let (controls, ticks) = if wanted != self.held && self.budget < CHANGE_COST && !wanted.has(DASH) {
            // With no budget left, the bot still dashes or releases a turn, and goes into debt. Otherwise its ship
            // would spin.
            (self.held.with(LEFT, false).with(RIGHT, false), SHORTEST_PRESS)
        } else if turns && turn_ticks < reaction + SHORTEST_PRESS {
            (wanted, turn_ticks)
        } else {
            (wanted, reaction)
        };
        if controls != self.held {
            self.budget -= CHANGE_COST;
        }
        self.budget = MAX_BUDGET.min(self.budget + ticks as i32);
        self.held = controls;
        (controls, ticks)
    }
}

/// How many ticks to hold a turn so that the ship turns by about `error`, given its turn in the last tick.
fn ticks_to_turn(error: i32, last_turn: Angle) -> u32 {
    let ramp = TURN_RAMP.map(Angle::signed);
    let [.., top] = ramp;
    let reached = last_turn.signed() * error.signum();
    let steps = ramp.into_iter().filter(|&step| step > reached).chain(std::iter::repeat(top));
    let mut left = error.abs();
    let useful = steps.take_while(|&step| {
        left -= step;
        left > -step / 2
    });
    useful.count() as u32
}
