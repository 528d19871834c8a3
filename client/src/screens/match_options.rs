//! The options of the next match. Everyone can read them, and the host can change them.

use macroquad::{prelude::Rect, rand::gen_range};
use seedcade_shared::{Seed, game::BotLevel, protocol::Lobby, replay::Exhibition};

use super::{room_view::RoomView, route::Transition};
use crate::{
    client::{Notices, ServerConnection},
    gfx::{Lettering, Text, palette},
    stage::ClientGame,
    ui::{Button, Layout, TARGET, Ui},
    wording::count,
};

/// The field takes more digits than any seed has, so that a longer number is refused rather than cut short.
const LONGEST_DRAFT: usize = 32;
const UNCHOSEN: &str = "Each match grows from a new seed. Choose one to see its level, and to play it again.";
const DAILY: &str =
    "Everyone gets the same level until midnight in UTC, and it has a leaderboard of its own.";
const SECRET: &str = "Each match is dealt from a secret seed. Its hash is announced at the start, \
    and checked against the seed at the end, so the deal cannot be changed.";

pub(super) struct MatchOptionsScreen {
    game: &'static dyn ClientGame,
    draft: String,
}

/// Hands out rows. They fill the left column first, if there is one, and then come from the top of the rest.
struct OptionRows {
    left: Option<Rect>,
    rest: Rect,
}

impl OptionRows {
    fn next(&mut self) -> Rect {
        self.left.as_mut().filter(|left| left.h >= TARGET).unwrap_or(&mut self.rest).cut_top(TARGET)
    }
}

impl MatchOptionsScreen {
    pub(super) fn new(game: &'static dyn ClientGame) -> Self {
        Self { game, draft: String::new() }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &mut ServerConnection,
        notices: &mut Notices,
    ) -> Option<Transition> {
        let view = RoomView::of(&connection.session)?;
        let (is_host, lobby) = (view.is_host(), view.lobby);
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Match options");
        let mut rows = OptionRows { left: (!ui.is_tall()).then(|| page.cut_left(page.w * 0.44)), rest: page };
        if is_host {
            let mut wanted = lobby.clone();
            self.controls(ui, connection, notices, &mut rows, &mut wanted);
            if wanted != lobby {
                connection.session.configure(wanted);
            }
        } else {
            for (label, value) in self.facts(&lobby) {
                let place = ui.labelled(rows.next(), label);
                ui.canvas.text(&value, place, Text::BODY.color(palette::MUTED).centred());
            }
        }
        if rows.rest.h > 110.0 {
            self.draw_level(
                ui,
                connection,
                rows.rest.cut_top(rows.rest.h.min(if ui.is_tall() { 290.0 } else { f32::MAX })),
                &lobby,
            );
        }
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self, lobby: Option<&Lobby>) -> String {
        let facts = lobby.map(|lobby| self.facts(lobby)).unwrap_or_default();
        facts
            .iter()
            .fold("Match options.".into(), |status, (label, value)| format!("{status} {label}: {value}."))
    }

    fn choose_seed(&mut self, ui: &mut Ui, notices: &mut Notices, rows: &mut OptionRows, wanted: &mut Lobby) {
        let is_entered = ui.form(rows.next(), ["Seed", "Set"], &mut self.draft, LONGEST_DRAFT);
        match self.draft.parse() {
            _ if !is_entered => {}
            _ if self.draft.trim().is_empty() => wanted.seed = None,
            Ok(seed) => wanted.seed = Some(seed),
            Err(refusal) => notices.report(refusal.message),
        }
        let [roll, any] = rows.next().columns();
        if ui.button(roll, "Roll a seed") {
            wanted.seed = Some(Seed::Open(gen_range(1, 1_000_000)));
        }
        if ui.button(any, Button::option("New each time", wanted.seed.is_none())) {
            wanted.seed = None;
        }
    }

    /// Draws the host's controls, and makes each change in `wanted`.
    fn controls(
        &mut self,
        ui: &mut Ui,
        connection: &ServerConnection,
        notices: &mut Notices,
        rows: &mut OptionRows,
        wanted: &mut Lobby,
    ) {
        let rules = self.game.revision(wanted.revision);
        if rules.is_for_score() && connection.offline.is_none() {
            wanted.daily ^= ui.toggle(rows.next(), "Level", if wanted.daily { "daily" } else { "any" });
            wanted.seed.take_if(|_| wanted.daily);
        }
        if !rules.has_secrets() && !wanted.daily {
            self.choose_seed(ui, notices, rows, wanted);
        }
        for setting in rules.settings {
            let (value, range) = (setting.value_in(&wanted.settings), [setting.min, 1, setting.max]);
            let changed = ui.stepper_showing(rows.next(), setting.label, &setting.show(value), value, range);
            wanted.settings.extend(changed.map(|value| (setting.name.into(), value)));
        }
        if connection.offline.is_none() {
            wanted.public ^= ui.toggle(rows.next(), "Room", access(wanted));
        }
    }

    fn facts(&self, lobby: &Lobby) -> Vec<(&'static str, String)> {
        let rules = self.game.revision(lobby.revision);
        let settings = rules.settings.iter();
        let settings =
            settings.map(|setting| (setting.label, setting.show(setting.value_in(&lobby.settings))));
        let unchosen = if lobby.daily { "the daily one" } else { "new each time" };
        let seed = ("Seed", lobby.seed.map_or(unchosen.into(), |seed| seed.to_string()));
        [seed].into_iter().chain(settings).chain([("Room", access(lobby).into())]).collect()
    }

    fn draw_level(&self, ui: &mut Ui, connection: &ServerConnection, card: Rect, lobby: &Lobby) {
        let rules = self.game.revision(lobby.revision);
        ui.card(card);
        let mut inside = card.inset(8.0, 10.0);
        let seats = lobby.seats.len();
        let start = lobby.seed.and_then(|seed| {
            let mut setup = rules.setup(seed, seats as u8);
            setup.settings.clone_from(&lobby.settings);
            Some((seed, Exhibition::new(setup, &vec![BotLevel::Easy; seats]).ok()?))
        });
        let Some((seed, start)) = start else {
            return ui.canvas.paragraph(
                match rules.has_secrets() {
                    _ if lobby.daily => DAILY,
                    true => SECRET,
                    false => UNCHOSEN,
                },
                inside.inset(20.0, 0.0),
                Text::BODY.color(palette::MUTED).centred(),
            );
        };
        ui.canvas.letter(&format!("Seed {seed}"), inside.cut_top(20.0), Lettering::new(13.0, palette::GOLD));
        let ranking = if connection.offline.is_some() { "" } else { " A chosen seed is unranked." };
        let caption = format!("The start with {}.{ranking}", count(seats as u32, "seat"));
        ui.canvas.text(&caption, inside.cut_bottom(14.0), Text::SMALL.centred());
        self.game.draw_level(&mut ui.canvas, inside, &start);
    }
}

fn access(lobby: &Lobby) -> &'static str {
    if lobby.public { "public" } else { "private" }
}
