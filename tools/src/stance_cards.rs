//! Measures how much each of Stance's cards helps the deck that has it.

use std::cmp::Ordering;

use seedcade_shared::games::stance::{Card, trial};

use crate::{
    parallel,
    report::{Report, percent},
};

pub(crate) fn run(matches: u32) -> Result<(), String> {
    println!(
        "Stance: % of decided matches won by a hard bot with one more card, of {matches} against a hard bot"
    );
    let mut report = Report::default();
    for (nth, &card) in (0..).zip(Card::ALL) {
        let outcomes = parallel::map(matches, |number| trial(card, nth << 32 | u64::from(number)));
        let [wins, losses] = [Ordering::Greater, Ordering::Less]
            .map(|wanted| outcomes.iter().filter(|&&one| one == wanted).count() as u32);
        report.target(card.face().name, percent(wins, wins + losses), 40.0..=65.0);
    }
    report.finish()
}
