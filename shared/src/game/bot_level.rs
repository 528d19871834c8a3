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
    /// The level's name, as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}
