//! Opens rooms on this server, finds them, and passes sockets and commands to them.

use std::{collections::HashSet, sync::Arc};

use seedcade_shared::{
    ErrorCode, MatchId, PlayerId, Refusal, RoomCode, labels,
    protocol::Player,
    room::{Room, RoomConfig},
};
use tokio::sync::{mpsc, oneshot, watch};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    directory::{LiveRoom, RoomDirectory, RoomsByCode},
    messages::{Entrant, RoomCommand, RoomDetails},
    saver::RoomStorage,
    socket::{LentSocket, RoomExit, RoomSocket},
    task::{RoomContext, RoomTask},
    threads::RoomThreads,
};
use crate::{
    limits::{ClientLimiter, LimitExceeded, ServerLimiter},
    listing::{MAX_LISTED, QuickSearch, RoomListing},
    random,
    ranking::Calendar,
    store::RoomId,
    transport::ClientSocket,
};

const INBOX_SIZE: usize = 32;

pub(crate) struct RoomRegistry {
    context: Arc<RoomContext>,
    pub(crate) max_rooms: u32,
    pub(crate) threads: Arc<RoomThreads>,
    tasks: TaskTracker,
    /// Cancelled when the server starts to stop. That stops every room.
    pub(crate) stopping: CancellationToken,
}

impl RoomRegistry {
    pub(crate) fn new(limiter: Arc<ServerLimiter>, threads: RoomThreads) -> Self {
        let (max_rooms, threads) = (limiter.limits.max_rooms, Arc::new(threads));
        let context = RoomContext {
            directory: RoomDirectory::default(),
            daily_levels: watch::Sender::new(None),
            limiter,
            threads: threads.clone(),
        };
        Self {
            context: Arc::new(context),
            max_rooms,
            threads,
            tasks: TaskTracker::new(),
            stopping: CancellationToken::new(),
        }
    }

    /// Sets the secret from which the daily levels are made, and the calendar by which they change. Call this
    /// before any room opens.
    pub(crate) fn set_daily_levels(&self, key: [u8; 32], calendar: Arc<Calendar>) {
        self.context.daily_levels.send_replace(Some((key, calendar)));
    }

    pub(crate) fn set_calendar(&self, calendar: Arc<Calendar>) {
        self.context
            .daily_levels
            .send_modify(|levels| *levels = levels.take().map(|(key, _)| (key, calendar)));
    }

    /// Opens a new room, with a code that is unique on this server. The caller chooses the error type, since HTTP
    /// and WebSockets report a limit differently.
    pub(crate) fn create<E: From<Refusal> + From<LimitExceeded>>(
        &self,
        config: &RoomConfig,
        creator: &ClientLimiter,
        storage: RoomStorage,
    ) -> Result<RoomCode, E> {
        let mut directory = self.context.directory.lock();
        if directory.len() >= self.max_rooms as usize || self.stopping.is_cancelled() {
            return Err(no_space().into());
        }
        if self.threads.are_full() {
            return Err(too_busy().into());
        }
        let code = loop {
            let code = RoomCode::from_bits(random::bits());
            if !directory.contains_key(&code) {
                break code;
            }
        };
        let room = Room::new(code, config, random::bytes(), 0)?;
        creator.count_new_room()?;
        self.open(&mut directory, random::bits().cast_signed(), room, storage);
        Ok(code)
    }

    /// Opens a room that was stored, even if that passes the limit on rooms.
    pub(crate) fn resume(&self, id: RoomId, room: Room, storage: RoomStorage) {
        let (mut directory, code) = (self.context.directory.lock(), room.summary().code);
        if directory.contains_key(&code) {
            return tracing::error!(%code, "a room cannot be resumed: another has its code");
        }
        self.open(&mut directory, id, room, storage);
    }

    fn open(&self, directory: &mut RoomsByCode, id: RoomId, room: Room, storage: RoomStorage) {
        let ((sender, inbox), listing) = (mpsc::channel(INBOX_SIZE), RoomListing::from(room.summary()));
        let task = RoomTask::new(id, room, &listing, inbox, self.context.clone(), storage);
        directory.insert(listing.code, LiveRoom { id, inbox: sender, listing });
        // Each room polls a token of its own, so that the threads do not compete for one lock.
        task.spawn(self.stopping.child_token(), self.tasks.token());
    }

    /// Stops every room. Each queues a last checkpoint, and hands its sockets back.
    pub(crate) async fn stop(&self) {
        self.stopping.cancel();
        self.wait_until_empty().await;
    }

    pub(crate) async fn wait_until_empty(&self) {
        // A closed tracker still takes new tasks.
        self.tasks.close();
        self.tasks.wait().await;
    }

