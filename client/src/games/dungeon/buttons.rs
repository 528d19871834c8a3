//! The buttons beside the map: the arrows, the wait, the tools and the character.

use macroquad::prelude::{KeyCode, Rect, vec2};
use seedcade_shared::games::dungeon::{ItemKind, Move, Pack, Tool, View};

use super::{
    layout::DungeonLayout,
    looks::{Thing, draw_glyph},
};
use crate::{
    gfx::{Align, Lettering, Text, around, palette},
    input::Device,
    ui::{Button, Icon, Layout, Ui},
};

/// The four arrow buttons. The number is each one's cell in a grid of three columns and two rows.
const WAYS: [(Move, Icon, &str, usize); 4] = [
    (Move::Left, Icon::Left, "Left", 3),
    (Move::Right, Icon::Right, "Right", 5),
    (Move::Up, Icon::Up, "Up", 1),
    (Move::Down, Icon::Down, "Down", 4),
];
const TOOL_KEYS: [KeyCode; 3] = [KeyCode::Key1, KeyCode::Key2, KeyCode::Key3];

/// What the player is doing with the arrow buttons.
#[derive(Default)]
pub(super) struct PadInput {
    /// The arrow that a finger or the mouse is down on.
    pub(super) held: Option<Move>,
    /// A button that was pressed in some other way, or the wait.
    pub(super) pressed: Option<Move>,
}

pub(super) fn pad(ui: &mut Ui, layout: &DungeonLayout, view: &View) -> PadInput {
    let mut input = PadInput::default();
    for (way, arrow, spoken, place) in WAYS {
        let rect = layout.pad.cell(3, 2, place);
        let is_clicked =
            ui.button(rect, Button::icon(arrow, spoken).enabled(view.step(view.you, way).is_some()));
        let is_held = !ui.is_covered()
            && ui.input.pointers.iter().any(|it| rect.contains(it.start) && rect.contains(it.at));
        input.held = is_held.then_some(way).or(input.held);
        input.pressed = (is_clicked && !is_held).then_some(way).or(input.pressed);
    }
    let wait = layout.pad.cell(3, 2, 2);
    if view.pack.is_some() {
        input.pressed = ui.button(wait, Button::card("Wait")).then_some(Move::Wait).or(input.pressed);
        ui.canvas.letter("Wait", wait.inset(6.0, 0.0), Lettering::new(9.0, palette::WHITE));
    }
    input
}

/// Draws the pack, and returns the move of a tool that the player pressed.
pub(super) fn tools(ui: &mut Ui, mut rect: Rect, pack: &Pack) -> Option<Move> {
    let buttons = rect.cut_bottom((rect.h - 28.0).min(62.0));
    draw_belongings(ui, rect, pack);
    let mut used = None;
    for ((tool, key), (cell, digit)) in
        Tool::ALL.into_iter().zip(TOOL_KEYS).zip(buttons.columns::<3>().into_iter().zip(1..))
    {
        let (thing, count) =
            (Thing::Item(tool.to_item()), pack.tools.iter().filter(|&&held| held == tool).count());
        let (look, mark) = (thing.look(), ui.canvas.mark());
        let is_clicked =
            ui.button(cell, Button::card(&format!("Use {}", look.name)).color(look.color).enabled(count > 0));
        let has_key = count > 0 && !ui.is_covered() && ui.input.was_pressed(key);
        used = (is_clicked || has_key).then(|| tool.to_move()).or(used);
        thing.draw(&mut ui.canvas, cell.center() - vec2(0.0, 7.0), (cell.h - 18.0).min(38.0));
        let name = if count > 1 { format!("{} ×{count}", look.name) } else { look.name.into() };
        let style = ui.canvas.fitted(&name, cell.w, Text::TINY.centred(), 8.0);
        ui.canvas.text(&name, Rect { y: cell.bottom() - 17.0, h: 14.0, ..cell }, style);
        if matches!(ui.input.device, Device::Keys | Device::Mouse) {
            ui.canvas.text(
                &digit.to_string(),
                around(cell.point() + 9.0, 8.0, 12.0),
                Text::TINY.color(palette::MUTED),
            );
        }
        ui.canvas.fade_since(mark, if count > 0 { 1.0 } else { 0.35 });
    }
    used
}

/// Draws the keys and the gifts in a row, and how full the pack is.
fn draw_belongings(ui: &mut Ui, mut row: Rect, pack: &Pack) {
    row = row.cut_bottom(20.0);
    let load = format!("Pack {}/{}", pack.tools.len(), pack.room);
    ui.canvas.text(&load, row.cut_right(46.0), Text::TINY.color(palette::MUTED).align(Align::Right));
    let mut gifts = pack.gifts.clone();
    gifts.sort_by_key(|&gift| gift as u8);
    let keys = std::iter::repeat_n(Thing::Item(ItemKind::Key), pack.keys.into());
    let things: Vec<_> =
        keys.chain(gifts.into_iter().map(Thing::Gift).filter(|gift| gift.is_lasting())).collect();
    let stacks: Vec<_> = things.chunk_by(PartialEq::eq).collect();
    let pitch = (row.w / stacks.len() as f32).min(24.0);
    for (nth, stack) in stacks.into_iter().enumerate() {
        let centre = vec2(row.x + pitch * (nth as f32 + 0.5), row.center().y);
        stack[0].draw(&mut ui.canvas, centre, pitch + 2.0);
        if stack.len() > 1 {
            let corner = around(centre + pitch * 0.36, 10.0, 10.0);
            ui.canvas.text(&stack.len().to_string(), corner, Text::TINY.centred());
        }
    }
}

/// Draws the button that shows the player's character, and returns whether it was pressed.
pub(super) fn hero(ui: &mut Ui, rect: Rect) -> bool {
    let is_pressed = ui.button(rect, Button::card("Choose your character").color(palette::VIOLET));
    draw_glyph(&mut ui.canvas, ui.settings.hero, rect.center() - vec2(0.0, 6.0), 26.0, palette::CYAN);
    ui.canvas.letter(
        "You",
        Rect { y: rect.bottom() - 14.0, h: 10.0, ..rect },
        Lettering::new(6.5, palette::MUTED),
    );
    is_pressed
}
