//! On a members-only server, keeps strangers from every route that is not listed here.

use std::{collections::HashSet, sync::LazyLock};

use axum::{
    Extension,
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, Method, Uri, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use seedcade_shared::PlayerId;

use super::{ApiError, ApiErrorCode, assets, extract, key_cookie, pages};
use crate::{
    app::AppState,
    flag_values,
    limits::ClientLimiter,
    secrets::SecretKind,
    store::{Change, REQUEST_TIMEOUT, with_timeout},
};

const OPEN_ROUTES: [(Method, &str); 12] = [
    (Method::GET, "/healthz"),
    (Method::GET, "/readyz"),
    // These pages hold no data. Their scripts ask for it.
    (Method::GET, "/"),
    (Method::GET, "/admin"),
    (Method::GET, "/admin/"),
    // The ways in.
    (Method::POST, "/api/v1/players"),
    (Method::POST, "/api/v1/tokens"),
    (Method::GET, "/remember/{origin}/token"),
    (Method::PUT, "/remember/{origin}/token"),
    // A socket shows its token in its first message.
    (Method::GET, "/ws"),
    // These check the token themselves, since a banned player may use them.
    (Method::DELETE, "/api/v1/players/me"),
    (Method::GET, "/api/v1/players/me/data"),
];
/// The routes under this have a stricter guard of their own.
const ADMIN_ROUTES: &str = "/api/v1/admin/";
const KEY_PARAMETER: &str = "key";

/// The scripts, styles and pictures, which are the same on every server.
static OPEN_FILES: LazyLock<HashSet<String>> =
    LazyLock::new(|| assets::paths().chain(pages::file_paths()).collect());

/// Whoever has been let in with a token or a key. A stream keeps this, and asks whether it still holds.
#[derive(Clone)]
pub(super) struct Reader {
    secret: String,
    id: PlayerId,
}

impl Reader {
    /// Whether the reader may be told of this change, and of those after it. A ban, a deletion and the revoking
    /// of a key each cause an event, so this holds on every node of a cluster.
    pub(super) async fn may_read_after(&self, change: &Change, app: &AppState) -> bool {
        let is_news =
            *change == Change::BoardsChanged || *change == (Change::PlayerDeleted { player: self.id });
        !is_news || self.may_still_read(app).await
    }

    pub(super) async fn may_still_read(&self, app: &AppState) -> bool {
        matches!(with_timeout(REQUEST_TIMEOUT, app.players.look_up(&self.secret)).await, Ok(Some(_)))
    }
}

pub(super) async fn keep_strangers_out(
    State(app): State<AppState>,
    Extension(client): Extension<ClientLimiter>,
    route: Option<MatchedPath>,
    mut request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    // An open server drops the key too, so that an embed goes on working when its server is opened.
    let key = take_key(request.uri_mut());
    let method = if request.method() == Method::HEAD { Method::GET } else { request.method().clone() };
    let route = route.as_ref().map_or("", MatchedPath::as_str);
    if !app.access.is_members_only() || is_open(&method, route) {
        return Ok(next.run(request).await);
    }
    let is_read = method == Method::GET;
    let headers = request.headers();
    // Another site can make a browser send a link or a cookie, so those count only for reading.
    let reader = match (extract::bearer(headers), key.as_deref(), key_cookie::read(headers)) {
        (Some(secret), ..) => by_header(&app, &client, secret, is_read).await?,
        (None, Some(key), _) if is_read => {
            Some(by_key(&app, &client, key).await?.ok_or_else(unknown_secret)?)
        }
        (None, None, Some(key)) if is_read => match by_key(&app, &client, key).await? {
            None => return Ok((key_cookie::remove(headers), stranger()).into_response()),
            reader => reader,
        },
        _ => return Err(stranger()),
    };
    let mut response = match key.filter(|_| route.starts_with("/leaderboard") && extract::wants_html(headers))
    {
        // The page's links then work too, and its address can be passed on without the key.
        Some(key) if reader.as_ref().is_some_and(|reader| reader.secret == key) => {
            (key_cookie::set(headers, &key), Redirect::to(&relative(request.uri()))).into_response()
        }
        _ => {
            reader.into_iter().for_each(|reader| _ = request.extensions_mut().insert(reader));
            next.run(request).await
        }
    };
    // A shared cache, such as Cloudflare's, must not give a member's answer to a stranger.
    response.headers_mut().append(header::CACHE_CONTROL, HeaderValue::from_static("private"));
    Ok(response)
}

fn is_open(method: &Method, route: &str) -> bool {
    OPEN_ROUTES.iter().any(|open| (&open.0, open.1) == (method, route))
        || (method == Method::GET && OPEN_FILES.contains(route))
        || route.starts_with(ADMIN_ROUTES)
}

/// Returns `None` for the admin.
async fn by_header(
    app: &AppState,
    client: &ClientLimiter,
    sent: &str,
    is_read: bool,
) -> Result<Option<Reader>, ApiError> {
    let secret = flag_values::unquote(sent);
    let Some(kind) = SecretKind::of(secret) else {
        let is_admin = async { Ok::<_, ApiError>(app.access.is_admin_token(secret).then_some(None)) };
        return client.guess(is_admin).await?.ok_or_else(unknown_secret);
    };
    let reader = identify(app, client, secret).await?.ok_or_else(unknown_secret)?;
    if kind != SecretKind::Token && !is_read {
        return Err(ApiError::new(ApiErrorCode::ReadOnly, "That key can only read."));
    }
    Ok(Some(reader))
}

/// A link can end up in a history or a log, so a secret that can do more than read is not taken from one.
async fn by_key(app: &AppState, client: &ClientLimiter, key: &str) -> Result<Option<Reader>, ApiError> {
    match SecretKind::of(key) {
        Some(SecretKind::PageKey | SecretKind::ReadKey) => identify(app, client, key).await,
        Some(SecretKind::Token) | None => client.guess(async { Ok(None) }).await,
    }
}

async fn identify(app: &AppState, client: &ClientLimiter, secret: &str) -> Result<Option<Reader>, ApiError> {
    app.require_open_database().await?;
    let found = app.players.identify::<ApiError>(secret, client).await?;
    Ok(found.map(|found| Reader { secret: secret.into(), id: found.player().id }))
}

pub(super) fn stranger() -> ApiError {
    ApiError::new(ApiErrorCode::MembersOnly, "This arcade is for its members. Ask its host for an invite.")
}

fn unknown_secret() -> ApiError {
    ApiError::new(
        ApiErrorCode::BadToken,
        "This arcade does not know that token or key. It may have been revoked.",
    )
}

/// Removes the key from a query, so that no handler refuses it or repeats it in a link.
fn take_key(uri: &mut Uri) -> Option<String> {
    let is_key = |pair: &&str| pair.split('=').next() == Some(KEY_PARAMETER);
    let query = uri.query()?;
    let (_, key) = url::form_urlencoded::parse(query.split('&').find(is_key)?.as_bytes()).next()?;
    let key = flag_values::unquote(&key).to_owned();
    let others = Vec::from_iter(query.split('&').filter(|pair| !is_key(pair))).join("&");
    let mark = if others.is_empty() { "" } else { "?" };
    *uri = format!("{}{mark}{others}", uri.path()).parse().ok()?;
    Some(key)
}

/// The address as a link from itself, which holds behind a proxy that adds a prefix.
fn relative(uri: &Uri) -> String {
    let file = uri.path().rsplit('/').next().unwrap_or_default();
    format!("./{file}{}", uri.query().map(|query| format!("?{query}")).unwrap_or_default())
}
