//! Keeps the screens in step with the room, and slides and fades from one to the next.

use macroquad::prelude::Vec2;
use seedcade_shared::{MatchId, game::Controls};

use super::{
    Screen, Step, demo::Demo, entering::Entering, highlight::SlowMotion, lobby::Lobby, outage::Outage,
    play::Play, results::Results, title::Title, viewer::Viewer,
};
use crate::{
    address,
    client::Client,
    fx::{Backdrop, ease_out},
    games,
    gfx::Picture,
    ui::Ui,
};

const FADE_SECONDS: f32 = 0.25;
const SLIDE: f32 = 36.0;
const DEMO_OPACITY: f32 = 0.55;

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
    demo: Demo,
    /// From 0 behind other screens to 1 behind the title.
    demo_share: f32,
    outage: Outage,
    /// The top screen as last drawn, and the one that it is fading in over.
    latest: Picture,
    outgoing: Picture,
    /// From 0 to 1.
    fade: f32,
    /// The side that the top screen comes in from: 1 when going on, and -1 when going back.
    side: f32,
}

impl Stack {
    pub(crate) fn new(client: &Client) -> Self {
        let replay = address::parameter(client.platform.launch_link(), "replay");
        Self {
            title: Title,
            screens: Vec::new(),
            viewer: replay.map(|id| Box::new(Viewer::of_link(id))),
            place: Place::Outside,
            status: String::new(),
            backdrop: Backdrop::default(),
            liveliness: 0.0,
            demo: Demo::default(),
            demo_share: 0.0,
            outage: Outage::default(),
            latest: Picture::default(),
            outgoing: Picture::default(),
            fade: 0.0,
            side: 0.0,
        }
    }

    /// Changes screen if the player has entered or left a room, or a match has begun or ended.
    pub(crate) fn follow(&mut self, client: &mut Client, ui: &mut Ui) {
        let place = self.place_of(client);
        let before = std::mem::replace(&mut self.place, place);
        if place == before {
            return;
        }
        self.begin_fade(ui, place != Place::Outside);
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
        client.game = game;
        if let Place::Match(_) = place {
            return self.screens.push(Box::new(Play::new(game)));
        }
        self.screens.push(Box::new(Lobby::new(game, client, ui.input.device)));
        if let Place::Results(_) = place {
            self.screens.push(Box::new(Results::new(game)));
            self.screens.extend(SlowMotion::new(game, client).map(|screen| Box::new(screen) as _));
        }
    }

    /// Shows a replay file, unless that would take the player's eyes off a match.
    pub(crate) fn open_file(&mut self, file: &[u8], client: &mut Client, ui: &mut Ui) {
        if matches!(self.place, Place::Match(_)) {
            return client.report("Leave the match to watch a replay.".into());
        }
        self.begin_fade(ui, true);
        self.viewer = Some(Box::new(Viewer::of_file(file)));
    }

    /// The match whose replay is on show, unless it came from a file.
    pub(crate) fn replay(&self) -> Option<MatchId> {
        self.viewer.as_ref()?.link
    }

    /// Whether a lost connection has been explained on the screen.
    pub(crate) fn shows_outage(&self) -> bool {
        self.outage.is_shown()
    }

    pub(crate) fn controls(&mut self, ui: &Ui, client: &mut Client) -> Vec<Controls> {
        self.top().controls(ui, client)
    }

    /// Runs the top screen and gives its status.
    pub(crate) fn frame(&mut self, ui: &mut Ui, client: &mut Client) -> String {
        self.fade = (self.fade + ui.dt / FADE_SECONDS).min(1.0);
        self.draw_scenery(ui, client);
        ui.audio.upcoming = client.game.music();
        // A match would uncover its edges, and some players want things still.
        let slide = if self.top().backdrop() > 0.0 && ui.detail.shakes {
            Vec2::X * SLIDE * self.side
        } else {
            Vec2::ZERO
        };
        if self.fade < 0.6 {
            let mark = ui.canvas.mark();
            ui.canvas.picture(&self.outgoing, 1.0 - self.fade / 0.6);
            ui.canvas.shift_since(mark, -slide * self.fade);
        }

        let mark = ui.canvas.mark();
        let needs_room = self.top().needs_room();
        self.outage.follow(client, needs_room, ui.dt);
        let step = ui.under(self.outage.is_shown(), |ui| self.top().frame(ui, client));
        // A screen that has just left the room has nothing to describe any more.
        if self.place_of(client) == self.place {
            self.status = self.top().status(client).trim_end().into();
        }
        if self.outage.is_shown() {
            self.outage.frame(ui, client);
            self.status += " Reconnecting.";
        }
        ui.canvas.fade_since(mark, self.fade);
        ui.canvas.shift_since(mark, slide * (1.0 - ease_out(self.fade)));
        ui.canvas.keep_since(mark, &mut self.latest);

        if let Some(step) = step {
            self.begin_fade(ui, matches!(step, Step::Open(_) | Step::Watch(_)));
            match step {
                Step::Open(screen) => self.screens.push(screen),
                Step::Watch(viewer) => self.viewer = Some(viewer),
                Step::Back if self.viewer.is_some() => self.viewer = None,
                Step::Back => drop(self.screens.pop()),
                Step::Home => self.screens.clear(),
            }
        }
        self.status.clone()
    }

    fn place_of(&mut self, client: &Client) -> Place {
        match (self.place, Place::of(client)) {
            (Place::Match(shown), Place::Results(id)) if shown == id && self.top().is_busy() => self.place,
            (_, place) => place,
        }
    }

    fn draw_scenery(&mut self, ui: &mut Ui, client: &Client) {
        let (wanted, step) = (self.top().backdrop(), ui.dt / FADE_SECONDS);
        self.liveliness += (wanted - self.liveliness) * step.min(1.0);
        let is_title = self.viewer.is_none() && self.screens.is_empty();
        self.demo_share = (self.demo_share + if is_title { step } else { -step }).clamp(0.0, 1.0);
        if (wanted > 0.0 || self.fade < 1.0) && self.demo_share < 1.0 {
            let mark = ui.canvas.mark();
            self.backdrop.draw(ui, self.liveliness);
            ui.canvas.fade_since(mark, 1.0 - self.demo_share);
        }
        if self.demo_share > 0.0 {
            self.demo.draw(ui, client.game, self.demo_share * DEMO_OPACITY);
        }
    }

    fn top(&mut self) -> &mut dyn Screen {
        match (&mut self.viewer, self.screens.last_mut()) {
            (Some(viewer), _) => viewer.as_mut(),
            (None, Some(screen)) => screen.as_mut(),
            (None, None) => &mut self.title,
        }
    }

    fn begin_fade(&mut self, ui: &mut Ui, is_onward: bool) {
        // A screen that had barely appeared is not worth fading out.
        if self.fade > 0.4 {
            std::mem::swap(&mut self.latest, &mut self.outgoing);
            (self.fade, self.side) = (0.0, if is_onward { 1.0 } else { -1.0 });
        }
        ui.forget_controls();
    }
}
