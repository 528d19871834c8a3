//! Joins the platform to the screens: each frame reads the devices, runs the screens, and presents the result.

use macroquad::{
    miniquad::window::{dpi_scale, screen_size},
    prelude::{KeyCode, Vec2, get_frame_time},
};

use crate::{
    audio::Mixer,
    client::Client,
    gfx::Renderer,
    input::{Device, Input},
    platform::{Platform, ScreenDescription, Services, WindowRequest},
    screens::ScreenStack,
    settings::SettingsStore,
    stats_overlay::StatsOverlay,
    ui::{Ui, WindowState},
};

pub(crate) struct App {
    platform: Platform,
    client: Client,
    ui: Ui,
    screens: ScreenStack,
    stats: StatsOverlay,
    renderer: Renderer,
    mixer: Mixer,
    script_seconds: f32,
}

impl App {
    pub(crate) fn new(mut platform: Platform, renderer: Renderer) -> Self {
        platform.refresh_keymap();
        let (store, settings) = SettingsStore::open(&platform, platform.motion_preference());
        let device = if platform.has_touch_screen() { Device::Touch } else { Device::Keys };
        let link = platform.launch_link().to_owned();
        Self {
            client: Client::new(&link, store, &mut platform),
            ui: Ui::new(Input::new(device), settings),
            screens: ScreenStack::new(&link),
            stats: StatsOverlay::default(),
            mixer: Mixer::default(),
            script_seconds: 0.0,
            platform,
            renderer,
        }
    }

    pub(crate) fn frame(&mut self) {
        self.read_devices();
        let file = self.platform.poll_file();
        let status = self.screens.frame(&mut self.ui, &mut self.client, &mut self.platform, file);
        self.present();
        self.describe(status);
        self.script_seconds = (self.platform.now() - self.ui.now) as f32 / 1000.0;
        self.platform.set_resting(self.ui.rest.is_resting());
    }

    fn read_devices(&mut self) {
        let Self { platform, client, ui, script_seconds, .. } = self;
        let was_unfocused = ui.input.is_unfocused;
        // Polling the page also brings its size and its full-screen state up to date, so it comes first.
        let page_events = std::iter::from_fn(|| platform.poll_page()).collect();
        ui.begin(WindowState {
            size: Vec2::from(screen_size()) / dpi_scale(),
            pixel_ratio: dpi_scale(),
            insets: platform.insets(),
            fullscreen: platform.fullscreen(),
            can_share: platform.can_share(),
            now: platform.now(),
            frame_seconds: get_frame_time(),
            script_seconds: *script_seconds,
            page_events,
            pads: platform.read_pads(),
        });
        // The player may have changed the keyboard's layout while they were in another window.
        if was_unfocused && !ui.input.is_unfocused {
            platform.refresh_keymap();
        }
        if let Some(keymap) = platform.poll_keymap() {
            ui.input.keymap = keymap;
        }
        if Platform::HANDLES_F11 && ui.input.was_pressed(KeyCode::F11) {
            ui.requests.extend(platform.fullscreen().map(|fills| WindowRequest::SetFullscreen(!fills)));
        }
        match platform.poll_notice() {
            Some(Ok(news)) => client.notices.announce(news),
            Some(Err(problem)) => client.notices.report(problem),
            None => {}
        }
    }

    fn present(&mut self) {
        let Self { platform, client, ui, stats, renderer, mixer, .. } = self;
        stats.update(client.connection.session.stats(), platform.now());
        stats.is_shown ^= ui.input.was_pressed(KeyCode::F3);
        stats.draw(ui);
        renderer.present(&mut ui.canvas);

        let mut audio = std::mem::take(&mut ui.audio);
        audio.music.take_if(|_| ui.input.is_unfocused);
        mixer.play(audio, ui.settings.volume(), ui.time, &mut platform.audio_output);
        for request in ui.requests.drain(..) {
            platform.perform(request);
        }
    }

    /// Tells screen readers what is on the screen, and tells the address bar where a reload should lead.
    fn describe(&mut self, status: String) {
        self.platform.describe(ScreenDescription {
            status,
            bookmark: self.screens.bookmark(&self.client),
            is_in_room: self.client.wants_room(),
            controls: self.ui.controls(),
            tick: self.stats.sample().confirmed_tick.0,
            desyncs: self.stats.sample().desyncs,
        });
    }
}
