//! What each breed of enemy is like: how tough it is, how it moves, and how it attacks.
//!
//! Distances are in pixels, speeds in pixels a second, and times in ticks. Most enemies attack from within 330 px,
//! which is as far as an upright phone shows to the side.

use crate::games::flight::Breed;

/// One row of the table.
pub(super) struct Traits {
    /// Its health in the first level.
    pub(super) health: u8,
    pub(super) points: u32,
    pub(super) speed: i32,
    pub(super) movement: Movement,
    pub(super) weapon: Weapon,
    /// Whether it draws back to mend, once, when it has lost half its health.
    pub(super) retreats: bool,
}

/// Where an enemy that is hunting tries to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Movement {
    /// It stays where it is, or where its host carries it.
    Fixed,
    /// It flies to where the ship will be.
    Chase,
    /// It comes this near, and stays there.
    Approach(i32),
    /// It circles the ship at this distance, the same way round as its squad.
    Circle(i32),
    /// It flies this far to one side of the ship.
    Flank(i32),
    /// It flies from side to side, this far ahead of the ship.
    Cross(i32),
    /// It keeps behind the enemy that is most hurt.
    Support,
}

#[derive(Clone, Copy)]
pub(super) struct Weapon {
    pub(super) attack: Attack,
    /// It attacks a ship that is nearer than this.
    pub(super) range: i32,
    /// How long the warning before each attack lasts.
    pub(super) wind_up: u16,
    pub(super) reload: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attack {
    None,
    /// It fires this many shots at this speed, in a fan with this many degrees between them.
    Shots {
        count: i32,
        speed: i32,
        apart: i32,
    },
    /// It fires one shot at this speed, along the line that it chose when it began to wind up.
    Snipe(i32),
    /// It flies at this speed, along the line that it chose when it began to wind up.
    Lunge(i32),
    /// It sends out this many of another breed.
    Launch(Breed, u8),
    Beam,
    /// It gives health to the enemies near it.
    Mend,
    RaiseAlarm,
    /// It destroys itself.
    Detonate,
}

/// What happens when an enemy is destroyed.
#[derive(Clone, Copy)]
pub(super) struct Blast {
    pub(super) radius: i32,
    /// The health that it takes from each enemy in it.
    pub(super) damage: u8,
    pub(super) hits_ships: bool,
}

#[rustfmt::skip]
pub(super) fn traits(breed: Breed) -> Traits {
    use {Attack::*, Movement::*};
    let shots = |count, speed, apart| Shots { count, speed, apart };
    let (health, points, speed, movement, attack, range, wind_up, reload) = match breed {
        Breed::Mite       => (  1,   30, 330, Circle(230),   Lunge(470),                 400,  24, 100),
        Breed::Dart       => (  2,  100, 300, Approach(210), Lunge(620),                 290,  34, 110),
        Breed::Wing       => (  3,  150, 380, Flank(240),    shots(1, 300, 0),           330,  18,  80),
        Breed::Lancer     => (  3,  200, 260, Circle(310),   Snipe(820),                 400,  50, 120),
        Breed::Hulk       => ( 14,  500, 130, Approach(220), shots(5, 220, 17),          360,  30, 110),
        Breed::Splitter   => (  6,  200, 190, Chase,         None,                         0,   0,   0),
        Breed::Carrier    => ( 22,  800, 120, Circle(320),   Launch(Breed::Mite, 3),     600,  30, 220),
        Breed::Mender     => (  5,  300, 300, Support,       Mend,                       700,   0,  24),
        Breed::Bomber     => (  6,  300, 330, Cross(230),    Launch(Breed::Mine, 1),     420,   0,  60),
        Breed::Warden     => (  5,  350, 200, Approach(200), shots(3, 260, 13),          320,  50, 130),
        Breed::Scout      => (  3,  250, 340, Circle(290),   RaiseAlarm,                 420, 170, 255),
        Breed::Phantom    => (  3,  300, 340, Circle(210),   shots(2, 310, 12),          280,  44, 130),
        Breed::Turret     => (  4,  150,   0, Fixed,         shots(1, 270, 0),           350,  20,  85),
        Breed::Launcher   => (  5,  200,   0, Fixed,         Launch(Breed::Missile, 1),  420,  30, 190),
        Breed::Emitter    => (  6,  250,   0, Fixed,         Beam,                       520,  50, 110),
        Breed::Mine       => (  1,    0,   0, Fixed,         Detonate,                    95,  40,  30),
        Breed::Missile    => (  1,    0, 280, Chase,         Detonate,                  3000,   0, 220),
        Breed::Station    => (  6,  400,   0, Fixed,         None,                         0,   0,   0),
        Breed::Mothership => ( 50, 3000,  90, Approach(290), shots(12, 190, 30),         520,  40, 200),
    };
    let retreats = matches!(breed, Breed::Wing | Breed::Lancer | Breed::Hulk | Breed::Bomber | Breed::Warden);
    Traits { health, points, speed, movement, weapon: Weapon { attack, range, wind_up, reload }, retreats }
}

/// The blast that an enemy of this breed makes by itself, if any.
pub(super) fn blast(breed: Breed) -> Option<Blast> {
    let (radius, damage, hits_ships) = match breed {
        Breed::Mine => (130, 4, true),
        Breed::Missile => (40, 0, true),
        Breed::Station => (260, 6, false),
        Breed::Mothership => (700, u8::MAX, false),
        _ => return None,
    };
    Some(Blast { radius, damage, hits_ships })
}

/// Whether it carries parts, which shield it.
pub(super) fn is_host(breed: Breed) -> bool {
    matches!(breed, Breed::Station | Breed::Mothership)
}
