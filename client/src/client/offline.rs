//! Playing with no server.

use seedcade_shared::{game::Setup, replay::Replay, room::RoomConfig};

use super::Client;
use crate::{bests::Bests, local::Local};

const BOTS: u8 = 3;

pub(crate) struct Offline {
    pub(super) local: Local,
    pub(crate) bests: Bests,
    /// The last match, and whether it set a new best.
    pub(crate) last: Option<(Replay, bool)>,
}

impl Client {
    /// Hangs up, and enters a room on this device, with the level of `again` if that is given.
    pub(crate) fn go_offline(&mut self, again: Option<&Setup>) {
        let game = self.game.info();
        let mut config = RoomConfig::new(game.id);
        (config.flexible, config.bots) =
            (Some(true), (!game.is_for_score()).then(|| BOTS.min(game.max_seats - 1)));
        (config.seed, config.revision) = again.map(|setup| (setup.seed, setup.revision)).unzip();
        let (mut local, mut session) = match Local::open(&config, self.name(), self.platform.now()) {
            Ok(opened) => opened,
            Err(refusal) => return self.report(refusal.message),
        };
        local.exchange(&mut session);
        self.leave();
        self.transmit();
        self.platform.disconnect();
        (self.session, self.notice) = (session, None);
        let bests = Bests::load(&self.platform).map_err(|why| self.report(why)).unwrap_or_default();
        self.offline = Some(Offline { local, bests, last: None });
    }

    pub(super) fn keep_offline_result(&mut self) {
        let Some(offline) = &mut self.offline else { return };
        let Some(replay) = offline.local.finished.take() else { return };
        let recorded = Bests::record(&replay, &mut self.platform);
        offline.last = Some((replay, matches!(recorded, Ok((_, true)))));
        match recorded {
            Ok((bests, _)) => offline.bests = bests,
            Err(why) => self.report(why),
        }
    }
}
