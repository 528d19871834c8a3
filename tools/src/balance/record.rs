//! Plays series of seeded matches, and records what happens in each.

use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    game::{Controls, Setup},
    games::five_point_five::{Entrant, Event, Trial},
};

use super::aim_only;
use crate::parallel;

/// This is longer than the rules allow a match to last.
const GIVE_UP_AFTER_TICKS: u32 = 3600 * TICKS_PER_SECOND;
/// Measuring snapshots and buttons slows a match down, so only some matches do it.
const SAMPLE_EVERY: u32 = 20;

/// What happened in one match.
#[derive(Default)]
pub(super) struct MatchRecord {
    pub(super) has_ended: bool,
    pub(super) places: Vec<u8>,
    pub(super) rounds: Vec<RoundRecord>,
    /// The size of a snapshot, sampled once a second.
    pub(super) snapshot_bytes: Vec<u32>,
    pub(super) button_changes: u32,
    /// The ticks in play of the ships whose button changes were counted.
    pub(super) ship_ticks: u32,
}

/// What happened in one round, from the end of its countdown until it was decided.
#[derive(Default)]
pub(super) struct RoundRecord {
    pub(super) ticks: u32,
    pub(super) duel_ticks: u32,
    pub(super) winner: Option<Seat>,
    pub(super) has_crumbled: bool,
    pub(super) has_closed: bool,
    pub(super) dashes: u32,
    pub(super) parries: u32,
    pub(super) rams: u32,
    pub(super) wrecks: u32,
    pub(super) collected: u32,
}

impl MatchRecord {
    /// The seat that won outright.
    pub(super) fn winner(&self) -> Option<usize> {
        let mut firsts = (0..self.places.len()).filter(|&seat| self.places[seat] == 1);
        firsts.next().filter(|_| firsts.next().is_none())
    }
}

/// Plays the matches that `lineup` gives for the numbers below `matches`, on all cores. The records are in order.
pub(super) fn play_series(
    matches: u32,
    lineup: impl Fn(u32) -> (Setup, Vec<Entrant>) + Sync,
) -> Vec<MatchRecord> {
    parallel::map(matches, |number| {
        let (setup, entrants) = lineup(number);
        play(&setup, &entrants, number.is_multiple_of(SAMPLE_EVERY))
    })
}

/// A seat that has no bot is played by the program that only aims.
fn play(setup: &Setup, entrants: &[Entrant], is_sampled: bool) -> MatchRecord {
    let mut trial = Trial::new(setup, entrants);
    let (mut record, mut round) = (MatchRecord::default(), RoundRecord::default());
    let (mut round_began, mut duel_began) = (0, 0);
    let mut held = vec![Controls::NONE; entrants.len()];
    for tick in 0..GIVE_UP_AFTER_TICKS {
        for (seat, entrant) in (0..).map(Seat).zip(entrants) {
            if entrant.bot.is_none() && tick.is_multiple_of(aim_only::TICKS_PER_VIEW) {
                trial.hold(seat, aim_only::steer(&trial.view(), seat));
            }
        }
        let Some(events) = trial.step() else {
            return MatchRecord { has_ended: true, places: trial.places(), ..record };
        };
        for event in events {
            match *event {
                Event::RoundBegan { .. } => (round_began, round) = (tick, RoundRecord::default()),
                Event::DuelBegan => duel_began = tick,
                Event::Crumbling => round.has_crumbled = true,
                Event::Closing => round.has_closed = true,
                Event::Dashed { .. } => round.dashes += 1,
                Event::Parried { .. } => round.parries += 1,
                Event::Rammed { .. } => round.rams += 1,
                Event::Wrecked { .. } => round.wrecks += 1,
                Event::Collected { .. } => round.collected += 1,
                Event::RoundOver { winner, .. } => {
                    (round.ticks, round.duel_ticks, round.winner) =
                        (tick - round_began, tick - duel_began, winner);
                    record.rounds.push(std::mem::take(&mut round));
                }
                _ => {}
            }
        }
        if is_sampled {
            record
                .snapshot_bytes
                .extend(tick.is_multiple_of(TICKS_PER_SECOND).then(|| trial.snapshot_len() as u32));
            for (ship, held) in trial.view().ships.iter().zip(&mut held) {
                let has_changed = std::mem::replace(held, ship.controls) != ship.controls;
                record.button_changes += u32::from(has_changed && ship.status.is_in_play());
                record.ship_ticks += u32::from(ship.status.is_in_play());
            }
        }
    }
    record
}
