//! `seedcade-bench`, which `scripts/bench` runs.

fn main() -> std::process::ExitCode {
    seedcade_tools::main()
}
