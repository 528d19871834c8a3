//! Games with hidden cards or dice, played through the server.

use std::{collections::HashSet, fs};

use serde_json::{Value, json};

use crate::{
    harness::{TestServer, command},
    json_client::JsonClient,
};

/// Plays until the match ends. It prefers the moves `place` and `keep`, and otherwise makes the first legal
/// move.
async fn play(client: &mut JsonClient) -> Value {
    client.send(json!("ready")).await;
    // After a rival's move, the server shows the same turn again, perhaps before our answer to it has
    // arrived.
    let mut answered = HashSet::new();
    loop {
        let message: Value = serde_json::from_slice(&client.frame().await.unwrap()).unwrap();
        assert!(message.get("error").is_none(), "a legal move was refused: {message}");
        let view = &message["view"];
        let mut legal = view["legal"].as_array().into_iter().flatten();
        let preferred = legal.clone().find(|play| play.get("place").is_some() || *play == "keep");
        if let Some(play) = preferred.or(legal.next())
            && answered.insert(view["turn"].as_u64().unwrap())
        {
            client.send(json!({"move": {"turn": view["turn"], "move": play}})).await;
        }
        if let Some(result) = message.get("result") {
            return result.clone();
        }
    }
}

#[tokio::test]
async fn programs_play_from_legal_and_verify_checks_the_seed_against_the_announced_hash() {
    let server = TestServer::start(&[]).await;
    for game in ["acorn", "stance"] {
        let room = server.room(json!({"game": game}));
        let (mut one, mut other) = (server.seated(&room).await, server.seated(&room).await);
        let mut spectator = server.hello(&server.token()).await;
        spectator.ask(json!({"watch": {"room": room}}), "lobby").await;
        let (result, _, lobby) = tokio::join!(
            play(&mut one),
            play(&mut other),
            spectator.until("lobby", |lobby| lobby["playing"].is_string())
        );
        one.next("saved").await;

        let file = server.folder.path().join("replay");
        fs::write(
            &file,
            server.get(&format!("/api/v1/matches/{}/replay", result["match"].as_str().unwrap())).bytes,
        )
        .unwrap();
        let verify =
            |hash: &str| command().arg("verify").arg(&file).args(["--seed-hash", hash]).output().unwrap();
        let report: Value =
            serde_json::from_slice(&verify(lobby["seed_hash"].as_str().unwrap()).stdout).unwrap();
        assert_eq!([&report["seed"], &report["seed_hash"]], [&result["seed"], &lobby["seed_hash"]]);
        for (hash, why) in [("0".repeat(64), "announced at the start"), ("0".into(), "64 hexadecimal digits")]
        {
            assert!(
                !verify(&hash).status.success()
                    && String::from_utf8_lossy(&verify(&hash).stderr).contains(why)
            );
        }
    }
}

#[tokio::test]
async fn no_route_gives_away_a_live_match_and_no_creator_chooses_its_seed() {
    let server = TestServer::start(&[]).await;
    let refusal =
        server.write("POST", "/api/v1/rooms", &server.token(), &json!({"game": "acorn", "seed": "1"}));
    assert_eq!((refusal.status, &refusal.json["detail"]), (409, &json!("A secret seed cannot be chosen.")));

    let mut player = server.seated(&server.room(json!({"game": "stance", "bots": 1, "public": true}))).await;
    player.send(json!("ready")).await;
    let lobby = player.until("lobby", |lobby| lobby["playing"].is_string()).await;
    let id = lobby["playing"].as_str().unwrap();
    for path in [
        format!("/api/v1/matches/{id}"),
        format!("/api/v1/matches/{id}/replay"),
        format!("/leaderboard/matches/{id}"),
    ] {
        assert_eq!(server.get(&path).status, 404, "{path}");
    }
    let lists = ["/api/v1/rooms", "/api/v1/matches"].map(|path| server.get(path).json.to_string()).concat();
    player.ask(json!("leave"), "left").await;
    server.until("the result", |server| server.get(&format!("/api/v1/matches/{id}")).status == 200).await;
    let seed = server.get(&format!("/api/v1/matches/{id}")).json["seed"].as_str().unwrap().to_owned();
    assert!(seed.len() == 64 && ![lists, lobby.to_string(), server.log()].concat().contains(&seed));
}
