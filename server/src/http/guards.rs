//! What every request passes on its way in and out.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension,
    body::Body,
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{Problem, extract};
use crate::{
    address,
    app::App,
    limits::{Pass, Quota},
    metrics::METRICS,
    store,
};

const CONTENT_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; \
                              object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'";

/// Finds out who is asking, and holds them to their limit.
pub(super) async fn admit(
    Extension(pass): Extension<Arc<Pass>>,
    route: Option<MatchedPath>,
    mut request: Request,
    next: Next,
) -> Response {
    let visitor = pass.visitor(request.headers_mut());
    let is_within_limits = visitor.spend(Quota::Requests).map_err(Problem::from);
    let response = match is_within_limits.and(address::check(request.headers()).map_err(Problem::bad_request))
    {
        Ok(()) => {
            request.extensions_mut().insert(visitor);
            next.run(request).await
        }
        Err(problem) => problem.into_response(),
    };
    let route = route.as_ref().map_or("none", MatchedPath::as_str);
    METRICS.requests.with_label_values(&[route, response.status().as_str()]).inc();
    response
}

/// For routes that need the database: 503 while it is not open, or once it has hung for too long.
pub(super) async fn promptly(
    State((app, patience)): State<(App, Duration)>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    // First, so that a slow sender is not taken for a slow database.
    let (parts, body) = request.into_parts();
    let body = extract::read_body(Request::from_parts(parts.clone(), body), &app).await?;
    app.check_open().await?;
    let answer = async { Ok(next.run(Request::from_parts(parts, Body::from(body))).await) };
    Ok(store::within(patience, answer).await?)
}

pub(super) async fn secure(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A page's address can hold a room's code.
        (header::REFERRER_POLICY, "no-referrer"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
