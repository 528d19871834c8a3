//! Keeps a copy of a browser's token in a cookie, because Safari deletes whatever a script has stored after
//! seven days without a visit. The cookie authorises nothing: this route only hands it back to the page.
//!
//! The cookie has no `Path`, so a browser sends it only to the folder of this route, whatever prefix a proxy
//! has added. Cookies are shared by all the ports of a host, so the page puts its scheme and port in that
//! folder's name, as in `remember/https-443/token`.
//!
//! The game calls this route whenever it starts, so a members-only server sets the cookie for its pages here too.

use axum::{
    Extension, Router,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{AppendHeaders, IntoResponse, Response},
    routing::get,
};

use super::{
    ApiError,
    extract::{PathParams, bearer, cookies},
    key_cookie::{self, KEPT_SECONDS},
};
use crate::{
    app::AppState,
    limits::ClientLimiter,
    secrets::SecretKind,
    store::{REQUEST_TIMEOUT, with_timeout},
};

const COOKIE: &str = "seedcade_token";
const LONGEST_TOKEN: usize = 128;
/// CORS does not allow this header, so only the server's own pages can make a browser send it.
const SAME_ORIGIN_HEADER: &str = "seedcade-same-origin";

pub(super) fn routes() -> Router<AppState> {
    Router::new().route("/remember/{origin}/token", get(recall).put(remember))
}

async fn remember(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    PathParams(origin): PathParams,
    headers: HeaderMap,
) -> Result<Response, ApiError> {
    require_same_origin(&headers)?;
    let token = bearer(&headers).filter(|token| is_well_formed(token));
    let token = token.ok_or_else(|| ApiError::bad_request("Send `Authorization: Bearer TOKEN`."))?;
    let secure = if origin.starts_with("https") { "; Secure" } else { "" };
    let cookie = format!("{COOKIE}={token}; Max-Age={KEPT_SECONDS}; HttpOnly; SameSite=Strict{secure}");
    let for_pages = key_for_pages(&app, &client, token).await.map(|key| key_cookie::set(&headers, &key));
    let cookies = [(header::SET_COOKIE, cookie)].into_iter().chain(for_pages.into_iter().flatten());
    Ok((StatusCode::NO_CONTENT, AppendHeaders(cookies)).into_response())
}

/// If this fails, the page that a stranger is shown tries again.
async fn key_for_pages(app: &AppState, client: &ClientLimiter, secret: &str) -> Option<String> {
    app.access.is_members_only().then_some(())?;
    app.players.identify::<ApiError>(secret, client).await.ok()??;
    match SecretKind::of(secret)? {
        SecretKind::Token => with_timeout(REQUEST_TIMEOUT, app.players.page_key(secret)).await.ok(),
        SecretKind::PageKey | SecretKind::ReadKey => Some(secret.into()),
    }
}

/// Answers with the token, or with an empty text if the browser has none.
async fn recall(headers: HeaderMap) -> Result<Response, ApiError> {
    require_same_origin(&headers)?;
    let token = cookies(&headers, COOKIE).find(|token| is_well_formed(token));
    Ok(([(header::CACHE_CONTROL, "no-store")], token.unwrap_or_default().to_owned()).into_response())
}

fn require_same_origin(headers: &HeaderMap) -> Result<(), ApiError> {
    let refusal = || ApiError::bad_request("Only the game's own page may use this address.");
    headers.contains_key(SAME_ORIGIN_HEADER).then_some(()).ok_or_else(refusal)
}

fn is_well_formed(token: &str) -> bool {
    (1..=LONGEST_TOKEN).contains(&token.len()) && token.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
