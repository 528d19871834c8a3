//! The player's matches, newest first.

use macroquad::prelude::Rect;
use seedcade_shared::{PlayerId, game::Standing};

use crate::{
    api::{
        self, Http, Remote,
        matches::{MatchList, MatchRecord},
    },
    gfx::{Align, Lettering, Text, palette},
    roster::Name,
    screens::{
        list,
        route::{ReplayOrigin, Route, Transition},
        standings::change_color,
    },
    stage::ClientGame,
    ui::{Button, Icon, Layout, TARGET, Ui},
    wording::{day, ordinal},
};

pub(super) struct History {
    game: &'static dyn ClientGame,
    /// The player whose matches are listed.
    player: Option<PlayerId>,
    /// The cursor of each page after the first. The server only pages forwards, so going back needs them.
    page_cursors: Vec<String>,
    page: Remote<MatchList>,
}

impl History {
    pub(super) fn new(game: &'static dyn ClientGame) -> Self {
        Self { game, player: None, page_cursors: Vec::new(), page: Remote::default() }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        http: &mut Http,
        mut rect: Rect,
        player: PlayerId,
    ) -> Option<Transition> {
        if self.player.replace(player) != Some(player) {
            self.page_cursors.clear();
        }
        self.pager(ui, rect.cut_top(TARGET));
        let call =
            api::matches::history(self.game.id(), player, self.page_cursors.last(), rect.rows_of_targets());
        self.page.ask(http, call);

        let matches = self.page.value().map(|page| page.matches.as_slice());
        let mut transition = None;
        for (played, row) in list::rows(ui, rect, matches, "Your matches will be here, to watch again.") {
            if HistoryRow::of(played, player).is_some_and(|history_row| history_row.draw(ui, row)) {
                transition = Some(Transition::Open(Route::Replay(ReplayOrigin::Server(played.id))));
            }
        }
        list::offer_retry(ui, rect, &mut self.page);
        transition
    }

    pub(super) fn status(&self, player: PlayerId) -> String {
        match (self.page.value(), self.page.failure()) {
            (Some(page), _) if page.matches.is_empty() => "No matches yet.".into(),
            (Some(page), _) => {
                let rows = page.matches.iter().filter_map(|played| HistoryRow::of(played, player));
                format!(
                    "Matches: {}.",
                    rows.map(|history_row| history_row.describe()).collect::<Vec<_>>().join("; ")
                )
            }
            (_, failure) => failure.map_or("Loading.".into(), |failure| failure.why.clone()),
        }
    }

    fn pager(&mut self, ui: &mut Ui, mut row: Rect) {
        let cursors =
            [self.page_cursors.last().cloned(), self.page.value().and_then(|page| page.next.clone())];
        match list::arrows(ui, &mut row, ["Newer matches", "Older matches"], cursors) {
            [Some(_), _] => drop(self.page_cursors.pop()),
            [_, older] => self.page_cursors.extend(older),
        }
        ui.canvas.letter("Your matches", row, Lettering::new(10.0, palette::MUTED));
    }
}

/// One match, as it went for one player.
struct HistoryRow<'a> {
    played: &'a MatchRecord,
    own: &'a Standing,
}

impl<'a> HistoryRow<'a> {
    fn of(played: &'a MatchRecord, player: PlayerId) -> Option<Self> {
        Some(Self { played, own: played.standings.iter().find(|standing| standing.player == Some(player))? })
    }

    fn rivals(&self) -> String {
        let rivals = self.played.standings.iter().filter(|standing| standing.seat != self.own.seat);
        let names = rivals.map(|standing| {
            Name::in_standings(standing, &self.played.standings, Some(&self.played.players)).to_string()
        });
        names.collect::<Vec<_>>().join(", ")
    }

    fn describe(&self) -> String {
        let (place, score) = (ordinal(self.own.place.into()), self.own.score);
        format!("{place} with {score} against {} on {}", self.rivals(), day(&self.played.at))
    }

    /// Draws the row, and returns whether it was pressed.
    fn draw(&self, ui: &mut Ui, row: Rect) -> bool {
        let is_pressed = ui.button(row, Button::card(&format!("Watch: {}", self.describe())));
        let (mut inside, place) = (row.inset(12.0, 0.0), self.own.place.into());
        ui.canvas.letter(&ordinal(place), inside.cut_left(36.0), Lettering::new(12.0, palette::medal(place)));
        Icon::Play.draw(&mut ui.canvas, inside.cut_right(20.0).center(), palette::CYAN);

        let [mut upper, lower] = inside.two_lines();
        let score = Lettering::new(11.0, palette::WHITE).align(Align::Right);
        ui.canvas.letter(&self.own.score.to_string(), upper.cut_right(50.0), score);
        ui.canvas.text(&format!("vs {}", self.rivals()), upper, Text::BODY);
        ui.canvas.text(&day(&self.played.at), lower, Text::SMALL);
        let note = Text::SMALL.align(Align::Right);
        if let Some(rating) = self.own.player.and_then(|player| self.played.rating_of(player)) {
            ui.canvas.text(
                &format!("Rating {:+}", rating.change),
                lower,
                note.color(change_color(rating.change)),
            );
        } else if self.played.unranked.is_some() {
            ui.canvas.text("Unranked", lower, note);
        }
        is_pressed
    }
}
