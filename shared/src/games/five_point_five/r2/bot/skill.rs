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
    /// How much of a target's speed the bot fails to allow for when it aims. Merely flying fast does not fool it.
    pub(super) unnoticed_speed: i32,
    /// How many ticks ahead the bot sees a collision coming.
    pub(super) lookahead_ticks: u16,
    /// The bot flies towards a target that is further away than this.
    pub(super) fighting_range: i32,
    /// How far the bot flies for a power-up.
    pub(super) pickup_range: i32,
    pub(super) cruise_speed: i32,
    /// The chance that the bot fires when it could, in percent.
    pub(super) fire_percent: u32,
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
                unnoticed_speed: px_per_s(500),
                lookahead_ticks: 0,
                fighting_range: px(380),
                pickup_range: px(120),
                cruise_speed: px_per_s(110),
                fire_percent: 55,
                dash_percent: 5,
                is_cunning: false,
            },
            BotLevel::Medium => Self {
                reaction: 14,
                aim_error_degrees: 13,
                unnoticed_speed: px_per_s(110),
                lookahead_ticks: 45,
                fighting_range: px(380),
                pickup_range: px(220),
                cruise_speed: px_per_s(190),
                fire_percent: 100,
                dash_percent: 18,
                is_cunning: true,
            },
            _ => Self {
                reaction: 5,
                aim_error_degrees: 1,
                unnoticed_speed: 0,
                lookahead_ticks: 60,
                fighting_range: px(520),
                pickup_range: px(520),
                cruise_speed: px_per_s(240),
                fire_percent: 100,
                dash_percent: 100,
                is_cunning: true,
            },
        }
    }
}
