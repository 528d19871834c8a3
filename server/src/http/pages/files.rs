//! The stylesheets, scripts and pictures of the pages.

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
    bytes: &'static [u8],
}

const CSS: &str = "text/css; charset=utf-8";
const JS: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";

macro_rules! script {
    ($name:literal) => {
        StaticFile::new($name, JS, include_bytes!(concat!("../../../web/", $name)))
    };
}

pub(super) const FRAME_STYLE: StaticFile =
    StaticFile::new("frame.css", CSS, include_bytes!("../../../web/frame.css"));
pub(super) const PAGE_STYLE: StaticFile = StaticFile::new(
    "style.css",
    CSS,
    concat!(include_str!("../../../web/common.css"), include_str!("../../../web/pages.css")).as_bytes(),
);
pub(super) const API_STYLE: StaticFile =
    StaticFile::new("api.css", CSS, include_bytes!("../../../web/api.css"));
pub(super) const LOGO: StaticFile = StaticFile::new("logo.svg", SVG, include_bytes!("../../../web/logo.svg"));
pub(super) const GAME_ICONS: StaticFile =
    StaticFile::new("games.svg", SVG, include_bytes!("../../../web/games.svg"));
pub(super) const EMBED_STYLE: StaticFile = StaticFile::new(
    "embed.css",
    CSS,
    concat!(include_str!("../../../web/common.css"), include_str!("../../../web/embed.css")).as_bytes(),
);
pub(super) const LIVE_SCRIPT: StaticFile = script!("live.js");
pub(super) const PREVIEW: StaticFile =
    StaticFile::new("preview.png", "image/png", include_bytes!(concat!(env!("OUT_DIR"), "/preview.png")));
pub(super) const MEMBER_SCRIPT: StaticFile = script!("member.js");
pub(super) const ADMIN_STYLE: StaticFile =
    StaticFile::new("admin.css", CSS, include_bytes!("../../../web/admin/style.css"));
pub(super) const ADMIN_SCRIPT: StaticFile = script!("admin/main.js");
/// The scripts that have no name here are imported by the others.
const ALL: &[StaticFile] = &[
    FRAME_STYLE,
    PAGE_STYLE,
    API_STYLE,
    EMBED_STYLE,
    ADMIN_STYLE,
    LOGO,
    GAME_ICONS,
    PREVIEW,
    LIVE_SCRIPT,
    MEMBER_SCRIPT,
    ADMIN_SCRIPT,
    script!("feed.js"),
    script!("patch.js"),
    script!("admin/api.js"),
    script!("admin/dialogs.js"),
    script!("admin/dom.js"),
    script!("admin/health.js"),
    script!("admin/invites.js"),
    script!("admin/keys.js"),
    script!("admin/log.js"),
    script!("admin/player.js"),
    script!("admin/players.js"),
    script!("admin/rooms.js"),
    script!("admin/seasons.js"),
    script!("admin/wording.js"),
];

/// A part of the files' addresses. It changes whenever a file does, so browsers can keep the files for good.
/// The page that says "too many requests" then keeps its style, though a request for that would be refused too.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    hex::encode(&Sha256::digest(Vec::from_iter(ALL.iter().map(|file| file.bytes)).concat())[..4])
});

impl StaticFile {
    const fn new(name: &'static str, content_type: &'static str, bytes: &'static [u8]) -> Self {
        Self { name, content_type, bytes }
    }

    fn path(self) -> String {
        format!("/{self}").split('?').next().unwrap_or_default().into()
    }
}

impl fmt::Display for StaticFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.content_type {
            // A script's imports keep its folder but not its query.
            JS => write!(formatter, "leaderboard/{}/{}", *VERSION, self.name),
            _ => write!(formatter, "leaderboard/{}?{}", self.name, *VERSION),
        }
    }
}

pub(super) fn has_game_icon(id: &str) -> bool {
    static IDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
        let svg = str::from_utf8(GAME_ICONS.bytes).expect("the icons are text");
        svg.split("<g id=\"").skip(1).filter_map(|group| Some(group.split_once("\">")?.0)).collect()
    });
    IDS.contains(&id)
}

pub(in crate::http) fn paths() -> impl Iterator<Item = String> {
    ALL.iter().map(|file| file.path())
}

pub(super) fn routes() -> Router<AppState> {
    ALL.iter().copied().fold(Router::new(), |router, file @ StaticFile { content_type, bytes, .. }| {
        let address = format!("/{file}");
        let serve = async move |uri: Uri| {
            let is_current = uri.path_and_query().is_some_and(|asked| *asked == address);
            let caching = if is_current { "max-age=31536000, immutable" } else { "no-cache" };
            ([(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, caching)], bytes)
        };
        router.route(&file.path(), get(serve))
    })
}

#[cfg(test)]
mod tests {
    use seedcade_shared::games;

    use super::*;

    #[test]
    fn every_game_has_an_icon_and_a_colour() {
        let style = String::from_utf8_lossy(PAGE_STYLE.bytes);
        for game in games::all() {
            assert!(has_game_icon(game.id), "{}", game.id);
            assert!(style.contains(&format!("[data-game=\"{}\"]", game.id)), "{}", game.id);
        }
    }
}
