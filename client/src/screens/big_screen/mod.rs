//! The screen for a television. It takes no seat and needs no input, and all that it shows follows from the room.

mod lobby;
mod tables;

use seedcade_shared::{MatchId, Millis, session::Session};

use self::lobby::BigLobby;
use super::{live_match::LiveMatch, room_view::RoomView, route::Transition};
use crate::{
    client::{Command, ServerConnection},
    games,
    gfx::{Lettering, Text, Tint, palette},
    roster::Name,
    ui::{Layout, Ui},
};

/// A table is shown for at least this long before the screen looks for a closer one.
const SECONDS_AT_A_TABLE: f32 = 12.0;
/// A match that has ended stays for this long, with its winner's name.
const SECONDS_ON_A_RESULT: f32 = 4.0;

struct ShownMatch {
    id: MatchId,
    live: LiveMatch,
    /// The seconds since the screen last asked for the closest table.
    since_choice: f32,
    since_end: f32,
}

#[derive(Default)]
pub(super) struct BigScreen {
    shown: Option<ShownMatch>,
    lobby: BigLobby,
}

impl BigScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let view = &RoomView::of(connection)?;
        self.choose_match(ui, view, connection);
        match &mut self.shown {
            Some(shown) => draw_match(ui, view, shown, &mut connection.session),
            None => self.lobby.draw(ui, view, connection),
        }
        if ui.escaped() {
            commands.push(Command::ask_to_leave(
                "Stop showing the room?",
                "The party goes on without this screen.",
            ));
        }
        None
    }

    pub(super) fn is_showing_match(&self) -> bool {
        self.shown.is_some()
    }

    pub(super) fn status(&self, connection: &ServerConnection, now: Millis) -> String {
        let Some(view) = &RoomView::of(connection) else { return "Big screen.".into() };
        let body = match &self.shown {
            Some(shown) => {
                format!("{} {}", shown.live.status(), tables::describe(view, connection.session.tables()))
            }
            None => lobby::describe(view, now),
        };
        format!("Big screen. Room {}. {body}", view.lobby.room)
    }

    fn choose_match(&mut self, ui: &Ui, view: &RoomView, connection: &mut ServerConnection) {
        let lobby = &view.lobby;
        if let Some((id, game)) = lobby.playing.zip(games::find(&lobby.game))
            && self.shown.as_ref().is_none_or(|shown| shown.id != id)
        {
            let live = LiveMatch::new(game, game.revision(lobby.revision));
            self.shown = Some(ShownMatch { id, live, since_choice: 0.0, since_end: 0.0 });
        }
        let mut wants_table = view.is_round_running();
        if let Some(shown) = &mut self.shown {
            shown.since_choice += ui.dt;
            shown.since_end += if lobby.playing.is_none() && !shown.live.is_busy() { ui.dt } else { 0.0 };
            wants_table &= lobby.playing.is_some() && shown.since_choice > SECONDS_AT_A_TABLE
                || shown.since_end > SECONDS_ON_A_RESULT;
            if wants_table {
                shown.since_choice = 0.0;
            }
        }
        if wants_table && view.party.is_some() {
            connection.follow_closest_table(ui.now);
        }
        let is_dropped = lobby.playing.is_none() && connection.session.result().is_none();
        self.shown
            .take_if(|shown| is_dropped || shown.since_end > SECONDS_ON_A_RESULT && !view.is_round_running());
    }
}

fn draw_match(ui: &mut Ui, view: &RoomView, shown: &mut ShownMatch, session: &mut Session) {
    let mut area = ui.safe;
    let has_others = session.tables().len() > 1;
    let side = match ui.is_tall() {
        _ if !has_others => None,
        true => Some(area.cut_bottom(area.h * 0.3)),
        false => Some(area.cut_right(area.w * 0.25)),
    };
    ui.disabled_if(true, |ui| shown.live.draw(ui, area, session, &[]));
    if let Some(side) = side {
        tables::draw(ui, side, view, session.tables(), shown.id);
    }
    let result = session.result().filter(|_| shown.since_end > 0.0);
    let words =
        result.map(
            |result| match result.standings.iter().filter(|it| it.place == 1).collect::<Vec<_>>()[..] {
                [winner] if result.standings.len() > 1 => {
                    format!("{} wins", Name::in_standings(winner, &result.standings, Some(&result.players)))
                }
                [first, ..] if session.result_game().is_some_and(|game| game.is_for_score()) => {
                    format!("Final score {}", first.score)
                }
                _ => "A tie".into(),
            },
        );
    if let Some(words) = words.or(view.lobby.paused.then(|| "Waiting for the players".into())) {
        let style = Text::BODY.sized(34.0).color(palette::GOLD).centred();
        let card = area.middle(ui.canvas.text_width(&words, style) + 70.0, 84.0);
        ui.marked_card(card, palette::GOLD);
        ui.canvas.text(&words, card.inset(16.0, 0.0), style);
    }
    if !has_others {
        let corner = area.inset(20.0, 16.0).cut_bottom(22.0).cut_right(110.0);
        ui.canvas.panel(corner.inset(-8.0, -7.0), 10.0, palette::NIGHT.faded(0.85));
        ui.canvas.letter(&view.lobby.room.to_string(), corner, Lettering::new(18.0, palette::GOLD).glowing());
    }
}
