//! Random streams. Range draws and shuffles are our own, since `rand`'s change between versions.

use rand_chacha::{
    ChaCha12Rng,
    rand_core::{RngCore, SeedableRng},
};

use crate::Seed;

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A stream of random numbers that is the same on every machine, and in every release.
///
/// A game does not store one. It stores its [`Seed`], and starts a stream wherever it needs a draw:
///
/// ```
/// use seedcade_shared::{Rng, Seed};
///
/// let (seed, round) = (Seed::Open(55), 3);
/// let mut deck: Vec<u8> = (1..=13).collect();
/// Rng::new(seed, &[round]).shuffle(&mut deck);
/// ```
#[derive(Debug, Clone)]
pub struct Rng(Generator);

#[derive(Debug, Clone)]
enum Generator {
    /// SplitMix64, which costs nothing to start, so each rock can have a stream of its own.
    Open(u64),
    /// ChaCha, so that the numbers already drawn tell a player nothing about the next.
    Secret(Box<ChaCha12Rng>),
}

impl Rng {
    /// One of the streams that a seed has. `path` names it, such as `[round, rock]`, and different paths give
    /// independent streams.
    pub fn new(seed: Seed, path: &[u64]) -> Self {
        let descend = |root| {
            path.iter().fold(root, |node: u64, &step| mix(mix(node).wrapping_add(GOLDEN_GAMMA) ^ step))
        };
        Self(match seed {
            Seed::Open(number) => Generator::Open(descend(number)),
            Seed::Secret(key) => {
                let mut chacha = ChaCha12Rng::from_seed(key);
                chacha.set_stream(descend(0));
                Generator::Secret(Box::new(chacha))
            }
        })
    }

    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        match &mut self.0 {
            Generator::Open(counter) => {
                *counter = counter.wrapping_add(GOLDEN_GAMMA);
                mix(*counter)
            }
            Generator::Secret(chacha) => chacha.next_u64(),
        }
    }

    /// A cheap stream of its own, for draws that need no secrecy.
    pub(crate) fn fork(&mut self) -> Self {
        Self::new(Seed::Open(self.bits()), &[])
    }

    /// A new seed of the kind that a game with secrets has.
    pub fn secret_seed(&mut self) -> Seed {
        Seed::Secret(std::array::from_fn(|_| self.bits() as u8))
    }

    /// A number in `0..bound`, with a bias below one in four billion. A bound of 0 gives 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.below_wide(bound.into())
    }

    /// A number in `low..=high`. `low` must not be above `high`.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low.wrapping_add_unsigned(self.below_wide(u64::from(high.abs_diff(low)) + 1))
    }

    /// True this many times in a hundred.
    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    /// One of `items`.
    ///
    /// # Panics
    ///
    /// It panics if there are none.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u32) as usize].clone()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    fn below_wide(&mut self, bound: u64) -> u32 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u32
    }
}

fn mix(mut z: u64) -> u64 {
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_open_stream_is_splitmix64() {
        assert_eq!(Rng::new(Seed::Open(0), &[]).bits(), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn neighbouring_seeds_and_paths_give_different_streams() {
        let seeds = (0..8).flat_map(|n| [Seed::Open(n.into()), Seed::Secret([n; 32])]);
        let firsts: BTreeSet<u64> =
            seeds.flat_map(|seed| (0..64).map(move |n| Rng::new(seed, &[n / 8, n % 8]).bits())).collect();
        assert_eq!(firsts.len(), 16 * 64);
    }

    #[test]
    fn a_range_draw_reaches_both_ends_and_nothing_beyond() {
        let mut rng = Rng::new(Seed::Open(1), &[]);
        let drawn: BTreeSet<i32> = (0..200).map(|_| rng.between(-2, 2)).collect();
        assert_eq!(drawn, (-2..=2).collect());
        assert!((0..8).any(|_| rng.between(i32::MIN, i32::MAX) > 0));
    }
}
