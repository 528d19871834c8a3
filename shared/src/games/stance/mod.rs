//! Stance: a fighting game played with cards.
//!
//! Both fighters place cards in five slots in secret. Then the slots are played from left to right, and each
//! card works only from its own stances.

mod card;
mod constants;
mod event;
mod moves;
pub(crate) mod r1;
mod view;

pub use card::{Card, Face, Perk, Stance};
pub use constants::{ID, MOST_TURNS, PICKS, SLOTS, TRACK};
pub use event::{Deed, Event, Outcome};
pub use moves::{Move, Plan};
#[doc(hidden)]
pub use r1::trial;
pub use view::{Body, Phase, Private, Public, View};
