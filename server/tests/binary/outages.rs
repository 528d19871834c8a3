//! A database that starts late, stops or hangs.

use std::fs;

use serde_json::json;
use sqlx::{Connection, Executor, PgConnection};

use crate::{
    database_proxy::{DatabaseProxy, ProxyMode},
    harness::{GAME, METRICS, TestServer, command},
    postgres,
    restarts::rejoin,
};

async fn assert_unavailable(server: &TestServer) {
    assert_eq!(server.get("/healthz").status, 200);
    for path in ["/readyz", &format!("/api/v1/leaderboards/{GAME}"), "/leaderboard"] {
        assert_eq!(server.get(path).status, 503, "{path}");
    }
    let page = String::from_utf8(server.get("/leaderboard?game=acorn").bytes).unwrap();
    assert!(page.contains(r#"href="./leaderboard?game=acorn">Try again"#), "{page}");
    let mut stranger = server.socket("?format=json").await;
    assert_eq!(stranger.ask(json!({"hello": {"token": "sct_0"}}), "error").await["code"], "unavailable");
}

#[tokio::test]
async fn a_server_waits_for_a_database_that_starts_late() {
    let proxy = DatabaseProxy::new(ProxyMode::Cut).await;
    let server = TestServer::start(&[("DATABASE_URL", &proxy.url)]).await;
    let is_healthy =
        || command().args(["health", "--bind", &server.address]).output().unwrap().status.success();
    assert_unavailable(&server).await;
    assert!(!is_healthy() && server.log().contains("check that it is running"));
    proxy.set(ProxyMode::Open);
    server.until("readiness", |_| is_healthy()).await;
    server.duel().await;
}

#[tokio::test]
async fn a_server_answers_while_its_migration_waits_for_a_lock() {
    let database = postgres::fresh().await;
    drop(TestServer::start(&[("DATABASE_URL", &database.url)]).await);
    let mut holder = PgConnection::connect(&database.url).await.unwrap();
    holder.execute("BEGIN; LOCK TABLE _sqlx_migrations").await.unwrap();
    let server = TestServer::start(&[("DATABASE_URL", &database.url)]).await;
    assert_eq!([server.get("/healthz").status, server.get("/readyz").status], [200, 503]);
    assert!(server.log().contains("slow to open"));
    holder.close().await.unwrap();
    server.until("readiness", |server| server.get("/readyz").status == 200).await;
}

#[tokio::test]
async fn a_start_waits_for_a_lock_that_outlasts_the_limit_on_a_statement() {
    let database = postgres::fresh().await;
    let mut server = TestServer::start(&[("DATABASE_URL", &database.url)]).await;
    let mut holder = PgConnection::connect(&database.url).await.unwrap();
    holder.execute("BEGIN; LOCK TABLE room_tails IN SHARE MODE").await.unwrap();
    let (room, mut players) = server.duel().await;
    server.terminate().await;
    server.restart().await;
    assert!(server.log().contains("statement timeout"));
    holder.close().await.unwrap();
    server.until("readiness", |server| server.get("/readyz").status == 200).await;
    rejoin(&server, &room, &mut players).await;
}

async fn a_match_goes_on_and_its_result_waits(outage: ProxyMode) {
    let proxy = DatabaseProxy::new(ProxyMode::Open).await;
    let server = TestServer::start(&[("DATABASE_URL", &proxy.url), METRICS]).await;
    let (room, [first, mut second]) = server.duel().await;
    proxy.set(outage);

    let token = first.token.clone();
    drop(first);
    second.until("lobby", |lobby| lobby["seats"][0]["away"] == true).await;
    let mut first = server.seated_as(&room, &token).await;
    second.send(json!("leave")).await;
    let result = first.next("result").await;
    assert_unavailable(&server).await;
    assert_eq!(server.metric("results_waiting"), 1.0);

    proxy.set(ProxyMode::Open);
    assert_eq!(first.next("saved").await["match"], result["match"]);
    server.until("an empty spool", |server| server.metric("results_waiting") == 0.0).await;
}

#[tokio::test]
async fn a_result_waits_for_a_database_that_restarts() {
    a_match_goes_on_and_its_result_waits(ProxyMode::Cut).await;
}

#[tokio::test]
async fn a_result_waits_for_a_database_that_hangs() {
    a_match_goes_on_and_its_result_waits(ProxyMode::Frozen).await;
}

#[tokio::test]
async fn results_and_rooms_wait_in_the_data_folder_through_a_restart_and_are_stored_once() {
    let proxy = DatabaseProxy::new(ProxyMode::Open).await;
    let mut server = TestServer::start(&[("DATABASE_URL", &proxy.url)]).await;
    let ((room, mut players), (_, [mut winner, mut quitter])) = (server.duel().await, server.duel().await);
    proxy.set(ProxyMode::Frozen);
    quitter.send(json!("leave")).await;
    let result = winner.next("result").await;
    players[0].until("view", |view| view["tick"].as_u64() > Some(150)).await;
    server.terminate().await;

    // Leave a second copy of the result, as if the server had died before deleting a stored one's file. Also
    // leave a damaged file.
    let spool = server.folder.path().join("spool");
    let file = fs::read_dir(&spool).unwrap().next().unwrap().unwrap().path();
    fs::copy(&file, spool.join("again.json")).unwrap();
    fs::write(spool.join("0.json"), "{").unwrap();
    proxy.set(ProxyMode::Cut);
    server.restart().await;
    proxy.set(ProxyMode::Open);
    server.until("readiness", |server| server.get("/readyz").status == 200).await;

    assert!(rejoin(&server, &room, &mut players).await > 150);
    let entry = server.get(&format!("/api/v1/leaderboards/{GAME}?board=wins")).json["entries"][0].clone();
    assert_eq!(json!([entry["match"], entry["value"], entry["played"]]), json!([result["match"], 1, 1]));
    let left: Vec<_> = fs::read_dir(&spool).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(left, ["0.unreadable"]);
}

#[tokio::test]
async fn a_result_is_stored_even_if_the_spool_cannot_be_written() {
    let server = TestServer::start(&[]).await;
    fs::write(server.folder.path().join("spool"), "in the way").unwrap();
    let stored = server.win(&server.player(&json!({})), &server.player(&json!({}))).await;
    assert_eq!(server.get("/api/v1/matches").json["matches"][0]["id"], stored);
    assert!(server.log().contains("waits in memory alone"));
}
