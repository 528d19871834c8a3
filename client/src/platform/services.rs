//! The part of a platform that has nothing to do with the screen.

use seedcade_shared::Millis;

use super::{network::Network, storage::Storage};

/// A clock, the network and storage.
pub(crate) trait Services: Network + Storage {
    /// The time since the client started.
    fn now(&self) -> Millis;
}
