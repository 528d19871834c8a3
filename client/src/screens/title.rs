//! The title screen, which is the first one. It leads with playing, and keeps the rest quiet.

use macroquad::prelude::Rect;
use seedcade_shared::games::installed;

use super::{
    game_picture, list,
    route::{Route, Transition},
};
use crate::{
    api::{
        boards::{BoardPage, BoardQuery, SCORE},
        rooms::LevelRequest,
    },
    client::{Command, Destination, UnfinishedMatch},
    games,
    gfx::{Lettering, Text, palette},
    platform::{Platform, WindowRequest},
    stage::ClientGame,
    ui::{Button, GAP, Icon, Layout, TARGET, Ui},
};

const LEAD_HEIGHT: f32 = 64.0;
const TOOLS_HEIGHT: f32 = 52.0;
const SERVER_DOWN: &str = "The server does not answer. Still trying…";
const REMINDER: &str = "Keep your scores safe: get a recovery code.";

#[derive(Clone, Copy)]
enum MenuItem {
    Continue(UnfinishedMatch),
    QuickMatch,
    Run(LevelRequest),
    MakeRoom,
    Join,
    PlayOffline,
    Leaderboard,
    Help,
    Settings,
    Profile,
    RecoveryCode,
    NoReminder,
}

impl MenuItem {
    /// Does what the item is for, with `game` as the chosen game.
    fn choose(self, game: &'static str, commands: &mut Vec<Command>) -> Option<Transition> {
        let open = |route| Some(Transition::Open(route));
        commands.push(match self {
            Self::Continue(unfinished) => Command::Continue(unfinished),
            // A quick match starts by itself, and would cut the rules short.
            Self::QuickMatch => {
                return Some(Transition::AfterRules(Command::Enter(Destination::Quick { game })));
            }
            Self::Run(level) => Command::StartRun(level),
            Self::MakeRoom => Command::Enter(Destination::New { game, level: LevelRequest::Ordinary }),
            Self::PlayOffline => Command::PlayOffline,
            Self::NoReminder => Command::SettleReminder,
            Self::Join => return open(Route::Join),
            Self::Leaderboard => {
                return open(Route::Leaderboard(BoardQuery::new(game, SCORE), BoardPage::Top));
            }
            Self::Help => return open(Route::Help),
            Self::Settings => return open(Route::Settings),
            Self::Profile => return open(Route::Profile),
            Self::RecoveryCode => return open(Route::RecoveryCode),
        });
        None
    }
}

/// A row of the menu: its height, and its buttons.
type MenuRow<'a> = (f32, Vec<(Button<'a>, MenuItem)>);

/// What the title shows in this frame.
pub(super) struct Title {
    pub(super) player: Option<String>,
    pub(super) offline_reason: Option<String>,
    pub(super) is_server_down: bool,
    pub(super) unfinished: Option<UnfinishedMatch>,
    pub(super) needs_recovery_code: bool,
}

impl Title {
    pub(super) fn frame(
        &self,
        ui: &mut Ui,
        game: &mut &'static dyn ClientGame,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        commands.push(Command::SignIn);
        let continuing = self.unfinished.map(|it| format!("Continue {}", it.game.newest().name));
        let rows = self.menu(*game, continuing.as_deref());
        let menu_height = rows.iter().map(|(height, _)| height + GAP).sum::<f32>() - GAP;

        let mut page = ui.page();
        let (bar, logo, mut menu, mut showcase);
        if ui.is_tall() {
            (bar, logo) = (page.cut_top(TARGET), page.cut_top(if page.h > 640.0 { 64.0 } else { TARGET }));
            (menu, showcase) = (page.cut_bottom(menu_height), page);
        } else {
            let mut side = page.cut_right((page.w * 0.4).max(300.0));
            page.cut_right(10.0);
            (bar, logo) = (side.cut_top(TARGET), page.cut_top(if page.h > 400.0 { 64.0 } else { TARGET }));
            (menu, showcase) = (side.middle(side.w, menu_height), page);
        }
        ui.canvas.letter(installed().name(), logo, Lettering::new(logo.h * 0.7, palette::CYAN).glowing());
        let reminder = self.shows_reminder().then(|| showcase.cut_bottom(TARGET));
        let opens_picker = draw_game(ui, game, showcase);

        // A menu that is too high for a low window gives up the same share of each row.
        let (mut pressed, share) = (None, (menu.h + GAP) / (menu_height + GAP));
        for (height, buttons) in rows {
            let (row, columns) = (menu.cut_top((height + GAP) * share - GAP), buttons.len());
            for (index, (button, item)) in buttons.into_iter().enumerate() {
                pressed = ui.button(row.cell(columns, 1, index), button).then_some(item).or(pressed);
            }
        }
        let pressed = [pressed, self.draw_bar(ui, bar), reminder.and_then(|row| draw_reminder(ui, row))];
        pressed
            .into_iter()
            .flatten()
            .next()
            .and_then(|item| item.choose(game.id(), commands))
            .or(opens_picker)
    }

    pub(super) fn status(&self, game: &dyn ClientGame) -> String {
        let you = self.player.as_ref().map(|name| format!("You are {name}."));
        let player = self.offline_reason.clone().or(you).unwrap_or_default();
        let unfinished =
            self.unfinished.map(|it| format!(" Your match of {} is unfinished.", it.game.newest().name));
        let reminder = if self.shows_reminder() { REMINDER } else { "" };
        format!("Title. {player} Game: {}.{} {reminder}", game.newest().name, unfinished.unwrap_or_default())
    }

