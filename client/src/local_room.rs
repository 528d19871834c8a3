//! A room that runs on this device, for offline play and the warm-up.

use macroquad::rand::rand;
use seedcade_shared::{
    Millis, PlayerId, Refusal, RoomCode,
    connection::SingleRoom,
    game::Controls,
    protocol::{Lobby, Player},
    replay::Replay,
    room::{Checkpoint, ConnectionId, Output, Room, RoomConfig},
    session::Session,
};

const CONNECTION: ConnectionId = ConnectionId(0);
/// The room's clock moves at most this far in a frame, so that a match in a hidden tab goes on from where it
/// was.
const LONGEST_FRAME: Millis = 100;

pub(crate) struct LocalRoom {
    server: SingleRoom,
    /// The room's own clock, which stands still during a pause.
    now: Millis,
    /// The device's clock when the room's clock was last moved.
    moved_at: Millis,
    /// The replay of a match that has ended, until the caller takes it.
    pub(crate) finished: Option<Replay>,
    /// Whether anything but play has happened, until the caller resets it.
    pub(crate) has_changed: bool,
}

impl LocalRoom {
    /// Makes the room, and a session that is on its way into it.
    pub(crate) fn open(config: &RoomConfig, name: &str, now: Millis) -> Result<(Self, Session), Refusal> {
        Ok(Self::enter(Room::new(Self::code(), config, entropy(), 0)?, name, now))
    }

    /// Like [`Self::open`], for a room that [`Self::checkpoint`] described.
    pub(crate) fn resume(
        [whole, tail]: &[Vec<u8>; 2],
        name: &str,
        now: Millis,
    ) -> Result<(Self, Session), Refusal> {
        Ok(Self::enter(Room::resume(whole, tail, entropy(), 0)?, name, now))
    }

    /// Every such room has this code.
    pub(crate) fn code() -> RoomCode {
        RoomCode::from_bits(0)
    }

    /// What has changed since the last call, if anything has.
    pub(crate) fn checkpoint(&mut self) -> Option<Checkpoint> {
        self.server.checkpoint()
    }

    fn enter(room: Room, name: &str, now: Millis) -> (Self, Session) {
        let mut session = Session::new("");
        session.join(Self::code());
        session.poll_connect(0);
        session.opened(0);
        let mut server = SingleRoom::new(room);
        server.connect(CONNECTION, Player::new(PlayerId::from_bits(0), name));
        (Self { server, now: 0, moved_at: now, finished: None, has_changed: true }, session)
    }

    /// Moves the room and the session on to the device's time `now`. Unlike on a server, a pause can last for
    /// ever.
    pub(crate) fn update(&mut self, session: &mut Session, controls: &[Controls], now: Millis) {
        let passed = now.saturating_sub(std::mem::replace(&mut self.moved_at, now)).min(LONGEST_FRAME);
        if !session.lobby().is_some_and(Lobby::is_paused_by_player) {
            self.now += passed;
        }
        self.server.advance(self.now);
        self.exchange(session);
        session.update(controls, self.now);
        self.exchange(session);
    }

    /// Passes frames both ways until neither side has any.
    pub(crate) fn exchange(&mut self, session: &mut Session) {
        loop {
            while let Some(output) = self.server.poll_output() {
                match output {
                    Output::Send { frame, .. } | Output::Offer { frame, .. } => {
                        session.receive(&frame, self.now);
                    }
                    Output::Finished(finished) => self.finished = Some(finished.replay),
                    Output::Changed => self.has_changed = true,
                    _ => {}
                }
            }
            let Some(frame) = session.poll_transmit() else { return };
            self.server.receive(CONNECTION, &frame, self.now);
        }
    }
}

fn entropy() -> [u8; 32] {
    std::array::from_fn(|_| rand() as u8)
}

#[cfg(test)]
mod tests {
    use seedcade_shared::{games::five_point_five::ID, session::Link};

    use super::*;

    #[test]
    fn a_match_survives_a_night_paused_or_hidden_and_ends_with_a_replay_that_verifies() {
        let mut config = RoomConfig::new(ID);
        config.bots = Some(1);
        let (mut local, mut session) = LocalRoom::open(&config, "Ada", 0).unwrap();
        let mut now = 0;
        let mut run = |session: &mut Session, frames: u32, frame_ms: Millis| {
            for _ in 0..frames {
                now += frame_ms;
                local.update(session, &[], now);
            }
            (session.stats().confirmed_tick.0, local.finished.take())
        };
        run(&mut session, 1, 16);
        session.set_ready(true);
        let (before, _) = run(&mut session, 300, 16);
        assert!(run(&mut session, 1, 30_000_000).0 < before + 30);
        session.set_paused(true);
        let (paused, _) = run(&mut session, 1, 16);
        assert_eq!(run(&mut session, 30_000, 1000), (paused, None));
        session.set_paused(false);
        let replay = (0..1000).find_map(|_| run(&mut session, 10, 100).1).unwrap();
        assert!(replay.verify().is_ok() && session.result().unwrap().standings == replay.standings());
        assert_eq!(
            (session.link(), session.stats().desyncs, session.poll_refusal()),
            (Link::Online, 0, None)
        );
    }
}
