//! The game's poster, and its rules on one screen.

use macroquad::prelude::{Rect, Vec2, vec2};
use seedcade_shared::{
    game::GameInfo,
    games::dungeon::{EnemyKind, Gift, ItemKind},
};

use super::{
    landscape::cell_size,
    looks::{Thing, draw_glyph},
    tiles,
};
use crate::{
    gfx::{Canvas, around, palette},
    input::Device,
    stage::{Help, HelpCard, Legend},
    ui::Ui,
};

const ENEMIES: [Thing; 5] = [
    Thing::Enemy(EnemyKind::Walker),
    Thing::Enemy(EnemyKind::Chaser),
    Thing::Enemy(EnemyKind::Guard),
    Thing::Enemy(EnemyKind::Shooter),
    Thing::Enemy(EnemyKind::Splitter),
];
const FINDS: [Thing; 5] = [
    Thing::Goal,
    Thing::Item(ItemKind::Health),
    Thing::Item(ItemKind::Gold),
    Thing::Item(ItemKind::Key),
    Thing::Door,
];
const TOOLS: [Thing; 3] =
    [Thing::Item(ItemKind::Bomb), Thing::Item(ItemKind::Frost), Thing::Item(ItemKind::Potion)];
const GIFTS: [Thing; 5] = [
    Thing::Gift(Gift::Sword),
    Thing::Gift(Gift::Shield),
    Thing::Gift(Gift::Heart),
    Thing::Gift(Gift::Lantern),
    Thing::Gift(Gift::Fang),
];

pub(super) fn draw_poster(canvas: &mut Canvas, rect: Rect, time: f32) {
    let rows = if time.fract() < 0.5 { ["+$.+#", "@.!&!", ".++!."] } else { ["+$.+#", ".@.!&", ".++.!"] };
    draw_rows(canvas, &rows, rect.center(), cell_size(rect), time);
}

/// Draws a little floor. `!` is a cell that will be struck, and `Ж` and `Ω` are enemies too.
fn draw_rows(canvas: &mut Canvas, rows: &[&str], centre: Vec2, size: f32, time: f32) {
    for (y, row) in rows.iter().enumerate() {
        for (x, glyph) in row.chars().enumerate() {
            let place =
                vec2(x as f32, y as f32) - (vec2(row.chars().count() as f32, rows.len() as f32) - 1.0) / 2.0;
            let (at, seed) = (centre + place * size, (x * 7 + y) as u32);
            let cell = around(at, size, size);
            tiles::flagstone(canvas, cell, palette::VIOLET, 0.5, seed);
            match glyph {
                '+' => tiles::wall(canvas, cell, palette::VIOLET, 0.4, seed, true),
                '!' => tiles::threat(canvas, cell),
                '#' => tiles::goal(canvas, at, size, time),
                '@' => draw_glyph(canvas, glyph, at, size, palette::CYAN),
                '$' => Thing::Item(ItemKind::Gold).draw(canvas, at, size),
                '&' => ENEMIES[0].draw(canvas, at, size),
                'Ж' => ENEMIES[1].draw(canvas, at, size),
                'Ω' => ENEMIES[2].draw(canvas, at, size),
                _ => {}
            }
        }
    }
}

/// Shows these little floors one after another.
fn animate(canvas: &mut Canvas, rect: Rect, time: f32, frames: &[[&str; 2]]) {
    let size = (rect.h / 2.0).min(rect.w / 5.0).min(34.0).floor();
    draw_rows(canvas, &frames[(time * 1.4) as usize % frames.len()], rect.center(), size, time);
}

