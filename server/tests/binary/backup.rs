//! `seedcade-server backup`.

use std::{fs, path::Path, process::Output, time::Duration};

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::time;

use crate::harness::{TestServer, command, text};

fn back_up(folder: &Path, file: &Path) -> Output {
    command().arg("backup").arg(file).arg("--data-dir").arg(folder).output().unwrap()
}

#[tokio::test]
async fn a_backup_that_is_made_while_people_play_restores_their_results_and_their_running_match() {
    let (server, restored) = (TestServer::start(&[]).await, TempDir::new().unwrap());
    let (file, [ada, ben]) = (restored.path().join("seedcade.sqlite"), server.players());
    assert!(back_up(server.folder.path(), &file).status.success());
    let played = server.win(&ada, &ben).await;
    let (room, [first, _second]) = server.duel().await;
    let mut database = server.database().await;
    // Rooms are stored once a second, and only a running match has a tail.
    let stored = async {
        let tails = "SELECT 1 FROM room_tails WHERE length(tail) > 0";
        while sqlx::raw_sql(tails).fetch_all(&mut database).await.unwrap().is_empty() {
            time::sleep(Duration::from_millis(50)).await;
        }
    };
    time::timeout(Duration::from_secs(30), stored).await.unwrap();

    // A writer is in the middle of a transaction, which the backup must neither wait for nor contain.
    sqlx::raw_sql("BEGIN IMMEDIATE; DELETE FROM replays").execute(&mut database).await.unwrap();
    let output = back_up(server.folder.path(), &file);
    sqlx::raw_sql("ROLLBACK").execute(&mut database).await.unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(fs::read_dir(&restored).unwrap().count(), 1);

    let restored = TestServer::start_in(restored, &[]).await;
    for path in
        [format!("/api/v1/matches/{}/replay", text(&played)), format!("/api/v1/players/{}", text(&ada["id"]))]
    {
        assert_eq!((restored.get(&path).status, restored.get(&path).bytes), (200, server.get(&path).bytes));
    }
    let lobby = restored.hello(&first.token).await.ask(json!({"join": {"room": room}}), "lobby").await;
    assert_ne!(lobby["playing"], Value::Null);
    server.win(&ben, &ada).await;
}

#[tokio::test]
async fn a_backup_that_cannot_be_made_says_why_and_replaces_nothing() {
    let (server, other) = (TestServer::start(&[]).await, TempDir::new().unwrap());
    let (folder, notes) = (server.folder.path(), other.path().join("notes.txt"));
    fs::write(&notes, "Not a backup").unwrap();
    let on_postgres = command().env("DATABASE_URL", "postgres://localhost/x").args(["backup", "x"]).output();
    for (output, words) in [
        (back_up(folder, &notes), "is no backup"),
        (back_up(folder, other.path()), "is no backup"),
        (back_up(folder, &folder.join(".").join("seedcade.sqlite")), "the server's own database"),
        (back_up(folder, &other.path().join("missing/backup.sqlite")), "cannot write"),
        (back_up(other.path(), &other.path().join("backup.sqlite")), "there is no database"),
        (on_postgres.unwrap(), "pg_dump"),
    ] {
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && said.contains(words) && said.lines().count() == 1,
            "{said}"
        );
    }
    assert_eq!(
        (fs::read_to_string(notes).unwrap().as_str(), fs::read_dir(&other).unwrap().count()),
        ("Not a backup", 1)
    );
}
