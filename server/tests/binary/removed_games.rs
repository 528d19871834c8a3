//! A database that holds matches of a game which is no longer installed.

use serde_json::json;

use crate::harness::{GAME, TestServer, id, on_both_databases};

/// Makes the stored matches belong to a game that this server lacks, as if another arcade had stored them.
async fn replace_game(server: &mut TestServer) {
    server.terminate().await;
    server.sql("INSERT INTO games VALUES ('conkers', 'Conkers <3', 'versus', 5, 2)").await;
    for table in ["careers", "deleted_skills", "matches", "skills", "standings", "tallies"] {
        server.sql(&format!("UPDATE {table} SET game = 'conkers' WHERE game = '{GAME}'")).await;
    }
    server.restart().await;
}

#[tokio::test]
async fn its_matches_are_still_listed_but_it_cannot_be_played() {
    on_both_databases(async |mut server| {
        let [winner, loser] = server.players();
        server.win(&winner, &loser).await;
        replace_game(&mut server).await;

        let matches = server.get("/api/v1/matches?game=conkers").json["matches"].take();
        assert_eq!((matches.as_array().unwrap().len(), &matches[0]["game"]), (1, &json!("conkers")));
        assert_eq!(server.get("/api/v1/leaderboards/conkers?board=wins").json["game"], "conkers");
        for page in [
            "/leaderboard?game=conkers".into(),
            "/leaderboard/matches".into(),
            format!("/leaderboard/matches/{}", id(&matches[0])),
            format!("/leaderboard/players/{}", id(&winner)),
            format!("/leaderboard/players/{}/versus/{}", id(&winner), id(&loser)),
        ] {
            let answer = server.get(&page);
            assert!(
                answer.status == 200 && answer.text().contains("Conkers &lt;3"),
                "{page}: {}",
                answer.text()
            );
        }
        let empty_board = server.get("/leaderboard?game=conkers").text();
        assert!(empty_board.contains("Nobody is on this board yet.<"), "{empty_board}");
        assert!(!server.get("/api/v1/games").text().contains("conkers"));
        let room = server.write("POST", "/api/v1/rooms", &server.token(), &json!({"game": "conkers"}));
        assert!(room.status == 404 && room.text().contains("There is no game"), "{}", room.text());
    })
    .await;
}
