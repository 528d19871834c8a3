//! How snapshots store the view's structs.
//!
//! The view's structs may gain fields for later revisions, so snapshots never encode them directly. Each
//! `Layout` struct lists the fields that revision 1 stores, and a new field is a compile error until it is
//! listed with `#[serde(skip)]`. Each `Saved` struct applies a layout to the items of a list.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    games::whirligig::{Aim, Circle, Item, Projectile, Shell, Shot, Tally, Tank, Weapon},
    math::{Angle, Length, Vec2},
};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Circle")]
struct CircleLayout {
    pos: Vec2,
    radius: Length,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedCircle(#[serde(with = "CircleLayout")] pub(super) Circle);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Shot")]
struct ShotLayout {
    id: u8,
    pos: Vec2,
    vel: Vec2,
    shell: Shell,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedShot(#[serde(with = "ShotLayout")] pub(super) Shot);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Tank")]
struct TankLayout {
    pos: Vec2,
    planet: u8,
    up: Angle,
    health: u8,
    #[serde(with = "AimLayout")]
    aim: Aim,
    miss: Option<Length>,
    stock: BTreeMap<Item, u8>,
    money: u32,
    score: i32,
    #[serde(with = "TallyLayout")]
    tally: Tally,
    is_shopping: bool,
    turn: u8,
    #[serde(skip)]
    is_shielded: bool,
    #[serde(skip)]
    allows_skip: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTank(#[serde(with = "TankLayout")] pub(super) Tank);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Tally")]
struct TallyLayout {
    rounds: u16,
    kills: u16,
    damage: u16,
    shots: u16,
    hits: u16,
    own_goals: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Aim")]
pub(super) struct AimLayout {
    angle: u16,
    power: u16,
    fuse: u8,
    #[serde(with = "WeaponLayout")]
    weapon: Weapon,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Weapon")]
struct WeaponLayout {
    projectile: Projectile,
    shot: u8,
    shell: Shell,
}
