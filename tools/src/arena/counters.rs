//! What Linux counts for the server.

use std::{collections::BTreeSet, fs, process::Command, time::Instant};

use crate::{error::Result, server::ServerProcess};

/// The unit of CPU time in `/proc`.
const JIFFY_MS: f64 = 10.0;

/// The server's totals since it started.
pub(super) struct Counters {
    pub(super) at: Instant,
    pub(super) cpu_ms: f64,
    pub(super) kernel_ms: f64,
    pub(super) load_cpu_ms: f64,
    pub(super) rss_mib: f64,
    pub(super) bytes_down: f64,
    pub(super) bytes_up: f64,
    pub(super) packets_down: f64,
    pub(super) packets_up: f64,
}

impl ServerProcess {
    /// Traffic is counted only for the connections from `ports`. The totals of any other connection would vanish
    /// when it closed.
    pub(super) fn counters(&self, ports: &BTreeSet<u16>) -> Result<Counters> {
        let filter = format!("sport = :{}", self.address.port());
        let listing = Command::new("ss").args(["-tinHO", "state", "established", &filter]).output();
        let listing =
            String::from_utf8(listing.map_err(|why| format!("cannot run ss, from iproute2: {why}"))?.stdout)?;
        let peer_port = |line: &str| line.split_whitespace().nth(3)?.rsplit_once(':')?.1.parse().ok();
        let sockets: Vec<_> = listing
            .lines()
            .filter(|line| peer_port(line).is_some_and(|port| ports.contains(&port)))
            .collect();
        if sockets.len() != ports.len() {
            return Err(format!("ss lists {} of {} players' sockets", sockets.len(), ports.len()).into());
        }
        let total = |key| {
            let words = sockets.iter().flat_map(|line| line.split_whitespace());
            words.filter_map(|word| word.strip_prefix(key)?.parse::<f64>().ok()).sum()
        };
        let pid = self.process.id().to_string();
        let ((user_ms, kernel_ms), load) = (cpu_ms(&pid)?, cpu_ms("self")?);
        Ok(Counters {
            at: Instant::now(),
            cpu_ms: user_ms + kernel_ms,
            kernel_ms,
            load_cpu_ms: load.0 + load.1,
            rss_mib: self.memory_mib("VmRSS")?,
            bytes_down: total("bytes_sent:"),
            bytes_up: total("bytes_received:"),
            packets_down: total("segs_out:"),
            packets_up: total("segs_in:"),
        })
    }
}

/// The user time and the kernel time of all a process's threads.
fn cpu_ms(pid: &str) -> Result<(f64, f64)> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let fields: Vec<&str> = stat.rsplit_once(") ").ok_or("an odd /proc")?.1.split(' ').collect();
    Ok((fields[11].parse::<f64>()? * JIFFY_MS, fields[12].parse::<f64>()? * JIFFY_MS))
}
