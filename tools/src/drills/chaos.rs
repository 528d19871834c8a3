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

use super::device::{self, Device};
use crate::{
    postgres,
    report::Report,
    server::{Result, Server},
};

const LONGEST_CALM_MS: u64 = 10_000;
/// By then checkpoints flow again.
const RECOVERY: Duration = Duration::from_secs(4);
/// For the matches that are left when the faults end. A round takes under three minutes, and a draw is played again.
const TIME_TO_FINISH: Duration = Duration::from_secs(480);

#[derive(Args, Clone, Copy)]
pub(crate) struct Chaos {
    /// Each plays one match
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=200))]
    rooms: u32,
    /// How often the server is killed or terminated
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=100))]
    faults: u32,
    /// How often the database is restarted, each time just before or across one of those
    #[arg(long, default_value_t = 5)]
    outages: u32,
    /// End every match by a player walking out, not only half of them
    #[arg(long)]
    short: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What has been done to the server so far.
#[derive(Default)]
struct Harm {
    kills: AtomicU32,
    /// Those when the database was down, which may cost any amount of play.
    blind_kills: AtomicU32,
}

impl Harm {
    fn counts(&self) -> (u32, u32) {
        (self.kills.load(Relaxed), self.blind_kills.load(Relaxed))
    }
}

/// What the player who stayed saw.
struct Story {
    result: MatchResult,
    resumptions: u32,
    most_ticks_lost_to_a_kill: u32,
    ticks_lost_to_stops: u32,
    desyncs: u64,
}

impl Chaos {
    pub(crate) fn run(self) -> Result<()> {
        let mut server = Server::on_postgres(&postgres::create("chaos")?)?;
        let (mut rng, harm) = (Rng::with_seed(self.seed), Harm::default());
        let mut tables = Vec::new();
        for index in 0..self.rooms {
            let walks_out = self.short || index % 2 == 0;
            let walks_out_after =
                Duration::from_millis(rng.u64(..u64::from(self.faults) * LONGEST_CALM_MS / 2));
            tables.push(Table::start(&server, walks_out.then_some(walks_out_after), rng.u64(..))?);
            tables.iter_mut().for_each(|table| table.devices.iter_mut().for_each(Device::step));
        }
        let deadline = Instant::now()
            + Duration::from_millis(u64::from(self.faults) * 2 * LONGEST_CALM_MS)
            + TIME_TO_FINISH;
        let (slowest_exit, stories) = thread::scope(|scope| {
            let playing: Vec<_> =
                tables.into_iter().map(|table| scope.spawn(|| table.play(&harm, deadline))).collect();
            let slowest_exit = self.inflict(&mut server, &harm, &mut rng);
            (
                slowest_exit,
                playing
                    .into_iter()
                    .map(|room| room.join().map_err(|_| "a room panicked")?)
                    .collect::<Result<Vec<_>>>(),
            )
        });
        self.judge(&server, &harm, slowest_exit?, &stories?)
    }

    /// Returns the longest that the server took to exit when asked.
    fn inflict(self, server: &mut Server, harm: &Harm, rng: &mut Rng) -> Result<Duration> {
        // Whether it is a kill, and whether the database goes down: before the fault, or across it.
        let outage = |index: u32| (index < self.outages).then_some(index % 4 < 2);
        let mut faults: Vec<_> = (0..self.faults).map(|index| (index % 2 == 0, outage(index))).collect();
        rng.shuffle(&mut faults);
        thread::sleep(RECOVERY);
        let (mut slowest_exit, mut healthy_from) = (Duration::ZERO, Instant::now());
        for (is_kill, outage) in faults {
            if let Some(is_across) = outage {
                postgres::control("stop")?;
                thread::sleep(Duration::from_millis(rng.u64(1000..4000)));
                if !is_across {
                    postgres::control("restart")?;
                    thread::sleep(Duration::from_millis(rng.u64(..3000)));
                }
                healthy_from = Instant::now() + RECOVERY;
            }
            if is_kill {
                let count = if Instant::now() < healthy_from { &harm.blind_kills } else { &harm.kills };
                count.fetch_add(1, Relaxed);
            } else {
                slowest_exit = slowest_exit.max(server.terminate()?);
            }
            server.restart()?;
            if outage == Some(true) {
                postgres::control("restart")?;
            }
            thread::sleep(Duration::from_millis(rng.u64(500..LONGEST_CALM_MS)));
        }
        Ok(slowest_exit)
    }

