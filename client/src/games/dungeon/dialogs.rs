//! The cards over the map: the gifts on the stairs, the pack, and the choice of a character.

use macroquad::prelude::Rect;
use seedcade_shared::games::dungeon::{Gift, Move, Pack, Tool};

use super::looks::{Thing, draw_glyph};
use crate::{
    gfx::{Align, Lettering, Text, palette},
    settings::parse_hero,
    ui::{Button, Layout, Ui},
};

/// Characters for a player who cannot type one.
const READY_HEROES: [char; 5] = ['@', '☺', '♞', '♥', 'λ'];

/// A card that the player has opened.
pub(super) enum Dialog {
    /// The tools as a menu, which keys and a gamepad can move through.
    Pack,
    Hero {
        draft: String,
        /// What to type, or why the last try was refused.
        prompt: String,
    },
}

impl Dialog {
    pub(super) fn hero() -> Self {
        Self::Hero { draft: String::new(), prompt: "Any one that the map does not use.".into() }
    }
}

/// Draws the dialog that is open, if any, and returns the move that it makes.
pub(super) fn draw(ui: &mut Ui, dialog: &mut Option<Dialog>, pack: Option<&Pack>) -> Option<Move> {
    let open = dialog.as_mut()?;
    ui.dim_screen(0.6);
    let Dialog::Hero { draft, prompt } = open else { return draw_pack(ui, dialog, pack?) };
    let rows = ui.dialog_with_rows("Your character", prompt, palette::VIOLET, 3);
    let is_entered = ui.form(rows.cell(1, 3, 0), ["Character", "Use"], draft, 4);
    let mut picked = None;
    for (hero, cell) in READY_HEROES.into_iter().zip(rows.cell(1, 3, 1).columns::<5>()) {
        picked = ui.button(cell, Button::card(&hero.to_string())).then_some(hero).or(picked);
        draw_glyph(&mut ui.canvas, hero, cell.center(), 34.0, palette::CYAN);
    }
    ui.settings.hero = picked.unwrap_or(ui.settings.hero);
    let is_closed = ui.button(rows.cell(1, 3, 2), Button::new("Cancel").fallback()) || ui.take_escape();
    match parse_hero(draft) {
        _ if is_closed || picked.is_some() || is_entered && draft.is_empty() => *dialog = None,
        Ok(hero) if is_entered => (ui.settings.hero, *dialog) = (hero, None),
        Err(expected) if is_entered => *prompt = format!("It must be {expected}."),
        _ => {}
    }
    None
}

fn draw_pack(ui: &mut Ui, dialog: &mut Option<Dialog>, pack: &Pack) -> Option<Move> {
    let rows = ui.dialog_with_rows("Your pack", "A tool takes no turn.", palette::VIOLET, 4);
    let mut used = None;
    for (nth, tool) in Tool::ALL.into_iter().enumerate() {
        let count = pack.tools.iter().filter(|&&held| held == tool).count();
        let thing = Thing::Item(tool.to_item());
        let title = format!("{} ×{count}", thing.look().name);
        let is_first = pack.tools.iter().min_by_key(|&&held| held as u8) == Some(&tool);
        used = row(ui, rows.cell(1, 4, nth), thing, &title, count > 0, is_first)
            .then(|| tool.to_move())
            .or(used);
    }
    let [left, right] = rows.cell(1, 4, 3).columns();
    if ui.button(left, Button::new("Close").fallback()) || ui.take_escape() || used.is_some() {
        *dialog = None;
    }
    if ui.button(right, "Character") {
        *dialog = Some(Dialog::hero());
    }
    used
}

/// Draws the gifts on the stairs to `floor`, and returns the move that takes the one that the player chose.
pub(super) fn draw_gifts(ui: &mut Ui, offer: [Gift; 3], floor: u8, points: Option<u32>) -> Option<Move> {
    ui.dim_screen(0.55);
    let earned = points
        .map(|points| format!("{points} points for floor {}, with your spare moves and health. ", floor - 1))
        .unwrap_or_default();
    let rows = ui.dialog_with_rows("The stairs", &format!("{earned}Take one gift."), palette::GOLD, 4);
    let mut chosen = None;
    for (nth, (gift, way)) in offer.into_iter().zip(Move::GIFTS).enumerate() {
        let thing = Thing::Gift(gift);
        chosen =
            row(ui, rows.cell(1, 4, nth), thing, thing.look().name, true, nth == 0).then_some(way).or(chosen);
    }
    let label = format!("No gift: {} points", 50 * u32::from(floor));
    ui.button(rows.cell(1, 4, 3), Button::new(&label).color(palette::GOLD)).then_some(Move::Down).or(chosen)
}

/// Draws a thing as a wide button, and returns whether it was pressed.
#[track_caller]
fn row(ui: &mut Ui, rect: Rect, thing: Thing, title: &str, is_enabled: bool, is_first: bool) -> bool {
    let (look, mark) = (thing.look(), ui.canvas.mark());
    let spoken = format!("{title}: {}", look.effect);
    let button = Button::card(&spoken).color(look.color).enabled(is_enabled);
    let is_pressed = ui.button(rect, if is_first { button.focused_first().marked(false) } else { button });
    let mut inside = rect.inset(8.0, 0.0);
    thing.draw(&mut ui.canvas, inside.cut_left(36.0).center(), 44.0);
    let [upper, lower] = inside.two_lines();
    ui.canvas.letter(title, upper, Lettering::new(10.5, look.color).align(Align::Left));
    ui.canvas.text(look.effect, lower, Text::SMALL.color(palette::WHITE));
    ui.canvas.fade_since(mark, if is_enabled { 1.0 } else { 0.45 });
    is_pressed
}
