//! The layout of the screen, each seat's score card, and the line that says whose turn it is.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    Seat, TICKS_PER_SECOND,
    games::whirligig::{Phase, View},
};

use super::{art, scene::WhirligigScene};
use crate::{
    gfx::{Align, Lettering, Text, palette},
    ui::{Layout, TARGET, Ui},
    wording::count,
};

const HURRY_UP_SECONDS: u32 = 8;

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
        let rows = if is_tall { seats.div_ceil(3) } else { 1 };
        let mut top = page.cut_top(if rows > 1 { 80.0 } else { TARGET });
        let (button, columns) = (top.cut_right(TARGET).cut_top(TARGET), seats.div_ceil(rows));
        let chips = (0..seats)
            .map(|seat| top.middle(190.0 * columns as f32, f32::MAX).cell(columns, rows, seat))
            .collect();
        let (sheet, line) = (page.middle(560.0, 440.0), page.cut_top(10.0));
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
    for ((seat, tank), &chip) in (0..).map(Seat).zip(&view.tanks).zip(&layout.chips) {
        let (mark, color) = (ui.canvas.mark(), palette::seat(seat));
        ui.card_in(chip, color, view.awaits(seat));
        let mut inside = chip.inset(6.0, 0.0);
        art::tank(
            &mut ui.canvas,
            seat,
            inside.cut_left(18.0).center() + vec2(1.0, 2.0),
            Vec2::NEG_Y * 8.0,
            vec2(0.7, -0.7),
        );
        let [upper, lower] =
            inside.two_lines().map(|line| line.offset(vec2(0.0, (inside.center().y - line.y) * 0.15)));
        ui.name(upper, &roster.name(seat), Text::SMALL.color(palette::WHITE));
        ui.canvas.text(&tank.score.to_string(), lower, Text::SMALL.color(color));
        ui.canvas.text(
            &"•".repeat(tank.tally.rounds.min(8).into()),
            lower,
            Text::SMALL.color(palette::GOLD).align(Align::Right),
        );
        ui.canvas.fade_since(mark, if tank.health > 0 || view.phase == Phase::Shop { 1.0 } else { 0.4 });
    }
    let (turn_text, seconds) = (turn_text(scene), view.ticks_left.div_ceil(TICKS_PER_SECOND));
    let is_timed = matches!(view.phase, Phase::Aiming | Phase::Shop);
    let round = format!("Round {} of {}", view.round, view.rounds);
    let line = if is_timed { format!("{round} · {turn_text} · {seconds} s") } else { round.clone() };
    let color = if is_timed && seconds <= HURRY_UP_SECONDS { palette::GOLD } else { palette::MUTED };
    ui.canvas.text(&line, layout.line, Text::SMALL.color(color).centred());
    if view.phase == Phase::RoundOver {
        let color = view.winner.map_or(palette::WHITE, palette::seat);
        let mut place = layout.field.middle(420.0, 80.0);
        ui.canvas.letter("Round over", place.cut_top(40.0), Lettering::new(28.0, color).glowing());
        ui.text_pill(&turn_text, place);
    } else if scene.own.is_some()
        && view.phase == Phase::Aiming
        && view.tanks[view.mover.index()].tally.shots == 0
    {
        ui.text_pill("Drag anywhere to aim, then fire.", layout.field.inset(0.0, 4.0).cut_bottom(30.0));
    }
    describe(scene, &round, &turn_text)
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
        _ => format!(" Angle {:.1}, power {:.1}.", f32::from(aim.angle) / 10.0, f32::from(aim.power) / 10.0),
    });
    let health = (0..)
        .map(Seat)
        .zip(&scene.view.tanks)
        .map(|(seat, tank)| format!("{} {}", scene.roster.name(seat), tank.health));
    format!("{round}. Health: {}. {turn_text}.{own}", health.collect::<Vec<_>>().join(", "))
}
