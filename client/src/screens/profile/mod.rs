//! The player's own page: their name, their record and their account.

mod history;

use macroquad::prelude::Rect;
use seedcade_shared::protocol::Player;

use self::history::History;
use super::route::{Route, Transition};
use crate::{
    api::{
        self, Http, Remote,
        boards::{BoardOption, BoardPage, BoardQuery, DAILY, Rank, measures},
        players::{GameRecord, Profile},
    },
    client::{Account, ServerConnection},
    gfx::{Lettering, Text, palette},
    roster::Name,
    stage::ClientGame,
    ui::{Button, GAP, Layout, TARGET, Ui},
    wording::{count, duration, ordinal},
};

const TILE_HEIGHT: f32 = 72.0;
const TOTALS_HEIGHT: f32 = 36.0;
const RECORD_HEIGHT: f32 = TARGET + TILE_HEIGHT + TOTALS_HEIGHT + 2.0 * GAP;
const ACCOUNT_HEIGHT: f32 = 18.0 + GAP + TARGET;

pub(super) struct ProfileScreen {
    game: &'static dyn ClientGame,
    profile: Remote<Profile>,
    history: History,
}

impl Default for ProfileScreen {
    fn default() -> Self {
        let game = crate::games::GAMES[0];
        Self { game, profile: Remote::default(), history: History::new(game) }
    }
}

impl ProfileScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        player: Option<&Player>,
        http: &mut Http,
    ) -> Option<Transition> {
        let mut page = ui.page();
        let back = ui.header(&mut page, "Your player").then_some(Transition::Back);
        let Some(player) = player else {
            ui.spinner(page);
            return back;
        };
        self.profile.ask(http, api::players::profile(player.id));

        let (record, account);
        if ui.is_tall() {
            (record, account) = (page.cut_top(RECORD_HEIGHT), page.cut_bottom(ACCOUNT_HEIGHT));
        } else {
            let mut side = page.cut_left(page.w * 0.48);
            page.cut_left(0.0);
            account = side.cut_bottom(ACCOUNT_HEIGHT);
            record = side.cut_top(side.h.min(RECORD_HEIGHT + 44.0));
        }
        let steps = [
            self.record(ui, player, record),
            self.history.frame(ui, http, page, player.id),
            self.account(ui, player, account),
        ];
        steps.into_iter().flatten().next().or(back)
    }

    pub(super) fn status(&self, account: &Account, connection: &ServerConnection) -> String {
        let Some(player) = connection.session.player() else {
            return format!("Player. {}", account.offline_reason(connection).unwrap_or_default());
        };
        let rank = |measure: BoardOption| {
            let Rank { rank, value, total, .. } = self.rank(measure)?;
            Some(format!("{} {value}, {} of {total}", measure.label, ordinal(*rank)))
        };
        let facts =
            self.totals().into_iter().chain(measures(self.game.newest()).iter().copied().filter_map(rank));
        let facts: String = facts
            .filter(|fact| !fact.is_empty())
            .map(|fact| fact.trim_end_matches('.').to_owned() + ". ")
            .collect();
        format!("Player. You are {}. {facts}{}", Name::of(player), self.history.status(player.id))
    }

    fn game_record(&self) -> Option<&GameRecord> {
        self.profile.value()?.games.iter().find(|game_record| game_record.game == self.game.id())
    }

    fn rank(&self, measure: BoardOption) -> Option<&Rank> {
        self.game_record()?.boards.get(measure.id)
    }

    /// Sums up what the player has done in this game, in two lines.
    fn totals(&self) -> [String; 2] {
        match (self.game_record(), self.profile.value(), self.profile.failure()) {
            (Some(game_record), ..) => {
                let (played, firsts) =
                    (count(game_record.played, "match"), count(game_record.first_places, "first place"));
                let firsts =
                    if self.game.newest().is_for_score() { String::new() } else { format!(" · {firsts}") };
                [
                    format!("{played}{firsts} · {}", duration(game_record.seconds)),
                    self.game.summarise(&game_record.stats),
                ]
            }
            (_, Some(_), _) => ["Finish a match to get on the boards.".into(), String::new()],
            (.., failure) => [failure.map(|failure| failure.why.clone()).unwrap_or_default(), String::new()],
        }
    }

    fn record(&self, ui: &mut Ui, player: &Player, mut rect: Rect) -> Option<Transition> {
        let mut transition = None;
        let mut row = rect.cut_top(TARGET);
        if ui.button(row.cell(3, 1, 2), "Rename") {
            transition = Some(Transition::Open(Route::Rename));
        }
        row.cut_right(row.cell(3, 1, 2).w);
        ui.card(row);
        ui.name(row.inset(14.0, 0.0), &Name::of(player), Text::BODY);

        let totals = rect.cut_bottom(TOTALS_HEIGHT).two_lines();
        for (line, rect) in self.totals().iter().zip(totals) {
            ui.canvas.text(line, rect, Text::SMALL.centred());
        }
        let all_time: Vec<_> =
            measures(self.game.newest()).iter().filter(|&&measure| measure != DAILY).collect();
        for (index, &&measure) in all_time.iter().enumerate() {
            let tile = rect.cell(all_time.len(), 1, index);
            if draw_tile(ui, tile, measure, self.rank(measure)) {
                let query = BoardQuery::new(self.game.id(), measure);
                transition = Some(Transition::Open(Route::Leaderboard(query, BoardPage::Around(player.id))));
            }
        }
        transition
    }

    fn account(&self, ui: &mut Ui, player: &Player, mut rect: Rect) -> Option<Transition> {
        let [get, recover, delete] = rect.cut_bottom(TARGET).columns();
        ui.canvas.text("A recovery code brings you to another device.", rect, Text::SMALL.centred());
        let mut transition = None;
        if ui.button(get, Button::new("Get code").spoken("Get a recovery code")) {
            transition = Some(Transition::Open(Route::RecoveryCode));
        }
        if ui.button(recover, Button::new("Use code").spoken("Use a recovery code")) {
            // If the profile has not loaded, the player may have matches to lose, so they are warned.
            let has_played = self.profile.value().is_none_or(|profile| !profile.games.is_empty());
            transition = Some(Transition::Open(Route::Recover {
                left_behind: has_played.then(|| player.name.clone()),
            }));
        }
        if ui.button(delete, Button::new("Delete").spoken("Delete your player").color(palette::RED)) {
            transition = Some(Transition::Open(Route::DeletePlayer(player.clone())));
        }
        transition
    }
}

/// Draws the player's place on one board, and returns whether it was pressed.
fn draw_tile(ui: &mut Ui, tile: Rect, measure: BoardOption, rank: Option<&Rank>) -> bool {
    let is_pressed = ui.button(tile, Button::card(&format!("{} leaderboard", measure.label)));
    let mut inside = tile.inset(8.0, 8.0).middle(f32::MAX, 76.0);
    ui.canvas.letter(measure.label, inside.cut_top(10.0), Lettering::new(8.0, palette::MUTED));
    let (value, place, color) = match rank {
        Some(&Rank { rank, value, total, .. }) => {
            let color = if rank <= 3 { palette::medal(rank) } else { palette::CYAN };
            (value.to_string(), format!("{} of {total}", ordinal(rank)), color)
        }
        None => ("-".into(), "Not ranked".into(), palette::MUTED),
    };
    ui.canvas.text(&place, inside.cut_bottom(12.0).inset(-6.0, 0.0), Text::SMALL.centred());
    ui.canvas.letter(&value, inside, Lettering::new(inside.h.min(22.0), color));
    is_pressed
}
