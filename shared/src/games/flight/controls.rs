//! The buttons of Sector 7G and Hoshi, and how an aim is packed in with them.

use crate::{game::Controls, math::Angle};

/// Turns the ship anticlockwise.
pub const LEFT: Controls = Controls(1);
/// Turns the ship clockwise.
pub const RIGHT: Controls = Controls(1 << 1);
/// Accelerates the ship in the direction that it faces.
pub const THRUST: Controls = Controls(1 << 2);
/// Fires along the heading, unless the gun is [`aimed`].
pub const FIRE: Controls = Controls(1 << 3);

/// In Hoshi, each picks one of the three upgrades that a seat is offered. Revision 1 lacks them.
pub const PICK_UPGRADE: [Controls; 3] = CHOICES;

/// In Sector 7G, makes a turn slower, for a stick that leans only a little. Revision 1 lacks it.
pub const GENTLY: Controls = Controls(1 << 15);

/// The three buttons after those of the aim. Each game gives them its own meaning.
pub(super) const CHOICES: [Controls; 3] = [Controls(1 << 12), Controls(1 << 13), Controls(1 << 14)];

/// This bit says that the gun is aimed. The seven bits above it hold the direction.
const AIM: Controls = Controls(1 << 4);
const AIM_SHIFT: u32 = 5;
const AIM_STEPS: u8 = 128;

/// The controls that aim the gun `steps` 128ths of a turn clockwise from the top of the picture. The top is
/// the ship's nose in Sector 7G, and north in Hoshi.
pub fn aimed(steps: u8) -> Controls {
    Controls(u32::from(steps % AIM_STEPS) << AIM_SHIFT).with(AIM, true)
}

/// The angle from the top of the picture that [`aimed`] packed into `controls`, if the gun is aimed.
pub(super) fn aim_in(controls: Controls) -> Option<Angle> {
    let steps = (controls.0 >> AIM_SHIFT) % u32::from(AIM_STEPS);
    controls.has(AIM).then(|| Angle::turns(steps as i32, AIM_STEPS.into()))
}
