//! The stack of open screens, and the order of work in a frame.

use seedcade_shared::Millis;

use super::{
    background::Background,
    bookmark::{MOST_SCREENS, SavedScreens, bookmark},
    crossfade::{Crossfade, Direction},
    location::{Closing, Location},
    outage::Outage,
    replay::ReplayScreen,
    route::{ReplayOrigin, Route, Transition},
    screen::Screen,
};
use crate::{
    address,
    audio::ui_sounds,
    client::{Client, Command, NoticeKind},
    gfx::palette,
    input::Controller,
    platform::{Bookmark, Services},
    ui::Ui,
};

pub(crate) struct ScreenStack {
    /// The title is at the bottom, and never closes.
    screens: Vec<Screen>,
    location: Location,
    /// The screens from before a reload, until they can open again.
    to_reopen: Option<SavedScreens>,
    /// What to do once the rules have been read.
    after_rules: Option<Command>,
    /// The value of [`Client::offline_rooms`] in the last frame.
    offline_rooms: u32,
    status: String,
    /// All that the last frame said, which includes any banner.
    description: String,
    background: Background,
    crossfade: Crossfade,
    outage: Outage,
    /// When the last problem that made a sound was reported.
    sounded_problem: Option<Millis>,
}

impl ScreenStack {
    /// Opens the title, and over it the screens or the replay that `launch_link` names.
    pub(crate) fn new(launch_link: &str) -> Self {
        let to_reopen = SavedScreens::of_link(launch_link);
        let replay = address::parameter(launch_link, "replay")
            .filter(|_| to_reopen.is_none())
            .map(ReplayScreen::of_link)
            .map(Screen::Replay);
        Self {
            screens: [Screen::Title].into_iter().chain(replay).collect(),
            location: Location::Outside,
            to_reopen,
            after_rules: None,
            offline_rooms: 0,
            status: String::new(),
            description: String::new(),
            background: Background::default(),
            crossfade: Crossfade::default(),
            outage: Outage::default(),
            sounded_problem: None,
        }
    }

    /// Runs one frame, and describes it in words. `file` is a replay file that the player has just opened.
    pub(crate) fn frame(
        &mut self,
        ui: &mut Ui,
        client: &mut Client,
        services: &mut dyn Services,
        file: Option<Vec<u8>>,
    ) -> String {
        client.notices.advance(ui.now);
        if let Some(pad) = ui.input.pads.unplugged {
            client.notices.report(format!("{} is unplugged.", Controller::Pad(pad)));
        }
        client.receive(services);
        self.follow_location(ui, client);
        self.reopen_screens(ui, client);
        self.explain_before_first_match(ui, client, services);
        if let Some(room) = client.take_full_room() {
            self.apply(Transition::Open(Route::RoomFull(room)), ui, client);
        }
        if let Some(file) = file {
            self.open_file(file, ui, client);
        }

        let controls = self.top_mut().controls(ui, client);
        client.update(&controls, services);
        self.run_top_screen(ui, client, services);
        let status = ui.keypad().unwrap_or_else(|| self.status.clone());
        ui.requests.extend(client.errands.poll(&mut client.notices));
        client.transmit(services);
        client.settings_store.save_changes(&ui.settings, services);
        let description = status + &self.draw_banner(ui, client);
        if description != self.description || !self.top().may_rest() || ui.audio.has_sounds() {
            ui.rest.wake();
        }
        self.description.clone_from(&description);
        description
    }

    pub(crate) fn bookmark(&self, client: &Client) -> Bookmark {
        let replay = if let Screen::Replay(screen) = self.top() { screen.match_id } else { None };
        let open = SavedScreens::of(self.location, &self.screens);
        let depth = self.screens.len() - 1 + usize::from(client.question.is_some());
        bookmark(client, self.to_reopen.as_ref().unwrap_or(&open), replay, depth)
    }

    fn reopen_screens(&mut self, ui: &Ui, client: &mut Client) {
        let Some(saved) = self.to_reopen.take_if(|_| self.location != Location::Entering) else { return };
        // The highlight has been seen already.
        self.screens.pop_if(|top| matches!(top, Screen::Highlight(_)));
        for route in saved.routes(self.location) {
            // The title would have signed in, but it is not drawn while a screen is over it.
            client.commands.extend((!matches!(route, Route::Replay(_))).then_some(Command::SignIn));
            self.screens.extend(Screen::open(route, ui, client));
        }
    }

    /// Opens the rules of a game that is new to this device. A run, or a quick match, starts once they are closed.
    fn explain_before_first_match(&mut self, ui: &mut Ui, client: &mut Client, services: &mut dyn Services) {
        let is_new = client.notes.is_new_to(client.game.id());
        let is_due = match self.top() {
            Screen::Help(_) => return client.notes.note_rules_shown(client.game.id(), services),
            Screen::Title => self.after_rules.is_some(),
            Screen::Lobby(_) => client.connection.session.is_member(),
            _ => return,
        };
        if is_new && is_due {
            self.apply(Transition::Open(Route::Help), ui, client);
        } else {
            client.commands.extend(self.after_rules.take());
            client.start_if_asked();
        }
    }

