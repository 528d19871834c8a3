//! The rules of Swarm: one to four ships hold one arena against ten waves of enemies.

mod bot;
mod enemy;
mod event;
mod game;
mod ship;
mod waves;

use seedcade_shared::{
    Arcade,
    math::{Vec2, px},
};

pub use crate::{
    enemy::{Enemy, Kind, WARP_TICKS},
    event::Event,
    game::{GEM_TICKS, Gem, Outcome, Swarm},
    ship::{Bullet, Ship, controls},
    waves::WAVES,
};

/// The arena is a square with sides of this many pixels.
pub const SIDE: i32 = 720;
const CENTRE: Vec2 = Vec2::new(px(SIDE / 2), px(SIDE / 2));

/// Swarm, and one of Seedcade's own games for company.
pub fn arcade() -> Arcade {
    Arcade::new("swarm", "The Hive").real_time::<Swarm>().built_in("acorn")
}

/// The nearest place at which a circle lies wholly in the arena.
fn kept_inside(at: Vec2, radius: i32) -> Vec2 {
    Vec2::new(at.x.clamp(radius, px(SIDE) - radius), at.y.clamp(radius, px(SIDE) - radius))
}
