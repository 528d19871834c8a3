//! The link simulation as a bare wasm module, so that `scripts/bench wasm` can time rollbacks in Node.

#![cfg(target_arch = "wasm32")]
#![expect(dead_code, reason = "the module needs only one function of the simulation")]
#![expect(unsafe_code, reason = "an export needs an unmangled name")]

mod links;
mod random_input;
mod report;

use std::cell::RefCell;

use links::{DeviceProfile, Simulation, TYPICAL};

thread_local! {
    static SIMULATION: RefCell<Simulation> = RefCell::new(Simulation::new(1, &[DeviceProfile::on(TYPICAL); 5], 0, 5));
}

/// Does the next thing that is due in a match of five, and returns how many ticks a client simulated again.
#[unsafe(no_mangle)]
extern "C" fn step() -> u32 {
    SIMULATION.with_borrow_mut(Simulation::step)
}
