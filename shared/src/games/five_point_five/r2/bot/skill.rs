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
    /// The chance that the bot takes an opening for a dash, in percent.
    pub(super) dash_percent: u32,
    /// Whether the bot shoves rivals, fights for the rich rock, and keeps clear of blasts, mines and hazards.
    pub(super) is_cunning: bool,
}

impl BotSkill {
    pub(super) fn of(level: BotLevel) -> Self {
        match level {
            BotLevel::Easy => Self {
                reaction: 22,
                aim_error_degrees: 18,
                lead_percent: 0,
                lookahead_ticks: 0,
                pickup_range: px(120),
                cruise_speed: px_per_s(110),
                dash_percent: 8,
                is_cunning: false,
            },
            BotLevel::Medium => Self {
                reaction: 14,
                aim_error_degrees: 13,
                lead_percent: 50,
                lookahead_ticks: 45,
                pickup_range: px(220),
                cruise_speed: px_per_s(190),
                dash_percent: 18,
                is_cunning: true,
            },
            BotLevel::Hard => Self {
                reaction: 5,
                aim_error_degrees: 1,
                lead_percent: 100,
                lookahead_ticks: 60,
                pickup_range: px(520),
                cruise_speed: px_per_s(240),
                dash_percent: 100,
                is_cunning: true,
            },
        }
    }
}
