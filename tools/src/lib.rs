//! The rules as a bare wasm module, so that Node can check their hashes and time them.

#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "exports need unmangled names")]

use std::cell::RefCell;

use seedcade_shared::replay::Replay;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a replay file, for the host to write.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// The final state hash of the replay in the buffer, or 0 if it does not verify.
#[unsafe(no_mangle)]
pub extern "C" fn verify() -> u64 {
    BUFFER.with_borrow(|buffer| Replay::from_bytes(buffer)?.verify()).unwrap_or(0)
}
