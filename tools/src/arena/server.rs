//! The server under load, as a process of its own, and what Linux counts for it.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
    time::Instant,
};

use serde_json::Value;
use tempfile::TempDir;

use super::Result;

/// The unit of CPU time in `/proc`.
const JIFFY_MS: f64 = 10.0;

pub(crate) struct Server {
    process: Child,
    pub(crate) address: SocketAddr,
    pub(crate) http: ureq::Agent,
    _data: TempDir,
}

/// Totals since the start.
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

impl Server {
    /// Starts the binary that `SEEDCADE_SERVER` names, storing to SQLite.
    pub(crate) fn start(on_one_core: bool) -> Result<Self> {
        Self::spawn(on_one_core, "")
    }

    pub(crate) fn on_postgres(url: &str) -> Result<Self> {
        Self::spawn(false, url)
    }

    fn spawn(on_one_core: bool, database_url: &str) -> Result<Self> {
        let binary = std::env::var("SEEDCADE_SERVER").map_err(|_| "run this through scripts/bench")?;
        let data = TempDir::new()?;
        let mut command = Command::new(if on_one_core { "taskset" } else { &binary });
        if on_one_core {
            command.args(["--cpu-list", "0", &binary]);
        }
        command.args(["--bind", "127.0.0.1:0", "--data-dir"]).arg(data.path());
        command.env_remove("DATABASE_URL").env("SEEDCADE_DATABASE_URL", database_url);
        let mut process = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let mut log =
            BufReader::new(process.stderr.take().ok_or("no log")?).lines().map_while(std::io::Result::ok);
        let address = log.find_map(|line| line.split_once("listening on ")?.1.trim().parse().ok());
        std::thread::spawn(move || log.for_each(|line| eprintln!("server: {line}")));
        Ok(Self {
            process,
            address: address.ok_or("the server did not start")?,
            http: ureq::agent(),
            _data: data,
        })
    }

    pub(crate) fn get(&self, path: &str) -> Result<String> {
        Ok(self.http.get(format!("http://{}/{path}", self.address)).call()?.body_mut().read_to_string()?)
    }

    /// Posts to the API, and returns one text field of the answer.
    pub(super) fn create(&self, resource: &str, token: &str, body: &Value, field: &str) -> Result<String> {
        let request = self.http.post(format!("http://{}/api/v1/{resource}", self.address));
        let mut response =
            request.header("authorization", format!("Bearer {token}")).send(body.to_string())?;
        let answer: Value = serde_json::from_str(&response.body_mut().read_to_string()?)?;
        Ok(answer[field].as_str().ok_or_else(|| format!("no {field} in the answer"))?.into())
    }

    pub(super) fn counters(&self) -> Result<Counters> {
        let filter = format!("sport = :{}", self.address.port());
        let sockets = Command::new("ss").args(["-tinH", "state", "established", &filter]).output();
        let sockets =
            String::from_utf8(sockets.map_err(|why| format!("cannot run ss, from iproute2: {why}"))?.stdout)?;
        let total = |key| {
            sockets.split_whitespace().filter_map(|word| word.strip_prefix(key)?.parse::<f64>().ok()).sum()
        };
        let pid = self.process.id().to_string();
        let ((user_ms, kernel_ms), load) = (cpu_ms(&pid)?, cpu_ms("self")?);
        let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
        let rss_kib =
            status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1).ok_or("no VmRSS")?;
        Ok(Counters {
            at: Instant::now(),
            cpu_ms: user_ms + kernel_ms,
            kernel_ms,
            load_cpu_ms: load.0 + load.1,
            rss_mib: rss_kib.parse::<f64>()? / 1024.0,
            bytes_down: total("bytes_sent:"),
            bytes_up: total("bytes_received:"),
            packets_down: total("segs_out:"),
            packets_up: total("segs_in:"),
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// User and kernel time, of all threads.
fn cpu_ms(pid: &str) -> Result<(f64, f64)> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let fields: Vec<&str> = stat.rsplit_once(") ").ok_or("an odd /proc")?.1.split(' ').collect();
    Ok((fields[11].parse::<f64>()? * JIFFY_MS, fields[12].parse::<f64>()? * JIFFY_MS))
}
