//! Builds an arcade's browser client into its server, so that the server installs as one file.
//!
//! This is the whole `build.rs` of a server:
//!
//! ```no_run
//! fn main() {
//!     seedcade_bundle::browser_client("my-client");
//! }
//! ```
//!
//! The server's `main` then gets the files from `seedcade_server::browser_client!()`.

#![warn(missing_docs)]
#![expect(clippy::needless_doctest_main, reason = "the example is a whole file")]

mod cargo;
mod files;
mod icons;
mod output;

use std::env;

pub use output::Compression;

/// Compiles `package` for the browser, and stores it with its page for the server to include.
///
/// `package` is in the server's workspace, and has one program, which calls `seedcade_client::run_arcade`. It is
/// compiled again whenever its source changes. A release build of the server gets a smaller download.
///
/// Without Rust's `wasm32-unknown-unknown` target, the build warns, and the server has a page that says what to
/// install. Set `SEEDCADE_REQUIRE_WEB=1` to make that an error. Any other failure fails the build.
pub fn browser_client(package: &str) {
    browser_client_with(package, Compression::Usual);
}

/// Like [`browser_client`], with a choice of how hard a release build compresses the files.
pub fn browser_client_with(package: &str, compression: Compression) {
    report(bundle(package, compression));
}

/// Stores no files, for a server that is to have no browser client.
pub fn no_browser_client() {
    report(output::write(Vec::new(), None));
}

fn bundle(package: &str, compression: Compression) -> cargo::Result<()> {
    if cargo::is_linting() || !cargo::has_wasm_target()? {
        return output::write(Vec::new(), None);
    }
    let is_release = env::var("PROFILE")? == "release";
    let client = cargo::build(package, if is_release { "web" } else { "web-quick" })?;
    output::write(files::of(&client)?, is_release.then_some(compression))
}

fn report(result: cargo::Result<()>) {
    for line in result.err().iter().flat_map(|why| Vec::from_iter(why.to_string().lines().map(String::from)))
    {
        println!("cargo::error={line}");
    }
}
