//! The table of who placed where.

use macroquad::prelude::{Color, Rect, vec2};
use seedcade_shared::{
    PlayerId, Seat,
    game::Standing,
    labels,
    protocol::{Absence, Player},
};

use super::teams::Teams;
use crate::{
    api::matches::{MatchRecord, Rating},
    fx::ease_out,
    gfx::{Align, Lettering, Text, palette},
    roster::Name,
    stage::{ClientGame, Ghost, Team},
    ui::{GAP, Layout, Ui},
    wording::list,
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
    /// The names of the seats of this device.
    pub(super) seat_names: &'a [String],
    pub(super) absences: Vec<(Seat, Absence)>,
    /// The ghost that was raced, which is placed among the players.
    pub(super) ghost: Option<&'a Ghost>,
    pub(super) teams: Teams,
}

/// Whoever one row of the table is about.
enum Entrant<'a> {
    Seat(&'a Standing),
    Team,
    Ghost(&'a Ghost),
}

struct Row<'a> {
    entrant: Entrant<'a>,
    /// With nobody to be placed against, there is no place.
    place: Option<u8>,
    score: i64,
}

impl<'a> StandingsTable<'a> {
    pub(super) fn new(
        game: &'static dyn ClientGame,
        rows: &'a [Standing],
        players: Option<&'a [Player]>,
    ) -> Self {
        Self {
            game,
            rows,
            players,
            record: None,
            own: None,
            seat_names: &[],
            absences: Vec::new(),
            ghost: None,
            teams: Teams::default(),
        }
    }

    pub(super) fn height(&self) -> f32 {
        let lines =
            if self.is_team() { 0.8 * self.rows.len() as f32 + 0.2 } else { self.entrants().len() as f32 };
        (ROW_HEIGHT + GAP) * lines - GAP
    }

    pub(super) fn name(&self, standing: &Standing) -> Name {
        let given = if self.is_own(standing) { self.seat_names } else { &[] };
        Name::in_standings(standing, self.rows, self.players).on_this_device(given)
    }

    pub(super) fn is_own(&self, standing: &Standing) -> bool {
        self.own.is_some() && standing.player == self.own
    }

    /// The team that has first place to itself, if one has.
    pub(super) fn winning_team(&self) -> Option<Team> {
        let mut teams = self.rows.iter().filter(|row| row.place == 1).map(|row| self.teams.of(row.seat));
        teams.next()?.filter(|&first| teams.all(|team| team == Some(first)))
    }

    pub(super) fn has_own_team_won(&self) -> bool {
        self.winning_team().is_some() && self.rows.iter().any(|row| row.place == 1 && self.is_own(row))
    }

    /// Where each seat's line goes.
    pub(super) fn cells(&self, rect: Rect) -> Vec<(&'a Standing, Rect)> {
        let lines = self.placed_rows(rect).into_iter().flat_map(|(row, place)| match row.entrant {
            Entrant::Seat(standing) => vec![(standing, place)],
            Entrant::Team => self.team_lines(place).collect(),
            Entrant::Ghost(_) => Vec::new(),
        });
        lines.collect()
    }

    /// The rows slide in one after another as `age`, in seconds, goes up from 0.
    pub(super) fn draw(&self, ui: &mut Ui, rect: Rect, age: f32) {
        for (index, (row, place)) in self.placed_rows(rect).into_iter().enumerate() {
            let (arrival, mark) = (ease_out(age * 2.5 - index as f32 * 0.25), ui.canvas.mark());
            self.draw_row(ui, place.offset(vec2(30.0 * (1.0 - arrival), 0.0)), &row);
            ui.canvas.fade_since(mark, arrival);
        }
    }

