//! Plays a replay file through before it is shown, so that no part of a false or damaged one is ever shown.

use seedcade_shared::{
    Millis,
    replay::{Playback, Replay, ReplayError},
};

/// How long a frame may spend on the check.
const BUDGET: Millis = 20;
const TICKS_BETWEEN_LOOKS_AT_THE_CLOCK: u32 = 60;
/// An error is cut to this many characters, because it may quote the file, which may hold megabytes of
/// anything.
const LONGEST_REASON: usize = 200;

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

fn sentence(error: ReplayError) -> String {
    let reason = error.to_string();
    let mut characters = reason.trim_end_matches('.').chars();
    let mut sentence: String = characters.next().into_iter().flat_map(char::to_uppercase).collect();
    sentence.extend(characters.by_ref().take(LONGEST_REASON));
    sentence + if characters.next().is_some() { "…" } else { "." }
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
        assert_eq!(sentence(unknown_game.into()).chars().count(), LONGEST_REASON + 2);
    }
}
