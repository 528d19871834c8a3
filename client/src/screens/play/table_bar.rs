//! The bar with which someone who is watching flicks between a party's tables.

use macroquad::prelude::Rect;
use seedcade_shared::{MatchId, session::Session};

use crate::{
    gfx::{Lettering, Text, palette},
    screens::list,
    ui::{Layout, Ui},
};

/// The tables that can be watched, and the position among them of the one that is.
pub(super) struct TableBar {
    running: Vec<MatchId>,
    position: usize,
}

impl TableBar {
    /// There is a bar only for someone who watches one of several tables.
    pub(super) fn of(session: &Session) -> Option<Self> {
        let watched =
            session.lobby().filter(|lobby| lobby.seat.is_none() && session.tables().len() > 1)?.playing?;
        let running: Vec<_> =
            session.tables().iter().filter(|table| table.playing).map(|table| table.id).collect();
        Some(Self { position: running.iter().position(|&id| id == watched)?, running })
    }

    pub(super) fn frame(&self, ui: &mut Ui, rect: Rect, session: &mut Session) {
        ui.canvas.fill_rect(rect, palette::NIGHT);
        let (mut row, count) = (rect.inset(8.0, 4.0).middle(380.0, f32::MAX), self.running.len());
        let neighbours =
            [count - 1, 1].map(|step| (count > 1).then(|| self.running[(self.position + step) % count]));
        if let [Some(id), _] | [_, Some(id)] =
            list::arrows(ui, &mut row, ["Previous table", "Next table"], neighbours)
        {
            session.follow(Some(id));
        }
        let [upper, lower] = row.two_lines();
        ui.canvas.letter("Watching", upper, Lettering::new(11.0, palette::CYAN));
        ui.canvas.text(&self.describe(), lower, Text::SMALL.centred());
    }

    pub(super) fn describe(&self) -> String {
        match self.running.len() {
            1 => "The last table still playing.".into(),
            count => format!("Table {} of {count} still playing.", self.position + 1),
        }
    }
}
