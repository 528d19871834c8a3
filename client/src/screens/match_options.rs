//! The options of the next match. Everyone can read them, and the host can change them.

use macroquad::{
    prelude::Rect,
    rand::{gen_range, rand},
};
use seedcade_shared::{
    Seed,
    game::{BotLevel, Setting},
    protocol::Lobby,
    replay::Exhibition,
};

use super::{
    game_picture,
    room_view::RoomView,
    route::{Route, Transition},
    seating::{describe_level, ranking_warning},
};
use crate::{
    client::ServerConnection,
    gfx::{Lettering, Text, palette},
    stage::{ClientGame, SettingGroup},
    ui::{Button, Layout, TARGET, Ui},
};

/// A picture of a level that is lower than this cannot be made out.
const LEAST_PICTURE_HEIGHT: f32 = 100.0;

pub(super) struct MatchOptionsScreen {
    game: &'static dyn ClientGame,
    /// The seed of the level that is shown as an example while none is chosen.
    example: Seed,
    /// Which setting of the game's group has the row.
    grouped: usize,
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
        Self { game, example: Seed::Open(rand().into()), grouped: 0 }
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, connection: &mut ServerConnection) -> Option<Transition> {
        let view = RoomView::of(connection)?;
        let (is_host, lobby) = (view.is_host(), view.lobby);
        let mut page = ui.page();
        let mut transition = ui.header(&mut page, "Match options").then_some(Transition::Back);
        let mut rows = OptionRows { left: (!ui.is_tall()).then(|| page.cut_left(page.w * 0.46)), rest: page };
        if is_host {
            let mut wanted = lobby.clone();
            let route = self.controls(ui, connection.offline.is_none(), &mut rows, &mut wanted);
            transition = route.map(Transition::Open).or(transition);
            if wanted != lobby {
                connection.session.configure(wanted);
            }
        } else {
            let facts = self.facts(&lobby);
            let row_count = rows.left.map_or(0, Layout::rows_of_targets) + rows.rest.rows_of_targets();
            if facts.len() >= row_count {
                let text: Vec<_> = facts.iter().map(|(label, value)| format!("{label}: {value}.")).collect();
                ui.canvas.paragraph(&text.join(" "), ui.page().inset(0.0, TARGET), Text::BODY);
                return transition;
            }
            for (label, value) in facts {
                let place = ui.labelled(rows.next(), label);
                ui.canvas.text(&value, place, Text::BODY.color(palette::MUTED).centred());
            }
            ui.canvas.text("Only a host can change these.", rows.next(), Text::SMALL.centred());
        }
        if rows.rest.h > 110.0 {
            let warning = ranking_warning(connection, self.game.revision(lobby.revision));
            self.draw_level(ui, rows.rest.cut_top(rows.rest.h.min(400.0)), &lobby, warning.as_deref());
        }
        transition
    }

    pub(super) fn status(&self, lobby: Option<&Lobby>) -> String {
        let facts = lobby.map(|lobby| self.facts(lobby)).unwrap_or_default();
        facts
            .iter()
            .fold("Match options.".into(), |status, (label, value)| format!("{status} {label}: {value}."))
    }

    /// Draws the host's controls, and makes each change in `wanted`.
    fn controls(
        &mut self,
        ui: &mut Ui,
        is_online: bool,
        rows: &mut OptionRows,
        wanted: &mut Lobby,
    ) -> Option<Route> {
        let rules = self.game.revision(wanted.revision);
        let (group, mut shown): (Vec<_>, Vec<_>) =
            self.used_settings(wanted).into_iter().partition(|it| self.is_grouped(it));
        shown.extend(group.get(self.grouped));
        for setting in shown {
            let mut label = setting.label;
            if let Some(SettingGroup { label: heading, value_label, .. }) =
                self.game.setting_group().filter(|_| self.is_grouped(setting))
            {
                let range = [0, 1, group.len() as i32 - 1];
                let chosen = ui.stepper_showing(rows.next(), heading, label, self.grouped as i32, range);
                (self.grouped, label) = (chosen.map_or(self.grouped, |nth| nth as usize), value_label);
            }
            let (value, range) = (setting.value_in(&wanted.settings), [setting.min, 1, setting.max]);
            let changed = ui.stepper_showing(rows.next(), label, &setting.show(value), value, range);
            if let Some(value) = changed {
                wanted.settings.insert(setting.name.into(), value);
                self.reset_unused_settings(wanted);
            }
        }
        if is_online {
            wanted.public ^= ui.toggle(rows.next(), "Room", access(wanted));
        }
        let has_daily = rules.is_for_score() && is_online;
        if has_daily || !rules.has_secrets() {
            let (row, columns) = (rows.next(), 1 + usize::from(has_daily));
            let is_random = wanted.seed.is_none() && !wanted.daily;
            if ui.button(row.cell(columns, 1, 0), Button::option("Random level", is_random)) {
                (wanted.seed, wanted.daily) = (None, false);
            }
            if has_daily && ui.button(row.cell(columns, 1, 1), Button::option("Daily run", wanted.daily)) {
                (wanted.seed, wanted.daily) = (None, true);
            }
        }
        let [roll, choose] = (!rules.has_secrets()).then(|| rows.next())?.columns();
        if ui.button(roll, "Roll a seed") {
            (wanted.seed, wanted.daily) = (Some(Seed::Open(gen_range(1, 1_000_000))), false);
        }
        ui.button(choose, Button::new("Type a seed").marked(wanted.seed.is_some())).then_some(Route::Seed)
    }

    fn is_grouped(&self, setting: &Setting) -> bool {
        self.game.setting_group().is_some_and(|group| setting.name.starts_with(group.prefix))
    }

    fn used_settings(&self, lobby: &Lobby) -> Vec<&'static Setting> {
        let settings = self.game.revision(lobby.revision).settings.iter();
        settings.filter(|setting| self.game.uses_setting(setting.name, &lobby.settings)).collect()
    }

    /// A changed setting keeps a match off the leaderboard, so none may stay changed where nobody can see it.
    fn reset_unused_settings(&self, lobby: &mut Lobby) {
        for setting in self.game.revision(lobby.revision).settings {
            if !self.game.uses_setting(setting.name, &lobby.settings) {
                lobby.settings.insert(setting.name.into(), setting.default);
            }
        }
    }

    /// Each setting that is worth listing, with its value. Of the game's group, only the changed ones are.
    fn listed_settings(&self, lobby: &Lobby) -> impl Iterator<Item = (&'static Setting, String)> {
        let values = self.used_settings(lobby).into_iter().map(|it| (it, it.value_in(&lobby.settings)));
        let listed = values.filter(|&(it, value)| !self.is_grouped(it) || value != it.default);
        listed.map(|(it, value)| (it, it.show(value)))
    }

    fn facts(&self, lobby: &Lobby) -> Vec<(&'static str, String)> {
        let rules = self.game.revision(lobby.revision);
        self.listed_settings(lobby)
            .map(|(setting, value)| (setting.label, value))
            .chain([("Room", access(lobby).into()), ("Next match", describe_level(rules, lobby))])
            .collect()
    }

    /// Draws the chosen level, or an example of one. `warning` says why the match will not count.
    fn draw_level(&self, ui: &mut Ui, card: Rect, lobby: &Lobby, warning: Option<&str>) {
        let (rules, seats) = (self.game.revision(lobby.revision), lobby.seats.len());
        ui.card(card);
        let mut inside = card.inset(10.0, 10.0);
        ui.canvas.letter(
            &describe_level(rules, lobby),
            inside.cut_top(20.0),
            Lettering::new(13.0, palette::GOLD),
        );
        // The rows show one setting of a group at a time, so those that were changed are listed here.
        let changed = self.listed_settings(lobby).filter(|(setting, _)| self.is_grouped(setting));
        let exceptions: String =
            changed.map(|(setting, value)| [setting.label, ": ", &value, ". "].concat()).collect();
        let note = match (warning, lobby.seed) {
            (Some(warning), _) => warning,
            _ if lobby.daily => "Everyone gets the same level today, and it has a leaderboard of its own.",
            _ if rules.has_secrets() => "Nobody can know or choose what is coming, not even the host.",
            _ => "This is one of the levels that you might get.",
        };
        let note = &(exceptions + note);
        let style =
            Text::SMALL.color(if warning.is_some() { palette::ORANGE } else { palette::MUTED }).centred();
        ui.canvas.paragraph(
            note,
            inside.cut_bottom(ui.canvas.paragraph_height(note, inside.w, style)),
            style,
        );

        let mut setup = rules.setup(lobby.seed.unwrap_or(self.example), seats as u8);
        setup.settings.clone_from(&lobby.settings);
        match Exhibition::new(setup, &vec![BotLevel::Easy; seats]) {
            _ if inside.h < LEAST_PICTURE_HEIGHT => {}
            Ok(start) if !lobby.daily => self.game.draw_level(&mut ui.canvas, inside, &start),
            _ => game_picture::draw(&mut ui.canvas, inside, self.game, ui.time),
        }
    }
}

fn access(lobby: &Lobby) -> &'static str {
    if lobby.public { "public" } else { "private" }
}
