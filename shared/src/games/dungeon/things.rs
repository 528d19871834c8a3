//! The kinds of enemy, item, tool and gift. Snapshots store them by their order, so a new variant goes last.

use serde::{Deserialize, Serialize};

use super::moves::Move;

/// How an enemy behaves. Every kind but the shooter strikes a player who ends a turn beside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EnemyKind {
    /// It steps at random.
    #[default]
    Walker,
    /// It sleeps until the player is near, and then takes the shortest way to them.
    Chaser,
    /// It never moves, and cannot be pushed.
    Guard,
    /// It never moves, and fires along its row and its column in every other turn.
    Shooter,
    /// It chases and strikes in every other turn, and becomes two when it is hurt.
    Splitter,
}

/// What an item is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ItemKind {
    /// It heals at once.
    #[default]
    Health,
    /// It only scores.
    Gold,
    /// It unlocks one door, on any floor.
    Key,
    /// A [`Tool::Bomb`]. A tool is left lying if the pack is full.
    Bomb,
    /// A [`Tool::Frost`].
    Frost,
    /// A [`Tool::Potion`].
    Potion,
}

impl ItemKind {
    /// The tool that it is, if it is one.
    pub(super) fn tool(self) -> Option<Tool> {
        Tool::ALL.into_iter().find(|tool| tool.to_item() == self)
    }
}

/// Something that is carried, and used once. Using it takes no turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tool {
    /// It hurts the enemies near the player, and breaks the walls and doors round them.
    Bomb,
    /// It stops every enemy for a few turns.
    Frost,
    /// It heals.
    Potion,
}

impl Tool {
    /// Every tool.
    pub const ALL: [Self; 3] = [Self::Bomb, Self::Frost, Self::Potion];

    /// What it is while it lies on the floor.
    pub fn to_item(self) -> ItemKind {
        match self {
            Self::Bomb => ItemKind::Bomb,
            Self::Frost => ItemKind::Frost,
            Self::Potion => ItemKind::Potion,
        }
    }

    /// The move that uses it.
    pub fn to_move(self) -> Move {
        match self {
            Self::Bomb => Move::Bomb,
            Self::Frost => Move::Frost,
            Self::Potion => Move::Potion,
        }
    }
}

/// What the player can take on the stairs between two floors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gift {
    /// Their blows take 1 more health.
    Sword,
    /// Each enemy takes 1 less health from them, but at least 1.
    Shield,
    /// They have more health, and can hold more.
    Heart,
    /// Each floor allows more moves.
    Lantern,
    /// Each kill heals them.
    Fang,
    /// Gold is worth more.
    Purse,
    /// They get two tools, and room for them.
    Satchel,
    /// They get two keys.
    Keys,
    /// They are healed in full.
    Feast,
}

impl Gift {
    /// Every gift.
    pub(super) const ALL: [Self; 9] = [
        Self::Sword,
        Self::Shield,
        Self::Heart,
        Self::Lantern,
        Self::Fang,
        Self::Purse,
        Self::Satchel,
        Self::Keys,
        Self::Feast,
    ];
}
