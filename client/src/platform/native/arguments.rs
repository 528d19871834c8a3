//! The command line.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::{CommandFactory, Parser, error::ErrorKind};
use seedcade_shared::games;

use crate::{address::Address, platform::network::READ_LIMIT};

const USUAL_SERVER: &str = "localhost:8080";

/// Play on a server, or watch a replay.
#[derive(Parser)]
#[command(name = games::installed().id(), version)]
struct Arguments {
    /// An invite or replay link, a server's address, or a replay file
    #[arg(value_name = "LINK or SERVER or FILE", default_value = USUAL_SERVER)]
    target: PathBuf,
    /// With a file, the server that knows its players' names [default: localhost:8080]
    #[arg(long)]
    server: Option<String>,
}

/// What the game was started with.
pub(super) struct LaunchOptions {
    pub(super) server: Address,
    pub(super) link: String,
    pub(super) file: Option<Vec<u8>>,
}

impl LaunchOptions {
    /// Exits with a message if the command line is wrong.
    pub(super) fn from_command_line() -> Self {
        let refuse = |why| Arguments::command().error(ErrorKind::InvalidValue, why).exit();
        Self::new(Arguments::parse()).unwrap_or_else(refuse)
    }

    fn new(Arguments { target, server }: Arguments) -> Result<Self, String> {
        let address = |text: &str| {
            let hint = "a link, a replay file, or an address like 192.168.1.7:8080";
            Address::parse(text).ok_or_else(|| format!("{text:?} is not {hint}"))
        };
        if is_meant_as_file(&target) {
            let file = read(&target).map_err(|why| format!("cannot read {}: {why}", target.display()))?;
            let server = address(server.as_deref().unwrap_or(USUAL_SERVER))?;
            return Ok(Self { server, link: String::new(), file: Some(file) });
        }
        if server.is_some() {
            return Err("--server goes with a replay file".into());
        }
        let link = target.to_string_lossy().into_owned();
        Ok(Self { server: address(&link)?, link, file: None })
    }
}

/// Whether the argument is meant as a file. Without this check, a mistyped file name would be taken for a
/// host.
fn is_meant_as_file(target: &Path) -> bool {
    let is_path = target.has_root() || target.starts_with(".") || target.starts_with("..");
    target.is_file() || is_path || target.extension().is_some_and(|extension| extension == "seedcade")
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(READ_LIMIT as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn launch(words: &[&str]) -> Result<LaunchOptions, String> {
        LaunchOptions::new(Arguments::parse_from([&["seedcade"], words].concat()))
    }

    #[test]
    fn a_target_is_a_file_if_it_is_one_or_looks_like_one() {
        assert!(launch(&["Cargo.toml"]).unwrap().file.is_some());
        assert!(launch(&["http://den/?replay=m_0"]).unwrap().file.is_none());
        for missing in ["final.seedcade", "./final", "/nowhere/final"] {
            assert!(launch(&[missing]).err().unwrap().starts_with("cannot read"), "{missing}");
        }
    }

    #[test]
    fn only_a_file_takes_a_server() {
        assert_eq!(
            launch(&["Cargo.toml", "--server", "den"]).unwrap().server.to_string(),
            "http://den:8080/"
        );
        assert!(launch(&["den", "--server", "other"]).is_err());
    }
}
