//! The game's poster, and its rules on one screen.

use macroquad::prelude::{Rect, Vec2, vec2};

use super::{cards::draw_card, squirrels::SQUIRRELS};
use crate::{
    art::{Placement, squirrel, woods},
    fx::span,
    gfx::Canvas,
    stage::HelpCard,
};

pub(super) fn draw_poster(canvas: &mut Canvas, rect: Rect, time: f32) {
    let scale = (rect.w / 720.0).min(rect.h / 310.0);
    // In a tall rectangle the squirrels stay low, where the landscape has its lawn.
    let foot = rect.center() + Vec2::Y * (135.0 * scale).max(rect.h * 0.34);
    for (figure, side) in SQUIRRELS.into_iter().zip([-1.0, 1.0]) {
        let placement = Placement::new(foot + Vec2::X * side * 170.0 * scale, scale).stretched(-side, 1.0);
        figure.draw_in(canvas, placement, &squirrel::EAGER.at(time + side * 0.2));
    }
    woods::ACORN.draw(
        canvas,
        Placement::new(foot - Vec2::Y * 60.0 * scale, scale * 1.1).turned(0.15 * (time * 2.0).sin()),
    );
}

pub(super) fn help_cards() -> [HelpCard; 4] {
    [
        ("Flip a card", "Most cards hide one acorn or two. Flip as many as you dare.".into(), flipping),
        (
            "Mind the crow",
            "Four cards in twenty hide a crow. It takes this turn’s acorns, and ends your turn.".into(),
            crow,
        ),
        (
            "Keep",
            "Press the basket to save this turn’s acorns. Then it is the other squirrel’s turn.".into(),
            keeping,
        ),
        ("Save ten", "The first squirrel to save ten acorns wins.".into(), winning),
    ]
}

fn flipping(canvas: &mut Canvas, centre: Vec2, time: f32) {
    let (phase, worth) = ((time / 2.4).fract(), 1 + (time / 2.4) as u8 % 2);
    draw_card(canvas, centre, 0.3, Some(worth), span(phase, 0.3, 0.45));
    woods::HAND.draw(
        canvas,
        Placement::new(centre + vec2(8.0, 24.0 - 20.0 * span(phase, 0.0, 0.3)), 0.3)
            .faded(span(phase, 0.45, 0.3)),
    );
}

fn crow(canvas: &mut Canvas, centre: Vec2, time: f32) {
    let centre = centre + Vec2::Y * (3.0 * (time * 5.0).sin() - 8.0);
    woods::ACORN.draw(canvas, Placement::new(centre + Vec2::Y * 40.0, 0.22));
    woods::CROW.draw(canvas, Placement::new(centre, 0.42));
}

fn keeping(canvas: &mut Canvas, centre: Vec2, time: f32) {
    woods::BASKET.draw(canvas, Placement::new(centre + Vec2::Y * 8.0, 0.45));
    woods::ACORN.draw(
        canvas,
        Placement::new(centre - Vec2::Y * 40.0 * (1.0 - span(time.fract(), 0.0, 0.5).powi(2)), 0.26),
    );
}

fn winning(canvas: &mut Canvas, centre: Vec2, time: f32) {
    SQUIRRELS[1].draw_in(canvas, Placement::new(centre + vec2(14.0, 42.0), 0.28), &squirrel::CHEER.at(time));
}
