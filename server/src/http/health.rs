//! `/healthz` and `/readyz`.

use axum::{Router, extract::State, middleware, routing::get};

use super::{Code, Problem, guards};
use crate::{app::App, store};

pub(super) fn routes(app: &App) -> Router<App> {
    Router::new().route("/healthz", get("alive\n")).route(
        "/readyz",
        get(ready)
            .route_layer(middleware::from_fn_with_state((app.clone(), store::PATIENCE), guards::promptly)),
    )
}

/// A server is ready if a result that came now could be kept.
async fn ready(State(app): State<App>) -> Result<&'static str, Problem> {
    let results = &app.rooms.results;
    app.store.check_writable().await.map_err(|why| cannot_write("database", why))?;
    results.check_spool_writable().await.map_err(|why| cannot_write("data folder", why))?;
    // A nearly full disk can have room for the check and none for a result.
    if results.are_blocked() {
        return Err(cannot_write("database", "it does not take the results that are waiting"));
    }
    Ok("ready\n")
}

fn cannot_write(place: &str, why: impl std::fmt::Display) -> Problem {
    tracing::warn!("not ready: cannot write to the {place}: {why}");
    Problem::new(Code::Unavailable, format!("The server cannot write to its {place}."))
}
