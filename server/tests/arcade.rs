//! A server with an arcade of its own. A process has one arcade, so this test has a program to itself.

use seedcade_server::{Config, browser_client};
use seedcade_shared::Arcade;
use serde_json::Value;
use tokio::{net::TcpListener, sync::oneshot, task};

#[tokio::test]
async fn an_arcade_has_its_own_name_and_only_its_own_games() {
    let twice = Arcade::new("den", "The Den").built_in("hoshi").built_in("hoshi");
    let error = seedcade_server::install(twice, browser_client!()).unwrap_err().to_string();
    assert!(error.contains("the game \"Hoshi\" (hoshi) cannot be added"), "{error}");
    seedcade_server::install(Arcade::new("den", "Ada's <Den>").built_in("hoshi"), browser_client!()).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let config = Config::from_flags(["--data-dir", folder.path().to_str().unwrap()]).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (address, (shutdown, signal)) = (listener.local_addr().unwrap(), oneshot::channel::<()>());
    let server = tokio::spawn(seedcade_server::run(config, listener, signal));
    let get = async |path: &str| {
        let request = ureq::get(format!("http://{address}/{path}"));
        // The server runs on this thread, so the request must block another.
        task::spawn_blocking(|| request.call().unwrap().body_mut().read_to_string().unwrap()).await.unwrap()
    };

    let json = async |path| serde_json::from_str::<Value>(&get(path).await).unwrap();
    let games = json("api/v1/games").await["games"].take();
    assert_eq!(Vec::from_iter(games.as_array().unwrap().iter().map(|game| &game["id"])), ["hoshi"]);
    assert_eq!(json("manifest.webmanifest").await["name"], "Ada's <Den>");
    for page in ["", "leaderboard", "leaderboard/overall", "leaderboard/matches", "leaderboard/seasons"] {
        let html = get(page).await;
        assert!(html.contains("&lt;Den&gt;") && !html.contains("<Den>"), "/{page}: {html}");
        assert!(!html.contains("Five Point Five"), "/{page}: {html}");
    }
    drop(shutdown);
    server.await.unwrap().unwrap();
}
