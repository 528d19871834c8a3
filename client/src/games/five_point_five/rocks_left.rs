//! How much of a field of rocks is still to be cleared. A count would not say, since it rises as rocks split.

use seedcade_shared::games::five_point_five::{Rock, RockSize, View};

#[derive(Default)]
pub(super) struct RocksLeft {
    round: u8,
    /// The most pieces that this round has been seen to have.
    most: u32,
}

impl RocksLeft {
    /// Returns the share of the round's field that is left, from 0 to 1.
    pub(super) fn share(&mut self, view: &View) -> f32 {
        let left = view.rocks.iter().map(pieces).sum();
        let earlier =
            if std::mem::replace(&mut self.round, view.round) == view.round { self.most } else { 0 };
        self.most = earlier.max(left);
        left as f32 / self.most.max(1) as f32
    }
}

/// The most rocks that must be broken to be rid of this one.
fn pieces(rock: &Rock) -> u32 {
    match rock.size {
        RockSize::Large => 13,
        RockSize::Medium => 4,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use super::{super::fixtures, *};

    #[test]
    fn the_share_only_falls_within_a_round_and_is_whole_again_in_the_next() {
        let mut left = RocksLeft::default();
        let shares: Vec<_> = fixtures::views(3).map(|view| (view.round, left.share(&view))).collect();
        for round in shares.chunk_by(|one, next| one.0 == next.0) {
            assert!(round.is_sorted_by(|one, next| one.1 >= next.1));
            assert_eq!((round[0].1, round[round.len() - 1].1), (1.0, 0.0));
        }
    }
}
