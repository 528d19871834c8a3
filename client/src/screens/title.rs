//! The title screen, which is the first one.

use std::f32::consts::TAU;

use macroquad::prelude::{Rect, Vec2};
use seedcade_shared::game::GameInfo;

use super::{
    list,
    route::{Route, Transition},
};
use crate::{
    api::{
        boards::{BoardPage, BoardQuery, SCORE},
        rooms::LevelRequest,
    },
    client::{Account, Command, Destination, ServerConnection},
    games::GAMES,
    gfx::{Canvas, Lettering, Text, Tint, palette},
    platform::{Platform, WindowRequest},
    stage::ClientGame,
    ui::{Button, Icon, Layout, TARGET, Ui},
};

const MENU_HEIGHT: f32 = 288.0;
/// The buttons under the ones that start play, two to a row.
const MENU: [[(&str, MenuItem); 2]; 3] = [
    [("Make a room", MenuItem::MakeRoom), ("Join a room", MenuItem::Join)],
    [("Play offline", MenuItem::PlayOffline), ("Leaderboard", MenuItem::Leaderboard)],
    [("How to play", MenuItem::Help), ("Settings", MenuItem::Settings)],
];

#[derive(Clone, Copy)]
enum MenuItem {
    QuickMatch,
    Run(LevelRequest),
    MakeRoom,
    Join,
    PlayOffline,
    Leaderboard,
    Help,
    Settings,
    Profile,
}

impl MenuItem {
    /// Does what the item is for, with `game` as the chosen game.
    fn choose(self, game: &'static str, commands: &mut Vec<Command>) -> Option<Transition> {
        let open = |route| Some(Transition::Open(route));
        commands.push(match self {
            Self::QuickMatch => Command::Enter(Destination::Quick { game }),
            Self::Run(level) => Command::StartRun(level),
            Self::MakeRoom => Command::Enter(Destination::New { game, level: LevelRequest::Ordinary }),
            Self::PlayOffline => Command::PlayOffline,
            Self::Join => return open(Route::Join),
            Self::Leaderboard => {
                return open(Route::Leaderboard(BoardQuery::new(game, SCORE), BoardPage::Top));
            }
            Self::Help => return open(Route::Help),
            Self::Settings => return open(Route::Settings),
            Self::Profile => return open(Route::Profile),
        });
        None
    }
}

pub(super) fn frame(
    ui: &mut Ui,
    game: &mut &'static dyn ClientGame,
    account: &Account,
    connection: &ServerConnection,
    commands: &mut Vec<Command>,
) -> Option<Transition> {
    commands.push(Command::SignIn);
    let (mut banner, mut menu) = if ui.is_tall() {
        let mut page = ui.page().middle(360.0, 680.0);
        let menu = page.cut_bottom(MENU_HEIGHT);
        (page.inset(16.0, 24.0), menu)
    } else {
        let mut page = ui.page();
        let menu = page.cut_right((page.w * 0.4).max(290.0)).middle(f32::MAX, MENU_HEIGHT);
        (page.middle(page.w - 70.0, 360.0).offset([-12.0, 0.0].into()), menu)
    };
    shade(&mut ui.canvas, banner);
    ui.canvas.letter("Seedcade", banner.cut_top(72.0), Lettering::new(48.0, palette::CYAN).glowing());
    let opens_picker = draw_game(ui, game, banner);
    let corner = ui.safe.inset(8.0, 8.0).cut_top(TARGET).cut_right(TARGET);
    if let Some(fills) = ui.fullscreen
        && ui.button(corner, Button::icon(Icon::Expand, "Full screen").marked(fills))
    {
        ui.requests.push(WindowRequest::SetFullscreen(!fills));
    }
    let footer = menu.cut_bottom(TARGET);
    let pressed = draw_menu(ui, game.newest(), menu).or(draw_footer(ui, account, connection, footer));
    pressed.and_then(|item| item.choose(game.id(), commands)).or(opens_picker)
}

