//! Playing many seeded matches on all cores.

use std::{num::NonZero, thread};

/// Calls `play` with each number below `count`, and returns the results in order.
pub(crate) fn map<T: Send>(count: u32, play: impl Fn(u32) -> T + Sync) -> Vec<T> {
    let numbers: Vec<u32> = (0..count).collect();
    let each = numbers.len().div_ceil(thread::available_parallelism().map_or(1, NonZero::get));
    let play_all = |numbers: &[u32]| numbers.iter().copied().map(&play).collect::<Vec<_>>();
    thread::scope(|scope| {
        let threads: Vec<_> = numbers.chunks(each).map(|numbers| scope.spawn(|| play_all(numbers))).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("the rules do not panic")).collect()
    })
}
