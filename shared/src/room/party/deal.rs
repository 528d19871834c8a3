//! Deals a party to tables of even sizes, so that people meet those whom they have not played lately.

use crate::{PlayerId, rng::Rng};

/// The best of this many shuffles is kept, because swapping players can get stuck short of the best deal.
const ATTEMPTS: usize = 8;
/// What a past meeting costs. Each later round adds one, so that of two repeats the older one is chosen.
const COST_OF_A_MEETING: u32 = 100;

/// A device that is to be dealt. Its seats stay together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entrant {
    pub(crate) player: PlayerId,
    pub(crate) seats: u8,
}

/// Deals `entrants` to the fewest tables of at most `table_size` seats. `past` gives the players of earlier
/// matches, each with the number of its round.
pub(super) fn deal<'a>(
    entrants: &[Entrant],
    table_size: u8,
    past: impl Iterator<Item = (u32, &'a [PlayerId])>,
    rng: &mut Rng,
) -> Vec<Vec<Entrant>> {
    let costs = Costs::new(entrants, past);
    let attempt = |_| {
        let mut tables = spread(entrants, table_size, rng);
        while swap_for_the_better(&mut tables, entrants, &costs) {}
        tables
    };
    let best =
        (0..ATTEMPTS).map(attempt).min_by_key(|tables| tables.iter().map(|it| costs.of(it)).sum::<u32>());
    best.into_iter().flatten().map(|table| table.into_iter().map(|index| entrants[index]).collect()).collect()
}

/// What it costs to seat each two entrants together. An entrant's cost with themself is that of sitting alone.
struct Costs(Vec<Vec<u32>>);

impl Costs {
    fn new<'a>(entrants: &[Entrant], past: impl Iterator<Item = (u32, &'a [PlayerId])>) -> Self {
        let mut costs = vec![vec![0; entrants.len()]; entrants.len()];
        for (round, players) in past {
            let met: Vec<_> =
                (0..entrants.len()).filter(|&it| players.contains(&entrants[it].player)).collect();
            for &one in &met {
                let others = met.iter().filter(|&&other| other != one || players.len() == 1);
                others.for_each(|&other| costs[one][other] += COST_OF_A_MEETING + round);
            }
        }
        Self(costs)
    }

    fn of(&self, table: &[usize]) -> u32 {
        match *table {
            [alone] => self.0[alone][alone],
            _ => {
                (0..table.len()).flat_map(|at| table[..at].iter().map(move |&it| self.0[table[at]][it])).sum()
            }
        }
    }
}

/// Shuffles the entrants, and seats each at the emptiest table. The tables hold indices into `entrants`.
fn spread(entrants: &[Entrant], table_size: u8, rng: &mut Rng) -> Vec<Vec<usize>> {
    let seats =
        |table: &Vec<usize>| table.iter().map(|&index| usize::from(entrants[index].seats)).sum::<usize>();
    let mut order: Vec<_> = (0..entrants.len()).collect();
    rng.shuffle(&mut order);
    // Large couches go first, while there is still room for them.
    order.sort_by_key(|&index| std::cmp::Reverse(entrants[index].seats));
    let spread_over = |count| {
        let mut tables = vec![Vec::new(); count];
        for &index in &order {
            tables.iter_mut().min_by_key(|table| seats(table))?.push(index);
        }
        tables.iter().all(|table| seats(table) <= table_size.into()).then_some(tables)
    };
    (seats(&order).div_ceil(table_size.into())..=entrants.len()).find_map(spread_over).unwrap_or_default()
}

