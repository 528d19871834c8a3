//! The look of everything in space, in screen units.

mod clouds;
mod colors;
mod craft;
mod goals;
mod hosts;
mod icons;
mod mood;
mod pen;
mod ship;
mod signals;
mod terrain;

use macroquad::prelude::{Color, Vec2};
use seedcade_shared::games::flight::Breed;

use self::pen::Pen;
pub(super) use self::{
    clouds::{billows, planet},
    colors::{GATE, NODE, SHIELD},
    goals::{gate, node},
    icons::{power_color, power_icon, upgrade_color, upgrade_icon},
    mood::Mood,
    ship::{ShipArt, blade, multiplier_color},
    signals::{arrow, beam, bubble, enemy_shot, guide, lightning},
    terrain::{nebula, rock},
};
use crate::gfx::Canvas;

/// Enemies are red, orange or violet, so that they stand apart from the players' ships.
pub(super) fn color(breed: Breed) -> Color {
    Color::from_hex(match breed {
        Breed::Dart => 0xff4060,
        Breed::Wing => 0xff8a3d,
        Breed::Lancer => 0x9584ff,
        Breed::Hulk => 0xd84dff,
        Breed::Mite => 0xff7660,
        Breed::Splitter => 0xff5f33,
        Breed::Carrier => 0xf0a868,
        Breed::Mender => 0xffc4d6,
        Breed::Bomber => 0xe8603f,
        Breed::Warden => 0xa45cff,
        Breed::Scout => 0xffab2e,
        Breed::Phantom => 0xd9c6ff,
        Breed::Turret => 0xff6a55,
        Breed::Launcher => 0xff9f3d,
        Breed::Emitter => 0xe86bff,
        Breed::Mine => 0xff4545,
        Breed::Missile => 0xffb380,
        Breed::Station => 0xa18cf0,
        _ => 0xff3d6e,
    })
}

/// The radius at which a breed is drawn, in the world's pixels. Small craft are drawn larger than they are, so
/// that they can be told apart on a phone.
pub(super) fn size(breed: Breed) -> f32 {
    let enlargement = match breed {
        Breed::Carrier | Breed::Station | Breed::Mothership => 1.1,
        Breed::Hulk | Breed::Turret | Breed::Launcher | Breed::Emitter => 1.22,
        _ => 1.35,
    };
    breed.radius().to_px() * enlargement
}

/// Draws an enemy. `nose` points the way that it faces, and is as long as its radius.
pub(super) fn enemy(canvas: &mut Canvas, breed: Breed, centre: Vec2, nose: Vec2, mood: Mood) {
    let draw = match breed {
        Breed::Dart => craft::dart,
        Breed::Wing => craft::wing,
        Breed::Lancer => craft::lancer,
        Breed::Hulk => craft::hulk,
        Breed::Mite => craft::mite,
        Breed::Splitter => craft::splitter,
        Breed::Mender => craft::mender,
        Breed::Bomber => craft::bomber,
        Breed::Warden => craft::warden,
        Breed::Scout => craft::scout,
        Breed::Phantom => craft::phantom,
        Breed::Mine => craft::mine,
        Breed::Missile => craft::missile,
        Breed::Carrier => hosts::carrier,
        Breed::Turret => hosts::turret,
        Breed::Launcher => hosts::launcher,
        Breed::Emitter => hosts::emitter,
        Breed::Station => hosts::station,
        _ => hosts::mothership,
    };
    draw(&mut Pen { canvas, centre, nose, color: color(breed), mood });
}

/// Draws a breed at rest, within `radius` of `centre`.
pub(super) fn portrait(canvas: &mut Canvas, breed: Breed, centre: Vec2, radius: f32, time: f32) {
    let share = if matches!(breed, Breed::Mite | Breed::Missile | Breed::Lancer) { 0.74 } else { 0.88 };
    enemy(
        canvas,
        breed,
        centre,
        Vec2::NEG_Y * radius * share,
        Mood { time, thrust: 0.25, ..Mood::default() },
    );
    if breed == Breed::Station {
        node(canvas, centre, radius * 0.24, false, time);
    }
}
