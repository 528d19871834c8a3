//! Plays a scenario for each of many seeds.

use std::{
    num::NonZero,
    ops::Range,
    panic::{self, RefUnwindSafe},
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

/// Plays on all cores, and returns the results in the order of their seeds. It stops at the first seed that fails
/// or panics, and names it.
pub(super) fn play_each<T: Send>(
    seeds: Range<u64>,
    play: impl Fn(u64) -> Result<T, String> + Sync + RefUnwindSafe,
) -> Result<Vec<T>, String> {
    let next = AtomicU64::new(seeds.start);
    let play_next = || {
        let seed = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|seed| seeds.contains(seed))?;
        let played = panic::catch_unwind(|| play(seed)).unwrap_or_else(|_| Err("a panic".into()));
        Some((seed, played.inspect_err(|_| next.store(seeds.end, Ordering::Relaxed))))
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads: Vec<_> =
            (0..cores).map(|_| scope.spawn(|| std::iter::from_fn(play_next).collect::<Vec<_>>())).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("panics are caught")).collect()
    });
    results.sort_by_key(|&(seed, _)| seed);
    let explain =
        |seed, why| format!("Seed {seed}: {why}. To repeat it: scripts/bench links --from {seed} --seeds 1");
    results.into_iter().map(|(seed, played)| played.map_err(|why| explain(seed, why))).collect()
}
