//! The wait on the way into a room.

use super::{Screen, Step};
use crate::{
    client::Client,
    gfx::Text,
    ui::{Button, Layout, TARGET, Ui},
};

/// Most waits are over before this, and show nothing.
const PATIENCE_SECONDS: f32 = 0.5;

#[derive(Default)]
pub(super) struct Entering {
    waited: f32,
}

impl Screen for Entering {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        self.waited += ui.dt;
        if self.waited > PATIENCE_SECONDS {
            let mut rect = ui.page().middle(360.0, 170.0);
            ui.spinner(rect.cut_top(24.0));
            let cancel = rect.cut_bottom(TARGET).middle(160.0, TARGET);
            ui.canvas.paragraph(&progress(client), rect, Text::BODY.centred());
            if ui.button(cancel, Button::new("Cancel").fallback()) || ui.escaped() {
                client.leave();
            }
        }
        None
    }

    fn status(&self, client: &Client) -> String {
        format!("Entering. {}", progress(client))
    }
}

fn progress(client: &Client) -> String {
    client.offline_reason().unwrap_or("On the way to the room…".into())
}
