//! The wait on the way into a room.

use super::route::Transition;
use crate::{
    client::{Account, Command, ServerConnection},
    gfx::Text,
    ui::{Button, Layout, TARGET, Ui},
};

/// Nothing is shown until the wait has lasted this long, because most waits are over sooner.
const SPINNER_AFTER_SECONDS: f32 = 0.5;

#[derive(Default)]
pub(super) struct EnteringScreen {
    waited: f32,
}

impl EnteringScreen {
    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        account: &Account,
        connection: &ServerConnection,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        self.waited += ui.dt;
        if self.waited > SPINNER_AFTER_SECONDS {
            let mut rect = ui.page().middle(360.0, 170.0);
            ui.spinner(rect.cut_top(24.0));
            let [cancel, offline] = match account.offline_reason(connection) {
                Some(_) => rect.cut_bottom(TARGET).columns().map(Some),
                None => [Some(rect.cut_bottom(TARGET).middle(160.0, TARGET)), None],
            };
            ui.canvas.paragraph(&progress(account, connection), rect, Text::BODY.centred());
            if cancel.is_some_and(|rect| ui.button(rect, Button::new("Cancel").fallback())) {
                commands.push(Command::Leave);
            } else if offline.is_some_and(|rect| ui.button(rect, "Play offline")) {
                commands.push(Command::PlayOffline);
            }
        }
        commands.extend(ui.escaped().then_some(Command::Leave));
        None
    }

    pub(super) fn status(&self, account: &Account, connection: &ServerConnection) -> String {
        format!("Entering. {}", progress(account, connection))
    }
}

fn progress(account: &Account, connection: &ServerConnection) -> String {
    account.offline_reason(connection).unwrap_or("On the way to the room…".into())
}
