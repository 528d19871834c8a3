//! Matches of the standard arena on one server, whose players are scripts on the current runtime.

use std::{collections::BTreeSet, time::Duration};

use seedcade_shared::games::five_point_five;
use serde_json::json;
use tokio::{task::JoinSet, time};

use super::player::{ScriptedPlayer, SharedTraffic};
use crate::{
    error::Result,
    report::percentile,
    server::{Build, ServerProcess},
};

pub(super) const SEATS: u8 = 5;

/// What each match is like.
#[derive(Clone, Copy)]
pub(super) struct MatchKind {
    /// How many times the usual number of rocks.
    pub(super) rocks: u8,
    /// With 0, the seed chooses.
    pub(super) arena: u8,
    pub(super) hard_bots: u8,
}

impl MatchKind {
    pub(super) const STANDARD: Self = Self { rocks: 1, arena: 0, hard_bots: 0 };
    /// It costs the server the most, and a load generator the least.
    pub(super) const HEAVIEST: Self = Self { rocks: 10, arena: 0, hard_bots: SEATS - 1 };

    fn sign_players_up(self, server: &ServerProcess) -> Result<Vec<String>> {
        (self.hard_bots..SEATS).map(|_| server.new_player()).collect()
    }

    /// Makes a room, and returns its code.
    pub(super) fn make_room(self, server: &ServerProcess, token: &str) -> Result<String> {
        let mut settings = json!({"wins": 5, "rocks": self.rocks});
        if self.arena > 0 {
            settings["arena"] = self.arena.into();
        }
        let config = json!({"game": five_point_five::ID, "seats": SEATS, "bots": self.hard_bots, "settings": settings});
        server.create("rooms", token, &config, "code")
    }
}

#[derive(Default)]
pub(super) struct Matches {
    pub(super) codes: Vec<String>,
    pub(super) traffic: SharedTraffic,
    /// The ports that the players connect from.
    pub(super) ports: BTreeSet<u16>,
    /// If there are any, these tokens play in every match. Otherwise each match has players of its own.
    regulars: Vec<String>,
    players: JoinSet<Result<()>>,
}

impl Matches {
    /// Adding to these matches signs nobody up, which would take the server's time from those that are running.
    pub(super) fn of_regulars(kind: MatchKind, server: &ServerProcess) -> Result<Self> {
        Ok(Self { regulars: kind.sign_players_up(server)?, ..Self::default() })
    }

    /// Starts matches until there are `total`.
    pub(super) async fn grow_to(
        &mut self,
        total: u32,
        kind: MatchKind,
        server: &ServerProcess,
    ) -> Result<()> {
        while self.codes.len() < total as usize {
            let tokens =
                if self.regulars.is_empty() { kind.sign_players_up(server)? } else { self.regulars.clone() };
            let room = kind.make_room(server, &tokens[0])?;
            for token in tokens {
                let player = match server.build {
                    Build::Current => ScriptedPlayer::seat(server.address, token, room.clone()).await?,
                    Build::Released => {
                        ScriptedPlayer::seat_on_release(server.address, token, room.clone()).await?
                    }
                };
                self.ports.insert(player.port()?);
                self.players.spawn(player.play(self.players.len() as u64, self.traffic.clone()));
            }
            self.codes.push(room);
        }
        Ok(())
    }

    /// Fails if a player stops.
    pub(super) async fn play_for(&mut self, seconds: u64) -> Result<()> {
        match time::timeout(Duration::from_secs(seconds), self.players.join_next()).await {
            Ok(stopped) => stopped.ok_or("no players")??,
            Err(_still_playing) => Ok(()),
        }
    }

    /// Plays on, and returns the 99th percentile of how late the sends were meanwhile, in ms.
    pub(super) async fn lateness_over(&mut self, seconds: u64) -> Result<f64> {
        self.traffic.with(|seen| seen.late_ms.clear());
        self.play_for(seconds).await?;
        Ok(self.traffic.with(|seen| percentile(&seen.late_ms, 99)))
    }
}
