//! The obstacles, wares and pickups of the market.

use macroquad::prelude::{Vec2, vec2};
use seedcade_shared::games::runner::{Kind, Thing};

use super::{camera::CourseCamera, scene::bounds, squid_scenery::SHADE};
use crate::{
    art::{
        cold_store::{FREEZER, ICE, ICICLES, TUNA},
        market::{BIN, BUBBLE, CRAB, CRATE, DUCT, FAN, FISH, HEART, INK_POT, JAR, LAMP, PEARL},
        quay::{BARREL, GULL, NET},
    },
    gfx::{Canvas, Paint, Tint, palette},
};

pub(super) fn draw(canvas: &mut Canvas, camera: CourseCamera, thing: &Thing) {
    let rect = bounds(thing);
    let (middle, foot) = (rect.center(), vec2(rect.center().x, rect.bottom()));
    if thing.kind.hangs() && thing.kind != Kind::Gull {
        canvas.line(camera.at(middle * Vec2::X), camera.at(middle), 3.0 * camera.scale, SHADE);
    }
    let glow = match thing.kind {
        kind if kind.hangs() => Some((middle, palette::RED, rect.size().max_element() * 0.5 + 50.0)),
        kind if kind.breaks() => Some((middle, palette::GOLD, 56.0)),
        kind => kind.is_pickup().then_some((middle, palette::CYAN, 70.0)),
    };
    if let Some((at, color, reach)) = glow {
        canvas.disc(camera.at(at), 0.0, Paint::additive(color.faded(0.5), reach * camera.scale));
    }
    let (corner, centred, standing) = (camera.place(rect.point()), camera.place(middle), camera.place(foot));
    let (beat, bobbing) =
        ((middle.x * 0.08).cos(), camera.place(middle + Vec2::Y * 4.0 * (middle.x * 0.02).sin()));
    let (figure, placement) = match thing.kind {
        Kind::Crate => (&CRATE, corner),
        Kind::Bin => (&BIN, corner),
        Kind::Ice => (&ICE, corner),
        Kind::Freezer => (&FREEZER, corner),
        Kind::Barrel => (&BARREL, corner),
        Kind::Fan => (&FAN, centred.stretched(0.85 + 0.15 * beat, 1.0)),
        Kind::Lamp => (&LAMP, centred),
        Kind::Duct => (&DUCT, centred),
        Kind::Icicles => (&ICICLES, centred),
        Kind::Tuna => (&TUNA, centred),
        Kind::Net => (&NET, centred),
        Kind::Gull => (&GULL, centred.stretched(1.0, 0.9 + 0.15 * beat)),
        Kind::Pearl => (&PEARL, bobbing.stretched(1.3, 1.3)),
        Kind::InkPot => (&INK_POT, bobbing.stretched(1.3, 1.3)),
        Kind::Heart => (&HEART, bobbing.stretched(1.4, 1.4)),
        Kind::Bubble => (&BUBBLE, bobbing.stretched(0.64, 0.64)),
        Kind::Jar => (&JAR, standing),
        Kind::Crab => (&CRAB, standing),
        _ => (&FISH, standing),
    };
    figure.draw(canvas, placement);
}
