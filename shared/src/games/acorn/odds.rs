//! The hard bot's strategy. It works out the chance to win with best play on both sides, by value iteration:
//! start from a guess, and refine it until it settles.

use std::sync::LazyLock;

use super::constants::{DECK, GOAL};

/// A chance of 1, in fixed point.
const CERTAIN: u64 = 1 << 40;
/// How many times each chance is refined. Each time more than halves its error.
const ITERATIONS: u32 = 32;

const SCORES: usize = GOAL as usize;
const ZEROS: usize = DECK[0] as usize;
const ONES: usize = DECK[1] as usize;
const TWOS: usize = DECK[2] as usize;

/// The mover's chance to win as a turn begins, indexed by the mover's saved acorns and then the rival's.
type TurnStartChances = [[u64; SCORES]; SCORES];

static TURN_START_CHANCES: LazyLock<TurnStartChances> = LazyLock::new(|| {
    let mut starts = [[CERTAIN / 2; SCORES]; SCORES];
    // Saved acorns are never lost, so each entry depends only on entries with more acorns, and on the entry
    // with the two seats swapped.
    for own in (0..SCORES).rev() {
        for rival in (own..SCORES).rev() {
            for (own, rival) in (0..ITERATIONS).flat_map(|_| [(own, rival), (rival, own)]) {
                starts[own][rival] = turn_chances(&starts, own, rival)[0][0].flip;
            }
        }
    }
    starts
});

/// The mover's chance to win after keeping, and after flipping.
#[derive(Clone, Copy, Default)]
struct WinChances {
    keep: u64,
    flip: u64,
}

/// Whether keeping is the best move. It takes both seats' saved acorns, the mover's first, and the numbers of
/// unseen cards worth 0, 1 and 2.
pub(super) fn should_keep([own, rival]: [u8; 2], [_, ones, twos]: [u8; 3]) -> bool {
    let chances = turn_chances(&TURN_START_CHANCES, own.into(), rival.into())[ONES - usize::from(ones)]
        [TWOS - usize::from(twos)];
    chances.keep >= chances.flip
}

/// The chances at every point of one turn, indexed by how many ones and twos have been flipped.
fn turn_chances(starts: &TurnStartChances, own: usize, rival: usize) -> [[WinChances; TWOS + 2]; ONES + 2] {
    let after_saving = |saved: usize| starts[rival].get(saved).map_or(CERTAIN, |theirs| CERTAIN - theirs);
    let best = |chances: WinChances| chances.keep.max(chances.flip);
    let mut turn_chances = [[WinChances::default(); TWOS + 2]; ONES + 2];
    for ones in (0..=ONES).rev() {
        for twos in (0..=TWOS).rev() {
            let draws = [
                (ZEROS, after_saving(own)),
                (ONES - ones, best(turn_chances[ones + 1][twos])),
                (TWOS - twos, best(turn_chances[ones][twos + 1])),
            ];
            let unseen: usize = draws.iter().map(|(cards, _)| cards).sum();
            let flip =
                draws.iter().map(|&(cards, chance)| cards as u64 * chance).sum::<u64>() / unseen as u64;
            turn_chances[ones][twos] = WinChances { keep: after_saving(own + ones + 2 * twos), flip };
        }
    }
    turn_chances
}
