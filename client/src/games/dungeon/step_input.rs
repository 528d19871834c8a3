//! Turns keys, sticks, swipes and taps into moves.

use std::collections::VecDeque;

use macroquad::prelude::Vec2;
use seedcade_shared::{
    Millis,
    games::dungeon::{Cell, Move, Pack, View},
};

use super::floor_view::cell_at;
use crate::{
    gfx::Viewport,
    input::{Action, Device},
    ui::{DOUBLE_TAP, Ui},
};

/// A held key repeats after the first of these delays, and from then on after the second.
const REPEAT_SECONDS: [f32; 2] = [0.3, 0.16];
/// The time between the steps of a walk.
const WALK_SECONDS: f32 = 0.1;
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
    walk: Option<Walk>,
    /// Wait counts only after it has been seen released, because its button also works the menus.
    was_wait_released: bool,
    /// When a card last covered the map. The second half of a double tap on it must not be a step.
    covered_at: Option<Millis>,
    /// The cell that is under the mouse, or under a finger that has not lifted yet.
    pointed: Option<Cell>,
    /// The cell that was tapped in this frame.
    pub(super) tapped: Option<Cell>,
}

/// A walk to a cell that the player tapped.
struct Walk {
    target: Cell,
    /// The cells that it has left so far.
    trail: Vec<Cell>,
    /// The player's health when it began.
    health: u8,
    /// The seconds until its next step.
    pause: f32,
}

impl Walk {
    /// The next step, unless the walk should end: it has arrived, or the player must decide something.
    fn step(&mut self, view: &View) -> Option<Move> {
        let (way, to) = *view.route_to(self.target).first()?;
        let must_decide = is_risky(view, to) || view.health < self.health || self.trail.contains(&to);
        // The first step is always taken, so that tapping again goes on through a danger.
        let goes_on = self.trail.is_empty() || !must_decide;
        self.trail.push(view.you);
        goes_on.then_some(way)
    }
}

impl StepInput {
    /// Reads this frame's input. `held` is an arrow button that is down, and `viewport` shows the map.
    pub(super) fn listen(
        &mut self,
        ui: &mut Ui,
        view: &View,
        viewport: Viewport,
        held: Option<Move>,
    ) -> Option<Move> {
        if ui.is_covered() {
            self.covered_at = Some(ui.now);
        } else {
            // The arrows and a gamepad walk and wait, so they must not also work the buttons.
            ui.take_arrows();
            ui.listen_only_to_pad(None);
        }
        let is_ready = self.covered_at.is_none_or(|then| ui.now >= then + DOUBLE_TAP);
        let (intent, pointer) = (ui.intent(), ui.drag(viewport.rect).filter(|_| is_ready));
        let lifted = pointer.filter(|pointer| pointer.released);
        let resting = pointer.filter(|it| it.at.distance(it.start) < LEAST_SWIPE).map(|it| it.start);
        let hovering = Some(ui.input.mouse).filter(|_| is_ready && ui.input.device == Device::Mouse);
        let point = resting.or(hovering).filter(|&point| viewport.rect.contains(point));
        self.pointed = point.and_then(|point| cell_at(viewport, view, point));
        let swipe = lifted.and_then(|pointer| way((pointer.at - pointer.start) / LEAST_SWIPE));
        self.tapped =
            lifted.filter(|_| swipe.is_none()).and_then(|pointer| cell_at(viewport, view, pointer.start));
        let is_waiting = intent.holds(Action::Fire);
        let was_released = std::mem::replace(&mut self.was_wait_released, !is_waiting && !ui.is_covered());
        let wait = (was_released && is_waiting).then_some(Move::Wait);
        self.held.take_if(|_| intent.is_fresh || ui.input.pointers.iter().any(|pointer| pointer.pressed));
        let step = self.repeat(way(intent.arrows() + intent.stick * 1.7).or(held), view, ui.dt);
        self.tapped.and_then(|cell| self.tap(view, cell)).or(swipe).or(step).or(wait)
    }

    /// Returns the move for a tap on the player or beside them. A tap further off starts a walk.
    fn tap(&mut self, view: &View, target: Cell) -> Option<Move> {
        let step = Move::ALL.into_iter().find(|&way| view.step(view.you, way) == Some(target));
        self.walk = Some(Walk { target, trail: Vec::new(), health: view.health, pause: 0.0 });
        step.or((target == view.you).then_some(Move::Wait))
    }

