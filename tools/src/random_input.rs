//! The standard arena's player, who changes buttons at random six times a second, and dashes if the game allows.

use std::ops::Range;

use fastrand::Rng;
use seedcade_shared::{
    Millis,
    game::{Controls, GameInfo},
    games::{
        self,
        five_point_five::{self, DASH, LEFT, RIGHT},
    },
    session::Session,
};

const MEAN_GAP_MS: f64 = 1000.0 / 6.0;
const DASH_TAP_MS: Millis = 80;
/// The time from the start of one tap to the next, which is longer than a dash's cooldown.
const DASH_EVERY_MS: Range<Millis> = 2100..2900;

pub(crate) struct RandomInput {
    rng: Rng,
    held: Controls,
    due_ms: f64,
    /// The buttons that the game has.
    allowed: Controls,
    /// Dashes have a generator of their own, so that the other buttons are the same with and without them.
    dash_rng: Rng,
    is_dashing: bool,
    dash_due: Millis,
}

impl RandomInput {
    /// A player who presses nothing until [`Self::set_game`] is called.
    pub(crate) fn new(seed: u64, now: Millis) -> Self {
        let mut dash_rng = Rng::with_seed(!seed);
        Self {
            rng: Rng::with_seed(seed),
            held: Controls::NONE,
            due_ms: now as f64,
            allowed: Controls::NONE,
            dash_due: now + dash_rng.u64(..DASH_EVERY_MS.end),
            dash_rng,
            is_dashing: false,
        }
    }

    pub(crate) fn set_game(&mut self, game: &GameInfo) {
        let all = Controls((1 << game.controls.len()) - 1);
        // In another game, the dash's bit is another button.
        self.allowed = all.with(DASH, all.has(DASH) && game.id == five_point_five::ID);
    }

    /// Plays the game of the session's room.
    pub(crate) fn follow(&mut self, session: &Session) {
        if let Some(Ok(game)) = session.lobby().map(|lobby| games::find_revision(&lobby.game, lobby.revision))
        {
            self.set_game(game);
        }
    }

    /// When the next change is due.
    pub(crate) fn due(&self) -> Millis {
        let due = self.due_ms.ceil() as Millis;
        if self.allowed.has(DASH) { due.min(self.dash_due) } else { due }
    }

    /// The controls held at `now`. A call changes each button at most once, so the caller sees every change.
    pub(crate) fn controls(&mut self, now: Millis) -> Controls {
        if now as f64 >= self.due_ms {
            let before = self.held;
            while self.held == before || (self.held.has(LEFT) && self.held.has(RIGHT)) {
                self.held = Controls(self.rng.u32(..16));
            }
            // After a long pause it does not make up for lost time.
            self.due_ms =
                self.due_ms.max(now as f64 - MEAN_GAP_MS) - (1.0 - self.rng.f64()).ln() * MEAN_GAP_MS;
        }
        if now >= self.dash_due {
            self.is_dashing = !self.is_dashing;
            self.dash_due = now
                + if self.is_dashing { DASH_TAP_MS } else { self.dash_rng.u64(DASH_EVERY_MS) - DASH_TAP_MS };
        }
        Controls(self.held.with(DASH, self.is_dashing).0 & self.allowed.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often the dash is pressed in 1,000 s, and how often the other buttons change.
    fn dashes_and_changes(game: &GameInfo) -> (u32, u32) {
        let (mut input, mut before, mut counts) = (RandomInput::new(1, 0), Controls::NONE, (0, 0));
        input.set_game(game);
        while input.due() < 1_000_000 {
            let held = input.controls(input.due());
            counts.0 += u32::from(held.has(DASH) && !before.has(DASH));
            counts.1 += u32::from(held.with(DASH, false) != before.with(DASH, false));
            before = held;
        }
        counts
    }

    #[test]
    fn the_player_dashes_every_two_and_a_half_seconds_where_there_is_a_dash_and_nowhere_else() {
        let count =
            |revision| dashes_and_changes(games::find_revision(five_point_five::ID, revision).unwrap());
        let (dashes, changes) = count(2);
        assert!((390..=410).contains(&dashes) && (5800..=6200).contains(&changes), "{dashes}, {changes}");
        assert_eq!(count(1), (0, changes));
        assert!(games::all().all(|game| game.id == five_point_five::ID || dashes_and_changes(game).0 == 0));
    }
}
