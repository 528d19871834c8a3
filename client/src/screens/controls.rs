//! The screen on which the player rebinds each controller.

use macroquad::prelude::Rect;
use seedcade_shared::game::GameInfo;

use super::{
    list,
    route::Transition,
    settings_layout::{draw_problem, fit_rows},
};
use crate::{
    gfx::{Lettering, Text, palette},
    input::{Action, Bindings, Controller, Device, Intent},
    platform::MAX_PADS,
    settings::SettingsStore,
    stage::ClientGame,
    ui::{Button, GAP, Layout, TARGET, Ui},
};

pub(super) struct ControlsScreen {
    /// What each action does in the chosen game.
    labels: [&'static str; Action::ALL.len()],
    controller: Controller,
    /// The action that waits for its new key or button.
    rebinding: Option<Action>,
    status: String,
}

impl ControlsScreen {
    /// Opens the screen on the controller that the player is using.
    pub(super) fn new(game: &dyn ClientGame, rules: &GameInfo, device: Device) -> Self {
        Self {
            labels: game.action_labels(rules),
            controller: device.controller(),
            rebinding: None,
            status: String::new(),
        }
    }

    pub(super) fn frame(&mut self, ui: &mut Ui, store: &SettingsStore) -> Option<Transition> {
        let rebinding = self.rebinding;
        let went_back = ui.disabled_if(rebinding.is_some(), |ui| self.page(ui, store));
        if let Some(action) = rebinding {
            self.ask_for_binding(ui, action);
        }
        if self.rebinding.is_some() && matches!(self.controller, Controller::Pad(_)) {
            ui.listen_only_to_pad(None);
        }
        went_back.then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        self.status.clone()
    }

    fn page(&mut self, ui: &mut Ui, store: &SettingsStore) -> bool {
        let mut page = ui.page();
        let went_back = ui.header(&mut page, "Controls");
        let actions: Vec<_> =
            Action::ALL.into_iter().filter(|&action| !self.labels[action as usize].is_empty()).collect();
        let columns = if ui.is_tall() { 1 } else { 2 };
        let rows = actions.len().div_ceil(columns);
        let height = fit_rows(&mut page, rows + 2, 80.0);
        self.picker(ui, page.cut_top(height).middle(420.0, TARGET));
        let grid = page.cut_top((height + GAP) * rows as f32 - GAP);
        let mut facts = Vec::new();
        if self.controller == Controller::Touch {
            let side = if ui.settings.swaps_thumbs { "right" } else { "left" };
            ui.settings.swaps_thumbs ^= ui.toggle(grid.middle(420.0, height), "Flying thumb", side);
            facts.push(format!("Flying thumb: {side}"));
        } else {
            for (index, action) in actions.into_iter().enumerate() {
                facts.push(self.row(ui, grid.cell(columns, rows, index), action));
            }
        }
        let (note, is_conflict) = self.note(ui);
        let color = if is_conflict { palette::RED } else { palette::MUTED };
        ui.canvas.paragraph(&note, page.cut_top(36.0), Text::SMALL.color(color).centred());
        self.resets(ui, page.cut_top(TARGET).middle(420.0, TARGET));
        draw_problem(ui, store, page);
        self.status = format!("Controls. {}. {}. {note}", self.controller, facts.join(", "));
        went_back
    }

    fn action_label(&self, action: Action) -> &'static str {
        Some(self.labels[action as usize]).filter(|words| !words.is_empty()).unwrap_or(action.name())
    }

    fn picker(&mut self, ui: &mut Ui, mut row: Rect) {
        let all: Vec<_> = Controller::all().collect();
        let index = all.iter().position(|&controller| controller == self.controller).unwrap_or(0);
        let neighbours = [all.len() - 1, 1].map(|step| Some(all[(index + step) % all.len()]));
        let [previous, next] =
            list::arrows(ui, &mut row, ["Previous controller", "Next controller"], neighbours);
        self.controller = previous.or(next).unwrap_or(self.controller);
        ui.canvas.letter(&self.controller.to_string(), row, Lettering::new(15.0, palette::WHITE));
    }

