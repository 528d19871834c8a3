//! `/api/v1/rooms`.

use axum::{
    Json, Router,
    extract::State,
    http::{HeaderMap, StatusCode},
    routing::get,
};
use seedcade_shared::{
    RoomCode,
    room::{RoomConfig, Summary},
};
use serde::Serialize;

use super::{
    Problem,
    extract::{Body, Caller},
};
use crate::app::App;

pub(super) fn routes() -> Router<App> {
    Router::new().route("/rooms", get(list).post(create))
}

#[derive(Serialize)]
struct Created {
    code: RoomCode,
    url: String,
}

async fn create(
    State(app): State<App>,
    _: Caller,
    headers: HeaderMap,
    Body(config): Body<RoomConfig>,
) -> Result<(StatusCode, Json<Created>), Problem> {
    let code = app.rooms.create(&config)?.code;
    let url = format!("{}?room={code}", app.address.for_visitor(&headers));
    Ok((StatusCode::CREATED, Json(Created { code, url })))
}

#[derive(Serialize)]
struct Listed {
    rooms: Vec<Summary>,
}

async fn list(State(app): State<App>) -> Json<Listed> {
    Json(Listed { rooms: app.rooms.public() })
}
