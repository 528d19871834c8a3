//! Extractors like axum's, except that each refuses a request with an [`ApiError`] that names the cause.

use std::convert::Infallible;

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Request},
    http::{HeaderMap, HeaderName, StatusCode, header, request::Parts},
};
use seedcade_shared::{MatchId, PlayerId, protocol};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{ApiError, ApiErrorCode};
use crate::{
    app::AppState,
    metrics::METRICS,
    players,
    secrets::{SecretHash, SecretKind},
};

/// The header with which a browser resumes a stream of events.
pub(super) const LAST_EVENT_ID: HeaderName = HeaderName::from_static("last-event-id");

/// A JSON body. The content type is ignored, because `curl -d` sends the wrong one. An empty body counts as
/// `{}`.
pub(super) struct JsonBody<T>(pub(super) T);

impl<T: DeserializeOwned> FromRequest<AppState> for JsonBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &AppState) -> Result<Self, ApiError> {
        let bytes = read_body(request, app).await?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        let object: Option<Map<_, _>> = serde_json::from_slice(if json.is_empty() { b"null" } else { json })
            .map_err(|why| unreadable("body", why))?;
        let mut body = Value::Object(object.unwrap_or_default());
        drop_zero_fractions(&mut body);
        serde_path_to_error::deserialize(body).map(Self).map_err(|why| unreadable("body", why))
    }
}

/// Reads the whole body, within the limits on its size and on the time that it may take.
pub(super) async fn read_body(request: Request, app: &AppState) -> Result<Bytes, ApiError> {
    let limits = &app.limiter.limits;
    let read = tokio::time::timeout(limits.hello_timeout(), Bytes::from_request(request, app)).await;
    let too_slow = |_| {
        ApiError::new(ApiErrorCode::TooSlow, format!("A body must arrive within {} s.", limits.hello_seconds))
    };
    read.map_err(too_slow)?.map_err(|refusal| match refusal.status() {
        StatusCode::PAYLOAD_TOO_LARGE => {
            METRICS.refused("max-body-bytes");
            ApiError::new(
                ApiErrorCode::TooLarge,
                format!("A body may be at most {} bytes.", limits.max_body_bytes),
            )
        }
        _ => ApiError::bad_request(refusal.body_text()),
    })
}

/// Turns `2.0` into `2`. JSON Schema counts both as integers, and some languages write every number with a
/// fraction.
fn drop_zero_fractions(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(drop_zero_fractions),
        Value::Array(items) => items.iter_mut().for_each(drop_zero_fractions),
        _ => {
            if let Some(float) =
                value.as_f64().filter(|&float| value.is_f64() && float as i64 as f64 == float)
            {
                *value = (float as i64).into();
            }
        }
    }
}

/// Some of the query's parameters. A handler may take several of these, each with its own parameters.
pub(crate) struct QueryParams<T>(pub(crate) T);

impl<T: DeserializeOwned> FromRequestParts<AppState> for QueryParams<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &AppState) -> Result<Self, ApiError> {
        Self::parse(parts.uri.query().unwrap_or_default())
    }
}

impl<T: DeserializeOwned> QueryParams<T> {
    pub(super) fn parse(query: &str) -> Result<Self, ApiError> {
        // The parser would replace bad bytes with U+FFFD, and the answer would be about another name.
        percent_encoding::percent_decode_str(query)
            .decode_utf8()
            .map_err(|_| unreadable("query", "it is not UTF-8"))?;
        let pairs = serde_urlencoded::Deserializer::new(url::form_urlencoded::parse(query.as_bytes()));
        serde_path_to_error::deserialize(pairs).map(Self).map_err(|why| unreadable("query", why))
    }
}

fn unreadable(part: &str, why: impl ToString) -> ApiError {
    ApiError::bad_request(format!("The {part} cannot be read: {}.", why.to_string().trim_end_matches('.')))
}

/// The variable parts of a route's path, as text.
pub(super) struct PathParams<T = String>(pub(super) T);

impl<T: DeserializeOwned + Send> FromRequestParts<AppState> for PathParams<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &AppState) -> Result<Self, ApiError> {
        let path = axum::extract::Path::from_request_parts(parts, app).await;
        path.map(|path| Self(path.0)).map_err(|refusal| ApiError::bad_request(refusal.body_text()))
    }
}

/// The player whose token the request carries. A banned player is refused.
pub(super) struct BearerPlayer(pub(super) protocol::Player);

impl FromRequestParts<AppState> for BearerPlayer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &AppState) -> Result<Self, ApiError> {
        let found = app.players.recognise(bearer_token(&parts.headers)?).await?;
        Ok(Self(found.ok_or_else(players::unknown_token)?.player()))
    }
}

/// The id of the player whose token the request carries, even if they are banned.
pub(super) struct AccountOwner(pub(super) PlayerId);

impl FromRequestParts<AppState> for AccountOwner {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &AppState) -> Result<Self, ApiError> {
        let found = app.store.player_by_token(&SecretHash::of(bearer_token(&parts.headers)?)).await?;
        Ok(Self(found.ok_or_else(players::unknown_token)?.0.id))
    }
}

/// The bearer token, unless it is only a key.
pub(super) fn bearer_token(headers: &HeaderMap) -> Result<&str, ApiError> {
    let is_key =
        |sent: &&str| matches!(SecretKind::of(sent), Some(SecretKind::PageKey | SecretKind::ReadKey));
    let detail = "Send `Authorization: Bearer TOKEN`, with a token from POST /api/v1/players.";
    bearer(headers).filter(|sent| !is_key(sent)).ok_or_else(|| ApiError::new(ApiErrorCode::BadToken, detail))
}

/// Whether a browser is asking for a page to show.
pub(super) fn wants_html(request: &HeaderMap) -> bool {
    listed(request, header::ACCEPT).any(|kind| kind.contains("text/html"))
}

/// The values of the cookies that have this name.
pub(super) fn cookies<'a>(request: &'a HeaderMap, wanted: &str) -> impl Iterator<Item = &'a str> {
    // One cookie that is not ASCII, set by another site on this host, must not hide ours.
    let all =
        request.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let pairs = all.filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='));
    pairs.filter_map(move |(name, value)| (name == wanted).then_some(value))
}

/// The items of a header that is a list, such as `Accept`.
pub(super) fn listed(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = request.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}

pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

/// Makes the links in an answer. It holds the server's root URL, which ends in `/`.
#[derive(Clone)]
pub(super) struct Links(pub(super) String);

impl Links {
    /// Relative links, for a page whose `<base>` is the server's root.
    pub(super) fn relative() -> Self {
        Self("./".into())
    }

    pub(super) fn replay(&self, id: MatchId) -> String {
        format!("{}api/v1/matches/{id}/replay", self.0)
    }

    pub(super) fn watch(&self, id: MatchId) -> String {
        format!("{}?replay={id}", self.0)
    }
}

impl FromRequestParts<AppState> for Links {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &AppState) -> Result<Self, Infallible> {
        Ok(Self(app.address.for_links(&parts.headers)))
    }
}
