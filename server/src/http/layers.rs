//! The middleware that requests pass through.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use axum::{
    Extension,
    body::Body,
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, Method, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use tower_http::cors::{Any, CorsLayer};

use super::{ApiError, extract};
use crate::{
    address,
    app::AppState,
    limits::{ConnectionPermit, Quota},
    metrics::METRICS,
    store,
};

const CONTENT_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; \
                              object-src 'none'; base-uri 'self'; form-action 'self'";

/// Marks a response that other sites may show in a frame.
#[derive(Clone, Copy)]
pub(super) struct Frameable;

/// Finds the client's address, applies its request limit, and counts the answer in the metrics.
pub(super) async fn apply_limits(
    Extension(permit): Extension<Arc<ConnectionPermit>>,
    route: Option<MatchedPath>,
    mut request: Request,
    next: Next,
) -> Response {
    let client = permit.client(request.headers_mut());
    let is_within_limits = client.spend(Quota::Requests).map_err(ApiError::from);
    let response = match is_within_limits
        .and(address::check_header_lengths(request.headers()).map_err(ApiError::bad_request))
    {
        Ok(()) => {
            request.extensions_mut().insert(client);
            next.run(request).await
        }
        Err(error) => error.into_response(),
    };
    let route = route.as_ref().map_or("none", MatchedPath::as_str);
    METRICS.requests.with_label_values(&[route, response.status().as_str()]).inc();
    response
}

/// Wraps a route that needs the database. The answer is 503 if the database is not open, or if the route
/// takes longer than its timeout.
pub(super) async fn require_database(
    State((app, timeout)): State<(AppState, Duration)>,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    // The body is read before the timeout starts, so that a slow sender is not mistaken for a slow database.
    let (parts, body) = request.into_parts();
    let body = extract::read_body(Request::from_parts(parts.clone(), body), &app).await?;
    app.require_open_database().await?;
    let answer = async { Ok(next.run(Request::from_parts(parts, Body::from(body))).await) };
    Ok(store::with_timeout(timeout, answer).await?)
}

pub(super) async fn add_security_headers(mut response: Response) -> Response {
    static NO_FRAMING: LazyLock<String> =
        LazyLock::new(|| format!("{CONTENT_POLICY}; frame-ancestors 'none'"));
    // Even `frame-ancestors *` would refuse a page that was opened from a file, so the directive is left out.
    let policy =
        if response.extensions().get::<Frameable>().is_some() { CONTENT_POLICY } else { &NO_FRAMING };
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A page's URL can hold a room's code, which other sites must not learn.
        (header::REFERRER_POLICY, "no-referrer"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Allows requests from any origin. That is safe for writes too, since they need a token and never use a
/// cookie. Credentials are not allowed, so another origin can read nothing with either of the server's cookies.
pub(super) fn cors() -> CorsLayer {
    CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE])
        .allow_headers([
            header::AUTHORIZATION,
            header::CONTENT_TYPE,
            header::IF_NONE_MATCH,
            extract::LAST_EVENT_ID,
        ])
        .expose_headers([
            header::RETRY_AFTER,
            header::CONTENT_DISPOSITION,
            header::WWW_AUTHENTICATE,
            header::ETAG,
        ])
}
