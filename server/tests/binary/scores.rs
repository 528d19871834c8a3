//! Score games: their daily level, and their boards.

use serde_json::{Value, json};

use crate::harness::TestServer;

/// Plays for about half a second, and then has every player leave. Returns the stored match.
pub(crate) async fn short_run(server: &TestServer, mut config: Value, players: &[&Value]) -> Value {
    config["seats"] = players.len().into();
    let (room, mut team) = (server.room(config), Vec::new());
    for player in players {
        team.push(server.seated_as(&room, player["token"].as_str().unwrap()).await);
    }
    for client in &mut team {
        client.send(json!("ready")).await;
    }
    let lobby = team[0].until("lobby", |lobby| lobby["playing"].is_string()).await;
    team[0].until("view", |view| view["tick"].as_u64() >= Some(30)).await;
    for client in &mut team {
        client.ask(json!("leave"), "left").await;
    }
    let path = format!("/api/v1/matches/{}", lobby["playing"].as_str().unwrap());
    server.until("the result", |server| server.get(&path).status == 200).await;
    server.get(&path).json
}

#[tokio::test]
async fn daily_runs_share_a_seed_across_a_restart_and_only_they_reach_the_daily_board() {
    let mut server = TestServer::start(&[]).await;
    let [ada, bo] = [(); 2].map(|()| server.player(&json!({})));
    let daily = json!({"game": "squid-run", "daily": true});
    let first = short_run(&server, daily.clone(), &[&ada]).await;
    let ordinary = short_run(&server, json!({"game": "squid-run"}), &[&bo]).await;
    server.restart().await;
    let second = short_run(&server, daily.clone(), &[&ada]).await;
    let elsewhere = TestServer::start(&[]).await;
    let foreign = short_run(&elsewhere, daily, &[&elsewhere.player(&json!({}))]).await;

    // The seeds may differ only if midnight came between the two runs.
    assert_eq!(first["seed"] == second["seed"], first["daily"] == second["daily"]);
    assert!(first["seed"] != ordinary["seed"] && first["seed"] != foreign["seed"]);
    assert!(first["unranked"].is_null() && ordinary["daily"].is_null());
    let board = |query: &str| server.get(&format!("/api/v1/leaderboards/squid-run?{query}"));
    let today = board(&format!("board=daily&date={}", second["daily"].as_str().unwrap())).json;
    assert_eq!((&today["total"], &today["period"]), (&json!(1), &json!("day")));
    assert!(today["entries"][0]["value"].as_i64() >= second["standings"][0]["score"].as_i64());
    assert_eq!(board("").json["total"], 2);
    let past = board("board=daily&date=2026-01-01").json;
    assert_eq!((&past["total"], &past["later"]), (&json!(0), &first["daily"]));
    let refused = ["board=daily&date=2999-01-01", "board=daily&period=week", "board=wins", "team=2"];
    assert_eq!(refused.map(|query| board(query).status), [404, 409, 404, 404]);
}

#[tokio::test]
async fn a_team_is_on_the_boards_for_its_size_unrated_and_again_after_a_ban_is_lifted() {
    let admin = "an-admin-token-that-is-long-enough";
    let server = TestServer::start(&[("SEEDCADE_ADMIN_TOKEN", admin)]).await;
    let [ada, bo] = [(); 2].map(|()| server.player(&json!({})));
    let run = short_run(&server, json!({"game": "hoshi", "daily": true}), &[&ada, &bo]).await;
    let totals =
        server.get(&format!("/api/v1/players/{}", bo["id"].as_str().unwrap())).json["games"][0].clone();
    assert_eq!(
        (&run["ratings"], &totals["played"], &totals["first_places"]),
        (&json!([]), &json!(1), &json!(0))
    );
    let daily = format!("board=daily&date={}", run["daily"].as_str().unwrap());
    let totals = || {
        ["team=1", "team=2", &format!("{daily}&team=1"), &format!("{daily}&team=2")]
            .map(|query| server.get(&format!("/api/v1/leaderboards/hoshi?{query}")).json["total"].clone())
    };
    assert_eq!(totals(), [0, 2, 0, 2]);
    for (method, total) in [("PUT", 1), ("DELETE", 2)] {
        let path = format!("/api/v1/admin/players/{}/ban", ada["id"].as_str().unwrap());
        assert_eq!(server.write(method, &path, admin, &Value::Null).status, 204);
        assert_eq!(totals(), [0, total, 0, total]);
    }
    let page = server.get(&format!("/leaderboard?game=hoshi&{daily}&team=2")).bytes;
    assert!(String::from_utf8(page).unwrap().contains(bo["name"].as_str().unwrap()));
}
