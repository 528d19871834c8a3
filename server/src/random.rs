//! Randomness from the operating system.

pub(crate) fn bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system provides random numbers");
    bytes
}

pub(crate) fn bits() -> u64 {
    u64::from_le_bytes(bytes())
}
