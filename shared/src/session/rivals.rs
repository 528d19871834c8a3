//! What a client knows and guesses about the controls of the seats that are not its own.

use crate::{
    Seat, Tick,
    early_presses::EarlyPress,
    game::{Controls, PredictionHints},
};

/// While no batch comes, the guesses are made again this often, and not in every frame.
const GUESS_AGAIN_TICKS: u32 = 3;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Rivals {
    hints: PredictionHints,
    /// What each seat holds at the tick `confirmed`. A seat is left alone until the log has shown that.
    held: [Option<Controls>; Seat::LIMIT as usize],
    confirmed: Tick,
    early: Vec<EarlyPress>,
    /// The last tick that there is news of. The server sends no batch while nobody changes their controls, so its
    /// silence is news too.
    heard_until: Tick,
}

impl Rivals {
    pub(super) fn new(hints: PredictionHints, tick: Tick) -> Self {
        Self { hints, held: Default::default(), confirmed: tick, early: Vec::new(), heard_until: tick }
    }

    /// The log says that a rival has changed their controls.
    pub(super) fn hold(&mut self, seat: Seat, controls: Controls) {
        self.held[seat.index()] = Some(controls).filter(|_| self.hints != PredictionHints::NONE);
    }

    /// A batch has confirmed the match up to `end`, and told of these presses after it.
    pub(super) fn confirm(&mut self, end: Tick, early: Vec<EarlyPress>) {
        (self.confirmed, self.early, self.heard_until) = (end, early, self.heard_until.max(end));
    }

    /// A batch for `tick` would have come by now, if there had been one.
    pub(super) fn heard_nothing_until(&mut self, tick: Tick) {
        let quiet_ticks = tick.since(self.confirmed) / GUESS_AGAIN_TICKS * GUESS_AGAIN_TICKS;
        self.heard_until = self.heard_until.max(self.confirmed + quiet_ticks);
    }

    /// What each rival holds in the step from `tick`, by the latest news.
    pub(super) fn last_heard(&self, tick: Tick) -> impl Iterator<Item = (Seat, Controls)> {
        Seat::all().zip(self.held).filter_map(move |(seat, held)| {
            let due =
                self.early.iter().filter(|it| it.seat == seat && self.confirmed + it.after.into() <= tick);
            let buttons = due.filter_map(|press| self.hints.early.get(usize::from(press.button)));
            Some((seat, buttons.fold(held?, |held, &button| held.with(button, true))))
        })
    }

    /// What each rival is guessed to hold in the step from `tick`.
    pub(super) fn guessed(&self, tick: Tick) -> impl Iterator<Item = (Seat, Controls)> {
        let unheard_ticks = tick.since(self.heard_until);
        self.last_heard(tick).map(move |(seat, held)| {
            let ended = self.hints.brief.iter().filter(|&&(_, lasts)| unheard_ticks >= lasts);
            (seat, ended.fold(held, |held, &(button, _)| held.with(button, false)))
        })
    }

    /// Whether a prediction up to `end` that was made with `earlier` news still stands.
    pub(super) fn agrees_with(&self, earlier: &Self, end: Tick) -> bool {
        let is_same = |tick| self.guessed(Tick(tick)).eq(earlier.guessed(Tick(tick)));
        self == earlier || (earlier.confirmed.0..end.0).all(is_same)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TURN: Controls = Controls(1);
    const FIRE: Controls = Controls(2);
    const DASH: Controls = Controls(4);

    /// Seat 1 turns and fires on tick 30.
    fn rivals(early: Vec<EarlyPress>) -> Rivals {
        let mut rivals = Rivals::new(PredictionHints { brief: &[(TURN, 4)], early: &[DASH] }, Tick(0));
        rivals.hold(Seat(1), TURN.with(FIRE, true));
        rivals.confirm(Tick(30), early);
        rivals
    }

    fn guesses(rivals: &Rivals) -> Vec<u32> {
        (30..38).flat_map(|tick| rivals.guessed(Tick(tick))).map(|(_, controls)| controls.0).collect()
    }

    #[test]
    fn a_brief_button_is_guessed_to_end_but_is_still_shown() {
        assert_eq!(guesses(&rivals(vec![])), [3, 3, 3, 3, 2, 2, 2, 2]);
        assert!(rivals(vec![]).last_heard(Tick(37)).eq([(Seat(1), Controls(3))]));
    }

    #[test]
    fn an_early_press_counts_from_its_tick_until_the_next_batch_replaces_it() {
        let mut rivals = rivals(vec![EarlyPress { after: 2, button: 0, seat: Seat(1) }]);
        assert_eq!(guesses(&rivals), [3, 3, 7, 7, 6, 6, 6, 6]);
        let earlier = rivals.clone();
        rivals.confirm(Tick(30), vec![]);
        assert!(rivals.agrees_with(&earlier, Tick(32)) && !rivals.agrees_with(&earlier, Tick(33)));
    }

    #[test]
    fn silence_moves_a_guess_on_in_every_third_frame_and_only_if_the_prediction_has_reached_it() {
        let rollbacks = |ticks_ahead| {
            let mut rivals = rivals(vec![]);
            let rolls_back = |&tick: &u32| {
                let earlier = rivals.clone();
                rivals.heard_nothing_until(Tick(tick));
                !rivals.agrees_with(&earlier, Tick(tick + ticks_ahead))
            };
            (31..=45).filter(rolls_back).count()
        };
        assert_eq!([1, 12].map(rollbacks), [0, 5]);
    }
}
