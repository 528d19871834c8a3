//! Players coming and going for a long time, to see that nothing is left behind.

use std::{
    thread,
    time::{Duration, Instant},
};

use clap::Args;
use fastrand::Rng;
use seedcade_shared::{RoomCode, games::five_point_five};
use serde_json::json;

use super::socket_client::{self, SocketClient};
use crate::{
    error::Result,
    postgres,
    report::{Report, mean},
    server::ServerProcess,
};

/// A deserted match is abandoned after two minutes, and its room closes ten after that.
const TIME_TO_EMPTY: Duration = Duration::from_secs(13 * 60);
const SAMPLES: u32 = 30;

#[derive(Args, Clone, Copy)]
pub(crate) struct Soak {
    /// How long players come and go. Waiting for the last room to close takes up to twelve more
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(4..=600))]
    minutes: u32,
    /// Groups of one to four players at any time
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u64).range(1..=200))]
    parties: u64,
}

impl Soak {
    pub(crate) fn run(self) -> Result<()> {
        let database = postgres::create("soak")?;
        let server = &ServerProcess::on_postgres(&database)?;
        let (began, length) = (Instant::now(), Duration::from_secs(60) * self.minutes);
        let (early, late, mapped, players) = thread::scope(|scope| -> Result<_> {
            let visits = move |seed| {
                let (mut rng, mut players) = (Rng::with_seed(seed), 0);
                while began.elapsed() < length {
                    players += visit(server, &mut rng, began + length)?;
                }
                Result::Ok(players)
            };
            let parties: Vec<_> = (0..self.parties).map(|seed| scope.spawn(move || visits(seed))).collect();
            let early = own_memory_before(server, began + length / 4)?;
            // This is read only once, because the kernel drops pages of the program's file as it likes, which could hide a leak.
            let mapped = server.memory_mib("RssFile")?;
            let late = own_memory_before(server, began + length)?;
            let players = parties.into_iter().map(|party| party.join().map_err(|_| "a party panicked")?);
            Ok((early, late, mapped, players.sum::<Result<u32>>()?))
        })?;

        let mut report = Report::default();
        println!(
            "{} minutes, {players} players, {} matches",
            self.minutes,
            server.metric("results_stored_total")?
        );
        Report::note("resident MiB of the program's files", mapped);
        Report::note("other MiB, after a quarter of the time", early);
        Report::note("other MiB, at the end", late);
        report.target(
            "all at the end, as a share of all before",
            (mapped + late) / (mapped + early),
            0.9..=1.1,
        );
        let emptying = Instant::now();
        while server.metric("rooms")? > 0.0 && emptying.elapsed() < TIME_TO_EMPTY {
            thread::sleep(Duration::from_secs(5));
        }
        thread::sleep(Duration::from_secs(3));
        for name in ["rooms", "websockets", "results_waiting", "room_faults_total", "desyncs_total"] {
            report.target(name, server.metric(name)?, 0.0..=0.0);
        }
        let stored =
            postgres::run(&database, "SELECT (SELECT COUNT(*) FROM rooms) + COUNT(*) FROM room_tails")?;
        report.target("rows of rooms in the database", stored.parse()?, 0.0..=0.0);
        Ok(report.finish()?)
    }
}

/// Takes the mean over the last half minute.
fn own_memory_before(server: &ServerProcess, end: Instant) -> Result<f64> {
    let sample = |seconds_left: u32| {
        thread::sleep(
            (end - Duration::from_secs(seconds_left.into())).saturating_duration_since(Instant::now()),
        );
        server.memory_mib("RssAnon")
    };
    Ok(mean(&(0..SAMPLES).rev().map(sample).collect::<Result<Vec<_>>>()?))
}

/// Some new players find a room, play and drop and rematch for a while, and go. Returns how many they were.
fn visit(server: &ServerProcess, rng: &mut Rng, closing_time: Instant) -> Result<u32> {
    let count = rng.u32(1..=4);
    let tokens = (0..count).map(|_| server.new_player()).collect::<Result<Vec<_>>>()?;
    let config = json!({"game": five_point_five::ID, "flexible": true, "bots": 1, "settings": {"wins": rng.u8(1..=2)}});
    let room: Option<RoomCode> =
        if rng.bool() { Some(server.create("rooms", &tokens[0], &config, "code")?.parse()?) } else { None };
    let mut clients: Vec<_> =
        tokens.iter().map(|token| SocketClient::new(server.address, token, rng.u64(..))).collect();
    for (index, SocketClient { session, .. }) in clients.iter_mut().enumerate() {
        match room {
            Some(room) if index == 3 => session.watch(room),
            Some(room) => session.join(room),
            None => session.quick(five_point_five::ID),
        }
    }
    let going_at = closing_time.min(Instant::now() + Duration::from_secs(rng.u64(5..120)));
    while Instant::now() < going_at {
        socket_client::frame(&mut clients);
        let client = &mut clients[rng.usize(..count as usize)];
        match rng.u32(..1000) {
            0 => client.lose_socket(),
            1..30 if client.session.lobby().is_some_and(|lobby| lobby.seat.is_some()) => {
                client.session.set_ready(true);
            }
            _ => {}
        }
    }
    // The other players go without saying so.
    clients.iter_mut().filter(|_| rng.u8(..4) > 0).for_each(|client| client.session.leave());
    socket_client::frame(&mut clients);
    for page in ["leaderboard", "api/v1/matches?limit=10"] {
        server.get(page)?;
    }
    Ok(count)
}
