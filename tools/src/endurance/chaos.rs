//! Matches played while the server is killed and stopped, and its database restarted.

use std::{
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use clap::Args;
use fastrand::Rng;
use seedcade_shared::{
    RoomCode, TICKS_PER_SECOND, Tick, games::five_point_five, protocol::MatchResult, replay::Replay,
};
use serde_json::{Value, json};

use super::socket_client::{self, SocketClient};
use crate::{error::Result, postgres, report::Report, server::ServerProcess};

const LONGEST_CALM_MS: u64 = 10_000;
/// This long after the database is back, checkpoints are being written again.
const RECOVERY: Duration = Duration::from_secs(4);
/// How long the remaining matches get after the last fault. A round takes under three minutes, and a draw is played again.
const TIME_TO_FINISH: Duration = Duration::from_secs(480);

#[derive(Args, Clone, Copy)]
pub(crate) struct Chaos {
    /// How many rooms play, one match each
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=200))]
    rooms: u32,
    /// How often the server is killed or terminated
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100))]
    faults: u32,
    /// How often the database is restarted, each time just before or across one of those
    #[arg(long, default_value_t = 5)]
    outages: u32,
    /// End every match by a player leaving, not only half of them
    #[arg(long)]
    short: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// One restart of the server.
struct Fault {
    stop: Stop,
    outage: Option<DatabaseOutage>,
}

#[derive(PartialEq, Eq)]
enum Stop {
    Kill,
    Terminate,
}

/// When the database is down, compared with the server's restart.
#[derive(PartialEq, Eq)]
enum DatabaseOutage {
    Before,
    Across,
}

/// How often the server has been killed so far.
#[derive(Default)]
struct KillCounts {
    kills: AtomicU32,
    /// Kills while the database was down are counted apart, because they may cost any amount of play.
    kills_in_outage: AtomicU32,
}

impl KillCounts {
    fn counts(&self) -> (u32, u32) {
        (self.kills.load(Relaxed), self.kills_in_outage.load(Relaxed))
    }
}

/// What the player who stayed saw.
struct RoomReport {
    result: MatchResult,
    resumptions: u32,
    most_ticks_lost_to_a_kill: u32,
    ticks_lost_to_stops: u32,
    desyncs: u64,
}

impl Chaos {
    pub(crate) fn run(self) -> Result<()> {
        let mut server = ServerProcess::on_postgres(&postgres::create("chaos")?)?;
        let (mut rng, kill_counts) = (Rng::with_seed(self.seed), KillCounts::default());
        let mut rooms = Vec::new();
        for index in 0..self.rooms {
            let leaves = self.short || index % 2 == 0;
            let leaves_after = Duration::from_millis(rng.u64(..u64::from(self.faults) * LONGEST_CALM_MS / 2));
            rooms.push(ChaosRoom::start(&server, leaves.then_some(leaves_after), rng.u64(..))?);
            rooms.iter_mut().for_each(|room| room.clients.iter_mut().for_each(SocketClient::step));
        }
        let deadline = Instant::now()
            + Duration::from_millis(u64::from(self.faults) * 2 * LONGEST_CALM_MS)
            + TIME_TO_FINISH;
        let (slowest_exit, reports) = thread::scope(|scope| {
            let playing: Vec<_> =
                rooms.into_iter().map(|room| scope.spawn(|| room.play(&kill_counts, deadline))).collect();
            let slowest_exit = self.cause_faults(&mut server, &kill_counts, &mut rng);
            (
                slowest_exit,
                playing
                    .into_iter()
                    .map(|room| room.join().map_err(|_| "a room panicked")?)
                    .collect::<Result<Vec<_>>>(),
            )
        });
        self.check(&server, &kill_counts, slowest_exit?, &reports?)
    }

    /// Returns the longest that the server took to exit when asked.
    fn cause_faults(
        self,
        server: &mut ServerProcess,
        kill_counts: &KillCounts,
        rng: &mut Rng,
    ) -> Result<Duration> {
        let fault = |index: u32| Fault {
            stop: if index.is_multiple_of(2) { Stop::Kill } else { Stop::Terminate },
            outage: (index < self.outages).then_some(if index % 4 < 2 {
                DatabaseOutage::Across
            } else {
                DatabaseOutage::Before
            }),
        };
        let mut faults: Vec<_> = (0..self.faults).map(fault).collect();
        rng.shuffle(&mut faults);
        thread::sleep(RECOVERY);
        let (mut slowest_exit, mut healthy_from) = (Duration::ZERO, Instant::now());
        for Fault { stop, outage } in faults {
            if outage.is_some() {
                postgres::control("stop")?;
                thread::sleep(Duration::from_millis(rng.u64(1000..4000)));
                if outage == Some(DatabaseOutage::Before) {
                    postgres::control("restart")?;
                    thread::sleep(Duration::from_millis(rng.u64(..3000)));
                }
                healthy_from = Instant::now() + RECOVERY;
            }
            if stop == Stop::Kill {
                let count = if Instant::now() < healthy_from {
                    &kill_counts.kills_in_outage
                } else {
                    &kill_counts.kills
                };
                count.fetch_add(1, Relaxed);
            } else {
                slowest_exit = slowest_exit.max(server.terminate()?);
            }
            server.restart()?;
            if outage == Some(DatabaseOutage::Across) {
                postgres::control("restart")?;
            }
            thread::sleep(Duration::from_millis(rng.u64(500..LONGEST_CALM_MS)));
        }
        Ok(slowest_exit)
    }

