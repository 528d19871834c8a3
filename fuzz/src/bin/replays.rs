//! Reads any bytes as a replay file. Also reads them with a valid checksum, so that the fuzzer gets past that
//! check.

#![no_main]

use seedcade_shared::{Tick, replay::Replay};

/// Playing whole matches would leave time for only a few inputs.
const MAX_TICKS: Tick = Tick(300);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Replay::from_bytes(bytes);
    let body = &bytes[..bytes.len().saturating_sub(8)];
    let fnv = body.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    let Ok(replay) = Replay::from_bytes(&[body, &fnv.to_le_bytes()].concat()) else { return };
    assert_eq!(Replay::from_bytes(&replay.to_bytes()).as_ref(), Ok(&replay));
    if let Ok(mut playback) = replay.play() {
        _ = playback.run_to(MAX_TICKS);
    }
});
