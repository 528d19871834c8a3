//! The Seedcade client, for the desktop and for the browser.
//!
//! It holds no rules of play. It reads input, draws and plays sound, and leaves each match to `seedcade_shared`.
//!
//! [`run`] is Seedcade's own client. [`run_arcade`] is the same client with games of your own, which [`kit`] draws.

#![warn(missing_docs)]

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
pub mod kit;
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

use seedcade_shared::{Arcade, ArcadeError};

use crate::{app::App, gfx::Renderer, kit::GameStage, platform::Platform};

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

/// Like [`run`], for an arcade of your own. Give it the same `arcade` as the server, and a stage for each game that is
/// not built in.
///
/// This is a whole `main`, for the desktop and for the browser:
///
/// ```no_run
/// # use seedcade_client::kit::{self, Stage};
/// # fn example<Board: Stage>(arcade: seedcade_shared::Arcade) {
/// seedcade_client::run_arcade(arcade, [kit::stage::<Board>()]);
/// # }
/// ```
///
/// If the arcade fails its [check](Arcade::check), or a stage is missing or one too many, it says so and does not start.
pub fn run_arcade(arcade: Arcade, stages: impl IntoIterator<Item = GameStage>) {
    match install(arcade, stages) {
        Ok(()) => run(),
        Err(why) => Platform::refuse_to_start(&why.to_string()),
    }
}

fn install(arcade: Arcade, stages: impl IntoIterator<Item = GameStage>) -> Result<(), ArcadeError> {
    games::install(arcade, stages.into_iter().map(|stage| stage.0).collect::<Result<_, _>>()?)
}

fn window() -> Conf {
    Conf {
        miniquad_conf: miniquad::conf::Conf {
            window_title: seedcade_shared::games::installed().name().into(),
            window_width: 1280,
            window_height: 720,
            high_dpi: true,
            icon: None,
            ..Default::default()
        },
        ..Default::default()
    }
}
