//! The sentences that several games use to say why a match ended.

use seedcade_shared::{Seat, TICKS_PER_SECOND};

use crate::{roster::Roster, wording::count};

/// Names the seat whose tally has reached `needed`, if one has. `tallies` are in seat order.
pub(super) fn first_to(
    roster: &Roster,
    tallies: impl IntoIterator<Item = u8>,
    needed: u8,
    noun: &str,
) -> Option<String> {
    let (seat, _) = (0..).map(Seat).zip(tallies).find(|&(_, tally)| tally >= needed)?;
    let (who, was) = (roster.subject(seat), if roster.solo() == Some(seat) { "were" } else { "was" });
    Some(match needed {
        1 => format!("{who} won the deciding {noun}."),
        _ => format!("{who} {was} first to {}.", count(needed, noun)),
    })
}

/// Names the seat that was ahead when a match had lasted its full `length`, such as "3 rounds".
pub(super) fn leader_after<T: Ord>(
    roster: &Roster,
    merits: impl IntoIterator<Item = T>,
    length: &str,
) -> String {
    match sole_best(merits) {
        Some(seat) => format!("{} had the lead after {length}.", roster.subject(seat)),
        None => format!("The lead was shared after {length}."),
    }
}

/// The seat with the highest merit, unless several share it. `merits` are in seat order.
pub(super) fn sole_best<T: Ord>(merits: impl IntoIterator<Item = T>) -> Option<Seat> {
    let merits: Vec<_> = merits.into_iter().collect();
    let best = merits.iter().max()?;
    let mut leaders = (0..).map(Seat).zip(&merits).filter(|&(_, merit)| merit == best);
    leaders.next().filter(|_| leaders.next().is_none()).map(|(seat, _)| seat)
}

/// Says that a run has lasted its hour. It does so a few seconds early, because a view's `ticks` leave out
/// the countdown.
pub(super) fn time_limit(ticks: u32) -> Option<String> {
    (ticks >= (60 * 60 - 4) * TICKS_PER_SECOND).then(|| "Time ran out after an hour.".into())
}

#[cfg(test)]
mod tests {
    use seedcade_shared::game::BotLevel;

    use super::*;

    fn roster(own: &[u8]) -> Roster {
        let mut roster = Roster::of_bots(&[BotLevel::Easy; 2]);
        roster.own = own.iter().copied().map(Seat).collect();
        roster
    }

    #[test]
    fn only_a_player_who_has_the_device_alone_is_called_you() {
        let said = |own| first_to(&roster(own), [0, 2], 2, "round").unwrap();
        assert_eq!(said(&[1]), "You were first to 2 rounds.");
        let named = format!("{} was first to 2 rounds.", roster(&[]).name(Seat(1)));
        assert_eq!([said(&[]), said(&[0]), said(&[0, 1])], [named.as_str(); 3]);
    }

    #[test]
    fn a_tie_names_no_leader() {
        assert_eq!(leader_after(&roster(&[0]), [5, 4], "3 bouts"), "You had the lead after 3 bouts.");
        assert_eq!(leader_after(&roster(&[0]), [4, 4], "3 bouts"), "The lead was shared after 3 bouts.");
    }

    #[test]
    fn time_runs_out_only_at_the_end_of_the_hour() {
        assert_eq!(
            [3590, 3597].map(|seconds| time_limit(seconds * TICKS_PER_SECOND).is_some()),
            [false, true]
        );
    }
}
