//! One scripted player on a real WebSocket. It sends what a `Session` would, and simulates nothing.

use std::{
    net::SocketAddr,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use seedcade_shared::{
    Millis, TICKS_PER_SECOND,
    game::BotLevel,
    games,
    protocol::{ClientMessage, Format, Lobby, ServerMessage, VERSION},
};
use tokio::{
    net::TcpStream,
    time::{self, Instant},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, protocol::WebSocketConfig},
};

use crate::{error::Result, random_input::RandomInput};

const TICK_MS: f64 = 1000.0 / TICKS_PER_SECOND as f64;
const LEAD_TICKS: i32 = 2;
const PROBE_WHILE_IDLE: Millis = 1000;
const READY_WITHIN: Millis = 2000;

/// What players have seen since it was last taken.
#[derive(Default)]
pub(crate) struct Traffic {
    pub(super) messages_down: u32,
    pub(super) messages_up: u32,
    pub(crate) ticks: u32,
    pub(super) results: u32,
    /// How long after its ideal time each batch arrived.
    pub(super) late_ms: Vec<f64>,
}

#[derive(Clone, Default)]
pub(crate) struct SharedTraffic(Arc<Mutex<Traffic>>);

impl SharedTraffic {
    pub(crate) fn with<T>(&self, change: impl FnOnce(&mut Traffic) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(crate) type Socket = WebSocketStream<TcpStream>;

pub(crate) async fn open_socket(address: SocketAddr) -> Result<Socket> {
    let tcp = TcpStream::connect(address).await?;
    tcp.set_nodelay(true)?;
    let (url, config) = (format!("ws://{address}/ws"), WebSocketConfig::default().read_buffer_size(512));
    Ok(tokio_tungstenite::client_async_with_config(url, tcp, Some(config)).await?.0)
}

fn newest_revisions() -> ClientMessage {
    ClientMessage::Revisions(games::all().map(|game| (game.id.into(), game.revision)).collect())
}

pub(crate) struct ScriptedPlayer {
    socket: Socket,
    /// The tick of the last input, which runs on from one match to the next.
    stamp: i32,
}

impl ScriptedPlayer {
    /// Takes a seat, makes any bots hard, and is ready.
    pub(crate) async fn seat(address: SocketAddr, token: String, room: String) -> Result<Self> {
        let (player, lobby) = Self::join(address, token, room).await?;
        player.get_ready(&lobby).await
    }

    /// The release has only one revision of each game, and no message about them.
    pub(super) async fn seat_on_release(address: SocketAddr, token: String, room: String) -> Result<Self> {
        let (player, lobby) = Self::enter(address, token, [ClientMessage::Join { room }]).await?;
        player.get_ready(&lobby).await
    }

    async fn get_ready(mut self, lobby: &Lobby) -> Result<Self> {
        for bot in lobby.seats.iter().filter(|seat| seat.bot.is_some()) {
            self.send(ClientMessage::SetBot { seat: bot.seat, level: BotLevel::Hard }).await?;
        }
        self.send(ClientMessage::Ready).await?;
        Ok(self)
    }

    pub(super) async fn join(address: SocketAddr, token: String, room: String) -> Result<(Self, Lobby)> {
        Self::enter(address, token, [newest_revisions(), ClientMessage::Join { room }]).await
    }

    pub(crate) async fn watch(address: SocketAddr, token: String, room: String) -> Result<Self> {
        Ok(Self::enter(address, token, [newest_revisions(), ClientMessage::Watch { room }]).await?.0)
    }

    async fn enter(
        address: SocketAddr,
        token: String,
        requests: impl IntoIterator<Item = ClientMessage>,
    ) -> Result<(Self, Lobby)> {
        let mut player = Self { socket: open_socket(address).await?, stamp: 0 };
        for message in [ClientMessage::Hello { protocol: VERSION, token }].into_iter().chain(requests) {
            player.send(message).await?;
        }
        loop {
            if let ServerMessage::Lobby(lobby) = player.receive().await? {
                return Ok((player, *lobby));
            }
        }
    }

    pub(super) fn port(&self) -> Result<u16> {
        Ok(self.socket.get_ref().local_addr()?.port())
    }

    /// Plays for ever, and returns only if the match ends or the connection fails.
    pub(crate) async fn play(mut self, seed: u64, traffic: SharedTraffic) -> Result<()> {
        self.play_match(seed, &traffic).await?;
        Err("a match ended during the measurement".into())
    }

    /// Plays one match after another, and returns only if the connection fails.
    pub(super) async fn play_rounds(mut self, seed: u64, traffic: SharedTraffic) -> Result<()> {
        for round in 0.. {
            // People do not press Ready together, so each press reaches the others in a packet of its own.
            time::sleep(Duration::from_millis(fastrand::Rng::with_seed(seed).u64(..READY_WITHIN))).await;
            self.send(ClientMessage::Ready).await?;
            self.play_match(seed + (round << 32), &traffic).await?;
            traffic.with(|seen| seen.results += 1);
        }
        Ok(())
    }

    async fn play_match(&mut self, seed: u64, traffic: &SharedTraffic) -> Result<()> {
        let setup = loop {
            if let ServerMessage::Snapshot(snapshot) = self.receive().await? {
                break snapshot.setup;
            }
        };
        let started = Instant::now();
        let now_ms = || started.elapsed().as_secs_f64() * 1000.0;
        let mut random_input = RandomInput::new(seed, 0);
        random_input.set_game(games::find_revision(&setup.game, setup.revision)?);
        let (mut tick, mut sent_at) = (0, 0);
        // This is the time of the server's tick 0, estimated from the least delayed message so far.
        let mut origin_ms = 0.0_f64;
        loop {
            let due = random_input.due().min(sent_at + PROBE_WHILE_IDLE);
            let Ok(message) = time::timeout_at(started + Duration::from_millis(due), self.receive()).await
            else {
                let after = ((now_ms() - origin_ms) / TICK_MS) as i32 + LEAD_TICKS - self.stamp;
                (self.stamp, sent_at) = (self.stamp + after, due);
                traffic.with(|seen| seen.messages_up += 1);
                let hold = (due == random_input.due())
                    .then(|| ClientMessage::Hold { after, controls: random_input.controls(due) });
                self.send(hold.unwrap_or(ClientMessage::Probe { after })).await?;
                continue;
            };
            traffic.with(|seen| seen.messages_down += 1);
            match message? {
                ServerMessage::Batch(batch)
                | ServerMessage::EarlyBatch(batch)
                | ServerMessage::CheckedBatch(batch, _) => {
                    tick += batch.ticks;
                    let implied_origin_ms = now_ms() - f64::from(tick) * TICK_MS;
                    origin_ms = origin_ms.min(implied_origin_ms);
                    // A batch is due three ticks after the last wake, however many it then covers.
                    let overrun_ms = f64::from(batch.ticks % 3) * TICK_MS;
                    traffic.with(|seen| {
                        seen.ticks += batch.ticks;
                        seen.late_ms.push(implied_origin_ms - origin_ms + overrun_ms);
                    });
                }
                ServerMessage::Result(_) => return Ok(()),
                _ => {}
            }
        }
    }

    pub(crate) async fn send(&mut self, message: ClientMessage) -> Result<()> {
        Ok(self.socket.send(Message::Binary(message.encode(Format::Bincode))).await?)
    }

    pub(crate) async fn receive(&mut self) -> Result<ServerMessage> {
        loop {
            if let Message::Binary(frame) = self.socket.next().await.ok_or("the server closed a socket")?? {
                return match ServerMessage::decode(&frame, Format::Bincode)? {
                    ServerMessage::Error(refusal) => Err(refusal.into()),
                    message => Ok(message),
                };
            }
        }
    }
}
