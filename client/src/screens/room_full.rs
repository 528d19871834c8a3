//! What someone sees who has tried to join a full room.

use seedcade_shared::RoomCode;

use super::route::Transition;
use crate::{
    client::{Command, Destination},
    gfx::palette,
    ui::{Button, Layout, Ui},
};

pub(super) fn frame(ui: &mut Ui, room: RoomCode, commands: &mut Vec<Command>) -> Option<Transition> {
    let [back, watch] = ui.dialog("No seat left", &status(room), palette::VIOLET).columns();
    let went_back = ui.button(back, "Back") || ui.escaped();
    let is_watching = ui.button(watch, Button::primary("Watch"));
    if is_watching {
        commands.push(Command::Enter(Destination::Watch(room)));
    }
    (went_back || is_watching).then_some(Transition::Back)
}

pub(super) fn status(room: RoomCode) -> String {
    format!("Room {room} is full. You can watch it instead.")
}
