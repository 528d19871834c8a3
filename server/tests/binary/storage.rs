//! Storage that is full, read-only, damaged, emptied, restored, or left behind by a killed server.

use std::{fs, path::PathBuf};

use serde_json::json;
use sha2::{Digest, Sha384};

use crate::{
    database_proxy::{DatabaseProxy, ProxyMode},
    harness::{METRICS, TestServer, on_both_databases, refusal_to_start},
    postgres,
};

fn sqlite_file(server: &TestServer) -> PathBuf {
    server.folder.path().join("seedcade.sqlite")
}

fn stored_matches(server: &TestServer) -> usize {
    server.get("/api/v1/matches").json["matches"].as_array().unwrap().len()
}

async fn with_a_stored_match() -> TestServer {
    let mut server = TestServer::start(&[]).await;
    let [winner, loser] = server.players();
    server.win(&winner, &loser).await;
    server.terminate().await;
    server
}

#[tokio::test]
async fn on_a_full_disk_the_server_is_not_ready_and_stores_its_result_once_there_is_room() {
    let server = TestServer::start(&[METRICS]).await;
    let (_, [mut winner, mut loser]) = server.duel().await;
    server.fill_disk();
    assert_eq!([server.get("/readyz").status, server.get("/api/v1/matches").status], [503, 200]);
    loser.send(json!("leave")).await;
    server.wait_for_log("cannot store a result yet").await;

    server.free_disk();
    winner.next("saved").await;
    assert_eq!((server.get("/readyz").status, server.metric("results_set_aside")), (200, 0.0));
    assert_eq!(fs::read_dir(server.folder.path().join("spool")).unwrap().count(), 0);
}

#[tokio::test]
async fn an_exit_that_loses_a_result_says_so_and_fails() {
    let mut server = TestServer::start(&[]).await;
    let (_, [mut winner, mut loser]) = server.duel().await;
    server.fill_disk();
    loser.send(json!("leave")).await;
    winner.next("result").await;
    assert!(!server.stop("TERM").await.success());
    server.wait_for_log("results are lost: 1").await;
    assert!(!server.log().contains("waits in the data folder"));
}

#[tokio::test]
async fn a_result_that_only_memory_held_is_spooled_at_the_exit_if_there_is_room_by_then() {
    let proxy = DatabaseProxy::new(ProxyMode::Open).await;
    let mut server = TestServer::start(&[("DATABASE_URL", &proxy.url)]).await;
    let (_, [_winner, mut loser]) = server.duel().await;
    server.fill_disk();
    assert_eq!(server.get("/readyz").json["detail"], "The server cannot write to its data folder.");
    proxy.set(ProxyMode::Cut);
    loser.send(json!("leave")).await;
    server.wait_for_log("waits in memory alone").await;
    server.free_disk();
    server.terminate().await;
    proxy.set(ProxyMode::Open);
    server.restart().await;
    assert_eq!(stored_matches(&server), 1);
}

#[tokio::test]
async fn a_read_only_database_makes_the_server_not_ready_until_it_is_writable_again() {
    let database = postgres::fresh().await;
    let server = TestServer::start(&[("DATABASE_URL", &database.url), METRICS]).await;
    let (_, [mut winner, mut loser]) = server.duel().await;
    let name = database.url.rsplit('/').next().unwrap();
    let set = |value| {
        format!("BEGIN READ WRITE; ALTER DATABASE {name} SET default_transaction_read_only = {value}; COMMIT")
    };
    database.run(&set("on")).await;
    database
        .run("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()")
        .await;
    loser.send(json!("leave")).await;
    server.wait_for_log("cannot store a result yet").await;
    assert_eq!([server.get("/readyz").status, server.get("/api/v1/matches").status], [503, 200]);

    database.run(&set("off")).await;
    winner.next("saved").await;
    assert_eq!((server.get("/readyz").status, server.metric("results_set_aside")), (200, 0.0));
}

#[tokio::test]
async fn a_clean_stop_leaves_one_complete_file_so_a_copy_of_it_is_a_backup() {
    let mut server = with_a_stored_match().await;
    // The server is stopped several times, because one that does not wait for SQLite would still pass now and
    // then.
    for _ in 0..8 {
        server.restart().await;
        server.terminate().await;
        let names = fs::read_dir(server.folder.path()).unwrap().map(|file| file.unwrap().file_name());
        let of_database: Vec<_> = names.filter(|name| name.to_string_lossy().contains("sqlite")).collect();
        assert_eq!(of_database, ["seedcade.sqlite"]);
    }
    let backup = fs::read(sqlite_file(&server)).unwrap();

    server.restart().await;
    let [winner, loser] = server.players();
    server.win(&winner, &loser).await;
    server.terminate().await;
    fs::write(sqlite_file(&server), backup).unwrap();
    server.restart().await;
    assert_eq!((stored_matches(&server), server.log().contains("WARN")), (1, false));
}

