//! Serves the browser client, which the build script compressed and built into the server.
//!
//! The page loads its files from `client/VERSION/`, where `VERSION` is a hash of them all. No other version's
//! folder exists, so a browser can never put together a client from the files of two versions.

use std::borrow::Cow;

use axum::{
    Router,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};

use super::extract::listed;
use crate::app::AppState;

const PAGE: &str = "index.html";
/// This makes browsers check the ETag every time, so that they never run an old client after an upgrade.
pub(super) const ALWAYS_CHECK: &str = "no-cache";
/// It is private because a page learns of an upgrade from the 404 of its own folder, which a proxy's copy would hide.
const NEVER_CHANGES: &str = "private, max-age=31536000, immutable";

pub(super) struct Asset {
    name: &'static str,
    content_type: &'static str,
    /// A weak ETag, because the same one stands for all three encodings.
    etag: &'static str,
    plain: &'static [u8],
    gzip: &'static [u8],
    brotli: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub(super) fn routes() -> Router<AppState> {
    let served = ASSETS.iter().flat_map(|asset| asset.paths().map(move |path| (path, asset)));
    served.fold(Router::new(), |router, ((path, caching), asset)| {
        router.route(&path, get(async move |headers: HeaderMap| asset.respond(&headers, caching)))
    })
}

pub(super) fn paths() -> impl Iterator<Item = String> {
    ASSETS.iter().flat_map(Asset::paths).map(|(path, _)| path)
}

/// The page that loads the client. It has no route at `/` here, because `pages` fits it to the link.
pub(super) fn page() -> &'static Asset {
    ASSETS.iter().find(|asset| asset.name == PAGE).expect("every build has a page")
}

impl Asset {
    /// Each path, with its `Cache-Control`.
    fn paths(&self) -> impl Iterator<Item = (String, &'static str)> {
        let at_root = (self.name != PAGE).then(|| (format!("/{}", self.name), ALWAYS_CHECK));
        at_root.into_iter().chain([(format!("/client/{VERSION}/{}", self.name), NEVER_CHANGES)])
    }

    pub(super) fn text(&self) -> Cow<'static, str> {
        String::from_utf8_lossy(self.plain)
    }

    pub(super) fn respond(&self, request: &HeaderMap, cache_control: &'static str) -> Response {
        let caching = [
            (header::ETAG, self.etag),
            (header::CACHE_CONTROL, cache_control),
            (header::VARY, "accept-encoding"),
        ];
        if listed(request, header::IF_NONE_MATCH).any(|etag| self.etag.ends_with(etag) && !etag.is_empty()) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let encoded =
            [("br", self.brotli), ("gzip", self.gzip)].into_iter().find(|(name, _)| accepts(request, name));
        let encoding = encoded.map(|(name, _)| [(header::CONTENT_ENCODING, name)]);
        let body = encoded.map_or(self.plain, |(_, bytes)| bytes);
        (caching, [(header::CONTENT_TYPE, self.content_type)], encoding, body).into_response()
    }
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    listed(request, header::ACCEPT_ENCODING).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        name.trim().eq_ignore_ascii_case(encoding)
            && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}
