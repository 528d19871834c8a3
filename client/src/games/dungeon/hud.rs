//! The gauges and buttons beside the map, and the status line.

use macroquad::prelude::{Rect, vec2};
use seedcade_shared::games::dungeon::{Ending, FLOORS, FULL_HEALTH, Move, View};

use crate::{
    gfx::{Align, Lettering, Paint, Text, Tint, around, palette},
    roster::Roster,
    settings::parse_hero,
    stage::scoreline,
    ui::{Button, GAP, Icon, Layout, TARGET, Ui},
    wording::count,
};

const FEW_MOVES: u16 = 6;
/// The four arrow buttons. The number is each one's cell in a grid of three columns and two rows.
const WAYS: [(Move, Icon, &str, usize); 4] = [
    (Move::Left, Icon::Left, "Left", 3),
    (Move::Right, Icon::Right, "Right", 5),
    (Move::Up, Icon::Up, "Up", 1),
    (Move::Down, Icon::Down, "Down", 4),
];

pub(super) struct DungeonLayout {
    pub(super) map: Rect,
    gauges: Rect,
    pad: Rect,
    hero: Rect,
}

impl DungeonLayout {
    pub(super) fn new(area: Rect) -> Self {
        let mut map = area.inset(8.0, 8.0);
        if area.h > area.w {
            let hero = map.cut_top(TARGET).inset(TARGET + GAP, 0.0).cut_right(76.0);
            let gauges = map.cut_top(56.0).inset(8.0, 0.0);
            let pad =
                map.cut_bottom((map.h - map.w - GAP).clamp(2.0 * TARGET + GAP, 150.0)).middle(250.0, 130.0);
            return Self { map, gauges, pad, hero };
        }
        let mut side = map.cut_left((area.w * 0.3).max(190.0));
        map.cut_right(TARGET);
        side.cut_top(TARGET);
        let (gauges, hero) = (side.cut_top(56.0).inset(6.0, 0.0), side.cut_top(TARGET).cut_left(76.0));
        Self { map, gauges, hero, pad: side.cut_bottom(side.h.min(112.0)) }
    }
}

/// Draws the HUD, and returns the place that it left for the menu's button.
pub(super) fn draw(ui: &mut Ui, area: Rect, layout: &DungeonLayout, view: &View, roster: &Roster) -> Rect {
    let [button, _] = scoreline::draw(&mut ui.canvas, area, view.score, roster);
    let [upper, mut lower] =
        [6.0, 32.0].map(|down| Rect { y: layout.gauges.y + down, h: 16.0, ..layout.gauges });
    let floor = format!("Floor {}/{FLOORS}", view.floor);
    ui.canvas.letter(&floor, upper, Lettering::new(10.0, palette::WHITE).align(Align::Left));
    let color = if view.moves_left <= FEW_MOVES { palette::RED } else { palette::GOLD };
    ui.canvas.letter(&count(view.moves_left, "move"), upper, Lettering::new(10.0, color).align(Align::Right));

    let color = if view.health <= FULL_HEALTH / 3 { palette::RED } else { palette::GREEN };
    ui.canvas.text(&format!("♥ {}", view.health), lower.cut_left(42.0), Text::BODY.color(color));
    let pitch = lower.w / f32::from(FULL_HEALTH);
    for point in 0..FULL_HEALTH {
        let pip =
            around(vec2(lower.x + (f32::from(point) + 0.5) * pitch, lower.center().y), pitch * 0.68, 13.0);
        ui.canvas.panel(
            pip,
            2.0,
            if point < view.health { Paint::neon(color, 2.0) } else { palette::EDGE.faded(0.6).into() },
        );
    }
    button
}

pub(super) fn pad(ui: &mut Ui, layout: &DungeonLayout, view: &View) -> Option<Move> {
    let mut pressed = None;
    for (way, arrow, spoken, place) in WAYS {
        let button = Button::icon(arrow, spoken).enabled(view.step(view.you, way).is_some());
        pressed = ui.button(layout.pad.cell(3, 2, place), button).then_some(way).or(pressed);
    }
    pressed
}

/// The dialog in which the player chooses their character.
pub(super) struct HeroDialog {
    draft: String,
    /// What to type, or why the last try was refused.
    prompt: String,
}

pub(super) fn choose_hero(ui: &mut Ui, layout: &DungeonLayout, hero_dialog: &mut Option<HeroDialog>) {
    let Some(HeroDialog { draft, prompt }) = hero_dialog else {
        let label = format!("You: {}", ui.settings.hero);
        let button = Button::text(&label).spoken("Choose your character").color(palette::VIOLET);
        if ui.button(layout.hero, button) || ui.wants_menu() {
            *hero_dialog = Some(HeroDialog {
                draft: String::new(),
                prompt: "Any one that the map does not use.".into(),
            });
        }
        return;
    };
    ui.dim_screen(0.6);
    let row = ui.dialog("Your character", prompt, palette::VIOLET);
    let is_entered = ui.form(row, ["Character", "Use"], draft, 4);
    match parse_hero(draft) {
        _ if ui.take_escape() || is_entered && draft.is_empty() => *hero_dialog = None,
        Ok(hero) if is_entered => (ui.settings.hero, *hero_dialog) = (hero, None),
        Err(expected) if is_entered => *prompt = format!("It must be {expected}."),
        _ => {}
    }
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
    format!("Floor {} of {FLOORS}. Health {}. {moves} left. {score} {news}.", view.floor, view.health)
}
