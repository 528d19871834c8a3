//! Entering, describing and closing a room on whichever node runs it, and doing the same for other nodes.

use std::{convert::Infallible, io, net::Ipv4Addr, sync::Arc, time::Duration};

use seedcade_shared::{ErrorCode, Refusal, RoomCode};
use serde::de::DeserializeOwned;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time,
};

use super::{
    link::{Channel, Link, Side},
    messages::{PacketKind, RemoteEntrant, Request},
    node::ClusterNode,
    owner::{Owner, OwnerSearch},
    relay::{Relay, RelayedSocket},
};
use crate::{
    metrics::METRICS,
    persistence::RETRY_AFTER,
    players::AuthenticatedPlayer,
    rooms::{Entrant, RoomDetails, RoomExit},
    transport::{ClientSocket, CloseReason},
};

/// A join is held for longer than a takeover needs, and for less than a client waits for an answer.
const JOIN_PATIENCE: Duration = Duration::from_secs(4);
const REQUEST_PATIENCE: Duration = Duration::from_secs(2);
/// Limits the connections to the cluster's port that have not proved themselves yet.
static STRANGERS: Semaphore = Semaphore::const_new(256);

impl ClusterNode {
    /// Lends a socket to a room, and waits until it comes back. Returns `None` if it is lost.
    pub(crate) async fn lend(
        &self,
        code: RoomCode,
        entrant: &Entrant,
        mut socket: Box<ClientSocket>,
    ) -> Option<(Box<ClientSocket>, RoomExit)> {
        let mut search = OwnerSearch::new(self, code, JOIN_PATIENCE);
        loop {
            // This is boxed so that its memory is free while the socket is in the room.
            let owner = Box::pin(search.next()).await;
            // The player may have been banned during the search.
            if let Err(why) = entrant.identity.check() {
                return Some((socket, RoomExit::Close(CloseReason::Refused(why))));
            }
            let returned = match owner {
                Ok(Owner::ThisNode) => self.rooms.lend(code, entrant, socket).await?,
                Ok(Owner::Peer(link)) => self.relay(link, code, entrant.clone(), socket).await?,
                Err(why) => (socket, RoomExit::Refused(why)),
            };
            match returned {
                (again, RoomExit::NotHere) => socket = again,
                done => return Some(done),
            }
        }
    }

    /// Returns `None` if there is no such room.
    pub(crate) async fn describe(&self, code: RoomCode) -> Result<Option<RoomDetails>, Refusal> {
        self.ask(code, &Request::Describe(code), || self.rooms.describe(code)).await
    }

    /// Returns false if there is no such room.
    pub(crate) async fn close(&self, code: RoomCode) -> Result<bool, Refusal> {
        Ok(self.ask(code, &Request::Close(code), || self.close_here(code)).await?.is_some())
    }

    async fn close_here(&self, code: RoomCode) -> Option<bool> {
        self.rooms.close(code).await.then_some(true)
    }

    /// Sends a request to a room's owner. `ask_here` does the same if that is this node.
    async fn ask<T: DeserializeOwned, Here: Future<Output = Option<T>>>(
        &self,
        code: RoomCode,
        request: &Request,
        ask_here: impl Fn() -> Here,
    ) -> Result<Option<T>, Refusal> {
        let mut search = OwnerSearch::new(self, code, REQUEST_PATIENCE);
        loop {
            let answer = match search.next().await {
                Ok(Owner::ThisNode) => ask_here().await,
                Ok(Owner::Peer(link)) => link.open(request).answer().await.flatten(),
                Err(why) if why.code == ErrorCode::UnknownRoom => return Ok(None),
                Err(why) => return Err(Refusal::new(ErrorCode::Unavailable, why.message)),
            };
            if answer.is_some() {
                return Ok(answer);
            }
        }
    }

    async fn relay(
        &self,
        link: Arc<Link>,
        code: RoomCode,
        entrant: Entrant,
        mut socket: Box<ClientSocket>,
    ) -> Option<(Box<ClientSocket>, RoomExit)> {
        let (runtime, stopping) = (link.runtime.clone(), self.rooms.stopping.child_token());
        socket.detach();
        let relaying = runtime.spawn(async move {
            METRICS.relayed_sockets.inc();
            let exit =
                stopping.run_until_cancelled(Relay::open(&link, code, &entrant, &mut socket).run()).await;
            METRICS.relayed_sockets.dec();
            socket.detach();
            (socket, exit.unwrap_or(RoomExit::Close(CloseReason::moved())))
        });
        relaying.await.ok()
    }

    /// Accepts links from other nodes, and serves their requests.
    pub(super) async fn accept_links(self: &Arc<Self>, listener: &TcpListener) -> Infallible {
        loop {
            match (listener.accept().await, STRANGERS.try_acquire()) {
                (Ok((stream, _)), Ok(slot)) => {
                    let node = self.clone();
                    tokio::spawn(async move {
                        if let Err(why) = node.accept_link(stream).await {
                            METRICS.refused("cluster");
                            tracing::debug!("a connection to the cluster's port is refused: {why}");
                        }
                        drop(slot);
                    });
                }
                (Ok(_), Err(_)) => METRICS.refused("cluster"),
                (Err(error), _) => {
                    tracing::warn!("cannot accept a connection from a node: {error}");
                    time::sleep(RETRY_AFTER).await;
                }
            }
        }
    }

    async fn accept_link(self: Arc<Self>, mut stream: TcpStream) -> io::Result<()> {
        let credentials = self.peers.credentials.get().expect("links are accepted once the key is read");
        let peer = credentials.accept(&mut stream).await?;
        let (threads, closing) = (self.rooms.threads.clone(), self.peers.closing.clone());
        let serve = move |channel, request| _ = tokio::spawn(self.clone().serve(channel, request));
        Link::start(stream, peer, Side::Accepted, threads, closing, serve).map(drop)
    }

    async fn serve(self: Arc<Self>, channel: Channel, request: Request) {
        let (Request::Describe(code)
        | Request::Close(code)
        | Request::Enter(RemoteEntrant { room: code, .. })) = request;
        if !self.rooms.is_running(code) {
            self.room_missing.notify_one();
        }
        match request {
            Request::Describe(_) => channel.send_json(PacketKind::Answer, &self.rooms.describe(code).await),
            Request::Close(_) => channel.send_json(PacketKind::Answer, &self.close_here(code).await),
            Request::Enter(remote) => {
                let socket = Box::new(RelayedSocket::new(channel, &remote));
                let RemoteEntrant { intent, revisions, player, address, .. } = remote;
                let identity = Arc::new(AuthenticatedPlayer::new(player));
                let address = address.unwrap_or(Ipv4Addr::UNSPECIFIED.into());
                self.rooms.enter(code, Entrant { intent, revisions, identity, address }, socket).await;
            }
        }
    }
}
