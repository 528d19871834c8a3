//! One measurement of one server under one load.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use clap::Args;
use tokio::time;

use super::{
    bad_clients,
    counters::Counters,
    matches::{MatchKind, Matches},
    whirligig_rooms,
};
use crate::{
    error::Result,
    report::percentile,
    server::{Build, Cores, ServerProcess},
};

pub(super) const ARENAS: u8 = 5;
/// The size of an IPv4 header and a TCP header with timestamps.
const HEADER_BYTES: f64 = 52.0;

pub(super) type Figures = BTreeMap<String, f64>;

#[derive(Args, Clone, Copy)]
pub(crate) struct Load {
    /// Matches played at once
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=3000))]
    pub(super) rooms: u32,
    /// How long to measure for
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=120))]
    pub(super) seconds: u64,
    /// How long to play before measuring, in seconds
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(0..=60))]
    pub(super) warmup: u64,
    /// How many times the usual number of rocks
    #[arg(long, default_value_t = 1)]
    pub(super) rocks: u8,
    /// The arena of every round, from 1 to 5. With 0, the seed chooses
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=i64::from(ARENAS)))]
    pub(super) arena: u8,
    /// Seats given to hard bots, out of five
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=4))]
    pub(super) hard_bots: u8,
    /// Keep the server to one core
    #[arg(long)]
    pub(super) one_core: bool,
}

impl Load {
    pub(super) fn measure(self) -> Result<Figures> {
        self.play(|_| Ok(()))
    }

    pub(super) fn measure_beside_bad_clients(self) -> Result<Figures> {
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            let figures = self.play(|server| bad_clients::start(scope, server, &is_over));
            is_over.store(true, Ordering::Relaxed);
            figures
        })
    }

    /// Also returns how many shots Whirligig's bots fired meanwhile.
    pub(super) fn measure_beside_whirligig(self) -> Result<(Figures, u32)> {
        let (is_over, shots) = Default::default();
        let figures = thread::scope(|scope| {
            let figures = self.play(|server| whirligig_rooms::start(scope, server, &is_over, &shots));
            is_over.store(true, Ordering::Relaxed);
            figures
        })?;
        Ok((figures, shots.into_inner()))
    }

    /// The players sleep in `epoll` on one thread. If they polled their sockets, the server would never have to wake them,
    /// and would seem cheaper than it is.
    #[tokio::main(flavor = "current_thread")]
    async fn play(self, meanwhile: impl FnOnce(&ServerProcess) -> Result<()>) -> Result<Figures> {
        let server =
            ServerProcess::start(Build::Current, if self.one_core { Cores::One } else { Cores::All })?;
        time::sleep(Duration::from_millis(500)).await;
        let mut matches = Matches::default();
        let idle = server.counters(&matches.ports)?;
        let kind = MatchKind { rocks: self.rocks, arena: self.arena, hard_bots: self.hard_bots };
        matches.grow_to(self.rooms, kind, &server).await?;
        matches.play_for(self.warmup).await?;
        let before = server.counters(&matches.ports)?;
        matches.traffic.with(std::mem::take);
        // Counting held the players up, so lateness is taken from a little later.
        matches.play_for(1).await?;
        matches.traffic.with(|seen| seen.late_ms.clear());
        meanwhile(&server)?;
        matches.play_for(self.seconds.max(2) - 1).await?;
        let after = server.counters(&matches.ports)?;

        let (seconds, rooms) = ((after.at - before.at).as_secs_f64(), f64::from(self.rooms));
        let clients = matches.ports.len() as f64;
        let rate = |count: fn(&Counters) -> f64| (count(&after) - count(&before)) / seconds;
        let seen = matches.traffic.with(std::mem::take);
        let figures = [
            ("rooms", rooms),
            ("players", clients),
            ("seconds", self.seconds as f64),
            ("bytes_down_per_client_s", rate(|c| c.bytes_down) / clients),
            ("bytes_up_per_client_s", rate(|c| c.bytes_up) / clients),
            ("packets_down_per_client_s", rate(|c| c.packets_down) / clients),
            ("packets_up_per_client_s", rate(|c| c.packets_up) / clients),
            ("ip_bytes_down_per_client_s", rate(|c| c.bytes_down + c.packets_down * HEADER_BYTES) / clients),
            ("ip_bytes_up_per_client_s", rate(|c| c.bytes_up + c.packets_up * HEADER_BYTES) / clients),
            ("msgs_down_per_client_s", f64::from(seen.messages_down) / seconds / clients),
            ("msgs_up_per_client_s", f64::from(seen.messages_up) / seconds / clients),
            ("cpu_ms_per_match_s", rate(|c| c.cpu_ms) / rooms),
            ("kernel_ms_per_match_s", rate(|c| c.kernel_ms) / rooms),
            ("rss_idle_mib", idle.rss_mib),
            ("rss_loaded_mib", after.rss_mib),
            ("rss_peak_mib", server.memory_mib("VmHWM")?),
            ("rss_per_room_mib", (after.rss_mib - idle.rss_mib) / rooms),
            ("tick_late_p50_ms", percentile(&seen.late_ms, 50)),
            ("tick_late_p99_ms", percentile(&seen.late_ms, 99)),
            ("ticks_per_match_s", f64::from(seen.ticks) / seconds / clients),
            ("load_cores", rate(|c| c.load_cpu_ms) / 1000.0),
        ];
        Ok(figures.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}
