//! The directory of live rooms. Every look-up by code goes through here.

mod shards;
mod task;

use std::{
    collections::HashMap,
    io,
    sync::{Arc, Mutex, OnceLock},
    time::SystemTime,
};

use seedcade_shared::{
    ErrorCode, MatchId, PlayerId, Refusal, RoomCode, Today,
    protocol::Player,
    room::{Room, RoomConfig, Summary},
};
use shards::Shards;
use task::{Arrival, Command, RoomTask};
use tokio::sync::{mpsc, oneshot};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    app::lock,
    entropy,
    journal::Journal,
    limits::{Exceeded, Quota, Visitor},
    players::Identity,
    results::Results,
    store::RoomId,
    ws::{Hangup, Socket},
};

const MAX_LISTED: usize = 100;
const SECONDS_PER_DAY: u64 = 24 * 60 * 60;
const INBOX_SIZE: usize = 32;
/// A quick match can fill or start between being found and being entered.
const QUICK_ATTEMPTS: u32 = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Intent {
    Join,
    Watch,
    Quick,
}

/// Why a room handed a socket back.
pub(crate) enum Exit {
    Left,
    /// The connection may try something else.
    Refused(Refusal),
    Hangup(Hangup),
}

#[derive(Clone)]
pub(crate) struct RoomHandle {
    pub(crate) code: RoomCode,
    inbox: mpsc::Sender<Command>,
}

type Directory = HashMap<RoomCode, (RoomHandle, Summary)>;

pub(crate) struct Rooms {
    directory: Mutex<Directory>,
    max_rooms: u32,
    shards: Shards,
    tasks: TaskTracker,
    /// Cancelled when the server is about to exit.
    pub(crate) stopping: CancellationToken,
    pub(crate) results: Results,
    pub(crate) journal: Journal,
    /// Set before any room opens.
    pub(crate) daily_key: OnceLock<[u8; 32]>,
}

impl Rooms {
    pub(crate) fn start(max_rooms: u32, results: Results, journal: Journal) -> io::Result<Self> {
        let (directory, tasks, stopping, daily_key) = Default::default();
        Ok(Self {
            directory,
            max_rooms,
            shards: Shards::start()?,
            tasks,
            stopping,
            results,
            journal,
            daily_key,
        })
    }

    pub(crate) fn create<E: From<Refusal> + From<Exceeded>>(
        self: &Arc<Self>,
        config: &RoomConfig,
        creator: &Visitor,
    ) -> Result<RoomHandle, E> {
        let mut directory = lock(&self.directory);
        if directory.len() >= self.max_rooms as usize || self.stopping.is_cancelled() {
            return Err(
                Exceeded::in_all("max-rooms", "The server has no space for another room.".into()).into()
            );
        }
        let code = loop {
            let code = RoomCode::from_bits(entropy::bits());
            if !directory.contains_key(&code) {
                break code;
            }
        };
        let room = Room::new(code, config, entropy::bytes(), 0)?;
        creator.spend(Quota::Rooms)?;
        Ok(self.open(&mut directory, entropy::bits().cast_signed(), room))
    }

    /// Opens a room from the store, even past the limit.
    pub(crate) fn resume(self: &Arc<Self>, id: RoomId, room: Room) {
        let (mut directory, code) = (lock(&self.directory), room.summary().code);
        if directory.contains_key(&code) {
            return tracing::error!(%code, "a room cannot be resumed: another has its code");
        }
        self.open(&mut directory, id, room);
    }

    fn open(self: &Arc<Self>, directory: &mut Directory, id: RoomId, room: Room) -> RoomHandle {
        let ((sender, inbox), summary) = (mpsc::channel(INBOX_SIZE), room.summary());
        let handle = RoomHandle { code: summary.code, inbox: sender };
        directory.insert(handle.code, (handle.clone(), summary));
        self.shards.spawn(self.tasks.track_future(RoomTask::new(id, room, inbox, self.clone()).run()));
        handle
    }

    /// Has every room leave a last checkpoint and tell its players.
    pub(crate) async fn stop(&self) {
        self.stopping.cancel();
        self.tell(|_| true, || Command::Stop).await;
        self.tasks.close();
        self.tasks.wait().await;
    }

