//! Revision 1 of Squid Run and of Flappy Duck. It is released, so it must not change what it computes.

pub(super) mod duck;
pub(super) mod squid;

pub(crate) use duck::Duck;
pub(crate) use squid::Squid;
