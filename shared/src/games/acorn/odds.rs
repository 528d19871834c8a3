//! The chance to win with best play on both sides, by value iteration in fixed point.

use std::sync::LazyLock;

use super::{DECK, GOAL};

/// A sure win.
const CERTAIN: u64 = 1 << 40;
/// Each sweep shrinks the error by more than half.
const SWEEPS: u32 = 32;

const SCORES: usize = GOAL as usize;
const ZEROS: usize = DECK[0] as usize;
const ONES: usize = DECK[1] as usize;
const TWOS: usize = DECK[2] as usize;

/// The mover's chance as a turn begins, by the saved acorns of the mover and then of the rival.
type Starts = [[u64; SCORES]; SCORES];

static STARTS: LazyLock<Starts> = LazyLock::new(|| {
    let mut starts = [[CERTAIN / 2; SCORES]; SCORES];
    // Saved acorns never go, so a score depends only on higher ones and on its own mirror image.
    for own in (0..SCORES).rev() {
        for rival in (own..SCORES).rev() {
            for (own, rival) in (0..SWEEPS).flat_map(|_| [(own, rival), (rival, own)]) {
                starts[own][rival] = choices(&starts, own, rival)[0][0].flip;
            }
        }
    }
    starts
});

/// The mover's chance after each choice.
#[derive(Clone, Copy, Default)]
struct Choice {
    keep: u64,
    flip: u64,
}

/// Whether keeping is best with these saved acorns, the mover's first, and these cards worth 0, 1 and 2 unseen.
pub(super) fn should_keep([own, rival]: [u8; 2], [_, ones, twos]: [u8; 3]) -> bool {
    let choice =
        choices(&STARTS, own.into(), rival.into())[ONES - usize::from(ones)][TWOS - usize::from(twos)];
    choice.keep >= choice.flip
}

/// For every point of one turn, by how many ones and twos have been flipped.
fn choices(starts: &Starts, own: usize, rival: usize) -> [[Choice; TWOS + 2]; ONES + 2] {
    let after_saving = |saved: usize| starts[rival].get(saved).map_or(CERTAIN, |theirs| CERTAIN - theirs);
    let best = |choice: Choice| choice.keep.max(choice.flip);
    let mut choices = [[Choice::default(); TWOS + 2]; ONES + 2];
    for ones in (0..=ONES).rev() {
        for twos in (0..=TWOS).rev() {
            let draws = [
                (ZEROS, after_saving(own)),
                (ONES - ones, best(choices[ones + 1][twos])),
                (TWOS - twos, best(choices[ones][twos + 1])),
            ];
            let unseen: usize = draws.iter().map(|(cards, _)| cards).sum();
            let flip =
                draws.iter().map(|&(cards, chance)| cards as u64 * chance).sum::<u64>() / unseen as u64;
            choices[ones][twos] = Choice { keep: after_saving(own + ones + 2 * twos), flip };
        }
    }
    choices
}
