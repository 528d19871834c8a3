//! What the window is asked to do once the server has answered: save the player's data, or open a web page.

use super::{account::Account, notices::Notices};
use crate::{
    api::{self, Http, Pending, players::PageKey},
    platform::{Platform, WindowRequest},
};

#[derive(Default)]
pub(crate) struct Errands {
    data: Pending<Vec<u8>>,
    page_key: Pending<PageKey>,
    /// The path of the page that waits for that key.
    page: Option<String>,
}

impl Errands {
    pub(super) fn download_data(&mut self, http: &mut Http) {
        if !self.data.is_waiting() {
            self.data = http.send(api::players::own_data());
        }
    }

    /// The system's browser knows nothing of this player, so on a members-only server the link needs a key.
    pub(super) fn open_page(&mut self, path: String, account: &Account, http: &mut Http) {
        self.page = Some(path);
        if !Platform::IS_IN_BROWSER && account.token().is_some() {
            self.page_key = http.send(api::players::page_key());
        }
    }

    pub(crate) fn poll(&mut self, notices: &mut Notices) -> Option<WindowRequest> {
        match self.data.poll() {
            Some(Ok(bytes)) => {
                return Some(WindowRequest::SaveFile { name: "seedcade-data.json".into(), bytes });
            }
            Some(Err(failure)) => notices.report(failure.why),
            None => {}
        }
        // An older server has no keys, and needs none.
        let key = self.page_key.poll().and_then(|answer| answer.ok()?.key);
        let path = self.page.take_if(|_| !self.page_key.is_waiting())?;
        Some(WindowRequest::OpenPage(key.into_iter().fold(path, |path, key| format!("{path}&key={key}"))))
    }
}
