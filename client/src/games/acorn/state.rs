//! The match as far as it has been animated, and the state of the two squirrels.

use macroquad::rand::gen_range;
use seedcade_shared::{
    Seat,
    games::acorn::{Event, ROW, View},
};

use super::{sounds, squirrels::SEATS};
use crate::{
    art::{Animator, squirrel},
    audio::AudioQueue,
    fx::span,
    platform::Voice,
    stage::side_of,
};

/// These are shares of the lawn's width, measured from a squirrel's own side. It waits at `HOME` and plays at
/// `FRONT`, and its acorns fall between the first place and the last.
const HOME: f32 = 0.1;
const FRONT: f32 = 0.25;
const FIRST_ACORN: f32 = 0.42;
pub(super) const LAST_ACORN: f32 = 0.72;
const RUNNING_SPEED: f32 = 0.6;

pub(super) struct SquirrelSprite {
    pub(super) animator: Animator,
    /// How far the squirrel is from its own side, as a share of the lawn's width.
    pub(super) out: f32,
    pub(super) is_heading_home: bool,
    until_fidget: f32,
}

pub(super) struct ShownMatch {
    pub(super) shown: View,
    /// The previous row of cards, which shrinks away while the new one is dealt.
    pub(super) old_row: [Option<u8>; ROW],
    pub(super) squirrels: [SquirrelSprite; 2],
    /// The seconds of the match that have been shown.
    pub(super) time: f32,
    /// The seconds since anything last happened.
    pub(super) idle: f32,
}

impl Default for ShownMatch {
    fn default() -> Self {
        let squirrel = |until_fidget| SquirrelSprite {
            animator: Animator::new(&squirrel::IDLE),
            out: HOME,
            is_heading_home: false,
            until_fidget,
        };
        Self {
            shown: View::default(),
            old_row: [None; ROW],
            squirrels: [1.5, 3.0].map(squirrel),
            time: 0.0,
            idle: 0.0,
        }
    }
}

/// Where the `nth` acorn of a turn lies, as a share of the lawn's width from the mover's side.
pub(super) fn acorn_place(nth: u8) -> f32 {
    const IN_A_LINE: u8 = 6;
    let step = f32::from(nth % IN_A_LINE) + 0.5 * f32::from(nth / IN_A_LINE % 2);
    FIRST_ACORN + (LAST_ACORN - FIRST_ACORN) * step / f32::from(IN_A_LINE)
}

/// Returns how far the keeping animation has come when the squirrel reaches an acorn at `place`.
pub(super) fn reached_at(place: f32) -> f32 {
    0.6 * span(place, FRONT, LAST_ACORN)
}

impl ShownMatch {
    /// Starts the animation of an event, and returns its length in seconds.
    pub(super) fn begin(&mut self, event: Event, audio: &mut AudioQueue) -> f32 {
        let shown = &mut self.shown;
        let mut act = |seat: Seat, clip| self.squirrels[side_of(seat)].animator.play(clip);
        match event {
            Event::Flipped { seat, card, acorns } => {
                shown.row[usize::from(card) % ROW] = Some(acorns);
                shown.at_risk = shown.at_risk.saturating_add(acorns);
                audio.play(sounds::FLIP);
                if acorns > 0 {
                    act(seat, &squirrel::HOP);
                    let voice =
                        Voice { speed: (f32::from(shown.at_risk.min(12)) / 12.0).exp2(), ..Voice::PLAIN };
                    audio.play_as(if acorns == 1 { sounds::ONE } else { sounds::TWO }, voice);
                }
                0.8
            }
            Event::Lost { seat, .. } => {
                shown.at_risk = 0;
                act(seat, &squirrel::OOPS);
                audio.play(sounds::CROW);
                1.6
            }
            Event::Kept { seat, acorns, saved } => {
                (shown.at_risk, shown.saved[side_of(seat)]) = (0, saved);
                audio.play(sounds::KEEP);
                if acorns > 0 { 1.4 } else { 0.1 }
            }
            Event::NewRow | Event::TurnBegan { .. } => {
                self.old_row = std::mem::take(&mut shown.row);
                if let Event::TurnBegan { seat } = event {
                    shown.mover = Some(seat);
                }
                audio.play(sounds::DEAL);
                0.7
            }
            Event::Ended { winner } => {
                (shown.mover, shown.winner, shown.at_risk) = (None, winner, 0);
                audio.play(sounds::WIN);
                2.4
            }
            _ => 0.0,
        }
    }

    pub(super) fn update(&mut self, current: Option<(Event, f32)>, dt: f32) {
        self.time += dt;
        self.idle = if current.is_some() { 0.0 } else { self.idle + dt };
        for (seat, squirrel) in SEATS.into_iter().zip(&mut self.squirrels) {
            let (goal, idle_clip) = match (self.shown.mover, self.shown.winner) {
                (Some(mover), _) if mover == seat => (FRONT, &squirrel::EAGER),
                (None, Some(winner)) if winner == seat => (0.5, &squirrel::CHEER),
                (None, Some(_)) => (HOME, &squirrel::SAD),
                _ => (HOME, &squirrel::IDLE),
            };
            let step = match current {
                Some((Event::Kept { seat: keeper, acorns: 1.., .. }, progress)) if keeper == seat => {
                    FRONT + (LAST_ACORN - FRONT) * span(progress, 0.0, reached_at(LAST_ACORN)) - squirrel.out
                }
                _ => (goal - squirrel.out).clamp(-RUNNING_SPEED * dt, RUNNING_SPEED * dt),
            };
            squirrel.out += step;
            if dt > 0.0 {
                squirrel.is_heading_home = step < -1e-5;
                squirrel.animator.loop_when_idle(if step.abs() > 1e-5 { &squirrel::RUN } else { idle_clip });
            }
            squirrel.animator.update(dt);
            squirrel.fidget(dt);
        }
    }
}

impl SquirrelSprite {
    fn fidget(&mut self, dt: f32) {
        if self.animator.is_playing(&squirrel::IDLE) {
            self.until_fidget -= dt;
        }
        if self.until_fidget < 0.0 {
            self.until_fidget = gen_range(1.5, 4.0);
            self.animator.play([&squirrel::FIDGET, &squirrel::SNIFF][gen_range(0, 2)]);
        }
    }
}
