//! Draws a game of your own, and reads its players' input.
//!
//! Implement [`Stage`] for your game, and pass it to [`run_arcade`](crate::run_arcade). In each frame it gets the
//! game's view and a [`Scene`] to draw on. The client supplies all the rest: menus, names, the turn's clock, touch
//! controls, passing a shared device round, spectating, replays and results.
//!
//! `docs/making-a-game.md` in the repository builds a whole game, and `examples/swarm` is a real-time one.
//!
//! Everything here keeps working in later releases. [`Stage`] only ever gains items that have defaults. [`Color`],
//! [`Rect`] and [`Vec2`] are those of macroquad 0.4.

mod captions;
mod effects;
mod game_stage;
mod help;
mod holder;
mod hud;
mod intent;
mod match_stage;
mod menu_entry;
mod poster;
mod scene;
mod shapes;
mod stage;
mod table;
mod world;

pub use macroquad::prelude::{Color, Rect, Vec2, vec2};

pub use self::{
    game_stage::{GameStage, stage},
    intent::Intent,
    scene::Scene,
    shapes::Sprite,
    stage::{Event, Stage, View},
};
pub use crate::{
    audio::{Tone, Wave},
    gfx::{Paint, Tint},
};

/// The colours of the rest of the arcade. Any other [`Color`] works too.
pub mod palette {
    pub use crate::gfx::palette::{
        CYAN, EDGE, GOLD, GREEN, MUTED, NIGHT, ORANGE, PANEL, PINK, RED, VIOLET, WHITE, seat,
    };
}

/// Converts the rules' [`math::Vec2`](seedcade_shared::math::Vec2), which is in whole 1,024ths of a pixel, to this
/// module's [`Vec2`], which is in pixels.
pub fn to_pixels(vector: seedcade_shared::math::Vec2) -> Vec2 {
    crate::stage::px(vector)
}
