//! The lawn: the squirrels, and the acorns on their way from the cards to the score bars.

use std::f32::consts::PI;

use macroquad::prelude::{Vec2, vec2};
use seedcade_shared::{Seat, games::acorn::Event};

use super::{
    layout::CARD,
    scene::AcornScene,
    squirrels::{SEATS, SQUIRRELS},
    state::{LAST_ACORN, acorn_place, reached_at},
};
use crate::{
    art::{Placement, woods},
    fx::{noise, span},
    gfx::{Canvas, Tint, palette},
    stage::side_of,
};

/// The size of an acorn, relative to a squirrel's scale.
const ACORN_SIZE: f32 = 0.62;
/// The share of the keeping animation that an acorn takes to fly to the score bar.
const FLIGHT: f32 = 0.38;

/// Counts the acorns that are being kept and have not reached the score bar yet.
pub(super) fn still_flying(scene: &AcornScene, seat: Seat) -> u8 {
    match scene.current {
        Some((Event::Kept { seat: keeper, acorns, .. }, progress)) if keeper == seat => {
            (0..acorns).filter(|&nth| progress < reached_at(acorn_place(nth)) + FLIGHT).count() as u8
        }
        _ => 0,
    }
}

pub(super) fn draw(canvas: &mut Canvas, scene: &AcornScene) {
    for (seat, squirrel) in SEATS.into_iter().zip(&scene.state.squirrels) {
        let (at, scale) = (from_side(scene, seat, squirrel.out), scene.layout.scale);
        canvas.line(
            at - Vec2::X * 70.0 * scale,
            at + Vec2::X * 70.0 * scale,
            26.0 * scale,
            palette::PLUM.faded(0.18),
        );
        let facing = if (seat == Seat(0)) == squirrel.is_heading_home { -1.0 } else { 1.0 };
        SQUIRRELS[side_of(seat)].draw_in(
            canvas,
            Placement::new(at, scale).stretched(facing, 1.0),
            &squirrel.animator.pose(),
        );
    }
    match (scene.current, scene.state.shown.mover) {
        (Some((Event::Kept { seat, acorns, saved }, progress)), _) => {
            draw_keep(canvas, scene, seat, [acorns, saved], progress);
        }
        (Some((Event::Lost { seat, acorns }, progress)), _) => {
            draw_theft(canvas, scene, seat, acorns, progress);
        }
        (_, Some(seat)) => draw_heap(canvas, scene, seat),
        _ => {}
    }
}

/// Draws this turn's acorns. The newest ones fall from their card and bounce.
fn draw_heap(canvas: &mut Canvas, scene: &AcornScene, seat: Seat) {
    let at_risk = scene.state.shown.at_risk;
    for nth in 0..at_risk {
        let mut at = resting(scene, seat, nth);
        if let Some((Event::Flipped { card, acorns, .. }, progress)) = scene.current
            && nth + acorns >= at_risk
        {
            let (from, fall) = (
                scene.layout.cards[usize::from(card) % scene.layout.cards.len()].center(),
                span(progress, 0.35, 0.8),
            );
            if fall == 0.0 {
                continue;
            }
            let bounce = (span(progress, 0.8, 1.0) * PI).sin() * 40.0 * scene.layout.scale;
            at = from + (at - from) * vec2(fall, fall * fall) - Vec2::Y * bounce;
        }
        draw_acorn(canvas, scene, at, nth);
    }
}

fn draw_keep(canvas: &mut Canvas, scene: &AcornScene, seat: Seat, [acorns, saved]: [u8; 2], progress: f32) {
    for nth in 0..acorns {
        let start = reached_at(acorn_place(nth));
        let (from, flown) = (resting(scene, seat, nth), span(progress, start, start + FLIGHT));
        let (to, _) = scene.layout.in_score_bar(seat, saved - acorns + nth);
        if flown < 1.0 {
            draw_acorn(canvas, scene, from + (to - from) * vec2(flown * flown, flown.sqrt()), nth);
        }
    }
}

/// The crow swoops from its card, and the acorns trail after it into the sky.
fn draw_theft(canvas: &mut Canvas, scene: &AcornScene, seat: Seat, acorns: u8, progress: f32) {
    let card =
        scene.layout.cards[scene.state.shown.row.iter().position(|&worth| worth == Some(0)).unwrap_or(0)];
    let (heap, size) = (resting(scene, seat, acorns / 2), card.w / CARD.x);
    let exit = vec2(from_side(scene, seat, LAST_ACORN + 0.7).x, scene.layout.score_bars[0].y - 120.0);
    let path = |progress: f32| {
        let swooped = card.center().lerp(heap - Vec2::Y * 70.0 * size, span(progress, 0.05, 0.4));
        swooped.lerp(exit, span(progress, 0.5, 1.0).powi(2))
    };
    for nth in 0..acorns {
        let held = path(progress - 0.015 * f32::from(nth)) + Vec2::Y * 85.0 * size;
        draw_acorn(canvas, scene, resting(scene, seat, nth).lerp(held, span(progress, 0.38, 0.55)), nth);
    }
    let (flap, facing) = ((progress * 50.0).sin(), if seat == Seat(0) { 1.0 } else { -1.0 });
    woods::CROW.draw(
        canvas,
        Placement::new(path(progress), size).stretched(facing, 1.0 + 0.1 * flap).turned(0.08 * flap),
    );
}

fn draw_acorn(canvas: &mut Canvas, scene: &AcornScene, at: Vec2, nth: u8) {
    woods::ACORN
        .draw(canvas, Placement::new(at, scene.layout.scale * ACORN_SIZE).turned(noise(nth.into(), 0) - 0.5));
}

fn resting(scene: &AcornScene, seat: Seat, nth: u8) -> Vec2 {
    from_side(scene, seat, acorn_place(nth))
        - Vec2::Y * (26.0 + 36.0 * f32::from(nth / 6)) * scene.layout.scale
}

fn from_side(scene: &AcornScene, seat: Seat, share: f32) -> Vec2 {
    scene.layout.on_lawn(if seat == Seat(0) { share } else { 1.0 - share })
}
