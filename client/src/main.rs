//! The `seedcade` program, for the desktop and for the browser.

fn main() {
    seedcade_client::run();
}
