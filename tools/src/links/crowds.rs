//! What a player of Sector 7G or Hoshi is sent, as the number of enemies changes.

use seedcade_shared::{games::flight::View, room::RoomConfig};

use super::{client::DeviceProfile, pipe::TYPICAL, simulation::Simulation};

const MOST_SECONDS: usize = 600;

/// Plays a run for a person who presses buttons at random and a hard bot. Returns the number of enemies and the
/// bytes sent to the person, for each second in which the bot was flying in a level.
pub(crate) fn bytes_by_enemies(game: &str, seed: u64) -> Vec<(usize, usize)> {
    let mut simulation =
        Simulation::of_one_match(seed, &[DeviceProfile::on(TYPICAL)], 1, RoomConfig::new(game));
    // The first seconds have the lobby and the snapshot in them.
    simulation.run_for(3000);
    let mut seconds = Vec::new();
    for _ in 0..MOST_SECONDS {
        let before = simulation.clients[0].stats.bytes_down;
        simulation.run_for(1000);
        let client = &simulation.clients[0];
        let view = client.session.mirror().and_then(|mirror| mirror.confirmed::<View>());
        let Some(view) = view.filter(|_| client.session.result().is_none()) else { break };
        if view.lull == 0
            && view.ships.iter().any(|ship| ship.is_flying && Some(ship.seat) != client.stats.seat)
        {
            seconds.push((view.enemies.len(), client.stats.bytes_down - before));
        }
    }
    seconds
}
