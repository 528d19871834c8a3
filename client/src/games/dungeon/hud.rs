//! The gauges and the legend beside the map, and the status line.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::games::dungeon::{Ending, FLOORS, Move, View};

use super::{layout::DungeonLayout, looks::Thing};
use crate::{
    gfx::{Align, Lettering, Paint, Text, Tint, around, palette},
    roster::Roster,
    stage::scoreline,
    ui::{Layout, Ui},
    wording::{count, list},
};

const FEW_SPARE_MOVES: u16 = 2;

/// Draws the gauges and a `note` over the map, and returns the place that it left for the menu's button.
pub(super) fn draw(
    ui: &mut Ui,
    area: Rect,
    layout: &DungeonLayout,
    view: &View,
    roster: &Roster,
    note: Option<String>,
) -> Rect {
    let canvas = &mut ui.canvas;
    let [button, _] = scoreline::draw(canvas, area, view.score, roster);
    let [upper, mut lower] =
        [-2.0, 26.0].map(|down| Rect { y: layout.gauges.y + down, h: 16.0, ..layout.gauges });
    let floor = format!("Floor {}/{FLOORS}", view.floor);
    canvas.letter(&floor, upper, Lettering::new(9.0, palette::WHITE).align(Align::Left));
    let needed = view.steps_to_goal().unwrap_or(0);
    let color = if view.moves_left <= needed + FEW_SPARE_MOVES { palette::RED } else { palette::GOLD };
    canvas.letter(&count(view.moves_left, "move"), upper, Lettering::new(9.0, color).align(Align::Right));
    let way = format!("goal {needed} away");
    let style = Text::TINY.color(color.mixed(palette::MUTED, 0.5)).align(Align::Right);
    canvas.text(&way, upper.offset(vec2(0.0, 13.0)), style);

    let color = if view.health <= view.full_health / 3 { palette::RED } else { palette::GREEN };
    canvas.text(&format!("♥ {}", view.health), lower.cut_left(38.0), Text::BODY.color(color));
    let pitch = lower.w / f32::from(view.full_health);
    for point in 0..view.full_health {
        let pip =
            around(vec2(lower.x + (f32::from(point) + 0.5) * pitch, lower.center().y), pitch * 0.68, 13.0);
        let paint =
            if point < view.health { Paint::neon(color, 2.0) } else { palette::EDGE.faded(0.6).into() };
        canvas.panel(pip, 1.0, paint);
    }

    let mut map = layout.map;
    if let Some(ending) = view.ending {
        ui.canvas.panel(map.middle(260.0, 54.0), 12.0, palette::NIGHT.faded(0.85));
        ui.canvas.letter(
            ending_text(ending),
            map.middle(230.0, 54.0),
            Lettering::new(22.0, palette::GOLD).glowing(),
        );
    } else {
        // The line keeps to the half of the map that the player is not in.
        let is_low = usize::from(view.you[1]) * 2 >= view.map.len();
        let line = note.unwrap_or_else(|| warning(view));
        ui.text_pill(&line, if is_low { map.cut_top(38.0) } else { map.cut_bottom(38.0) });
    }
    button
}

fn warning(view: &View) -> String {
    match view.frozen_for {
        0 if view.moves_left == 0 => "No moves left: each costs 1 health".into(),
        0 => String::new(),
        turns => format!("Frozen for {}", count(turns, "turn")),
    }
}

/// Names each kind of thing on the floor, and returns the one that is being pressed. In a column with room to
/// spare it also says what each does.
pub(super) fn draw_legend(ui: &mut Ui, rect: Rect, view: &View) -> Option<Thing> {
    let (things, pointer, canvas) = (Thing::all_in(view), ui.drag(rect), &mut ui.canvas);
    let mut pressed = None;
    let columns = if rect.w > rect.h * 2.0 { 4 + usize::from(things.len() > 12) } else { 1 };
    let height = (rect.h / things.len().div_ceil(columns) as f32).min(if columns == 1 { 34.0 } else { 22.0 });
    for (nth, thing) in things.into_iter().enumerate() {
        let (look, width) = (thing.look(), rect.w / columns as f32);
        let corner = rect.point() + vec2((nth % columns) as f32 * width, (nth / columns) as f32 * height);
        let size = height.min(26.0);
        let entry = Rect::new(corner.x, corner.y, width, height);
        pressed = pointer.filter(|pointer| entry.contains(pointer.at)).map(|_| thing).or(pressed);
        thing.draw(canvas, corner + vec2(size, height) / 2.0, size);
        let words = Rect::new(corner.x + size + 3.0, corner.y, width - size - 3.0, height);
        let style = Text::TINY.sized(12.0).color(look.color.mixed(palette::WHITE, 0.4));
        if height < 26.0 {
            canvas.text(look.name, words, style);
        } else {
            canvas.text(look.name, words.offset(vec2(0.0, -6.0)), style);
            let style = canvas.fitted(look.effect, words.w, Text::TINY.color(palette::MUTED), 8.0);
            canvas.text(look.effect, words.offset(vec2(0.0, 7.0)), style);
        }
    }
    pressed
}

pub(super) fn ending_text(ending: Ending) -> &'static str {
    match ending {
        Ending::Escaped => "Escaped",
        Ending::Slain => "Slain",
        Ending::OutOfMoves => "Out of moves",
        _ => "Run over",
    }
}

pub(super) fn describe_ending(view: &View) -> Option<String> {
    match view.ending? {
        Ending::Escaped => Some(format!("Escaped from all {FLOORS} floors.")),
        ending @ (Ending::Slain | Ending::OutOfMoves) => {
            Some(format!("{} on floor {}.", ending_text(ending), view.floor))
        }
        _ => None,
    }
}

pub(super) fn describe(view: &View, roster: &Roster) -> String {
    let along = |axis: usize, words: [&str; 2]| {
        format!(
            "{} {}",
            view.goal[axis].abs_diff(view.you[axis]),
            words[usize::from(view.goal[axis] >= view.you[axis])]
        )
    };
    let goal = || format!("The goal is {} and {}", along(0, ["left", "right"]), along(1, ["up", "down"]));
    let (news, moves) =
        (view.ending.map_or_else(goal, |ending| ending_text(ending).into()), count(view.moves_left, "move"));
    let score = scoreline::describe(view.score, roster);
    let gifts = view
        .offer
        .map(|offer| format!(" Take a gift: {}.", list(offer.map(|gift| Thing::Gift(gift).look().name))));
    let danger = dangers(view).map(|ways| format!(" You would be hit: {ways}."));
    let more = gifts.or(danger).unwrap_or_default();
    format!("Floor {} of {FLOORS}. Health {}. {moves} left. {score} {news}.{more}", view.floor, view.health)
}

/// Lists the moves after which enemies would strike the player, if there are any.
fn dangers(view: &View) -> Option<String> {
    let ways = Move::ALL.into_iter().zip(["left", "right", "up", "down"]);
    let cells =
        ways.filter_map(|(way, word)| Some((view.step(view.you, way)?, word))).chain([(view.you, "here")]);
    let words: Vec<_> =
        cells.filter(|&(cell, _)| view.cost_of_step(cell) > 0).map(|(_, word)| word).collect();
    (!words.is_empty()).then(|| list(words))
}
