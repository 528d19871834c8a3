//! What the rules do to one tank: it lands, buys, fires and falls.

use serde::{Deserialize, Serialize};

use crate::{
    game::Attendance,
    games::whirligig::{Aim, Circle, FULL_HEALTH, Item, Sky, Tally, Tank, UNLIMITED, Weapon, sky::Ray},
    math::{Angle, Vec2, px},
};

/// The height of a tank's centre above the ground.
const CENTRE_HEIGHT: i32 = px(8);
/// How much speed a falling tank gains in each tick.
const FALL_ACCELERATION: i32 = px(1) / 12;
/// A tank loses 1 health for each fall of this distance.
const DROP_PER_DAMAGE: i32 = px(5);
const FIRST_POWER: u16 = 500;

/// The part of a seat's state that is not in the view.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SeatState {
    pub(super) attendance: Attendance,
    /// The distance from the planet's centre to the bottom of the tank.
    pub(super) height: i32,
    /// How far the tank has dropped in its present fall.
    pub(super) fallen: i32,
    /// How fast the tank is falling.
    pub(super) speed: i32,
}

/// A tank that has not landed on a planet yet. `stock` says how many it has of each item.
pub(super) fn new(stock: impl Fn(Item) -> u8) -> Tank {
    Tank {
        pos: Vec2::ZERO,
        planet: 0,
        up: Angle::ZERO,
        health: 0,
        aim: Aim::new(Angle::ZERO, FIRST_POWER),
        miss: None,
        stock: Item::ALL.map(|item| (item, stock(item))).into(),
        money: 0,
        score: 0,
        tally: Tally::default(),
        is_shopping: false,
        turn: 0,
        is_shielded: false,
        allows_skip: false,
    }
}

/// Changes the number that the seat's next move must quote, so that a stale move is refused.
pub(super) fn next_turn(tank: &mut Tank) {
    const ONE_BYTE: u8 = 250;
    tank.turn = tank.turn % ONE_BYTE + 1;
}

pub(super) fn buy(tank: &mut Tank, item: Item) {
    tank.money -= item.price();
    *tank.stock.entry(item).or_default() += 1;
    next_turn(tank);
}

/// Uses up the items of a fired weapon. The tank remembers the aim, without any item that has run out.
pub(super) fn spend(tank: &mut Tank, aim: Aim) {
    for item in aim.weapon.items() {
        let count = tank.stock.entry(item).or_default();
        *count -= u8::from(*count != UNLIMITED);
    }
    let left = aim.weapon.items().filter(|&item| tank.has(item) > 0);
    tank.aim = Aim { weapon: left.fold(Weapon::default(), |weapon, item| item.fitted_to(weapon)), ..aim };
    tank.tally.shots = tank.tally.shots.saturating_add(1);
}

/// Stands a tank on a planet for a new round.
pub(super) fn land(tank: &mut Tank, seat_state: &mut SeatState, planet: Circle, (index, up): (u8, Angle)) {
    (tank.planet, tank.up, tank.miss, tank.is_shopping) = (index, up, None, false);
    tank.health = if seat_state.attendance.has_left() { 0 } else { FULL_HEALTH };
    tank.aim.angle = Aim::new(up, 0).angle;
    *seat_state =
        SeatState { attendance: seat_state.attendance, height: planet.radius.0, ..SeatState::default() };
    tank.pos = planet.pos + up.vector(seat_state.height + CENTRE_HEIGHT);
}

/// Drops a tank for one tick if its ground has gone. Returns `None` while it is falling, and then the
/// damage of the fall.
pub(super) fn fall(tank: &mut Tank, seat_state: &mut SeatState, sky: &Sky) -> Option<u8> {
    // The ray starts a little above the tank, so that rounding cannot drop it through solid ground.
    const ABOVE: i32 = 64;
    let centre = sky.planets[usize::from(tank.planet)].pos;
    let reach = seat_state.speed + FALL_ACCELERATION + 2 * ABOVE;
    let floor =
        sky.sweep(Ray::new(centre + tank.up.vector(seat_state.height + ABOVE), tank.up.vector(-reach)));
    if floor.is_some() && seat_state.speed == 0 {
        return Some(0);
    }
    let drop = floor.map_or(reach, |floor| floor.along) - ABOVE;
    (seat_state.height, seat_state.fallen, seat_state.speed) =
        (seat_state.height - drop, seat_state.fallen + drop, seat_state.speed + FALL_ACCELERATION);
    tank.pos = centre + tank.up.vector(seat_state.height + CENTRE_HEIGHT);
    floor?;
    seat_state.speed = 0;
    Some((std::mem::take(&mut seat_state.fallen) / DROP_PER_DAMAGE) as u8)
}
