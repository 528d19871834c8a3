//! The list of playable games, by id and revision.

use super::{
    erased::Sim,
    input::{RealTime, TurnBased},
    running::RunningGame,
};
use crate::{
    ErrorCode, Refusal,
    game::{GameInfo, RealTimeGame, Setup, SyncMode, TurnBasedGame},
};

/// One revision of one game, as a [`Registry`] lists it.
#[derive(Debug)]
pub(crate) struct Revision {
    info: &'static GameInfo,
    start: fn(&Setup) -> Box<dyn Sim>,
}

impl Revision {
    pub(crate) const fn real_time<G: RealTimeGame>() -> Self {
        assert!(!G::INFO.in_turns, "a real-time game must set `in_turns: false`");
        assert!(matches!(G::INFO.sync, SyncMode::Mirrored), "a real-time game cannot have secrets");
        assert!(G::PREDICTION.early.len() <= 4, "at most four buttons can be passed on early");
        Self { info: &G::INFO, start: RunningGame::<G, RealTime>::start }
    }

    pub(crate) const fn turn_based<G: TurnBasedGame>() -> Self {
        assert!(G::INFO.in_turns, "a turn-based game must set `in_turns: true`");
        assert!(G::INFO.controls.is_empty(), "a turn-based game has moves, and no held controls");
        Self { info: &G::INFO, start: RunningGame::<G, TurnBased>::start }
    }
}

/// The games that a room, a session or a replay can play. A game's revisions stand together, oldest first.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Registry(pub(crate) &'static [Revision]);

impl Registry {
    /// Every revision of every game.
    pub(crate) fn all_revisions(self) -> impl Iterator<Item = &'static GameInfo> {
        self.0.iter().map(|revision| revision.info)
    }

    /// The newest revision of every game.
    pub(crate) fn games(self) -> impl Iterator<Item = &'static GameInfo> {
        self.0.chunk_by(|a, b| a.info.id == b.info.id).filter_map(<[_]>::last).map(|newest| newest.info)
    }

    pub(crate) fn newest(self, id: &str) -> Result<&'static GameInfo, Refusal> {
        self.games().find(|game| game.id == id).ok_or_else(|| {
            let known: Vec<_> = self.games().map(|game| game.id).collect();
            let message = format!("There is no game {id:?}. There is: {}.", known.join(", "));
            Refusal::new(ErrorCode::UnknownGame, message)
        })
    }

    pub(crate) fn find(self, id: &str, revision: u16) -> Result<&'static GameInfo, Refusal> {
        self.revision(id, revision).map(|revision| revision.info)
    }

    /// The revision that a client asks for, which by default is the newest.
    pub(crate) fn requested(self, id: &str, revision: Option<u16>) -> Result<&'static GameInfo, Refusal> {
        revision.map_or_else(|| self.newest(id), |revision| self.find(id, revision))
    }

    /// Checks a setup against the revision that it names, and starts its match.
    pub(crate) fn start(self, setup: &Setup) -> Result<Box<dyn Sim>, Refusal> {
        let revision = self.revision(&setup.game, setup.revision)?;
        revision.info.check(setup)?;
        Ok((revision.start)(setup))
    }

    fn revision(self, id: &str, number: u16) -> Result<&'static Revision, Refusal> {
        let GameInfo { name, revision: newest, .. } = self.newest(id)?;
        self.0.iter().find(|revision| (revision.info.id, revision.info.revision) == (id, number)).ok_or_else(
            || {
                let message = format!(
                    "This build has revisions 1 to {newest} of {name}, not {number}. Update Seedcade."
                );
                Refusal::new(ErrorCode::WrongVersion, message)
            },
        )
    }
}
