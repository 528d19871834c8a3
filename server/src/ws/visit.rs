//! A connection's life outside rooms: hello, then into a room and back, any number of times.

use std::{future::poll_fn, sync::Arc, task::Poll};

use seedcade_shared::{
    ErrorCode, Refusal,
    protocol::{self, ClientMessage, ServerMessage},
};
use tokio::time::{self, Instant};

use super::{Hangup, Socket};
use crate::{
    app::App,
    limits::Visitor,
    metrics::METRICS,
    players::Identity,
    rooms::{Exit, Intent},
};

pub(super) async fn run(app: &App, mut socket: Box<Socket>, address: String, visitor: &Visitor) {
    let identity = match unless_stopping(app, greet(app, &mut socket, address)).await {
        Ok(identity) => identity,
        Err(why) => return socket.close(why).await,
    };
    let why = loop {
        let (intent, target) = match unless_stopping(app, choose_room(&mut socket)).await {
            Ok(choice) => choice,
            Err(why) => break why,
        };
        if let Err(refusal) = identity.check() {
            break Hangup::Refused(refusal);
        }
        let Some((returned, exit)) = app.rooms.enter((intent, &target), socket, &identity, visitor).await
        else {
            return;
        };
        socket = returned;
        match exit {
            Exit::Left => {}
            Exit::Refused(refusal) if refusal.code == ErrorCode::Replaced => break Hangup::Refused(refusal),
            // Its room is not gone, as the refusal would say.
            Exit::Refused(_) if app.rooms.stopping.is_cancelled() => break Hangup::restarting(),
            Exit::Refused(refusal) => socket.say(&ServerMessage::Error(refusal)),
            Exit::Hangup(why) => break why,
        }
    };
    socket.close(why).await;
}

/// Boxed, since a connection spends most of its life in a room and needs none of this there.
fn unless_stopping<T>(
    app: &App,
    work: impl Future<Output = Result<T, Hangup>>,
) -> impl Future<Output = Result<T, Hangup>> {
    Box::pin(async {
        app.rooms.stopping.run_until_cancelled(work).await.unwrap_or_else(|| Err(Hangup::restarting()))
    })
}

async fn greet(app: &App, socket: &mut Socket, address: String) -> Result<Arc<Identity>, Hangup> {
    let limits = &app.gate.limits;
    let too_late = |_| {
        METRICS.refused("hello-seconds");
        Hangup::Refused(Refusal::new(
            ErrorCode::TimedOut,
            format!("No hello came within {} s.", limits.hello_seconds),
        ))
    };
    let first = time::timeout(limits.hello_within(), next_message(socket)).await.map_err(too_late)??;
    let ClientMessage::Hello { protocol, token } = first.map_err(Hangup::Refused)? else {
        return Err(Hangup::Refused(Refusal::new(ErrorCode::OutOfPlace, "The first message must be hello.")));
    };
    protocol::check_version(protocol).map_err(Hangup::Refused)?;
    app.check_open().await.map_err(Hangup::Refused)?;
    let identity = app.players.identify(&token).await.map_err(Hangup::Refused)?;
    tracing::debug!(player = %identity.player().id, "hello");
    socket.say(&ServerMessage::Welcome { player: identity.player(), address });
    Ok(identity)
}

/// Answers messages until one asks for a room: by its code, or for a quick match by its game.
async fn choose_room(socket: &mut Socket) -> Result<(Intent, String), Hangup> {
    let out_of_place = |message| ServerMessage::Error(Refusal::new(ErrorCode::OutOfPlace, message));
    loop {
        let answer = match next_message(socket).await? {
            Ok(ClientMessage::Join { room }) => return Ok((Intent::Join, room)),
            Ok(ClientMessage::Watch { room }) => return Ok((Intent::Watch, room)),
            Ok(ClientMessage::Quick { game }) => return Ok((Intent::Quick, game)),
            Ok(ClientMessage::Ping) => ServerMessage::Pong {},
            Ok(ClientMessage::Hello { .. }) => out_of_place("You have already said hello."),
            Ok(_) => out_of_place("You are not in a room. Join one first."),
            Err(refusal) => ServerMessage::Error(refusal),
        };
        socket.say(&answer);
    }
}

/// Waits for a message, and meanwhile sends what is queued and checks that the client is alive.
async fn next_message(socket: &mut Socket) -> Result<Result<ClientMessage, Refusal>, Hangup> {
    loop {
        let frame = poll_fn(|cx| match socket.poll_flush(cx) {
            Poll::Ready(Err(why)) => Poll::Ready(Err(why)),
            _ => socket.poll_frame(cx, Instant::now()),
        });
        match time::timeout(Socket::PULSE, frame).await {
            Ok(frame) => return Ok(ClientMessage::decode(&frame?, socket.format)),
            Err(_) => socket.check_pulse(Instant::now(), Socket::PATIENCE)?,
        }
    }
}
