//! Deleting the player's account.

use seedcade_shared::protocol::Player;

use crate::{
    api::{self, Pending},
    client::Client,
    gfx::palette,
    screens::{Screen, Step},
    ui::{Button, Layout, Ui},
};

pub(super) struct Delete {
    player: Player,
    request: Pending<()>,
}

impl Delete {
    pub(super) fn new(player: Player) -> Self {
        Self { player, request: Pending::default() }
    }

    fn warning(&self) -> String {
        format!(
            "{} will be gone for good, from every device and every leaderboard. The matches stay, without \
             the name.",
            self.player.name
        )
    }
}

impl Screen for Delete {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        let [keep, delete] = ui.dialog("Delete your player?", &self.warning(), palette::RED).columns();
        let is_idle = !self.request.is_waiting();
        let is_kept = ui.button(keep, Button::primary("Keep").enabled(is_idle)) || (ui.escaped() && is_idle);
        // The token may have become another player's since the question was put.
        let is_same = client.session.player().is_some_and(|player| player.id == self.player.id);
        if ui.button(
            delete,
            Button::new("Delete").color(palette::RED).marked(true).enabled(is_idle && is_same),
        ) {
            self.request = client.call(api::players::delete());
        }
        match client.poll(&mut self.request) {
            Some(Ok(())) => {
                client.forget(self.player.id);
                client.announce(format!("{} is deleted. You are a new guest.", self.player.name));
                return Some(Step::Home);
            }
            Some(Err(failure)) => client.report(failure.why),
            None => {}
        }
        is_kept.then_some(Step::Back)
    }

    fn status(&self, _: &Client) -> String {
        format!("Delete your player? {}", self.warning())
    }
}
