//! Which team each seat is on, for the screens round a match.

use macroquad::prelude::{Color, Rect};
use seedcade_shared::{
    Seat,
    game::{Settings, Setup},
    protocol::Lobby,
};

use crate::{
    gfx::{Canvas, Lettering, Tint, around, palette},
    roster::Roster,
    stage::{ClientGame, Team},
    wording::list,
};

/// Each seat's team, in seat order. It is empty in a match without teams.
#[derive(Default)]
pub(super) struct Teams(Vec<Team>);

impl Teams {
    pub(super) fn in_lobby(game: &dyn ClientGame, lobby: &Lobby) -> Self {
        Self::new(game, &lobby.settings, lobby.seats.len())
    }

    pub(super) fn in_match(game: &dyn ClientGame, setup: &Setup) -> Self {
        Self::new(game, &setup.settings, setup.seats.into())
    }

    pub(super) fn new(game: &dyn ClientGame, settings: &Settings, seats: usize) -> Self {
        Self((0..seats as u8).map_while(|seat| game.team(settings, Seat(seat), seats)).collect())
    }

    pub(super) fn of(&self, seat: Seat) -> Option<Team> {
        self.0.get(seat.index()).copied()
    }

    /// The colour of a seat's team, or else the seat's own.
    pub(super) fn color(&self, seat: Seat) -> Color {
        self.of(seat).map_or(palette::seat(seat), |team| team.color)
    }

    /// Lists each team's members, in sentences that each begin with a space.
    pub(super) fn describe(&self, roster: &Roster) -> String {
        let seats: Vec<_> = (0..).map(Seat).zip(&self.0).collect();
        let describe = |members: &[(Seat, &Team)]| {
            format!(
                " {} team: {}.",
                members[0].1.name,
                list(members.iter().map(|&(seat, _)| roster.name(seat)))
            )
        };
        seats.chunk_by(|one, next| one.1 == next.1).map(describe).collect()
    }

    /// Names a seat's team on the top edge of its row.
    pub(super) fn draw_label(&self, canvas: &mut Canvas, row: Rect, seat: Seat) {
        let Some(Team { name, color }) = self.of(seat) else { return };
        let style = Lettering::new(6.5, color);
        let width = style.width(name) + 10.0;
        let label = around([row.x + 4.0 + width / 2.0, row.y - 1.0].into(), width, 12.0);
        canvas.panel(label, 6.0, palette::NIGHT.mixed(color, 0.22));
        canvas.border(label, 6.0, 1.0, color);
        canvas.letter(name, label, style);
    }
}
