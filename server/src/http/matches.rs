//! `/api/v1/matches/{id}`.

use axum::{Json, Router, extract::State, http::header, response::IntoResponse, routing::get};
use seedcade_shared::MatchId;
use serde_json::{Value, json};

use super::{Problem, extract::Segment};
use crate::{app::App, store::StoredMatch};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/matches/{id}", get(show)).route("/matches/{id}/replay", get(download))
}

async fn show(State(app): State<App>, Segment(id): Segment) -> Result<Json<Value>, Problem> {
    let StoredMatch { replay, ended, unranked, players } = find(&app, &id).await?;
    let setup = replay.setup();
    Ok(Json(json!({
        "id": replay.id(),
        "game": setup.game,
        "revision": setup.revision,
        "seed": setup.seed,
        "settings": setup.settings,
        "ticks": replay.ticks(),
        "at": ended,
        "unranked": unranked,
        "standings": replay.standings(),
        "players": players,
    })))
}

async fn download(State(app): State<App>, Segment(id): Segment) -> Result<impl IntoResponse, Problem> {
    let replay = find(&app, &id).await?.replay;
    let disposition = format!("attachment; filename=\"{}.seedcade\"", replay.id());
    Ok(([(header::CONTENT_DISPOSITION, disposition)], replay.to_bytes()))
}

async fn find(app: &App, id: &str) -> Result<StoredMatch, Problem> {
    let id: MatchId = id.parse()?;
    app.store
        .find_match(id)
        .await?
        .ok_or_else(|| Problem::not_found(format!("No finished match has the id {id}.")))
}
