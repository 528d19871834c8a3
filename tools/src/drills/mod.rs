//! Long runs of real sessions against the real server, to see that it lasts.

mod chaos;
mod device;
mod soak;

pub(crate) use chaos::Chaos;
pub(crate) use soak::Soak;
