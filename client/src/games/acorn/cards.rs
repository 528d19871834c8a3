//! The row of cards and the basket, which are everything that the player can press.

use std::f32::consts::PI;

use macroquad::prelude::{Color, Rect, Vec2, vec2};
use seedcade_shared::games::acorn::{Event, GOAL, Move, ROW};

use super::{layout::CARD, scene::AcornScene, squirrels::FUR};
use crate::{
    art::{Placement, woods},
    fx::{ease_out, span},
    gfx::{Canvas, Lettering, Tint, palette},
    stage::side_of,
    ui::{FocusPriority, Interaction, Layout, Ui},
};

const GO: Color = Color::from_hex(0x58c95a);
/// The pointing hand waits this long before it appears, so that a player who knows the game never sees it.
const HINT_AFTER: f32 = 0.6;
/// The hand points at each choice for this long.
const HINT_SECONDS: f32 = 1.8;

pub(super) fn frame(ui: &mut Ui, scene: &AcornScene) -> Option<Move> {
    let (shown, mut choice) = (&scene.state.shown, None);
    let legal = scene.chooser.map(|seat| shown.legal(seat)).unwrap_or_default();
    for (card, rect) in (0..).zip(scene.layout.cards) {
        let is_open = legal.contains(&Move::Flip(card));
        let touch =
            is_open.then(|| ui.hotspot(rect, &format!("Flip card {}", card + 1), FocusPriority::First));
        choice = choice.or(touch.filter(|touch| touch.clicked).map(|_| Move::Flip(card)));
        draw_place(&mut ui.canvas, scene, card, touch);
    }
    let touch =
        legal.contains(&Move::Keep).then(|| ui.hotspot(scene.layout.keep, "Keep", FocusPriority::None));
    draw_basket(&mut ui.canvas, scene, touch);
    draw_hand(&mut ui.canvas, scene);
    choice.or(touch.filter(|touch| touch.clicked).map(|_| Move::Keep))
}

/// Draws a card. `turn` goes from 0 when it is face down to 1 when it is face up.
pub(super) fn draw_card(canvas: &mut Canvas, centre: Vec2, scale: f32, worth: Option<u8>, turn: f32) {
    let (width, lift) = ((turn * PI).cos().abs(), 1.0 + 0.12 * (turn * PI).sin());
    let place = |offset: Vec2, size: f32| {
        Placement::new(centre + offset * vec2(width, lift) * scale, scale * size).stretched(width, lift)
    };
    let Some(worth) = worth.filter(|_| turn > 0.5) else {
        return woods::CARD_BACK.draw(canvas, place(Vec2::ZERO, 1.0));
    };
    woods::CARD_FACE.draw(canvas, place(Vec2::ZERO, 1.0));
    match worth {
        0 => woods::CROW.draw(canvas, place(Vec2::ZERO, 0.95)),
        1 => woods::ACORN.draw(canvas, place(Vec2::ZERO, 1.2)),
        _ => [-1.0, 1.0]
            .into_iter()
            .for_each(|side| woods::ACORN.draw(canvas, place(vec2(30.0, 52.0) * side, 1.0))),
    }
}

/// Draws one place in the row. `touch` is given only if its card can be flipped now.
fn draw_place(canvas: &mut Canvas, scene: &AcornScene, card: u8, touch: Option<Interaction>) {
    let (rect, worth) = (scene.layout.cards[usize::from(card)], scene.state.shown.row[usize::from(card)]);
    let (mut centre, mut scale, mut turn) =
        (rect.center(), rect.w / CARD.x, f32::from(u8::from(worth.is_some())));
    match (scene.current, touch) {
        (Some((Event::Flipped { card: flipped, .. }, progress)), _) if flipped == card => {
            turn = span(progress, 0.0, 0.42);
        }
        (Some((Event::NewRow | Event::TurnBegan { .. }, progress)), _) => {
            let start = 0.08 * f32::from(card);
            let (old, left) =
                (scene.state.old_row[usize::from(card)], 1.0 - span(progress, start, start + 0.25));
            draw_card(canvas, centre, scale * left, old, old.map_or(0.0, |_| 1.0));
            scale *= ease_out(span(progress, start + 0.25, start + 0.7));
        }
        // The crow is flying away, so its card is drawn empty.
        (Some((Event::Lost { .. }, _)), _) if worth == Some(0) => {
            return woods::CARD_FACE.draw(canvas, Placement::new(centre, scale));
        }
        (_, Some(touch)) => {
            centre.y -= 2.5 * (scene.state.time * 4.0 - f32::from(card)).sin();
            scale *= if touch.held { 0.96 } else { 1.0 };
            draw_halo(canvas, scene, rect.offset(centre - rect.center()), touch);
        }
        _ => {}
    }
    draw_card(canvas, centre, scale, worth, turn);
}

