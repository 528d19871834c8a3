//! What sets Sector 7G and Hoshi apart.

use serde::{Serialize, de::DeserializeOwned};

use super::world::World;
use crate::{
    Seed,
    game::GameInfo,
    games::flight::{Event, Power, Terrain, View},
    math::Angle,
};

/// The rules and the state that only one of the two games has. It fills the world with a level, and decides when
/// that level is cleared.
pub(super) trait Mission: Clone + Default + Serialize + DeserializeOwned + Send + 'static {
    const INFO: GameInfo;
    const STYLE: Style;

    /// Sets up the level whose number is `world.level`.
    fn begin(&mut self, world: &mut World, seed: Seed);

    /// Does its part of a tick, after the world has moved. `events` holds only what happened in this tick.
    fn tick(&mut self, world: &mut World, seed: Seed, events: &mut Vec<Event>);

    /// Adds its own state to a view.
    fn observe(&self, world: &World, view: &mut View);

    /// Whether a decoded state is safe to play on.
    fn is_valid(&self) -> bool;

    /// A level's terrain, which snapshots leave out.
    fn terrain(_seed: Seed, _level: u16) -> Vec<Terrain> {
        Vec::new()
    }
}

/// The few ways in which the world itself differs between the games.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The name under which the standings count cleared levels.
    pub(super) levels_stat: &'static str,
    /// Whether the picture turns with the ship. If it does, an aim is measured from the ship's nose and not from
    /// north.
    pub(super) turns_with_ship: bool,
    pub(super) turn_rate: Angle,
    /// Where a ship's power starts, if it can be shifted.
    pub(super) first_power: Option<Power>,
    /// Whether enemies give up on a ship that gets away. If they do not, they speed up to catch it.
    pub(super) can_escape: bool,
}
