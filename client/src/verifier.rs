//! Plays a replay file through before it is shown, so that no part of a false or damaged one is ever shown.

use seedcade_shared::{
    ErrorCode, Millis,
    replay::{Playback, Replay, ReplayError},
};

/// How long a frame may spend on the check.
const BUDGET: Millis = 20;
const TICKS_BETWEEN_LOOKS_AT_THE_CLOCK: u32 = 60;
pub(crate) const TOO_NEW: &str = "This replay comes from a newer Seedcade. Update Seedcade to watch it.";

/// Verifies a replay a little in each frame, so that the window keeps responding. Each error is a sentence
/// for the player.
pub(crate) struct ReplayVerifier {
    pub(crate) replay: Replay,
    /// Once the replay is verified, this has all its keyframes and so seeks quickly.
    pub(crate) playback: Playback,
}

impl ReplayVerifier {
    pub(crate) fn begin(file: &[u8]) -> Result<Self, String> {
        let replay = Replay::from_bytes(file).map_err(sentence)?;
        Ok(Self { playback: replay.play().map_err(sentence)?, replay })
    }

    /// Does one frame's share of the work, and returns whether the replay is now verified.
    pub(crate) fn resume(&mut self, mut now: impl FnMut() -> Millis) -> Result<bool, String> {
        let deadline = now() + BUDGET;
        loop {
            self.playback
                .run_to(self.playback.tick() + TICKS_BETWEEN_LOOKS_AT_THE_CLOCK)
                .map_err(sentence)?;
            let is_done = self.playback.tick() == self.replay.ticks();
            if is_done || now() >= deadline {
                return Ok(is_done);
            }
        }
    }
}

/// Says what is wrong in a player's words. It never quotes the file, which may hold megabytes of anything.
fn sentence(error: ReplayError) -> String {
    match error {
        ReplayError::NotAReplay => "This is not a Seedcade replay.",
        ReplayError::TooLarge => "This file is too large to be a replay.",
        ReplayError::Damaged => "This replay is damaged: it was cut short or altered.",
        ReplayError::TooNew(_) => TOO_NEW,
        ReplayError::Unplayable(refusal) => match refusal.code {
            ErrorCode::UnknownGame | ErrorCode::WrongVersion => TOO_NEW,
            _ => "This replay has been altered: it breaks the game's rules.",
        },
        _ => "This replay has been altered: the match does not end as it claims.",
    }
    .into()
}

#[cfg(test)]
pub(crate) const GOLDEN: &[u8] = include_bytes!("../../shared/golden/five-point-five-r1-2.seedcade");

#[cfg(test)]
mod tests {
    use seedcade_shared::games;

    use super::*;

    #[test]
    fn a_slow_machine_checks_a_little_in_each_frame() {
        let mut verifier = ReplayVerifier::begin(GOLDEN).unwrap();
        let mut time = 0;
        let mut slow_clock = || {
            time += BUDGET;
            time
        };
        let frames = (1..).find(|_| verifier.resume(&mut slow_clock).unwrap());
        assert_eq!(frames, Some(verifier.replay.ticks().0.div_ceil(TICKS_BETWEEN_LOOKS_AT_THE_CLOCK)));
    }

    #[test]
    fn a_refusal_is_one_short_sentence_whatever_the_file_holds() {
        assert_eq!(ReplayVerifier::begin(b"GIF89a").err().unwrap(), "This is not a Seedcade replay.");
        let unknown_game = games::find(&"long ".repeat(100_000)).unwrap_err();
        assert_eq!(sentence(unknown_game.into()), TOO_NEW);
        assert_eq!(sentence(games::find_revision("hoshi", u16::MAX).unwrap_err().into()), TOO_NEW);
    }
}
