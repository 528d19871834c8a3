//! Party points. A seat gets up to 100 for the share of its rivals that it has beaten, and a tie counts as half.
//! So the average at a table of any size is 50.

use std::cmp::Reverse;

use crate::{
    PlayerId,
    game::{Contest, Standing},
    protocol::{MatchResult, PartyStanding},
};

const MOST_POINTS: usize = 100;

/// Who gets points for a round. A bot that only fills an odd seat is there for one round, so it gets none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scored {
    Players,
    Everyone,
}

/// What one round gives to each person and bot in it. In a score game all tables have run the same level, so
/// everyone in the round is a rival. Otherwise one's rivals are at one's own table.
pub(super) fn of_round(contest: Contest, results: &[&MatchResult], scored: Scored) -> Vec<PartyStanding> {
    let is_one_field = contest != Contest::Versus && results.len() > 1;
    let merit = |result: &MatchResult, seat: &Standing| match contest {
        // A team's score grows about in step with its size, so teams are compared by their score for each seat.
        Contest::TeamScore => seat.score.saturating_mul(100) / result.standings.len() as i64,
        _ if is_one_field => seat.score,
        _ => -i64::from(seat.place),
    };
    // A team is one rival, however many seats it has.
    let rivals_at_a_table = if contest == Contest::TeamScore { 1 } else { usize::MAX };
    let mut awards = Vec::new();
    for result in results {
        let field = if is_one_field { results } else { std::slice::from_ref(result) };
        let rivals = field
            .iter()
            .flat_map(|it| it.standings.iter().take(rivals_at_a_table).map(|seat| merit(it, seat)));
        let merits: Vec<_> = rivals.collect();
        for seat in result.standings.iter().filter(|seat| seat.player.is_some() || scored == Scored::Everyone)
        {
            let own = merit(result, if contest == Contest::TeamScore { &result.standings[0] } else { seat });
            let is_earlier_on_couch =
                |other: &&Standing| other.player == seat.player && other.seat < seat.seat;
            let on_couch = result.standings.iter().filter(is_earlier_on_couch).count() as u8;
            let nth = if seat.player.is_some() { on_couch } else { seat.seat.0 };
            awards.push(PartyStanding {
                player: seat.player,
                nth,
                points: points(own, &merits),
                played: 1,
                place: 0,
            });
        }
    }
    awards
}

/// `field` includes `own`. Someone with no rival gets the average.
fn points(own: i64, field: &[i64]) -> u32 {
    let beaten = field.iter().filter(|&&other| other < own).count();
    let tied = field.iter().filter(|&&other| other == own).count().saturating_sub(1);
    let (halves, out_of) = if field.len() > 1 { (2 * beaten + tied, 2 * (field.len() - 1)) } else { (1, 2) };
    ((MOST_POINTS * halves + out_of / 2) / out_of) as u32
}

/// Adds a round's points to a score.
pub(super) fn add(score: &mut Vec<PartyStanding>, awards: &[PartyStanding]) {
    for award in awards {
        match score.iter_mut().find(|known| (known.player, known.nth) == (award.player, award.nth)) {
            Some(known) => {
                known.points = known.points.saturating_add(award.points);
                known.played = known.played.saturating_add(award.played);
            }
            None => score.push(*award),
        }
    }
}

/// A party's score, best first and with its places. It also lists each of `present` who has not played yet.
pub fn party_standings(
    score: &[PartyStanding],
    present: impl Iterator<Item = PlayerId>,
) -> Vec<PartyStanding> {
    let mut ranked = score.to_vec();
    add(&mut ranked, &present.map(|player| no_points(player, 0)).collect::<Vec<_>>());
    ranked.sort_by_key(|standing| (Reverse(standing.points), standing.played == 0));
    let points: Vec<_> = ranked.iter().map(|standing| standing.points).collect();
    for standing in &mut ranked {
        standing.place =
            u8::try_from(1 + points.partition_point(|&other| other > standing.points)).unwrap_or(u8::MAX);
    }
    ranked
}

