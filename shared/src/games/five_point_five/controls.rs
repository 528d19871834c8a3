//! The buttons of Five Point Five.

use crate::game::Controls;

/// Turns the ship anticlockwise.
pub const LEFT: Controls = Controls(1);
/// Turns the ship clockwise.
pub const RIGHT: Controls = Controls(1 << 1);
/// Accelerates the ship in the direction that it faces.
pub const THRUST: Controls = Controls(1 << 2);
/// Fires as fast as the gun reloads.
pub const FIRE: Controls = Controls(1 << 3);
