//! The directory of live rooms. Every look-up by code goes through here.

mod shards;
mod task;

use std::{
    collections::HashMap,
    io,
    sync::{Arc, Mutex},
};

use seedcade_shared::{
    ErrorCode, PlayerId, Refusal, RoomCode,
    protocol::Player,
    room::{Room, RoomConfig, Summary},
};
use shards::Shards;
use task::{Arrival, Command, RoomTask};
use tokio::sync::{mpsc, oneshot};

use crate::{
    app::lock,
    entropy,
    players::Identity,
    results::Results,
    ws::{Hangup, Socket},
};

const MAX_ROOMS: usize = 10_000;
const MAX_LISTED: usize = 100;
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
    shards: Shards,
    results: Results,
}

impl Rooms {
    pub(crate) fn start(results: Results) -> io::Result<Self> {
        Ok(Self { directory: Mutex::default(), shards: Shards::start()?, results })
    }

    pub(crate) fn create(self: &Arc<Self>, config: &RoomConfig) -> Result<RoomHandle, Refusal> {
        let mut directory = lock(&self.directory);
        if directory.len() >= MAX_ROOMS {
            return Err(Refusal::new(ErrorCode::Unavailable, "The server has no space for another room."));
        }
        let code = loop {
            let code = RoomCode::from_bits(entropy::bits());
            if !directory.contains_key(&code) {
                break code;
            }
        };
        let room = Room::new(code, config, entropy::bytes(), 0)?;
        let (sender, inbox) = mpsc::channel(INBOX_SIZE);
        let handle = RoomHandle { code, inbox: sender };
        directory.insert(code, (handle.clone(), room.summary()));
        drop(directory);
        self.shards.spawn(RoomTask::new(room, handle.clone(), inbox, self.clone()).run());
        Ok(handle)
    }

    /// Lends the socket to the room that `target` names, until the room hands it back.
    pub(crate) async fn enter(
        self: &Arc<Self>,
        target: &str,
        intent: Intent,
        mut socket: Box<Socket>,
        identity: &Arc<Identity>,
    ) -> Option<(Box<Socket>, Exit)> {
        let mut attempts = 0;
        loop {
            let found = if intent == Intent::Quick { self.quick(target) } else { self.find(target) };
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

    pub(crate) async fn renamed(&self, player: &Player) {
        self.tell_rooms_of(player.id, || Command::Rename(player.clone())).await;
    }

    /// Takes a player out of every room, and tells their connections why.
    pub(crate) async fn expel(&self, player: PlayerId, why: &Refusal) {
        self.tell_rooms_of(player, || Command::Expel(player, why.clone())).await;
    }

    async fn tell_rooms_of(&self, player: PlayerId, command: impl Fn() -> Command) {
        let rooms: Vec<RoomHandle> = lock(&self.directory)
            .values()
            .filter(|(_, summary)| summary.members.contains(&player))
            .map(|(handle, _)| handle.clone())
            .collect();
        for room in rooms {
            room.inbox.send(command()).await.ok();
        }
    }

    fn find(&self, typed: &str) -> Result<RoomHandle, Refusal> {
        let code = typed.parse()?;
        lock(&self.directory).get(&code).map(|(handle, _)| handle.clone()).ok_or_else(|| unknown(code))
    }

    fn quick(self: &Arc<Self>, game: &str) -> Result<RoomHandle, Refusal> {
        let waiting = lock(&self.directory)
            .values()
            .filter(|(_, room)| room.quick && room.joinable && room.game == game)
            .max_by_key(|(_, room)| room.players)
            .map(|(handle, _)| handle.clone());
        waiting.map_or_else(|| self.create(&RoomConfig::quick(game)), Ok)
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
