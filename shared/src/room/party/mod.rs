//! What makes a room a party: its score, its format, and how its members are dealt to tables.

mod bracket;
mod deal;
mod points;
mod state;

pub(super) use deal::Entrant;
pub(super) use points::Scored;
pub use points::party_standings;
pub(super) use state::PartyState;
