//! Walks the router of a members-only server as a stranger. A new route fails this test unless it is closed, or is
//! listed here as well as in the gate.

use std::{collections::BTreeSet, future::pending};

use tempfile::TempDir;
use tokio::{net::TcpListener, task};
use ureq::http::Request;

use crate::{config::Config, http, rooms::RoomThreads, server::Server};

const METHODS: [&str; 6] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];
const OPEN: [&str; 9] = [
    "GET /",
    "GET /admin",
    "GET /admin/",
    "GET /healthz",
    "GET /readyz",
    "GET /ws",
    "POST /api/v1/tokens",
    "GET /remember/{origin}/token",
    "PUT /remember/{origin}/token",
];
const FILE_EXTENSIONS: [&str; 8] = ["css", "html", "js", "png", "svg", "txt", "wasm", "webmanifest"];

/// axum lists its routes only in its `Debug` text.
fn routes_of(router: &axum::Router) -> BTreeSet<String> {
    let text = format!("{router:?}");
    let quoted = text.split('"').skip(1).step_by(2);
    quoted.filter(|path| path.starts_with('/') && !path.contains("{*")).map(String::from).collect()
}

fn is_built_in_file(route: &str) -> bool {
    !route.starts_with("/api/")
        && route.rsplit_once('.').is_some_and(|(_, end)| FILE_EXTENSIONS.contains(&end))
}

#[tokio::test]
async fn a_stranger_is_refused_at_every_route_that_is_not_listed() {
    let folder = TempDir::new().unwrap();
    let flags =
        ["--members-only=on", "--admin-token=an-admin-token-for-tests", "--rate-limits=off", "--data-dir"];
    let config = Config::from_flags(flags.into_iter().chain(folder.path().to_str())).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let server = Server::new(config, listener, RoomThreads::on_current_runtime()).unwrap();
    let mut routes = routes_of(&http::router(server.app.clone()));
    tokio::spawn(server.run_until(pending::<()>()));
    for known in ["/api/v1/events", "/api/v1/admin/log", "/embed/{game}", "/leaderboard/style.css", "/ws"] {
        assert!(routes.contains(known), "the walk has missed {known}: {routes:?}");
    }
    routes.insert("/a/route/of/a/later/release".into());

    let walk = move || {
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).build().new_agent();
        let mut answered = BTreeSet::new();
        for (route, method) in routes.iter().flat_map(|route| METHODS.map(|method| (route, method))) {
            let url = format!("http://{address}{}", route.replace(['{', '}'], ""));
            let status =
                agent.run(Request::builder().method(method).uri(url).body("").unwrap()).unwrap().status();
            let method = method.replace("HEAD", "GET");
            if !(matches!(status.as_u16(), 401 | 405) || (method == "GET" && is_built_in_file(route))) {
                answered.insert(format!("{method} {route}"));
            }
        }
        answered
    };
    assert_eq!(task::spawn_blocking(walk).await.unwrap(), OPEN.map(String::from).into());
}
