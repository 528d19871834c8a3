//! The rules of a knockout: the draw, the byes, and who goes on.

use crate::{
    PlayerId,
    protocol::{Knockout, MatchResult, Pairing},
};

impl Knockout {
    /// Draws a bracket for `seeded`, who are listed best first. The best get the byes, and meet as late as they can.
    pub(super) fn draw(seeded: &[PlayerId]) -> Self {
        let mut order = vec![0];
        while order.len() < seeded.len() {
            let last = 2 * order.len() - 1;
            order = order.into_iter().flat_map(|seed| [seed, last - seed]).collect();
        }
        let pairing = |&seeds: &[usize; 2]| Pairing {
            players: seeds.map(|it| seeded.get(it).copied()),
            ..Pairing::default()
        };
        let first: Vec<_> = order.as_chunks().0.iter().map(pairing).collect();
        let next = |stage: &Vec<Pairing>| Some(vec![Pairing::default(); stage.len() / 2]);
        let stages = std::iter::successors(Some(first.clone()), next).take_while(|stage| !stage.is_empty());
        let mut bracket = Self { stages: stages.collect() };
        for (index, pairing) in first.into_iter().enumerate() {
            if let [Some(player), None] = pairing.players {
                bracket.advance(0, index, player);
            }
        }
        bracket
    }

    /// Everyone in the draw.
    pub(super) fn entrants(&self) -> impl Iterator<Item = PlayerId> {
        self.stages.first().into_iter().flatten().flat_map(|pairing| pairing.players).flatten()
    }

    /// The pairs who are to play next.
    pub fn due(&self) -> Vec<[PlayerId; 2]> {
        self.stages.iter().flatten().filter_map(Pairing::due).collect()
    }

    pub(super) fn champion(&self) -> Option<PlayerId> {
        self.stages.last()?.first()?.winner
    }

    /// The champion, the other finalist and the losing semi-finalists, each with their place.
    pub(super) fn podium(&self) -> Vec<(PlayerId, u8)> {
        let Some(champion) = self.champion() else { return Vec::new() };
        let losers = self.stages.iter().rev().zip([2, 3]).flat_map(|(stage, place)| {
            stage.iter().filter_map(move |pairing| Some((pairing.loser()?, place)))
        });
        [(champion, 1)].into_iter().chain(losers).collect()
    }

    /// A tie is played again. After a second tie, the player who is listed first goes on.
    pub(super) fn record(&mut self, result: &MatchResult) {
        let place =
            |player| result.standings.iter().find(|seat| seat.player == Some(player)).map(|seat| seat.place);
        self.decide(|pairing, [first, second]| {
            let (own, other) = place(first).zip(place(second))?;
            let is_played_again = own == other && !std::mem::replace(&mut pairing.tied, true);
            (!is_played_again).then_some(if own <= other { first } else { second })
        });
    }

    /// Decides each due pairing that lacks a player. If both are absent, the one who is listed first goes on.
    pub(super) fn forfeit(&mut self, is_absent: impl Fn(PlayerId) -> bool) {
        self.decide(|pairing, [first, second]| {
            pairing.forfeited = is_absent(first) || is_absent(second);
            pairing.forfeited.then_some(if is_absent(second) { first } else { second })
        });
    }

    /// Asks `judge` for the winner of each pairing that is due now, but of none that becomes due as a result.
    fn decide(&mut self, judge: impl Fn(&mut Pairing, [PlayerId; 2]) -> Option<PlayerId>) {
        for stage in (0..self.stages.len()).rev() {
            for index in 0..self.stages[stage].len() {
                let pairing = &mut self.stages[stage][index];
                if let Some(winner) = pairing.due().and_then(|players| judge(pairing, players)) {
                    self.advance(stage, index, winner);
                }
            }
        }
    }

    fn advance(&mut self, stage: usize, index: usize, winner: PlayerId) {
        self.stages[stage][index].winner = Some(winner);
        if let Some(next) = self.stages.get_mut(stage + 1).and_then(|next| next.get_mut(index / 2)) {
            next.players[index % 2] = Some(winner);
        }
    }
}

impl Pairing {
    fn due(&self) -> Option<[PlayerId; 2]> {
        let [first, second] = self.players;
        self.winner.is_none().then_some([first?, second?])
    }

    fn loser(&self) -> Option<PlayerId> {
        let winner = self.winner?;
        self.players.into_iter().flatten().find(|&player| player != winner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn players(count: u64) -> Vec<PlayerId> {
        (0..count).map(PlayerId::from_bits).collect()
    }

    #[test]
    fn the_best_seeds_get_the_byes_and_meet_last_in_a_field_of_any_size() {
        for count in 2..=32 {
            let seeded = players(count);
            let (mut bracket, mut matches) = (Knockout::draw(&seeded), 0);
            let mut byes: Vec<_> = bracket.stages[0].iter().filter_map(|pairing| pairing.winner).collect();
            byes.sort();
            assert_eq!(byes, seeded[..seeded.len().next_power_of_two() - seeded.len()]);
            while bracket.champion().is_none() {
                matches += bracket.due().len();
                bracket.decide(|_, players| players.into_iter().min());
            }
            let mut podium = bracket.podium();
            podium.sort();
            assert_eq!(podium, seeded.iter().copied().zip([1, 2, 3, 3]).collect::<Vec<_>>());
            assert_eq!(matches, seeded.len() - 1);
        }
    }

    #[test]
    fn a_forfeit_decides_only_the_pairings_that_were_due() {
        let seeded = players(4);
        let mut bracket = Knockout::draw(&seeded);
        bracket.forfeit(|player| player != seeded[3]);
        assert_eq!(bracket.due(), [[seeded[3], seeded[1]]]);
        assert!(bracket.stages[0].iter().all(|pairing| pairing.forfeited));
    }

    #[test]
    fn fewer_than_two_players_make_no_bracket() {
        assert!([0, 1].iter().all(|&count| Knockout::draw(&players(count)).stages.is_empty()));
    }
}
