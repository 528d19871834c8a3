//! A members-only cluster. What the admin does on one node holds on the others.

use serde_json::{Value, json};

use super::{AS_NODE, node_beside};
use crate::{
    club::{new_key, sign_up},
    events::EventStream,
    harness::{MEMBERS_ONLY, METRICS, TestServer, id, text},
    postgres,
};

#[tokio::test]
async fn invites_keys_locks_and_bans_hold_on_every_node() {
    let (url, settings) = (postgres::fresh().await.url, [MEMBERS_ONLY, ("SEEDCADE_ROOM_INVITES", "on")]);
    let first = TestServer::club(&[("DATABASE_URL", &url), AS_NODE, METRICS, settings[1]]).await;
    let second = node_beside(&first, &url, &settings).await;
    let invite = first.admin("POST", "invites", &json!({"uses": 2})).json;
    let [ada, rude, late] =
        [&second, &first, &second].map(|node| sign_up(node, text(&invite["invite"])).json);
    assert_eq!((&late["code"], second.get("/api/v1/matches").status), (&json!("bad_invite"), 401));

    let (room, key) = (first.room(json!({"seats": 3})), new_key(&first));
    let mut seated = [
        first.seated_as(&room, text(&ada["token"])).await,
        second.seated_as(&room, text(&rude["token"])).await,
        second.seated_as(&room, text(&sign_up(&second, &room).json["token"])).await,
    ];
    for client in &mut seated {
        client.send(json!("ready")).await;
    }
    let (mut screens, mut streams) = (Vec::new(), Vec::new());
    for node in [&first, &second] {
        let mut screen = node.hello(text(&key["token"])).await;
        screen.ask(json!({"watch": {"room": room}}), "view").await;
        screens.push(screen);
        streams.push(EventStream::open(node, &format!("after=now&key={}", text(&key["token"])), ""));
    }

    first.admin("PATCH", &format!("players/{}", id(&rude)), &json!({"name": "Polite"}));
    assert_eq!(
        second.write("PATCH", "/api/v1/players/me", text(&rude["token"]), &json!({"name": "Rude"})).status,
        403
    );
    second.as_admin("PUT", &format!("players/{}/ban", id(&rude)));
    assert_eq!(seated[1].next("error").await["code"], "banned");
    assert_eq!(first.get_as(text(&rude["token"]), "/api/v1/matches").status, 403);
    for screen in &mut screens {
        screen.until("lobby", |lobby| lobby["seats"][1]["player"]["name"] == "Deleted player").await;
    }
    for stream in &mut streams {
        assert_eq!(
            [(); 2].map(|()| stream.next().unwrap()["type"].clone()),
            ["player.renamed", "boards.changed"]
        );
    }

    second.as_admin("DELETE", &format!("keys/{}", id(&key)));
    for (screen, stream) in screens.iter_mut().zip(&mut streams) {
        assert_eq!((&screen.next("error").await["code"], stream.next()), (&json!("bad_token"), None));
    }
    assert_eq!(first.admin("GET", "log", &Value::Null).json["actions"][0]["action"], "revoke_key");
    let health = |node: &TestServer| node.admin("GET", "health", &Value::Null).json;
    second.until("the screens to go", |node| health(node)["players_online"] == 2).await;
    assert_eq!(json!([health(&second)["nodes"], health(&second)["matches"]]), json!([2, 1]));
}
