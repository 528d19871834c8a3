//! Turns keys, sticks and swipes into steps.

use std::collections::VecDeque;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::games::dungeon::{Move, View};

use crate::ui::Ui;

/// A held key repeats after the first of these delays, and from then on after the second.
const REPEAT_SECONDS: [f32; 2] = [0.3, 0.16];
const LEAST_SWIPE: f32 = 18.0;
/// Quick presses wait for the server's answer. Only a few do, so that the player does not walk blindly into
/// an enemy.
const MOST_QUEUED: usize = 2;
/// A step that has had no answer for this long is taken to be lost.
const ANSWER_TIMEOUT_SECONDS: f32 = 2.0;

#[derive(Default)]
pub(super) struct StepInput {
    /// The direction that is held, and the seconds until it repeats.
    held: Option<(Move, f32)>,
    queue: VecDeque<Move>,
    /// The step that awaits an answer: the count of steps when it was sent, and the seconds since then.
    sent: Option<(u16, f32)>,
    floor: u8,
}

impl StepInput {
    pub(super) fn listen(&mut self, ui: &mut Ui, map: Rect) -> Option<Move> {
        ui.take_arrows();
        let (intent, swipe) = (ui.intent(), ui.drag(map).filter(|pointer| pointer.released));
        let swipe = swipe.and_then(|pointer| way((pointer.at - pointer.start) / LEAST_SWIPE));
        self.held.take_if(|_| intent.is_fresh);
        swipe.or(self.repeat(way(intent.arrows() + intent.stick * 1.7), ui.dt))
    }

    /// Queues the step that the player `wanted`, and returns the step to send now.
    pub(super) fn next(&mut self, view: &View, wanted: Option<Move>, dt: f32) -> Option<Move> {
        if std::mem::replace(&mut self.floor, view.floor) != view.floor {
            // Presses that were meant for the last floor must not spend this floor's moves.
            self.queue.clear();
            self.held.iter_mut().for_each(|(_, wait)| *wait = f32::MAX);
        }
        self.queue.extend(wanted.filter(|_| self.queue.len() < MOST_QUEUED));
        self.sent = self.sent.filter(|&(steps, age)| steps == view.steps && age < ANSWER_TIMEOUT_SECONDS);
        if let Some((_, age)) = &mut self.sent {
            *age += dt;
            return None;
        }
        let way = self.queue.pop_front().filter(|&way| view.step(view.you, way).is_some())?;
        self.sent = Some((view.steps, 0.0));
        Some(way)
    }

    fn repeat(&mut self, way: Option<Move>, dt: f32) -> Option<Move> {
        let before = self.held.take().filter(|&(held, _)| Some(held) == way).map(|(_, wait)| wait - dt);
        let is_due = before.is_none_or(|wait| wait <= 0.0 && self.sent.is_none());
        let wait = before.filter(|_| !is_due).unwrap_or(REPEAT_SECONDS[usize::from(before.is_some())]);
        self.held = Some((way?, wait));
        way.filter(|_| is_due)
    }
}

/// Returns the main direction of `push`, if `push` goes at least 1 in that direction.
fn way(push: Vec2) -> Option<Move> {
    let ways = [(Move::Left, -push.x), (Move::Right, push.x), (Move::Up, -push.y), (Move::Down, push.y)];
    ways.into_iter()
        .filter(|&(_, along)| along >= 1.0)
        .max_by(|one, other| one.1.total_cmp(&other.1))
        .map(|(way, _)| way)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn view(floor: u8, steps: u16) -> View {
        let view = json!({
            "floor": floor, "map": ["..", "+#"], "you": [0, 0], "goal": [1, 1], "items": [], "enemies": [],
            "health": 9, "moves_left": 9, "steps": steps, "score": 0,
        });
        serde_json::from_value(view).unwrap()
    }

    #[test]
    fn a_quick_press_waits_for_the_answer_and_none_walks_into_a_wall_or_onto_the_next_floor() {
        let (mut input, right) = (StepInput::default(), Some(Move::Right));
        let frames = [
            (1, 0, Some(Move::Down)),
            (1, 0, right),
            (1, 0, right),
            (1, 1, None),
            (1, 1, right),
            (2, 2, None),
        ];
        let sent = frames.map(|(floor, steps, wanted)| input.next(&view(floor, steps), wanted, 0.016));
        assert_eq!(sent, [None, right, None, right, None, None]);
    }

    #[test]
    fn a_held_key_steps_once_and_repeats_after_a_wait() {
        let mut input = StepInput::default();
        let due: Vec<_> = (0..12).filter(|_| input.repeat(Some(Move::Up), 0.0625).is_some()).collect();
        assert_eq!(due, [0, 5, 8, 11]);
    }
}
