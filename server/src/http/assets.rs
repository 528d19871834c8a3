//! Serves the browser client, which a build script compressed and built into the server.
//!
//! The page loads its files from `client/VERSION/`, where `VERSION` is a hash of them all. No other version's
//! folder exists, so a browser can never put together a client from the files of two versions.

use std::{borrow::Cow, sync::OnceLock};

use axum::{
    Router,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use maud::html;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::extract::listed;
use crate::{app::AppState, branding};

const PAGE: &str = "index.html";
const MANIFEST: &str = "manifest.webmanifest";
const NO_CLIENT_PAGE: &str = include_str!("../../web/no-client.html");
/// This makes browsers check the ETag every time, so that they never run an old client after an upgrade.
pub(super) const ALWAYS_CHECK: &str = "no-cache";
/// It is private because a page learns of an upgrade from the 404 of its own folder, which a proxy's copy would hide.
const NEVER_CHANGES: &str = "private, max-age=31536000, immutable";

/// The files of a browser client. [`browser_client!`](crate::browser_client) makes one.
pub struct BrowserClient {
    version: &'static str,
    assets: Vec<Asset>,
}

/// The name, media type and ETag of a file, and its bytes: plain, in gzip and in Brotli.
type BundledFile = ([&'static str; 3], [&'static [u8]; 3]);

pub(super) struct Asset {
    name: &'static str,
    content_type: &'static str,
    /// A weak ETag, because the same one stands for all the encodings.
    etag: &'static str,
    plain: &'static [u8],
    /// Its compressed copies by their encodings, best first.
    encoded: Vec<(&'static str, &'static [u8])>,
}

/// The [`BrowserClient`] that this crate's build script made with `seedcade_bundle::browser_client`.
#[macro_export]
macro_rules! browser_client {
    () => {
        $crate::BrowserClient::from_bundle(include!(concat!(
            env!("OUT_DIR", "this crate needs a build.rs that calls seedcade_bundle::browser_client"),
            "/browser_client.rs"
        )))
    };
}

static CLIENT: OnceLock<BrowserClient> = OnceLock::new();

impl BrowserClient {
    /// Only the macro calls this, with what `seedcade-bundle` of the same version wrote.
    #[doc(hidden)]
    pub fn from_bundle((version, files): (&'static str, &[BundledFile])) -> Self {
        let asset = |&([name, content_type, etag], [plain, gzip, brotli]): &BundledFile| Asset {
            name,
            content_type,
            etag,
            plain,
            encoded: vec![("br", brotli), ("gzip", gzip)],
        };
        Self { version, assets: files.iter().map(asset).collect() }
    }

    /// Makes this the client that every server of the process serves, unless it has one already.
    pub(crate) fn install(self) -> &'static Self {
        CLIENT.get_or_init(|| self.completed())
    }

    fn completed(mut self) -> Self {
        if self.assets.is_empty() {
            self.assets.push(Asset::of_text(PAGE, "text/html; charset=utf-8", NO_CLIENT_PAGE.into()));
        }
        for asset in self.assets.iter_mut().filter(|_| !branding::is_seedcade()) {
            let renamed = match asset.name {
                PAGE => asset.text().replace(branding::SEEDCADE, &html! { (branding::name()) }.0),
                MANIFEST => asset
                    .text()
                    .replace(&json!(branding::SEEDCADE).to_string(), &json!(branding::name()).to_string()),
                _ => continue,
            };
            *asset = Asset::of_text(asset.name, asset.content_type, renamed);
        }
        self
    }
}

fn client() -> &'static BrowserClient {
    CLIENT.get().unwrap_or_else(|| browser_client!().install())
}

/// Whether there is more than the page that says how to get a client.
pub(crate) fn has_client() -> bool {
    client().assets.len() > 1
}

pub(super) fn routes() -> Router<AppState> {
    let served = client().assets.iter().flat_map(|asset| asset.paths().map(move |path| (path, asset)));
    served.fold(Router::new(), |router, ((path, caching), asset)| {
        router.route(&path, get(async move |headers: HeaderMap| asset.respond(&headers, caching)))
    })
}

pub(super) fn paths() -> impl Iterator<Item = String> {
    client().assets.iter().flat_map(Asset::paths).map(|(path, _)| path)
}

/// The page that loads the client. It has no route at `/` here, because `pages` fits it to the link.
pub(super) fn page() -> &'static Asset {
    client().assets.iter().find(|asset| asset.name == PAGE).expect("every build has a page")
}

impl Asset {
    /// A file that is too small to be worth compressing at run time.
    fn of_text(name: &'static str, content_type: &'static str, text: String) -> Self {
        let etag = format!("W/\"{}\"", hex::encode(&Sha256::digest(&text)[..8])).leak();
        Self { name, content_type, etag, plain: text.leak().as_bytes(), encoded: Vec::new() }
    }

    /// Each path, with its `Cache-Control`.
    fn paths(&self) -> impl Iterator<Item = (String, &'static str)> {
        let at_root = (self.name != PAGE).then(|| (format!("/{}", self.name), ALWAYS_CHECK));
        at_root.into_iter().chain([(format!("/client/{}/{}", client().version, self.name), NEVER_CHANGES)])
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
        let encoded = self.encoded.iter().copied().find(|(name, _)| accepts(request, name));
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
