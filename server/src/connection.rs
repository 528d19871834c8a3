//! The life of one WebSocket. It says hello, and then enters and leaves rooms any number of times.
//!
//! The [`Handshake`] decides what each message outside a room means. This file does the waiting and the I/O.

use std::{future::poll_fn, sync::Arc, task::Poll};

use bytes::Bytes;
use seedcade_shared::{
    ErrorCode, Refusal,
    connection::{Entry, Handshake, Step},
};
use tokio::time::{self, Instant};

use crate::{
    app::AppState,
    limits::ClientLimiter,
    metrics::METRICS,
    players::{self, AuthenticatedPlayer},
    rooms::RoomExit,
    secrets::SecretKind,
    transport::{ClientSocket, CloseReason},
};

/// Serves a socket until it closes. `invite_address` is the URL at which this client's friends can reach the
/// server.
pub(crate) async fn serve(
    app: &AppState,
    mut socket: Box<ClientSocket>,
    invite_address: String,
    client: &ClientLimiter,
) {
    let handshake = Handshake::new(socket.format);
    let mut driver =
        HandshakeDriver { app, client, handshake, invite_address, player: None, may_play: false };
    let reason = loop {
        // This is boxed so that its memory is free while the socket is in a room, which is most of the time.
        let request = Box::pin(app.rooms.stopping.run_until_cancelled(driver.next_entry(&mut socket))).await;
        let (entry, player) = match request {
            Some(Ok(request)) => request,
            Some(Err(reason)) => break reason,
            None => break CloseReason::restarting(),
        };
        let entered = app.router.enter(&entry, driver.handshake.revisions(), socket, &player, client);
        let Some((returned, exit)) = entered.await else { return };
        socket = returned;
        if let Err(reason) = driver.handle_exit(exit, &mut socket) {
            break reason;
        }
    };
    socket.close(reason).await;
}

/// Carries out the steps of a [`Handshake`] while its socket is outside a room.
struct HandshakeDriver<'a> {
    app: &'a AppState,
    client: &'a ClientLimiter,
    handshake: Handshake,
    invite_address: String,
    /// `None` until the client has said hello.
    player: Option<Arc<AuthenticatedPlayer>>,
    /// A client that has said hello with a key can only watch.
    may_play: bool,
}

impl HandshakeDriver<'_> {
    /// Answers the client's messages until one asks for a room.
    async fn next_entry(
        &mut self,
        socket: &mut ClientSocket,
    ) -> Result<(Entry, Arc<AuthenticatedPlayer>), CloseReason> {
        loop {
            let frame = match self.player {
                None => self.first_frame(socket).await?,
                Some(_) => next_frame(socket).await?,
            };
            match self.handshake.receive(&frame) {
                Step::Identify { token } => {
                    self.welcome(&token, socket).await.map_err(CloseReason::Refused)?;
                }
                Step::Enter(Entry::Join { .. } | Entry::Quick { .. }) if !self.may_play => {
                    let refusal = Refusal::new(ErrorCode::OutOfPlace, "A read key can only watch.");
                    self.handle_exit(RoomExit::Refused(refusal), socket)?;
                }
                Step::Enter(entry) => {
                    let player = self.player.clone().expect("the handshake allows no entry before a welcome");
                    player.check().map_err(CloseReason::Refused)?;
                    return Ok((entry, player));
                }
                Step::Reply(message) => socket.send_message(&message),
                Step::Wait => {}
                Step::Close(refusal) => return Err(CloseReason::Refused(refusal)),
            }
        }
    }

    /// Waits for the hello, which must come within its time limit.
    async fn first_frame(&self, socket: &mut ClientSocket) -> Result<Bytes, CloseReason> {
        let limits = &self.app.limiter.limits;
        time::timeout(limits.hello_timeout(), next_frame(socket)).await.unwrap_or_else(|_| {
            METRICS.refused("hello-seconds");
            let message = format!("No hello came within {} s.", limits.hello_seconds);
            Err(CloseReason::Refused(Refusal::new(ErrorCode::TimedOut, message)))
        })
    }

    async fn welcome(&mut self, token: &str, socket: &mut ClientSocket) -> Result<(), Refusal> {
        self.app.require_open_database().await?;
        let kind = SecretKind::of(token);
        let found = self.app.players.identify::<Refusal>(token, self.client).await?;
        // A party obeys its maker even while they only watch, so a player's page key must not stand for them here.
        let found = found.filter(|_| kind != Some(SecretKind::PageKey)).ok_or_else(players::unknown_token)?;
        self.may_play = kind != Some(SecretKind::ReadKey);
        let player = self.player.insert(found).player();
        tracing::debug!(player = %player.id, "hello");
        socket.send_message(&self.handshake.welcome(player, std::mem::take(&mut self.invite_address)));
        Ok(())
    }

    /// Deals with a socket that a room has handed back. Fails if the socket must close.
    fn handle_exit(&self, exit: RoomExit, socket: &mut ClientSocket) -> Result<(), CloseReason> {
        let refusal = match exit {
            RoomExit::Left => return Ok(()),
            RoomExit::Close(reason) => return Err(reason),
            RoomExit::Refused(refusal) if refusal.code == ErrorCode::Restarting => {
                return Err(CloseReason::Refused(refusal));
            }
            RoomExit::Refused(refusal) => refusal,
            RoomExit::NotHere => unreachable!("the router finds the room or refuses"),
        };
        match self.handshake.refused(refusal) {
            Step::Close(refusal) => return Err(CloseReason::Refused(refusal)),
            // The refusal would say that the room is gone, but the room will be back with the server.
            _ if self.app.rooms.stopping.is_cancelled() => return Err(CloseReason::restarting()),
            Step::Reply(message) => socket.send_message(&message),
            Step::Identify { .. } | Step::Enter(_) | Step::Wait => {
                unreachable!("a refusal leads to a reply or to closing")
            }
        }
        Ok(())
    }
}

/// Waits for a frame. Meanwhile, it sends what is queued and checks that the client is alive.
async fn next_frame(socket: &mut ClientSocket) -> Result<Bytes, CloseReason> {
    loop {
        let frame = poll_fn(|cx| match socket.poll_flush(cx) {
            Poll::Ready(Err(why)) => Poll::Ready(Err(why)),
            _ => socket.poll_frame(cx, Instant::now()),
        });
        match time::timeout(ClientSocket::LIVENESS_INTERVAL, frame).await {
            Ok(frame) => return frame,
            Err(_) => socket.check_liveness(Instant::now(), ClientSocket::SILENCE_LIMIT)?,
        }
    }
}
