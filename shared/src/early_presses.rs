//! Presses of buttons that the server has queued and passes on before their tick. Clients only predict with them,
//! and the log later says what was applied.
//!
//! A press is one byte, whose bits are `m tt bb sss`. `m` is set if another press follows. `tt` is the number of
//! ticks after the end of the batch. `bb` is an index into the game's early buttons, and `sss` is the seat.

use crate::{Seat, codec::Malformed};

const MORE_BIT: u8 = 1 << 7;

/// One button that is about to be pressed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct EarlyPress {
    /// The ticks from the end of the batch until the press, from 0 to 3.
    pub(crate) after: u8,
    /// An index into [`PredictionHints::early`](crate::game::PredictionHints::early).
    pub(crate) button: u8,
    pub(crate) seat: Seat,
}

/// Puts one or more presses in front of a batch's log.
pub(crate) fn pack(presses: &[EarlyPress], log: &[u8]) -> Vec<u8> {
    let byte = |(nth, press): (usize, &EarlyPress)| {
        let more = if nth + 1 < presses.len() { MORE_BIT } else { 0 };
        more | press.after << 5 | press.button << 3 | press.seat.0
    };
    presses.iter().enumerate().map(byte).chain(log.iter().copied()).collect()
}

/// Splits what [`pack`] made into the presses and the log.
pub(crate) fn unpack(bytes: &[u8]) -> Result<(Vec<EarlyPress>, &[u8]), Malformed> {
    let last = bytes.iter().position(|byte| byte & MORE_BIT == 0).ok_or(Malformed::Truncated)?;
    let press = |byte: &u8| EarlyPress { after: byte >> 5 & 3, button: byte >> 3 & 3, seat: Seat(byte & 7) };
    Ok((bytes[..=last].iter().map(press).collect(), &bytes[last + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presses_keep_their_bytes_and_end_where_the_log_begins() {
        let presses = vec![
            EarlyPress { after: 2, button: 1, seat: Seat(4) },
            EarlyPress { after: 0, button: 3, seat: Seat(1) },
        ];
        let packed = pack(&presses, &[0xac, 0x09]);
        assert_eq!(packed, [0b1100_1100, 0b0001_1001, 0xac, 0x09]);
        assert_eq!(unpack(&packed), Ok((presses, &packed[2..])));
        assert_eq!(unpack(&packed[..1]), Err(Malformed::Truncated));
    }
}
