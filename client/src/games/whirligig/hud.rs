//! The layout of the screen, each seat's score card, and the line that says whose turn it is.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::whirligig::{FULL_HEALTH, Phase, View},
};

use super::{
    art,
    scene::{WhirligigScene, shown_angle},
};
use crate::{
    gfx::{Align, Lettering, Text, Tint, palette},
    ui::{Button, GAP, Layout, TARGET, Ui},
    wording::count,
};

pub(super) const HURRY_UP_SECONDS: u32 = 8;
pub(super) const HINT_HEIGHT: f32 = 30.0;
/// The height of a seat's card, when the cards take several rows.
const ROW_HEIGHT: f32 = 22.0;

pub(super) struct WhirligigLayout {
    pub(super) button: Rect,
    chips: Vec<Rect>,
    line: Rect,
    pub(super) field: Rect,
    /// The places of the weapon, the angle, the power and Fire.
    pub(super) controls: [Rect; 4],
    pub(super) sheet: Rect,
}

impl WhirligigLayout {
    pub(super) fn new(area: Rect, seats: usize, has_controls: bool) -> Self {
        let (is_tall, mut page) = (area.h > area.w, area.inset(6.0, 6.0));
        // A card that is narrower than this would cut ordinary names.
        let across = ((page.w - TARGET) / 124.0).max(2.0) as usize;
        let rows = seats.div_ceil(across);
        let mut top = page.cut_top(if rows > 1 { (ROW_HEIGHT + GAP) * rows as f32 - GAP } else { TARGET });
        let (button, columns) = (top.cut_right(TARGET).cut_top(TARGET), seats.div_ceil(rows));
        let chips = (0..seats)
            .map(|seat| top.middle(190.0 * columns as f32, f32::MAX).cell(columns, rows, seat))
            .collect();
        let sheet = area.inset(6.0, 6.0).middle(560.0, 440.0);
        let line = page.cut_top(if is_tall { 28.0 } else { 10.0 });
        let mut controls = [Rect::default(); 4];
        if has_controls && is_tall {
            let ([weapon, fire], [angle, power]) =
                (page.cut_bottom(56.0).columns(), page.cut_bottom(TARGET).columns());
            controls = [weapon, angle, power, fire];
        } else if has_controls {
            controls = page.cut_bottom(TARGET).middle(680.0, TARGET).columns();
        }
        Self { button, chips, line, field: page, controls, sheet }
    }
}

/// Draws the HUD, and returns a description of where the match stands.
pub(super) fn draw(ui: &mut Ui, scene: &WhirligigScene, layout: &WhirligigLayout) -> String {
    let (view, roster) = (scene.view, scene.roster);
    // A planet can pass behind the words when the camera is close.
    let (shade, color) =
        (Rect { h: layout.line.bottom() - ui.screen.y, ..ui.screen }, palette::NIGHT.faded(0.75));
    ui.canvas.fill_rect(shade, color);
    ui.canvas.vertical_gradient(Rect { y: shade.bottom(), h: 24.0, ..shade }, color, color.faded(0.0));
    for ((seat, tank), &chip) in (0..).map(Seat).zip(&view.tanks).zip(&layout.chips) {
        let (mark, color) = (ui.canvas.mark(), palette::seat(seat));
        ui.card_in(chip, color, view.awaits(seat));
        let mut inside = chip.inset(6.0, 0.0);
        let health = inside.w * f32::from(tank.health) / f32::from(FULL_HEALTH);
        ui.canvas.fill_rect(Rect::new(inside.x, chip.bottom() - 3.5, health, 2.0), color);
        art::tank(
            &mut ui.canvas,
            seat,
            inside.cut_left(18.0).center() + vec2(1.0, 2.0),
            Vec2::NEG_Y * 8.0,
            vec2(0.7, -0.7),
        );
        let (score, wins) = (format!("{} pts", tank.score), "•".repeat(tank.tally.rounds.min(8).into()));
        let [name_place, score_place] = if chip.h < TARGET {
            let score_place = inside.cut_right(ui.canvas.text_width(&score, Text::TINY));
            [Rect { w: inside.w + 8.0, x: inside.x - 4.0, ..inside }, score_place]
        } else {
            let lines =
                inside.two_lines().map(|line| line.offset(vec2(0.0, (inside.center().y - line.y) * 0.15)));
            ui.canvas.text(&wins, lines[1], Text::SMALL.color(palette::GOLD).align(Align::Right));
            lines
        };
        let (name, style) = (roster.name(seat), if chip.h < TARGET { Text::TINY } else { Text::SMALL });
        ui.name(
            name_place,
            &name,
            ui.canvas.fitted(&name.text, name_place.w, style.color(palette::WHITE), 9.0),
        );
        ui.canvas.text(&score, score_place, style.color(color));
        ui.canvas.fade_since(mark, if tank.health > 0 || view.phase == Phase::Shop { 1.0 } else { 0.4 });
    }
    let (turn_text, seconds) = (turn_text(scene), view.ticks_left.div_ceil(TICKS_PER_SECOND));
    let is_timed = matches!(view.phase, Phase::Aiming | Phase::Shop);
    let round = format!("Round {} of {}", view.round, view.rounds);
    let limit = turn_limit(view);
    let progress = if limit.is_empty() { round.clone() } else { format!("{round} · {limit}") };
    let turn = if is_timed { format!("{turn_text} · {seconds} s") } else { String::new() };
    let color = if is_timed && seconds <= HURRY_UP_SECONDS { palette::GOLD } else { palette::WHITE };
    let is_nearly_out = !limit.is_empty() && usize::from(view.turns_left) < view.tanks.len();
    let [progress_place, turn_place] =
        if ui.is_tall() { [0, 1].map(|row| layout.line.cell(1, 2, row)) } else { layout.line.columns() };
    let [before, after] = if ui.is_tall() { [Align::Centre; 2] } else { [Align::Right, Align::Left] };
    let style = Text::SMALL.color(if is_nearly_out { palette::ORANGE } else { palette::MUTED });
    ui.canvas.text(&progress, progress_place, style.align(before));
    ui.canvas.text(&turn, turn_place, Text::SMALL.color(color).align(after));
    if view.phase == Phase::RoundOver {
        let color = view.winner.map_or(palette::WHITE, palette::seat);
        let mut place = layout.field.middle(420.0, 80.0);
        ui.canvas.letter("Round over", place.cut_top(40.0), Lettering::new(28.0, color).glowing());
        ui.text_pill(&turn_text, place);
    } else if scene.own.is_some() && needs_hint(view) {
        ui.text_pill(
            "Drag anywhere to aim, then fire.",
            layout.field.inset(0.0, 4.0).cut_bottom(HINT_HEIGHT),
        );
    }
    describe(scene, &format!("{round}{}{limit}", if limit.is_empty() { "" } else { ", " }), &turn_text)
}

