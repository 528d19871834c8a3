//! The real server, as a process of its own.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    net::SocketAddr,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    error::{Error, Result},
    process::output_of,
};

/// A server that has hung must fail its benchmark, and not hold it for ever.
const ANSWER_WITHIN: Duration = Duration::from_secs(120);

/// All the players of a benchmark come from one address. The limits are raised rather than lifted, so that their cost is measured.
const RAISED_LIMITS: [&str; 7] = [
    "MAX_CONNECTIONS",
    "CONNECTIONS_PER_ADDRESS",
    "ROOMS_PER_ADDRESS",
    "REQUESTS_PER_MINUTE",
    "PLAYERS_PER_HOUR",
    "ROOMS_PER_MINUTE",
    "JOINS_PER_MINUTE",
];

/// The processor cores that the server may run on.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Cores {
    One,
    All,
}

/// Which server to run.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Build {
    Current,
    Released,
}

/// Whether the server has refused a room because it is busy.
pub(crate) fn is_busy_refusal(error: &Error) -> bool {
    matches!(error.downcast_ref(), Some(ureq::Error::StatusCode(503)))
}

pub(crate) struct ServerProcess {
    pub(crate) build: Build,
    pub(crate) process: Child,
    pub(crate) address: SocketAddr,
    pub(crate) http: ureq::Agent,
    metrics_url: String,
    command: Command,
    log_file: Option<PathBuf>,
    pub(crate) data: TempDir,
}

impl ServerProcess {
    /// Starts a server that stores to SQLite.
    pub(crate) fn start(build: Build, cores: Cores) -> Result<Self> {
        Self::new(build, cores, "", &[], None)
    }

    pub(crate) fn on_postgres(url: &str) -> Result<Self> {
        Self::with_flags(url, &[], None)
    }

    /// Starts a server on PostgreSQL with more flags. Its log is appended to `log_file`, through every restart.
    pub(crate) fn with_flags(url: &str, flags: &[&str], log_file: Option<PathBuf>) -> Result<Self> {
        Self::new(Build::Current, Cores::All, url, flags, log_file)
    }

    fn new(
        build: Build,
        cores: Cores,
        database_url: &str,
        flags: &[&str],
        log_file: Option<PathBuf>,
    ) -> Result<Self> {
        let variable = match build {
            Build::Current => "SEEDCADE_SERVER",
            Build::Released => "SEEDCADE_RELEASED_SERVER",
        };
        let binary = std::env::var(variable).map_err(|_| "run this through scripts/bench")?;
        let data = TempDir::new()?;
        let (program, arguments) = match cores {
            Cores::One => ("taskset", &["--cpu-list", "0", &binary][..]),
            Cores::All => (binary.as_str(), &[][..]),
        };
        let mut command = Command::new(program);
        command.args(arguments).args(flags);
        command.args(["--metrics-bind", "127.0.0.1:0", "--data-dir"]).arg(data.path());
        command
            .env("SEEDCADE_BIND", "127.0.0.1:0")
            .env_remove("DATABASE_URL")
            .env("SEEDCADE_DATABASE_URL", database_url);
        command.envs(RAISED_LIMITS.map(|limit| (format!("SEEDCADE_{limit}"), "100000")));
        command.stdout(Stdio::null()).stderr(Stdio::piped());
        let (process, address, metrics_url) = spawn(&mut command, log_file.as_deref())?;
        command.env("SEEDCADE_BIND", address.to_string());
        Ok(Self { build, process, address, http: http_client(), metrics_url, command, log_file, data })
    }

