//! `/api/v1/players`.

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    routing::{patch, post},
};
use seedcade_shared::protocol::Player;
use serde::{Deserialize, Serialize};

use super::{
    Problem,
    extract::{Body, Caller},
};
use crate::{app::App, names::Name};

pub(super) fn routes() -> Router<App> {
    Router::new().route("/players", post(create)).route("/players/me", patch(rename))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewPlayer {
    name: Option<String>,
}

#[derive(Serialize)]
struct Created {
    #[serde(flatten)]
    player: Player,
    token: String,
}

async fn create(
    State(app): State<App>,
    Body(new): Body<NewPlayer>,
) -> Result<(StatusCode, Json<Created>), Problem> {
    let (player, token) = app.players.create(new.name.as_deref().map(Name::parse).transpose()?).await?;
    Ok((StatusCode::CREATED, Json(Created { player, token })))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewName {
    name: String,
}

async fn rename(
    State(app): State<App>,
    Caller(caller): Caller,
    Body(new): Body<NewName>,
) -> Result<Json<Player>, Problem> {
    let player = app.players.rename(&caller, &Name::parse(&new.name)?).await?;
    app.rooms.renamed(&player).await;
    Ok(Json(player))
}
