//! Long runs of real sessions against the real server, to see that it survives faults and leaks nothing.

mod chaos;
mod soak;
mod socket_client;

pub(crate) use chaos::Chaos;
pub(crate) use soak::Soak;
