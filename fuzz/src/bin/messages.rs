//! Sends any frames, in both formats, to a room that is in a match and to a client's session.

#![no_main]

use seedcade_shared::{
    PlayerId, RoomCode,
    game::Controls,
    games::five_point_five,
    protocol::{ClientMessage, Format, Player},
    room::{ConnectionId, Output, Room, RoomConfig},
    session::Session,
};

const FORMATS: [Format; 2] = [Format::Bincode, Format::Json];

// The input is split into frames at each newline. A frame's first byte chooses who gets it.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let code = RoomCode::from_bits(0);
    let mut room = Room::new(code, &RoomConfig::new(five_point_five::ID), [1; 32], 0).unwrap();
    let mut session = Session::new("token");
    session.join(code);
    session.poll_connect(0);
    session.opened(0);
    for (id, format) in (0..).zip(FORMATS) {
        room.join(ConnectionId(id), Player::new(PlayerId::from_bits(id), "A"), format, 0).unwrap();
    }
    for (now, frame) in (0..).step_by(30).zip(bytes.split(|&byte| byte == b'\n').take(24)) {
        let Some((&to, frame)) = frame.split_first() else { continue };
        let (id, format) = (ConnectionId((to % 2).into()), FORMATS[usize::from(to % 2)]);
        match to / 2 % 3 {
            0 => room.receive(id, frame, now),
            1 => room.receive(id, &ClientMessage::Ready.encode(format), now),
            _ => session.receive(frame, now),
        }
        room.advance(now);
        while let Some(output) = room.poll_output() {
            match output {
                Output::Send { to: ConnectionId(0), frame } => session.receive(&frame, now),
                Output::Finished(finished) => _ = finished.replay.verify().unwrap(),
                _ => {}
            }
        }
        session.update(&[Controls(to.into()); 2], now);
    }
});