    fn shows_reminder(&self) -> bool {
        self.needs_recovery_code && self.player.is_some() && self.unfinished.is_none()
    }

    /// `continuing` labels the button that continues the unfinished match.
    fn menu<'a>(&self, game: &dyn ClientGame, continuing: Option<&'a str>) -> Vec<MenuRow<'a>> {
        let (rules, quick) = (game.newest(), ("Quick match", MenuItem::QuickMatch));
        let mut ways = Vec::new();
        if rules.is_for_score() {
            ways.extend([
                ("Play", MenuItem::Run(LevelRequest::Ordinary)),
                ("Daily run", MenuItem::Run(LevelRequest::Daily)),
            ]);
        }
        ways.extend((rules.max_seats > 1).then_some(quick));
        if self.is_server_down {
            ways = vec![("Play offline", MenuItem::PlayOffline)];
        }
        let (label, item) =
            continuing.zip(self.unfinished.map(MenuItem::Continue)).unwrap_or_else(|| ways.remove(0));
        let others = ways
            .into_iter()
            .map(|(label, item)| (Button::new(label).color(palette::GREEN).marked(true), item));
        let tools = [
            (Icon::Device, "Play offline", MenuItem::PlayOffline),
            (Icon::Trophy, "Leaderboard", MenuItem::Leaderboard),
            (Icon::Help, "How to play", MenuItem::Help),
            (Icon::Sliders, "Settings", MenuItem::Settings),
        ];
        let tools = tools.into_iter().skip(self.is_server_down.into());
        let rows = [
            (LEAD_HEIGHT, vec![(Button::primary(label).color(palette::GREEN), item)]),
            (TARGET, others.collect()),
            (
                TARGET,
                vec![("Make a room".into(), MenuItem::MakeRoom), ("Join a room".into(), MenuItem::Join)],
            ),
            (TOOLS_HEIGHT, tools.map(|(icon, label, item)| (Button::tool(icon, label), item)).collect()),
        ];
        rows.into_iter().filter(|(_, buttons)| !buttons.is_empty()).collect()
    }

    /// Draws the player's name, or the reason why they are not online yet, and the window's own buttons.
    fn draw_bar(&self, ui: &mut Ui, mut row: Rect) -> Option<MenuItem> {
        if let Some(fills) = ui.fullscreen
            && ui.button(row.cut_right(TARGET), Button::icon(Icon::Expand, "Full screen").marked(fills))
        {
            ui.requests.push(WindowRequest::SetFullscreen(!fills));
        }
        if Platform::PICKS_FILES
            && ui.button(row.cut_right(TARGET), Button::icon(Icon::Folder, "Open a replay file"))
        {
            ui.requests.push(WindowRequest::PickFile);
        }
        if let Some(reason) = &self.offline_reason {
            let (text, style) =
                if self.is_server_down { (SERVER_DOWN, Text::SMALL) } else { (reason.as_str(), Text::TINY) };
            ui.canvas.paragraph(text, row, style.color(palette::GOLD));
            return None;
        }
        let label = format!("☺  {}", self.player.as_ref()?);
        ui.button(row, Button::text(&label).spoken("Your player")).then_some(MenuItem::Profile)
    }
}

fn draw_reminder(ui: &mut Ui, mut row: Rect) -> Option<MenuItem> {
    let dismissal = row.cut_right(TARGET);
    let accepts = ui.button(row, Button::card(REMINDER).color(palette::GOLD).marked(true));
    ui.canvas.paragraph(REMINDER, row.inset(10.0, 0.0), Text::SMALL.color(palette::WHITE).centred());
    let declines = ui.button(dismissal, Button::cross("No recovery code"));
    accepts.then_some(MenuItem::RecoveryCode).or(declines.then_some(MenuItem::NoReminder))
}

/// Draws the chosen game, and the buttons that choose another.
fn draw_game(ui: &mut Ui, chosen: &mut &'static dyn ClientGame, mut rect: Rect) -> Option<Transition> {
    // Below the picture, the arrows would move with the height of each game's menu.
    let games = games::all();
    let row =
        (games.len() > 1).then(|| if ui.is_tall() { rect.cut_top(TARGET) } else { rect.cut_bottom(TARGET) });
    ui.card(rect);
    let [name, tagline] = rect.cut_bottom(50.0).inset(10.0, 0.0).offset([0.0, -4.0].into()).two_lines();
    ui.canvas.letter(chosen.newest().name, name, Lettering::new(14.0, palette::WHITE));
    let style = ui.canvas.fitted(chosen.tagline(), tagline.w, Text::SMALL.centred(), 10.0);
    ui.canvas.text(chosen.tagline(), tagline.offset([0.0, 3.0].into()), style);
    game_picture::draw(&mut ui.canvas, rect, *chosen, ui.time);

    let (mut row, index) = (row?, games.iter().position(|game| game.id() == chosen.id()).unwrap_or(0));
    let neighbours = [games.len() - 1, 1].map(|step| Some(games[(index + step) % games.len()]));
    let [previous, next] = list::arrows(ui, &mut row, ["Previous game", "Next game"], neighbours);
    *chosen = previous.or(next).unwrap_or(*chosen);
    ui.button(row, "All games").then_some(Transition::Open(Route::GamePicker))
}