    /// Lends the socket to the room that `target` names, until the room hands it back.
    pub(crate) async fn enter(
        self: &Arc<Self>,
        (intent, target): (Intent, &str),
        mut socket: Box<Socket>,
        identity: &Arc<Identity>,
        visitor: &Visitor,
    ) -> Option<(Box<Socket>, Exit)> {
        let mut attempts = 0;
        loop {
            let found = match intent {
                Intent::Quick => self.quick(target, visitor),
                Intent::Join | Intent::Watch => self.find(target, identity.player().id, visitor),
            };
            let room = match found {
                Ok(room) => room,
                Err(refusal) => return Some((socket, Exit::Refused(refusal))),
            };
            let Ok(permit) = room.inbox.reserve().await else {
                return Some((socket, Exit::Refused(unknown(room.code))));
            };
            let (back, returned) = oneshot::channel();
            socket.detach();
            permit.send(Command::Enter(intent, Arrival { socket, identity: identity.clone(), back }));
            attempts += 1;
            match returned.await.ok()? {
                (again, Exit::Refused(why))
                    if intent == Intent::Quick
                        && why.code == ErrorCode::RoomFull
                        && attempts < QUICK_ATTEMPTS =>
                {
                    socket = again;
                }
                done => return Some(done),
            }
        }
    }

    /// Listed rooms: first those that are waiting for players, the fullest of them first.
    pub(crate) fn public(&self) -> Vec<Summary> {
        let directory = lock(&self.directory);
        let mut rooms: Vec<_> =
            directory.values().map(|(_, summary)| summary).filter(|room| room.public).collect();
        rooms.sort_by_key(|room| {
            (!room.joinable, room.players == 0, room.playing, std::cmp::Reverse(room.players), room.code)
        });
        rooms.into_iter().take(MAX_LISTED).cloned().collect()
    }

    pub(crate) fn all(&self) -> Vec<Summary> {
        lock(&self.directory).values().map(|(_, summary)| summary.clone()).collect()
    }

    pub(crate) async fn renamed(&self, player: &Player) {
        self.tell(|room| room.members.contains(&player.id), || Command::Rename(player.clone())).await;
    }

    /// Takes a player out of every room, and tells their connections why.
    pub(crate) async fn expel(&self, player: PlayerId, why: &Refusal) {
        self.tell(|room| room.members.contains(&player), || Command::Expel(player, why.clone())).await;
    }

    pub(crate) async fn close(&self, code: RoomCode) -> Result<(), Refusal> {
        let room = self.handle(code).ok_or_else(|| unknown(code))?;
        room.inbox.send(Command::Close).await.ok();
        room.inbox.closed().await;
        Ok(())
    }

    /// Tells a room, if it is still there, that its result is stored.
    pub(crate) fn saved(&self, code: RoomCode, id: MatchId) {
        if let Some(room) = self.handle(code) {
            tokio::spawn(async move { room.inbox.send(Command::Saved(id)).await.ok() });
        }
    }

    async fn tell(&self, which: impl Fn(&Summary) -> bool, command: impl Fn() -> Command) {
        let rooms: Vec<RoomHandle> = lock(&self.directory)
            .values()
            .filter(|(_, summary)| which(summary))
            .map(|(handle, _)| handle.clone())
            .collect();
        for room in rooms {
            room.inbox.send(command()).await.ok();
        }
    }

    fn handle(&self, code: RoomCode) -> Option<RoomHandle> {
        lock(&self.directory).get(&code).map(|(handle, _)| handle.clone())
    }

    fn find(&self, typed: &str, player: PlayerId, visitor: &Visitor) -> Result<RoomHandle, Refusal> {
        let (code, directory) = (typed.parse()?, lock(&self.directory));
        let Some((handle, summary)) = directory.get(&code) else {
            return visitor.spend(Quota::WrongCodes).map_err(Refusal::from).and(Err(unknown(code)));
        };
        // What one person does must not keep their classmates from their own seats.
        if !summary.members.contains(&player) {
            if !summary.public {
                visitor.check(Quota::WrongCodes)?;
            }
            visitor.spend(Quota::Joins)?;
        }
        Ok(handle.clone())
    }

    fn quick(self: &Arc<Self>, game: &str, visitor: &Visitor) -> Result<RoomHandle, Refusal> {
        visitor.spend(Quota::Joins)?;
        let waiting = lock(&self.directory)
            .values()
            .filter(|(_, room)| room.quick && room.joinable && room.game == game)
            .max_by_key(|(_, room)| room.players)
            .map(|(handle, _)| handle.clone());
        waiting.map_or_else(|| self.create(&RoomConfig::quick(game), visitor), Ok)
    }

    fn today(&self) -> Option<Today> {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs();
        Some(Today::new((seconds / SECONDS_PER_DAY) as u32, *self.daily_key.get()?))
    }

    fn publish(&self, summary: Summary) {
        if let Some((_, listed)) = lock(&self.directory).get_mut(&summary.code) {
            *listed = summary;
        }
    }

    fn remove(&self, code: RoomCode) {
        lock(&self.directory).remove(&code);
    }
}

fn unknown(code: RoomCode) -> Refusal {
    Refusal::new(ErrorCode::UnknownRoom, format!("No room has the code {code}. It may have closed."))
}