pub(super) fn no_points(player: PlayerId, place: u8) -> PartyStanding {
    PartyStanding { player: Some(player), nth: 0, points: 0, played: 0, place }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{MatchId, Seat, Seed, game::BotLevel};

    /// A result from each seat's player, place and score. Player 0 is a bot.
    fn result(seats: &[(u64, u8, i64)]) -> MatchResult {
        let standing = |(seat, &(player, place, score)): (Seat, _)| Standing {
            seat,
            player: (player > 0).then(|| PlayerId::from_bits(player)),
            bot: (player == 0).then_some(BotLevel::Medium),
            place,
            score,
            stats: [].into(),
        };
        let standings = Seat::all().zip(seats).map(standing).collect();
        MatchResult {
            id: MatchId::from_bits(0),
            standings,
            players: vec![],
            unranked: None,
            seed: Seed::Open(0),
        }
    }

    fn round(contest: Contest, tables: &[&[(u64, u8, i64)]]) -> Vec<u32> {
        let results: Vec<_> = tables.iter().map(|table| result(table)).collect();
        of_round(contest, &results.iter().collect::<Vec<_>>(), Scored::Players)
            .iter()
            .map(|award| award.points)
            .collect()
    }

    #[test]
    fn a_win_is_worth_the_same_at_a_table_of_any_size() {
        let tables: [&[_]; 3] = [
            &[(1, 1, 5), (2, 2, 9), (3, 3, 0), (4, 4, 0)],
            &[(5, 1, 0), (6, 2, 0), (7, 2, 0)],
            &[(0, 1, 0), (8, 2, 0)],
        ];
        assert_eq!(round(Contest::Versus, &tables), [100, 67, 33, 0, 100, 25, 25, 0]);
    }

    #[test]
    fn scores_on_one_level_are_compared_across_the_tables() {
        let tables: [&[_]; 3] = [&[(1, 1, 10)], &[(2, 1, 90)], &[(3, 1, 40)]];
        assert_eq!(round(Contest::Score, &tables), [0, 100, 50]);
    }

    #[test]
    fn teams_are_compared_by_their_score_for_each_seat_and_a_lone_team_gets_the_average() {
        let (three, two): (&[_], &[_]) = (&[(1, 1, 70), (2, 1, 70), (3, 3, 70)], &[(4, 1, 50), (5, 1, 50)]);
        assert_eq!(round(Contest::TeamScore, &[three, two]), [0, 0, 0, 100, 100]);
        assert_eq!(round(Contest::TeamScore, &[three]), [50; 3]);
    }

    #[test]
    fn each_person_on_a_couch_and_each_bot_has_a_score_of_their_own() {
        let awards =
            of_round(Contest::Versus, &[&result(&[(1, 3, 0), (1, 1, 0), (0, 2, 0)])], Scored::Everyone);
        let mut score = awards.clone();
        add(&mut score, &awards);
        let ranked = party_standings(&score, [PlayerId::from_bits(1), PlayerId::from_bits(2)].into_iter());
        let rows: Vec<_> =
            ranked.iter().map(|it| (it.player.is_some(), it.nth, it.points, it.played, it.place)).collect();
        assert_eq!(
            rows,
            [(true, 1, 200, 2, 1), (false, 2, 100, 2, 2), (true, 0, 0, 2, 3), (true, 0, 0, 0, 3)]
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn the_average_is_fifty_and_a_better_result_earns_more(field in prop::collection::vec(0..8_i64, 1..=32)) {
            let total: u32 = field.iter().map(|&own| points(own, &field)).sum();
            prop_assert!(2 * total.abs_diff(50 * field.len() as u32) <= field.len() as u32);
            for pair in field.windows(2) {
                prop_assert_eq!(points(pair[0], &field).cmp(&points(pair[1], &field)), pair[0].cmp(&pair[1]));
            }
        }
    }
}