pub(super) fn help(ui: &Ui, rules: &GameInfo) -> Help {
    if rules.revision == 1 {
        return Help::Cards(first_revision_cards().into());
    }
    let [.., fire, _] = ui.main_bindings(ui.input.device.controller());
    let (walk, tools) = match ui.input.device {
        Device::Touch => {
            ("Tap a cell to walk there, or yourself to wait.".into(), "Each works once, and takes no turn.")
        }
        Device::Pad(_) => (format!("Step with the stick. {fire} waits a turn."), "X opens your pack."),
        _ => (
            format!("Step with the arrows, or click a cell. {fire} waits."),
            "Press 1, 2 or 3, or Enter. Each works once.",
        ),
    };
    let legend = |heading, note, things: &[Thing], draw| Legend {
        heading,
        note,
        names: things.iter().map(|thing| thing.look().name).collect(),
        draw,
    };
    Help::Sheet {
        lessons: Box::new([
            ("Reach the goal", walk, |canvas, rect, time| {
                animate(
                    canvas,
                    rect,
                    time,
                    &[
                        ["@.+.#", "+...."],
                        [".@+.#", "+...."],
                        ["..+.#", "+@..."],
                        ["..+.#", "+.@.."],
                        ["..+.#", "+..@."],
                        ["..+@#", "+...."],
                    ],
                );
            }),
            ("Keep off red", "End a turn on red, and you are hit.".into(), |canvas, rect, time| {
                animate(canvas, rect, time, &[["@!Ω!.", "..!.."], [".!Ω!.", "@.!.."], [".!Ω!.", ".@!.."]]);
            }),
            (
                "Strike first",
                "Step into a foe to hit it. If it is not pushed away, it hits back.".into(),
                |canvas, rect, time| {
                    animate(
                        canvas,
                        rect,
                        time,
                        &[
                            ["@.!Ж!", "+++++"],
                            ["@!Ж!.", "+++++"],
                            ["@Ж!..", "+++++"],
                            ["@!Ж!.", "+++++"],
                            ["@....", "+++++"],
                        ],
                    );
                },
            ),
            (
                "Bet your moves",
                "Gold takes a detour. Once moves run out, steps cost health.".into(),
                |canvas, rect, time| {
                    animate(
                        canvas,
                        rect,
                        time,
                        &[["$+..#", "..@.."], ["$+..#", ".@..."], ["$+..#", "@...."], ["@+..#", "....."]],
                    );
                },
            ),
        ]),
        legends: Box::new([
            legend("Foes", "Dots are health. The number is harm.", &ENEMIES, |canvas, nth, at, radius, _| {
                ENEMIES[nth].draw(canvas, at, radius * 2.4);
            }),
            legend("Finds", "Keys last from floor to floor.", &FINDS, |canvas, nth, at, radius, _| {
                FINDS[nth].draw(canvas, at, radius * 2.4);
            }),
            legend("Tools", tools, &TOOLS, |canvas, nth, at, radius, _| {
                TOOLS[nth].draw(canvas, at, radius * 2.6);
            }),
            legend("Gifts", "Take one of three on the stairs.", &GIFTS, |canvas, nth, at, radius, _| {
                GIFTS[nth].draw(canvas, at, radius * 2.6);
            }),
        ]),
    }
}

fn first_revision_cards() -> [HelpCard; 4] {
    [
        ("Walk", "Step by the arrows, a stick or a swipe. Any character can stand for you.".into(), |canvas, centre, time| {
            draw_glyph(canvas, ['@', 'Ω', '☺', '♞'][time as usize % 4], centre, 56.0, palette::CYAN);
        }),
        (
            "Reach the goal",
            "It leads down, and pays for the health and moves that you have left. If either runs out, the run ends.".into(),
            |canvas, centre, _| Thing::Goal.draw(canvas, centre, 56.0),
        ),
        ("Avoid enemies", "Each steps at random after you do. If you meet, it takes its number from your health.".into(), |canvas, centre, time| {
            ENEMIES[0].draw(canvas, centre + Vec2::X * 8.0 * (time * 3.0).sin().signum(), 56.0);
        }),
        ("Fetch items", "Each heals by its number and earns points, if you can spare the moves.".into(), |canvas, centre, _| {
            Thing::Item(ItemKind::Health).draw(canvas, centre, 56.0);
        }),
    ]
}
