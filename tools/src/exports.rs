//! The rules and the netcode as a bare wasm module, so that Node can check their hashes and time them.

#![expect(unsafe_code, reason = "exports need unmangled names")]

use std::cell::RefCell;

use seedcade_shared::replay::Replay;

use crate::links::{Device, TYPICAL, World};

thread_local! {
    static WORLD: RefCell<World> = RefCell::new(World::new(1, &[Device::on(TYPICAL); 5], 0, 5));
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a replay file, for the host to write.
#[unsafe(no_mangle)]
extern "C" fn buffer(len: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(len, 0);
        buffer.as_mut_ptr()
    })
}

/// The final state hash of the replay in the buffer, or 0 if it does not verify.
#[unsafe(no_mangle)]
extern "C" fn verify() -> u64 {
    BUFFER.with_borrow(|buffer| Replay::from_bytes(buffer)?.verify()).unwrap_or(0)
}

/// Does the next thing in a simulated match of five, and returns how many ticks a client simulated again.
#[unsafe(no_mangle)]
extern "C" fn step() -> u32 {
    WORLD.with_borrow_mut(World::step)
}
