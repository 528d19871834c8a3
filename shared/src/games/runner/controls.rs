//! The button of Squid Run and Flappy Duck.

use crate::game::Controls;

/// The only button. A squid jets while it is held, and a duck flaps when it is pressed.
pub const RISE: Controls = Controls(1);
