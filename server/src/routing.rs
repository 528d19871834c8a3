//! Leads a client to a room, which runs on this server or, in a cluster, on any node.

use std::sync::Arc;

use seedcade_shared::{
    ErrorCode, PlayerId, Refusal, RoomCode, connection::Entry, games, protocol::Revisions, room::RoomConfig,
};

use crate::{
    cluster::ClusterNode,
    limits::{ClientLimiter, LimitExceeded, Quota},
    listing::{QuickSearch, RoomListing},
    players::AuthenticatedPlayer,
    rooms::{Entrant, Intent, RoomDetails, RoomExit, RoomRegistry, RoomStorage, unknown_room},
    store::{REQUEST_TIMEOUT, RoomId, RoomKey, StoreError, with_timeout},
    transport::{ClientSocket, CloseReason},
};

/// How many times to look for a quick match. One can fill up or start between being found and being entered.
const QUICK_ATTEMPTS: usize = 20;

pub(crate) enum RoomRouter {
    Lone(Arc<RoomRegistry>, RoomStorage),
    Cluster(Arc<ClusterNode>),
}

impl RoomRouter {
    /// Makes a room. The caller chooses the error type, since HTTP and WebSockets report a limit differently.
    pub(crate) async fn create<E: From<Refusal> + From<LimitExceeded>>(
        &self,
        config: &RoomConfig,
        creator: &ClientLimiter,
    ) -> Result<RoomCode, E> {
        match self {
            Self::Lone(rooms, storage) => rooms.create(config, creator, storage.clone()),
            Self::Cluster(node) => node.create(config, creator, None).await,
        }
    }

    /// Lends the socket to the room that `entry` asks for, and waits until the room hands it back.
    /// Returns `None` if the socket is lost.
    pub(crate) async fn enter(
        &self,
        entry: &Entry,
        revisions: &Revisions,
        mut socket: Box<ClientSocket>,
        identity: &Arc<AuthenticatedPlayer>,
        client: &ClientLimiter,
    ) -> Option<(Box<ClientSocket>, RoomExit)> {
        let intent = match entry {
            Entry::Join { .. } => Intent::Join,
            Entry::Watch { .. } => Intent::Watch,
            Entry::Quick { .. } => Intent::Quick,
        };
        let (revisions, identity, address) = (revisions.clone(), identity.clone(), client.address);
        let (entrant, mut refused_by) = (Entrant { intent, revisions, identity, address }, Vec::new());
        loop {
            // These are boxed so that their memory is free while the socket is in the room.
            let found = match entry {
                Entry::Quick { game } => {
                    Box::pin(self.find_quick_match(game, &entrant, &refused_by, client)).await
                }
                Entry::Join { room } | Entry::Watch { room } => {
                    Box::pin(self.find_by_code(room, entrant.identity.player().id, client)).await
                }
            };
            let code = match found {
                Ok(code) => code,
                Err(refusal) => return Some((socket, RoomExit::Refused(refusal))),
            };
            let _slot = client.enter_room(code);
            let returned = match self {
                Self::Lone(rooms, _) => rooms.lend(code, &entrant, socket).await?,
                Self::Cluster(node) => Box::pin(node.lend(code, &entrant, socket)).await?,
            };
            refused_by.push(code);
            let may_try_another = intent == Intent::Quick && refused_by.len() < QUICK_ATTEMPTS;
            match returned {
                (again, RoomExit::Refused(why)) if why.code == ErrorCode::RoomFull && may_try_another => {
                    socket = again;
                }
                (socket, RoomExit::NotHere) => return Some((socket, RoomExit::Refused(unknown_room(code)))),
                done => return Some(done),
            }
        }
    }

    pub(crate) async fn public(&self) -> Result<Vec<RoomListing>, StoreError> {
        match self {
            Self::Lone(rooms, _) => Ok(rooms.public()),
            Self::Cluster(node) => with_timeout(REQUEST_TIMEOUT, node.store().public_rooms()).await,
        }
    }

    pub(crate) async fn all(&self) -> Result<Vec<RoomListing>, StoreError> {
        match self {
            Self::Lone(rooms, _) => Ok(rooms.all()),
            Self::Cluster(node) => node.store().all_rooms().await,
        }
    }

    /// The live room that has this code.
    pub(crate) async fn key_of(&self, code: RoomCode) -> Result<Option<RoomKey>, StoreError> {
        Ok(self.find(code).await?.map(|(id, _)| RoomKey { code, id }))
    }

    /// Asks the room that has this code about itself.
    pub(crate) async fn describe(&self, code: RoomCode) -> Result<Option<RoomDetails>, Refusal> {
        match self {
            Self::Lone(rooms, _) => Ok(rooms.describe(code).await),
            Self::Cluster(node) => node.describe(code).await,
        }
    }

    /// Closes a room for good, and waits until it is gone.
    pub(crate) async fn close(&self, code: RoomCode) -> Result<(), Refusal> {
        let was_found = match self {
            Self::Lone(rooms, _) => rooms.close(code).await,
            Self::Cluster(node) => node.close(code).await?,
        };
        was_found.then_some(()).ok_or_else(|| unknown_room(code))
    }

    pub(crate) fn cluster(&self) -> Option<&ClusterNode> {
        if let Self::Cluster(node) = self { Some(node) } else { None }
    }

    async fn find(&self, code: RoomCode) -> Result<Option<(RoomId, RoomListing)>, StoreError> {
        match self {
            Self::Lone(rooms, _) => Ok(rooms.find(code)),
            Self::Cluster(node) => node.find(code).await,
        }
    }

    async fn find_by_code(
        &self,
        typed: &str,
        player: PlayerId,
        client: &ClientLimiter,
    ) -> Result<RoomCode, Refusal> {
        let code = typed.parse()?;
        // Any other refusal would make a client give its seat up.
        let Some((_, listing)) = self.find(code).await.or(Err(CloseReason::room_is_moving()))? else {
            return client.spend(Quota::WrongCodes).map_err(Refusal::from).and(Err(unknown_room(code)));
        };
        // A member spends no quota. Otherwise one person could lock everyone at their address out of their
        // own seats.
        if listing.knows(player) {
            client.check_return(code)?;
        } else {
            if !listing.public {
                client.check(Quota::WrongCodes)?;
            }
            client.check_room(Some(code))?;
            client.spend(Quota::Joins)?;
        }
        Ok(code)
    }

    /// Finds the fullest quick match that is waiting for players, or opens a new one. It plays the newest revision
    /// that the client has.
    async fn find_quick_match(
        &self,
        game: &str,
        entrant: &Entrant,
        refused_by: &[RoomCode],
        client: &ClientLimiter,
    ) -> Result<RoomCode, Refusal> {
        if refused_by.is_empty() {
            client.check_room(None)?;
            client.spend(Quota::Joins)?;
        }
        let revision = entrant.revisions.best_of(games::find(game)?);
        let search = QuickSearch { game, revision, player: entrant.identity.player(), refused_by };
        let mut config = RoomConfig::quick(game);
        config.revision = Some(revision);
        match self {
            Self::Lone(rooms, storage) => rooms
                .find_quick_match(&search)
                .map_or_else(|| rooms.create(&config, client, storage.clone()), Ok),
            Self::Cluster(node) => {
                match with_timeout(REQUEST_TIMEOUT, node.store().find_quick_match(&search)).await {
                    Ok(Some(code)) => Ok(code),
                    Ok(None) => node.create(&config, client, Some(&search)).await,
                    Err(error) => Err(error.into_refusal()),
                }
            }
        }
    }
}
