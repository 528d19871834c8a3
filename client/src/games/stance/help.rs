//! The game's poster, and its rules on one screen.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{Seat, games::stance::Card};

use super::{
    card::{self, STANCES, Stat},
    fighters::FIGHTERS,
    poses,
};
use crate::{
    art::{Placement, dojo, fighter},
    gfx::{Canvas, Text, around, palette},
    stage::HelpCard,
};

pub(super) fn draw_poster(canvas: &mut Canvas, rect: Rect, time: f32) {
    let scale = (rect.w / 600.0).min(rect.h / 320.0);
    // In a tall rectangle the fighters stay low, where the landscape has its floor.
    let (foot, phase) = (rect.center() + Vec2::Y * (140.0 * scale).max(rect.h * 0.35), time % 2.0);
    for (side, (figure, action)) in
        [-1.0, 1.0].into_iter().zip(FIGHTERS.into_iter().zip([&fighter::ROUNDHOUSE, &fighter::BLOCK]))
    {
        let pose = if phase < 0.5 { action.at(phase) } else { fighter::STAND.at(time + side * 0.2) };
        figure.draw_in(
            canvas,
            Placement::new(foot + Vec2::X * side * 135.0 * scale, scale).stretched(-side, 1.0),
            &pose,
        );
    }
    if (0.12..0.35).contains(&phase) {
        dojo::POW.draw(canvas, Placement::new(foot + vec2(30.0, -190.0) * scale, scale * 0.7));
    }
}

pub(super) fn help_cards() -> [HelpCard; 4] {
    [
        (
            "Plan in secret",
            "You both place cards in five slots, which then play from left to right. The wrong stance wastes a card.".into(),
            stances,
        ),
        (
            "Read a card",
            "On its left are the stances it works from: air, standing, crouching. On its right are those it hits.".into(),
            |canvas, centre, _| card::draw(canvas, around(centre, 76.0, 96.0), Card::Uppercut, Seat(0)),
        ),
        (
            "Be faster",
            "In each slot the faster card acts first, and equal speeds trade. You start two cells apart.".into(),
            numbers,
        ),
        (
            "Win two bouts",
            "Knock your rival out, or be healthier after eight turns. Before each bout, take two cards and drop one.".into(),
            |canvas, centre, time| {
                FIGHTERS[1].draw_in(canvas, Placement::new(centre + Vec2::Y * 42.0, 0.29), &fighter::WIN.at(time));
            },
        ),
    ]
}

fn stances(canvas: &mut Canvas, centre: Vec2, time: f32) {
    let now = (time * 0.8) as usize % STANCES.len();
    let foot = centre + vec2(10.0, if now == 0 { 28.0 } else { 42.0 });
    FIGHTERS[0].draw_in(canvas, Placement::new(foot, 0.27), &poses::resting(STANCES[now]).at(time));
    for (row, stance) in STANCES.into_iter().enumerate() {
        let color = if row == now { palette::GREEN } else { palette::EDGE };
        card::draw_stance(canvas, centre + vec2(-34.0, 22.0 * (row as f32 - 1.0)), 6.0, stance, color);
    }
}

fn numbers(canvas: &mut Canvas, centre: Vec2, _: f32) {
    let stats = [(Stat::Speed, 5, "speed"), (Stat::Reach, 1, "reach"), (Stat::Damage, 4, "damage")];
    for (row, (stat, value, name)) in [-22.0, 0.0, 22.0].into_iter().zip(stats) {
        stat.draw(canvas, centre + vec2(-28.0, row), value);
        canvas.text(name, around(centre + vec2(16.0, row), 56.0, 0.0), Text::SMALL);
    }
}
