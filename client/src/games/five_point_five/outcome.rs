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
    // Whoever has left is placed last, whatever they had won by then.
    let merits = ships.clone().map(|ship| (ship.status != Status::Left, ship.wins, ship.score));
    if let Some(goal) = view.goal {
        let leader = ending::sole_best(merits.clone());
        return Some(match leader.filter(|seat| view.ships[seat.index()].score >= goal) {
            Some(seat) => format!("{} reached {goal} points first.", roster.subject(seat)),
            None => ending::leader_after(roster, merits, &rounds),
        });
    }
    let best = ships.clone().max_by_key(|ship| ship.wins)?;
    if best.team.is_none() {
        let reached =
            ending::first_to(roster, ships.clone().map(|ship| ship.wins), view.wins_needed, "round");
        return reached.or_else(|| Some(ending::leader_after(roster, merits, &rounds)));
    }
    let who = side_name(roster, best);
    Some(match view.wins_needed {
        needed if best.wins < needed => format!("The match reached its limit of {rounds}."),
        1 => format!("{who} won the deciding round."),
        needed => format!("{who} was first to {}.", count(needed, "round")),
    })
}

#[cfg(test)]
mod tests {
    use seedcade_shared::game::BotLevel;

    use super::{super::fixtures, *};

    #[test]
    fn a_player_who_has_left_is_never_said_to_have_had_the_lead() {
        let mut view = fixtures::views(3).find(|view| view.decided).unwrap();
        view.wins_needed = 9;
        (view.ships[0].wins, view.ships[0].status, view.ships[1].wins) = (8, Status::Left, 7);
        let roster = Roster::of_bots(&[BotLevel::Easy; 3]);
        let sentence = of_match(&view, &roster).unwrap();
        assert!(sentence.starts_with(&format!("{} had the lead", roster.name(Seat(1)))), "{sentence}");
    }
}
