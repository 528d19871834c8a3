//! A game's best scores, a page at a time.

use macroquad::prelude::Rect;

use super::{Screen, Step};
use crate::{
    api::{self, Board, Entry, Page, Pending},
    client::Client,
    games::Game,
    gfx::{Align, Lettering, Text, palette},
    ui::{Layout, TARGET, Ui},
};

const PAGE_SIZE: usize = 10;

pub(super) struct Leaderboard {
    game: &'static dyn Game,
    page: Page,
    /// Whether the room's last result had been saved when `page` was asked for, if it has been.
    asked: Option<bool>,
    request: Pending<Board>,
    board: Option<Result<Board, String>>,
}

impl Leaderboard {
    pub(super) fn new(game: &'static dyn Game, page: Page) -> Self {
        Self { game, page, asked: None, request: Pending::default(), board: None }
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.asked) = (page, None);
    }

    fn load(&mut self, client: &mut Client) {
        let is_saved = client.session.is_saved();
        if self.asked.replace(is_saved) != Some(is_saved) {
            self.request = client.call(api::leaderboard(self.game.id(), &self.page, PAGE_SIZE));
        }
        match self.request.poll() {
            // The player may not be on the board at all.
            Some(Err(_)) if matches!(self.page, Page::Around(_)) => self.turn_to(Page::Top),
            Some(board) => self.board = Some(board),
            None => {}
        }
    }
}

impl Screen for Leaderboard {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        self.load(client);
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Leaderboard");
        match &self.board {
            None => ui.spinner(page),
            Some(Err(why)) => ui.canvas.paragraph(why, page, Text::BODY.centred()),
            Some(Ok(board)) => {
                if let Some(page) = show_board(ui, client, page, board) {
                    self.turn_to(page);
                }
            }
        }
        went_back.then_some(Step::Back)
    }

    fn status(&self, client: &Client) -> String {
        let line = |entry: &Entry| {
            let you = if is_own(client, entry) { " (you)" } else { "" };
            format!("{}. {} {}{you}", entry.rank, entry.player.name, entry.value)
        };
        match &self.board {
            None => "Leaderboard. Loading.".into(),
            Some(Err(why)) => format!("Leaderboard. {why}"),
            Some(Ok(board)) if board.entries.is_empty() => "Leaderboard. No scores yet.".into(),
            Some(Ok(board)) => {
                format!("Leaderboard. {}.", board.entries.iter().map(line).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

fn is_own(client: &Client, entry: &Entry) -> bool {
    client.session.player().is_some_and(|player| player.id == entry.player.id)
}

/// Gives the page that the player asked for instead, if any.
fn show_board(ui: &mut Ui, client: &Client, mut rect: Rect, board: &Board) -> Option<Page> {
    let mut pager = rect.cut_bottom(TARGET);
    let (previous, next) = (pager.cut_left(116.0), pager.cut_right(116.0));
    let note = if ui.is_tall() { rect.cut_top(40.0) } else { pager };
    ui.canvas.paragraph(&board.counts, note, Text::SMALL.centred());

    let rows = if ui.is_tall() { PAGE_SIZE } else { PAGE_SIZE / 2 };
    let columns = board.entries.len().div_ceil(rows).max(1);
    if columns == 1 && !ui.is_tall() {
        rect = rect.inset(rect.w * 0.2, 0.0);
    }
    for index in 0..rows * columns {
        let row = rect.cell(columns, rows, index % rows * columns + index / rows);
        match board.entries.get(index) {
            Some(entry) => draw_entry(ui, row, entry, is_own(client, entry)),
            None if board.entries.is_empty() => {}
            None => {
                let mark = ui.canvas.mark();
                ui.card(row);
                ui.canvas.fade_since(mark, 0.35);
            }
        }
    }
    if board.entries.is_empty() {
        ui.canvas.paragraph("No scores yet. Finish a match and be the first.", rect, Text::BODY.centred());
    }

    let back = board.previous.as_ref().filter(|_| ui.button(previous, "Previous"));
    let forward = board.next.as_ref().filter(|_| ui.button(next, "Next"));
    back.or(forward).cloned().map(Page::At)
}

fn draw_entry(ui: &mut Ui, row: Rect, entry: &Entry, is_own: bool) {
    if is_own {
        ui.marked_card(row, palette::CYAN);
    } else {
        ui.card(row);
    }
    let mut inside = row.inset(14.0, 0.0);
    ui.canvas.letter(
        &entry.rank.to_string(),
        inside.cut_left(32.0),
        Lettering::new(14.0, palette::medal(entry.rank)),
    );
    let score = Lettering::new(13.0, palette::WHITE).align(Align::Right);
    ui.canvas.letter(&entry.value.to_string(), inside.cut_right(70.0), score);
    if is_own {
        ui.canvas.letter("You", inside.cut_right(34.0), Lettering::new(8.0, palette::CYAN));
    }
    ui.canvas.text(&entry.player.name, inside, Text::BODY);
}
