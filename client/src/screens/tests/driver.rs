//! Runs the real screens on fake services. It presses buttons by their labels and reads the status line.

use macroquad::{
    miniquad::{EventHandler, TouchPhase},
    prelude::{KeyCode, Vec2, vec2},
};
use seedcade_shared::{Millis, room::RoomConfig};
use serde_json::{Value, json};

use crate::{
    client::Client,
    games,
    input::Input,
    platform::{
        Bookmark, ControlRole, HttpRequest, HttpResponse, MotionPreference, Network, PadReading, PageEvent,
        Services, StorageKey, fake::FakeServices,
    },
    screens::ScreenStack,
    settings::SettingsStore,
    ui::{Ui, WindowState},
};

pub(super) const VERSUS_GAME: &str = "five-point-five";
const WINDOW: Vec2 = vec2(960.0, 540.0);
const FRAME: Millis = 100;
/// This many frames let a press reach the server, and its answer reach the screen.
const FRAMES_TO_SETTLE: u32 = 6;
const LONGEST_WAIT_IN_FRAMES: u32 = 3000;

pub(super) struct Driver {
    pub(super) services: FakeServices,
    pub(super) client: Client,
    pub(super) ui: Ui,
    pub(super) status: String,
    screens: ScreenStack,
    pub(super) window: Vec2,
    pads: Vec<PadReading>,
}

impl Driver {
    /// Starts on the title, with `game` chosen.
    pub(super) fn on_title(game: &str) -> Self {
        Self::launch(&format!("http://arcade.test/?game={game}"), server(game))
    }

    /// Follows an invitation into the server's room. Ada is its host unless a friend came first.
    pub(super) fn in_room(services: FakeServices) -> Self {
        Self::launch(&format!("http://arcade.test/?room={}", FakeServices::room_code()), services)
    }

    /// Unless the storage has notes of its own, the player has seen the rules of every game.
    pub(super) fn launch(link: &str, mut services: FakeServices) -> Self {
        let explained: Vec<_> = games::all().iter().map(|game| game.id()).collect();
        services.stored.entry(StorageKey::Notes).or_insert(json!({ "explained": explained }).to_string());
        let (store, settings) = SettingsStore::open(&services, MotionPreference::Full);
        let (client, ui) = (Client::new(link, store, &mut services), Ui::new(Input::default(), settings));
        let screens = ScreenStack::new(link);
        let mut driver =
            Self { services, client, ui, status: String::new(), screens, window: WINDOW, pads: Vec::new() };
        driver.settle();
        driver
    }

    #[track_caller]
    pub(super) fn press(&mut self, label: &str) -> &mut Self {
        let index = self.ui.controls().iter().position(|control| control.label == label);
        let index =
            index.unwrap_or_else(|| panic!("{label:?} is not among {:?}: {}", self.buttons(), self.status));
        self.send_each([PageEvent::Activated(index)])
    }

    pub(super) fn type_text(&mut self, text: &str) -> &mut Self {
        self.send_each([PageEvent::Edited(text.into())])
    }

    pub(super) fn press_key(&mut self, key: KeyCode) -> &mut Self {
        self.strike(key).settle()
    }

    /// Presses a key, and runs only one frame.
    pub(super) fn strike(&mut self, key: KeyCode) -> &mut Self {
        self.ui.input.script = Some(Box::new(move |input| input.press(key)));
        self.wait(FRAME)
    }

    /// Holds a gamepad's buttons and stick from now on, and runs one frame.
    pub(super) fn hold_pad(&mut self, buttons: u32, stick: Vec2) -> &mut Self {
        self.pads = vec![PadReading { buttons, stick, ..PadReading::default() }];
        self.wait(FRAME)
    }

    /// The middle of the control that has this label.
    #[track_caller]
    pub(super) fn place_of(&self, label: &str) -> Vec2 {
        let control = self.ui.controls().into_iter().find(|control| control.label == label);
        let [x, y, width, height] =
            control.unwrap_or_else(|| panic!("{label:?} is not among {:?}", self.buttons())).rect;
        vec2(x + width / 2.0, y + height / 2.0)
    }

    /// Taps with a finger, and runs only one frame.
    pub(super) fn tap(&mut self, Vec2 { x, y }: Vec2) -> &mut Self {
        let phases = [TouchPhase::Started, TouchPhase::Ended];
        self.ui.input.script =
            Some(Box::new(move |input| phases.into_iter().for_each(|it| input.touch_event(it, 0, x, y))));
        self.wait(FRAME)
    }

    /// Presses the browser's Back.
    pub(super) fn go_back(&mut self) -> &mut Self {
        self.send_each([PageEvent::Back])
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        self.screens.bookmark(&self.client)
    }

    pub(super) fn open_file(&mut self, file: &[u8]) -> &mut Self {
        self.begin_frame(Vec::new());
        self.end_frame(Some(file.into()));
        self.settle()
    }

