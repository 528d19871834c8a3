//! Player names: which are allowed, and when two count as the same.

mod filter;
pub(crate) mod keys;
mod player_name;
mod word_list;

pub(crate) use filter::NameFilter;
pub(crate) use player_name::{NameError, PlayerName, bot, is_reserved, label};