/// Whether the tank that is aiming has yet to fire its first shot.
pub(super) fn needs_hint(view: &View) -> bool {
    view.phase == Phase::Aiming && view.tanks[view.mover.index()].tally.shots == 0
}

/// Says how long the round has left, while it is being played.
fn turn_limit(view: &View) -> String {
    match view.phase {
        Phase::Aiming | Phase::Flight if view.is_sudden_death => "Sudden death".into(),
        Phase::Aiming | Phase::Flight => {
            let turns = count(u32::from(view.turns_left) + 1, "turn");
            format!("{turns} {}", if view.can_hurry { "to sudden death" } else { "left" })
        }
        _ => String::new(),
    }
}

/// Draws the button that skips a round of bots, and returns whether it was pressed.
pub(super) fn offer_skip(ui: &mut Ui, layout: &WhirligigLayout) -> bool {
    let [first, .., last] = layout.controls;
    ui.button(
        first.combine_with(last).middle(260.0, TARGET),
        Button::primary("Skip to the result").color(palette::GOLD),
    )
}

fn turn_text(WhirligigScene { view, roster, .. }: &WhirligigScene) -> String {
    let View { phase, mover, winner, .. } = **view;
    match phase {
        Phase::Aiming if roster.solo() == Some(mover) => "Your turn".into(),
        Phase::Aiming => format!("{}’s turn", roster.name(mover)),
        Phase::Flight => format!("{} fires", roster.name(mover)),
        Phase::Shop => format!(
            "Shop: {} still in it",
            count(view.tanks.iter().filter(|tank| tank.is_shopping).count() as u32, "player")
        ),
        _ => winner
            .map_or("Nobody wins the round".into(), |seat| format!("{} wins the round", roster.name(seat))),
    }
}

fn describe(scene: &WhirligigScene, round: &str, turn_text: &str) -> String {
    let own = scene.own.map_or(String::new(), |(seat, aim)| match scene.view.phase {
        Phase::Shop => format!(" You have ${}.", scene.view.tanks[seat.index()].money),
        _ => format!(
            " Angle {:.1}, power {:.1}.",
            shown_angle(aim, scene.viewport),
            f32::from(aim.power) / 10.0
        ),
    });
    let health = (0..)
        .map(Seat)
        .zip(&scene.view.tanks)
        .map(|(seat, tank)| format!("{} {}", scene.roster.name(seat), tank.health));
    format!("{round}. Health: {}. {turn_text}.{own}", health.collect::<Vec<_>>().join(", "))
}