    fn judge(self, server: &Server, harm: &Harm, slowest_exit: Duration, stories: &[Story]) -> Result<()> {
        let get = |path: &str| -> Result<Value> { Ok(serde_json::from_slice(&server.get(path)?)?) };
        for Story { result, .. } in stories {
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
        let (mut report, rooms, (kills, blind_kills)) =
            (Report::default(), f64::from(self.rooms), harm.counts());
        let sum = |of: fn(&Story) -> f64| stories.iter().map(of).sum::<f64>();
        let stored = get("api/v1/matches?limit=200")?["matches"].as_array().map_or(0, Vec::len);
        let most_lost = stories.iter().map(|story| story.most_ticks_lost_to_a_kill).max().unwrap_or(0);
        println!(
            "{rooms} rooms; {kills} kills, {blind_kills} more with the database down or just back, {} terminations, {} database restarts",
            self.faults - kills - blind_kills,
            self.outages.min(self.faults)
        );
        report.target("matches stored, each once and verified", stored as f64, rooms..=rooms);
        report.target(
            "times that a match was resumed",
            sum(|story| story.resumptions.into()),
            1.0..=f64::INFINITY,
        );
        report.target(
            "most play lost to a kill, s",
            f64::from(most_lost) / f64::from(TICKS_PER_SECOND),
            0.0..=2.0,
        );
        report.target("ticks lost to terminations", sum(|story| story.ticks_lost_to_stops.into()), 0.0..=0.0);
        report.target("slowest exit, s", slowest_exit.as_secs_f64(), 0.0..=5.0);
        report.target("hash mismatches", sum(|story| story.desyncs as f64), 0.0..=0.0);
        Ok(report.finish()?)
    }
}

/// One room, with one who stays and one who may walk out.
struct Table {
    room: RoomCode,
    devices: [Device; 2],
    walks_out_after: Option<Duration>,
}

impl Table {
    fn start(server: &Server, walks_out_after: Option<Duration>, seed: u64) -> Result<Self> {
        let tokens = [server.new_player()?, server.new_player()?];
        let config = match walks_out_after {
            Some(_) => json!({"game": five_point_five::ID}),
            None => json!({"game": five_point_five::ID, "seats": 3, "bots": 1, "settings": {"wins": 1}}),
        };
        let room = server.create("rooms", &tokens[0], &config, "code")?.parse()?;
        let mut devices =
            [0, 1].map(|index| Device::new(server.address, &tokens[index], seed ^ index as u64));
        devices.iter_mut().for_each(|device| device.session.join(room));
        for _ in 0..500 {
            if devices.iter().all(|device| device.session.mirror().is_some()) {
                return Ok(Self { room, devices, walks_out_after });
            }
            devices.iter_mut().for_each(|device| device.session.set_ready(true));
            device::frame(&mut devices);
        }
        Err("a match did not start".into())
    }

    fn play(mut self, harm: &Harm, deadline: Instant) -> Result<Story> {
        let mut next_walkout = self.walks_out_after.map(|after| Instant::now() + RECOVERY + after);
        let (mut resumptions, mut most_ticks_lost_to_a_kill, mut ticks_lost_to_stops) = (0, 0, 0);
        let (mut reached, mut harm_by_then, mut was_paused) = (Tick(0), harm.counts(), false);
        while !self.devices[0].session.is_saved() {
            device::frame(&mut self.devices);
            let [Device { session: stayer, .. }, Device { session: walker, .. }] = &mut self.devices;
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
                let (lost, (kills, blind_kills)) = (reached.0.saturating_sub(tick.0), harm.counts());
                if (kills, blind_kills) == harm_by_then {
                    ticks_lost_to_stops += lost;
                } else if blind_kills == harm_by_then.1 {
                    most_ticks_lost_to_a_kill = most_ticks_lost_to_a_kill.max(lost);
                }
                // Ticks that were on their way when the server died say nothing of the next one.
                if lost > 0 || lobby.paused {
                    harm_by_then = (kills, blind_kills);
                }
                reached = tick;
            }
            // A kill can undo the walk-out, so it is tried until the match is over.
            if lobby.playing.is_some() && next_walkout.is_some_and(|due| Instant::now() >= due) {
                next_walkout = Some(Instant::now() + Duration::from_secs(1));
                if walker.lobby().is_some() { walker.leave() } else { walker.join(self.room) }
            }
        }
        let result = self.devices[0].session.result().ok_or("saved with no result")?.clone();
        let desyncs = self.devices.iter().map(|device| device.session.stats().desyncs).sum();
        Ok(Story { result, resumptions, most_ticks_lost_to_a_kill, ticks_lost_to_stops, desyncs })
    }
}