    /// Sends a signal, such as `STOP`.
    pub(crate) fn signal(&self, name: &str) -> Result<()> {
        output_of(Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.process.id())])).map(drop)
    }

    /// Sends SIGKILL, if the server is still running.
    pub(crate) fn kill(&mut self) -> Result<()> {
        self.process.kill()?;
        self.process.wait()?;
        Ok(())
    }

    /// Sends SIGTERM, and returns how long a clean exit took.
    pub(crate) fn terminate(&mut self) -> Result<Duration> {
        let asked = Instant::now();
        self.signal("TERM")?;
        while self.process.try_wait()?.is_none() && asked.elapsed() < Duration::from_secs(30) {
            std::thread::sleep(Duration::from_millis(5));
        }
        match self.process.try_wait()? {
            Some(status) if status.success() => Ok(asked.elapsed()),
            status => Err(format!("the server did not exit cleanly: {status:?}").into()),
        }
    }

    /// Changes a setting, such as `ADMIN_TOKEN`, from the next restart on.
    pub(crate) fn set(&mut self, setting: &str, value: &str) {
        self.command.env(format!("SEEDCADE_{setting}"), value);
    }

    /// Kills the server if it is still running, and starts it again at the same address.
    pub(crate) fn restart(&mut self) -> Result<()> {
        self.kill()?;
        (self.process, self.address, self.metrics_url) = spawn(&mut self.command, self.log_file.as_deref())?;
        self.http = http_client();
        Ok(())
    }

    pub(crate) fn get(&self, path: &str) -> Result<Vec<u8>> {
        self.get_as("", path)
    }

    pub(crate) fn get_as(&self, token: &str, path: &str) -> Result<Vec<u8>> {
        self.call("GET", token, path)
    }

    /// Makes a request with no body, and returns the answer's.
    pub(crate) fn call(&self, method: &str, token: &str, path: &str) -> Result<Vec<u8>> {
        let request =
            ureq::http::Request::builder().method(method).uri(format!("http://{}/{path}", self.address));
        let request = request.header("authorization", format!("Bearer {token}")).body(())?;
        let mut bytes = Vec::new();
        self.http.run(request)?.into_body().into_reader().read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Posts to the API, and returns one text field of the answer.
    pub(crate) fn create(&self, resource: &str, token: &str, body: &Value, field: &str) -> Result<String> {
        let request = self.http.post(format!("http://{}/api/v1/{resource}", self.address));
        let mut response =
            request.header("authorization", format!("Bearer {token}")).send(body.to_string())?;
        let answer: Value = serde_json::from_str(&response.body_mut().read_to_string()?)?;
        Ok(answer[field].as_str().ok_or_else(|| format!("no {field} in the answer"))?.into())
    }

    /// Signs a player up, and returns their token.
    pub(crate) fn new_player(&self) -> Result<String> {
        self.create("players", "", &json!({}), "token")
    }

    pub(crate) fn metric(&self, name: &str) -> Result<f64> {
        let all = self.http.get(&self.metrics_url).call()?.body_mut().read_to_string()?;
        let value = all.lines().find_map(|line| line.strip_prefix(&format!("seedcade_{name} ")));
        Ok(value.ok_or_else(|| format!("no metric {name}"))?.parse()?)
    }

    /// A field of `/proc/PID/status`, such as `VmRSS`.
    pub(crate) fn memory_mib(&self, field: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let kib = status.split_whitespace().skip_while(|word| word.strip_suffix(':') != Some(field)).nth(1);
        Ok(kib.ok_or("an odd /proc")?.parse::<f64>()? / 1024.0)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        self.kill().ok();
    }
}

fn http_client() -> ureq::Agent {
    ureq::Agent::config_builder().timeout_recv_response(Some(ANSWER_WITHIN)).build().into()
}

/// Starts the process, and returns it with its address and the URL of its metrics. Errors in its log are printed.
fn spawn(command: &mut Command, log_file: Option<&Path>) -> Result<(Child, SocketAddr, String)> {
    let mut log_file =
        log_file.map(|path| File::options().create(true).append(true).open(path)).transpose()?;
    let mut process = command.spawn()?;
    let lines = BufReader::new(process.stderr.take().ok_or("no log")?).lines().map_while(std::io::Result::ok);
    let mut log = lines.inspect(move |line| {
        if let Some(file) = &mut log_file {
            writeln!(file, "{line}").ok();
        }
        if line.contains("ERROR") || line.starts_with("error") || line.contains("panicked") {
            eprintln!("server: {line}");
        }
    });
    let mut after = |words| {
        log.find_map(|line| Some(line.split_once(words)?.1.to_owned())).ok_or("the server did not start")
    };
    let (metrics_url, address) = (after("metrics are at ")?, after("listening on ")?.parse()?);
    std::thread::spawn(move || log.count());
    Ok((process, address, metrics_url))
}
