//! The program that only leads the nearest target and fires. It steers as `examples/bot.js` does.

use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    game::Controls,
    games::five_point_five::{FIRE, LEFT, Phase, RIGHT, Status, THRUST, View},
    math::Vec2,
};

/// A program is sent a view this often. Here its answer applies at once, as if it had no delay at all.
pub(super) const TICKS_PER_VIEW: u32 = 3;
const BULLET_PX_PER_TICK: f32 = 720.0 / TICKS_PER_SECOND as f32;

pub(super) fn steer(view: &View, seat: Seat) -> Controls {
    let me = &view.ships[seat.index()];
    let wrap = |gap: f32, length: f32| gap - length * (gap / length).round();
    let sight = |(pos, vel): (Vec2, Vec2)| {
        let gap = [0, 1].map(|axis| wrap(pos.to_px()[axis] - me.pos.to_px()[axis], view.arena.to_px()[axis]));
        let distance = gap[0].hypot(gap[1]);
        let [x, y] = [0, 1].map(|axis| {
            gap[axis] + (vel.to_px()[axis] - me.vel.to_px()[axis]) * distance / BULLET_PX_PER_TICK
        });
        (distance, wrap((y.atan2(x) - me.heading.to_radians()).to_degrees(), 360.0))
    };
    let rivals = view.ships.iter().filter(|ship| ship.seat != seat && ship.status == Status::Flying);
    let rivals = rivals.filter(|_| view.phase == Phase::Duel).map(|ship| (ship.pos, ship.vel));
    let targets = rivals.chain(view.rocks.iter().map(|rock| (rock.pos, rock.vel))).map(sight);
    let Some((distance, turn)) = targets.min_by(|one, other| one.0.total_cmp(&other.0)) else {
        return Controls::NONE;
    };
    let is_facing = turn.abs() < 25.0;
    Controls::NONE
        .with(LEFT, turn < -6.0)
        .with(RIGHT, turn > 6.0)
        .with(THRUST, is_facing && distance > 400.0)
        .with(FIRE, is_facing)
}
