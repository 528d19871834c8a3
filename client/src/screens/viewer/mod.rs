//! The replay viewer: fetches a replay, checks it, and shows it.

mod show;
mod transport;

use seedcade_shared::{MatchId, protocol::Player, replay::Replay};

use self::show::Show;
use super::{Screen, Step};
use crate::{
    api::{self, Remote},
    client::Client,
    gfx::{Text, palette},
    replay::Check,
    ui::{Button, Layout, TARGET, Ui},
};

/// Most replays are ready before this, and show no wait.
const PATIENCE_SECONDS: f32 = 0.4;

enum Phase {
    Fetching(MatchId, Remote<Vec<u8>>),
    Checking(Box<Check>),
    Showing(Box<Show>),
    Failed(String),
}

impl Phase {
    fn checking(file: &[u8]) -> Self {
        Check::begin(file).map(Box::new).map_or_else(Self::Failed, Self::Checking)
    }

    /// Goes as far towards showing the replay as one frame allows.
    fn next(self, client: &mut Client, players: &mut Option<Vec<Player>>) -> Self {
        match self {
            Self::Fetching(id, mut file) => {
                file.ask(&mut client.platform, api::matches::replay(id));
                match (file.value(), file.failure()) {
                    (Some(file), _) => Self::checking(file),
                    (_, Some(failure)) => Self::Failed(failure.why.clone()),
                    _ => Self::Fetching(id, file),
                }
            }
            Self::Checking(mut check) => match check.resume(|| client.platform.now()) {
                Ok(true) => {
                    Show::new(*check, players.take()).map(Box::new).map_or_else(Self::Failed, Self::Showing)
                }
                Ok(false) => Self::Checking(check),
                Err(why) => Self::Failed(why),
            },
            Self::Showing(_) | Self::Failed(_) => self,
        }
    }
}

pub(super) struct Viewer {
    /// The match, unless the replay came from a file.
    pub(super) link: Option<MatchId>,
    phase: Phase,
    /// Those of a match that no server knows.
    players: Option<Vec<Player>>,
    age: f32,
}

impl Viewer {
    pub(super) fn of_match(id: MatchId) -> Self {
        Self { link: Some(id), phase: Phase::Fetching(id, Remote::default()), players: None, age: 0.0 }
    }

    /// `id` is as a link gives it.
    pub(super) fn of_link(id: &str) -> Self {
        id.parse().map(Self::of_match).unwrap_or_else(|refusal| Self {
            link: None,
            phase: Phase::Failed(format!("This link is not whole. {refusal}")),
            players: None,
            age: 0.0,
        })
    }

    pub(super) fn of_offline(replay: &Replay, players: &[Player]) -> Self {
        Self { players: Some(players.into()), ..Self::of_file(&replay.to_bytes()) }
    }

    pub(super) fn of_file(file: &[u8]) -> Self {
        Self { link: None, phase: Phase::checking(file), players: None, age: 0.0 }
    }
}

impl Screen for Viewer {
    fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> Option<Step> {
        self.age += ui.dt;
        self.phase =
            std::mem::replace(&mut self.phase, Phase::Failed(String::new())).next(client, &mut self.players);
        let is_closed = match &mut self.phase {
            Phase::Showing(show) => show.frame(ui, client),
            Phase::Failed(why) => {
                let row = ui.dialog("No replay", why, palette::RED);
                ui.button(row, Button::primary("Back"))
            }
            _ if self.age < PATIENCE_SECONDS => false,
            _ => {
                let mut rect = ui.page().middle(360.0, 140.0);
                ui.spinner(rect.cut_top(24.0));
                let cancel = rect.cut_bottom(TARGET).middle(160.0, TARGET);
                ui.canvas.text("Loading the replay…", rect, Text::BODY.centred());
                ui.button(cancel, Button::new("Cancel").fallback())
            }
        };
        (is_closed || ui.escaped()).then_some(Step::Back)
    }

    fn status(&self, _: &Client) -> String {
        match &self.phase {
            Phase::Fetching(..) | Phase::Checking(_) => "Replay. Loading.".into(),
            Phase::Showing(show) => format!("Replay. {}", show.status()),
            Phase::Failed(why) => format!("No replay. {why}"),
        }
    }

    fn backdrop(&self) -> f32 {
        if matches!(&self.phase, Phase::Showing(show) if !show.has_ended()) { 0.0 } else { 0.45 }
    }
}