    /// Puts a socket in a room, which hands it back when it is done with it.
    pub(crate) async fn enter(&self, code: RoomCode, entrant: Entrant, socket: Box<dyn RoomSocket>) {
        let Some(inbox) = self.context.directory.inbox(code) else {
            return socket.hand_back(RoomExit::NotHere);
        };
        match inbox.reserve().await {
            Ok(permit) => permit.send(RoomCommand::Enter(entrant, socket)),
            Err(_) => socket.hand_back(RoomExit::NotHere),
        }
    }

    /// Lends a client's socket to a room, and waits until the room hands it back. Returns `None` if the room was
    /// dropped with the socket still in its inbox.
    pub(crate) async fn lend(
        &self,
        code: RoomCode,
        entrant: &Entrant,
        mut socket: Box<ClientSocket>,
    ) -> Option<(Box<ClientSocket>, RoomExit)> {
        let (return_to, returned) = oneshot::channel();
        socket.detach();
        self.enter(code, entrant.clone(), Box::new(LentSocket { socket: *socket, return_to })).await;
        returned.await.ok()
    }

    pub(crate) fn is_running(&self, code: RoomCode) -> bool {
        self.context.directory.lock().contains_key(&code)
    }

    pub(crate) fn find(&self, code: RoomCode) -> Option<(RoomId, RoomListing)> {
        self.context.directory.lock().get(&code).map(|room| (room.id, room.listing.clone()))
    }

    pub(crate) fn find_quick_match(&self, search: &QuickSearch<'_>) -> Option<RoomCode> {
        search.best(self.context.directory.lock().values().map(|room| &room.listing))
    }

    pub(crate) fn public(&self) -> Vec<RoomListing> {
        let directory = self.context.directory.lock();
        let mut rooms: Vec<_> =
            directory.values().map(|room| &room.listing).filter(|room| room.public).collect();
        rooms.sort_by_key(|room| (room.list_order(), room.code));
        rooms.into_iter().take(MAX_LISTED).cloned().collect()
    }

    pub(crate) fn all(&self) -> Vec<RoomListing> {
        self.context.directory.lock().values().map(|room| room.listing.clone()).collect()
    }

    /// Everyone whose name a room may show.
    pub(crate) fn named_players(&self) -> HashSet<PlayerId> {
        self.context.directory.lock().values().flat_map(|room| room.listing.named_players()).collect()
    }

    /// Asks the room that has this code about itself.
    pub(crate) async fn describe(&self, code: RoomCode) -> Option<RoomDetails> {
        let (answer, answered) = oneshot::channel();
        self.context.directory.inbox(code)?.send(RoomCommand::Describe(answer)).await.ok()?;
        answered.await.ok()
    }

    /// Tells a player's rooms their new name.
    pub(crate) async fn renamed(&self, player: &Player) {
        self.tell_rooms_of(player.id, || RoomCommand::Rename(player.clone())).await;
    }

    /// Takes a player out of every room, and tells their connections why. A running match keeps their seat
    /// until it ends, so the name on that seat is hidden too.
    pub(crate) async fn expel(&self, player: PlayerId, why: &Refusal) {
        self.renamed(&Player::new(player, labels::DELETED)).await;
        self.tell_rooms_of(player, || RoomCommand::Expel(player, why.clone())).await;
    }

    /// Closes a room for good, and waits until it is gone. Returns false if it is not running here, or stops first.
    pub(crate) async fn close(&self, code: RoomCode) -> bool {
        let Some(inbox) = self.context.directory.inbox(code) else { return false };
        let (done, closed) = oneshot::channel();
        inbox.send(RoomCommand::Close(done)).await.is_ok() && closed.await.is_ok()
    }

    /// Tells a room, if it is still there, that its result is stored.
    pub(crate) fn saved(&self, code: RoomCode, id: MatchId) {
        if let Some(inbox) = self.context.directory.inbox(code) {
            tokio::spawn(async move { inbox.send(RoomCommand::Saved(id)).await.ok() });
        }
    }

    async fn tell_rooms_of(&self, player: PlayerId, command: impl Fn() -> RoomCommand) {
        for inbox in self.context.directory.inboxes_where(|room| room.named_players().any(|id| id == player))
        {
            inbox.send(command()).await.ok();
        }
    }
}

pub(crate) fn unknown_room(code: RoomCode) -> Refusal {
    Refusal::new(ErrorCode::UnknownRoom, format!("No room has the code {code}. It may have closed."))
}

pub(crate) fn too_busy() -> LimitExceeded {
    let message = "The server is too busy for another room. Try again in a minute.".into();
    LimitExceeded { retry_seconds: Some(60), ..LimitExceeded::for_server("busy", message) }
}

pub(crate) fn no_space() -> LimitExceeded {
    LimitExceeded::for_server("max-rooms", "The server has no space for another room.".into())
}