    /// The cell that the player is walking to, or would walk to if they tapped now.
    pub(super) fn destination(&self) -> Option<Cell> {
        self.walk.as_ref().map(|walk| walk.target).or(self.pointed)
    }

    /// Queues the move that the player `wanted`, and returns the move to send now.
    pub(super) fn next(&mut self, view: &View, wanted: Option<Move>, dt: f32) -> Option<Move> {
        if std::mem::replace(&mut self.floor, view.floor) != view.floor {
            // Presses that were meant for the last floor must not spend this floor's moves, or take a gift.
            (self.queue, self.walk) = Default::default();
            self.held.iter_mut().for_each(|(_, wait)| *wait = f32::MAX);
        }
        self.walk.take_if(|_| wanted.is_some());
        // A second press of a gift's button must not become a step.
        let room = if view.offer.is_some() { usize::from(self.sent.is_none()) } else { MOST_QUEUED };
        self.queue.extend(wanted.filter(|_| self.queue.len() < room));
        self.sent = self.sent.filter(|&(steps, age)| steps == view.steps && age < ANSWER_TIMEOUT_SECONDS);
        self.walk.iter_mut().for_each(|walk| walk.pause -= dt);
        if let Some((_, age)) = &mut self.sent {
            *age += dt;
            return None;
        }
        let play =
            self.queue.pop_front().or_else(|| self.walk_on(view)).filter(|&play| is_allowed(view, play))?;
        self.sent = Some((view.steps, 0.0));
        Some(play)
    }

    fn walk_on(&mut self, view: &View) -> Option<Move> {
        let walk = self.walk.as_mut().filter(|walk| walk.pause <= 0.0)?;
        walk.pause = WALK_SECONDS;
        let step = walk.step(view);
        self.walk.take_if(|_| step.is_none());
        step
    }

    fn repeat(&mut self, way: Option<Move>, view: &View, dt: f32) -> Option<Move> {
        // A key that is held stops short of harm. It takes a new press to go on.
        let is_safe = way.and_then(|way| view.step(view.you, way)).is_none_or(|to| !is_risky(view, to));
        let before = self.held.take().filter(|&(held, _)| Some(held) == way).map(|(_, wait)| wait - dt);
        let is_due = before.is_none_or(|wait| wait <= 0.0 && is_safe && self.sent.is_none());
        let wait = before.filter(|_| !is_due).unwrap_or(REPEAT_SECONDS[usize::from(before.is_some())]);
        self.held = Some((way?, wait));
        way.filter(|_| is_due)
    }
}

/// Whether a step to a cell is likely to cost health.
fn is_risky(view: &View, to: Cell) -> bool {
    view.threat(to) > 0 || view.moves_left == 0 || view.enemies.iter().any(|enemy| enemy.at == to)
}

/// Whether the rules would accept a move, so that none is sent only to be refused.
fn is_allowed(view: &View, play: Move) -> bool {
    let has = |pack: &Pack| play == Move::Wait || pack.tools.iter().any(|tool| tool.to_move() == play);
    match view.offer {
        Some(_) => Move::ALL.contains(&play),
        None => view.step(view.you, play).is_some() || view.pack.as_ref().is_some_and(has),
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
    fn a_tap_walks_to_its_cell_but_stops_before_a_threat_until_it_is_tapped_again() {
        let mut corridor = view(1, 0);
        corridor.map = vec![".....".into(), "+++++".into(), "+++++".into(), "+++++".into(), "++++#".into()];
        corridor.threats = serde_json::from_value(json!([{ "at": [3, 0], "damage": 2 }])).unwrap();
        let mut input = StepInput::default();
        input.next(&corridor, None, 1.0);
        let stops = [(); 2].map(|()| {
            assert_eq!(input.tap(&corridor, [4, 0]), None);
            while let Some(way) = input.next(&corridor, None, 1.0) {
                (corridor.you, corridor.steps) =
                    (corridor.step(corridor.you, way).unwrap(), corridor.steps + 1);
            }
            corridor.you
        });
        assert_eq!((stops, input.destination()), ([[2, 0], [4, 0]], None));
    }

    #[test]
    fn a_held_key_steps_once_and_repeats_after_a_wait() {
        let mut input = StepInput::default();
        let due: Vec<_> =
            (0..12).filter(|_| input.repeat(Some(Move::Up), &view(1, 0), 0.0625).is_some()).collect();
        assert_eq!(due, [0, 5, 8, 11]);
    }
}
