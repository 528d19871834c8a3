//! Parties on the real server: their routes, their stored matches, and their restarts.

use serde_json::{Value, json};

use crate::{
    harness::{TestServer, on_both_databases},
    json_client::JsonClient,
};

/// A party of Acorn whose first member has made it.
async fn party(server: &TestServer, size: usize) -> (String, Vec<JsonClient>) {
    let maker = server.token();
    let made = server.write("POST", "/api/v1/rooms", &maker, &json!({"game": "acorn", "party": true}));
    let code = made.json["code"].as_str().unwrap().to_owned();
    let mut members = vec![server.seated_as(&code, &maker).await];
    for _ in 1..size {
        members.push(server.seated(&code).await);
    }
    (code, members)
}

fn room(server: &TestServer, code: &str) -> Value {
    server.get(&format!("/api/v1/rooms/{code}")).json
}

/// Starts a round, and returns the ids of the two players at each table.
async fn start_round(server: &TestServer, code: &str, members: &mut [JsonClient]) -> Vec<[Value; 2]> {
    for member in &mut *members {
        member.send(json!("ready")).await;
    }
    server.until("a round", |server| room(server, code)["tables"] != json!([])).await;
    let tables = room(server, code)["tables"].as_array().unwrap().clone();
    tables.iter().map(|table| [0, 1].map(|seat| table["seats"][seat]["player"].clone())).collect()
}

/// Has a player give up their match and join again, and waits until the result is stored.
async fn resign(members: &mut [JsonClient], [winner, loser]: &[Value; 2]) {
    let loser = members.iter_mut().find(|member| member.id == *loser).unwrap();
    loser.ask(json!("leave"), "left").await;
    loser.ask(json!({"join": {"room": loser.room}}), "party").await;
    members.iter_mut().find(|member| member.id == *winner).unwrap().next("saved").await;
}

async fn rejoin(server: &TestServer, members: &mut [JsonClient]) {
    for member in members {
        *member = server.seated_as(&member.room, &member.token).await;
    }
}

#[tokio::test]
async fn a_party_keeps_its_tables_and_counts_each_match_once_through_a_stop_and_a_kill() {
    on_both_databases(async |mut server| {
        let (code, mut members) = party(&server, 4).await;
        let tables = start_round(&server, &code, &mut members).await;
        resign(&mut members, &tables[0]).await;
        server.terminate().await;
        server.restart().await;
        rejoin(&server, &mut members).await;
        let playing = room(&server, &code)["tables"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["playing"].clone())
            .collect::<Value>();
        assert_eq!(playing, json!([false, true]));

        // The server is killed before its next checkpoint, so the stored one still has this match running.
        resign(&mut members, &tables[1]).await;
        let before = room(&server, &code)["party"].clone();
        server.restart().await;
        rejoin(&server, &mut members).await;
        assert_eq!(members[0].next("party").await, before);
        let score =
            before["standings"].as_array().unwrap().iter().map(|it| json!([it["points"], it["played"]]));
        assert_eq!(score.collect::<Value>(), json!([[100, 1], [100, 1], [0, 1], [0, 1]]));

        server.win(&server.player(&json!({})), &server.player(&json!({}))).await;
        let stored =
            server.get(&format!("/api/v1/matches?room={}", code.to_lowercase())).json["matches"].clone();
        let stored = stored.as_array().unwrap();
        assert_eq!(
            stored.iter().rev().map(|found| found["id"].clone()).collect::<Value>(),
            before["matches"]
        );
        assert!(stored.iter().all(|found| found["unranked"].is_null() && found["ratings"][1].is_object()));
    })
    .await;
}

#[tokio::test]
async fn no_answer_gives_a_private_code_away_and_a_guess_counts_towards_the_limit() {
    let server = TestServer::start(&[("SEEDCADE_WRONG_CODES_PER_MINUTE", "2")]).await;
    let (code, mut members) = party(&server, 2).await;
    let tables = start_round(&server, &code, &mut members).await;
    resign(&mut members, &tables[0]).await;
    let id = room(&server, &code)["party"]["matches"][0].as_str().unwrap().to_owned();
    for path in ["/api/v1/rooms", "/api/v1/matches", &format!("/api/v1/matches/{id}")] {
        let answer = server.get(path);
        assert!(answer.status == 200 && !answer.json.to_string().contains(&code), "{path}");
    }
    let statuses = |code: &str| {
        ["rooms/", "matches?room="].map(|path| server.get(&format!("/api/v1/{path}{code}")).status)
    };
    assert_eq!([statuses(&code), statuses("CCCCC"), statuses(&code)], [[200; 2], [404; 2], [429; 2]]);
}

#[tokio::test]
async fn whoever_made_a_party_is_its_host_even_if_a_guest_comes_first() {
    let (server, config) = (TestServer::start(&[]).await, json!({"game": "acorn", "party": true}));
    let token = server.token();
    let code =
        server.write("POST", "/api/v1/rooms", &token, &config).json["code"].as_str().unwrap().to_owned();
    let mut guest = server.seated(&code).await;
    let mut maker = server.seated_as(&code, &token).await;
    assert_eq!(guest.ask(json!({"switch": {"game": "hoshi"}}), "error").await["code"], "not_host");
    maker.ask(json!({"switch": {"game": "stance"}}), "reconfigured").await;
    let room = room(&server, &code);
    assert_eq!((&room["game"], &room["players"][1]["id"]), (&json!("stance"), &maker.id));
}

#[tokio::test]
async fn two_people_meet_in_a_quick_match_whatever_closed_tabs_and_programs_came_before() {
    let server = TestServer::start(&[]).await;
    let quick = async |new: Value| {
        let mut client = server.hello(server.player(&new)["token"].as_str().unwrap()).await;
        let room = client.ask(json!({"quick": {"game": "acorn"}}), "lobby").await["room"].clone();
        (client, room.as_str().unwrap().to_owned())
    };
    let (closed, first_room) = quick(json!({})).await;
    let (_program, program_room) = quick(json!({"program": true})).await;
    drop(closed);
    server.until("the seat is free", |server| room(server, &first_room)["players"] == json!([])).await;
    let (one, other) = (quick(json!({})).await, quick(json!({})).await);
    assert!(one.1 == other.1 && one.1 != program_room && first_room != program_room);
}
