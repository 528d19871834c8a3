//! The replay viewer: fetches a replay, checks it, and shows it.

mod playback_bar;
mod view;

use seedcade_shared::{MatchId, Millis, protocol::Player};

use self::view::ReplayView;
use super::route::{ReplayOrigin, Transition};
use crate::{
    api::{self, Http, Remote},
    client::{Command, ServerConnection},
    gfx::{Text, palette},
    ui::{Button, Layout, TARGET, Ui},
    verifier::ReplayVerifier,
};

/// Nothing is shown until the wait has lasted this long, because most waits are over sooner.
const SPINNER_AFTER_SECONDS: f32 = 0.4;

enum ReplayState {
    Fetching(MatchId, Remote<Vec<u8>>),
    Verifying(Box<ReplayVerifier>),
    Showing(Box<ReplayView>),
    Failed(String),
}

impl ReplayState {
    fn verifying(file: &[u8]) -> Self {
        ReplayVerifier::begin(file).map(Box::new).map_or_else(Self::Failed, Self::Verifying)
    }

    /// Goes as far towards showing the replay as one frame allows.
    fn next(self, http: &mut Http, clock: &dyn Fn() -> Millis, players: &mut Option<Vec<Player>>) -> Self {
        match self {
            Self::Fetching(id, mut file) => {
                file.ask(http, api::matches::replay(id));
                match (file.value(), file.failure()) {
                    (Some(file), _) => Self::verifying(file),
                    (_, Some(failure)) => Self::Failed(failure.why.clone()),
                    _ => Self::Fetching(id, file),
                }
            }
            Self::Verifying(mut verifier) => match verifier.resume(clock) {
                Ok(true) => ReplayView::new(*verifier, players.take())
                    .map(Box::new)
                    .map_or_else(Self::Failed, Self::Showing),
                Ok(false) => Self::Verifying(verifier),
                Err(why) => Self::Failed(why),
            },
            Self::Showing(_) | Self::Failed(_) => self,
        }
    }
}

pub(super) struct ReplayScreen {
    /// The match's id, unless the replay came from a file.
    pub(super) match_id: Option<MatchId>,
    state: ReplayState,
    /// The players of an offline match. No server knows them.
    players: Option<Vec<Player>>,
    age: f32,
}

impl ReplayScreen {
    pub(super) fn new(origin: ReplayOrigin) -> Self {
        let (match_id, state, players) = match origin {
            ReplayOrigin::Server(id) => (Some(id), ReplayState::Fetching(id, Remote::default()), None),
            ReplayOrigin::File(file) => (None, ReplayState::verifying(&file), None),
            ReplayOrigin::Offline { file, players } => (None, ReplayState::verifying(&file), Some(players)),
        };
        Self { match_id, state, players, age: 0.0 }
    }

    /// Opens the match whose id a link gives. The link may have been cut short or mistyped.
    pub(super) fn of_link(id: &str) -> Self {
        id.parse().map(ReplayOrigin::Server).map(Self::new).unwrap_or_else(|refusal| {
            let state = ReplayState::Failed(format!("This link is not whole. {refusal}"));
            Self { match_id: None, state, players: None, age: 0.0 }
        })
    }

    pub(super) fn is_showing_match(&self) -> bool {
        matches!(&self.state, ReplayState::Showing(view) if !view.has_ended())
    }

    pub(super) fn frame(
        &mut self,
        ui: &mut Ui,
        connection: &ServerConnection,
        http: &mut Http,
        commands: &mut Vec<Command>,
        clock: &dyn Fn() -> Millis,
    ) -> Option<Transition> {
        self.age += ui.dt;
        self.state = std::mem::replace(&mut self.state, ReplayState::Failed(String::new())).next(
            http,
            clock,
            &mut self.players,
        );
        let is_closed = match &mut self.state {
            ReplayState::Showing(view) => view.frame(ui, connection, http, commands),
            ReplayState::Failed(why) => {
                let row = ui.dialog("No replay", why, palette::RED);
                ui.button(row, Button::primary("Back"))
            }
            _ if self.age < SPINNER_AFTER_SECONDS => false,
            _ => {
                let mut rect = ui.page().middle(360.0, 140.0);
                ui.spinner(rect.cut_top(24.0));
                let cancel = rect.cut_bottom(TARGET).middle(160.0, TARGET);
                ui.canvas.text("Loading the replay…", rect, Text::BODY.centred());
                ui.button(cancel, Button::new("Cancel").fallback())
            }
        };
        (is_closed || ui.escaped()).then_some(Transition::Back)
    }

    pub(super) fn status(&self) -> String {
        match &self.state {
            ReplayState::Fetching(..) | ReplayState::Verifying(_) => "Replay. Loading.".into(),
            ReplayState::Showing(view) => format!("Replay. {}", view.status()),
            ReplayState::Failed(why) => format!("No replay. {why}"),
        }
    }
}
