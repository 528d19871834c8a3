//! The replay viewer: fetches a replay, checks it, and shows it.

mod caption;
mod ghost_race;
mod playback_bar;
mod view;

use seedcade_shared::{MatchId, Millis};

use self::view::{NameSource, ReplayView};
use super::route::{ReplayOrigin, Transition};
use crate::{
    api::{self, Http, Remote, matches::MatchRecord},
    client::{Command, ServerConnection},
    gfx::{Text, palette},
    ui::{Button, Layout, TARGET, Ui},
    verifier::ReplayVerifier,
};

/// Nothing is shown until the wait has lasted this long, because most waits are over sooner.
const SPINNER_AFTER_SECONDS: f32 = 0.4;

enum ReplayState {
    /// The match's record is loaded with the file, so that the replay has its names from the first frame.
    Fetching {
        id: MatchId,
        file: Remote<Vec<u8>>,
        record: Box<Remote<MatchRecord>>,
    },
    Verifying(Box<(ReplayVerifier, NameSource)>),
    Showing(Box<ReplayView>),
    /// `retry` is the match to ask the server for again, if that could help.
    Failed {
        why: String,
        retry: Option<MatchId>,
    },
}

impl ReplayState {
    fn fetching(id: MatchId) -> Self {
        Self::Fetching { id, file: Remote::default(), record: Box::default() }
    }

    fn verifying(file: &[u8], names: NameSource) -> Self {
        ReplayVerifier::begin(file)
            .map_or_else(Self::refused, |verifier| Self::Verifying(Box::new((verifier, names))))
    }

    fn refused(why: impl Into<String>) -> Self {
        Self::Failed { why: why.into(), retry: None }
    }

    /// Goes as far towards showing the replay as one frame allows.
    fn next(self, http: &mut Http, clock: &dyn Fn() -> Millis) -> Self {
        match self {
            Self::Fetching { id, mut file, mut record } => {
                file.ask(http, api::matches::replay(id));
                record.ask(http, api::matches::find(id));
                match (file.value(), file.failure().or(record.failure())) {
                    (_, Some(failure)) if failure.is_not_found() => {
                        Self::refused("This server does not have that match.")
                    }
                    (_, Some(failure)) => Self::Failed { why: failure.why.clone(), retry: Some(id) },
                    (Some(file), _) if !record.is_waiting() => {
                        Self::verifying(file, NameSource::Server(record))
                    }
                    _ => Self::Fetching { id, file, record },
                }
            }
            Self::Verifying(mut work) => match work.0.resume(clock) {
                Ok(true) => {
                    let (verifier, names) = *work;
                    ReplayView::new(verifier, names).map(Box::new).map_or_else(Self::refused, Self::Showing)
                }
                Ok(false) => Self::Verifying(work),
                Err(why) => Self::refused(why),
            },
            Self::Showing(_) | Self::Failed { .. } => self,
        }
    }
}

pub(super) struct ReplayScreen {
    /// The match's id, unless the replay came from a file.
    pub(super) match_id: Option<MatchId>,
    state: ReplayState,
    age: f32,
}

impl ReplayScreen {
    pub(super) fn new(origin: ReplayOrigin) -> Self {
        let (match_id, state) = match origin {
            ReplayOrigin::Server(id) => (Some(id), ReplayState::fetching(id)),
            ReplayOrigin::File(file) => {
                (None, ReplayState::verifying(&file, NameSource::Server(Box::default())))
            }
            ReplayOrigin::Offline { file, players } => {
                (None, ReplayState::verifying(&file, NameSource::Offline(players)))
            }
        };
        Self { match_id, state, age: 0.0 }
    }

    /// Opens the match whose id a link gives. The link may have been cut short or mistyped.
    pub(super) fn of_link(id: &str) -> Self {
        id.parse().map(ReplayOrigin::Server).map(Self::new).unwrap_or_else(|_| {
            let state = ReplayState::refused("This link is not whole. Check that you have all of it.");
            Self { match_id: None, state, age: 0.0 }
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
        ui.is_loading = matches!(self.state, ReplayState::Verifying(_));
        self.state = std::mem::replace(&mut self.state, ReplayState::refused("")).next(http, clock);
        let is_closed = match &mut self.state {
            ReplayState::Showing(view) => {
                return view.frame(ui, connection, http, commands).then_some(Transition::Back);
            }
            ReplayState::Failed { why, retry: None } => {
                let row = ui.dialog("No replay", why, palette::RED);
                ui.button(row, Button::primary("Back"))
            }
            ReplayState::Failed { why, retry: Some(id) } => {
                let [back, retry] = ui.dialog("No replay", why, palette::RED).columns();
                if ui.button(retry, Button::primary("Retry")) {
                    self.state = ReplayState::fetching(*id);
                }
                ui.button(back, "Back")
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
            ReplayState::Fetching { .. } | ReplayState::Verifying(_) => "Replay. Loading.".into(),
            ReplayState::Showing(view) => format!("Replay. {}", view.status()),
            ReplayState::Failed { why, .. } => format!("No replay. {why}"),
        }
    }
}
