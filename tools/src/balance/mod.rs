//! Whether Five Point Five is fair and well paced, measured on seeded matches between bots.

mod aim_only;
mod record;

use std::ops::RangeInclusive;

use clap::ValueEnum;
use seedcade_shared::{
    Seed, TICKS_PER_SECOND,
    game::{BotLevel, GameInfo, Setup},
    games::{
        self,
        five_point_five::{self, Entrant, Trial},
    },
};

use self::record::{MatchRecord, RoundRecord, play_series};
use crate::report::{Report, median, percent, ratio};

/// An entrant with no bot is played by the program that only aims and fires.
const AIM_ONLY: Entrant = Entrant { bot: None, never_dashes: false, power_up: None, perk: None };
const EASY: Entrant = Entrant { bot: Some(BotLevel::Easy), ..AIM_ONLY };
const MEDIUM: Entrant = Entrant { bot: Some(BotLevel::Medium), ..AIM_ONLY };
const HARD: Entrant = Entrant { bot: Some(BotLevel::Hard), ..AIM_ONLY };

/// A part of the benchmark that can be run alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Part {
    Arenas,
    Pickups,
    Perks,
    Comebacks,
    Bots,
    Modes,
}

pub(crate) fn run(matches: u32, only: &[Part]) -> Result<(), String> {
    let game = games::find_revision(five_point_five::ID, 2).map_err(|refusal| refusal.to_string())?;
    let mut bench = Balance { game, matches, report: Report::default(), unended: 0 };
    println!("{matches} matches for each figure");
    for part in Part::value_variants().iter().filter(|part| only.is_empty() || only.contains(part)) {
        match part {
            Part::Arenas => bench.arenas(),
            Part::Pickups => {
                bench.forced(
                    Trial::POWER_UPS.map(|it| (format!("{it:?}"), Entrant { power_up: Some(it), ..HARD })),
                );
            }
            Part::Perks => {
                bench.forced(Trial::PERKS.map(|it| (format!("{it:?}"), Entrant { perk: Some(it), ..HARD })));
            }
            Part::Comebacks => bench.comebacks(),
            Part::Bots => bench.bots(),
            Part::Modes => bench.modes(),
        }
    }
    println!("In all");
    bench.report.target("matches that do not end", bench.unended as f64, 0.0..=0.0);
    bench.report.finish()
}

struct Balance {
    game: &'static GameInfo,
    matches: u32,
    report: Report,
    unended: usize,
}

impl Balance {
    fn arenas(&mut self) {
        const SEATS: usize = 5;
        let names = self.game.settings.iter().filter(|it| it.name == "arena").flat_map(|it| it.words);
        let mut all = Vec::new();
        for (arena, name) in (0..).zip(names).skip(1) {
            println!("Five medium bots: {name}");
            let records = self.play(&[("arena", arena)], |_| vec![MEDIUM; SEATS]);
            for seat in 0..SEATS {
                let wins = share_of(&records, |record| record.winner() == Some(seat));
                self.report.target(&format!("wins of seat {seat}, %"), wins, 16.0..=24.0);
            }
            self.pace(&records);
            all.extend(records);
        }
        println!("Five medium bots, in all those arenas");
        self.doings(&all);
        let cleared = share_of(&rounds(&all), |round| !round.has_crumbled);
        self.report.target("fields cleared before they crumble, %", cleared, 90.0..=100.0);
        let snapshots: Vec<u32> = all.iter().flat_map(|record| &record.snapshot_bytes).copied().collect();
        self.report.target("median snapshot, bytes", median(&snapshots), 0.0..=1200.0);
        let largest = snapshots.iter().copied().max().unwrap_or(0);
        self.report.target("largest snapshot, bytes", largest.into(), 0.0..=2048.0);
    }

    fn forced(&mut self, entrants: impl IntoIterator<Item = (String, Entrant)>) {
        println!("A hard bot that is given one thing, against a hard bot that is not");
        for (name, entrant) in entrants {
            self.one_on_one(&format!("with {name}"), entrant, HARD, 45.0..=62.0);
        }
    }

    fn comebacks(&mut self) {
        for (name, entrant) in [("medium", MEDIUM), ("hard", HARD)] {
            println!("Two {name} bots");
            let records = self.play(&[], |_| vec![entrant; 2]);
            let outcome =
                |record: &MatchRecord| Some((record.rounds.first()?.winner?.index(), record.winner()?));
            let outcomes: Vec<_> = records.iter().filter_map(outcome).collect();
            let comebacks = share_of(&outcomes, |(first, last)| first != last);
            self.report.target("the loser of the first round wins, %", comebacks, 27.0..=40.0);
            self.pace(&records);
            self.doings(&records);
        }
    }

