//! Says who won a round, and why the match ended.

use seedcade_shared::{
    Seat,
    games::five_point_five::{Phase, Ship, Status, View},
};

use super::modes;
use crate::{games::ending, roster::Roster, wording::count};

/// Names the side that a ship is on, at the start of a sentence.
pub(super) fn side_name(roster: &Roster, ship: &Ship) -> String {
    ship.team.map_or(roster.name(ship.seat).to_string(), |team| format!("{} team", modes::team(team).name))
}

/// Returns the headline and the sentence for a round that `winner` has won, or in a race is leading after.
pub(super) fn of_round(view: &View, roster: &Roster, winner: &Ship) -> (String, String) {
    let own = roster.solo().and_then(|seat| view.ships.get(seat.index()));
    let is_own =
        own.is_some_and(|own| own.seat == winner.seat || own.team.is_some() && own.team == winner.team);
    let who = side_name(roster, winner);
    let prize = match view.goal {
        Some(goal) if !view.decided => {
            let lead = if is_own { "You lead".into() } else { format!("{who} leads") };
            return (
                "Round over".into(),
                format!("{lead}, with {} to go.", goal.saturating_sub(winner.score)),
            );
        }
        Some(_) => "race",
        None if winner.wins >= view.wins_needed => "match",
        None => "round",
    };
    let headline = if is_own { "You win".into() } else { format!("{prize} over") };
    if is_own && winner.team.is_none() {
        (headline, format!("The {prize} is yours."))
    } else {
        (headline, format!("{who} wins the {prize}."))
    }
}

/// Says why the match ended, if the rules have ended it and nobody won just by staying.
pub(super) fn of_match(view: &View, roster: &Roster) -> Option<String> {
    let side = |ship: &Ship| ship.team.map_or(ship.seat, Seat);
    let mut staying = view.ships.iter().filter(|ship| ship.status != Status::Left).map(side);
    let first = staying.next()?;
    if !view.decided || !matches!(view.phase, Phase::RoundOver { .. }) || staying.all(|other| other == first)
    {
        return None;
    }
    let (ships, rounds) = (view.ships.iter(), count(view.round, "round"));
    if let Some(goal) = view.goal {
        let leader = ending::sole_best(ships.clone().map(|ship| ship.score));
        return Some(match leader.filter(|seat| view.ships[seat.index()].score >= goal) {
            Some(seat) => format!("{} reached {goal} points first.", ending::subject(roster, seat)),
            None => ending::leader_after(roster, ships.map(|ship| ship.score), &rounds),
        });
    }
    let best = ships.clone().max_by_key(|ship| ship.wins)?;
    if best.team.is_none() {
        let reached =
            ending::first_to(roster, ships.clone().map(|ship| ship.wins), view.wins_needed, "round");
        return reached
            .or_else(|| Some(ending::leader_after(roster, ships.map(|it| (it.wins, it.score)), &rounds)));
    }
    let who = side_name(roster, best);
    Some(match view.wins_needed {
        needed if best.wins < needed => format!("The match reached its limit of {rounds}."),
        1 => format!("{who} won the deciding round."),
        needed => format!("{who} was first to {}.", count(needed, "round")),
    })
}
