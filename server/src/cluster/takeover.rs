//! Evicts the nodes that have lost their leases, claims a share of their rooms, and runs every room that the
//! database says this node owns. New rooms, and rooms that stopped during an outage, are opened in the same way.

use std::{collections::VecDeque, convert::Infallible, time::Duration};

use seedcade_shared::room::Room;
use tokio::{
    task,
    time::{self, Instant, MissedTickBehavior},
};

use super::{
    accounts::AccountWatcher,
    node::{ClusterNode, Membership},
};
use crate::{
    metrics::METRICS,
    persistence::{FailureLog, SpooledResult},
    rooms::{self, RoomStorage},
    store::{ClaimedRoom, ClusterView, NodeId, RoomId, StoreError, TakeoverConnection},
};

const LOOK_EVERY: Duration = Duration::from_millis(250);
/// A room is opened as soon as someone asks for it. One that nobody asks for is opened within this long.
const OPEN_ROOMS_EVERY: Duration = Duration::from_secs(5);
const ROOMS_AT_ONCE: i64 = 64;
/// If rooms are still free after this many looks, some node is not taking its share, and the others take it.
const LOOKS_BEFORE_TAKING_ALL: u32 = 3;
/// A room that has run for this long did not crash its last owner.
const TRUSTED_AFTER: Duration = Duration::from_secs(10);

pub(super) struct Takeover<'a> {
    node: &'a ClusterNode,
    database: TakeoverConnection,
    accounts: &'a AccountWatcher,
    /// The rooms that this version cannot read. They are left for a newer one.
    unreadable: Vec<RoomId>,
    looks_with_free_rooms: u32,
    recent_claims: VecDeque<(Instant, Vec<RoomId>)>,
    /// When to open the rooms that are not running. It stays in the past until that has worked.
    open_rooms_at: Instant,
}

impl<'a> Takeover<'a> {
    pub(super) fn new(node: &'a ClusterNode, accounts: &'a AccountWatcher) -> Self {
        Self {
            node,
            database: TakeoverConnection::new(&node.store),
            accounts,
            unreadable: Vec::new(),
            looks_with_free_rooms: 0,
            recent_claims: VecDeque::new(),
            open_rooms_at: Instant::now(),
        }
    }

    pub(super) async fn run(mut self) -> Infallible {
        let (failures, mut looks) =
            (FailureLog::new("cannot take over rooms yet"), time::interval(LOOK_EVERY));
        looks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let is_time_to_look = tokio::select! {
                biased;
                _ = looks.tick() => true,
                () = self.node.room_missing.notified() => {
                    self.open_rooms_at = Instant::now();
                    false
                }
            };
            let Some(membership) = self.node.leased_membership() else { continue };
            let looked = if is_time_to_look { self.look(&membership).await } else { Ok(()) };
            match looked.and(self.open_rooms_if_due(&membership).await) {
                Ok(()) => failures.succeeded(),
                Err(error) => failures.failed(error),
            }
        }
    }

    async fn look(&mut self, membership: &Membership) -> Result<(), StoreError> {
        let before_ms = membership.may_evict_before_ms;
        let mut view = self.database.view(&self.unreadable).await?;
        if view.nodes.iter().any(|node| node.lease_until_ms < before_ms) {
            for address in self.database.evict(before_ms).await? {
                tracing::warn!("the node at {address} is evicted, since it has not renewed its lease");
            }
            view = self.database.view(&self.unreadable).await?;
        }
        self.looks_with_free_rooms = if view.free_rooms > 0 { self.looks_with_free_rooms + 1 } else { 0 };
        let is_overdue = self.looks_with_free_rooms > LOOKS_BEFORE_TAKING_ALL;
        let share = if is_overdue {
            view.free_rooms
        } else {
            fair_share(&view, membership.id, membership.journal.room_count())
        };
        self.node.peers.retain(|address| view.nodes.iter().any(|node| node.address == address));
        self.node.nodes.send_replace(view.nodes);
        if share > 0 {
            self.claim(membership.id, share).await?;
        }
        if let Some((claimed_at, rooms)) = self.recent_claims.front()
            && claimed_at.elapsed() >= TRUSTED_AFTER
        {
            self.database.forget_claims(membership.id, rooms).await?;
            self.recent_claims.pop_front();
        }
        Ok(())
    }

    async fn claim(&mut self, node: NodeId, most: i64) -> Result<(), StoreError> {
        // The claim may be committed even if its answer is lost.
        self.open_rooms_at = Instant::now();
        let (rooms, suspects): (Vec<_>, Vec<_>) =
            self.database.claim(node, most, &self.unreadable).await?.into_iter().unzip();
        for code in suspects.into_iter().flatten() {
            tracing::warn!(%code, "a room has lost several owners in a row, and may be what crashes them");
        }
        if !rooms.is_empty() {
            tracing::info!("rooms taken over: {}", rooms.len());
            METRICS.rooms_taken_over.inc_by(rooms.len() as u64);
            self.recent_claims.push_back((Instant::now(), rooms));
        }
        Ok(())
    }

    async fn open_rooms_if_due(&mut self, membership: &Membership) -> Result<(), StoreError> {
        if Instant::now() < self.open_rooms_at {
            return Ok(());
        }
        let stored =
            self.database.rooms_of(membership.id, ROOMS_AT_ONCE, &membership.journal.open_rooms()).await?;
        let has_more = stored.len() as i64 == ROOMS_AT_ONCE;
        if !stored.is_empty() {
            self.open_rooms(membership, stored).await?;
        }
        self.open_rooms_at = Instant::now() + OPEN_ROOMS_EVERY;
        if has_more {
            self.node.room_missing.notify_one();
        }
        Ok(())
    }

    async fn open_rooms(
        &mut self,
        membership: &Membership,
        stored: Vec<ClaimedRoom>,
    ) -> Result<(), StoreError> {
        let ClusterNode { results, rooms: registry, .. } = self.node;
        // These are read first, so a result that is stored meanwhile is found in one place or the other.
        let ids: Vec<_> = stored.iter().map(|room| room.id).collect();
        let waiting = SpooledResult::from_rows(self.database.waiting_results(&ids).await?);
        let mut rooms = Vec::new();
        for room in stored {
            let id = room.id;
            match decode(room).await {
                Ok(room) => rooms.push((id, room)),
                Err(why) => {
                    tracing::error!("a room cannot be resumed, and is left for another node: {why}");
                    self.unreadable.push(id);
                    self.database.give_back(membership.id, id).await?;
                }
            }
        }
        let members: Vec<_> = rooms.iter().flat_map(|(_, room)| room.members()).map(|it| it.player).collect();
        let unsettled: Vec<_> = rooms.iter().flat_map(|(_, room)| room.all_unsettled()).collect();
        let replays = self.database.stored_replays(&unsettled).await?;
        for (id, mut room) in rooms {
            rooms::apply_results(&mut room, results, &replays);
            waiting.iter().for_each(|result| room.repeat_result(&result.finished.replay));
            registry.resume(id, room, RoomStorage::Cluster(membership.journal.clone()));
        }
        results.add(waiting);
        self.accounts.check_soon(members);
        Ok(())
    }
}

