//! The cookie with which a browser reads the pages of a members-only server. It holds a key that can only read.

use axum::http::{HeaderMap, HeaderName, header};

use super::extract;
use crate::{address, secrets::SecretHash};

/// Browsers keep no cookie for longer than 400 days.
pub(super) const KEPT_SECONDS: u32 = 400 * 24 * 60 * 60;

type SetCookie = [(HeaderName, String); 1];

pub(super) fn read(request: &HeaderMap) -> Option<&str> {
    extract::cookies(request, &name(request)).next()
}

/// The key must have been checked, since it goes into the header as it is.
pub(super) fn set(request: &HeaderMap, key: &str) -> SetCookie {
    write(request, key, KEPT_SECONDS)
}

pub(super) fn remove(request: &HeaderMap) -> SetCookie {
    write(request, "", 0)
}

/// With `SameSite=Lax`, a link from a chat opens its page, and another site's frame or form gets no cookie.
fn write(request: &HeaderMap, key: &str, seconds: u32) -> SetCookie {
    let is_secure = address::requested_root(request).is_some_and(|root| root.scheme() == "https");
    let secure = if is_secure { "; Secure" } else { "" };
    let cookie =
        format!("{}={key}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{secure}", name(request));
    [(header::SET_COOKIE, cookie)]
}

/// All the ports and paths of a host share their cookies, so each arcade's has a name of its own.
fn name(request: &HeaderMap) -> String {
    let root = address::requested_root(request).map(String::from).unwrap_or_default();
    format!("seedcade_key_{}", &SecretHash::of(&root).as_str()[..8])
}
