//! What the server says when it starts, or cannot.

use tempfile::TempDir;

use crate::{
    harness::{Server, command},
    postgres,
};

#[tokio::test]
async fn it_prints_its_address_and_a_qr_code() {
    let server = Server::start(&[]).await;
    server.wait_for_log("█▀").await;
    assert!(server.log().contains(&format!("Seedcade is at http://{}/\n", server.address)));
}

#[tokio::test]
async fn a_start_that_cannot_work_says_what_to_do_in_one_line_and_keeps_secrets_to_itself() {
    let (running, free) = (Server::start(&[]).await, TempDir::new().unwrap());
    let held = running.folder.path().display().to_string();
    let newer = postgres::fresh().await;
    drop(Server::start(&[("DATABASE_URL", &newer.url)]).await);
    newer.run("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 1").await;
    for (arguments, cause) in [
        (["--bind", &running.address], "with --bind"),
        (["--metrics-bind", &running.address], "with --metrics-bind"),
        (["--data-dir", &format!("{held}/log")], "--data-dir"),
        (["--data-dir", &held], "another server is using"),
        (["--public-url", "example.org"], "https://example.org/"),
        (["--trusted-proxy", "10.0.0.1,nginx"], "10.0.0.0/8"),
        (["--rate-limits", "yes"], "on, off"),
        (["--max-rooms", "0"], "--max-rooms"),
        (["--admin-token", "hunter2"], "16 or more"),
        (["--log-level", "loud"], "--log-level"),
        (["--bind", "postgres://me:hunter2@127.0.0.1/db"], "--bind"),
        (["--database-url", "mysql://me:hunter2@127.0.0.1/db"], "postgres://"),
        (["--database-url", "postgres://me:hunter2@127.0.0.1:port/db"], "invalid port"),
        (["--database-url", &format!("{}_missing", newer.url)], "does not exist"),
        (["--database-url", &newer.url], "newer Seedcade"),
    ] {
        let mut command = command();
        let output = command
            .env("SEEDCADE_BIND", "127.0.0.1:0")
            .env("SEEDCADE_DATA_DIR", free.path())
            .args(arguments)
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && said.contains(cause) && !said.contains("hunter2"), "{said}");
        assert_eq!((said.lines().count(), output.stdout.len()), (1, 0), "{said}");
    }
}

#[tokio::test]
async fn an_empty_variable_counts_as_unset() {
    let names =
        ["SEEDCADE_PUBLIC_URL", "SEEDCADE_ADMIN_TOKEN", "SEEDCADE_TRUSTED_PROXY", "SEEDCADE_MAX_ROOMS"];
    assert_eq!(Server::start(&names.map(|name| (name, ""))).await.get("/readyz").status, 200);
}

#[test]
fn every_setting_is_in_the_hosting_guide_and_is_a_variable_too() {
    let help = String::from_utf8(command().arg("--help").output().unwrap().stdout).unwrap();
    let flags: Vec<_> =
        help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next()).collect();
    assert!(flags.len() > 20);
    for flag in flags {
        assert!(include_str!("../../../docs/hosting.md").contains(&format!("`--{flag}`")), "{flag}");
        assert!(help.contains(&format!("SEEDCADE_{}", flag.to_uppercase().replace('-', "_"))), "{flag}");
    }
}
