//! What covers a lobby or a match while the server cannot be reached.

use seedcade_shared::session::Link;

use crate::{
    client::Client,
    gfx::palette,
    ui::{Button, Layout, Ui},
};

/// Most drops mend before this, and get only a banner.
const SHOWN_AFTER_SECONDS: f32 = 1.5;
/// Until then a player may still be hammering the button that would leave.
const FOCUS_AFTER_SECONDS: f32 = 5.0;

#[derive(Default)]
pub(super) struct Outage {
    seconds: f32,
}

impl Outage {
    pub(super) fn follow(&mut self, client: &Client, needs_room: bool, dt: f32) {
        let is_down = client.session.link() != Link::Online && client.session.lobby().is_some();
        self.seconds = if is_down && needs_room { self.seconds + dt } else { 0.0 };
    }

    pub(super) fn is_shown(&self) -> bool {
        self.seconds > SHOWN_AFTER_SECONDS
    }

    pub(super) fn frame(&self, ui: &mut Ui, client: &mut Client) {
        let promise = match client.session.lobby() {
            Some(lobby) if lobby.seat.is_some() && lobby.playing.is_some() => " Your seat is kept for you.",
            _ => "",
        };
        ui.veil(((self.seconds - SHOWN_AFTER_SECONDS) * 3.0).min(0.7));
        let text = format!(
            "No answer from the server for {:.0} s. This keeps trying by itself.{promise}",
            self.seconds
        );
        let [spinner, leave] = ui.dialog("Reconnecting", &text, palette::GOLD).columns();
        ui.spinner(spinner);
        let button = Button::new("Leave").color(palette::RED);
        if ui.button(leave, if self.seconds > FOCUS_AFTER_SECONDS { button.fallback() } else { button }) {
            client.leave();
        }
    }
}
