//! What the server says when it starts, or cannot.

use crate::harness::{Server, command};

#[tokio::test]
async fn it_prints_its_address_and_a_qr_code() {
    let server = Server::start(&[]).await;
    server.wait_for_log("█▀").await;
    assert!(server.log().contains(&format!("Seedcade is at http://{}/\n", server.address)));
}

#[tokio::test]
async fn a_start_that_cannot_work_says_why_and_keeps_the_password_to_itself() {
    let running = Server::start(&[]).await;
    let file = running.folder.path().join("log").display().to_string();
    for (arguments, cause) in [
        (["--bind", &running.address], "--bind"),
        (["--data-dir", &file], "--data-dir"),
        (["--public-url", "example.org"], "https://example.org/"),
        (["--database-url", "mysql://me:hunter2@127.0.0.1/db"], "postgres://"),
        (["--database-url", "postgres://me:hunter2@127.0.0.1:port/db"], "invalid port"),
    ] {
        let output = command().env("SEEDCADE_BIND", "127.0.0.1:0").args(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause) && !said.contains("hunter2"), "{said}");
    }
}
