//! `/api/v1/leaderboards/{game}`.

use axum::{Json, Router, extract::State, routing::get};
use seedcade_shared::games;
use serde::{Deserialize, Serialize};

use super::{
    Problem,
    extract::{Query, Segment},
};
use crate::{
    app::App,
    store::{Board, Entry, Start},
};

const DEFAULT_LIMIT: u32 = 50;
const MAX_LIMIT: u32 = 200;
const COUNTS: &str = "Each player's best score in a ranked match: default settings, a seed that the server drew, \
                      and no easy bot.";

pub(super) fn routes() -> Router<App> {
    Router::new().route("/leaderboards/{game}", get(page))
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Score,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Period {
    #[default]
    All,
}

/// Anything else is refused, so that no query is silently answered as another.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Params {
    board: Kind,
    period: Period,
    limit: Option<u32>,
    cursor: Option<String>,
    around: Option<String>,
}

#[derive(Serialize)]
struct Answer {
    board: Kind,
    period: Period,
    counts: &'static str,
    entries: Vec<Entry>,
    total: i64,
    next: Option<String>,
    previous: Option<String>,
}

async fn page(
    State(app): State<App>,
    Segment(game): Segment,
    Query(params): Query<Params>,
) -> Result<Json<Answer>, Problem> {
    let game = games::find(&game).map_err(Problem::not_found)?;
    let limit = params.limit.unwrap_or(DEFAULT_LIMIT);
    if !(1..=MAX_LIMIT).contains(&limit) {
        return Err(Problem::bad_request(format!("`limit` goes from 1 to {MAX_LIMIT}, not {limit}.")));
    }
    let start = match (params.cursor, params.around) {
        (None, None) => Start::Top,
        (Some(cursor), None) => Start::At(cursor.parse().map_err(Problem::bad_request)?),
        (None, Some(player)) => Start::Around(player.parse()?),
        (Some(_), Some(_)) => return Err(Problem::bad_request("Give `cursor` or `around`, not both.")),
    };
    let page = app.store.page(&Board::best_scores(game.id), start, limit).await?;
    let page = page.ok_or_else(|| Problem::not_found("That player is not on this board."))?;
    Ok(Json(Answer {
        board: params.board,
        period: params.period,
        counts: COUNTS,
        entries: page.entries,
        total: page.total,
        next: page.next.map(|cursor| cursor.to_string()),
        previous: page.previous.map(|cursor| cursor.to_string()),
    }))
}
