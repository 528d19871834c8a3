//! A game's rules, on one screen.

use super::{Screen, Step};
use crate::{client::Client, games::Game, ui::Ui};

pub(super) struct Help {
    game: &'static dyn Game,
    lesson: String,
}

impl Help {
    pub(super) fn new(game: &'static dyn Game) -> Self {
        Self { game, lesson: String::new() }
    }
}

impl Screen for Help {
    fn frame(&mut self, ui: &mut Ui, _: &mut Client) -> Option<Step> {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "How to play");
        self.lesson = self.game.draw_help(ui, page);
        went_back.then_some(Step::Back)
    }

    fn status(&self, _: &Client) -> String {
        format!("How to play. {}", self.lesson)
    }
}