/// Makes every swap of two equal entrants that lowers the cost, and returns whether there was one.
fn swap_for_the_better(tables: &mut [Vec<usize>], entrants: &[Entrant], costs: &Costs) -> bool {
    let mut has_swapped = false;
    for split in 1..tables.len() {
        let (earlier, [table, ..]) = tables.split_at_mut(split) else { continue };
        for other in earlier {
            let other_seats = other.len();
            for (here, there) in
                (0..table.len()).flat_map(|here| (0..other_seats).map(move |there| (here, there)))
            {
                if entrants[table[here]].seats != entrants[other[there]].seats {
                    continue;
                }
                let before = costs.of(table) + costs.of(other);
                std::mem::swap(&mut table[here], &mut other[there]);
                if costs.of(table) + costs.of(other) < before {
                    has_swapped = true;
                } else {
                    std::mem::swap(&mut table[here], &mut other[there]);
                }
            }
        }
    }
    has_swapped
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::{Seed, rng::Rng};

    fn entrants(couches: &[u8]) -> Vec<Entrant> {
        (0..).zip(couches).map(|(id, &seats)| Entrant { player: PlayerId::from_bits(id), seats }).collect()
    }

    /// The tables of several rounds in a row.
    fn play(people: usize, table_size: u8, rounds: u32, seed: u64) -> Vec<(u32, Vec<PlayerId>)> {
        let (mut past, mut rng) = (Vec::<(u32, Vec<_>)>::new(), Rng::new(Seed::Open(seed), &[]));
        for round in 0..rounds {
            let earlier = past.iter().map(|(round, players)| (*round, players.as_slice()));
            let tables = deal(&entrants(&vec![1; people]), table_size, earlier, &mut rng);
            past.extend(tables.iter().map(|table| (round, table.iter().map(|it| it.player).collect())));
        }
        past
    }

    fn repeated_pairs(past: &[(u32, Vec<PlayerId>)]) -> usize {
        let pairs = past.iter().flat_map(|(_, table)| {
            table.iter().flat_map(move |one| {
                table.iter().filter(move |other| one < other).map(move |other| (one, other))
            })
        });
        pairs.clone().count() - pairs.collect::<BTreeSet<_>>().len()
    }

    #[test]
    fn nobody_meets_twice_while_there_are_others_to_meet() {
        for (people, table_size, rounds) in
            [(4, 2, 3), (6, 2, 3), (13, 2, 8), (32, 2, 12), (32, 5, 3), (16, 4, 2)]
        {
            for seed in 0..5 {
                assert_eq!(
                    repeated_pairs(&play(people, table_size, rounds, seed)),
                    0,
                    "{people} at {table_size}"
                );
            }
        }
    }

    #[test]
    fn the_odd_seat_goes_round() {
        for seed in 0..10 {
            let alone = play(3, 2, 3, seed).into_iter().filter(|(_, table)| table.len() == 1);
            assert_eq!(alone.map(|(_, table)| table[0]).collect::<BTreeSet<_>>().len(), 3);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(128))]

        #[test]
        fn everyone_gets_one_table_and_the_tables_are_even(
            table_size in 1..=6_u8,
            couches in prop::collection::vec(prop_oneof![9 => Just(1), 1 => 2..=6_u8], 1..=32),
            seed: u64,
        ) {
            let entrants = entrants(&couches.iter().map(|&seats| seats.min(table_size)).collect::<Vec<_>>());
            let tables = deal(&entrants, table_size, [].into_iter(), &mut Rng::new(Seed::Open(seed), &[]));
            let mut dealt = tables.concat();
            dealt.sort();
            prop_assert_eq!(&dealt, &entrants);
            let sizes: BTreeSet<u8> = tables.iter().map(|table| table.iter().map(|it| it.seats).sum()).collect();
            let (smallest, largest) = (*sizes.first().unwrap(), *sizes.last().unwrap());
            let largest_couch = entrants.iter().map(|it| it.seats).max().unwrap();
            prop_assert!(smallest > 0 && largest <= table_size && largest - smallest <= largest_couch);
            if largest_couch == 1 {
                prop_assert_eq!(tables.len(), entrants.len().div_ceil(table_size.into()));
            }
        }
    }
}
