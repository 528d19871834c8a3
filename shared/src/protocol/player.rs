//! A player, as the server names them.

use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// A player as others see them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// The player's id, which never changes.
    pub id: PlayerId,
    /// The player's name, which they can change.
    pub name: String,
    /// Whether it declared itself a program, which is labelled and ranked apart from people.
    pub program: bool,
}

impl Player {
    /// A person whose name has been checked.
    pub fn new(id: PlayerId, name: impl Into<String>) -> Self {
        Self { id, name: name.into(), program: false }
    }
}
