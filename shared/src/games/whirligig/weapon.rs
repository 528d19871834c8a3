//! Weapons, the items that the shop sells for them, and a tank's aim.
//!
//! Released rules play by these prices and blasts, so they must not change.

use serde::{Deserialize, Serialize};

use crate::math::{Angle, Length, Vec2, px};

/// The size of a weapon's blast.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "see `Projectile::blast`")]
pub enum Projectile {
    #[default]
    Normal,
    Large,
    Huge,
    Nova,
}

/// What a projectile does when it meets the ground.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shell {
    /// It explodes.
    #[default]
    Normal,
    /// It bounces once, and then acts as a normal shell.
    Bounce,
    /// It bounces twice.
    DoubleBounce,
    /// It leaps up as two normal shells.
    DoubleSplit,
    /// It leaps up as three normal shells.
    TripleSplit,
    /// It explodes, and throws four normal shells.
    Cluster,
}

/// A weapon, which is three independent choices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// The size of each blast.
    pub projectile: Projectile,
    /// How many projectiles the shot splits into when its fuse has burnt, from 1 to 5.
    pub shot: u8,
    /// What each projectile does on the ground.
    pub shell: Shell,
}

/// Something that the shop sells. Each item allows one choice in a [`Weapon`] for one shot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are named after the choices of a `Weapon`")]
pub enum Item {
    Large,
    Huge,
    Nova,
    TwoShots,
    ThreeShots,
    FourShots,
    FiveShots,
    Bounce,
    DoubleBounce,
    DoubleSplit,
    TripleSplit,
    Cluster,
}

/// Everything that decides a shot. It is all that the wire carries of one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Aim {
    /// The direction, in tenths of a degree clockwise from the right: 0 to 3599.
    pub angle: u16,
    /// The power, from 0 to 1000.
    pub power: u16,
    /// The time until the shot splits, in tenths of a second: 2 to 50.
    #[serde(default = "Aim::default_fuse")]
    pub fuse: u8,
    /// The weapon. If JSON leaves it out, it is the plain one.
    #[serde(default)]
    pub weapon: Weapon,
}

impl Projectile {
    /// The radius of its crater, and the damage at its centre.
    pub fn blast(self) -> (Length, u8) {
        let (radius, damage) = [(36, 55), (50, 65), (68, 80), (92, 100)][self as usize];
        (Length(px(radius)), damage)
    }
}

impl Default for Weapon {
    fn default() -> Self {
        Self { projectile: Projectile::Normal, shot: 1, shell: Shell::Normal }
    }
}

impl Weapon {
    /// The items that firing this weapon uses, one of each.
    pub fn items(self) -> impl Iterator<Item = Item> {
        Item::ALL.into_iter().filter(move |item| item.fitted_to(self) == self)
    }
}

impl Item {
    /// All that the shop sells.
    pub const ALL: [Self; 12] = {
        use Item::*;
        [
            Large,
            Huge,
            Nova,
            TwoShots,
            ThreeShots,
            FourShots,
            FiveShots,
            Bounce,
            DoubleBounce,
            DoubleSplit,
            TripleSplit,
            Cluster,
        ]
    };

    /// The price of one.
    pub fn price(self) -> u32 {
        [40, 90, 200, 40, 70, 110, 150, 20, 30, 50, 80, 140][self as usize]
    }

    /// Returns `weapon` with this item in place of its choice of the same kind.
    pub fn fitted_to(self, mut weapon: Weapon) -> Weapon {
        match self {
            Self::Large => weapon.projectile = Projectile::Large,
            Self::Huge => weapon.projectile = Projectile::Huge,
            Self::Nova => weapon.projectile = Projectile::Nova,
            Self::TwoShots => weapon.shot = 2,
            Self::ThreeShots => weapon.shot = 3,
            Self::FourShots => weapon.shot = 4,
            Self::FiveShots => weapon.shot = 5,
            Self::Bounce => weapon.shell = Shell::Bounce,
            Self::DoubleBounce => weapon.shell = Shell::DoubleBounce,
            Self::DoubleSplit => weapon.shell = Shell::DoubleSplit,
            Self::TripleSplit => weapon.shell = Shell::TripleSplit,
            Self::Cluster => weapon.shell = Shell::Cluster,
        }
        weapon
    }
}

impl Aim {
    /// One more than the greatest angle.
    pub const FULL_TURN: u16 = 3600;
    /// The greatest power.
    pub const FULL_POWER: u16 = 1000;
    /// The shortest fuse and the longest.
    pub const FUSES: [u8; 2] = [2, 50];

    pub(super) fn new(direction: Angle, power: u16) -> Self {
        let angle = ((u32::from(direction.0) * u32::from(Self::FULL_TURN)) >> 16) as u16;
        Self { angle, power, fuse: Self::default_fuse(), weapon: Weapon::default() }
    }

    /// The direction that `angle` stands for.
    pub fn direction(self) -> Angle {
        Angle::turns(self.angle.into(), Self::FULL_TURN.into())
    }

    pub(super) fn velocity(self, fastest: i32) -> Vec2 {
        self.direction().vector(fastest).scaled(self.power.into(), Self::FULL_POWER.into())
    }

    /// Refuses values that are out of range, with a sentence for the player.
    pub(super) fn check(self) -> Result<(), &'static str> {
        Err(match self {
            Self { angle: Self::FULL_TURN.., .. } => "An angle is from 0 to 3599 tenths of a degree.",
            _ if self.power > Self::FULL_POWER => "Power is from 0 to 1000.",
            _ if !(Self::FUSES[0]..=Self::FUSES[1]).contains(&self.fuse) => {
                "A fuse is from 2 to 50 tenths of a second."
            }
            _ if !(1..=5).contains(&self.weapon.shot) => "A shot splits into 1 to 5.",
            _ => return Ok(()),
        })
    }

    fn default_fuse() -> u8 {
        10
    }
}
