//! The stylesheets and pictures of the pages.

use std::{fmt, sync::LazyLock};

use axum::{
    Router,
    http::{Uri, header},
    routing::get,
};
use sha2::{Digest, Sha256};

use crate::app::AppState;

/// It displays as its address, relative to the server's root.
#[derive(Clone, Copy)]
pub(super) struct StaticFile {
    name: &'static str,
    content_type: &'static str,
    text: &'static str,
}

const CSS: &str = "text/css; charset=utf-8";
const SVG: &str = "image/svg+xml";

pub(super) const FRAME_STYLE: StaticFile =
    StaticFile::new("frame.css", CSS, include_str!("../../../web/frame.css"));
pub(super) const PAGE_STYLE: StaticFile =
    StaticFile::new("style.css", CSS, include_str!("../../../web/pages.css"));
pub(super) const API_STYLE: StaticFile =
    StaticFile::new("api.css", CSS, include_str!("../../../web/api.css"));
pub(super) const LOGO: StaticFile = StaticFile::new("logo.svg", SVG, include_str!("../../../web/logo.svg"));
pub(super) const GAME_ICONS: StaticFile =
    StaticFile::new("games.svg", SVG, include_str!("../../../web/games.svg"));
const ALL: [StaticFile; 5] = [FRAME_STYLE, PAGE_STYLE, API_STYLE, LOGO, GAME_ICONS];

/// The query in the files' addresses. It changes whenever a file does, so browsers can keep the files for good.
/// The page that says "too many requests" then keeps its style, though a request for that would be refused too.
static VERSION: LazyLock<String> =
    LazyLock::new(|| hex::encode(&Sha256::digest(ALL.map(|file| file.text).concat())[..4]));

impl StaticFile {
    const fn new(name: &'static str, content_type: &'static str, text: &'static str) -> Self {
        Self { name, content_type, text }
    }
}

impl fmt::Display for StaticFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "leaderboard/{}?{}", self.name, *VERSION)
    }
}

pub(super) fn routes() -> Router<AppState> {
    ALL.into_iter().fold(Router::new(), |router, StaticFile { name, content_type, text }| {
        let serve = async move |uri: Uri| {
            let is_current = uri.query() == Some(VERSION.as_str());
            let caching = if is_current { "max-age=31536000, immutable" } else { "no-cache" };
            ([(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, caching)], text)
        };
        router.route(&format!("/leaderboard/{name}"), get(serve))
    })
}

#[cfg(test)]
mod tests {
    use seedcade_shared::games;

    use super::*;

    #[test]
    fn every_game_has_an_icon_and_a_colour() {
        for game in games::all() {
            assert!(GAME_ICONS.text.contains(&format!("id=\"{}\"", game.id)), "{}", game.id);
            assert!(PAGE_STYLE.text.contains(&format!("[data-game=\"{}\"]", game.id)), "{}", game.id);
        }
    }
}
