//! What makes a bot easy, medium or hard.

use crate::{
    game::BotLevel,
    math::{px, px_per_s},
};

/// The abilities that differ between the levels of bot.
pub(super) struct BotSkill {
    /// The ticks between decisions.
    pub(super) reaction: u32,
    pub(super) aim_error_degrees: i32,
    /// How much of a target's motion the bot allows for when it aims.
    pub(super) lead_percent: i32,
    /// How many ticks ahead the bot sees a collision coming.
    pub(super) lookahead_ticks: u16,
    /// How far the bot flies for a power-up.
    pub(super) pickup_range: i32,
    pub(super) cruise_speed: i32,
    /// In the duel, the bot dodges bullets when its shield is below this percentage.
    pub(super) dodges_below_shield: u8,
    pub(super) dodges_rocks: bool,
    /// Whether the bot shoots rivals to push them into rocks or away from power-ups.
    pub(super) pushes: bool,
}

impl BotSkill {
    pub(super) fn of(level: BotLevel) -> Self {
        match level {
            BotLevel::Easy => Self {
                reaction: 20,
                aim_error_degrees: 17,
                lead_percent: 0,
                lookahead_ticks: 0,
                pickup_range: px(120),
                cruise_speed: px_per_s(110),
                dodges_below_shield: 0,
                dodges_rocks: false,
                pushes: false,
            },
            BotLevel::Medium => Self {
                reaction: 14,
                aim_error_degrees: 12,
                lead_percent: 55,
                lookahead_ticks: 40,
                pickup_range: px(260),
                cruise_speed: px_per_s(170),
                dodges_below_shield: 50,
                dodges_rocks: false,
                pushes: false,
            },
            _ => Self {
                reaction: 6,
                aim_error_degrees: 1,
                lead_percent: 100,
                lookahead_ticks: 70,
                pickup_range: px(450),
                cruise_speed: px_per_s(230),
                dodges_below_shield: 50,
                dodges_rocks: true,
                pushes: true,
            },
        }
    }
}
