//! The table of who placed where.

use macroquad::prelude::{Color, Rect, vec2};
use seedcade_shared::{PlayerId, game::Standing, protocol::Player};

use crate::{
    api::matches::{MatchRecord, Rating},
    fx::ease_out,
    gfx::{Align, Lettering, Text, palette},
    roster::Name,
    stage::ClientGame,
    ui::{GAP, Layout, Ui},
};

const ROW_HEIGHT: f32 = 56.0;

pub(super) struct StandingsTable<'a> {
    pub(super) game: &'static dyn ClientGame,
    pub(super) rows: &'a [Standing],
    /// The match's players who still have accounts, if the server has said. See [`Name::in_standings`].
    pub(super) players: Option<&'a [Player]>,
    /// The server's record of the match, which has the ratings.
    pub(super) record: Option<&'a MatchRecord>,
    pub(super) own: Option<PlayerId>,
}

impl StandingsTable<'_> {
    pub(super) fn height(&self) -> f32 {
        (ROW_HEIGHT + GAP) * self.rows.len() as f32 - GAP
    }

    pub(super) fn name(&self, standing: &Standing) -> Name {
        Name::in_standings(standing, self.rows, self.players)
    }

    pub(super) fn is_own(&self, standing: &Standing) -> bool {
        self.own.is_some() && standing.player == self.own
    }

    /// Where each row goes.
    pub(super) fn cells(&self, rect: Rect) -> impl Iterator<Item = (&Standing, Rect)> {
        let rect = rect.middle(rect.w, self.height());
        self.rows
            .iter()
            .enumerate()
            .map(move |(index, standing)| (standing, rect.cell(1, self.rows.len(), index)))
    }

    /// The rows slide in one after another as `age`, in seconds, goes up from 0.
    pub(super) fn draw(&self, ui: &mut Ui, rect: Rect, age: f32) {
        for (index, (standing, row)) in self.cells(rect).enumerate() {
            let arrival = ease_out(age * 2.5 - index as f32 * 0.25);
            let row = row.offset(vec2(30.0 * (1.0 - arrival), 0.0));
            let mark = ui.canvas.mark();
            self.draw_row(ui, row, standing);
            ui.canvas.fade_since(mark, arrival);
        }
    }

    /// Describes the places, such as "1. Ada 900, 2. Bot Ion 300."
    pub(super) fn places(&self) -> String {
        let line = |row: &Standing| format!("{}. {} {}", row.place, self.name(row), row.score);
        self.rows.iter().map(line).collect::<Vec<_>>().join(", ") + "."
    }

    /// Describes the ratings, such as "Ratings: Ada 1516 (+16), Bo 1484 (-16)." It is empty if there are
    /// none.
    pub(super) fn ratings(&self) -> String {
        let line = |row| {
            let Rating { rating, change, .. } = self.rating(row)?;
            Some(format!("{} {rating} ({change:+})", self.name(row)))
        };
        let lines: Vec<_> = self.rows.iter().filter_map(line).collect();
        if lines.is_empty() { String::new() } else { format!("Ratings: {}.", lines.join(", ")) }
    }

    /// Lists each award's title and winners. "Top score" is among them only in a game that has other awards.
    pub(super) fn awards(&self) -> Vec<(&'static str, Vec<&Standing>)> {
        let leaders = |stat: &str| {
            let tally = |row: &Standing| row.stats.get(stat).copied().unwrap_or(0);
            let most = self.rows.iter().map(tally).max().filter(|&most| most > 0);
            self.rows.iter().filter(|row| Some(tally(row)) == most).collect()
        };
        let others = self.game.awards().iter().map(|&(title, stat)| (title, leaders(stat)));
        let first = ("Top score", self.rows.iter().filter(|row| row.place == 1).collect());
        [first].into_iter().chain(others).filter(|_| !self.game.awards().is_empty()).collect()
    }

    /// Names an award's winners, such as "Ada and Bo".
    pub(super) fn describe_award(&self, winners: &[&Standing]) -> String {
        let names: Vec<_> = winners.iter().map(|row| self.name(row).to_string()).collect();
        if names.is_empty() { "nobody".into() } else { names.join(" and ") }
    }

    /// Draws the awards side by side within `rect`.
    pub(super) fn draw_awards(&self, ui: &mut Ui, rect: Rect) {
        let awards = self.awards();
        for (index, (title, winners)) in awards.iter().enumerate() {
            let card = rect.cell(awards.len(), 1, index);
            ui.marked_card(card, palette::GOLD);
            let mut inside = card.inset(5.0, 7.0);
            ui.canvas.letter(title, inside.cut_top(10.0), Lettering::new(8.0, palette::GOLD));
            ui.canvas.text(
                &self.describe_award(winners),
                inside.cut_bottom(10.0),
                Text::SMALL.color(palette::WHITE).centred(),
            );
            for (nth, row) in winners.iter().enumerate() {
                let place = inside.cell(winners.len(), 1, nth).center();
                self.game.draw_seat_icon(&mut ui.canvas, row.seat, place, (inside.h * 0.5).clamp(7.0, 14.0));
            }
        }
    }

    fn rating(&self, standing: &Standing) -> Option<Rating> {
        self.record?.rating_of(standing.player?)
    }

    fn draw_row(&self, ui: &mut Ui, row: Rect, standing: &Standing) {
        ui.card_in(row, palette::seat(standing.seat), self.is_own(standing));
        let mut inside = row.inset(14.0, 0.0);
        let place = Lettering::new(17.0, palette::medal(standing.place.into()));
        ui.canvas.letter(&standing.place.to_string(), inside.cut_left(14.0), place);
        self.game.draw_seat_icon(&mut ui.canvas, standing.seat, inside.cut_left(32.0).center(), 13.0);

        let [mut upper, mut lower] = inside.two_lines();
        let mut score = upper.cut_right(66.0);
        if let Some(Rating { rating, change, .. }) = self.rating(standing) {
            let text = format!("{}{rating} ({change:+})", if lower.w > 320.0 { "Rating " } else { "" });
            let style = Text::SMALL.color(change_color(change));
            ui.canvas.text(&text, lower.cut_right(ui.canvas.text_width(&text, style)), style);
        } else {
            score.y = inside.center().y;
        }
        ui.canvas.letter(
            &standing.score.to_string(),
            score,
            Lettering::new(14.0, palette::WHITE).align(Align::Right),
        );
        ui.name(upper, &self.name(standing), Text::BODY);
        ui.canvas.text(&self.game.summarise(&standing.stats), lower, Text::SMALL);
    }
}

/// The colour in which a change of rating is shown.
pub(super) fn change_color(change: i64) -> Color {
    match change {
        1.. => palette::GREEN,
        0 => palette::MUTED,
        _ => palette::ORANGE,
    }
}
