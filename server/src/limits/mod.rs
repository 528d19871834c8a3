//! How much the server allows, in total and to one client address.

mod exceeded;
mod flags;
mod limiter;
mod rate;
mod view_budget;

pub(crate) use exceeded::{LimitExceeded, LimitScope};
pub(crate) use flags::Limits;
pub(crate) use limiter::{AddressSlot, ClientLimiter, ConnectionPermit, Quota, ServerLimiter};
pub(crate) use rate::{Rate, RateLimiter};
pub(crate) use view_budget::ViewBudget;
