//! The program `seedcade-server`. All of its code is in the library.

use std::process::ExitCode;

fn main() -> ExitCode {
    seedcade_server::run_command_line()
}
