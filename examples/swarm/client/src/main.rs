mod art;
mod sounds;
mod stage;

fn main() {
    seedcade_client::run_arcade(swarm_rules::arcade(), [seedcade_client::kit::stage::<stage::SwarmStage>()]);
}
