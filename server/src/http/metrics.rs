//! `/metrics`, which has a listener of its own so that the public cannot read it.

use axum::{Router, extract::State, http::header, response::IntoResponse, routing::get};

use crate::{app::AppState, metrics::METRICS};

pub(crate) fn metrics_router(app: AppState) -> Router {
    Router::new().route("/metrics", get(scrape)).with_state(app)
}

/// Brings the gauges up to date, and answers with all the metrics.
async fn scrape(State(app): State<AppState>) -> impl IntoResponse {
    let (rooms, results) = (app.rooms.all(), app.results.counts());
    METRICS.connections.set(app.limiter.connections().into());
    METRICS.sockets.set(app.sockets.len() as i64);
    METRICS.rooms.set(rooms.len() as i64);
    METRICS.matches.set(rooms.iter().filter(|room| room.playing).count() as i64);
    let loads: Vec<_> = app.rooms.threads.loads().collect();
    METRICS.load.set(loads.iter().map(|load| f64::from(load.busy)).sum::<f64>() / loads.len() as f64);
    METRICS.shedding.set(loads.iter().map(|load| load.shedding as i64).max().unwrap_or(0));
    METRICS.results_waiting.set(results.waiting as i64);
    METRICS.results_set_aside.set(results.set_aside as i64);
    if let Some(node) = app.router.cluster() {
        METRICS.cluster_nodes.set(node.live_nodes() as i64);
        METRICS.lease_held.set(node.holds_lease().into());
    }
    ([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], METRICS.encode())
}
