//! What sets Sector 7G and Hoshi apart.

use crate::{
    TICKS_PER_SECOND,
    game::{Contest, GameInfo},
    games::flight::{HOSHI, SECTOR_7G},
};

/// The rules that differ between Sector 7G and Hoshi.
pub(crate) trait FlightMode: Clone + Send + 'static {
    const INFO: GameInfo;
    /// The name under which the standings count cleared levels.
    const LEVELS_STAT: &'static str;
    /// Whether the picture turns with the ship. If it does, an aim is measured from the ship's nose and not
    /// from north.
    const TURNS_WITH_SHIP: bool;
    /// Whether a level's nodes must be collected to clear it.
    const NEEDS_NODES: bool;
    /// How long enemies patrol before they hunt, unless a ship comes near.
    const PATROL_TICKS: u16;
}

const fn info(id: &'static str, name: &'static str, summary: &'static str) -> GameInfo {
    GameInfo::real_time(
        id,
        name,
        summary,
        &[
            "left", "right", "thrust", "fire", "aim", "aim_1", "aim_2", "aim_4", "aim_8", "aim_16", "aim_32",
            "aim_64",
        ],
    )
    .with_seats(1, 4)
    .with_contest(Contest::TeamScore)
}

#[derive(Clone)]
pub(crate) struct Sector7G;

impl FlightMode for Sector7G {
    const INFO: GameInfo = info(
        SECTOR_7G,
        "Sector 7G",
        "Follow the lines to every node and enemy, while the stars spin round you.",
    );
    const LEVELS_STAT: &'static str = "sectors";
    const TURNS_WITH_SHIP: bool = true;
    const NEEDS_NODES: bool = true;
    const PATROL_TICKS: u16 = 60 * TICKS_PER_SECOND as u16;
}

#[derive(Clone)]
pub(crate) struct Hoshi;

impl FlightMode for Hoshi {
    const INFO: GameInfo =
        info(HOSHI, "Hoshi", "Watch the radar, and outfly endless waves that intercept and flank.");
    const LEVELS_STAT: &'static str = "waves";
    const TURNS_WITH_SHIP: bool = false;
    const NEEDS_NODES: bool = false;
    const PATROL_TICKS: u16 = 0;
}
