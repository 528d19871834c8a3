//! Chooses what the camera looks at.

use macroquad::prelude::Vec2;
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::five_point_five::{Event, Phase, Rock, Ship, Status, View},
    session::Mirror,
};

use super::{
    camera::{Framing, Subject},
    motion::Motion,
};
use crate::stage::px;

/// The camera looks this many ticks ahead of a ship, which makes up for its own lag.
const LEAD_TICKS: f32 = 26.0;
const LONGEST_LEAD: f32 = 190.0;
/// After a round, the camera stays on the winner for this long.
pub(super) const LINGER_TICKS: u32 = TICKS_PER_SECOND * 6 / 5;
/// When no more rocks than this are left, they are worth finding.
const FEW_ROCKS: usize = 3;

/// The destruction of a ship.
#[derive(Debug, Clone, Copy)]
pub(super) struct Kill {
    pub(super) victim: Seat,
    pub(super) by: Option<Seat>,
    pub(super) at: Vec2,
}

impl Kill {
    pub(super) fn of(event: &Event) -> Option<Self> {
        let &Event::Destroyed { seat, by, pos, .. } = event else { return None };
        Some(Self { victim: seat, by, at: px(pos) })
    }

    /// The kill that ended the round, if the round is over and one did, and how many ticks ago it was.
    pub(super) fn deciding(mirror: &Mirror) -> Option<(Self, u32)> {
        let view = mirror.confirmed::<View>().filter(|view| matches!(view.phase, Phase::RoundOver { .. }))?;
        let last_tick = mirror.rewind(view.phase_ticks + 1).step::<Event>()?;
        Some((last_tick.iter().find_map(Self::of)?, view.phase_ticks))
    }
}

/// The last few rocks, or none while there are many.
pub(super) fn last_rocks(view: &View) -> &[Rock] {
    if view.rocks.len() <= FEW_ROCKS { &view.rocks } else { &[] }
}

/// Frames the ships in play, the last rocks, and the `wreck` of a ship that has just been destroyed.
pub(super) fn of_play(view: &View, motion: &Motion, own: &[Seat], wreck: Option<Vec2>) -> Framing {
    let own = || view.ships.iter().filter(|ship| own.contains(&ship.seat) && ship.status != Status::Left);
    let (room, closest_scale) = match view.phase {
        Phase::Countdown => return Framing::default(),
        Phase::RoundOver { .. } if view.phase_ticks > LINGER_TICKS => return Framing::default(),
        // The view is whole by the time that a destroyed player appears at the edge.
        _ if own().any(|ship| ship.status == Status::Destroyed && ship.dash.is_some()) => {
            return Framing::default();
        }
        // Rocks come from every side, so the view is wider while there are any.
        Phase::Rocks => (240.0, 0.72),
        _ => (200.0, 0.9),
    };
    // A destroyed ship drifts on unseen, and is not worth following.
    let required = own().filter(|ship| ship.status != Status::Destroyed).map(|ship| subject(motion, ship));
    let ships = view.ships.iter().filter(|ship| ship.status.is_in_play()).map(|ship| subject(motion, ship));
    let places = last_rocks(view).iter().map(|rock| px(rock.pos)).chain(wreck).map(still);
    let (required, wanted) = (required.collect(), ships.chain(places).collect());
    Framing { required, wanted, room, closest_scale, ..Framing::default() }
}

/// Frames a kill that is being shown again: the victim and the killer.
pub(super) fn of_kill(view: &View, motion: &Motion, kill: Kill) -> Framing {
    let place = |seat: Seat| {
        view.ships.get(seat.index()).filter(|ship| ship.status.is_in_play()).map(|ship| motion.pose(ship).0)
    };
    Framing {
        required: [place(kill.victim).unwrap_or(kill.at)]
            .into_iter()
            .chain(kill.by.and_then(place))
            .map(still)
            .collect(),
        wanted: Vec::new(),
        room: 150.0,
        closest_scale: 1.5,
        ..Framing::default()
    }
}

fn subject(motion: &Motion, ship: &Ship) -> Subject {
    Subject { at: motion.pose(ship).0, lead: (px(ship.vel) * LEAD_TICKS).clamp_length_max(LONGEST_LEAD) }
}

fn still(at: Vec2) -> Subject {
    Subject { at, lead: Vec2::ZERO }
}

#[cfg(test)]
mod tests {
    use super::{super::fixtures, *};

    /// How many subjects are required, and how many are wanted.
    fn counts(view: &View, own: &[Seat]) -> (usize, usize) {
        let framing = of_play(view, &Motion::default(), own, None);
        (framing.required.len(), framing.wanted.len())
    }

    #[test]
    fn every_own_ship_is_required_and_every_ship_in_play_is_wanted() {
        let mut view = fixtures::in_play(4);
        view.ships[3].status = Status::Destroyed;
        assert_eq!([counts(&view, &[Seat(0), Seat(2)]), counts(&view, &[])], [(2, 3), (0, 3)]);
    }

    #[test]
    fn the_whole_arena_shows_in_the_countdown_and_to_a_player_at_the_edge() {
        assert_eq!(counts(&fixtures::views(3).next().unwrap(), &[Seat(0)]), (0, 0));
        let mut view = fixtures::in_play(3);
        (view.ships[0].status, view.ships[0].at_edge) = (Status::Destroyed, true);
        assert_eq!([counts(&view, &[Seat(0)]), counts(&view, &[Seat(1)])], [(0, 0), (1, 2)]);
    }
}
