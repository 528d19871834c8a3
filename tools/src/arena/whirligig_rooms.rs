//! Rooms of Whirligig in which the hardest bots do nothing but think.

use std::{
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    thread::Scope,
};

use seedcade_shared::games::whirligig;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use super::bad_clients::enter;
use crate::{error::Result, server::ServerProcess};

const ROOMS: usize = 20;
const BOTS: u8 = 5;

/// Starts the rooms, which play until `is_over` is set. Each room's host fires as soon as it may, so that a bot
/// is nearly always thinking.
pub(super) fn start<'scope>(
    scope: &'scope Scope<'scope, '_>,
    server: &ServerProcess,
    is_over: &'scope AtomicBool,
    shots: &'scope AtomicU32,
) -> Result<()> {
    for _ in 0..ROOMS {
        let (token, settings) = (server.new_player()?, json!({"rounds": 20, "planets": 5, "stock": 9}));
        let room = server.create(
            "rooms",
            &token,
            &json!({"game": whirligig::ID, "bots": BOTS, "settings": settings}),
            "code",
        )?;
        let promotions = (1..=BOTS).map(|seat| json!({"set_bot": {"seat": seat, "level": "hard"}}));
        let mut socket = enter(server.address, &token, &room, promotions)?;
        scope.spawn(move || {
            while let Ok(frame) = socket.read()
                && !is_over.load(Relaxed)
            {
                let message: Value = serde_json::from_slice(&frame.into_data()).unwrap_or_default();
                let view = &message["view"];
                let is_shot = |event: &&Value| event["type"] == "fired" && event["seat"] != 0;
                shots.fetch_add(
                    view["events"].as_array().into_iter().flatten().filter(is_shot).count() as u32,
                    Relaxed,
                );
                if let Some(play) = view["legal"].get(0) {
                    socket
                        .send(Message::text(
                            json!({"move": {"turn": view["turn"], "move": play}}).to_string(),
                        ))
                        .ok();
                }
            }
        });
    }
    Ok(())
}
