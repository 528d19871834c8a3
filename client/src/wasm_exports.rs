//! Lets a test verify replays with the very module that players download. See `e2e/golden.test.js`.
#![expect(unsafe_code, reason = "exports functions under fixed names")]

use std::cell::RefCell;

use crate::verifier::ReplayVerifier;

thread_local! {
    static FILE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a replay file of `length` bytes, and returns where the caller should write it.
#[unsafe(no_mangle)]
extern "C" fn replay_buffer(length: usize) -> *mut u8 {
    FILE.with_borrow_mut(|file| {
        *file = vec![0; length];
        file.as_mut_ptr()
    })
}

/// Returns the hash of the final state of the replay in the buffer, or 0 if the replay viewer would refuse it.
#[unsafe(no_mangle)]
extern "C" fn verify_replay() -> u64 {
    FILE.with_borrow(|file| final_hash(file)).unwrap_or(0)
}

fn final_hash(file: &[u8]) -> Option<u64> {
    let mut verifier = ReplayVerifier::begin(file).ok()?;
    // A clock that stands still lets the verifier finish in one call.
    verifier.resume(|| 0).ok()?;
    verifier.replay.verify().ok()
}
