//! The numbers that decide how the game plays. Durations are in ticks.

use crate::{
    TICKS_PER_SECOND,
    games::five_point_five::{PowerUp, RockSize, turning::tenths_of_a_degree},
    math::{Angle, px, px_per_s},
};

pub(super) const MAX_SEATS: usize = 5;

/// The strength of a whole shield or hull.
pub(super) const FULL: u16 = 10_000;

const fn percent(percent: u16) -> u16 {
    FULL / 100 * percent
}

const fn seconds(seconds: u16) -> u16 {
    seconds * TICKS_PER_SECOND as u16
}

/// The most of each power-up that a ship can have.
pub(super) const POWER_UP_CAP: u8 = 3;
/// The power-ups that this revision has.
pub(super) const POWER_UPS: [PowerUp; 3] = [PowerUp::RapidFire, PowerUp::PowerShots, PowerUp::Recharge];

/// A value for each level of a power-up, from none to the cap.
type ByLevel<T> = [T; POWER_UP_CAP as usize + 1];

pub(super) struct RoundTuning {
    /// How long the countdown before a round lasts.
    pub(super) countdown: u16,
    /// How long the rocks phase lasts before rocks start to crumble.
    pub(super) crumble_after: u16,
    /// The time between one batch of crumbling rocks and the next.
    pub(super) crumble_every: u16,
    /// How long the duel lasts before the arena starts to close.
    pub(super) close_after: u16,
    /// How long the safe circle takes to shrink to nothing.
    pub(super) close_over: u16,
    /// The first radius of the safe circle, which just reaches the arena's corners.
    pub(super) close_from_radius: i32,
    pub(super) outside_damage_per_tick: u16,
    /// How long the pause after a round lasts.
    pub(super) pause: u16,
    /// How many more rounds are allowed than a match without draws could need.
    pub(super) spare_rounds: u8,
    pub(super) shove_points: u32,
    pub(super) kill_points: u32,
}

pub(super) const ROUND: RoundTuning = RoundTuning {
    countdown: seconds(3),
    crumble_after: seconds(90),
    crumble_every: 6,
    close_after: seconds(40),
    close_over: seconds(20),
    close_from_radius: px(920),
    outside_damage_per_tick: percent(1) / 2,
    pause: seconds(3),
    spare_rounds: 2,
    shove_points: 150,
    kill_points: 500,
};

pub(super) struct ShipTuning {
    pub(super) radius: i32,
    pub(super) thrust: i32,
    /// Each tick, the velocity loses one part in this many.
    pub(super) drag: i32,
    pub(super) top_speed: i32,
    /// How long after damage the shield starts to recharge.
    pub(super) recharge_delay: u16,
    pub(super) recharge_per_tick: ByLevel<u16>,
    /// The least speed at which a ship bounces off a rock.
    pub(super) least_bounce: i32,
    /// After a bump, rocks only bounce the ship for this long.
    pub(super) bump_grace: u16,
    /// For how long after a hit its shooter gets the credit if the ship is wrecked or destroyed.
    pub(super) hit_credit: u8,
    /// How long a wrecked ship is out of play.
    pub(super) wrecked: u16,
    /// How long a ship cannot be hit after it comes back.
    pub(super) safe: u16,
}

pub(super) const SHIP: ShipTuning = ShipTuning {
    radius: px(16),
    thrust: px_per_s(500) / TICKS_PER_SECOND as i32,
    drag: 110,
    top_speed: px_per_s(520),
    recharge_delay: seconds(3),
    recharge_per_tick: [25, 40, 55, 70],
    least_bounce: px_per_s(110),
    bump_grace: 30,
    hit_credit: 90,
    wrecked: seconds(2),
    safe: seconds(2),
};

pub(super) struct GunTuning {
    pub(super) reload: ByLevel<u16>,
    pub(super) push: ByLevel<i32>,
    pub(super) damage: ByLevel<u16>,
    /// A bullet's speed, which is added to the ship's own velocity.
    pub(super) bullet_speed: i32,
    pub(super) bullet_radius: i32,
    pub(super) bullet_life: u16,
}

pub(super) const GUN: GunTuning = GunTuning {
    reload: [22, 19, 16, 13],
    push: [px_per_s(190), px_per_s(230), px_per_s(270), px_per_s(310)],
    damage: [percent(12), percent(14), percent(16), percent(18)],
    bullet_speed: px_per_s(720),
    bullet_radius: px(3),
    bullet_life: 50,
};

pub(super) struct FieldTuning {
    /// The number of large rocks for each number of seats, give or take one. It rises steeply, because shots
    /// hit more often in a crowded field.
    pub(super) large_rocks: [i32; MAX_SEATS + 1],
    /// How far from the centre of the arena the ships start.
    pub(super) spawn_distance: i32,
    /// No rock's edge comes this near a spawn point at the start of a round.
    pub(super) spawn_clearance: i32,
    /// For how long rocks stay clear of the spawn points.
    pub(super) spawn_clear_for: u16,
    pub(super) top_speed: i32,
}

pub(super) const FIELD: FieldTuning = FieldTuning {
    large_rocks: [0, 0, 5, 9, 13, 17],
    spawn_distance: px(250),
    spawn_clearance: px(80),
    spawn_clear_for: seconds(3),
    top_speed: px_per_s(160),
};

/// The numbers of large, medium and small rocks.
static ROCK_SIZES: [RockTuning; 3] = [
    RockTuning {
        radius: (px(46), px(60)),
        speed: (px_per_s(25), px_per_s(60)),
        top_spin: tenths_of_a_degree(6),
        shield_drain: percent(100),
        drop_percent: 20,
        points: 10,
    },
    RockTuning {
        radius: (px(25), px(33)),
        speed: (px_per_s(45), px_per_s(85)),
        top_spin: tenths_of_a_degree(14),
        shield_drain: percent(70),
        drop_percent: 12,
        points: 20,
    },
    RockTuning {
        radius: (px(13), px(17)),
        speed: (px_per_s(55), px_per_s(110)),
        top_spin: tenths_of_a_degree(28),
        shield_drain: percent(50),
        drop_percent: 6,
        points: 30,
    },
];

pub(super) struct RockTuning {
    /// The least and greatest radius.
    pub(super) radius: (i32, i32),
    /// The least and greatest speed. A child adds it to half of its parent's velocity.
    pub(super) speed: (i32, i32),
    pub(super) top_spin: Angle,
    pub(super) shield_drain: u16,
    pub(super) drop_percent: u32,
    pub(super) points: u32,
}

impl RockTuning {
    pub(super) fn of(size: RockSize) -> &'static Self {
        &ROCK_SIZES[size as usize]
    }
}

pub(super) struct PickupTuning {
    pub(super) radius: i32,
    pub(super) speed: i32,
    pub(super) life: u16,
    /// The most pickups in the arena at once, which keeps snapshots small. Beyond it, the oldest disappear.
    pub(super) most_at_once: u8,
}

pub(super) const PICKUP: PickupTuning =
    PickupTuning { radius: px(18), speed: px_per_s(35), life: seconds(14), most_at_once: 16 };
