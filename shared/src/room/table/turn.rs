//! Refuses a move that was chosen from an out-of-date view.

use crate::{ErrorCode, Refusal};

pub(super) fn check_turn(answered: u32, current: u32) -> Result<(), Refusal> {
    if answered == current {
        return Ok(());
    }
    let message = format!("That move answers turn {answered}, and this is turn {current}.");
    Err(Refusal::new(ErrorCode::StaleMove, message))
}
