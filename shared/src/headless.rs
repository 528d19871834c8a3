//! Playing matches as fast as the processor allows, to balance a game or to train a bot.
//!
//! [`Headless`] is one match, and [`play_many`] sums up a run of them. Build with `--release` for speed.
//!
//! ```
//! use seedcade_shared::{game::BotLevel::{Easy, Hard}, games, headless::{Headless, play_many}};
//!
//! let arcade = games::seedcade();
//! let game = arcade.find("acorn")?;
//! let report = play_many(100, |number| {
//!     Headless::new(&arcade, game.setup(game.seed_from(number), 2), &[Some(Hard), Some(Easy)])
//! })?;
//! println!("{report}");
//! assert!(report.seats[0].wins > report.seats[1].wins);
//! # Ok::<(), seedcade_shared::Refusal>(())
//! ```

#![expect(clippy::float_arithmetic, reason = "no rule reads a report")]

use std::{
    fmt,
    time::{Duration, Instant},
};

pub use crate::replay::headless::Headless;
use crate::{Refusal, TICKS_PER_SECOND};

/// How a run of matches went, and how fast. It displays as a few lines of text.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Report {
    /// How many matches were played.
    pub matches: u64,
    /// Their ticks in all.
    pub ticks: u64,
    /// The real time that they took.
    pub elapsed: Duration,
    /// How each seat did, in seat order.
    pub seats: Vec<SeatReport>,
}

/// How one seat did over a run of matches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatReport {
    /// The matches that had this seat.
    pub matches: u64,
    /// The matches in which it alone came first.
    pub wins: u64,
    /// The sum of its scores.
    pub total_score: i128,
}

/// Plays `matches` matches, one after another on this thread.
///
/// `start` gets the number of each from 0 up, and returns its match. It may first play some or all of the match with
/// a policy of its own. The rest is played as by [`Headless::finish`].
pub fn play_many(
    matches: u64,
    mut start: impl FnMut(u64) -> Result<Headless, Refusal>,
) -> Result<Report, Refusal> {
    let (mut report, began) = (Report { matches, ..Report::default() }, Instant::now());
    for number in 0..matches {
        let replay = start(number)?.finish();
        let standings = replay.standings();
        let has_one_winner = standings.iter().filter(|standing| standing.place == 1).count() == 1;
        report.ticks += u64::from(replay.ticks().0);
        report.seats.resize(report.seats.len().max(standings.len()), SeatReport::default());
        for standing in standings {
            let seat = &mut report.seats[standing.seat.index()];
            seat.matches += 1;
            seat.wins += u64::from(has_one_winner && standing.place == 1);
            seat.total_score += i128::from(standing.score);
        }
    }
    Ok(Report { elapsed: began.elapsed(), ..report })
}

impl Report {
    /// How many matches were played in each second of real time.
    pub fn matches_per_second(&self) -> f64 {
        self.matches as f64 / self.elapsed.as_secs_f64().max(f64::MIN_POSITIVE)
    }

    /// How many seconds a match would take to watch, on average.
    pub fn mean_seconds(&self) -> f64 {
        self.ticks as f64 / f64::from(TICKS_PER_SECOND) / self.matches.max(1) as f64
    }
}

impl SeatReport {
    /// Its score in an average match.
    pub fn mean_score(&self) -> f64 {
        self.total_score as f64 / self.matches.max(1) as f64
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rate, seconds) = (self.matches_per_second(), self.mean_seconds());
        write!(f, "{} matches at {rate:.1} a second, with a mean of {seconds:.0} s of play", self.matches)?;
        for (index, seat) in self.seats.iter().enumerate() {
            write!(f, "\n  seat {index}: {} wins, mean score {:.1}", seat.wins, seat.mean_score())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        ErrorCode, Seat, Tick,
        game::{BotLevel, Controls},
        games::{self, five_point_five as five, installed, pennies},
    };

    fn start(id: &str, number: u64, players: &[Option<BotLevel>]) -> Result<Headless, Refusal> {
        let game = games::find(id)?;
        Headless::new(installed(), game.setup(game.seed_from(number), 2), players)
    }

    #[test]
    fn skipping_idle_ticks_gives_the_match_that_stepping_gives() {
        for players in [[Some(BotLevel::Hard), Some(BotLevel::Easy)], [None, Some(BotLevel::Easy)]] {
            for id in ["acorn", "stance", pennies::ID] {
                let mut stepped = start(id, 3, &players).unwrap();
                while stepped.step() {}
                assert_eq!(stepped.finish().to_bytes(), start(id, 3, &players).unwrap().finish().to_bytes());
            }
        }
    }

    #[test]
    fn a_policy_is_logged_and_a_report_counts_its_wins() {
        let report = play_many(5, |number| {
            let mut play = start(pennies::ID, number, &[None, None])?;
            while play.step() {
                play.make_move(Seat(0), &pennies::Side::Heads)?;
                play.make_move(Seat(1), &pennies::Side::Heads)?;
                assert_eq!(play.events::<pennies::Event>().len(), 3);
            }
            Ok(play)
        });
        let seats = report.unwrap().seats;
        assert_eq!([seats[0].wins, seats[1].wins, seats[1].matches], [5, 0, 5]);
        assert_eq!(seats[0].mean_score(), 2.0);
    }

    #[test]
    fn held_controls_change_the_match_and_wrong_input_is_refused() {
        let hashes = [Controls::NONE, five::LEFT].map(|held| {
            let mut play = start(five::ID, 1, &[None, Some(BotLevel::Hard)]).unwrap();
            play.hold(Seat(0), held).unwrap();
            assert_eq!(play.hold(Seat(2), held).unwrap_err().code, ErrorCode::IllegalMove);
            assert_eq!(play.make_move(Seat(0), &1).unwrap_err().code, ErrorCode::IllegalMove);
            assert_eq!(play.tick(), Tick(0));
            play.finish().verify().unwrap()
        });
        assert_ne!(hashes[0], hashes[1]);
    }
}
