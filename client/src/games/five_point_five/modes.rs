//! What the menus and the match say about teams, races and arenas.

use seedcade_shared::{
    Seat,
    game::Settings,
    games::five_point_five::{ArenaKind, Mode, View},
};

use super::art;
use crate::{stage::Team, wording::count};

pub(super) const ARENAS: [ArenaKind; 5] =
    [ArenaKind::BlackHole, ArenaKind::Portals, ArenaKind::Pulsar, ArenaKind::Bumpers, ArenaKind::Current];

fn mode_in(settings: &Settings) -> Mode {
    match settings.get("mode") {
        Some(1) => Mode::Teams,
        Some(2) => Mode::Race,
        _ => Mode::Classic,
    }
}

/// A race has a goal in place of a number of rounds to win.
pub(super) fn uses_setting(name: &str, settings: &Settings) -> bool {
    name != if mode_in(settings) == Mode::Race { "wins" } else { "goal" }
}

pub(super) fn team(number: u8) -> Team {
    Team { name: ["Blue", "Orange"][usize::from(number % 2)], color: art::team_color(number) }
}

/// The team that a seat will be on. The first half of the seats, rounded up, is the first team.
pub(super) fn team_of(settings: &Settings, seat: Seat, seats: usize) -> Option<Team> {
    (mode_in(settings) == Mode::Teams).then(|| team((seat.index() >= seats.div_ceil(2)).into()))
}

/// Says what a seat is playing for.
pub(super) fn goal(view: &View, seat: Seat) -> String {
    match (view.goal, view.ships.get(seat.index()).and_then(|ship| ship.team)) {
        (Some(goal), _) => format!("First to {goal} points wins."),
        (_, Some(number)) => format!("You fly for the {} team.", team(number).name),
        _ => format!("Clear the rocks. Win {}.", count(view.wins_needed, "duel")),
    }
}

/// Says what changes when the last rock breaks.
pub(super) fn duel_rule(mode: Mode) -> &'static str {
    match mode {
        Mode::Teams => "Shots hurt now. Last team wins.",
        Mode::Race => "Shots hurt now. Kills score big.",
        _ => "Shots hurt now. Last ship wins.",
    }
}

/// Returns an arena's name, and what it does.
pub(super) fn arena_words(kind: ArenaKind) -> (&'static str, &'static str) {
    match kind {
        ArenaKind::BlackHole => ("Black hole", "It pulls everything in. Its core hurts."),
        ArenaKind::Portals => ("Portals", "Fly or fire in one, and out of the other."),
        ArenaKind::Pulsar => ("Pulsar", "Its beams hurt. Dash through them."),
        ArenaKind::Bumpers => ("Bumpers", "Ships and shots bounce off them."),
        _ => ("Current", "The ring carries everything round."),
    }
}

#[cfg(test)]
mod tests {
    use seedcade_shared::{Seed, game::BotLevel, games, games::five_point_five::ID, replay::Exhibition};

    use super::*;

    #[test]
    fn the_menus_work_out_the_same_mode_and_teams_as_the_rules() {
        for (mode, seats) in (0..3).flat_map(|mode| (2..=5).map(move |seats| (mode, seats))) {
            let mut setup = games::find(ID).unwrap().setup(Seed::Open(1), seats);
            setup.settings.insert("mode".into(), mode);
            let bots = vec![BotLevel::Easy; seats.into()];
            let view: View = Exhibition::new(setup.clone(), &bots).unwrap().view().unwrap();
            assert_eq!(mode_in(&setup.settings), view.mode);
            for ship in &view.ships {
                assert_eq!(team_of(&setup.settings, ship.seat, seats.into()), ship.team.map(team));
            }
        }
    }
}
