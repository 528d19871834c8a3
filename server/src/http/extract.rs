//! Extractors whose refusals are problem documents that name the cause.

use std::sync::Arc;

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Request},
    http::{StatusCode, header, request::Parts},
};
use serde::de::DeserializeOwned;

use super::{MAX_BODY_BYTES, Problem};
use crate::{app::App, players::Identity};

/// A JSON body, whatever content type it claims: `curl -d` sends the wrong one. No body counts as `{}`.
pub(crate) struct Body<T>(pub(crate) T);

impl<T: DeserializeOwned> FromRequest<App> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let bytes = Bytes::from_request(request, app).await.map_err(|refusal| match refusal.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => {
                Problem::new(status, format!("A body may be at most {MAX_BODY_BYTES} bytes."))
            }
            status => Problem::new(status, refusal.body_text()),
        })?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        let unreadable = |why: &dyn ToString| {
            Problem::bad_request(format!("The body cannot be read: {}.", why.to_string()))
        };
        let object: serde_json::Map<_, _> =
            serde_json::from_slice(if json.is_empty() { b"{}" } else { json })
                .map_err(|why| unreadable(&why))?;
        serde_path_to_error::deserialize(serde_json::Value::Object(object))
            .map(Self)
            .map_err(|why| unreadable(&why))
    }
}

pub(crate) struct Query<T>(pub(crate) T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query.map(|query| Self(query.0)).map_err(|refusal| Problem::bad_request(refusal.body_text()))
    }
}

/// The one variable part of a route's path.
pub(crate) struct Segment(pub(crate) String);

impl FromRequestParts<App> for Segment {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let path = axum::extract::Path::from_request_parts(parts, app).await;
        path.map(|path| Self(path.0)).map_err(|refusal| Problem::bad_request(refusal.body_text()))
    }
}

/// The player whose token the request carries.
pub(crate) struct Caller(pub(crate) Arc<Identity>);

impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let header =
            parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
        let Some((_, token)) = header.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) else {
            let detail = "Send `Authorization: Bearer TOKEN`, with a token from POST /api/v1/players.";
            return Err(Problem::new(StatusCode::UNAUTHORIZED, detail));
        };
        Ok(Self(app.players.identify(token.trim()).await?))
    }
}
