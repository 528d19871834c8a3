//! Keeps a copy of a browser's token in a cookie, because Safari deletes whatever a script has stored after
//! seven days without a visit. The cookie authorises nothing: this route only hands it back to the page.
//!
//! The cookie has no `Path`, so a browser sends it only to the folder of this route, whatever prefix a proxy
//! has added. Cookies are shared by all the ports of a host, so the page puts its scheme and port in that
//! folder's name, as in `remember/https-443/token`.

use axum::{
    Router,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};

use super::{
    ApiError,
    extract::{PathParams, bearer},
};
use crate::app::AppState;

const COOKIE: &str = "seedcade_token";
/// Browsers keep no cookie for longer than 400 days.
const KEPT_SECONDS: u32 = 400 * 24 * 60 * 60;
const LONGEST_TOKEN: usize = 128;
/// CORS does not allow this header, so only the server's own pages can make a browser send it.
const SAME_ORIGIN_HEADER: &str = "seedcade-same-origin";

pub(super) fn routes() -> Router<AppState> {
    Router::new().route("/remember/{origin}/token", get(recall).put(remember))
}

async fn remember(PathParams(origin): PathParams, headers: HeaderMap) -> Result<Response, ApiError> {
    require_same_origin(&headers)?;
    let token = bearer(&headers).filter(|token| is_well_formed(token));
    let token = token.ok_or_else(|| ApiError::bad_request("Send `Authorization: Bearer TOKEN`."))?;
    let secure = if origin.starts_with("https") { "; Secure" } else { "" };
    let cookie = format!("{COOKIE}={token}; Max-Age={KEPT_SECONDS}; HttpOnly; SameSite=Strict{secure}");
    Ok((StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie)]).into_response())
}

/// Answers with the token, or with an empty text if the browser has none.
async fn recall(headers: HeaderMap) -> Result<Response, ApiError> {
    require_same_origin(&headers)?;
    // One cookie that is not ASCII, set by another site on this host, must not hide ours.
    let cookies =
        headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let token = cookies
        .filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='))
        .find_map(|(name, value)| (name == COOKIE && is_well_formed(value)).then_some(value));
    Ok(([(header::CACHE_CONTROL, "no-store")], token.unwrap_or_default().to_owned()).into_response())
}

fn require_same_origin(headers: &HeaderMap) -> Result<(), ApiError> {
    let refusal = || ApiError::bad_request("Only the game's own page may use this address.");
    headers.contains_key(SAME_ORIGIN_HEADER).then_some(()).ok_or_else(refusal)
}

fn is_well_formed(token: &str) -> bool {
    (1..=LONGEST_TOKEN).contains(&token.len()) && token.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
