//! The server inside another program, through the library's public API.

use serde_json::json;
use tempfile::TempDir;
use tokio::net::TcpStream;

use crate::{embedded::EmbeddedServer, harness::GAME};

#[tokio::test]
async fn run_stops_on_shutdown_and_the_next_run_resumes_its_rooms() {
    let folder = TempDir::new().unwrap();
    let first = EmbeddedServer::start(folder.path()).await;
    let mut player = first.hello(&first.new_token().await).await;
    let room = player.ask(json!({"quick": {"game": GAME}}), "lobby").await["room"].clone();

    let address = first.address.clone();
    first.stop().await.unwrap();
    assert_eq!(player.next("error").await["code"], "restarting");
    assert!(TcpStream::connect(address).await.is_err());

    let second = EmbeddedServer::start(folder.path()).await;
    second.hello(&player.token).await.join(room.as_str().unwrap()).await;
    second.stop().await.unwrap();
}

#[tokio::test]
async fn run_fails_while_another_server_has_the_data_folder() {
    let folder = TempDir::new().unwrap();
    let first = EmbeddedServer::start(folder.path()).await;
    first.new_token().await;
    let error = EmbeddedServer::start(folder.path()).await.stop().await.unwrap_err();
    assert!(error.to_string().contains("another server is using the data folder"), "{error}");
    first.stop().await.unwrap();
}

#[tokio::test]
async fn rooms_do_not_play_on_after_run_is_dropped() {
    let folder = TempDir::new().unwrap();
    let server = EmbeddedServer::start(folder.path()).await;
    let mut player = server.hello(&server.new_token().await).await;
    player.ask(json!({"quick": {"game": GAME}}), "lobby").await;
    server.task.abort();
    assert_eq!(player.next("error").await["code"], "restarting");
}
