//! Makes new rooms, each on the node that has the most space.

use futures_util::future::join_all;
use seedcade_shared::{
    Refusal, RoomCode,
    room::{Room, RoomConfig},
};

use super::node::ClusterNode;
use crate::{
    limits::{ClientLimiter, LimitExceeded},
    listing::QuickSearch,
    random, rooms,
    store::{self, NewRoom, Node, NodeId, Placement, REQUEST_TIMEOUT, StoreError, with_timeout},
};

/// The database counts the rooms of this many nodes to choose between them.
const CANDIDATES: usize = 4;

struct Candidate {
    id: NodeId,
    /// Whether it is too busy for a new room.
    is_full: bool,
}

impl ClusterNode {
    /// Adds a room to the cluster. For a quick match, it may return one that another node has just made instead.
    pub(crate) async fn create<E: From<Refusal> + From<LimitExceeded>>(
        &self,
        config: &RoomConfig,
        creator: &ClientLimiter,
        quick: Option<&QuickSearch<'_>>,
    ) -> Result<RoomCode, E> {
        let mut room = new_room(config)?;
        let nodes = self.candidates::<E>().await?;
        creator.count_new_room()?;
        loop {
            let add = async {
                match quick {
                    Some(search) => self.store.add_quick_match(&room, &nodes, search).await,
                    None => self.store.add_room(&room, &nodes).await,
                }
            };
            match with_timeout(REQUEST_TIMEOUT, add).await.map_err(StoreError::into_refusal)? {
                Placement::Room(code) => {
                    // Asking about the room makes its owner open it. It exists even if that fails.
                    self.describe(code).await.ok();
                    return Ok(code);
                }
                Placement::CodeTaken => room = new_room(config)?,
                Placement::NoSpace => return Err(rooms::no_space().into()),
            }
        }
    }

    /// The emptiest nodes that this one can reach and that are not too busy. Among equals it comes first itself, since
    /// the room's maker then needs no relay.
    async fn candidates<E: From<Refusal> + From<LimitExceeded>>(&self) -> Result<Vec<NodeId>, E> {
        let mut nodes: Vec<_> = self.nodes.borrow().iter().filter(|node| node.is_live).cloned().collect();
        nodes.sort_by_key(|node| ((node.rooms << 16) / node.max_rooms, !self.is_self(node.id)));
        let mut is_any_reachable = false;
        for emptiest in nodes.chunks(CANDIDATES) {
            let reachable = join_all(emptiest.iter().map(|node| self.if_reachable(node))).await;
            let free: Vec<_> = reachable.iter().flatten().filter(|it| !it.is_full).map(|it| it.id).collect();
            if !free.is_empty() {
                return Ok(free);
            }
            is_any_reachable |= reachable.iter().any(Option::is_some);
        }
        Err(if is_any_reachable { rooms::too_busy().into() } else { store::unavailable().into() })
    }

    async fn if_reachable(&self, node: &Node) -> Option<Candidate> {
        let is_full = match self.is_self(node.id) {
            true if self.rooms.stopping.is_cancelled() => return None,
            true => self.rooms.threads.are_full(),
            false => self.peers.link(&node.address, &self.rooms.threads).await?.is_peer_full(),
        };
        Some(Candidate { id: node.id, is_full })
    }
}

/// A room with a random code, as its first checkpoint.
fn new_room(config: &RoomConfig) -> Result<NewRoom, Refusal> {
    let mut room = Room::new(RoomCode::from_bits(random::bits()), config, random::bytes(), 0)?;
    let whole = room.checkpoint().and_then(|it| it.whole).expect("a room's first checkpoint is a whole");
    Ok(NewRoom { id: random::bits().cast_signed(), listing: room.summary().into(), whole })
}
