//! The rows of a leaderboard. The server has an entry for each player, and a team's entries make one row.

use macroquad::prelude::Rect;
use seedcade_shared::{MatchId, PlayerId, labels};

use crate::{
    api::boards::{Board, BoardEntry},
    gfx::{Align, Lettering, Text, palette},
    roster::Name,
    ui::{Button, Icon, Layout, Ui},
    wording::{count, list},
};

pub(super) struct BoardRow<'a> {
    /// One entry, or those of the team-mates whose best score this is. It is never empty.
    entries: &'a [BoardEntry],
    team_size: usize,
}

impl<'a> BoardRow<'a> {
    /// Team-mates have the same score from the same moment, so the server lists them next to each other.
    pub(super) fn all(board: &'a Board, team_size: usize) -> Vec<Self> {
        let teams = board.entries.chunk_by(|one, next| team_size > 1 && one.match_id == next.match_id);
        teams.map(|entries| Self { entries, team_size }).collect()
    }

    /// Team-mates share the best of their ranks.
    pub(super) fn rank(&self) -> u64 {
        self.entries[0].rank
    }

    pub(super) fn match_id(&self) -> MatchId {
        self.entries[0].match_id
    }

    pub(super) fn has(&self, player: Option<PlayerId>) -> bool {
        self.entries.iter().any(|entry| Some(entry.player.id) == player)
    }

    pub(super) fn describe(&self, own: Option<PlayerId>) -> String {
        let you = if self.has(own) { " (you)" } else { "" };
        format!("{}. {} {}{you}", self.rank(), self.names(), self.entries[0].value)
    }

    /// Draws the row, and returns whether it was pressed.
    pub(super) fn draw(&self, ui: &mut Ui, row: Rect, own: Option<PlayerId>) -> bool {
        let names = self.names();
        let is_pressed = ui.button(row, Button::card(&format!("Watch {names}")).marked(self.has(own)));
        let mut inside = row.inset(12.0, 0.0);
        let (digits, rank) = (self.rank().to_string(), Lettering::new(14.0, palette::medal(self.rank())));
        ui.canvas.letter(&digits, inside.cut_left(rank.width(&digits).clamp(30.0, 56.0)), rank);
        Icon::Play.draw(&mut ui.canvas, inside.cut_right(20.0).center(), palette::CYAN);
        let (digits, value) = (self.entries[0].value.to_string(), Lettering::new(13.0, palette::WHITE));
        let width = value.width(&digits).clamp(30.0, 70.0);
        ui.canvas.letter(&digits, inside.cut_right(width), value.align(Align::Right));
        if self.has(own) {
            ui.canvas.letter(labels::YOU, inside.cut_right(26.0), Lettering::new(8.0, palette::CYAN));
        }

        if self.team_size == 1 {
            ui.name(inside, &Name::of(&self.entries[0].player), Text::BODY);
        } else if ui.canvas.text_width(&names, Text::BODY) <= inside.w {
            ui.canvas.text(&names, inside, Text::BODY);
        } else {
            let members = self.members();
            let (upper, lower) = members.split_at(members.len().div_ceil(2));
            for (half, line) in [upper, lower].into_iter().zip(inside.two_lines()) {
                ui.canvas.text(&half.join(", "), line, Text::SMALL.color(palette::WHITE));
            }
        }
        is_pressed
    }

    /// The names, and then a count of the team-mates whose entries are elsewhere, as with a better score.
    fn members(&self) -> Vec<String> {
        let missing = self.team_size.saturating_sub(self.entries.len());
        let names = self.entries.iter().map(|entry| Name::of(&entry.player).to_string());
        names.chain((missing > 0).then(|| count(missing as i64, "team-mate"))).collect()
    }

    fn names(&self) -> String {
        list(self.members())
    }
}
