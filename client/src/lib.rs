//! The Seedcade client, for the desktop and for the browser.
//!
//! It holds no rules of play. It reads input, draws and plays sound, and leaves each match to `seedcade_shared`.

mod address;
mod api;
mod app;
mod art;
mod audio;
mod bests;
mod client;
mod fx;
mod games;
mod gfx;
mod input;
mod local_room;
mod platform;
mod roster;
mod screens;
mod settings;
mod stage;
mod stats_overlay;
mod ui;
mod verifier;
#[cfg(target_arch = "wasm32")]
mod wasm_exports;
mod wording;

use macroquad::{Window, conf::Conf, miniquad, window::next_frame};

use crate::{app::App, gfx::Renderer, platform::Platform};

/// Opens the window, or takes over the page's canvas, and runs the client there.
///
/// On the desktop it first reads the command line, and exits the process if that is wrong.
pub fn run() {
    // The platform comes before the window, so that `--help` needs no display.
    let platform = Platform::new();
    Window::from_config(window(), async {
        macroquad::rand::srand((miniquad::date::now() * 1e6) as u64);
        let renderer = Renderer::new(art::ATLAS).expect("the graphics driver must support OpenGL 2");
        let mut app = App::new(platform, renderer);
        loop {
            app.frame();
            next_frame().await;
        }
    });
}

fn window() -> Conf {
    Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: "Seedcade".into(),
            window_width: 1280,
            window_height: 720,
            high_dpi: true,
            icon: None,
            ..Default::default()
        },
        ..Default::default()
    }
}
