//! The strengths of the computer players.

use serde::{Deserialize, Serialize};

/// How well a bot plays.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BotLevel {
    /// For a first match. It makes a match unranked.
    Easy,
    /// A fair opponent.
    #[default]
    Medium,
    /// Uses every tactic.
    Hard,
}

impl BotLevel {
    /// Chooses among three values, which are for easy, medium and hard. A level that is added later will get the
    /// value of the nearest of these.
    ///
    /// ```
    /// # use seedcade_shared::game::BotLevel;
    /// let reaction_ticks = BotLevel::Hard.pick([30, 15, 6]);
    /// assert_eq!(reaction_ticks, 6);
    /// ```
    pub fn pick<T>(self, [easy, medium, hard]: [T; 3]) -> T {
        match self {
            Self::Easy => easy,
            Self::Medium => medium,
            Self::Hard => hard,
        }
    }

    /// The level's name, as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}