/// Plays the room's tail on another thread, so that a long one holds up no request.
async fn decode(stored: ClaimedRoom) -> Result<Room, String> {
    let decoded = task::spawn_blocking(move || rooms::decode_room(&stored)).await;
    decoded.map_err(|panic| panic.to_string())?
}

/// How many of the free rooms a node that runs `running` should claim, for all nodes to end up equally full.
fn fair_share(view: &ClusterView, node: NodeId, running: usize) -> i64 {
    let live = || view.nodes.iter().filter(|it| it.is_live);
    let Some(own) = live().find(|it| it.id == node) else { return 0 };
    let rooms =
        view.free_rooms + running as i64 + live().filter(|it| it.id != node).map(|it| it.rooms).sum::<i64>();
    let space = live().map(|it| it.max_rooms).sum::<i64>().max(1);
    ((rooms * own.max_rooms + space - 1) / space - running as i64).clamp(0, view.free_rooms)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Node;

    /// Each node's share, given how many rooms it runs and may run.
    fn shares(free_rooms: i64, nodes: &[(i64, i64)]) -> Vec<i64> {
        let node = |(id, &(rooms, max_rooms))| Node {
            id,
            address: String::new(),
            lease_until_ms: 0,
            is_live: true,
            rooms,
            max_rooms,
        };
        let view = ClusterView { nodes: (0..).zip(nodes).map(node).collect(), free_rooms };
        view.nodes.iter().map(|node| fair_share(&view, node.id, node.rooms as usize)).collect()
    }

    #[test]
    fn free_rooms_are_shared_so_that_nodes_end_up_equally_full() {
        assert_eq!(shares(50, &[(50, 100), (50, 100)]), [25, 25]);
        assert_eq!(shares(50, &[(50, 100), (50, 100), (0, 100)]), [0, 0, 50]);
        assert_eq!(shares(40, &[(0, 300), (0, 100)]), [30, 10]);
        assert_eq!(shares(0, &[(9, 100), (0, 100)]), [0, 0]);
    }

    #[test]
    fn every_free_room_is_in_some_nodes_share_even_if_all_are_full() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let nodes: Vec<_> = (0..rng.usize(1..6)).map(|_| (rng.i64(0..60), rng.i64(1..50))).collect();
            let free = rng.i64(0..100);
            assert!(shares(free, &nodes).iter().sum::<i64>() >= free, "{free} free among {nodes:?}");
        }
    }
}
