//! When a change of controls takes effect. The server schedules with this and clients predict with it.

use std::collections::VecDeque;

use crate::{Tick, game::Controls};

/// One seat's changes of controls that have not been applied yet.
#[derive(Debug, Clone, Default)]
pub(crate) struct InputQueue {
    held: Controls,
    waiting: VecDeque<(Tick, Controls)>,
}

impl InputQueue {
    pub(crate) fn push(&mut self, stamp: Tick, controls: Controls) {
        self.waiting.push_back((stamp, controls));
    }

    pub(crate) fn len(&self) -> usize {
        self.waiting.len()
    }

    /// What will be held once the queue has drained.
    pub(crate) fn latest(&self) -> Controls {
        self.waiting.back().map_or(self.held, |&(_, controls)| controls)
    }

    /// Takes the change that applies on `tick`, if any. When several late changes are waiting, one is skipped only
    /// if the next undoes none of its presses or releases. So every tap still lasts at least a tick.
    pub(crate) fn pop(&mut self, tick: Tick) -> Option<Controls> {
        let (_, mut next) = self.waiting.pop_front_if(|(stamp, _)| *stamp <= tick)?;
        while let Some((_, after)) = self
            .waiting
            .pop_front_if(|(stamp, after)| *stamp <= tick && (self.held.0 ^ next.0) & (next.0 ^ after.0) == 0)
        {
            next = after;
        }
        self.held = next;
        Some(next)
    }

    /// The buttons that [`Self::pop`] would press on each tick from `first` on.
    pub(crate) fn upcoming_presses(&self, first: Tick) -> impl Iterator<Item = Controls> + use<> {
        let mut queue = self.clone();
        (0..).map(move |after| {
            let before = queue.held;
            queue.pop(first + after).unwrap_or(before).with(before, false)
        })
    }

    /// Notes that the server applied `controls`, and with it any states that it skipped on the way.
    pub(crate) fn acknowledge(&mut self, controls: Controls) {
        self.held = controls;
        if let Some(found) = self.waiting.iter().position(|&(_, waiting)| waiting == controls) {
            self.waiting.drain(..=found);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn applied(inputs: &[(u32, u32)], from: u32) -> Vec<(u32, u32)> {
        let mut queue = InputQueue::default();
        inputs.iter().for_each(|&(stamp, bits)| queue.push(Tick(stamp), Controls(bits)));
        (from..from + 100).filter_map(|tick| Some((tick, queue.pop(Tick(tick))?.0))).collect()
    }

    #[test]
    fn an_input_in_time_applies_on_its_own_tick() {
        assert_eq!(applied(&[(5, 1), (6, 3), (9, 0)], 0), [(5, 1), (6, 3), (9, 0)]);
    }

    #[test]
    fn a_late_one_tick_tap_still_fires() {
        assert_eq!(applied(&[(5, 8), (6, 0)], 20), [(20, 8), (21, 0)]);
    }

    #[test]
    fn a_late_burst_collapses_to_its_presses_and_its_final_state() {
        assert_eq!(applied(&[(1, 1), (2, 5), (3, 13), (4, 12), (5, 4)], 20), [(20, 13), (21, 4)]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn no_press_is_lost_however_late(inputs in prop::collection::vec((0..40_u32, 0..16_u32), 1..30)) {
            let presses = |states: &[(u32, u32)], bit: u32| {
                let held: Vec<bool> = [false].into_iter().chain(states.iter().map(|s| s.1 & bit != 0)).collect();
                held.windows(2).filter(|pair| !pair[0] && pair[1]).count()
            };
            let applied = applied(&inputs, 20);
            for bit in [1, 2, 4, 8] {
                prop_assert_eq!(presses(&applied, bit), presses(&inputs, bit));
            }
            prop_assert_eq!(applied.last().unwrap().1, inputs.last().unwrap().1);
        }
    }
}
