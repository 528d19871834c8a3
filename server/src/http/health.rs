//! `/healthz` and `/readyz`.

use axum::{Router, extract::State, middleware, routing::get};

use super::{Problem, guards};
use crate::{app::App, store};

pub(super) fn routes(app: &App) -> Router<App> {
    Router::new().route("/healthz", get("alive\n")).route(
        "/readyz",
        get(ready)
            .route_layer(middleware::from_fn_with_state((app.clone(), store::PATIENCE), guards::promptly)),
    )
}

async fn ready(State(app): State<App>) -> Result<&'static str, Problem> {
    app.store.ping().await?;
    Ok("ready\n")
}