    /// Draws an action's row, and returns it in words. The row lights up while its key is down, so that a
    /// binding can be tried here.
    fn row(&mut self, ui: &mut Ui, mut row: Rect, action: Action) -> String {
        let (action_label, binding) = (self.action_label(action), ui.binding(self.controller, action));
        let has_conflict = ui.settings.bindings.conflict(self.controller, action).is_some();
        let is_held = Intent::of(self.controller, &ui.input, &ui.settings.bindings).holds(action);
        let color = if has_conflict { palette::RED } else { palette::GREEN };
        ui.card_in(row, color, is_held);
        let spoken = format!("{action_label}: {binding}");
        let button = Button::text(&binding).spoken(&spoken);
        let button = if has_conflict { button.color(color).marked(true) } else { button };
        if ui.button(row.cut_right(row.w * 0.6), button) {
            self.rebinding = Some(action);
        }
        ui.canvas.text(action_label, row.offset([14.0, 0.0].into()), Text::BODY);
        spoken
    }

    /// Returns a note on this controller, and whether the note is about a conflict.
    fn note(&self, ui: &Ui) -> (String, bool) {
        let conflict = Action::ALL.into_iter().find_map(|action| {
            let (source, other, theirs) = ui.settings.bindings.conflict(self.controller, action)?;
            let (key, [one, two]) =
                (source.label(&ui.input.keymap), [action, theirs].map(|action| self.action_label(action)));
            Some(format!("Conflict: {key} is {one} here, and also {two} on {other}."))
        });
        let note = match self.controller {
            Controller::Keys(_) => "Alone, any set of keys works. On a couch, each player takes one.",
            Controller::Pad(number) if ui.input.pads.get(number).is_some() => {
                "Plugged in. The left stick always steers too."
            }
            Controller::Pad(_) => "Not plugged in. Plug it in and press a button.",
            Controller::Touch => "One thumb points where to fly, and the other fires.",
        };
        conflict.map_or((note.into(), false), |conflict| (conflict, true))
    }

    fn resets(&self, ui: &mut Ui, row: Rect) {
        let [one, all] = row.columns();
        let resets_one = ui.button(one, Button::new(&format!("Reset {}", self.controller)));
        let resets_all = ui.button(all, "Reset all");
        if resets_all {
            ui.settings.bindings = Bindings::default();
        } else if resets_one {
            ui.settings.bindings.reset(self.controller);
        }
        ui.settings.swaps_thumbs &= !(resets_all || resets_one && self.controller == Controller::Touch);
    }

    fn ask_for_binding(&mut self, ui: &mut Ui, action: Action) {
        let is_pad = matches!(self.controller, Controller::Pad(_));
        let (heading, reserved) =
            if is_pad { ("Press a button", "Start cancels.") } else { ("Press a key", "Esc cancels.") };
        let text = format!("For {} on {}. {reserved}", self.action_label(action), self.controller);
        ui.dim_screen(0.7);
        let cancel = ui.dialog(heading, &text, palette::CYAN).middle(160.0, TARGET);
        self.status = format!("Controls. {heading}. {text}");
        // A button on any gamepad is accepted, so that a gamepad can be set up for a friend who has not come
        // yet.
        let mut sources =
            (0..MAX_PADS as u8).map(|number| if is_pad { Controller::Pad(number) } else { self.controller });
        let source = sources.find_map(|source| ui.input.just_pressed(source));
        if let Some(source) = source {
            ui.settings.bindings.bind(self.controller, action, source);
        }
        if ui.button(cancel, "Cancel") || ui.interrupted() || ui.escaped() || source.is_some() {
            self.rebinding = None;
        }
    }
}
