//! What stands in place of the title on a device that cannot play online: a stranger's on a members-only server, a
//! banned player's, or a screen that has a read key.

use seedcade_shared::protocol::Player;

use super::route::{Route, Transition};
use crate::{
    client::{Account, Command},
    gfx::palette,
    ui::{Button, Layout, Ui},
};

const BANNED: &str = "This arcade's host has banned your player. You can still download what it keeps about you, or \
                      delete the player.";
const ONLY_WATCHES: &str = "This device has a read key, so it can show any room on the big screen.";

enum Choice {
    Open(Route),
    Run(Command),
}

pub(super) fn frame(
    ui: &mut Ui,
    account: &Account,
    player: Option<&Player>,
    commands: &mut Vec<Command>,
) -> Option<Transition> {
    let offline = (Button::new("Play offline"), Choice::Run(Command::PlayOffline));
    let recover = Choice::Open(Route::Recover { left_behind: None });
    let rows = match account {
        Account::Banned { .. } => [
            vec![(Button::primary("Try again"), Choice::Run(Command::SignInAgain)), offline],
            vec![
                (Button::new("My data").spoken("Download your data"), Choice::Run(Command::DownloadData)),
                (
                    Button::new("Delete").spoken("Delete your player").color(palette::RED),
                    Choice::Open(Route::DeletePlayer(player.cloned())),
                ),
            ],
        ],
        _ => {
            let lead = if account.only_watches() { "Enter a code" } else { "Enter an invite" };
            let mut first = vec![(Button::primary(lead), Choice::Open(Route::Invite))];
            first.extend(
                account.only_watches().then(|| (Button::new("Play"), Choice::Run(Command::SignInAgain))),
            );
            [first, vec![(Button::new("Recovery code").spoken("Use a recovery code"), recover), offline]]
        }
    };
    let (heading, text) = words(account);
    let (rect, mut chosen) = (ui.dialog_with_rows(heading, text, palette::GOLD, 2), None);
    for (row, buttons) in rows.into_iter().enumerate() {
        let (row, columns) = (rect.cell(1, 2, row), buttons.len());
        for (column, (button, choice)) in buttons.into_iter().enumerate() {
            chosen = ui.button(row.cell(columns, 1, column), button).then_some(choice).or(chosen);
        }
    }
    match chosen? {
        Choice::Open(route) => return Some(Transition::Open(route)),
        Choice::Run(command) => commands.push(command),
    }
    None
}

pub(super) fn status(account: &Account) -> String {
    let (heading, text) = words(account);
    format!("{heading}. {text}")
}

fn words(account: &Account) -> (&'static str, &str) {
    match account {
        Account::Stranger { why } => ("Members only", why),
        Account::Banned { .. } => ("Banned", BANNED),
        _ => ("Ready to watch", ONLY_WATCHES),
    }
}
