//! `/api/v1/games`.

use axum::{Json, Router, routing::get};
use seedcade_shared::games;
use serde_json::{Value, json};

use crate::app::App;

pub(super) fn routes() -> Router<App> {
    Router::new().route("/games", get(list))
}

async fn list() -> Json<Value> {
    Json(json!({ "games": games::all().collect::<Vec<_>>() }))
}
