//! Whether Five Point Five is fair and well paced, measured on seeded matches between bots.

use seedcade_shared::{
    Seed, TICKS_PER_SECOND,
    game::{BotLevel, Controls, Standing},
    games::{
        self,
        five_point_five::{self, Event, Impact, View},
    },
    replay::Exhibition,
};

use crate::report::{Report, median, percent, ratio};

const SEATS: usize = 5;
/// This is longer than the rules allow a match of five to last.
const GIVE_UP_AFTER_TICKS: u32 = 3600 * TICKS_PER_SECOND;
/// Counting buttons takes a view of every tick, so only some matches do it.
const COUNT_BUTTONS_EVERY: u32 = 20;

pub(crate) fn run(matches: u32) -> Result<(), String> {
    let mut report = Report::default();
    free_for_all(matches, &mut report)?;
    one_against_one(matches, &mut report)?;
    report.finish()
}

fn free_for_all(matches: u32, report: &mut Report) -> Result<(), String> {
    println!("{matches} matches of five medium bots");
    let mut totals = Totals::default();
    let mut wins = [0; SEATS];
    for seed in 0..matches {
        if let Some(winner) = totals.play(seed, &[BotLevel::Medium; SEATS])? {
            wins[winner] += 1;
        }
    }

    let rounds = totals.round_ticks.len() as u32;
    report.target("matches that end, %", percent(totals.ended, matches), 100.0..=100.0);
    for (seat, wins) in wins.into_iter().enumerate() {
        report.target(&format!("wins of seat {seat}, %"), percent(wins, matches), 17.0..=23.0);
    }
    report.target("fields cleared by shooting, %", 100.0 - percent(totals.crumbled, rounds), 90.0..=100.0);
    report.target("median round, s", median(&totals.round_ticks) / f64::from(TICKS_PER_SECOND), 45.0..=100.0);
    Report::note("median duel, s", median(&totals.duel_ticks) / f64::from(TICKS_PER_SECOND));
    Report::note("duels in which the arena closes, %", percent(totals.closed, rounds));
    Report::note("drawn rounds, %", percent(totals.drawn, rounds));
    Report::note("rounds a match", ratio(rounds, matches));
    Report::note("pushes a round", ratio(totals.pushes, rounds));
    Report::note("wrecks a round", ratio(totals.wrecks, rounds));
    Report::note("power-ups collected a round", ratio(totals.collected, rounds));
    let largest = totals.snapshot_bytes.iter().copied().max().unwrap_or(0);
    report.target("median snapshot, bytes", median(&totals.snapshot_bytes), 0.0..=1200.0);
    report.target("largest snapshot, bytes", largest.into(), 0.0..=2048.0);
    report.target("button changes a second", totals.button_rate(), 0.0..=6.0);
    Ok(())
}

fn one_against_one(matches: u32, report: &mut Report) -> Result<(), String> {
    use BotLevel::{Easy, Hard, Medium};

    println!("{matches} matches of each pair, seats alternating");
    for (better, worse, least) in [(Hard, Easy, 90.0), (Hard, Medium, 60.0), (Medium, Easy, 60.0)] {
        let mut totals = Totals::default();
        let mut wins = 0;
        for seed in 0..matches {
            let seat = seed as usize % 2;
            let mut levels = [worse; 2];
            levels[seat] = better;
            wins += u32::from(totals.play(seed, &levels)? == Some(seat));
        }
        let pair = format!("{} against {}", better.name(), worse.name());
        report.target(&format!("{pair}: wins, %"), percent(wins, matches), least..=100.0);
        Report::note(
            &format!("{pair}: median round, s"),
            median(&totals.round_ticks) / f64::from(TICKS_PER_SECOND),
        );
    }
    Ok(())
}

/// What has happened over a series of matches.
#[derive(Default)]
struct Totals {
    ended: u32,
    /// How long each round took, from the end of its countdown until one ship was left.
    round_ticks: Vec<u32>,
    duel_ticks: Vec<u32>,
    round_began: u32,
    duel_began: u32,
    crumbled: u32,
    closed: u32,
    drawn: u32,
    pushes: u32,
    wrecks: u32,
    collected: u32,
    /// The size of a snapshot, sampled once a second.
    snapshot_bytes: Vec<u32>,
    button_changes: u32,
    /// The ticks in play of the ships whose button changes were counted.
    ship_ticks: u32,
}

impl Totals {
    /// Plays one match, and returns the seat that won it outright.
    fn play(&mut self, seed: u32, levels: &[BotLevel]) -> Result<Option<usize>, String> {
        let game = games::find(five_point_five::ID).map_err(|refusal| refusal.to_string())?;
        let setup = game.setup(Seed::Open(seed.into()), levels.len() as u8);
        let mut exhibition = Exhibition::new(setup, levels).map_err(|refusal| refusal.to_string())?;
        let mut held = [Controls::NONE; SEATS];
        while exhibition.step() {
            let tick = exhibition.tick().0;
            if tick > GIVE_UP_AFTER_TICKS {
                return Ok(None);
            }
            for event in exhibition.events() {
                self.count_event(event, tick);
            }
            if tick.is_multiple_of(TICKS_PER_SECOND) {
                self.snapshot_bytes.push(exhibition.snapshot_len() as u32);
            }
            if seed.is_multiple_of(COUNT_BUTTONS_EVERY)
                && let Some(view) = exhibition.view()
            {
                self.count_buttons(&view, &mut held);
            }
        }
        self.ended += 1;
        Ok(sole_winner(exhibition.finish().standings()))
    }

    fn count_event(&mut self, event: Event, tick: u32) {
        match event {
            Event::RoundBegan { .. } => self.round_began = tick,
            Event::DuelBegan => self.duel_began = tick,
            Event::Crumbling => self.crumbled += 1,
            Event::Closing => self.closed += 1,
            Event::Hit { impact: Impact::Push, .. } => self.pushes += 1,
            Event::Wrecked { .. } => self.wrecks += 1,
            Event::Collected { .. } => self.collected += 1,
            Event::RoundOver { winner, .. } => {
                self.round_ticks.push(tick - self.round_began);
                self.duel_ticks.push(tick - self.duel_began);
                self.drawn += u32::from(winner.is_none());
            }
            _ => {}
        }
    }

    fn count_buttons(&mut self, view: &View, held: &mut [Controls]) {
        for (ship, held) in view.ships.iter().zip(held) {
            self.button_changes += u32::from(std::mem::replace(held, ship.controls) != ship.controls);
            self.ship_ticks += u32::from(ship.status.is_in_play());
        }
    }

    fn button_rate(&self) -> f64 {
        ratio(self.button_changes, self.ship_ticks) * f64::from(TICKS_PER_SECOND)
    }
}

fn sole_winner(standings: &[Standing]) -> Option<usize> {
    let mut firsts = standings.iter().filter(|standing| standing.place == 1);
    firsts.next().filter(|_| firsts.next().is_none()).map(|winner| winner.seat.index())
}
