//! The links that this node has dialled, one for each node that it asks things of.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock},
    time::Duration,
};

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{
    handshake::Credentials,
    link::{Link, Side},
};
use crate::{mutex::lock, rooms::RoomThreads};

/// After a dial has failed, the peer counts as unreachable for this long. So those who were waiting for that dial do
/// not each wait for another.
const REDIAL_AFTER: Duration = Duration::from_millis(500);

#[derive(Default)]
enum PeerState {
    #[default]
    NotDialled,
    Linked(Arc<Link>),
    Unreachable {
        since: Instant,
    },
}

pub(super) struct Peers {
    /// They are known once the database is open.
    pub(super) credentials: OnceLock<Credentials>,
    /// Cancelling it ends every link.
    pub(super) closing: CancellationToken,
    by_address: Mutex<HashMap<String, Arc<tokio::sync::Mutex<PeerState>>>>,
}

impl Peers {
    pub(super) fn new(closing: CancellationToken) -> Self {
        Self { credentials: OnceLock::new(), closing, by_address: Mutex::default() }
    }

    /// The link to the node at this address, unless it cannot be reached.
    pub(super) async fn link(&self, address: &str, threads: &Arc<RoomThreads>) -> Option<Arc<Link>> {
        let peer = lock(&self.by_address).entry(address.into()).or_default().clone();
        let mut peer = peer.lock().await;
        match &*peer {
            PeerState::Linked(link) if !link.is_closed() => return Some(link.clone()),
            PeerState::Unreachable { since } if since.elapsed() < REDIAL_AFTER => return None,
            _ => {}
        }
        let dialled = self.credentials.get()?.dial(address).await.and_then(|stream| {
            Link::start(
                stream,
                address.into(),
                Side::Dialled,
                threads.clone(),
                self.closing.clone(),
                |_, _| {},
            )
        });
        if let (Err(why), PeerState::NotDialled | PeerState::Linked(_)) = (&dialled, &*peer) {
            tracing::warn!("cannot reach the node at {address}: {why}");
        }
        let link = dialled.ok();
        *peer = link.clone().map_or(PeerState::Unreachable { since: Instant::now() }, PeerState::Linked);
        link
    }

    /// Forgets the other peers. Their links end when their processes do.
    pub(super) fn retain(&self, is_member: impl Fn(&str) -> bool) {
        lock(&self.by_address).retain(|address, peer| {
            is_member(address)
                || peer
                    .try_lock()
                    .is_ok_and(|it| matches!(&*it, PeerState::Linked(link) if !link.is_closed()))
        });
    }
}