    /// Describes the places, such as "1. Ada 900, 2. Bot Ion 300." or "Ada and Bo 900."
    pub(super) fn places(&self) -> String {
        let line = |Row { entrant, place, score }| {
            let who = match entrant {
                Entrant::Seat(standing) => self.tagged_name(standing).to_string(),
                Entrant::Team => list(self.rows.iter().map(|standing| self.tagged_name(standing))),
                Entrant::Ghost(_) => labels::GHOST.into(),
            };
            format!("{}{who} {score}", place.map(|place| format!("{place}. ")).unwrap_or_default())
        };
        self.entrants().into_iter().map(line).collect::<Vec<_>>().join(", ") + "."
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
            // What a bot did for an absent player earns them nothing.
            let has_stayed = |row: &Standing| self.absences.iter().all(|(seat, _)| *seat != row.seat);
            let tally =
                |row: &Standing| row.stats.get(stat).copied().filter(|_| has_stayed(row)).unwrap_or(0);
            let most = self.rows.iter().map(tally).max().filter(|&most| most > 0);
            self.rows.iter().filter(|row| Some(tally(row)) == most).collect()
        };
        let others = self.game.awards().iter().map(|&(title, stat)| (title, leaders(stat)));
        let first = ("Top score", self.rows.iter().filter(|row| row.place == 1).collect());
        [first].into_iter().chain(others).filter(|_| !self.game.awards().is_empty()).collect()
    }

    /// Names an award's winners, such as "Ada and Bo".
    pub(super) fn describe_award(&self, winners: &[&Standing]) -> String {
        if winners.is_empty() { "nobody".into() } else { list(winners.iter().map(|row| self.name(row))) }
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
            for (nth, row) in winners.iter().enumerate().filter(|_| inside.h > 12.0) {
                let place = inside.cell(winners.len(), 1, nth).center();
                self.game.draw_seat_icon(&mut ui.canvas, row.seat, place, (inside.h * 0.5).clamp(7.0, 14.0));
            }
        }
    }

    fn rating(&self, standing: &Standing) -> Option<Rating> {
        self.record?.rating_of(standing.player?)
    }

    fn is_team(&self) -> bool {
        self.rows.len() > 1 && self.game.newest().largest_team() > 1
    }

    fn tagged_name(&self, standing: &Standing) -> Name {
        self.name(standing).or_absent(standing.seat, &self.absences)
    }

    fn entrants(&self) -> Vec<Row<'a>> {
        let of_seat =
            |it: &'a Standing| Row { entrant: Entrant::Seat(it), place: Some(it.place), score: it.score };
        let mut rows: Vec<_> = self.rows.iter().map(of_seat).collect();
        if self.is_team() {
            rows.truncate(1);
            rows[0].entrant = Entrant::Team;
        }
        if let Some(ghost) = self.ghost {
            rows.push(Row { entrant: Entrant::Ghost(ghost), place: None, score: ghost_score(ghost) });
            rows.sort_by_key(|row| std::cmp::Reverse(row.score));
            let scores: Vec<_> = rows.iter().map(|row| row.score).collect();
            for row in &mut rows {
                row.place = Some(1 + scores.iter().filter(|&&score| score > row.score).count() as u8);
            }
        }
        if let [only] = &mut rows[..] {
            only.place = None;
        }
        rows
    }

    fn placed_rows(&self, rect: Rect) -> Vec<(Row<'a>, Rect)> {
        let (rect, rows) = (rect.middle(rect.w, self.height()), self.entrants());
        let count = rows.len();
        rows.into_iter().enumerate().map(|(index, row)| (row, rect.cell(1, count, index))).collect()
    }

    fn team_lines(&self, row: Rect) -> impl Iterator<Item = (&'a Standing, Rect)> {
        let (rows, inside) = (self.rows, row.inset(0.0, 6.0));
        rows.iter().enumerate().map(move |(index, standing)| (standing, inside.cell(1, rows.len(), index)))
    }

    fn draw_row(&self, ui: &mut Ui, rect: Rect, row: &Row) {
        match row.entrant {
            Entrant::Seat(standing) => {
                ui.card_in(rect, self.teams.color(standing.seat), self.is_own(standing));
                self.teams.draw_label(&mut ui.canvas, rect, standing.seat);
            }
            Entrant::Team => ui.card_in(rect, palette::CYAN, self.rows.iter().any(|it| self.is_own(it))),
            Entrant::Ghost(_) => ui.card(rect),
        }
        let mut inside = rect.inset(14.0, 0.0);
        if let Some(place) = row.place {
            let style = Lettering::new(17.0, palette::medal(place.into()));
            ui.canvas.letter(&place.to_string(), inside.cut_left(14.0), style);
        }
        let rating = if let Entrant::Seat(standing) = row.entrant { self.rating(standing) } else { None };
        let (mut score, mut width) = (inside, 66.0);
        if let Some(Rating { rating, change, .. }) = rating {
            // A game with awards has the longest stats, which need the room.
            let text = match inside.w {
                360.0.. => format!("Rating {rating} ({change:+})"),
                _ if self.game.awards().is_empty() => format!("{rating} ({change:+})"),
                _ => format!("{change:+}"),
            };
            let (style, [upper, lower]) = (Text::SMALL.color(change_color(change)), inside.two_lines());
            ui.canvas.text(&text, lower, style.align(Align::Right));
            (score, width) = (upper, ui.canvas.text_width(&text, style));
        }
        let style = Lettering::new(14.0, palette::WHITE).align(Align::Right);
        let digits = row.score.to_string();
        ui.canvas.letter(&digits, score.cut_right(66.0), style);
        inside.cut_right(if rating.is_some() { width } else { style.width(&digits).min(width) });
        match row.entrant {
            Entrant::Seat(standing) => self.draw_seat(ui, inside, standing),
            Entrant::Team => {
                self.team_lines(inside).for_each(|(standing, line)| self.draw_seat(ui, line, standing));
            }
            Entrant::Ghost(ghost) => {
                let mark = ui.canvas.mark();
                self.game.draw_seat_icon(&mut ui.canvas, ghost.seat, inside.cut_left(32.0).center(), 13.0);
                ui.canvas.fade_since(mark, 0.45);
                ui.caption(inside, &Name::plain(labels::GHOST), &ghost.name.to_string(), palette::MUTED);
            }
        }
    }

    fn draw_seat(&self, ui: &mut Ui, mut rect: Rect, standing: &Standing) {
        self.game.draw_team_icon(
            &mut ui.canvas,
            standing.seat,
            self.teams.of(standing.seat),
            rect.cut_left(32.0).center(),
            13.0,
        );
        // A narrow row leaves out its last stats, rather than cut one short.
        let summary = self.game.summarise(&standing.stats);
        let mut shorter =
            std::iter::successors(Some(summary.as_str()), |text| Some(text.rsplit_once(" · ")?.0));
        let stats =
            shorter.find(|text| ui.canvas.text_width(text, Text::SMALL) <= rect.w).unwrap_or(&summary);
        ui.caption(rect, &self.tagged_name(standing), stats, palette::MUTED);
    }
}

pub(super) fn ghost_score(Ghost { replay, seat, .. }: &Ghost) -> i64 {
    replay.standings().iter().find(|standing| standing.seat == *seat).map_or(0, |standing| standing.score)
}

/// The colour in which a change of rating is shown.
pub(super) fn change_color(change: i64) -> Color {
    match change {
        1.. => palette::GREEN,
        0 => palette::MUTED,
        _ => palette::ORANGE,
    }
}
