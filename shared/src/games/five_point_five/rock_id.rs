//! How rocks are numbered. A *family* is a large rock and all the rocks that it splits into.
//!
//! Ids count through each family depth first, so an id gives its rock's family and size, and a sorted list
//! stays sorted when children replace their parent. Released rules depend on this numbering.

use serde::{Deserialize, Serialize};

/// How many rocks a large or medium rock splits into.
pub(super) const CHILDREN: u16 = 3;
/// The number of ids taken by a medium rock and its children.
const IDS_PER_MEDIUM_ROCK: u16 = 1 + CHILDREN;
/// The number of ids taken by a large rock and all its descendants.
const IDS_PER_FAMILY: u16 = 1 + CHILDREN * IDS_PER_MEDIUM_ROCK;

/// Identifies a rock within its round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RockId(pub(super) u16);

/// The size of a rock. Large rocks split into medium ones, and those into small ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RockSize {
    /// The size of every rock at the start of a round.
    Large,
    /// One of the three pieces of a large rock.
    Medium,
    /// One of the three pieces of a medium rock. It leaves nothing when it breaks.
    Small,
}

impl RockId {
    /// The id of the large rock that starts a family.
    pub(super) fn first_of_family(family: u16) -> Self {
        Self(family * IDS_PER_FAMILY)
    }

    pub(super) fn family(self) -> u16 {
        self.0 / IDS_PER_FAMILY
    }

    pub(super) fn size(self) -> RockSize {
        match self.0 % IDS_PER_FAMILY {
            0 => RockSize::Large,
            place if place % IDS_PER_MEDIUM_ROCK == 1 => RockSize::Medium,
            _ => RockSize::Small,
        }
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        let (count, stride) = match self.size() {
            RockSize::Large => (CHILDREN, IDS_PER_MEDIUM_ROCK),
            RockSize::Medium => (CHILDREN, 1),
            RockSize::Small => (0, 0),
        };
        (0..count).map(move |child| Self(self.0 + 1 + child * stride))
    }
}
