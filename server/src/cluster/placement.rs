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
        creator.count_new_room()?;
        let reachable = self.candidates().await;
        let nodes: Vec<_> = reachable.iter().filter(|it| !it.is_full).map(|it| it.id).collect();
        if nodes.is_empty() {
            return Err(if reachable.is_empty() {
                store::unavailable().into()
            } else {
                rooms::too_busy().into()
            });
        }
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

    /// The emptiest nodes, as far as this one can reach them. Among equals it comes first itself, since the room's
    /// maker then needs no relay.
    async fn candidates(&self) -> Vec<Candidate> {
        let mut nodes: Vec<_> = self.nodes.borrow().iter().filter(|node| node.is_live).cloned().collect();
        nodes.sort_by_key(|node| ((node.rooms << 16) / node.max_rooms, !self.is_self(node.id)));
        let reachable = join_all(nodes.iter().take(CANDIDATES).map(|node| self.if_reachable(node))).await;
        reachable.into_iter().flatten().collect()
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