/// Outlines something that can be pressed, in the colour of the squirrel whose turn it is.
fn draw_halo(canvas: &mut Canvas, scene: &AcornScene, rect: Rect, touch: Interaction) {
    let fur = FUR[scene.chooser.map_or(0, side_of)];
    let (color, reach) = if touch.highlighted { (palette::GOLD, 7.0) } else { (fur, 4.0) };
    canvas.panel(rect.inset(-reach, -reach), rect.size().min_element() * 0.1 + reach, color);
}

fn draw_basket(canvas: &mut Canvas, scene: &AcornScene, touch: Option<Interaction>) {
    let (mark, at_risk) = (canvas.mark(), scene.state.shown.at_risk);
    let swell =
        touch.map_or(0.0, |touch| if touch.held { -3.0 } else { 2.0 * (scene.state.time * 5.0).sin() });
    let rect = scene.layout.keep.inset(-swell, -swell);
    let (is_wide, rounding) = (rect.w > rect.h * 1.5, rect.size().min_element() * 0.1);
    touch.into_iter().for_each(|touch| draw_halo(canvas, scene, rect, touch));
    canvas.panel(rect, rounding, if touch.is_some() { GO } else { palette::CREAM });
    canvas.border(rect, rounding, 3.0, palette::PLUM);

    let mut picture = rect.inset(10.0, 8.0);
    let label = if is_wide { picture.cut_right(rect.w * 0.4) } else { picture.cut_bottom(rect.h * 0.14) };
    canvas.letter("Keep", label, Lettering::new(if is_wide { 22.0 } else { rect.h * 0.13 }, palette::PLUM));
    let (centre, scale) = (picture.center(), picture.size().min_element() / 160.0);
    woods::BASKET.draw(canvas, Placement::new(centre, scale));
    let shown = if touch.is_some() { at_risk.min(5) } else { 0 };
    for nth in 0..shown {
        let across = f32::from(nth) - f32::from(shown - 1) / 2.0;
        let at = centre + vec2(across * 27.0, across.abs() * 3.0 - 16.0) * scale;
        woods::ACORN.draw(canvas, Placement::new(at, scale * 0.48).turned(across * 0.2));
    }
    canvas.fade_since(mark, if touch.is_some() { 1.0 } else { 0.3 });
}

/// Draws a hand that points at a card and at the basket by turns, or only at the basket if keeping would win.
fn draw_hand(canvas: &mut Canvas, scene: &AcornScene) {
    let (Some(seat), shown) = (scene.chooser, &scene.state.shown) else { return };
    let age = (scene.state.idle - HINT_AFTER) / HINT_SECONDS;
    let wins = shown.saved[side_of(seat)] + shown.at_risk >= GOAL;
    let card = (0..ROW).find(|&card| shown.row[card].is_none()).unwrap_or(0);
    let is_keep = wins || (shown.at_risk > 0 && (age as u32).is_multiple_of(2));
    let target = if is_keep { scene.layout.keep } else { scene.layout.cards[card] };
    let tip = target.center()
        + vec2(target.w * if is_keep { -0.1 } else { 0.12 }, 8.0 + 7.0 * (age * 4.0 * PI).cos());
    let opacity = span(age, 0.0, 0.1) * span((age.fract() - 0.5).abs(), 0.5, 0.42);
    woods::HAND.draw(canvas, Placement::new(tip, 0.5).turned(-0.35).tinted(palette::WHITE.faded(opacity)));
}
