//! What a connection may say outside a room: first hello, and then which room it wants.

use crate::{
    ErrorCode, Refusal,
    protocol::{self, ClientMessage, Format, Player, Revisions, ServerMessage},
};

/// The state of one connection outside a room. A connection that leaves a room comes back to the same one.
///
/// ```
/// use seedcade_shared::{
///     PlayerId,
///     connection::{Entry, Handshake, Step},
///     protocol::{Format, Player},
/// };
///
/// let mut handshake = Handshake::new(Format::Json);
/// let step = handshake.receive(br#"{"hello":{"protocol":1,"token":"secret"}}"#);
/// assert!(matches!(step, Step::Identify { token } if token == "secret"));
///
/// handshake.welcome(Player::new(PlayerId::from_bits(1), "Ada"), String::new());
/// let step = handshake.receive(br#"{"join":{"room":"BCDFG"}}"#);
/// assert!(matches!(step, Step::Enter(Entry::Join { room }) if room == "BCDFG"));
/// ```
#[derive(Debug)]
pub struct Handshake {
    format: Format,
    state: HandshakeState,
    revisions: Revisions,
}

#[derive(Debug, PartialEq, Eq)]
enum HandshakeState {
    AwaitingHello,
    Welcomed,
}

/// What the caller of a [`Handshake`] must do next.
#[derive(Debug)]
pub enum Step {
    /// Find the player who has this token, and then call [`Handshake::welcome`]. If there is none, close.
    Identify {
        /// The secret that the client got when it signed up.
        token: String,
    },
    /// Put the connection into a room. If the room refuses it, do what [`Handshake::refused`] says.
    Enter(Entry),
    /// Send this message, and wait for the next frame.
    Reply(ServerMessage),
    /// Wait for the next frame.
    Wait,
    /// Send this error, and close the connection.
    Close(Refusal),
}

/// The room that a connection asks for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Entry {
    /// A seat in a room.
    Join {
        /// The room's code, as it was typed.
        room: String,
    },
    /// A spectator's place in a room.
    Watch {
        /// The room's code, as it was typed.
        room: String,
    },
    /// A seat in a quick match.
    Quick {
        /// The game's id.
        game: String,
    },
}

impl Handshake {
    /// The handshake of a new connection that speaks `format`.
    pub fn new(format: Format) -> Self {
        Self { format, state: HandshakeState::AwaitingHello, revisions: Revisions::assumed(format) }
    }

    /// Reads one frame from the client.
    pub fn receive(&mut self, frame: &[u8]) -> Step {
        let message = ClientMessage::decode(frame, self.format);
        match self.state {
            HandshakeState::AwaitingHello => message.and_then(read_hello).unwrap_or_else(Step::Close),
            HandshakeState::Welcomed => {
                message.and_then(|it| self.read_request(it)).unwrap_or_else(reply_with_error)
            }
        }
    }

    /// The revisions that the client can play, as far as it has said.
    pub fn revisions(&self) -> &Revisions {
        &self.revisions
    }

    /// Accepts the hello, and returns the answer to send. `address` is where friends can reach the server.
    pub fn welcome(&mut self, player: Player, address: String) -> ServerMessage {
        self.state = HandshakeState::Welcomed;
        ServerMessage::Welcome { player, address }
    }

    /// What to do when a room has refused the connection. It may try another room, unless a newer connection
    /// of the same player has replaced it.
    pub fn refused(&self, refusal: Refusal) -> Step {
        if refusal.code == ErrorCode::Replaced { Step::Close(refusal) } else { reply_with_error(refusal) }
    }

    fn read_request(&mut self, message: ClientMessage) -> Result<Step, Refusal> {
        match message {
            ClientMessage::Join { room } => Ok(Step::Enter(Entry::Join { room })),
            ClientMessage::Watch { room } => Ok(Step::Enter(Entry::Watch { room })),
            ClientMessage::Quick { game } => Ok(Step::Enter(Entry::Quick { game })),
            ClientMessage::Revisions(newest) => {
                self.revisions = Revisions::UpTo(newest);
                Ok(Step::Wait)
            }
            ClientMessage::Ping => Ok(Step::Reply(ServerMessage::Pong {})),
            ClientMessage::Hello { .. } => Err(Refusal::out_of_place("You have already said hello.")),
            _ => Err(Refusal::out_of_place("You are not in a room. Join one first.")),
        }
    }
}

fn read_hello(message: ClientMessage) -> Result<Step, Refusal> {
    let ClientMessage::Hello { protocol, token } = message else {
        return Err(Refusal::out_of_place("The first message must be hello."));
    };
    protocol::check_version(protocol)?;
    Ok(Step::Identify { token })
}

fn reply_with_error(refusal: Refusal) -> Step {
    Step::Reply(ServerMessage::Error(refusal))
}
