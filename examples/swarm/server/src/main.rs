fn main() -> std::process::ExitCode {
    seedcade_server::run_arcade(swarm_rules::arcade(), seedcade_server::browser_client!())
}
