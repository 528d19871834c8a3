//! What a room sends when its node's lease runs out.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    task::{Context, Poll},
    time::Duration,
};

use bytes::Bytes;
use seedcade_shared::{
    Refusal,
    protocol::{Format, Revisions},
    room::{ConnectionId, RoomConfig},
};
use tokio::time::Instant;

use super::paused_server::{PausedServer, pass_seconds};
use crate::{
    persistence::{EntrySelection, Journal, ResultQueue},
    rooms::{Entrant, Intent, RoomExit, RoomSocket, RoomStorage},
    transport::{CloseReason, connection_id},
};

/// What the sockets of one room share.
#[derive(Default)]
struct Node {
    journal: Arc<Journal>,
    /// The lease ends after this many more calls of a socket, as if the process had been frozen there.
    calls_until_frozen: Option<usize>,
    frames_in_time: usize,
    late_frames: usize,
    sockets_handed_back: usize,
}

struct CountingSocket {
    id: ConnectionId,
    node: Arc<Mutex<Node>>,
    unread: VecDeque<Bytes>,
    unsent: usize,
}

impl CountingSocket {
    fn write(&mut self) {
        let (mut node, frames) = (self.node.lock().unwrap(), std::mem::take(&mut self.unsent));
        match node.journal.is_leased(Instant::now()) {
            true => node.frames_in_time += frames,
            false => node.late_frames += frames,
        }
    }

    fn count_call(&self) {
        let mut node = self.node.lock().unwrap();
        if node.calls_until_frozen == Some(0) {
            node.journal.set_lease(None);
        }
        node.calls_until_frozen = node.calls_until_frozen.and_then(|calls| calls.checked_sub(1));
    }
}

impl RoomSocket for CountingSocket {
    fn id(&self) -> ConnectionId {
        self.id
    }

    fn format(&self) -> Format {
        Format::Json
    }

    fn poll_frame(&mut self, _: &mut Context<'_>, _: Instant) -> Poll<Result<Bytes, CloseReason>> {
        self.count_call();
        self.unread.pop_front().map_or(Poll::Pending, |frame| Poll::Ready(Ok(frame)))
    }

    fn send(&mut self, _: Bytes) {
        self.unsent += 1;
    }

    fn offer(&mut self, frame: Bytes) {
        self.send(frame);
    }

    fn discard_unsent(&mut self) {
        self.unsent = 0;
    }

    fn poll_flush(&mut self, _: &mut Context<'_>) -> Poll<Result<(), CloseReason>> {
        self.write();
        self.count_call();
        Poll::Ready(Ok(()))
    }

    fn check_liveness(&mut self, _: Instant, _: Duration) -> Result<(), CloseReason> {
        Ok(())
    }

    fn hand_back(mut self: Box<Self>, _: RoomExit) {
        self.write();
        self.node.lock().unwrap().sockets_handed_back += 1;
    }
}

/// Starts a real-time match of two, which is the kind of room that sends without waiting for a commit.
async fn start_match(server: &PausedServer, results: &ResultQueue) -> Arc<Mutex<Node>> {
    let (node, rooms) = (Arc::new(Mutex::new(Node::default())), &server.app.rooms);
    let journal = node.lock().unwrap().journal.clone();
    journal.set_lease(Some(Instant::now() + Duration::from_secs(60)));
    let storage = RoomStorage::Cluster(journal.clone());
    let code =
        rooms.create::<Refusal>(&RoomConfig::new("five-point-five"), &server.client(), storage).unwrap();
    for _ in 0..2 {
        let identity = server.app.players.recognise(&server.new_token().await).await.unwrap().unwrap();
        let entrant = Entrant {
            intent: Intent::Join,
            revisions: Revisions::Every,
            identity,
            address: [127, 0, 0, 1].into(),
        };
        let (id, unread) = (connection_id(Duration::ZERO), [Bytes::from(r#""ready""#)].into());
        rooms
            .enter(code, entrant, Box::new(CountingSocket { id, node: node.clone(), unread, unsent: 0 }))
            .await;
    }
    for _ in 0..8 {
        pass_seconds(1).await;
        journal.committed(journal.take(EntrySelection::All), results);
    }
    assert!(rooms.find(code).unwrap().1.playing);
    node
}

#[tokio::test(start_paused = true)]
async fn a_room_sends_nothing_once_its_lease_has_ended_wherever_it_was_frozen() {
    let server = PausedServer::start(&[]).await;
    let results = ResultQueue::start(&server.folder().join("node")).unwrap();
    // A poll reads both sockets and then writes to both.
    for calls in 0..4 {
        let node = start_match(&server, &results).await;
        node.lock().unwrap().frames_in_time = 0;
        pass_seconds(1).await;
        assert!(node.lock().unwrap().frames_in_time >= 8, "both players get frames in every poll");

        node.lock().unwrap().calls_until_frozen = Some(calls);
        pass_seconds(1).await;
        let node = node.lock().unwrap();
        assert_eq!((node.late_frames, node.sockets_handed_back), (0, 2), "frozen after {calls} calls");
    }
}
