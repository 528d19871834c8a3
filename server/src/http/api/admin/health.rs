//! The few figures by which a host can tell that all is well.

use std::collections::HashSet;

use axum::{Json, extract::State};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};

use crate::{
    app::AppState,
    metrics::METRICS,
    store::{REQUEST_TIMEOUT, StoreError, with_timeout},
};

pub(super) fn routes() -> OpenApiRouter<AppState> {
    OpenApiRouter::new().routes(routes!(get_health))
}

/// In a cluster, the figures that say "this server" are those of the node that answered.
#[derive(Serialize, ToSchema)]
#[schema(as = Health)]
struct HealthJson {
    version: &'static str,
    members_only: bool,
    room_invites: bool,
    /// The server's address as other devices reach it.
    url: String,
    /// The players and screens that are in a room, or are connected to this server.
    players_online: usize,
    rooms: usize,
    /// How many of the rooms are in a match.
    matches: usize,
    /// How often this server's rooms have had work to do since it started.
    room_wakes: u64,
    /// How many of those were over 16 ms late.
    late_wakes: u64,
    /// The results that this server has yet to store, those that it has set aside included.
    results_waiting: usize,
    /// The nodes of the cluster, or null if this is a lone server.
    #[schema(required)]
    nodes: Option<usize>,
    /// It is null while the database does not answer.
    #[schema(required)]
    database: Option<DatabaseJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = DatabaseHealth)]
struct DatabaseJson {
    /// `sqlite` or `postgresql`.
    kind: &'static str,
    bytes: i64,
    /// Whether matches are still being voided or rated again, or a season is being filled.
    updating: bool,
}

/// Read the server's health
///
/// It answers even while the database does not.
#[utoipa::path(
    get, path = "/api/v1/admin/health", tag = "Admin", security(("admin_token" = [])),
    responses((status = 200, description = "The figures", body = HealthJson)),
)]
async fn get_health(State(app): State<AppState>, headers: axum::http::HeaderMap) -> Json<HealthJson> {
    let (rooms, database) = tokio::join!(
        with_timeout(REQUEST_TIMEOUT, app.router.all()),
        with_timeout(REQUEST_TIMEOUT, read_database(&app))
    );
    let rooms = rooms.unwrap_or_else(|_| app.rooms.all());
    let in_rooms = rooms.iter().flat_map(|room| room.members.iter().copied());
    let (results, (room_wakes, late_wakes)) = (app.results.counts(), METRICS.wakes());
    Json(HealthJson {
        version: env!("CARGO_PKG_VERSION"),
        members_only: app.access.is_members_only(),
        room_invites: app.access.has_room_invites(),
        url: app.address.for_invite(&headers),
        players_online: in_rooms.chain(app.players.connected()).collect::<HashSet<_>>().len(),
        rooms: rooms.len(),
        matches: rooms.iter().filter(|room| room.playing).count(),
        room_wakes,
        late_wakes,
        results_waiting: results.waiting + results.set_aside,
        nodes: app.router.cluster().map(|node| node.live_nodes()),
        database: database.ok(),
    })
}

async fn read_database(app: &AppState) -> Result<DatabaseJson, StoreError> {
    Ok(DatabaseJson {
        kind: if app.store.is_sqlite() { "sqlite" } else { "postgresql" },
        bytes: app.store.size_in_bytes().await?,
        updating: app.store.has_backlog().await?,
    })
}