#[tokio::test]
async fn a_damaged_database_stops_the_start_with_one_line_that_names_the_file() {
    let server = with_a_stored_match().await;
    let (file, sound) = (sqlite_file(&server), fs::read(sqlite_file(&server)).unwrap());
    let with_zeros = |at: usize| [&sound[..at], &[0; 4096], &sound[at + 4096..]].concat();
    let no_database = b"This is no database. ".repeat(300);
    for damaged in [no_database, sound[..sound.len() / 2].to_vec(), with_zeros(0), with_zeros(12 * 4096)] {
        fs::write(&file, &damaged).unwrap();
        let said = server.refusal_to_start();
        assert!(said.contains(file.to_str().unwrap()) && said.contains("damaged"), "{said}");
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
}

#[tokio::test]
async fn an_emptied_database_does_not_pass_for_new() {
    const WARNING: &str = "is empty, although this data folder has been used before";
    on_both_databases(async |mut server| {
        assert!(!server.log().contains(WARNING));
        server.terminate().await;
        if server.is_on_postgres() {
            server.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public").await;
        } else {
            fs::write(sqlite_file(&server), "").unwrap();
        }
        server.restart().await;
        assert!(server.log().contains(WARNING));
    })
    .await;
}

#[tokio::test]
async fn a_start_that_failed_does_not_make_the_next_take_a_new_database_for_an_emptied_one() {
    let (folder, url) = (tempfile::TempDir::new().unwrap(), postgres::fresh().await.url);
    refusal_to_start(folder.path(), &[("DATABASE_URL".into(), format!("{url}_missing"))]);
    assert!(!TestServer::start_in(folder, &[("DATABASE_URL", &url)]).await.log().contains("is empty"));
}

#[tokio::test]
async fn a_start_after_a_kill_warns_that_the_log_would_undo_a_restore() {
    let mut server = TestServer::start(&[]).await;
    server.restart().await;
    assert!(
        server.log().contains("seedcade.sqlite-wal") && server.log().contains("just put a backup in place")
    );
}

#[tokio::test]
async fn a_log_that_a_kill_left_is_not_thrown_away_with_an_emptied_file() {
    let mut server = TestServer::start(&[]).await;
    server.stop("KILL").await;
    fs::write(sqlite_file(&server), "").unwrap();
    assert!(server.refusal_to_start().contains("its -wal file is not"));
    assert!(fs::metadata(sqlite_file(&server).with_extension("sqlite-wal")).unwrap().len() > 0);
}

#[tokio::test]
async fn a_draft_that_a_kill_left_is_stored_if_it_is_complete_and_else_deleted() {
    let proxy = DatabaseProxy::new(ProxyMode::Open).await;
    let mut server = TestServer::start(&[("DATABASE_URL", &proxy.url)]).await;
    let (_, [_winner, mut loser]) = server.duel().await;
    proxy.set(ProxyMode::Cut);
    loser.send(json!("leave")).await;
    server.wait_for_log("cannot store a result yet").await;
    server.stop("KILL").await;

    let spool = server.folder.path().join("spool");
    let file = fs::read_dir(&spool).unwrap().next().unwrap().unwrap().path();
    let half = fs::read(&file).unwrap()[..50].to_vec();
    let partial = [spool.join("0.draft"), server.folder.path().join("rooms.draft")];
    partial.iter().for_each(|draft| fs::write(draft, &half).unwrap());
    fs::rename(&file, file.with_extension("draft")).unwrap();
    proxy.set(ProxyMode::Open);
    server.restart().await;
    assert_eq!(
        (stored_matches(&server), fs::read_dir(&spool).unwrap().count(), partial[1].exists()),
        (1, 0, false)
    );
}

#[tokio::test]
async fn a_database_that_was_migrated_from_a_windows_checkout_is_accepted_and_an_altered_one_is_not() {
    on_both_databases(async |mut server| {
        server.terminate().await;
        let set_checksum = async |server: &TestServer, sql: String| {
            let digits = hex::encode(Sha384::digest(sql));
            let bytes =
                if server.is_on_postgres() { format!("'\\x{digits}'") } else { format!("x'{digits}'") };
            server.sql(&format!("UPDATE _sqlx_migrations SET checksum = {bytes} WHERE version = 2")).await;
        };
        let released = include_str!("../../../migrations/0002_rooms_and_bans.sql");
        set_checksum(&server, released.replace('\n', "\r\n")).await;
        server.restart().await;
        server.terminate().await;
        set_checksum(&server, released.replace("rooms", "halls")).await;
        assert!(server.refusal_to_start().contains("migration 2"));
    })
    .await;
}
