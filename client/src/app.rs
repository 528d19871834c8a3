//! One frame: listen, simulate, draw, speak.

use macroquad::prelude::KeyCode;

use crate::{
    client::{Client, Notice},
    gfx::{Renderer, palette},
    meter::Meter,
    platform::{Outline, Platform},
    screens::Stack,
    ui::Ui,
};

pub(crate) struct App {
    client: Client,
    ui: Ui,
    screens: Stack,
    meter: Meter,
    renderer: Renderer,
}

impl App {
    pub(crate) fn new(platform: Platform, renderer: Renderer) -> Self {
        let ui = Ui::new(platform.likely_device());
        let client = Client::new(platform);
        Self { screens: Stack::new(&client), client, ui, meter: Meter::default(), renderer }
    }

    pub(crate) fn frame(&mut self) {
        let Self { client, ui, screens, meter, renderer } = self;
        let page_events = std::iter::from_fn(|| client.platform.poll_page()).collect();
        ui.begin(client.platform.insets(), page_events);

        client.receive();
        screens.follow(client, ui);
        if let Some(file) = client.platform.poll_file() {
            screens.open_file(&file, client, ui);
        }
        client.update(screens.controls(ui));
        let mut status = screens.frame(ui, client);
        client.transmit();

        if let Some(Notice { text, is_problem, .. }) = client.notice() {
            ui.banner(text, if *is_problem { palette::RED } else { palette::CYAN });
            status = format!("{status} {text}");
        } else if client.is_reconnecting() {
            ui.banner("Reconnecting…", palette::GOLD);
            status += " Reconnecting.";
        }
        meter.update(client.session.stats(), client.platform.now());
        meter.is_shown ^= ui.input.was_pressed(KeyCode::F3);
        meter.draw(ui);

        renderer.present(&mut ui.canvas);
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
