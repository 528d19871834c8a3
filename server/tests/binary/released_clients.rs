//! A released bincode client names no revisions, and has only the first of each game.

use futures_util::SinkExt;
use seedcade_shared::{
    ErrorCode,
    games::five_point_five::ID,
    protocol::{ClientMessage, Format, Lobby, ServerMessage},
};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::{harness::TestServer, json_client::JsonClient};

/// Says hello and then `messages` in bincode. Returns the open socket, and the lobby or the refusal.
async fn enter(server: &TestServer, messages: &[ClientMessage]) -> (JsonClient, Result<Lobby, ErrorCode>) {
    let mut client = server.socket("").await;
    for message in [ClientMessage::Hello { protocol: 1, token: server.token() }].iter().chain(messages) {
        client.socket.send(Message::Binary(message.encode(Format::Bincode))).await.unwrap();
    }
    loop {
        match ServerMessage::decode(&client.frame().await.unwrap(), Format::Bincode).unwrap() {
            ServerMessage::Lobby(lobby) => return (client, Ok(*lobby)),
            ServerMessage::Error(refusal) => return (client, Err(refusal.code)),
            _ => {}
        }
    }
}

fn up_to(revision: u16) -> ClientMessage {
    ClientMessage::Revisions(vec![(ID.into(), revision)])
}

#[tokio::test]
async fn quick_matches_are_matched_by_the_newest_revision_that_both_client_and_server_have() {
    let server = TestServer::start(&[]).await;
    let (mut sockets, mut rooms) = (Vec::new(), Vec::new());
    for revisions in [None, Some(up_to(2)), None, Some(up_to(99))] {
        let messages: Vec<_> =
            revisions.into_iter().chain([ClientMessage::Quick { game: ID.into() }]).collect();
        let (socket, lobby) = enter(&server, &messages).await;
        sockets.push(socket);
        rooms.push(lobby.map(|lobby| (lobby.room, lobby.revision)).unwrap());
    }
    assert_eq!((rooms[0].1, rooms[1].1), (1, 2));
    assert_eq!(rooms[..2], rooms[2..]);
    let lobby = server.hello(&server.token()).await.ask(json!({"quick": {"game": ID}}), "lobby").await;
    assert_eq!(lobby["room"], rooms[1].0.to_string());
}

#[tokio::test]
async fn a_released_client_gets_revision_1_in_a_room_that_it_enters_first_even_after_a_restart() {
    let mut server = TestServer::start(&[]).await;
    let room = server.room(json!({"public": true, "settings": {"wins": 3}}));
    let listed = |server: &TestServer| server.get("/api/v1/rooms").json["rooms"][0]["revision"].clone();
    server.terminate().await;
    server.restart().await;
    assert_eq!(listed(&server), 2);
    let (_socket, lobby) = enter(&server, &[ClientMessage::Join { room: room.clone() }]).await;
    let Lobby { revision, settings, .. } = lobby.unwrap();
    assert_eq!((revision, json!(settings)), (1, json!({"rocks": 1, "wins": 3})));
    assert_eq!(server.get(&format!("/api/v1/rooms/{room}")).json["revision"], 1);
    assert_eq!(listed(&server), 1);
}

#[tokio::test]
async fn a_released_client_is_kept_out_of_a_room_in_which_others_play_revision_2() {
    let server = TestServer::start(&[]).await;
    let room = server.room(json!({}));
    let (_socket, lobby) = enter(&server, &[up_to(2), ClientMessage::Join { room: room.clone() }]).await;
    assert_eq!(lobby.unwrap().revision, 2);
    for entry in [ClientMessage::Join { room: room.clone() }, ClientMessage::Watch { room: room.clone() }] {
        assert_eq!(enter(&server, &[entry]).await.1, Err(ErrorCode::WrongVersion));
    }
    assert_eq!(server.get(&format!("/api/v1/rooms/{room}")).json["players"].as_array().unwrap().len(), 1);
}
