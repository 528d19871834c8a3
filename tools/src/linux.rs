//! What Linux counts for a process and for a socket.

use std::{collections::BTreeSet, fs, process::Command, time::Instant};

use crate::{error::Result, process::output_of};

/// The unit of CPU time in `/proc`.
const JIFFY_MS: f64 = 10.0;

/// The CPU time of all a process's threads since it started.
pub(crate) struct CpuTime {
    pub(crate) total_ms: f64,
    /// The part of the total that was spent in the kernel.
    pub(crate) kernel_ms: f64,
    /// The time of its children that have exited, which is not part of the total.
    pub(crate) children_ms: f64,
}

impl CpuTime {
    pub(crate) fn of(pid: u32) -> Result<Self> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
        let fields: Vec<&str> = stat.rsplit_once(") ").ok_or("an odd /proc")?.1.split(' ').collect();
        let ms = |index: usize| fields[index].parse::<f64>().map(|jiffies| jiffies * JIFFY_MS);
        Ok(Self { total_ms: ms(11)? + ms(12)?, kernel_ms: ms(12)?, children_ms: ms(13)? + ms(14)? })
    }
}

/// Keeps the calling thread to one core.
pub(crate) fn keep_thread_to_core(core: usize) -> Result<()> {
    let thread = fs::read_link("/proc/thread-self")?;
    let id = thread.file_name().ok_or("an odd /proc")?;
    output_of(Command::new("taskset").args(["--pid", "--cpu-list", &core.to_string()]).arg(id)).map(drop)
}

/// Measures how busy a process is from now on.
pub(crate) struct CpuMeter {
    pid: u32,
    started: Instant,
    ms_before: f64,
}

impl CpuMeter {
    pub(crate) fn start(pid: u32) -> Result<Self> {
        Ok(Self { pid, started: Instant::now(), ms_before: CpuTime::of(pid)?.total_ms })
    }

    /// How many cores it has kept busy, on average.
    pub(crate) fn cores(&self) -> Result<f64> {
        Ok((CpuTime::of(self.pid)?.total_ms - self.ms_before) / 1000.0 / self.started.elapsed().as_secs_f64())
    }
}

/// Open connections, each as the line that `ss` prints for it.
pub(crate) struct TcpSockets(Vec<String>);

impl TcpSockets {
    pub(crate) fn accepted_on(port: u16) -> Result<Self> {
        let filter = format!("sport = :{port}");
        let listing = Command::new("ss").args(["-tinHO", "state", "established", &filter]).output();
        let listing = listing.map_err(|why| format!("cannot run ss, from iproute2: {why}"))?;
        Ok(Self(String::from_utf8(listing.stdout)?.lines().map(String::from).collect()))
    }

    /// Keeps the connections that come from `ports`, and fails if one is missing.
    pub(crate) fn only_from(mut self, ports: &BTreeSet<u16>) -> Result<Self> {
        let peer_port = |line: &str| line.split_whitespace().nth(3)?.rsplit_once(':')?.1.parse().ok();
        self.0.retain(|line| peer_port(line).is_some_and(|port| ports.contains(&port)));
        if self.0.len() != ports.len() {
            return Err(format!("ss lists {} of {} players' sockets", self.0.len(), ports.len()).into());
        }
        Ok(self)
    }

    /// The sum of one counter, such as `bytes_sent:`.
    pub(crate) fn total(&self, key: &str) -> f64 {
        let words = self.0.iter().flat_map(|line| line.split_whitespace());
        words.filter_map(|word| word.strip_prefix(key)?.parse::<f64>().ok()).sum()
    }
}
