//! Brings renames, bans, deletions and revoked keys from other nodes to this node's connections and rooms.

use std::{
    collections::HashMap,
    convert::Infallible,
    mem,
    sync::{Arc, Mutex},
};

use seedcade_shared::{PlayerId, protocol::Player};
use tokio::{sync::Notify, time};

use super::node::ClusterNode;
use crate::{
    feed::EventFeed,
    mutex::lock,
    persistence::RETRY_AFTER,
    players::PlayerRegistry,
    store::{AccountStatus, BACKGROUND_TIMEOUT, Change, Store, StoreError, with_timeout},
};

/// Which name a player's rooms show, as far as this node knows.
#[derive(Clone, PartialEq, Eq)]
enum ShownName {
    Current,
    Outdated,
    This(String),
}

pub(super) struct AccountWatcher {
    node: Arc<ClusterNode>,
    players: Arc<PlayerRegistry>,
    /// The members of rooms that have just opened. Their accounts may have changed while no node ran the room.
    unchecked: Mutex<HashMap<PlayerId, ShownName>>,
    has_unchecked: Notify,
}

impl AccountWatcher {
    pub(super) fn new(node: Arc<ClusterNode>, players: Arc<PlayerRegistry>) -> Self {
        Self { node, players, unchecked: Mutex::default(), has_unchecked: Notify::new() }
    }

    pub(super) fn check_soon(&self, members: Vec<Player>) {
        lock(&self.unchecked).extend(members.into_iter().map(|it| (it.id, ShownName::This(it.name))));
        self.has_unchecked.notify_one();
    }

    pub(super) async fn run(&self, store: &Store, feed: &EventFeed) -> Infallible {
        loop {
            let Err(error) = self.follow(store, feed).await;
            tracing::debug!("cannot follow the players' accounts: {error}");
            time::sleep(RETRY_AFTER).await;
        }
    }

    async fn follow(&self, store: &Store, feed: &EventFeed) -> Result<Infallible, StoreError> {
        let mut events =
            feed.follow(Some(with_timeout(BACKGROUND_TIMEOUT, store.end_of_events()).await?)).await?;
        // Events may have been missed.
        let mut changed = self.everyone_here(&ShownName::Outdated);
        loop {
            with_timeout(BACKGROUND_TIMEOUT, self.check(changed)).await?;
            changed = tokio::select! {
                () = self.has_unchecked.notified() => mem::take(&mut *lock(&self.unchecked)),
                event = events.next() => match event?.change {
                    Change::PlayerRenamed { player, .. } | Change::PlayerDeleted { player } => {
                        HashMap::from([(player, ShownName::Outdated)])
                    }
                    // A ban is not made public, so its event does not say whose it is.
                    Change::BoardsChanged => self.everyone_here(&ShownName::Current),
                    _ => HashMap::new(),
                },
            };
        }
    }

    fn everyone_here(&self, name: &ShownName) -> HashMap<PlayerId, ShownName> {
        self.node
            .rooms
            .named_players()
            .into_iter()
            .chain(self.players.connected())
            .map(|id| (id, name.clone()))
            .collect()
    }

    async fn check(&self, players: HashMap<PlayerId, ShownName>) -> Result<(), StoreError> {
        if players.is_empty() {
            return Ok(());
        }
        let (rooms, accounts) =
            (&self.node.rooms, self.node.store.accounts(&Vec::from_iter(players.keys().copied())).await?);
        for (id, shown) in players {
            match accounts.get(&id) {
                Some((_, AccountStatus::Banned)) => rooms.expel(id, &self.players.revoke_banned(id)).await,
                Some((player, _))
                    if shown == ShownName::Current || shown == ShownName::This(player.name.clone()) => {}
                Some((player, _)) => {
                    self.players.show_name(player);
                    rooms.renamed(player).await;
                }
                None => rooms.expel(id, &self.players.revoke_deleted(id)).await,
            }
        }
        Ok(())
    }
}
