//! What a party of 32 costs, beside the same tables as separate rooms.

use std::{collections::BTreeSet, time::Duration};

use seedcade_shared::{TICKS_PER_SECOND, games::five_point_five};
use serde_json::json;
use tokio::{task::JoinSet, time};

use super::player::{ScriptedPlayer, SharedTraffic};
use crate::{
    error::Result,
    report::Report,
    server::{Build, Cores, ServerProcess},
};

/// The tables to which a party of 32 is dealt in Five Point Five.
const TABLES: [usize; 7] = [5, 5, 5, 5, 4, 4, 4];
const MOST_COST: f64 = 1.2;

#[derive(Debug, Clone, Copy, clap::Args)]
pub(crate) struct PartyLoad {
    /// How many groups of 32 play at once
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..=50))]
    parties: u32,
    /// How long to measure each arrangement. It should cover several rounds
    #[arg(long, default_value_t = 240, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
}

#[derive(Clone, Copy)]
enum Arrangement {
    Party,
    SeparateRooms,
}

/// The server's whole cost, lobbies and results included, for each second that one player spends in a match.
struct Cost {
    cpu_ms: f64,
    bytes: f64,
    matches_per_player: f64,
}

impl PartyLoad {
    pub(crate) fn run(self) -> Result<()> {
        let (rooms, party) = (self.measure(Arrangement::SeparateRooms)?, self.measure(Arrangement::Party)?);
        for (name, cost) in [("Seven separate rooms", &rooms), ("One party", &party)] {
            println!("{name}, {} times over, for {} s", self.parties, self.seconds);
            Report::note("matches finished by each player", cost.matches_per_player);
            Report::note("CPU ms per player and second of play", cost.cpu_ms);
            Report::note("bytes, both ways, per player and second of play", cost.bytes);
        }
        let mut report = Report::default();
        report.target(
            "CPU, as a share of that of separate rooms",
            party.cpu_ms / rooms.cpu_ms,
            0.0..=MOST_COST,
        );
        report.target(
            "bytes, as a share of those of separate rooms",
            party.bytes / rooms.bytes,
            0.0..=MOST_COST,
        );
        Ok(report.finish()?)
    }

    #[tokio::main(flavor = "current_thread")]
    async fn measure(self, arrangement: Arrangement) -> Result<Cost> {
        let server = ServerProcess::start(Build::Current, Cores::All)?;
        let sizes = match arrangement {
            Arrangement::Party => vec![TABLES.iter().sum()],
            Arrangement::SeparateRooms => TABLES.into(),
        };
        // Short matches give the party's own messages, which come once a round, the most weight.
        let is_party = matches!(arrangement, Arrangement::Party);
        let config = json!({"game": five_point_five::ID, "flexible": true, "party": is_party, "settings": {"wins": 1, "rocks": 1}});
        let mut seated = Vec::new();
        for size in sizes.repeat(self.parties as usize) {
            let tokens: Vec<_> = (0..size).map(|_| server.new_player()).collect::<Result<_>>()?;
            let room = server.create("rooms", &tokens[0], &config, "code")?;
            for token in tokens {
                seated.push(ScriptedPlayer::join(server.address, token, room.clone()).await?.0);
            }
        }
        let ports: BTreeSet<_> = seated.iter().map(ScriptedPlayer::port).collect::<Result<_>>()?;
        // Joining happens once in an evening, so it is over before the count starts.
        time::sleep(Duration::from_millis(500)).await;
        let (before, traffic, mut players) =
            (server.counters(&ports)?, SharedTraffic::default(), JoinSet::new());
        for (seed, player) in (0..).zip(seated) {
            players.spawn(player.play_rounds(seed, traffic.clone()));
        }
        if let Ok(stopped) = time::timeout(Duration::from_secs(self.seconds), players.join_next()).await {
            stopped.ok_or("no players")???;
        }
        let (after, seen) = (server.counters(&ports)?, traffic.with(std::mem::take));
        let seconds_played = f64::from(seen.ticks) / f64::from(TICKS_PER_SECOND);
        Ok(Cost {
            cpu_ms: (after.cpu_ms - before.cpu_ms) / seconds_played,
            bytes: (after.bytes_down + after.bytes_up - before.bytes_down - before.bytes_up) / seconds_played,
            matches_per_player: f64::from(seen.results) / ports.len() as f64,
        })
    }
}
