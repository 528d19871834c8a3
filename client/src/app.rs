//! One frame: listen, simulate, draw, speak.

use macroquad::prelude::KeyCode;
use seedcade_shared::Millis;

use crate::{
    audio::{Mixer, chimes},
    client::{Client, Notice},
    gfx::{Renderer, palette},
    input::Controller,
    meter::Meter,
    platform::{Outline, Platform},
    screens::Stack,
    settings::Keeper,
    ui::Ui,
};

pub(crate) struct App {
    client: Client,
    ui: Ui,
    screens: Stack,
    meter: Meter,
    renderer: Renderer,
    mixer: Mixer,
    /// Whether the last frame had no focus, or there was none.
    was_away: bool,
    /// When the last problem that has been heard began.
    heard_problem: Option<Millis>,
}

impl App {
    pub(crate) fn new(platform: Platform, renderer: Renderer) -> Self {
        let (keeper, settings) = Keeper::open(&platform);
        let ui = Ui::new(platform.likely_device(), settings);
        let client = Client::new(platform, keeper);
        let (screens, meter, mixer) = (Stack::new(&client), Meter::default(), Mixer::default());
        Self { client, ui, screens, meter, renderer, mixer, was_away: true, heard_problem: None }
    }

    pub(crate) fn frame(&mut self) {
        self.listen();
        let Self { client, ui, screens, .. } = self;
        client.receive();
        screens.follow(client, ui);
        if let Some(file) = client.platform.poll_file() {
            screens.open_file(&file, client, ui);
        }
        let controls = screens.controls(ui, client);
        client.update(&controls);
        let status = screens.frame(ui, client);
        let mut status = ui.keypad().unwrap_or(status);
        client.transmit();
        client.keeper.keep(&ui.settings, &mut client.platform);

        status += &self.draw_notice();
        self.present(status);
    }

    fn listen(&mut self) {
        let Self { client, ui, .. } = self;
        let platform = &mut client.platform;
        let page_events = std::iter::from_fn(|| platform.poll_page()).collect();
        ui.begin(platform.insets(), page_events, platform.read_pads());
        let was_away = std::mem::replace(&mut self.was_away, ui.input.is_unfocused);
        if let Some(keymap) = platform.poll_keymap(was_away && !self.was_away) {
            ui.input.keymap = keymap;
        }
        if let Some(pad) = ui.input.pads.unplugged {
            client.report(format!("{} is unplugged.", Controller::Pad(pad)));
        }
    }

    /// Gives what it drew, in words.
    fn draw_notice(&mut self) -> String {
        let Self { client, ui, .. } = self;
        if let Some(Notice { text, is_problem, since, .. }) = client.notice() {
            ui.banner(text, if *is_problem { palette::RED } else { palette::CYAN });
            if *is_problem && self.heard_problem.replace(*since) != Some(*since) {
                ui.audio.play(chimes::PROBLEM);
            }
            format!(" {text}")
        } else if client.is_reconnecting() && !self.screens.shows_outage() {
            ui.banner("Reconnecting…", palette::GOLD);
            " Reconnecting.".into()
        } else {
            String::new()
        }
    }

    fn present(&mut self, status: String) {
        let Self { client, ui, screens, meter, renderer, mixer, .. } = self;
        meter.update(client.session.stats(), client.platform.now());
        meter.is_shown ^= ui.input.was_pressed(KeyCode::F3);
        meter.draw(ui);
        renderer.present(&mut ui.canvas);

        let mut cues = std::mem::take(&mut ui.audio);
        cues.music.take_if(|_| ui.input.is_unfocused);
        mixer.play(cues, &ui.settings, ui.time, &mut client.platform.speaker);

        let room = client.room_to_return_to();
        client.platform.describe(Outline {
            status,
            room,
            replay: screens.replay().filter(|_| room.is_none()),
            controls: ui.controls(),
            tick: meter.sample().confirmed_tick.0,
            desyncs: meter.sample().desyncs,
        });
    }
}