pub(super) fn status(game: &dyn ClientGame, account: &Account, connection: &ServerConnection) -> String {
    let you = connection.session.player().map(|player| format!("You are {}.", player.name));
    let player = account.offline_reason(connection).or(you).unwrap_or_default();
    format!("Title. {player} Game: {}.", game.newest().name)
}

fn draw_menu(ui: &mut Ui, rules: &GameInfo, mut menu: Rect) -> Option<MenuItem> {
    let row = menu.cut_top(60.0);
    let mut pressed = if rules.is_for_score() {
        let columns = if rules.max_seats > 1 { 3 } else { 2 };
        let buttons = [
            (Button::primary("Play"), MenuItem::Run(LevelRequest::Ordinary)),
            (Button::new("Daily run").color(palette::GOLD), MenuItem::Run(LevelRequest::Daily)),
            (Button::new("Quick match"), MenuItem::QuickMatch),
        ];
        (0..columns).zip(buttons).fold(None, |pressed, (index, (button, item))| {
            ui.button(row.cell(columns, 1, index), button).then_some(item).or(pressed)
        })
    } else {
        ui.button(row, Button::primary("Quick match")).then_some(MenuItem::QuickMatch)
    };
    for row in MENU {
        for ((label, item), cell) in row.into_iter().zip(menu.cut_top(48.0).columns::<2>()) {
            pressed = ui.button(cell, label).then_some(item).or(pressed);
        }
    }
    pressed
}

/// Draws the player's name, or the reason why they are not online yet.
fn draw_footer(
    ui: &mut Ui,
    account: &Account,
    connection: &ServerConnection,
    mut row: Rect,
) -> Option<MenuItem> {
    if Platform::PICKS_FILES
        && ui.button(row.cut_right(108.0), Button::new("Replay").spoken("Open a replay file"))
    {
        ui.requests.push(WindowRequest::PickFile);
    }
    if let Some(reason) = account.offline_reason(connection) {
        ui.canvas.paragraph(&reason, row, Text::SMALL.centred());
        return None;
    }
    let label = format!("☺  {}", connection.session.player()?.name);
    ui.button(row, Button::text(&label).spoken("Your player")).then_some(MenuItem::Profile)
}

/// Draws the chosen game, and the buttons that choose another.
fn draw_game(ui: &mut Ui, chosen: &mut &'static dyn ClientGame, mut rect: Rect) -> Option<Transition> {
    let mut row = rect.cut_bottom(TARGET).middle(290.0, TARGET);
    ui.canvas.text(chosen.tagline(), rect.cut_bottom(20.0), Text::BODY.color(palette::MUTED).centred());
    ui.canvas.letter(
        chosen.newest().name,
        rect.cut_bottom(22.0),
        Lettering::new(16.0, palette::PINK).glowing(),
    );
    chosen.draw_poster(&mut ui.canvas, rect, ui.time);

    let index = GAMES.iter().position(|game| game.id() == chosen.id()).unwrap_or(0);
    let neighbours = [GAMES.len() - 1, 1].map(|step| Some(GAMES[(index + step) % GAMES.len()]));
    let [previous, next] = list::arrows(ui, &mut row, ["Previous game", "Next game"], neighbours);
    *chosen = previous.or(next).unwrap_or(*chosen);
    ui.button(row, "All games").then_some(Transition::Open(Route::GamePicker))
}

/// Dims the match behind `rect`, with a soft edge.
fn shade(canvas: &mut Canvas, rect: Rect) {
    const STEPS: u32 = 32;
    let (dark, clear) = (palette::NIGHT.faded(0.8), palette::NIGHT.faded(0.0));
    let rim = |step: u32, reach: f32| {
        rect.center() + Vec2::from_angle(TAU * step as f32 / STEPS as f32) * rect.size() * reach
    };
    canvas.fan(rect.center(), (0..STEPS).map(|step| rim(step, 0.5)), dark, dark);
    for (one, next) in (0..STEPS).zip(1..) {
        canvas.gradient([
            (rim(one, 0.5), dark),
            (rim(one, 0.8), clear),
            (rim(next, 0.8), clear),
            (rim(next, 0.5), dark),
        ]);
    }
}
