//! One room and its players over a fake clock, which jumps from one thing due to the next.

use fastrand::Rng;
use seedcade_shared::{Millis, game::BotLevel, games::five_point_five, replay::Replay, room::RoomConfig};

use super::{
    client::{Behaviour, DeviceProfile, SimulatedClient},
    history::History,
    server::SimulatedServer,
    stats::PlayStats,
};

const GIVE_UP_AFTER: Millis = 30 * 60_000;
/// Long enough for the last input on the worst link to be applied.
const DRAIN: Millis = 3000;

pub(crate) struct Simulation {
    pub(super) server: SimulatedServer,
    pub(super) clients: Vec<SimulatedClient>,
    pub(super) now: Millis,
    is_pressing_keys: bool,
}

impl Simulation {
    pub(crate) fn new(seed: u64, devices: &[DeviceProfile], bots: u8, wins: i32) -> Self {
        let mut config = RoomConfig::new(five_point_five::ID);
        config.settings = Some([("wins".into(), wins)].into());
        Self::of_one_match(seed, devices, bots, config)
    }

    pub(super) fn of_one_match(
        seed: u64,
        devices: &[DeviceProfile],
        bots: u8,
        mut config: RoomConfig,
    ) -> Self {
        (config.seats, config.bots) = (Some(devices.len() as u8 + bots), Some(bots));
        // Hard bots end a match soonest.
        config.bot_level = Some(BotLevel::Hard);
        Self::in_room(seed, devices, &config, Behaviour::OneMatch)
    }

    pub(super) fn in_room(
        seed: u64,
        devices: &[DeviceProfile],
        config: &RoomConfig,
        behaviour: Behaviour,
    ) -> Self {
        let mut rng = Rng::with_seed(seed);
        let clients = devices
            .iter()
            .enumerate()
            .map(|(number, &device)| SimulatedClient::new(number, device, behaviour, rng.fork()));
        Self {
            clients: clients.collect(),
            server: SimulatedServer::new(config, &mut rng),
            now: 0,
            is_pressing_keys: true,
        }
    }

    /// Does the next thing that is due, and returns how many ticks that simulated again.
    pub(crate) fn step(&mut self) -> u32 {
        let server_due = self.server.due();
        match self
            .clients
            .iter_mut()
            .min_by_key(|client| client.due())
            .filter(|client| client.due() < server_due)
        {
            Some(client) => {
                self.now = self.now.max(client.due());
                client.frame(&mut self.server, self.is_pressing_keys, self.now)
            }
            None => {
                self.now = self.now.max(server_due);
                self.server.step(self.now);
                0
            }
        }
    }

    pub(super) fn run_for(&mut self, millis: Millis) {
        let until = self.now + millis;
        while self.now < until {
            self.step();
        }
    }

    /// Plays to the end, and checks that every client has the server's result and that its replay holds.
    pub(super) fn play_out(&mut self) -> Result<&Replay, String> {
        while !self.clients.iter().all(|client| client.session.result().is_some()) {
            if self.now > GIVE_UP_AFTER {
                return Err("a client never got the result".into());
            }
            self.run_for(500);
        }
        let replay = self.server.replays.first().ok_or("the server has no result")?;
        replay.verify().map_err(|why| why.to_string())?;
        let mut results = self.clients.iter().filter_map(|client| client.session.result());
        if results.any(|result| (result.id, result.standings.as_slice()) != (replay.id(), replay.standings()))
        {
            return Err("a client has another result than the server".into());
        }
        Ok(replay)
    }

    /// As clients counted them, and as the server did.
    pub(super) fn desyncs(&self) -> (u64, u32) {
        (self.clients.iter().map(SimulatedClient::desyncs).sum(), self.server.desyncs)
    }

    /// Plays for `millis`, then has everyone leave. Returns how it felt to each, and the replay.
    pub(crate) fn measure(mut self, millis: Millis) -> Result<(Vec<PlayStats>, Replay), String> {
        self.run_for(millis);
        self.is_pressing_keys = false;
        self.run_for(DRAIN);
        if self.desyncs() != (0, 0) || !self.server.replays.is_empty() {
            return Err("a hash did not match, or the match ended early".into());
        }
        self.clients.iter_mut().for_each(|client| client.session.leave());
        self.run_for(DRAIN);
        let replay = self.server.replays.pop().ok_or("the match did not end when everyone left")?;
        let history = History::of(&replay).ok_or("the replay does not play")?;
        self.clients.iter_mut().for_each(|client| client.stats.compare(&history));
        Ok((self.clients.into_iter().map(|client| client.stats).collect(), replay))
    }
}
