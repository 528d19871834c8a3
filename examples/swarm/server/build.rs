fn main() {
    seedcade_bundle::browser_client("swarm-client");
}
