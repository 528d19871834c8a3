//! Measures how much each of Stance's cards helps the deck that has it.

use std::{cmp::Ordering, thread};

use seedcade_shared::games::stance::{Card, trial};

use crate::report::{Report, percent};

pub(crate) fn run(matches: u32) -> Result<(), String> {
    println!(
        "Stance: % of decided matches won by a hard bot with one more card, of {matches} against a hard bot"
    );
    let (mut report, threads) = (Report::default(), thread::available_parallelism().map_or(1, usize::from));
    for (nth, &card) in (0..).zip(Card::ALL) {
        let play = |first| {
            (first..matches)
                .step_by(threads)
                .map(|number| trial(card, nth << 32 | u64::from(number)))
                .collect::<Vec<_>>()
        };
        let outcomes: Vec<_> = thread::scope(|scope| {
            let shares: Vec<_> = (0..threads as u32).map(|first| scope.spawn(move || play(first))).collect();
            shares.into_iter().flat_map(|share| share.join().expect("a trial ends")).collect()
        });
        let [wins, losses] = [Ordering::Greater, Ordering::Less]
            .map(|wanted| outcomes.iter().filter(|&&one| one == wanted).count() as u32);
        report.target(card.face().name, percent(wins, wins + losses), 40.0..=65.0);
    }
    report.finish()
}
