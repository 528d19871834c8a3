//! Keeps the screens in step with the room, and fades from one to the next.

use seedcade_shared::{MatchId, game::Controls};

use super::{
    Screen, Step, entering::Entering, lobby::Lobby, play::Play, results::Results, title::Title,
    viewer::Viewer,
};
use crate::{
    address,
    client::Client,
    fx::Backdrop,
    games::{self, GAMES},
    gfx::Picture,
    ui::Ui,
};

const FADE_SECONDS: f32 = 0.25;

/// Where the server has the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Outside,
    Entering,
    Lobby,
    Match(MatchId),
    Results(MatchId),
}

impl Place {
    fn of(client: &Client) -> Self {
        match (client.session.lobby(), client.session.result()) {
            (Some(_), Some(result)) => Self::Results(result.id),
            (Some(lobby), None) => lobby.playing.map_or(Self::Lobby, Self::Match),
            (None, _) if client.wants_room() => Self::Entering,
            (None, _) => Self::Outside,
        }
    }
}

pub(crate) struct Stack {
    title: Title,
    /// Those over the title.
    screens: Vec<Box<dyn Screen>>,
    /// Over all of them. There is only one, for a replay can be large.
    viewer: Option<Box<Viewer>>,
    place: Place,
    status: String,
    backdrop: Backdrop,
    liveliness: f32,
    /// The top screen as last drawn, and the one that it is fading in over.
    latest: Picture,
    outgoing: Picture,
    /// From 0 to 1.
    fade: f32,
}

impl Stack {
    pub(crate) fn new(client: &Client) -> Self {
        let replay = address::parameter(client.platform.launch_link(), "replay");
        Self {
            title: Title::new(GAMES[0]),
            screens: Vec::new(),
            viewer: replay.map(|id| Box::new(Viewer::of_link(id))),
            place: Place::Outside,
            status: String::new(),
            backdrop: Backdrop::default(),
            liveliness: 0.0,
            latest: Picture::default(),
            outgoing: Picture::default(),
            fade: 0.0,
        }
    }

    /// Changes screen if the player has entered or left a room, or a match has begun or ended.
    pub(crate) fn follow(&mut self, client: &mut Client, ui: &mut Ui) {
        let place = Place::of(client);
        let before = std::mem::replace(&mut self.place, place);
        if place == before {
            return;
        }
        self.begin_fade(ui);
        self.viewer = None;
        // An entry that fails returns to the screen that began it, with what was typed there.
        match (before, place) {
            (Place::Outside, Place::Entering) => {}
            (Place::Entering, Place::Outside) => drop(self.screens.pop()),
            _ => self.screens.clear(),
        }
        if place == Place::Entering {
            self.screens.push(Box::new(Entering::default()));
        }
        let Some(lobby) = client.session.lobby() else { return };
        let Some(game) = games::find(&lobby.game) else {
            client.leave();
            return client.report("This client cannot show that room's game. Update Seedcade.".into());
        };
        self.screens = match place {
            Place::Match(_) => vec![Box::new(Play::new(game))],
            Place::Results(_) => vec![Box::new(Lobby::new(game)), Box::new(Results::new(game))],
            _ => vec![Box::new(Lobby::new(game))],
        };
    }

    /// Shows a replay file, unless that would take the player's eyes off a match.
    pub(crate) fn open_file(&mut self, file: &[u8], client: &mut Client, ui: &mut Ui) {
        if matches!(self.place, Place::Match(_)) {
            return client.report("Leave the match to watch a replay.".into());
        }
        self.begin_fade(ui);
        self.viewer = Some(Box::new(Viewer::of_file(file)));
    }

    /// The match whose replay is on show, unless it came from a file.
    pub(crate) fn replay(&self) -> Option<MatchId> {
        self.viewer.as_ref()?.link
    }

    pub(crate) fn controls(&mut self, ui: &Ui) -> Controls {
        self.top().controls(ui)
    }

    /// Runs the top screen and gives its status.
    pub(crate) fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> String {
        self.fade = (self.fade + ui.dt / FADE_SECONDS).min(1.0);
        let wanted = self.top().backdrop();
        self.liveliness += (wanted - self.liveliness) * (ui.dt / FADE_SECONDS).min(1.0);
        if wanted > 0.0 || self.fade < 1.0 {
            self.backdrop.draw(&mut ui.canvas, ui.screen, ui.time, ui.dt, self.liveliness);
        }
        if self.fade < 0.6 {
            ui.canvas.picture(&self.outgoing, 1.0 - self.fade / 0.6);
        }

        let mark = ui.canvas.mark();
        let step = self.top().frame(ui, client);
        // A screen that has just left the room has nothing to describe any more.
        if Place::of(client) == self.place {
            self.status = self.top().status(client);
        }
        ui.canvas.fade_since(mark, self.fade);
        ui.canvas.keep_since(mark, &mut self.latest);

        if let Some(step) = step {
            self.begin_fade(ui);
            match step {
                Step::Open(screen) => self.screens.push(screen),
                Step::Watch(viewer) => self.viewer = Some(viewer),
                Step::Back if self.viewer.is_some() => self.viewer = None,
                Step::Back => drop(self.screens.pop()),
                Step::Home => self.screens.clear(),
            }
        }
        self.status.trim_end().into()
    }

    fn top(&mut self) -> &mut dyn Screen {
        match (&mut self.viewer, self.screens.last_mut()) {
            (Some(viewer), _) => viewer.as_mut(),
            (None, Some(screen)) => screen.as_mut(),
            (None, None) => &mut self.title,
        }
    }

    fn begin_fade(&mut self, ui: &mut Ui) {
        // A screen that had barely appeared is not worth fading out.
        if self.fade > 0.4 {
            std::mem::swap(&mut self.latest, &mut self.outgoing);
            self.fade = 0.0;
        }
        ui.forget_controls();
    }
}