    /// Changes screen if the player has entered or left a room, or a match has begun or ended.
    fn follow_location(&mut self, ui: &mut Ui, client: &mut Client) {
        // One offline room can take another's place within a frame.
        if std::mem::replace(&mut self.offline_rooms, client.offline_rooms) != client.offline_rooms {
            self.location = Location::Entering;
        }
        let next = self.next_location(client);
        let before = std::mem::replace(&mut self.location, next);
        if next == before {
            return;
        }
        self.begin_fade(ui, if next == Location::Outside { Direction::Back } else { Direction::Forward });
        client.question = None;
        self.close_replay();
        match before.closing(next) {
            Closing::Nothing => {}
            Closing::Top => self.close_top(),
            Closing::AllButTitle => self.screens.truncate(1),
        }
        self.screens.extend(next.routes().into_iter().filter_map(|route| Screen::open(route, ui, client)));
    }

    /// A match that has ended stays on the screen until its last animation is over.
    fn next_location(&self, client: &Client) -> Location {
        match (self.location, Location::of(client)) {
            (Location::Match(shown), Location::Results(id)) if shown == id && self.top().is_busy() => {
                self.location
            }
            (_, location) => location,
        }
    }

    /// Shows a replay file, unless that would take the player's eyes off a match.
    fn open_file(&mut self, file: Vec<u8>, ui: &mut Ui, client: &mut Client) {
        if matches!(self.location, Location::Match(_)) {
            return client.notices.report("Leave the match to watch a replay.");
        }
        client.question = None;
        // Only one replay is open at a time, because each can be large.
        self.close_replay();
        self.apply(Transition::Open(Route::Replay(ReplayOrigin::File(file))), ui, client);
    }

    fn run_top_screen(&mut self, ui: &mut Ui, client: &mut Client, services: &mut dyn Services) {
        let top = self.screens.last_mut().expect("the title never closes");
        self.crossfade.update(ui, top.backdrop());
        self.background.draw(ui, top.backdrop(), top.scenery(client), &self.crossfade);
        ui.audio.upcoming = client.game.music();
        self.crossfade.draw_outgoing(&mut ui.canvas);

        let mark = ui.canvas.mark();
        self.outage.update(top.needs_room().then_some(&client.connection.session), ui.dt);
        let is_asking = client.question.is_some();
        let transition = ui
            .disabled_if(is_asking || self.outage.is_shown(), |ui| top.frame(ui, client, &|| services.now()));
        if let Some(agrees) = client.question.as_ref().and_then(|(question, _)| ui.ask(question)) {
            client.commands.extend(client.question.take().filter(|_| agrees).map(|(_, command)| command));
        } else if !is_asking && self.outage.is_shown() {
            self.outage.frame(ui, client.connection.session.lobby(), &mut client.commands);
        }
        self.crossfade.apply_to_incoming(&mut ui.canvas, mark);
        client.run_commands(services);

        // A screen that has just left its room has nothing to describe, so its last words stay for this frame.
        if self.next_location(client) == self.location {
            self.status = self.top().status(ui, client).trim_end().into();
            if let Some((question, _)) = client.question.as_ref().filter(|_| is_asking) {
                self.status = question.describe();
            } else if self.outage.is_shown() {
                self.status += " Reconnecting.";
            }
        }
        if let Some(transition) = transition {
            self.apply(transition, ui, client);
        }
    }

    fn apply(&mut self, transition: Transition, ui: &mut Ui, client: &mut Client) {
        let direction =
            if let Transition::Open(_) = transition { Direction::Forward } else { Direction::Back };
        match transition {
            Transition::Open(route) => match Screen::open(route, ui, client) {
                Some(screen) => self.push(screen),
                None => return,
            },
            Transition::AfterRules(command) => return self.after_rules = Some(command),
            Transition::Back => self.close_top(),
            Transition::ToRoom => self.screens.truncate(2),
            Transition::Home => self.screens.truncate(1),
        }
        self.begin_fade(ui, direction);
    }

    /// Draws the present notice, or else a word on a lost connection. Returns what it drew, for the status.
    fn draw_banner(&mut self, ui: &mut Ui, client: &Client) -> String {
        if let Some(notice) = client.notices.current() {
            let is_problem = notice.kind != NoticeKind::News;
            ui.banner(&notice.text, if is_problem { palette::RED } else { palette::CYAN });
            if is_problem && self.sounded_problem.replace(notice.since) != Some(notice.since) {
                ui.audio.play(ui_sounds::PROBLEM);
            }
            format!(" {}", notice.text)
        } else if client.connection.is_reconnecting() && !self.outage.is_shown() {
            ui.banner("Reconnecting…", palette::GOLD);
            " Reconnecting.".into()
        } else {
            String::new()
        }
    }

    fn begin_fade(&mut self, ui: &mut Ui, direction: Direction) {
        self.crossfade.begin(direction);
        ui.forget_controls();
    }

    /// Boards and profiles lead to each other without end, so the lowest of them makes way in a full stack.
    fn push(&mut self, screen: Screen) {
        let is_list = |screen: &Screen| matches!(screen, Screen::Leaderboard(_) | Screen::Profile(_));
        if let Some(lowest) =
            self.screens.iter().position(is_list).filter(|_| self.screens.len() > MOST_SCREENS)
        {
            self.screens.remove(lowest);
        }
        self.screens.push(screen);
    }

    fn close_top(&mut self) {
        self.screens.pop_if(|top| !matches!(top, Screen::Title));
    }

    fn close_replay(&mut self) {
        self.screens.pop_if(|top| matches!(top, Screen::Replay(_)));
    }

    fn top(&self) -> &Screen {
        self.screens.last().expect("the title never closes")
    }

    fn top_mut(&mut self) -> &mut Screen {
        self.screens.last_mut().expect("the title never closes")
    }
}
