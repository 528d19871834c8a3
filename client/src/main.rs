//! The Seedcade client, native and in the browser.
//!
//! It holds no rules and decides nothing: it reads input, draws, and lets `seedcade_shared` predict.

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
mod local;
mod meter;
mod platform;
mod replay;
mod roster;
mod screens;
mod settings;
mod ui;
mod words;

use macroquad::{Window, conf::Conf, miniquad, window::next_frame};

use crate::{app::App, gfx::Renderer, platform::Platform};

fn main() {
    // Before the window opens, so that `--help` needs no display.
    let platform = Platform::new();
    Window::from_config(window(), async {
        macroquad::rand::srand((miniquad::date::now() * 1e6) as u64);
        let renderer = Renderer::new().expect("the graphics driver must support OpenGL 2");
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
        draw_call_vertex_capacity: Renderer::VERTEX_CAPACITY,
        draw_call_index_capacity: Renderer::INDEX_CAPACITY,
        ..Default::default()
    }
}
