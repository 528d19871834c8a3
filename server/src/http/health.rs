//! `/healthz` and `/readyz`.

use axum::{Router, extract::State, routing::get};

use super::Problem;
use crate::app::App;

pub(super) fn routes() -> Router<App> {
    Router::new().route("/healthz", get("alive\n")).route("/readyz", get(ready))
}

async fn ready(State(app): State<App>) -> Result<&'static str, Problem> {
    app.store.ping().await?;
    Ok("ready\n")
}