    fn bots(&mut self) {
        println!("One against one");
        self.one_on_one("hard against medium", HARD, MEDIUM, 80.0..=100.0);
        self.one_on_one("medium against easy", MEDIUM, EASY, 80.0..=100.0);
        self.one_on_one("medium against a program that only aims", MEDIUM, AIM_ONLY, 70.0..=100.0);
        self.one_on_one("hard against that program", HARD, AIM_ONLY, 95.0..=100.0);
        self.one_on_one(
            "hard with no dash against hard",
            Entrant { never_dashes: true, ..HARD },
            HARD,
            0.0..=39.99,
        );
    }

    fn modes(&mut self) {
        println!("Medium bots in the other modes");
        for seats in [3, 5] {
            let records = self.play(&[("mode", 1)], |_| vec![MEDIUM; seats]);
            let wins = share_of(&records, |record| record.places.first() > record.places.last());
            self.report.target(&format!("wins of the smaller team of {seats} ships, %"), wins, 35.0..=65.0);
        }
        let races = self.play(&[("mode", 2)], |_| vec![MEDIUM; 4]);
        Report::note("rounds in a race of four", ratio(rounds(&races).len() as u32, self.matches));
    }

    /// Measures how often `first` beats `second`. They swap seats after each match.
    fn one_on_one(&mut self, name: &str, first: Entrant, second: Entrant, target: RangeInclusive<f64>) {
        let records =
            self.play(&[], |number| if number % 2 == 0 { vec![first, second] } else { vec![second, first] });
        let wins = (0..).zip(&records).filter(|(number, record)| record.winner() == Some(number % 2)).count();
        self.report.target(&format!("{name}: wins, %"), percent(wins as u32, self.matches), target);
    }

    fn pace(&mut self, records: &[MatchRecord]) {
        let seconds = |ticks: fn(&&RoundRecord) -> u32| {
            median(&rounds(records).iter().map(ticks).collect::<Vec<_>>()) / f64::from(TICKS_PER_SECOND)
        };
        self.report.target("median round, s", seconds(|round| round.ticks), 35.0..=70.0);
        Report::note("median duel, s", seconds(|round| round.duel_ticks));
    }

    /// Reports what the bots did in a round, and how fast they pressed their buttons.
    fn doings(&mut self, records: &[MatchRecord]) {
        let rounds = rounds(records);
        let mean =
            |count: fn(&&RoundRecord) -> u32| ratio(rounds.iter().map(count).sum(), rounds.len() as u32);
        Report::note("rounds a match", ratio(rounds.len() as u32, records.len() as u32));
        Report::note("dashes a round", mean(|round| round.dashes));
        Report::note("parries a round", mean(|round| round.parries));
        Report::note("rams a round", mean(|round| round.rams));
        Report::note("wrecks a round", mean(|round| round.wrecks));
        Report::note("pickups collected a round", mean(|round| round.collected));
        Report::note("duels in which the arena closes, %", share_of(&rounds, |round| round.has_closed));
        Report::note("drawn rounds, %", share_of(&rounds, |round| round.winner.is_none()));
        let total = |count: fn(&MatchRecord) -> u32| records.iter().map(count).sum();
        let per_tick = ratio(total(|record| record.button_changes), total(|record| record.ship_ticks));
        self.report.target("button changes a second", per_tick * f64::from(TICKS_PER_SECOND), 0.0..=6.0);
    }

    /// Plays a series with these settings. Each match's number is its seed, and picks its entrants.
    fn play(
        &mut self,
        settings: &[(&str, i32)],
        entrants: impl Fn(u32) -> Vec<Entrant> + Sync,
    ) -> Vec<MatchRecord> {
        let game = self.game;
        let records = play_series(self.matches, |number| {
            let entrants = entrants(number);
            let mut setup: Setup = game.setup(Seed::Open(number.into()), entrants.len() as u8);
            setup.settings.extend(settings.iter().map(|&(name, value)| (name.into(), value)));
            (setup, entrants)
        });
        self.unended += records.iter().filter(|record| !record.has_ended).count();
        records
    }
}

fn rounds(records: &[MatchRecord]) -> Vec<&RoundRecord> {
    records.iter().flat_map(|record| &record.rounds).collect()
}

/// How many of `items` pass the test, in percent.
fn share_of<T>(items: &[T], test: impl Fn(&T) -> bool) -> f64 {
    percent(items.iter().filter(|item| test(item)).count() as u32, items.len() as u32)
}