    /// The labels of the buttons that can be pressed.
    pub(super) fn buttons(&self) -> Vec<String> {
        let controls = self.ui.controls().into_iter();
        let enabled =
            controls.filter(|control| matches!(control.role, ControlRole::Button { enabled: true, .. }));
        enabled.map(|control| control.label).collect()
    }

    pub(super) fn offers(&self, label: &str) -> bool {
        self.buttons().iter().any(|offered| offered == label)
    }

    /// Asserts that the status has these words.
    #[track_caller]
    pub(super) fn says(&mut self, words: &str) -> &mut Self {
        assert!(self.status.contains(words), "{words:?} is not in {:?}", self.status);
        self
    }

    #[track_caller]
    pub(super) fn wait_for(&mut self, words: &str) -> &mut Self {
        for _ in 0..LONGEST_WAIT_IN_FRAMES {
            if self.status.contains(words) {
                break;
            }
            self.frame();
        }
        self.says(words)
    }

    pub(super) fn wait(&mut self, millis: Millis) -> &mut Self {
        (0..millis / FRAME).for_each(|_| self.frame());
        self
    }

    /// Answers the newest request whose method and path start with `start`, and returns that request.
    #[track_caller]
    pub(super) fn answer(&mut self, start: &str, status: u16, body: Value) -> HttpRequest {
        let line =
            |request: &HttpRequest| format!("{} {}", request.method, request.path.replace("api/v1/", ""));
        let waiting: Vec<_> = self.services.requests.iter().map(|(request, _)| line(request)).collect();
        let index = waiting.iter().rposition(|line| line.starts_with(start));
        let index = index.unwrap_or_else(|| panic!("{start:?} is not among {waiting:?}"));
        let (request, answer) = self.services.requests.remove(index);
        answer.send(HttpResponse { status, body: body.to_string().into() }).unwrap();
        self.settle();
        request
    }

    /// Answers a request with one of the server's refusals.
    #[track_caller]
    pub(super) fn refuse(&mut self, start: &str, status: u16, why: &str) -> &mut Self {
        self.answer(start, status, json!({ "detail": why }));
        self
    }

    pub(super) fn settle(&mut self) -> &mut Self {
        (0..FRAMES_TO_SETTLE).for_each(|_| self.frame());
        self
    }

    /// Sends one event in each frame.
    pub(super) fn send_each(&mut self, events: impl IntoIterator<Item = PageEvent>) -> &mut Self {
        for event in events {
            self.begin_frame(vec![event]);
            self.end_frame(None);
        }
        self.settle()
    }

    /// Draws a frame in each of several windows that are too small for any layout, and restores the window.
    pub(super) fn squeeze(&mut self) -> &mut Self {
        let sides = [0.0, 1.0, 12.0, 40.0, 900.0];
        for window in sides.into_iter().flat_map(|width| sides.map(|height| vec2(width, height))) {
            self.window = window;
            self.frame();
        }
        self.window = WINDOW;
        self.settle()
    }

    /// Changes the window to that of a small phone, held upright.
    pub(super) fn hold_upright(&mut self) -> &mut Self {
        self.window = vec2(360.0, 640.0);
        self.settle()
    }

    /// Starts again as a reloaded page does.
    pub(super) fn reload(self) -> Self {
        let Bookmark { query, private, .. } = self.bookmark();
        self.reopen(&format!("http://arcade.test/?{query}#{private}"))
    }

    /// Closes the game without leaving, and opens `link` with the same storage.
    pub(super) fn reopen(mut self, link: &str) -> Self {
        self.services.disconnect();
        self.services.requests.clear();
        Self { window: self.window, ..Self::launch(link, self.services) }
    }

    fn frame(&mut self) {
        self.begin_frame(Vec::new());
        self.end_frame(None);
    }

    fn begin_frame(&mut self, page_events: Vec<PageEvent>) {
        self.services.advance(FRAME);
        self.ui.begin(WindowState {
            size: self.window,
            pixel_ratio: 1.0,
            fullscreen: Some(false),
            now: self.services.now(),
            frame_seconds: FRAME as f32 / 1000.0,
            page_events,
            pads: self.pads.clone(),
            ..WindowState::default()
        });
    }

    fn end_frame(&mut self, file: Option<Vec<u8>>) {
        self.status = self.screens.frame(&mut self.ui, &mut self.client, &mut self.services, file);
        // The app hands each frame's sounds to its mixer.
        self.ui.audio = Default::default();
    }
}

/// A server whose room has one table, to which seats are added as people come.
pub(super) fn server(game: &str) -> FakeServices {
    let mut config = RoomConfig::new(game);
    config.flexible = Some(true);
    FakeServices::new(&config)
}

/// Ada and Bo have just begun a match.
pub(super) fn against_a_friend(game: &str) -> Driver {
    let mut driver = Driver::in_room(server(game));
    driver.services.add_friend("Bo");
    driver.settle().services.friends[0].set_ready(true);
    driver.press("Ready").says("You are Ada in seat 1.");
    driver
}
