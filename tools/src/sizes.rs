//! How large a replay and the browser's download are.

use std::io::Read;

use crate::{
    error,
    links::{DeviceProfile, Simulation, TYPICAL},
    report::Report,
    server::{Build, Cores, ServerProcess},
};

/// All that the page loads, found by following the names that its text files mention.
fn download_bytes(server: &ServerProcess, encoding: &str) -> error::Result<usize> {
    let fetch = |name: &str, encoding: &str| -> error::Result<Vec<u8>> {
        let request =
            server.http.get(format!("http://{}/{name}", server.address)).header("accept-encoding", encoding);
        let mut bytes = Vec::new();
        request.call()?.into_body().into_reader().read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let (mut names, mut total, mut next) = (vec![String::new()], 0, 0);
    while let Some(name) = names.get(next).cloned() {
        next += 1;
        total += fetch(&name, encoding)?.len();
        let text = String::from_utf8(fetch(&name, "identity")?).unwrap_or_default();
        // Each file is served at the root as well as in its version's folder.
        for quoted in text.split(['"', '\'']).filter_map(|quoted| quoted.rsplit('/').next()) {
            let is_file = [".js", ".css", ".svg", ".wasm"].iter().any(|kind| quoted.ends_with(kind));
            if is_file && !quoted.contains(' ') && !names.iter().any(|known| known == quoted) {
                names.push(quoted.into());
            }
        }
    }
    if names.iter().any(|name| name.ends_with(".wasm")) {
        Ok(total)
    } else {
        Err("the page loads no wasm".into())
    }
}

pub(crate) fn run() -> Result<(), String> {
    let mut report = Report::default();
    println!("Sizes");
    let (_, replay) = Simulation::new(1, &[DeviceProfile::on(TYPICAL); 5], 0, 5).measure(300_000)?;
    report.target(
        "replay of five players for five minutes, kB",
        replay.to_bytes().len() as f64 / 1e3,
        0.0..=25.0,
    );
    let server = ServerProcess::start(Build::Current, Cores::All).map_err(|why| why.to_string())?;
    for encoding in ["br", "gzip"] {
        let bytes = download_bytes(&server, encoding).map_err(|why| why.to_string())?;
        report.target(&format!("browser download with {encoding}, kB"), bytes as f64 / 1e3, 0.0..=2000.0);
    }
    report.finish()
}