    fn check(
        self,
        server: &ServerProcess,
        kill_counts: &KillCounts,
        slowest_exit: Duration,
        reports: &[RoomReport],
    ) -> Result<()> {
        let get = |path: &str| -> Result<Value> { Ok(serde_json::from_slice(&server.get(path)?)?) };
        for RoomReport { result, .. } in reports {
            let replay = Replay::from_bytes(&server.get(&format!("api/v1/matches/{}/replay", result.id))?)?;
            replay.verify()?;
            if replay.standings() != result.standings {
                return Err(format!("{} is stored with another result than was announced", result.id).into());
            }
            for player in &result.players {
                if get(&format!("api/v1/players/{}", player.id))?["games"][0]["played"] != 1 {
                    return Err(format!("{} is not counted exactly once", result.id).into());
                }
            }
        }
        let (mut report, rooms, (kills, kills_in_outage)) =
            (Report::default(), f64::from(self.rooms), kill_counts.counts());
        let sum = |of: fn(&RoomReport) -> f64| reports.iter().map(of).sum::<f64>();
        let stored = get("api/v1/matches?limit=200")?["matches"].as_array().map_or(0, Vec::len);
        let most_lost = reports.iter().map(|room| room.most_ticks_lost_to_a_kill).max().unwrap_or(0);
        println!(
            "{rooms} rooms; {kills} kills, {kills_in_outage} more with the database down or just back, {} terminations, {} database restarts",
            self.faults - kills - kills_in_outage,
            self.outages.min(self.faults)
        );
        report.target("matches stored, each once and verified", stored as f64, rooms..=rooms);
        report.target(
            "times that a match was resumed",
            sum(|room| room.resumptions.into()),
            1.0..=f64::INFINITY,
        );
        report.target(
            "most play lost to a kill, s",
            f64::from(most_lost) / f64::from(TICKS_PER_SECOND),
            0.0..=2.0,
        );
        report.target("ticks lost to terminations", sum(|room| room.ticks_lost_to_stops.into()), 0.0..=0.0);
        report.target("slowest exit, s", slowest_exit.as_secs_f64(), 0.0..=5.0);
        report.target("hash mismatches", sum(|room| room.desyncs as f64), 0.0..=0.0);
        Ok(report.finish()?)
    }
}

/// A room with two players. The first stays, and the second may leave to end the match early.
struct ChaosRoom {
    room: RoomCode,
    clients: [SocketClient; 2],
    leaves_after: Option<Duration>,
}

impl ChaosRoom {
    fn start(server: &ServerProcess, leaves_after: Option<Duration>, seed: u64) -> Result<Self> {
        let tokens = [server.new_player()?, server.new_player()?];
        let config = match leaves_after {
            Some(_) => json!({"game": five_point_five::ID}),
            None => json!({"game": five_point_five::ID, "seats": 3, "bots": 1, "settings": {"wins": 1}}),
        };
        let room = server.create("rooms", &tokens[0], &config, "code")?.parse()?;
        let mut clients =
            [0, 1].map(|index| SocketClient::new(server.address, &tokens[index], seed ^ index as u64));
        clients.iter_mut().for_each(|client| client.session.join(room));
        for _ in 0..500 {
            if clients.iter().all(|client| client.session.mirror().is_some()) {
                return Ok(Self { room, clients, leaves_after });
            }
            clients.iter_mut().for_each(|client| client.session.set_ready(true));
            socket_client::frame(&mut clients);
        }
        Err("a match did not start".into())
    }

    fn play(mut self, kill_counts: &KillCounts, deadline: Instant) -> Result<RoomReport> {
        let mut next_leave = self.leaves_after.map(|after| Instant::now() + RECOVERY + after);
        let (mut resumptions, mut most_ticks_lost_to_a_kill, mut ticks_lost_to_stops) = (0, 0, 0);
        let (mut reached, mut kills_by_then, mut was_paused) = (Tick(0), kill_counts.counts(), false);
        while !self.clients[0].session.is_saved() {
            socket_client::frame(&mut self.clients);
            let [SocketClient { session: stayer, .. }, SocketClient { session: leaver, .. }] =
                &mut self.clients;
            let Some(lobby) = stayer.lobby().filter(|_| Instant::now() < deadline) else {
                return Err(format!(
                    "room {} was lost or never ended: {:?}",
                    self.room,
                    stayer.poll_refusal()
                )
                .into());
            };
            resumptions += u32::from(lobby.paused && !was_paused);
            was_paused = lobby.paused;

            let tick = stayer.stats().confirmed_tick;
            if tick != reached && stayer.mirror().is_some() {
                let (lost, (kills, kills_in_outage)) =
                    (reached.0.saturating_sub(tick.0), kill_counts.counts());
                if (kills, kills_in_outage) == kills_by_then {
                    ticks_lost_to_stops += lost;
                } else if kills_in_outage == kills_by_then.1 {
                    most_ticks_lost_to_a_kill = most_ticks_lost_to_a_kill.max(lost);
                }
                // Ticks that were on their way when the server died say nothing of the next one.
                if lost > 0 || lobby.paused {
                    kills_by_then = (kills, kills_in_outage);
                }
                reached = tick;
            }
            // A kill can undo the leaving, so the player leaves again until the match is over.
            if lobby.playing.is_some() && next_leave.is_some_and(|due| Instant::now() >= due) {
                next_leave = Some(Instant::now() + Duration::from_secs(1));
                if leaver.lobby().is_some() { leaver.leave() } else { leaver.join(self.room) }
            }
        }
        let result = self.clients[0].session.result().ok_or("saved with no result")?.clone();
        let desyncs = self.clients.iter().map(|client| client.session.stats().desyncs).sum();
        Ok(RoomReport { result, resumptions, most_ticks_lost_to_a_kill, ticks_lost_to_stops, desyncs })
    }
}
