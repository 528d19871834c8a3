//! Deleting the player's account.

use seedcade_shared::protocol::Player;

use super::route::Transition;
use crate::{
    api::{self, Http, Pending},
    client::{Command, Notices},
    gfx::palette,
    ui::{Button, Layout, Ui},
};

pub(super) struct DeletePlayerScreen {
    player: Option<Player>,
    request: Pending<()>,
}

impl DeletePlayerScreen {
    pub(super) fn new(player: Option<Player>) -> Self {
        Self { player, request: Pending::default() }
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        player: Option<&Player>,
        http: &mut Http,
        notices: &mut Notices,
        commands: &mut Vec<Command>,
    ) -> Option<Transition> {
        let [keep, delete] = ui.dialog("Delete your player?", &self.warning(), palette::RED).columns();
        let is_idle = !self.request.is_waiting();
        let is_kept = ui.button(keep, Button::primary("Keep").enabled(is_idle)) || (ui.escaped() && is_idle);
        let id = self.player.as_ref().map(|player| player.id);
        // The token may have become another player's since this screen opened, and that player must not be
        // deleted.
        let is_same = player.map(|player| player.id) == id;
        if ui.button(
            delete,
            Button::new("Delete").color(palette::RED).marked(true).enabled(is_idle && is_same),
        ) {
            self.request = http.send(api::players::delete());
        }
        match http.poll_as_player(&mut self.request) {
            Some(Ok(())) => {
                commands.push(Command::ForgetPlayer(id));
                notices.announce(format!("{} is deleted.", self.name()));
                return Some(Transition::Home);
            }
            Some(Err(failure)) => notices.report(failure.why),
            None => {}
        }
        is_kept.then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        format!("Delete your player? {}", self.warning())
    }

    fn warning(&self) -> String {
        format!(
            "{} will be gone for good, from every device and every leaderboard. The matches stay, without \
             the name.",
            self.name()
        )
    }

    fn name(&self) -> &str {
        self.player.as_ref().map_or("Your player", |player| &player.name)
    }
}
