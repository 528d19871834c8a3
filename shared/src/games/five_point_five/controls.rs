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
/// Dashes in the direction that the ship faces. It must be released between dashes. Revision 1 lacks it.
pub const DASH: Controls = Controls(1 << 4);
/// Each picks one of the three perks that a seat is offered. Revision 1 lacks them.
pub const PICK_PERK: [Controls; 3] = [Controls(1 << 5), Controls(1 << 6), Controls(1 << 7)];
